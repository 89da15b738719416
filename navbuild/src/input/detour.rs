//! Checks the options for converting a mesh of Detour, and logs what the conversion leaves out.

use std::collections::BTreeSet;

use a3dnav::detour::DetourMesh;
use anyhow::{Result, ensure};

use super::axis::Up;
use super::options::Options;

/// Refuses the options that have no effect on a finished mesh.
pub fn check(options: &Options) -> Result<()> {
    ensure!(options.up != Some(Up::Z), "a mesh of Detour always has Y up, so leave out --up z");
    ensure!(
        options.maps.is_empty() && options.water.is_none() && options.database == Default::default(),
        "it is a finished mesh, with no collision for --map, --water, --keep or --omit-loose to change; \
         bake from the game's folder, a world.db or a .cadb instead"
    );
    Ok(())
}

pub fn log_contents(mesh: &DetourMesh) {
    let polygons = || mesh.tiles.iter().flat_map(|tile| &tile.polygons);
    let enabled = || polygons().filter(|polygon| mesh.is_open(polygon.flags));
    let maker = if mesh.is_of_3dandreas { "3DAndreas" } else { "Detour" };
    log::info!("Converting a mesh of {maker}: {} tiles, {} polygons", mesh.tiles.len(), polygons().count());
    if let disabled @ 1.. = polygons().count() - enabled().count() {
        log::warn!("Polygons left out because their flags switch them off: {disabled}");
    }
    let unknown: BTreeSet<_> = enabled().map(|it| it.area).filter(|&area| DetourMesh::area(area).is_none()).collect();
    if !unknown.is_empty() {
        log::warn!("Areas of the file that have no counterpart, and become default: {:?}", Vec::from_iter(unknown));
    }
}
