//! The public queries that walk without a search: raycasts and slides.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::spatial::{Ray, raycast, slide};

impl Query<'_> {
    /// Walks straight over the ground from the snapped `from` towards `to`, and stops where the walker would.
    ///
    /// The ray is also blocked at its end when `to` snaps to another floor than the one reached. When `from` is off the
    /// mesh, the ray is blocked at `from` as given.
    ///
    /// # Errors
    /// A point is not finite.
    #[doc(alias = "raycast")]
    pub fn ray(&mut self, from: Point, to: Point) -> Result<Ray, QueryError> {
        finite(&[from, to])?;
        let enclosing = self.obstacles_enclosing(from);
        Ok(self.with_walker_ignoring(&enclosing, |walker, tools| {
            let Some(start) = tools.snapper.snap(walker, from) else { return Ray::Blocked(from) };
            raycast(walker, start, to, |walker| tools.snapper.snap(walker, to))
        }))
    }

    /// Moves the snapped `from` towards the X and Y of `to`. At a wall, the part of the move that runs along the wall
    /// is kept, for up to 16 walls. No search is needed. Returns `None` when `from` is off the mesh.
    ///
    /// An obstacle that contains `from` is ignored.
    ///
    /// # Errors
    /// A point is not finite.
    #[doc(alias = "move_along_surface")]
    pub fn slide(&mut self, from: Point, [x, y]: [f32; 2]) -> Result<Option<Point>, QueryError> {
        let to = Point { x, y, ..from };
        finite(&[from, to])?;
        let enclosing = self.obstacles_enclosing(from);
        Ok(self.with_walker_ignoring(&enclosing, |walker, tools| {
            let start = tools.snapper.snap(walker, from)?;
            let end = slide(walker, start, walker.mesh.scale.plan(to));
            Some(walker.point(end))
        }))
    }
}
