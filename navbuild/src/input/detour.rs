//! What a mesh of Detour holds besides its ground, and the options that cannot apply to one.

use std::collections::BTreeSet;

use a3dnav::detour::DetourMesh;
use anyhow::{Result, ensure};

use super::{Options, Up};

/// Refuses the options that would do nothing.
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
    let open = || polygons().filter(|polygon| mesh.is_open(polygon.flags));
    let maker = if mesh.is_of_3dandreas { "3DAndreas" } else { "Detour" };
    log::info!("Converting a mesh of {maker}: {} tiles, {} polygons", mesh.tiles.len(), polygons().count());
    if let shut @ 1.. = polygons().count() - open().count() {
        log::warn!("Polygons left out because their flags switch them off: {shut}");
    }
    let unknown: BTreeSet<_> = open().map(|it| it.area).filter(|&area| DetourMesh::area(area).is_none()).collect();
    if !unknown.is_empty() {
        log::warn!("Areas of the file that have no counterpart, and become default: {:?}", Vec::from_iter(unknown));
    }
}
