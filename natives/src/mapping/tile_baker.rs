//! Provides the tiles of one rebake, a block of tiles at a time.
//!
//! A tile's key is a hash of its input, and is much cheaper to compute than the tile. So a tile is baked only if no
//! tile with its key is in a mesh, was found earlier in this rebake, or is in the cache.

use std::collections::{BTreeMap, BTreeSet};
use std::thread;

use a3dnav::scenery::{Footprint, Prop, Stage, around_both, meet};
use a3dnav::{ALL_WORLDS, BakedTile, Baker, TileCoord};
use anyhow::{Result, ensure};

use super::config::RebakeConfig;
use super::scene::Scene;
use super::tile_cache::TileCache;
use crate::cancellation::Cancellation;

/// The tiles along each side of a block. Only one block's collision is in memory at a time.
const BLOCK_SIZE: i32 = 4;
/// The most faces of all the objects that affect one tile. Baking that many takes about 60 MB.
const MAX_FACES_PER_TILE: u64 = 500_000;
/// Each thread holds the heightfield of a tile, and the server is a 32-bit process.
const MAX_THREADS: usize = 4;

pub struct TileBaker<'a> {
    scene: &'a Scene,
    /// The props that are in every virtual world.
    common_props: Vec<&'a Prop>,
    /// The tiles for which the database has been checked against the base mesh.
    verified: &'a mut BTreeSet<TileCoord>,
    cache: &'a mut TileCache,
    /// The path of the database, for error messages.
    database_name: &'a str,
    config: &'a RebakeConfig,
    cancellation: &'a Cancellation,
    /// The collision of the current block.
    stage: Stage,
    /// The tiles baked or read from the cache so far, by coordinate and key, since other virtual worlds may need them.
    found: BTreeMap<(TileCoord, u64), BakedTile>,
    baked_count: usize,
}

impl<'a> TileBaker<'a> {
    pub fn new(
        scene: &'a Scene,
        verified: &'a mut BTreeSet<TileCoord>,
        cache: &'a mut TileCache,
        database_name: &'a str,
        config: &'a RebakeConfig,
        cancellation: &'a Cancellation,
    ) -> Self {
        Self {
            scene,
            common_props: scene.props_of(ALL_WORLDS).collect(),
            verified,
            cache,
            database_name,
            config,
            cancellation,
            stage: Stage::default(),
            found: BTreeMap::new(),
            baked_count: 0,
        }
    }

    /// The count of tiles that have been baked from collision.
    pub fn baked_count(&self) -> usize {
        self.baked_count
    }

    /// Returns the tiles at `coords`, for the scene with its common props and `world_props`.
    ///
    /// `existing` returns the tiles that the caller already has at a coordinate. One with the right key is reused.
    pub fn tiles(
        &mut self,
        coords: &BTreeSet<TileCoord>,
        world_props: &[&Prop],
        existing: impl Fn(TileCoord) -> [Option<BakedTile>; 2],
    ) -> Result<Vec<BakedTile>> {
        let mut blocks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &coord in coords {
            blocks.entry([coord.row, coord.column].map(|at| at.div_euclid(BLOCK_SIZE))).or_default().push(coord);
        }
        let mut tiles = Vec::new();
        for block in blocks.values() {
            self.cancellation.check()?;
            self.verify_database(block)?;
            self.load_collision(block, world_props)?;
            let mut missing = Vec::new();
            for (&coord, key) in block.iter().zip(self.baker().threads(thread_count()).keys(block)?) {
                let reusable = existing(coord).into_iter().flatten().find(|tile| tile.key() == key);
                match reusable.or_else(|| self.look_up(coord, key)) {
                    Some(tile) => tiles.push(tile),
                    None => missing.push(coord),
                }
            }
            if !missing.is_empty() {
                tiles.extend(self.bake(&missing)?);
            }
        }
        Ok(tiles)
    }

    /// Returns the tile with this key, if this rebake has already found it or the cache has it.
    fn look_up(&mut self, coord: TileCoord, key: u64) -> Option<BakedTile> {
        if let Some(tile) = self.found.get(&(coord, key)) {
            return Some(tile.clone());
        }
        self.cache.read(coord, key, self.config).inspect(|tile| _ = self.found.insert((coord, key), tile.clone()))
    }

