//! The public [`Query`], and how one is made.

use std::sync::Arc;

use crate::mesh::{LinkIndex, Mesh};
use crate::overlay::{Overlay, OverlayView, PlacedShape, ShapeIndex};
use crate::query::error::QueryError;
use crate::query::profile::Profile;
use crate::query::scratch::{Scratch, Tools};
use crate::query::walker::Walker;

/// A mesh, a checked profile and scratch: everything that a query needs. Making one costs almost nothing.
///
/// A given Z may be the ground, or a pedestrian's position a metre above it. A returned Z is the ground.
///
/// An obstacle that contains the start of a path or a ray does not block it until the walker has left that obstacle.
#[doc(alias = "dtNavMeshQuery")]
pub struct Query<'a> {
    pub(super) mesh: &'a Mesh,
    /// `None` for a query of a mesh with no overlay.
    pub(super) shapes: Option<&'a ShapeIndex>,
    pub(super) links: &'a LinkIndex,
    pub(super) profile: Profile,
    pub(super) scratch: &'a mut Scratch,
}

impl Mesh {
    /// Prepares queries for one kind of walker. Use an [`Overlay`] to add obstacles.
    ///
    /// # Errors
    /// A value of the profile is out of range.
    #[inline]
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        profile.check(self.settings())?;
        Ok(Query { mesh: self, shapes: None, links: &self.link_index, profile: profile.clone(), scratch })
    }
}

impl Overlay {
    /// Prepares queries for one kind of walker, in the profile's world.
    ///
    /// # Errors
    /// A value of the profile is out of range.
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        let bare = self.mesh_of(profile.world).query(profile, scratch)?;
        Ok(Query { shapes: Some(self.shape_index()), links: self.link_index(), ..bare })
    }
}

impl Query<'_> {
    /// The same query for another walker.
    pub(super) fn with_profile(&mut self, profile: Profile) -> Query<'_> {
        Query { profile, scratch: self.scratch, ..*self }
    }

    /// Runs `work` for the query's walker.
    #[inline]
    pub(crate) fn with_walker<T>(&mut self, work: impl FnOnce(&mut Walker, &mut Tools) -> T) -> T {
        self.with_walker_among(self.shapes, work)
    }

    /// Runs `work` for the query's walker as if the `ignored` obstacles were disabled.
    #[inline]
    pub(super) fn with_walker_ignoring<T>(
        &mut self,
        ignored: &[Arc<PlacedShape>],
        work: impl FnOnce(&mut Walker, &mut Tools) -> T,
    ) -> T {
        let rest = self.shapes.filter(|_| !ignored.is_empty()).map(|shapes| shapes.ignoring(ignored, self.mesh));
        self.with_walker_among(rest.as_ref().or(self.shapes), work)
    }

    /// Runs `work` for the query's walker among other obstacles and volumes than the query's own.
    #[inline]
    pub(super) fn with_walker_among<T>(
        &mut self,
        shapes: Option<&ShapeIndex>,
        work: impl FnOnce(&mut Walker, &mut Tools) -> T,
    ) -> T {
        let (Scratch { flood, carved_tiles, tools }, avoided) = (&mut *self.scratch, self.profile.areas.avoided());
        // A query that panicked has left its tiles behind.
        carved_tiles.clear();
        let view = OverlayView::new(self.mesh, self.links, self.profile.world).among(shapes, avoided, carved_tiles);
        let view = view.with_perches(self.profile.moves.climb > 0.0);
        let result = work(&mut Walker::new(&view, &self.profile, flood), tools);
        // Otherwise an idle scratch would keep alive the tables and tiles that the cache has dropped.
        tools.searches.hierarchy.tables.clear();
        carved_tiles.clear();
        result
    }
}
