//! [`Mesh`]: a validated surface together with its settings, its baked links, and the indexes derived from it.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::connectivity::Connectivity;
use super::coverage::Coverage;
use super::hierarchy::{ENTRANCE_RADIUS, EntranceTable, Hierarchy};
use super::links::{LinkDefinition, LinkIndex, STAND_OFF_RADII, STAND_OFF_UNITS};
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
    pub(crate) surface: Surface,
    pub(crate) coverage: Coverage,
    pub(crate) connectivity: Connectivity,
    pub(crate) hierarchy: Hierarchy,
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
        let (surface, connectivity, hierarchy, links, link_index, origin, counts) = Default::default();
        let (scale, coverage) = (Scale::new(settings.cell), Coverage::new(&settings));
        Self {
            widest_pinch: settings.widest_pinch(),
            settings,
            scale,
            surface,
            coverage,
            connectivity,
            hierarchy,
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
        Ok(Self {
            settings: self.settings.clone(),
            connectivity: self.connectivity.updated(&self.surface, &surface),
            hierarchy: self.hierarchy.updated(&self.surface, &surface),
            surface,
            coverage: self.coverage.clone(),
            links: Arc::clone(&self.links),
            link_index: self.link_index.clone(),
            origin: Arc::clone(&self.origin),
            counts: OnceLock::new(),
            ..*self
        })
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

    /// The settings that the mesh was baked with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}

impl Mesh {
    fn entrance_width(&self) -> Width {
        Width::needed_by(self.clearance(ENTRANCE_RADIUS.min(self.settings.max_radius)))
    }

    /// Whether a walker who needs `width` can use the hierarchy. A thinner walker could have paths that the entrance
    /// tables omit.
    pub(crate) fn has_hierarchy_for(&self, width: Width) -> bool {
        self.hierarchy.is_used() && width >= self.entrance_width()
    }

    #[inline]
    pub(crate) fn entrances(&self, cluster: Xy) -> Option<&EntranceTable> {
        self.hierarchy.table(&self.surface, cluster, || self.entrance_width())
    }

    /// Computes the tables that speed up long paths, where an [edit](Mesh::edit) has left them out of date. Otherwise
    /// the first long path that needs a table computes it, in some milliseconds. No answer depends on calling this.
    pub fn catch_up(&self) {
        self.hierarchy.clusters().for_each(|cluster| _ = self.entrances(cluster));
    }

    /// [`Mesh::catch_up`] on the threads of a bake.
    pub(crate) fn catch_up_in_parallel(&self) {
        self.hierarchy.clusters().collect::<Vec<_>>().into_par_iter().for_each(|cluster| _ = self.entrances(cluster));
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
