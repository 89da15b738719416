//! The public queries for paths and reachability.

use super::context::Query;
use super::doors::DoorStep;
use crate::geometry::Point;
use crate::member::LinkKind;
use crate::query::error::{QueryError, finite};
use crate::query::path::{Crossing, Path, PathStatus};

impl Query<'_> {
    /// Finds a path of nearly the lowest cost between two points. Every leg but a link keeps the radius from walls and
    /// obstacles, and stays within 0.1 m of the mesh's surface.
    ///
    /// # Errors
    /// A point is not finite.
    #[doc(alias("find_path", "find_straight_path"))]
    pub fn path(&mut self, from: Point, to: Point) -> Result<Path<'_>, QueryError> {
        finite(&[from, to])?;
        self.renew_budget();
        let mut status = match self.doors_between(from, to) {
            Some(steps) => self.plan_through(from, to, &steps),
            None => self.plan_on_foot(from, to),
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
    /// obstacle or the way leads through a door. The profile's budget does not apply.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn reachable(&mut self, from: Point, to: Point) -> Result<bool, QueryError> {
        finite(&[from, to])?;
        self.scratch.tools.searches.budget = u32::MAX;
        Ok(self.reaches_on_foot(from, to) || self.doors_between(from, to).is_some())
    }

    /// Gives the searches that follow the whole of the profile's budget.
    pub(crate) fn renew_budget(&mut self) {
        self.scratch.tools.searches.budget = self.profile.budget.unwrap_or(u32::MAX);
    }

    /// Whether there is a way with no doors. False also if the budget runs out.
    pub(super) fn reaches_on_foot(&mut self, from: Point, to: Point) -> bool {
        let (from, enclosing) = self.enclosed_start(from);
        self.can_reach([from, to], &enclosing) == Some(true)
    }

    /// Leaves a path with no doors in the waypoints.
    fn plan_on_foot(&mut self, from: Point, to: Point) -> PathStatus {
        match self.enclosed_start(from) {
            (from, enclosing) if enclosing.is_empty() => {
                self.with_walker(|walker, tools| tools.planner().plan(walker, [from, to]))
            }
            (from, enclosing) => self.plan_escape([from, to], &enclosing),
        }
    }

    /// Leaves in the waypoints the paths from door to door, as far as they are complete.
    fn plan_through(&mut self, from: Point, to: Point, steps: &[DoorStep]) -> PathStatus {
        let (mut points, mut links, mut status) = (Vec::new(), Vec::new(), PathStatus::Complete);
        let starts = [(from, None)].into_iter().chain(steps.iter().map(|step| (step.exit.point, Some(step.door))));
        for ((start, door), end) in starts.zip(steps.iter().map(|step| step.entry.point).chain([to])) {
            status = self.plan_on_foot(start, end);
            let (own_points, own_links) = self.copy_waypoints();
            let door = door.filter(|_| !own_points.is_empty());
            links.extend(door.map(|link| Crossing { link, kind: LinkKind::Door, from: points.len() - 1, apex: None }));
            links.extend(own_links.into_iter().map(|link| Crossing { from: link.from + points.len(), ..link }));
            points.extend(own_points);
            if status != PathStatus::Complete {
                break;
            }
        }
        self.set_waypoints((points, links));
        status
    }
}
