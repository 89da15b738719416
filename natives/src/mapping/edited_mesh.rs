//! Keeps the meshes of all virtual worlds up to date with a scene, by replacing only the stale tiles.
//!
//! The common mesh is the base mesh with the removals and the props of all worlds. A virtual world with props of its
//! own gets the common mesh with a few tiles replaced. Tiles are compared by key, which is a hash of a tile's input.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use a3dnav::{BakedTile, Mesh, TileCoord};
use anyhow::{Context, Result, ensure};

use super::config::RebakeConfig;
use super::scene::{Props, Scene, StaleTiles, check_tile_count};
use super::tile_baker::TileBaker;
use super::tile_cache::TileCache;
use crate::cancellation::Cancellation;
use crate::navigation::MeshSet;

/// The most virtual worlds with objects of their own.
pub const MAX_WORLDS: usize = 2000;
/// Tiles are replaced this many at a time. An edit of a mesh holds working copies of its tiles and their neighbours,
/// and cannot be cancelled, so this bounds both the memory and the wait at `Unload`.
const TILES_PER_EDIT: usize = 64;

pub struct RebakeOutput {
    pub meshes: MeshSet,
    /// The count of tiles that were baked from collision, and not reused or read from the cache.
    pub baked_tiles: usize,
}

/// A scene, and the meshes that were last baked from it.
pub struct EditedMesh {
    pub scene: Scene,
    /// The tiles for which the database has been checked against the base mesh.
    verified: BTreeSet<TileCoord>,
    common: CommonMesh,
    /// The virtual worlds that have props of their own.
    worlds: BTreeMap<i32, WorldMesh>,
}

impl EditedMesh {
    pub fn new(scene: Scene) -> Self {
        let common = CommonMesh { mesh: Arc::clone(scene.base()), changed_tiles: BTreeSet::new() };
        Self { scene, verified: BTreeSet::new(), common, worlds: BTreeMap::new() }
    }

    /// Replaces the scene's stale tiles in every mesh. After an error the state is incomplete, and must be dropped.
    pub fn rebake(
        &mut self,
        cache: &mut TileCache,
        database_name: &str,
        config: &RebakeConfig,
        cancellation: &Cancellation,
    ) -> Result<RebakeOutput> {
        let (stale, scene) = (self.scene.take_stale(), &self.scene);
        let world_count = scene.world_props().count();
        ensure!(world_count <= MAX_WORLDS, "at most {MAX_WORLDS} virtual worlds can have objects of their own");
        self.worlds.retain(|&world, _| scene.has_props_in(world));

        let mut baker = TileBaker::new(scene, &mut self.verified, cache, database_name, config, cancellation);
        if self.common.rebake(scene.base(), &stale.common, &mut baker, cancellation)? {
            self.worlds.values_mut().for_each(|world| world.mesh = WorldMeshState::Outdated);
        }
        rebake_worlds(&mut self.worlds, scene, &self.common, stale, &mut baker, cancellation)?;
        let baked_tiles = baker.baked_count();
        Ok(RebakeOutput { meshes: self.mesh_set(), baked_tiles })
    }

    fn mesh_set(&self) -> MeshSet {
        let worlds = self.worlds.iter().filter_map(|(&id, world)| Some((id, Arc::clone(world.own_mesh()?.1))));
        MeshSet { base: Arc::clone(self.scene.base()), common: Arc::clone(&self.common.mesh), worlds: worlds.collect() }
    }
}

/// The mesh of every virtual world that has no props of its own.
struct CommonMesh {
    mesh: Arc<Mesh>,
    /// The tiles in which the mesh differs from the base mesh.
    changed_tiles: BTreeSet<TileCoord>,
}

impl CommonMesh {
    /// Replaces the stale tiles. Returns whether the mesh has changed.
    fn rebake(
        &mut self,
        base: &Arc<Mesh>,
        stale: &BTreeSet<TileCoord>,
        baker: &mut TileBaker,
        cancellation: &Cancellation,
    ) -> Result<bool> {
        let tiles = baker.tiles(stale, &[], |coord| [self.mesh.tile(coord), base.tile(coord)])?;
        for tile in &tiles {
            if has_tile(base, tile) {
                self.changed_tiles.remove(&tile.coord());
            } else {
                self.changed_tiles.insert(tile.coord());
            }
        }
        let mesh = if self.changed_tiles.is_empty() {
            Arc::clone(base)
        } else {
            with_tiles(&self.mesh, &tiles, cancellation)?
        };
        Ok(!Arc::ptr_eq(&mem::replace(&mut self.mesh, mesh), &self.mesh))
    }
}

/// The coordinates and keys of the tiles in which a world's mesh differs from the common mesh, sorted by coordinate.
type TileDiff = Vec<(TileCoord, u64)>;

/// The tiles and the mesh of a virtual world that has props of its own.
#[derive(Default)]
struct WorldMesh {
    /// The world's version of each tile that its own props may affect.
    tiles: BTreeMap<TileCoord, BakedTile>,
    mesh: WorldMeshState,
}

