//! The public queries for paths and reachability.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::path::{Path, PathStatus};

impl Query<'_> {
    /// Finds a path of nearly the lowest cost between two points. Every leg but a link keeps the radius from walls and
    /// obstacles, and stays within 0.1 m of the mesh's surface.
    ///
    /// # Errors
    /// A point is not finite.
    #[doc(alias("find_path", "find_straight_path"))]
    pub fn path(&mut self, from: Point, to: Point) -> Result<Path<'_>, QueryError> {
        finite(&[from, to])?;
        self.scratch.tools.searches.budget = self.profile.budget.unwrap_or(u32::MAX);
        let mut status = match self.enclosed_start(from) {
            (from, enclosing) if enclosing.is_empty() => {
                self.with_walker(|walker, tools| tools.planner().plan(walker, [from, to]))
            }
            (from, enclosing) => self.plan_escape([from, to], &enclosing),
        };
        let waypoints = &mut self.scratch.tools.waypoints;
        if let Some(max_points) = self
            .profile
            .max_points
            .map(|max_points| max_points as usize)
            .filter(|&max_points| max_points < waypoints.points.len())
        {
            waypoints.truncate(max_points);
            status = PathStatus::Truncated;
        }
        Ok(Path { status, points: &waypoints.points, links: &waypoints.links })
    }

    /// Whether the walker can get from one point to the other. No polygons are searched, unless `from` is inside an
    /// obstacle. The profile's budget does not apply.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn reachable(&mut self, from: Point, to: Point) -> Result<bool, QueryError> {
        finite(&[from, to])?;
        self.scratch.tools.searches.budget = u32::MAX;
        let (from, enclosing) = self.enclosed_start(from);
        Ok(self.can_reach([from, to], &enclosing) == Some(true))
    }
}
