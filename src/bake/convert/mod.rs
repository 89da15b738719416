//! Converts a Detour mesh into a [`Mesh`].
//!
//! Detour's polygons are not rasterised, since that would close passages that erosion has left a hand wide. They are
//! connected as Detour connects them, clipped to our tiles and merged into regions. The polygon stage takes the
//! contours of those regions without simplification.

mod border_lines;
mod borders;
mod clip;
mod contours;
mod detail;
mod read;
mod regions;
mod source;

use rayon::prelude::*;

use self::clip::clip_to_tiles;
use self::contours::add_contours;
use self::read::read_polygons;
use self::regions::build_regions;
use super::config::Config;
use super::contour::{ContourSet, pack_contours};
use super::error::{BakeError, error_in};
use super::key;
use super::mesh_builder::build_mesh;
use super::parallel::collect_in_order;
use super::polygon::TileChanges;
use crate::geometry::Point;
use crate::import::detour::DetourMesh;
use crate::member::Link;
use crate::mesh::{Mesh, TileError};
use crate::settings::Settings;

impl DetourMesh {
    /// Converts to a [`Mesh`] with the same ground, connectivity and off-mesh links. Disabled polygons and links are
    /// left out. So is a link that finds no ground, with a warning.
    ///
    /// Only the cell, the largest radius and the bounds are read from `settings`. The walker's size and the margin come
    /// from the file. The result has no moves, since those are found in collision.
    ///
    /// # Errors
    /// Those of a bake. The file's walker may be out of range too.
    pub fn convert(&self, settings: &Settings, threads: usize) -> Result<Mesh, BakeError> {
        let &Settings { cell, max_radius, bounds, .. } = settings;
        let (region, climb, drop, jump) = Default::default();
        let mut settings = Settings { cell, max_radius, bounds, region, climb, drop, jump, ..Settings::default() };
        // Tiles may have been built for different walkers. The least values hold for all of them.
        let walkers = self.tiles.iter().map(|tile| [tile.height, tile.climb, tile.radius]);
        if let Some(least) = walkers.reduce(|a, b| std::array::from_fn(|index| a[index].min(b[index]))) {
            [settings.height, settings.step, settings.margin] = least;
        }
        let mut mesh = build_mesh(&settings, threads, None, |config| converted_tiles(self, config))?;
        for found in self.tiles.iter().flat_map(|tile| &tile.links).filter(|link| self.is_open(link.flags)) {
            let [from, to] = [found.from, found.to].map(|[x, y, z]| Point::new(x, -z, y));
            if let Err(error) = mesh.add_link(Link { one_way: found.one_way, ..Link::new(from, to) }) {
                log::warn!("A link is left out: {error}");
            }
        }
        Ok(mesh)
    }
}

fn converted_tiles(mesh: &DetourMesh, config: &Config) -> Result<TileChanges, TileError> {
    let sources = read_polygons(mesh, config)?;
    let mut pieces = clip_to_tiles(&sources, config)?;
    let tiles = pieces.par_chunk_by_mut(|a, b| a.tile == b.tile).collect::<Vec<_>>();
    let regions = collect_in_order(tiles.into_par_iter().map(|pieces| {
        let coord = pieces[0].tile;
        build_regions(pieces, &sources, config).map(|regions| (coord, regions)).map_err(error_in(coord))
    }))?;
    drop(sources);

    let lost: i64 = pieces.iter().filter(|piece| piece.region.is_none()).map(|piece| piece.double_area().abs()).sum();
    let lost = config.scale.square_metres(lost as f64 / 2.0);
    if lost >= 0.01 {
        log::warn!("Square metres left out because their polygons are twisted or inside out: {lost:.2}");
    }
    let mut tiles: Vec<_> = regions.into_iter().map(|(coord, regions)| ContourSet { coord, regions }).collect();
    add_contours(&mut tiles, &pieces, &config.coverage);
    tiles.retain(|tile| !tile.regions.is_empty());
    let packed = tiles.iter().map(|contours| {
        // No tile baked from geometry has this key.
        let tile =
            pack_contours(contours, Vec::new(), key::of_bytes(b"converted")).map_err(error_in(contours.coord))?;
        Ok((tile.coord, Some(tile)))
    });
    packed.collect()
}
