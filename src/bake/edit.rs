//! Loading, unloading and replacing the tiles of a mesh.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::config::{Config, hash_settings};
use super::error::BakeError;
use super::key;
use super::parallel::on_threads;
use super::polygon::{CoveredSurface, TileChanges, update_surface};
use crate::format::{BAKE_VERSION, LoadError, read_lone_tile, write_lone_tile};
use crate::mesh::{Coverage, Mesh, Tile, TileCoord, TileError};

/// One tile as it was baked, before it was stitched to its neighbours. The tile may have no ground. A clone is cheap.
#[derive(Clone, Debug)]
pub struct BakedTile {
    tile: Arc<Tile>,
    /// The hash of the settings that the tile was baked with.
    settings_hash: u64,
    bake_version: u32,
}

impl BakedTile {
    pub(super) fn new(tile: Tile, config: &Config) -> Self {
        Self { tile: Arc::new(tile), settings_hash: config.settings_hash, bake_version: BAKE_VERSION }
    }

    /// The tile's coordinates in the grid.
    pub fn coord(&self) -> TileCoord {
        self.tile.coord
    }

    /// The hash of the tile's input, settings included. See [`Baker::keys`](crate::Baker::keys).
    pub fn key(&self) -> u64 {
        self.tile.key
    }

    /// Whether the tile has any ground, if only that of an island too small to keep.
    pub fn has_ground(&self) -> bool {
        self.tile.packed().has_contours()
    }

    /// Serialises the tile for a cache. Unlike a mesh's bytes, these may be refused by a later release.
    pub fn to_bytes(&self) -> Vec<u8> {
        write_lone_tile(&self.tile.stripped(), self.settings_hash, self.bake_version)
    }

    /// Reads the result of [`BakedTile::to_bytes`].
    ///
    /// # Errors
    /// The bytes are damaged, or come from a release that bakes differently.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let (tile, settings_hash) = read_lone_tile(bytes, BAKE_VERSION)?;
        Ok(Self { tile: Arc::new(tile), settings_hash, bake_version: BAKE_VERSION })
    }
}

/// Changes to the tiles of a mesh. It cannot be queried: only [`MeshEdit::finish`] gives a mesh that has them.
///
/// ```
/// use a3dnav::{Area, Baker, Model, Point, Settings, World};
///
/// let block = |min: [f32; 3], max: [f32; 3]| {
///     let mut model = Model::new();
///     model.add_box(min.into(), max.into(), Area::DEFAULT);
///     model
/// };
/// let (mut world, settings) = (World::new(), Settings::default());
/// world.add(block([0.0, 0.0, -1.0], [100.0, 100.0, 0.0]))?;
/// let mesh = Baker::new(&world, &settings).run()?;
///
/// world.add(block([50.0, 50.0, 0.0], [52.0, 52.0, 2.0]))?;
/// let touched: Vec<_> = settings.tiles_reading([50.0, 50.0, 52.0, 52.0]).collect();
/// let mut edit = mesh.edit();
/// for tile in Baker::new(&world, &settings).tiles(&touched)? {
///     edit.load(tile);
/// }
/// assert!(edit.finish()?.to_bytes() == Baker::new(&world, &settings).run()?.to_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing changes until `finish` is called"]
pub struct MeshEdit<'a> {
    mesh: &'a Mesh,
    changes: BTreeMap<TileCoord, Option<BakedTile>>,
}

