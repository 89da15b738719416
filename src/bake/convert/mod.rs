//! From a mesh of Detour to one of ours.
//!
//! Its polygons are never cut into cells, which would shut the passages that erosion has left a hand wide. They are
//! joined as Detour joins them, cut along our tiles and gathered into sheets, whose outlines the later stages of a bake
//! take as they are.

mod borders;
mod facets;
mod gather;
mod heights;
mod pieces;
mod rims;

use rayon::prelude::*;

use super::finish::Changes;
use super::key;
use super::outline::TileOutline;
use super::pack::pack;
use super::rules::Rules;
use super::{BakeError, build, flaw_in, in_order};
use crate::geometry::Point;
use crate::import::detour::DetourMesh;
use crate::member::Link;
use crate::mesh::{Mesh, TileError};
use crate::settings::Settings;

impl DetourMesh {
    /// The same ground, walks and links as a [`Mesh`]. What is switched off is left out, and so, with a warning, is a
    /// link that finds no ground.
    ///
    /// Of `settings`, only the cell, the largest radius and the bounds count. The walker and the margin are the file's.
    ///
    /// # Errors
    /// Those of a bake. The file's walker may be out of range too.
    pub fn convert(&self, settings: &Settings, threads: usize) -> Result<Mesh, BakeError> {
        let &Settings { cell, max_radius, bounds, .. } = settings;
        let mut settings = Settings { cell, max_radius, bounds, region: 0, ..Settings::default() };
        // Where tiles differ, no more is promised than all of them keep.
        let walkers = self.tiles.iter().map(|tile| [tile.height, tile.climb, tile.radius]);
        if let Some(least) = walkers.reduce(|a, b| std::array::from_fn(|index| a[index].min(b[index]))) {
            [settings.height, settings.step, settings.margin] = least;
        }
        let mut mesh = build(&settings, threads, None, |rules| outlines(self, rules))?;
        for found in self.tiles.iter().flat_map(|tile| &tile.links).filter(|link| self.is_open(link.flags)) {
            let [from, to] = [found.from, found.to].map(|[x, y, z]| Point::new(x, -z, y));
            if let Err(error) = mesh.add_link(Link { one_way: found.one_way, ..Link::new(from, to) }) {
                log::warn!("A link is left out: {error}");
            }
        }
        Ok(mesh)
    }
}

fn outlines(mesh: &DetourMesh, rules: &Rules) -> Result<Changes, TileError> {
    let facets = facets::of(mesh, rules)?;
    let mut pieces = pieces::cut(&facets, rules)?;
    let tiles = pieces.par_chunk_by_mut(|a, b| a.tile == b.tile).collect::<Vec<_>>();
    let sheets = in_order(tiles.into_par_iter().map(|pieces| {
        let coord = pieces[0].tile;
        gather::sheets(pieces, &facets, rules).map(|sheets| (coord, sheets)).map_err(flaw_in(coord))
    }))?;
    drop(facets);

    let lost: i64 = pieces.iter().filter(|piece| piece.sheet.is_none()).map(|piece| piece.double_area().abs()).sum();
    let lost = rules.scale.square_metres(lost as f64 / 2.0);
    if lost >= 0.01 {
        log::warn!("Square metres left out because their polygons are twisted or inside out: {lost:.2}");
    }
    let mut tiles: Vec<_> = sheets.into_iter().map(|(coord, sheets)| TileOutline { coord, sheets }).collect();
    rims::draw(&mut tiles, &pieces, &rules.coverage);
    tiles.retain(|tile| !tile.sheets.is_empty());
    let packed = tiles.iter().map(|outline| {
        // No bake of collision has this key.
        let tile = pack(outline, key::of_bytes(b"converted")).map_err(flaw_in(outline.coord))?;
        Ok((tile.coord, Some(tile)))
    });
    packed.collect()
}