#[derive(Default)]
enum WorldMeshState {
    /// The world's props change no tile, so it uses the common mesh.
    #[default]
    Common,
    Own(TileDiff, Arc<Mesh>),
    /// The common mesh has changed, so the world's mesh must be assembled again.
    Outdated,
}

impl WorldMesh {
    fn own_mesh(&self) -> Option<(&TileDiff, &Arc<Mesh>)> {
        if let WorldMeshState::Own(diff, mesh) = &self.mesh { Some((diff, mesh)) } else { None }
    }

    fn replace_tiles(
        &mut self,
        stale: &BTreeSet<TileCoord>,
        props: &Props,
        common: &Mesh,
        baker: &mut TileBaker,
    ) -> Result<()> {
        let existing = |coord| [self.tiles.get(&coord).cloned(), common.tile(coord)];
        let tiles = baker.tiles(stale, &Vec::from_iter(props.values()), existing)?;
        self.tiles.extend(tiles.into_iter().map(|tile| (tile.coord(), tile)));
        Ok(())
    }

    /// Builds the world's mesh from its tiles and adds it to `shared`, or takes a mesh with those tiles from there.
    fn assemble(
        &mut self,
        common: &Arc<Mesh>,
        shared: &mut BTreeMap<TileDiff, Arc<Mesh>>,
        cancellation: &Cancellation,
    ) -> Result<()> {
        let differing = self.tiles.values().filter(|tile| !has_tile(common, tile));
        let diff: TileDiff = differing.map(|tile| (tile.coord(), tile.key())).collect();
        if diff.is_empty() {
            self.mesh = WorldMeshState::Common;
            return Ok(());
        }
        let mesh = match shared.get(&diff) {
            Some(mesh) => Arc::clone(mesh),
            // The world's previous mesh already has the tiles that were not stale.
            None => with_tiles(self.own_mesh().map_or(common, |(_, mesh)| mesh), self.tiles.values(), cancellation)?,
        };
        shared.insert(diff.clone(), Arc::clone(&mesh));
        self.mesh = WorldMeshState::Own(diff, mesh);
        Ok(())
    }

    /// Drops the tiles that no prop of the world affects. Call this only after [`Self::assemble`], which needs those
    /// tiles to take a prop that has left them out of the world's previous mesh.
    fn drop_unaffected_tiles(&mut self, props: &Props, base: &Mesh) {
        let affected: BTreeSet<_> =
            props.values().flat_map(|prop| base.settings().tiles_reading(prop.footprint)).collect();
        self.tiles.retain(|coord, _| affected.contains(coord));
    }
}

/// Brings every virtual world with props of its own up to date with the common mesh and with those props.
fn rebake_worlds(
    worlds: &mut BTreeMap<i32, WorldMesh>,
    scene: &Scene,
    common: &CommonMesh,
    mut stale: StaleTiles,
    baker: &mut TileBaker,
    cancellation: &Cancellation,
) -> Result<()> {
    let mut tile_count = common.changed_tiles.len() + worlds.values().map(|world| world.tiles.len()).sum::<usize>();
    // Worlds that differ from the common mesh in the same way share one mesh.
    let own_meshes = worlds.values().filter_map(WorldMesh::own_mesh);
    let mut shared = own_meshes.map(|(diff, mesh)| (diff.clone(), Arc::clone(mesh))).collect();

    for (id, props) in scene.world_props() {
        cancellation.check()?;
        let world = worlds.entry(id).or_default();
        let mut stale_here = stale.by_world.remove(&id).unwrap_or_default();
        stale_here.extend(world.tiles.keys().filter(|coord| stale.common.contains(coord)));
        if stale_here.is_empty() && !matches!(world.mesh, WorldMeshState::Outdated) {
            continue;
        }
        tile_count -= world.tiles.len();
        world
            .replace_tiles(&stale_here, props, &common.mesh, baker)
            .with_context(|| format!("in virtual world {id}"))?;
        world.assemble(&common.mesh, &mut shared, cancellation)?;
        world.drop_unaffected_tiles(props, scene.base());
        tile_count += world.tiles.len();
        check_tile_count(tile_count)?;
    }
    check_tile_count(tile_count)
}

fn has_tile(mesh: &Mesh, tile: &BakedTile) -> bool {
    mesh.tile(tile.coord()).is_some_and(|own| own.key() == tile.key())
}

/// Returns `mesh` with these tiles in place of its own. If it already has them all, the result is the same `Arc`.
fn with_tiles<'a>(
    mesh: &Arc<Mesh>,
    tiles: impl IntoIterator<Item = &'a BakedTile>,
    cancellation: &Cancellation,
) -> Result<Arc<Mesh>> {
    let new: Vec<_> = tiles.into_iter().filter(|tile| !has_tile(mesh, tile)).collect();
    new.chunks(TILES_PER_EDIT).try_fold(Arc::clone(mesh), |mesh, tiles| {
        cancellation.check()?;
        let mut edit = mesh.edit();
        tiles.iter().for_each(|&tile| edit.load(tile.clone()));
        Ok(Arc::new(edit.finish()?))
    })
}
