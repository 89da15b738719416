//! Figures about the mesh and the plugin's work.

use crate::abi::{Arguments, Cell};
use crate::mistake::Mistake;
use crate::plugin::Plugin;

pub fn edit_count(plugin: &mut Plugin, _: &mut Arguments) -> Result<Cell, Mistake> {
    Ok(plugin.fixtures.edits.0)
}

/// By the include's `A3D_STAT`.
pub fn statistic(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let count = match arguments.integer()? {
        which @ 0..=2 => plugin.navigator.overlay().map_or(0, |overlay| {
            let mesh = overlay.mesh().statistics();
            [mesh.tiles, mesh.polygons, mesh.memory / 1024][which as usize]
        }),
        3 => plugin.searches.pending(),
        4 => plugin.routes.count(),
        // The low 32 bits, so that the difference of two readings is right.
        5 => return Ok(plugin.busy.get_or_insert_default().as_micros() as Cell),
        other => return Err(Mistake::NoSuchStatistic(other)),
    };
    Ok(count.try_into().unwrap_or(Cell::MAX))
}
