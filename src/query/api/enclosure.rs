//! Which obstacles a walker is caught in.

use std::sync::Arc;

use super::context::Query;
use crate::geometry::{Capsule, Point, Rect, lies_inside, sides};
use crate::mesh::{Location, PolygonGraph};
use crate::overlay::PlacedShape;

impl Query<'_> {
    /// Where a walk from `point` starts, and the obstacles that enclose the walker there. Snapping may move a point into
    /// or out of an obstacle, and a recheck of the walk must find the same obstacles at its first point.
    pub(super) fn enclosed_start(&mut self, point: Point) -> (Point, Vec<Arc<PlacedShape>>) {
        let enclosing = self.obstacles_enclosing(point);
        if enclosing.is_empty() {
            return (point, enclosing);
        }
        let start = self.snap_ignoring(&enclosing, point).unwrap_or(point);
        (start, self.obstacles_enclosing(start))
    }

    pub(super) fn snap_ignoring(&mut self, ignored: &[Arc<PlacedShape>], point: Point) -> Option<Point> {
        self.with_walker_ignoring(ignored, |walker, tools| tools.snapper.snap(walker, point).map(|it| walker.point(it)))
    }

    /// The obstacles that enclose a walker at `point`, sorted by id: those that contain the point, and those that wedge
    /// the walker in so that the nearest room is behind a wall.
    pub(crate) fn obstacles_enclosing(&mut self, point: Point) -> Vec<Arc<PlacedShape>> {
        let (mesh, plan) = (self.mesh, self.mesh.scale.plan(point));
        let is_in_range = plan.x.abs().max(plan.y.abs()) <= f64::from(1 << 27);
        let Some(shapes) = self.shapes.filter(|shapes| is_in_range && !shapes.is_empty()) else { return Vec::new() };
        // The points of a path are a whole radius from obstacles, less the rounding to metres.
        let reach = (mesh.clearance(self.profile.radius) - 2.0).max(0.0);
        let contains = |obstacle: &Arc<PlacedShape>| lies_inside(&obstacle.prism.outline, plan, obstacle.margin);
        let touches = |obstacle: &&Arc<PlacedShape>| {
            lies_inside(&obstacle.prism.outline, plan, 0.0)
                || sides(&obstacle.prism.outline).any(|[a, b]| plan.is_near(a.real(), b.real(), reach * reach))
        };
        let world = self.profile.world;
        let touching = || shapes.obstacles_near(Rect::about(plan, reach), world).filter(touches);
        let floor = touching().next().and_then(|_| {
            self.with_walker_among(None, |walker, tools| {
                let location = tools.snapper.snap(walker, point)?;
                let baked = Location { polygon: walker.view.baked(location.polygon), ..location };
                Some((baked, walker.height(location), walker.view.polygon(location.polygon).1.is_level()))
            })
        });
        let Some((location, z, is_level)) = floor else { return Vec::new() };
        let on_floor = || {
            touching().filter(|obstacle| {
                let [low, high] = obstacle.floor_range(mesh, is_level);
                low < z && z < high
            })
        };
        let containing = sorted(on_floor().filter(|obstacle| contains(obstacle)));
        let is_wedged =
            on_floor().any(|obstacle| !contains(obstacle)) && self.snaps_through_wall(point, location, &containing);
        if is_wedged { sorted(on_floor()) } else { containing }
    }

    /// Whether the obstacles other than the `ignored` ones make a point snap to the far side of a wall. `unhindered` is
    /// the baked location where the point snaps among no obstacles.
    fn snaps_through_wall(&mut self, point: Point, unhindered: Location, ignored: &[Arc<PlacedShape>]) -> bool {
        self.with_walker_ignoring(ignored, |walker, tools| {
            tools.snapper.snap(walker, point).is_some_and(|snapped| {
                let near = Capsule::new(unhindered.place.real(), snapped.place.real(), walker.radius());
                walker.flood.for_walls(&walker.mesh.surface, unhindered.polygon, &near, 0, |_| ());
                !walker.flood.reached(walker.view.baked(snapped.polygon))
            })
        })
    }
}

/// Obstacles in the order of their ids, each once.
fn sorted<'a>(obstacles: impl Iterator<Item = &'a Arc<PlacedShape>>) -> Vec<Arc<PlacedShape>> {
    let mut list: Vec<_> = obstacles.cloned().collect();
    list.sort_unstable_by_key(|obstacle| obstacle.id);
    list.dedup_by_key(|obstacle| obstacle.id);
    list
}