impl MeshEdit<'_> {
    /// Adds a tile, or replaces the tile with the same coordinates.
    #[doc(alias = "addTile")]
    pub fn load(&mut self, tile: BakedTile) {
        self.changes.insert(tile.coord(), Some(tile));
    }

    /// Removes a tile, as if it lay outside the bake.
    #[doc(alias = "removeTile")]
    pub fn unload(&mut self, coord: TileCoord) {
        self.changes.insert(coord, None);
    }

    /// Stitches the tiles that changed to their neighbours, and updates islands and reachability, on one thread.
    ///
    /// The new mesh is what a fresh bake of its tiles would give. It keeps the old one's links, and shares its memory
    /// for all that did not change.
    ///
    /// # Errors
    /// A tile was baked with other settings than the mesh, or is beyond a limit of the file.
    pub fn finish(self) -> Result<Mesh, BakeError> {
        let Self { mesh, changes: wanted } = self;
        let (config, mut coverage) = (Config::new(mesh.settings()), mesh.coverage.clone());
        let (mut changes, mut bake_version) = (TileChanges::new(), mesh.bake_version);
        for (coord, tile) in wanted.into_iter().filter(|&(coord, _)| mesh.coverage.is_in_world(coord)) {
            coverage.set(coord, tile.is_some());
            if tile.as_ref().is_some_and(|tile| tile.settings_hash != config.settings_hash) {
                return Err(BakeError::from_tile(
                    TileError { tile: coord, reason: "it was baked with other settings".into() },
                    &config,
                ));
            }
            bake_version = if tile.as_ref().is_none_or(|tile| tile.bake_version == BAKE_VERSION) {
                bake_version
            } else {
                MIXED_VERSIONS
            };
            let tile = tile.map(|baked| baked.tile).filter(|tile| tile.key != key::EMPTY);
            if tile.as_ref().map(Arc::as_ptr) != mesh.surface.get(coord).map(Arc::as_ptr) {
                changes.insert(coord, tile.map(|tile| tile.stripped()));
            }
        }
        mesh.restitched(changes, coverage, bake_version, &config)
    }
}

/// The bake version of a mesh whose tiles were baked and stitched by different releases.
const MIXED_VERSIONS: u32 = 0;

impl Mesh {
    /// Returns one tile, or `None` if the tile lies outside the bake or has been unloaded.
    pub fn tile(&self, coord: TileCoord) -> Option<BakedTile> {
        self.coverage.covers(coord).then(|| BakedTile {
            tile: self.surface.get(coord).cloned().unwrap_or_else(|| Arc::new(Tile::empty(coord))),
            settings_hash: hash_settings(self.settings()),
            bake_version: self.bake_version,
        })
    }

    /// The tiles that turn `base`, of which this mesh is an edit, into this mesh. Not a stable interface.
    #[doc(hidden)]
    pub fn tiles_edited_from(&self, base: &Self) -> Vec<BakedTile> {
        let unshared =
            self.surface.tiles_changed_from(&base.surface).chain(base.surface.tiles_changed_from(&self.surface));
        let coords: BTreeSet<_> = unshared.map(|tile| tile.coord).collect();
        let tiles = coords.into_iter().filter_map(|coord| self.tile(coord));
        // The neighbours of an edited tile have been stitched again, and keep their keys.
        let edited = tiles.filter(|tile| base.tile(tile.coord()).is_none_or(|old| old.key() != tile.key()));
        edited.map(|tile| BakedTile { bake_version: BAKE_VERSION, ..tile }).collect()
    }

    /// Starts an edit, which makes a new mesh and leaves this one unchanged.
    pub fn edit(&self) -> MeshEdit<'_> {
        MeshEdit { mesh: self, changes: BTreeMap::new() }
    }

    /// Returns this mesh with some tiles replaced and a new coverage, with polygons rebuilt wherever either has an
    /// effect.
    pub(super) fn restitched(
        &self,
        mut changes: TileChanges,
        coverage: Coverage,
        bake_version: u32,
        config: &Config,
    ) -> Result<Self, BakeError> {
        // Another release may have placed the vertices on tile borders differently, so every tile is stitched again.
        if self.stitch_version != BAKE_VERSION {
            for tile in self.surface.tiles() {
                changes.entry(tile.coord).or_insert_with(|| Some(tile.stripped()));
            }
        }
        let old = CoveredSurface { surface: &self.surface, coverage: &self.coverage };
        let edited = on_threads(1, config, || self.with_surface(update_surface(old, changes, &coverage, config)?))?;
        Ok(Self {
            coverage,
            bake_version: if bake_version == BAKE_VERSION { BAKE_VERSION } else { MIXED_VERSIONS },
            stitch_version: BAKE_VERSION,
            ..edited
        })
    }
}