    /// Bakes tiles of the current block, and writes them to the cache.
    fn bake(&mut self, coords: &[TileCoord]) -> Result<Vec<BakedTile>> {
        let tiles = self.baker().threads(thread_count()).tiles(coords)?;
        for tile in &tiles {
            self.cache.write(tile, self.config);
            self.found.insert((tile.coord(), tile.key()), tile.clone());
        }
        self.baked_count += tiles.len();
        Ok(tiles)
    }

    /// Returns the library's baker for the collision that was loaded last.
    fn baker(&self) -> Baker<'_> {
        Baker::new(self.stage.world(), self.scene.base().settings())
    }

    /// Returns the rectangle whose collision the bake of these tiles reads. `coords` must not be empty.
    fn input_bounds(&self, coords: &[TileCoord]) -> Footprint {
        let of_tile = |&coord: &TileCoord| self.scene.base().settings().read_by(coord);
        coords.iter().map(of_tile).fold(of_tile(&coords[0]), around_both)
    }

    /// Checks that the scenery without the scripts' edits gives the keys of the base mesh's tiles. Otherwise the mesh
    /// was baked from another database, and a rebaked tile would not fit its neighbours.
    fn verify_database(&mut self, block: &[TileCoord]) -> Result<()> {
        let coords: Vec<_> = block.iter().copied().filter(|coord| !self.verified.contains(coord)).collect();
        if coords.is_empty() {
            return Ok(());
        }
        let (scenery, bounds) = (self.scene.scenery(), self.input_bounds(&coords));
        scenery.lay(&mut self.stage, scenery.removed(), bounds)?;
        let keys = self.baker().threads(1).keys(&coords)?;
        for (coord, key) in coords.into_iter().zip(keys) {
            // Release 0.1.0 also gave a key to an empty tile that only the bounds of a face reached.
            let matches = |tile: BakedTile| tile.key() == key || (key == 0 && !tile.has_ground());
            ensure!(
                self.scene.base().tile(coord).is_some_and(matches),
                "{} does not match the mesh near {}; give the server the database that the mesh was baked from, or \
                 bake the mesh from this one with this release of navbuild",
                self.database_name,
                self.centre_text(coord)
            );
            self.verified.insert(coord);
        }
        Ok(())
    }

    /// Loads the collision that a block's bake reads: the scenery without the removed buildings, and the props.
    fn load_collision(&mut self, block: &[TileCoord], world_props: &[&Prop]) -> Result<()> {
        let bounds = self.input_bounds(block);
        let props = self.common_props.iter().chain(world_props).copied();
        let near: Vec<_> = props.filter(|prop| meet(prop.footprint, bounds)).collect();
        block.iter().try_for_each(|&coord| self.check_face_count(coord, &near))?;
        self.scene.scenery().lay(&mut self.stage, self.scene.removed(), bounds)?;
        Ok(near.into_iter().try_for_each(|prop| self.stage.add(prop))?)
    }

    fn check_face_count(&self, coord: TileCoord, props: &[&Prop]) -> Result<()> {
        let bounds = self.input_bounds(&[coord]);
        let faces: u64 =
            props.iter().filter(|prop| meet(prop.footprint, bounds)).map(|prop| prop.template.faces()).sum();
        ensure!(
            faces <= MAX_FACES_PER_TILE,
            "the objects near {} have {faces} faces, and those of one tile may have {MAX_FACES_PER_TILE}",
            self.centre_text(coord)
        );
        Ok(())
    }

    /// Formats the X and Y of a tile's centre, for error messages.
    fn centre_text(&self, coord: TileCoord) -> String {
        let [west, south, east, north] = self.input_bounds(&[coord]);
        format!("({:.0}, {:.0})", west.midpoint(east), south.midpoint(north))
    }
}

/// The threads to bake on. One core is left to the server, if there are at least two.
fn thread_count() -> usize {
    thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, MAX_THREADS))
}
