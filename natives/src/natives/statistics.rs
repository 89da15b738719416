//! Natives that report figures about the mesh and the plugin's work.

use crate::abi::{Arguments, Cell};
use crate::plugin::Plugin;
use crate::script::NativeError;

// The values of the include's `A3D_STAT` enum.
const STAT_TILES: Cell = 0;
const STAT_POLYGONS: Cell = 1;
const STAT_KILOBYTES: Cell = 2;
const STAT_QUEUE: Cell = 3;
const STAT_ROUTES: Cell = 4;
const STAT_MICROSECONDS: Cell = 5;
const STAT_MEMORY: Cell = 6;
const STAT_TABLES: Cell = 7;
const STAT_UNPREPARED: Cell = 8;

pub fn edit_count(plugin: &mut Plugin, _: &mut Arguments) -> Result<Cell, NativeError> {
    Ok(plugin.overlay_edits.count.0)
}

pub fn statistic(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let of_mesh = || plugin.mesh.overlay().map(|overlay| overlay.mesh().statistics());
    let count = match arguments.integer()? {
        STAT_TILES => of_mesh().map_or(0, |mesh| mesh.tiles),
        STAT_POLYGONS => of_mesh().map_or(0, |mesh| mesh.polygons),
        STAT_KILOBYTES => of_mesh().map_or(0, |mesh| (mesh.memory - mesh.table_memory) / 1024),
        STAT_QUEUE => plugin.searches.pending_count() + plugin.fields.pending_count(),
        STAT_ROUTES => plugin.routes.count(),
        // The time wraps to 32 bits and does not saturate, so that the difference of two readings stays right.
        STAT_MICROSECONDS => return Ok(plugin.busy_time.get_or_insert_default().as_micros() as Cell),
        STAT_MEMORY => plugin.budget().used() / 1024,
        STAT_TABLES => of_mesh().map_or(0, |mesh| mesh.table_memory / 1024),
        STAT_UNPREPARED => plugin.preparer.unprepared_count(plugin.overlay_edits.count.0),
        other => return Err(NativeError::NoSuchStatistic(other)),
    };
    Ok(count.try_into().unwrap_or(Cell::MAX))
}
