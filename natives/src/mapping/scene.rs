//! The input of a rebake: a mesh's scenery with the scripts' objects and removals, and the tiles that they made stale.
//!
//! A prop is an object together with the collision of its model.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use a3dnav::scenery::{Footprint, Object, Prop, Scenery};
use a3dnav::{ALL_WORLDS, Mesh, TileCoord};
use anyhow::{Result, ensure};

use super::edits::{Removal, RemovalKind};
use super::mapped::MappedObjects;
use crate::abi::Cell;
use crate::cancellation::Cancellation;

/// The most tiles that edits may affect, summed over the virtual worlds. It is twice the tiles of the game's map.
const MAX_TILES: usize = 50_000;

/// The props of one virtual world, by the handles of their objects.
pub type Props = BTreeMap<Cell, Prop>;

/// The tiles whose input has changed since the last rebake.
pub struct StaleTiles {
    /// Stale in every virtual world.
    pub common: BTreeSet<TileCoord>,
    /// Stale in one virtual world, because of its own props.
    pub by_world: BTreeMap<i32, BTreeSet<TileCoord>>,
}

pub struct Scene {
    /// The mesh as it was read from its file.
    base: Arc<Mesh>,
    /// What the base mesh was baked from.
    scenery: Scenery,
    pub mapped: MappedObjects,
    /// For each placement and object of the scenery, whether it is gone once the scripts' edits are applied.
    removed: Vec<bool>,
    /// By virtual world, where [`ALL_WORLDS`] holds the props that are in every world. No entry is empty.
    props: BTreeMap<i32, Props>,
    /// The virtual world of each prop, by handle.
    prop_worlds: BTreeMap<Cell, i32>,
    /// Pairs of a virtual world, or [`ALL_WORLDS`], and a tile that is stale there.
    stale: BTreeSet<(i32, TileCoord)>,
    /// What the sight lacks. It is `None` until a sight has been made from this scene.
    unseen: Option<Unseen>,
}

/// The parts of a scene that have changed since its sight was made.
#[derive(Default)]
pub struct Unseen {
    pub has_scenery_changed: bool,
    /// The virtual worlds whose props have changed. [`ALL_WORLDS`] may be among them.
    pub worlds: BTreeSet<i32>,
}

impl Scene {
    pub fn new(base: Arc<Mesh>, scenery: Scenery) -> Self {
        Self {
            base,
            mapped: MappedObjects::new(&scenery),
            removed: scenery.removed().into(),
            scenery,
            props: BTreeMap::new(),
            prop_worlds: BTreeMap::new(),
            stale: BTreeSet::new(),
            unseen: None,
        }
    }

    pub fn base(&self) -> &Arc<Mesh> {
        &self.base
    }

    pub fn scenery(&self) -> &Scenery {
        &self.scenery
    }

    pub fn removed(&self) -> &[bool] {
        &self.removed
    }

    /// The objects of `navbuild --map` that have been taken out.
    pub fn withdrawn(&self) -> impl Iterator<Item = Object> {
        self.scenery.objects().filter(|&(index, _)| self.removed[index]).map(|(_, object)| object)
    }

    /// Returns the props of exactly this virtual world, which may be [`ALL_WORLDS`].
    pub fn props_of(&self, world: i32) -> impl Iterator<Item = &Prop> {
        self.props.get(&world).into_iter().flat_map(Props::values)
    }

    /// Returns each virtual world that has props of its own, with those props.
    pub fn world_props(&self) -> impl Iterator<Item = (i32, &Props)> {
        self.props.iter().map(|(&world, props)| (world, props)).filter(|&(world, _)| world != ALL_WORLDS)
    }

    pub fn has_props_in(&self, world: i32) -> bool {
        self.props.contains_key(&world)
    }

    /// Removes an object's old prop, if any, and adds `new`, which is a virtual world and a prop.
    pub fn set_prop(&mut self, handle: Cell, new: Option<(i32, Prop)>) -> Result<()> {
        if let Some((world, old)) = self.take_prop(handle) {
            self.mark_changed(world, &old)?;
        }
        if let Some((world, prop)) = new {
            self.mark_changed(world, &prop)?;
            self.prop_worlds.insert(handle, world);
            self.props.entry(world).or_default().insert(handle, prop);
        }
        Ok(())
    }

    fn mark_changed(&mut self, world: i32, prop: &Prop) -> Result<()> {
        self.unseen.iter_mut().for_each(|unseen| _ = unseen.worlds.insert(world));
        self.mark_stale(world, prop.footprint)
    }

    fn take_prop(&mut self, handle: Cell) -> Option<(i32, Prop)> {
        let world = self.prop_worlds.remove(&handle)?;
        let props = self.props.get_mut(&world)?;
        let prop = props.remove(&handle)?;
        if props.is_empty() {
            self.props.remove(&world);
        }
        Some((world, prop))
    }

    /// Replaces the scripts' removals. They must be sorted oldest first, so that the latest applies. The objects
    /// of the scenery that equal one of `withdrawn` go too, unless they stand for an object of a script.
    pub fn set_removals(
        &mut self,
        removals: &[Removal],
        withdrawn: &[Object],
        cancellation: &Cancellation,
    ) -> Result<()> {
        let before = mem::replace(&mut self.removed, self.scenery.removed().into());
        for removal in removals {
            cancellation.check()?;
            let is_removed = removal.kind == RemovalKind::Remove;
            self.scenery.find(removal.buildings).for_each(|index| self.removed[index] = is_removed);
        }
        self.mapped.unclaimed(withdrawn).into_iter().for_each(|index| self.removed[index] = true);
        for (index, was_removed) in before.into_iter().enumerate() {
            if was_removed != self.removed[index] {
                self.unseen.iter_mut().for_each(|unseen| unseen.has_scenery_changed = true);
                self.mark_stale(ALL_WORLDS, self.scenery.swayed_by(index))?;
            }
        }
        Ok(())
    }

    /// Marks as stale every tile of the base mesh whose bake reads collision within the footprint.
    fn mark_stale(&mut self, world: i32, footprint: Footprint) -> Result<()> {
        for coord in self.base.settings().tiles_reading(footprint) {
            if !self.stale.contains(&(world, coord)) && self.base.tile(coord).is_some() {
                self.stale.insert((world, coord));
                // Twice the limit may be stale, because a moved object marks both its old tiles and its new tiles.
                check_tile_count(self.stale.len().div_ceil(2))?;
            }
        }
        Ok(())
    }

    /// Returns what has changed since the last call. At the first call, everything has.
    pub fn take_unseen(&mut self) -> Unseen {
        let everything = || Unseen { has_scenery_changed: true, worlds: self.props.keys().copied().collect() };
        self.unseen.replace(Unseen::default()).unwrap_or_else(everything)
    }

    pub fn take_stale(&mut self) -> StaleTiles {
        let mut by_world: BTreeMap<i32, BTreeSet<TileCoord>> = BTreeMap::new();
        for (world, coord) in mem::take(&mut self.stale) {
            by_world.entry(world).or_default().insert(coord);
        }
        StaleTiles { common: by_world.remove(&ALL_WORLDS).unwrap_or_default(), by_world }
    }
}

/// Fails if edits affect more than [`MAX_TILES`] tiles.
pub fn check_tile_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_TILES, "objects and removals can reach at most {MAX_TILES} tiles, in all worlds together");
    Ok(())
}
