//! [`Mesh`]: a validated surface together with its settings, its baked links, and the indexes derived from it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};

use super::cluster::ClusterGrid;
use super::connectivity::Connectivity;
use super::coverage::Coverage;
use super::hierarchy::TableCache;
use super::links::{LinkDefinition, LinkIndex, STAND_OFF_RADII, STAND_OFF_UNITS};
use super::sector::cluster_square;
use super::statistics::Statistics;
use super::surface::Surface;
use super::validate::{TileError, check_borders};
use crate::geometry::{Rect, Scale, Width, Xy};
use crate::member::{EditError, Id, Link, MAX_MEMBERS};
use crate::settings::Settings;

/// A navigation mesh, baked by a [`Baker`](crate::Baker) or read with [`Mesh::open`].
///
/// A mesh has been validated and its ground never changes, so any number of threads may [query](Mesh::query) it at
/// once. An [edit](Mesh::edit) makes another mesh.
#[derive(Debug)]
#[doc(alias("NavMesh", "dtNavMesh"))]
pub struct Mesh {
    pub(crate) settings: Settings,
    pub(crate) scale: Scale,
    /// The value of [`Settings::widest_pinch`].
    pub(crate) widest_pinch: Width,
    /// The value of [`Settings::move_reach`], in lattice units.
    pub(crate) move_reach: i32,
    pub(crate) surface: Surface,
    pub(crate) coverage: Coverage,
    pub(crate) connectivity: Connectivity,
    /// The tables of the hierarchical search, which are shared with every mesh that is edited from this one.
    pub(crate) tables: Arc<TableCache>,
    /// The values of [`Mesh::cluster_stamp`], computed on first use.
    pub(crate) cluster_stamps: ClusterGrid<OnceLock<u64>>,
    /// The baked links, in the order of their ids.
    pub(crate) links: Arc<Vec<Arc<LinkDefinition>>>,
    /// The index of `links`.
    pub(crate) link_index: LinkIndex,
    /// The version of the bake that made the tiles' contours and detail meshes, or 0 if several versions did.
    pub(crate) bake_version: u32,
    /// The version of the bake that stitched the tiles and made their polygons.
    pub(crate) stitch_version: u32,
    /// See [`Mesh::origin`].
    pub(crate) origin: Arc<[u8]>,
    /// The statistics of the surface alone, computed on first use.
    pub(crate) counts: OnceLock<Statistics>,
}

impl Mesh {
    /// A mesh with no tiles. The settings must have passed [`Settings::check`].
    pub(crate) fn empty(settings: Settings, bake_version: u32) -> Self {
        let (surface, connectivity, tables, cluster_stamps, links, link_index, origin, counts) = Default::default();
        let (scale, coverage) = (Scale::new(settings.cell), Coverage::new(&settings));
        Self {
            widest_pinch: settings.widest_pinch(),
            move_reach: scale.units(settings.move_reach()) as i32,
            settings,
            scale,
            surface,
            coverage,
            connectivity,
            tables,
            cluster_stamps,
            links,
            link_index,
            bake_version,
            stitch_version: bake_version,
            origin,
            counts,
        }
    }

    /// A copy of this mesh with another surface. Validates the edges that leave each changed tile.
    ///
    /// The surface must have been [committed](Surface::commit) against this mesh's, and each of its tiles must have
    /// passed [`check_tile`](super::check_tile).
    pub(crate) fn with_surface(&self, surface: Surface) -> Result<Self, TileError> {
        surface.tiles_changed_from(&self.surface).try_for_each(|tile| check_borders(&surface, tile))?;
        Ok(self.with_parts(self.connectivity.updated(&self.surface, &surface), surface, Arc::clone(&self.tables)))
    }

    /// A copy that shares the ground but not the tables, so that trial queries on the copy evict none of this mesh's
    /// tables. Not a stable interface.
    #[doc(hidden)]
    #[must_use]
    pub fn with_own_tables(&self) -> Self {
        self.with_parts(self.connectivity.clone(), self.surface.clone(), Arc::default())
    }

    fn with_parts(&self, connectivity: Connectivity, surface: Surface, tables: Arc<TableCache>) -> Self {
        Self {
            settings: self.settings.clone(),
            connectivity,
            tables,
            cluster_stamps: surface.clusters().map(|_| Arc::default()),
            surface,
            coverage: self.coverage.clone(),
            links: Arc::clone(&self.links),
            link_index: self.link_index.clone(),
            origin: Arc::clone(&self.origin),
            counts: OnceLock::new(),
            ..*self
        }
    }

    /// What a bake added to its database, as `navbuild` and the plugin write it. Not a stable interface.
    #[doc(hidden)]
    pub fn origin(&self) -> &[u8] {
        &self.origin
    }

    #[doc(hidden)]
    pub fn set_origin(&mut self, origin: Vec<u8>) {
        self.origin = origin.into();
    }

    /// The distance in lattice units that a walker of `radius` metres must keep from walls, beyond the margin that the
    /// ground already keeps.
    pub(crate) fn clearance(&self, radius: f32) -> f64 {
        self.scale.radius(radius - self.settings.margin)
    }

    /// A stamp of the tiles of a cluster and of those round it.
    pub(crate) fn cluster_stamp(&self, cluster: Xy) -> u64 {
        let stamp = || self.surface.stamp_within(cluster_square(cluster).widened(1));
        self.cluster_stamps.get(cluster).map_or(0, |known| *known.get_or_init(stamp))
    }

    /// Sets the most bytes that the tables of [`Query::prepare`](crate::Query::prepare) and the carved tiles of
    /// overlays may take, for all walkers and worlds together. The limit also holds for the meshes that are
    /// [edited](Mesh::edit) from this one. Beyond it, those that have gone unused for longest are dropped. The default is
    /// 128 MiB.
    pub fn limit_tables(&self, bytes: usize) {
        self.tables.limit.store(bytes, Ordering::Relaxed);
    }

    /// The bytes that those tables and tiles take now.
    pub fn table_bytes(&self) -> usize {
        self.tables.account.bytes()
    }

    /// The settings that the mesh was baked with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl Mesh {
    /// The links that are baked into the mesh, as they were given.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (Id, Link)> {
        self.links.iter().map(|definition| (definition.id, definition.link))
    }

    /// Checks a link and gives it the next baked id, without adding it.
    pub(crate) fn define_link(&self, link: Link) -> Result<Arc<LinkDefinition>, EditError> {
        if self.links.len() >= MAX_MEMBERS {
            return Err(EditError::TooMany);
        }
        self.link_index.check_room(&link)?;
        LinkDefinition::new(Id(Id::BAKED + self.links.len() as u32 + 1), link)
    }

    /// Adds a link from [`Mesh::define_link`], whether or not its ends have ground.
    pub(crate) fn push_link(&mut self, definition: Arc<LinkDefinition>) -> Id {
        let id = definition.id;
        self.link_index.set_enabled(&definition, self.link_windows(&definition), true);
        Arc::make_mut(&mut self.links).push(definition);
        id
    }

    /// The rectangle at each end of a link within which a walker of any radius stands to take that link.
    pub(crate) fn link_windows(&self, definition: &LinkDefinition) -> [Rect; 2] {
        let widest_radius = f64::from(self.widest_pinch) / 2.0;
        let farthest =
            self.scale.units(LinkDefinition::REACH) + STAND_OFF_RADII * widest_radius + 2.0 * STAND_OFF_UNITS;
        [definition.link.from, definition.link.to].map(|end| Rect::about(self.scale.plan(end), farthest))
    }
}
