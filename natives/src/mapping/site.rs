//! One mesh with the scripts' edits: which tiles they have made stale, and the meshes that follow from the new ones.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use a3dnav::scenery::{Footprint, Prop, Scenery};
use a3dnav::{ALL_WORLDS, BakedTile, Mesh, TileCoord};
use anyhow::{Context, Result, ensure};

use super::Premises;
use super::builder::Outcome;
use super::cache::Cache;
use super::ledger::Verdict;
use super::oven::Oven;
use crate::abi::Cell;
use crate::navigator::Meshes;

/// The most tiles that edits reach, summed over the virtual worlds: twice the game's map.
const MAX_TILES: usize = 50_000;
/// The most virtual worlds with objects of their own.
const MAX_WORLDS: usize = 2000;
/// An edit holds drafts of its tiles and their neighbours, and cannot be abandoned.
const TILES_IN_AN_EDIT: usize = 64;

/// What a virtual world has of its own.
#[derive(Default)]
struct Annex {
    /// Those that its objects may reach.
    tiles: BTreeMap<TileCoord, BakedTile>,
    /// With the tiles in which it differs from the common mesh, if there are any.
    mesh: Option<(Difference, Arc<Mesh>)>,
}

type Difference = Vec<(TileCoord, u64)>;

pub struct Site {
    base: Arc<Mesh>,
    scenery: Scenery,
    /// For each of the database's placements.
    removed: Vec<bool>,
    /// By virtual world.
    props: BTreeMap<i32, BTreeMap<Cell, Prop>>,
    /// The world of each of those.
    homes: BTreeMap<Cell, i32>,
    stale: BTreeSet<(i32, TileCoord)>,
    /// Where the database has been seen to match the base.
    verified: BTreeSet<TileCoord>,
    common: Arc<Mesh>,
    /// Where that differs from the base.
    changed: BTreeSet<TileCoord>,
    annexes: BTreeMap<i32, Annex>,
}

impl Site {
    pub fn new(base: Arc<Mesh>, scenery: Scenery) -> Self {
        Self {
            common: Arc::clone(&base),
            base,
            removed: scenery.removed().into(),
            scenery,
            props: BTreeMap::new(),
            homes: BTreeMap::new(),
            stale: BTreeSet::new(),
            verified: BTreeSet::new(),
            changed: BTreeSet::new(),
            annexes: BTreeMap::new(),
        }
    }

    pub fn is_on(&self, base: &Arc<Mesh>) -> bool {
        Arc::ptr_eq(&self.base, base)
    }

    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    /// Puts an object in a virtual world, or takes it away.
    pub fn set(&mut self, handle: Cell, new: Option<(i32, Prop)>) -> Result<()> {
        if let Some(world) = self.homes.remove(&handle)
            && let Some(old) = self.props.entry(world).or_default().remove(&handle)
        {
            self.spoil(world, old.footprint)?;
        }
        if let Some((world, prop)) = new {
            self.spoil(world, prop.footprint)?;
            self.homes.insert(handle, world);
            self.props.entry(world).or_default().insert(handle, prop);
        }
        Ok(())
    }

    /// Removes and restores buildings, from the oldest verdict to the newest.
    pub fn judge(&mut self, verdicts: &[Verdict], premises: &Premises) -> Result<()> {
        let before = mem::replace(&mut self.removed, self.scenery.removed().into());
        for verdict in verdicts {
            premises.go_on()?;
            self.scenery.find(verdict.buildings).for_each(|index| self.removed[index] = verdict.is_removed);
        }
        for (index, was_removed) in before.into_iter().enumerate() {
            if was_removed != self.removed[index] {
                self.spoil(ALL_WORLDS, self.scenery.swayed_by(index))?;
            }
        }
        Ok(())
    }

    fn spoil(&mut self, world: i32, footprint: Footprint) -> Result<()> {
        for coord in self.base.settings().tiles_reading(footprint) {
            if !self.stale.contains(&(world, coord)) && self.base.tile(coord).is_some() {
                self.stale.insert((world, coord));
                // Half of them may be those that objects have left.
                check_tiles(self.stale.len().div_ceil(2))?;
            }
        }
        Ok(())
    }

