//! Runs one call of a native: locks the plugin, and turns an error or a panic into the native's failure value.

use crate::abi::{Amx, Arguments, Cell, IntoCell, Params, catch_panic, guarded};
use crate::plugin::{PLUGIN, Plugin};
use crate::script::NativeError;

/// Returns the result of `native`. After an error or a panic, logs it and returns `failure`.
#[inline(always)]
pub fn call_native<T: IntoCell>(
    name: &'static str,
    native: fn(&mut Plugin, &mut Arguments) -> Result<T, NativeError>,
    failure: T,
    amx: Amx,
    params: Params,
) -> Cell {
    let result = guarded(|| {
        let mut plugin = PLUGIN.lock();
        let plugin = plugin.as_mut()?;
        let result = plugin.timed(|plugin| native(plugin, &mut amx.arguments(&params)));
        result.map_err(|error| plugin.report(amx.id(), name, &error)).ok()
    });
    if result.is_none() {
        // The panic may have left a search half done.
        catch_panic(|| PLUGIN.lock().as_mut().map(|plugin| plugin.mesh.reset_scratch()));
    }
    result.flatten().unwrap_or(failure).into_cell()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_stops_at_the_boundary_and_releases_the_plugin() {
        let result: Option<()> = guarded(|| {
            let _plugin = PLUGIN.lock();
            panic!("a fault in a native");
        });
        assert_eq!(result, None);
        assert_eq!(guarded(|| PLUGIN.try_lock().is_some()), Some(true));
    }
}
