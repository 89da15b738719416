//! What the plugin does at each of the server's events.

use crate::abi::{self, Amx, Lifecycle, Native, ScriptId};
use crate::plugin::{PLUGIN, Plugin};
use crate::{delivery, installation, natives};

abi::export_plugin!(Plugin);

fn is_beside_3dandreas() -> bool {
    PLUGIN.lock().as_ref().is_some_and(|plugin| plugin.is_beside_3dandreas)
}

impl Lifecycle for Plugin {
    /// The first plugin to register a name keeps it, so the names that 3DAndreas has too are left to it.
    fn natives() -> &'static [&'static [Native]] {
        if is_beside_3dandreas() { &[natives::OWN] } else { &[natives::OWN, natives::SHARED] }
    }

    fn load() {
        PLUGIN.lock().get_or_insert_with(Self::start);
    }

    /// Dropping the plugin joins its threads.
    fn unload() {
        drop(PLUGIN.lock().take());
    }

    fn script_loaded(amx: Amx) {
        installation::check_include(amx, is_beside_3dandreas());
    }

    fn script_unloaded(script: ScriptId) {
        if let Some(plugin) = PLUGIN.lock().as_mut() {
            plugin.remove_script(script);
        }
    }

    fn tick() {
        if let Some(plugin) = PLUGIN.lock().as_mut() {
            plugin.timed(Self::update_meshes);
            plugin.timed(Self::update_crowd);
        }
        delivery::deliver_results();
    }
}