    pub fn rebake(&mut self, cache: &mut Cache, database: &str, premises: &Premises) -> Result<Outcome> {
        self.props.retain(|_, props| !props.is_empty());
        self.annexes.retain(|world, _| self.props.contains_key(world));
        let own_props = || self.props.iter().filter(|&(&world, _)| world != ALL_WORLDS);
        ensure!(own_props().count() <= MAX_WORLDS, "at most {MAX_WORLDS} virtual worlds can have objects of their own");
        let mut stale: BTreeMap<i32, BTreeSet<TileCoord>> = BTreeMap::new();
        mem::take(&mut self.stale)
            .into_iter()
            .for_each(|(world, coord)| _ = stale.entry(world).or_default().insert(coord));
        let everywhere = stale.remove(&ALL_WORLDS).unwrap_or_default();
        let common_props: Vec<_> = self.props.get(&ALL_WORLDS).into_iter().flat_map(BTreeMap::values).collect();
        let mut oven = Oven {
            base: &self.base,
            scenery: &self.scenery,
            database,
            removed: &self.removed,
            verified: &mut self.verified,
            cache,
            premises,
            batch: Default::default(),
        };

        let tiles =
            oven.tiles(&everywhere, &[&common_props], |coord| [self.common.tile(coord), self.base.tile(coord)])?;
        for tile in &tiles {
            if has(&self.base, tile) {
                self.changed.remove(&tile.coord())
            } else {
                self.changed.insert(tile.coord())
            };
        }
        let mut count = self.changed.len() + self.annexes.values().map(|annex| annex.tiles.len()).sum::<usize>();
        let common =
            if self.changed.is_empty() { Arc::clone(&self.base) } else { with_tiles(&self.common, &tiles, premises)? };
        let is_new = !Arc::ptr_eq(&mem::replace(&mut self.common, common), &self.common);
        // Worlds that are furnished alike have one mesh.
        let mut meshes: BTreeMap<Difference, Arc<Mesh>> =
            self.annexes.values().filter(|_| !is_new).filter_map(|annex| annex.mesh.clone()).collect();

        for (&world, props) in own_props() {
            premises.go_on()?;
            let annex = self.annexes.entry(world).or_default();
            let mut stale = stale.remove(&world).unwrap_or_default();
            stale.extend(annex.tiles.keys().filter(|coord| everywhere.contains(coord)));
            if stale.is_empty() && !is_new {
                continue;
            }
            count -= annex.tiles.len();
            let known = |coord| [annex.tiles.get(&coord).cloned(), self.common.tile(coord)];
            let tiles = oven.tiles(&stale, &[&common_props, &Vec::from_iter(props.values())], known);
            let tiles = tiles.with_context(|| format!("in virtual world {world}"))?;
            annex.tiles.extend(tiles.into_iter().map(|tile| (tile.coord(), tile)));

            let own = annex.tiles.values().filter(|tile| !has(&self.common, tile));
            let difference: Difference = own.map(|tile| (tile.coord(), tile.key())).collect();
            let parent = annex.mesh.take().filter(|_| !is_new).map_or_else(|| Arc::clone(&self.common), |old| old.1);
            if !difference.is_empty() {
                let mesh = meshes.get(&difference).cloned();
                let mesh = mesh.map_or_else(|| with_tiles(&parent, annex.tiles.values(), premises), Ok)?;
                meshes.insert(difference.clone(), Arc::clone(&mesh));
                annex.mesh = Some((difference, mesh));
            }
            let reached = props.values().flat_map(|prop| self.base.settings().tiles_reading(prop.footprint));
            let reached: BTreeSet<_> = reached.collect();
            annex.tiles.retain(|coord, _| reached.contains(coord));
            count += annex.tiles.len();
            check_tiles(count)?;
        }
        check_tiles(count)?;
        let worlds =
            self.annexes.iter().filter_map(|(&world, annex)| Some((world, Arc::clone(&annex.mesh.as_ref()?.1))));
        let meshes =
            Meshes { base: Arc::clone(&self.base), common: Arc::clone(&self.common), worlds: worlds.collect() };
        Ok(Outcome { meshes, baked: oven.batch.baked })
    }
}

fn check_tiles(count: usize) -> Result<()> {
    ensure!(count <= MAX_TILES, "objects and removals can reach at most {MAX_TILES} tiles, in all worlds together");
    Ok(())
}

fn has(mesh: &Mesh, tile: &BakedTile) -> bool {
    mesh.tile(tile.coord()).is_some_and(|own| own.key() == tile.key())
}

/// The very same mesh, if it has them all.
fn with_tiles<'a>(
    mesh: &Arc<Mesh>,
    tiles: impl IntoIterator<Item = &'a BakedTile>,
    premises: &Premises,
) -> Result<Arc<Mesh>> {
    let new: Vec<_> = tiles.into_iter().filter(|tile| !has(mesh, tile)).collect();
    new.chunks(TILES_IN_AN_EDIT).try_fold(Arc::clone(mesh), |mesh, tiles| {
        premises.go_on()?;
        let mut edit = mesh.edit();
        tiles.iter().for_each(|&tile| edit.load(tile.clone()));
        Ok(Arc::new(edit.finish()?))
    })
}
