//! The public entry to a bake: finds the tiles that need baking, and bakes them in parallel.

use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::config::{Config, hash_settings};
use super::contour::pack_contours;
use super::edit::BakedTile;
use super::error::{BakeError, error_in};
use super::key;
use super::mesh_builder::build_mesh;
use super::moves::MoveFinder;
use super::parallel::{map_until_failure, on_threads};
use super::polygon::TileChanges;
use super::tile_baker::TileBaker;
use super::tile_input::{TileInput, gather_inputs};
use crate::format::BAKE_VERSION;
use crate::mesh::{Mesh, Tile, TileCoord, TileError};
use crate::settings::Settings;
use crate::world::World;

/// The progress of a bake.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// Tiles rasterised so far.
    pub done: usize,
    /// Tiles to rasterise in all.
    pub total: usize,
}

/// One bake, ready to run. A world with no ground gives a mesh with no polygons.
///
/// The result depends on the world and the settings alone: not on the order of the world's shapes, the number of
/// threads or the machine.
#[doc(alias = "Recast", alias = "builder")]
#[must_use = "nothing is baked until `run` is called"]
pub struct Baker<'a> {
    world: &'a World,
    settings: &'a Settings,
    threads: usize,
    old: Option<&'a Mesh>,
    report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Baker<'a> {
    /// A bake on every core, with no progress reports.
    pub fn new(world: &'a World, settings: &'a Settings) -> Self {
        Self { world, settings, threads: 0, old: None, report: &|_| () }
    }

    /// Sets the number of threads, up to 1024; 0 uses every core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets a function to call after each tile, from any thread.
    pub fn on_progress(self, report: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { report, ..self }
    }

    /// Reuses each tile of an earlier mesh whose [key](Baker::keys) is unchanged. The result is the same, but comes
    /// sooner.
    pub fn keeping(self, old: &'a Mesh) -> Self {
        Self { old: Some(old), ..self }
    }

    /// Runs the bake. [`Settings::check`] reports beforehand what the settings cannot express.
    ///
    /// # Errors
    /// A setting is out of range, the world is too large to bake, or a tile or the whole mesh is beyond a limit.
    pub fn run(self) -> Result<Mesh, BakeError> {
        let is_compatible = |old: &&Mesh| {
            old.bake_version == BAKE_VERSION && hash_settings(old.settings()) == hash_settings(self.settings)
        };
        let old = self.old.filter(is_compatible);
        self.settings.check()?;
        let inputs = gather_inputs(self.world, None, &Config::new(self.settings))?;
        build_mesh(self.settings, self.threads, old, |config| {
            let removed = old.iter().flat_map(|old| old.surface.tiles()).map(|tile| (tile.coord, None));
            let (mut changes, mut inputs): (TileChanges, _) = (removed.collect(), with_keys(inputs, config));
            inputs.retain(|(input, key)| {
                let is_kept = old.and_then(|old| old.surface.get(input.coord)).is_some_and(|tile| tile.key == *key);
                if is_kept {
                    changes.remove(&input.coord);
                }
                !is_kept && *key != key::EMPTY
            });
            changes.extend(self.bake_tiles(inputs, config)?.into_iter().map(|tile| (tile.coord, Some(tile))));
            Ok(changes)
        })
    }

    /// Returns the key of each tile: the hash of the settings and of the faces, water and volumes near the tile,
    /// whatever their order. Tiles with the same coordinates and key are identical, and a tile that no face reaches has
    /// the key 0. A key costs about a hundredth of a tile's bake.
    ///
    /// # Errors
    /// A setting is out of range, or the tiles hold too many shapes.
    pub fn keys(&self, tiles: &[TileCoord]) -> Result<Vec<u64>, BakeError> {
        self.settings.check()?;
        let config = Config::new(self.settings);
        let inputs = gather_inputs(self.world, Some(tiles), &config)?;
        let inputs = on_threads(self.threads, &config, || Ok(with_keys(inputs, &config)))?;
        let find = |tile| inputs.binary_search_by_key(tile, |(input, _)| input.coord);
        Ok(tiles.iter().map(|tile| find(tile).map_or(key::EMPTY, |found| inputs[found].1)).collect())
    }

    /// Bakes the given tiles alone, for a [`MeshEdit`](crate::MeshEdit). The world need hold only what those tiles
    /// [read](Settings::read_by), and the bounds are ignored.
    ///
    /// # Errors
    /// A setting is out of range, or a tile is beyond a limit.
    pub fn tiles(&self, tiles: &[TileCoord]) -> Result<Vec<BakedTile>, BakeError> {
        self.settings.check()?;
        let config = Config::new(self.settings);
        let inputs = gather_inputs(self.world, Some(tiles), &config)?;
        let baked = on_threads(self.threads, &config, || {
            self.bake_tiles(
                with_keys(inputs, &config).into_iter().filter(|input| input.1 != key::EMPTY).collect(),
                &config,
            )
        })?;
        let baked: Vec<_> = baked.into_iter().map(|tile| BakedTile::new(tile, &config)).collect();
        let find = |&coord: &TileCoord| match baked.binary_search_by_key(&coord, BakedTile::coord) {
            Ok(found) => baked[found].clone(),
            Err(_) => BakedTile::new(Tile::empty(coord), &config),
        };
        Ok(tiles.iter().map(find).collect())
    }

    /// Runs a [`TileBaker`] on each input. The returned tiles hold packed contours and moves, and no polygons yet.
    fn bake_tiles(&self, inputs: Vec<(TileInput<'_>, u64)>, config: &Config) -> Result<Vec<Tile>, TileError> {
        let tile_bakers: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| Mutex::new((TileBaker::new(config), MoveFinder::default())))
            .collect();
        let (done, total) = (AtomicUsize::new(0), inputs.len());
        map_until_failure(inputs, |(input, key)| {
            let (tile_baker, finder) = &mut *tile_bakers[rayon::current_thread_index().unwrap_or(0)].lock();
            let contours = tile_baker.contours(&input, config);
            let tile = contours.and_then(|mut contours| {
                let moves = finder.find(&input, &mut contours, config);
                pack_contours(&contours, moves, key)
            });
            (self.report)(Progress { done: done.fetch_add(1, Ordering::Relaxed) + 1, total });
            tile.map_err(error_in(input.coord))
        })
    }
}

/// Pairs each input with its key.
fn with_keys<'a>(inputs: Vec<TileInput<'a>>, config: &Config) -> Vec<(TileInput<'a>, u64)> {
    let with_key = |input| {
        let key = key::of_input(&input, config);
        (input, key)
    };
    inputs.into_par_iter().map(with_key).collect()
}
