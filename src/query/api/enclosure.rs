//! Which obstacles a walker is caught in.

use std::sync::Arc;

use super::context::Query;
use crate::geometry::{Point, Rect, lies_inside, sides};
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
    /// the walker in so that it has no room on its own side of a wall.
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
        let mut touching: Vec<_> =
            shapes.obstacles_near(Rect::about(plan, reach), self.profile.world).filter(touches).cloned().collect();
        if touching.is_empty() {
            return touching;
        }
        let floor = self.with_walker_among(None, |walker, tools| {
            let location = tools.snapper.snap(walker, point)?;
            let baked = Location { polygon: walker.view.baked(location.polygon), ..location };
            Some((baked, walker.height(location), walker.view.polygon(location.polygon).1.is_level()))
        });
        let Some((location, z, is_level)) = floor else { return Vec::new() };
        touching.sort_unstable_by_key(|obstacle| obstacle.id);
        touching.dedup_by_key(|obstacle| obstacle.id);
        touching.retain(|obstacle| {
            let [low, high] = obstacle.floor_range(mesh, is_level);
            low < z && z < high
        });
        let containing: Vec<_> = touching.iter().filter(|obstacle| contains(obstacle)).cloned().collect();
        if containing.len() < touching.len() && !self.snaps_in_sight(point, location, &containing) {
            touching
        } else {
            containing
        }
    }

    /// Whether a point snaps, among all but the `ignored` obstacles, to a place in sight of the baked location where it snaps among none.
    fn snaps_in_sight(&mut self, point: Point, unhindered: Location, ignored: &[Arc<PlacedShape>]) -> bool {
        self.with_walker_ignoring(ignored, |walker, tools| {
            tools.snapper.snap(walker, point).is_some_and(|snapped| {
                walker.flood.along(
                    &walker.mesh.surface,
                    unhindered.polygon,
                    unhindered.place.real(),
                    snapped.place.real(),
                );
                walker.flood.reached(walker.view.baked(snapped.polygon))
            })
        })
    }
}
