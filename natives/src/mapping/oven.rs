//! Finds the tiles of one rebake, a few at a time, and bakes those that nobody has.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::scenery::{Footprint, Prop, Scenery, Stage, around_both, meet};
use a3dnav::{BakedTile, Baker, Mesh, TileCoord};
use anyhow::{Result, ensure};

use super::Premises;
use super::cache::Cache;

/// Tiles along each side of a block. One block's collision is in memory at a time.
const BLOCK: i32 = 4;
/// Of the objects that reach one tile. Baking that many takes some 60 MB.
const MAX_FACES: u64 = 500_000;

pub struct Oven<'a> {
    pub base: &'a Mesh,
    pub scenery: &'a Scenery,
    /// Its file.
    pub database: &'a str,
    pub removed: &'a [bool],
    pub verified: &'a mut BTreeSet<TileCoord>,
    pub cache: &'a mut Cache,
    pub(super) premises: &'a Premises,
    pub batch: Batch,
}

/// What lasts for one rebake.
#[derive(Default)]
pub struct Batch {
    stage: Stage,
    /// Baked or read from the cache, for any other virtual world that needs the same.
    found: BTreeMap<(TileCoord, u64), BakedTile>,
    pub baked: usize,
}

impl Oven<'_> {
    /// These tiles with these objects. `known` gives tiles that may be the right ones already.
    pub fn tiles(
        &mut self,
        coords: &BTreeSet<TileCoord>,
        props: &[&[&Prop]],
        known: impl Fn(TileCoord) -> [Option<BakedTile>; 2],
    ) -> Result<Vec<BakedTile>> {
        let mut blocks: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &coord in coords {
            blocks.entry([coord.row, coord.column].map(|at| at.div_euclid(BLOCK))).or_default().push(coord);
        }
        let mut tiles = Vec::new();
        for block in blocks.values() {
            self.premises.go_on()?;
            self.verify(block)?;
            self.lay(block, props)?;
            let baker = || Baker::new(self.batch.stage.world(), self.base.settings()).threads(Premises::threads());
            let mut missing = Vec::new();
            for (&coord, key) in block.iter().zip(baker().keys(block)?) {
                let at_hand = known(coord).into_iter().flatten().find(|tile| tile.key() == key);
                if let Some(tile) = at_hand.or_else(|| self.batch.found.get(&(coord, key)).cloned()) {
                    tiles.push(tile);
                } else if let Some(tile) = self.cache.read(coord, key, self.premises) {
                    self.batch.found.insert((coord, key), tile.clone());
                    tiles.push(tile);
                } else {
                    missing.push(coord);
                }
            }
            if missing.is_empty() {
                continue;
            }
            for tile in baker().tiles(&missing)? {
                self.cache.write(&tile, self.premises);
                self.batch.found.insert((tile.coord(), tile.key()), tile.clone());
                self.batch.baked += 1;
                tiles.push(tile);
            }
        }
        Ok(tiles)
    }

    /// There must be a tile.
    fn read_by(&self, coords: &[TileCoord]) -> Footprint {
        let read_by = |&coord: &TileCoord| self.base.settings().read_by(coord);
        coords.iter().map(read_by).fold(read_by(&coords[0]), around_both)
    }

    /// A tile baked from other collision would not meet its neighbours.
    fn verify(&mut self, block: &[TileCoord]) -> Result<()> {
        let coords: Vec<_> = block.iter().copied().filter(|coord| !self.verified.contains(coord)).collect();
        if coords.is_empty() {
            return Ok(());
        }
        let within = self.read_by(&coords);
        self.scenery.lay(&mut self.batch.stage, self.scenery.removed(), within)?;
        let keys = Baker::new(self.batch.stage.world(), self.base.settings()).threads(1).keys(&coords)?;
        for (coord, key) in coords.into_iter().zip(keys) {
            ensure!(
                self.base.tile(coord).is_some_and(|tile| tile.key() == key),
                "{} does not match the mesh near {}; give the server the database that the mesh was baked from, or \
                 bake the mesh from this one with this release of navbuild",
                self.database,
                self.place_of(coord)
            );
            self.verified.insert(coord);
        }
        Ok(())
    }

    fn lay(&mut self, block: &[TileCoord], props: &[&[&Prop]]) -> Result<()> {
        let within = self.read_by(block);
        let near: Vec<_> = props.iter().copied().flatten().filter(|prop| meet(prop.footprint, within)).collect();
        for &coord in block {
            let read = self.read_by(&[coord]);
            let faces: u64 = near.iter().filter(|it| meet(it.footprint, read)).map(|it| it.template.faces()).sum();
            ensure!(
                faces <= MAX_FACES,
                "the objects near {} have {faces} faces, and those of one tile may have {MAX_FACES}",
                self.place_of(coord)
            );
        }
        self.scenery.lay(&mut self.batch.stage, self.removed, within)?;
        Ok(near.into_iter().try_for_each(|prop| self.batch.stage.add(prop))?)
    }

    fn place_of(&self, coord: TileCoord) -> String {
        let [west, south, east, north] = self.read_by(&[coord]);
        format!("({:.0}, {:.0})", west.midpoint(east), south.midpoint(north))
    }
}
