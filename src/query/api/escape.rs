//! Walks that start inside obstacles, each of which is ignored until the walker has left it.

use std::sync::Arc;

use super::context::Query;
use crate::geometry::{Capsule, Point, Rect, Vector, Xy, height_in_units, lies_inside, part_inside, sides};
use crate::mesh::PolygonGraph;
use crate::overlay::PlacedShape;
use crate::query::path::{Crossing, PathStatus};

/// How many sides of its holders a walker tries to leave by.
const MAX_EXITS: usize = 16;

/// A place on a path: the number of a leg, and a fraction of it.
type Moment = (usize, f64);

impl Query<'_> {
    /// The obstacles that hold a walker at `point`.
    pub(crate) fn obstacles_enclosing(&mut self, point: Point) -> Vec<Arc<PlacedShape>> {
        let (mesh, plan) = (self.mesh, self.mesh.scale.plan(point));
        let is_in_range = plan.x.abs().max(plan.y.abs()) <= f64::from(1 << 27);
        let Some(shapes) = self.shapes.filter(|shapes| is_in_range && !shapes.is_empty()) else { return Vec::new() };
        let near = shapes.obstacles_near(Rect::around([plan.round()]), self.profile.world);
        let mut enclosing: Vec<_> =
            near.filter(|body| lies_inside(&body.prism.outline, plan, body.spare)).cloned().collect();
        if !enclosing.is_empty() {
            enclosing.sort_unstable_by_key(|body| body.id);
            enclosing.dedup_by_key(|body| body.id);
            let floor = self.with_walker_among(None, |walker, tools| {
                let location = tools.snapper.snap(walker, point)?;
                Some((walker.height(location), walker.view.polygon(location.polygon).1.is_level()))
            });
            enclosing.retain(|body| floor.is_some_and(|(z, is_level)| is_within(z, body.floors(mesh, is_level))));
        }
        enclosing
    }

    /// Plans for a walker that some obstacles hold. If the side by which it leaves one leads nowhere, others are tried.
    pub(crate) fn plan_escape(&mut self, ends @ [from, to]: [Point; 2], enclosing: &[Arc<PlacedShape>]) -> PathStatus {
        let status = self.plan_leaving(ends, enclosing.to_vec());
        if status != PathStatus::Partial {
            return status;
        }
        let (scale, first) = (self.mesh.scale, self.copy_legs());
        let (start, clearance) = (scale.plan(from), self.mesh.clearance(self.profile.radius) + 4.0);
        let sides =
            enclosing.iter().flat_map(|body| sides(&body.prism.outline).step_by(body.prism.outline.len().div_ceil(8)));
        for [a, b] in sides.take(MAX_EXITS).map(|side| side.map(Xy::real)) {
            let exit = scale
                .point(start.nearest_on(a, b) - (b - a).unit().left() * clearance, height_in_units(first.0[0].z + 1.0));
            if self.plan_leaving([from, exit], enclosing.to_vec()) != PathStatus::Complete {
                continue;
            }
            let (mut points, mut links) = self.copy_legs();
            let exit = points.pop().unwrap_or(from);
            let mut still_enclosing = self.obstacles_enclosing(exit);
            still_enclosing.retain(|body| enclosing.iter().any(|holder| holder.id == body.id));
            if self.plan_leaving([exit, to], still_enclosing) == PathStatus::Complete {
                let (later_points, later_links) = self.copy_legs();
                links.extend(later_links.into_iter().map(|link| Crossing { from: link.from + points.len(), ..link }));
                points.extend(later_points);
                self.put_legs((points, links));
                return PathStatus::Complete;
            }
        }
        self.put_legs(first);
        status
    }

    fn copy_legs(&self) -> (Vec<Point>, Vec<Crossing>) {
        let legs = &self.scratch.tools.waypoints;
        (legs.points.clone(), legs.links.clone())
    }

    fn put_legs(&mut self, (points, links): (Vec<Point>, Vec<Crossing>)) {
        let legs = &mut self.scratch.tools.waypoints;
        legs.points.clone_from(&points);
        legs.links.clone_from(&links);
    }

    /// Plans without the holders, and anew from where the path leaves one that it would come back to.
    fn plan_leaving(&mut self, [mut from, to]: [Point; 2], mut enclosing: Vec<Arc<PlacedShape>>) -> PathStatus {
        let (mut points, mut links) = (Vec::new(), Vec::new());
        loop {
            let status =
                self.with_walker_ignoring(&enclosing, |walker, tools| tools.planner().plan(walker, [from, to]));
            let legs = &self.scratch.tools.waypoints;
            let visits: Vec<_> = enclosing.iter().map(|body| self.visit(body, &legs.points, &legs.links)).collect();
            let first = visits
                .iter()
                .flatten()
                .filter(|visit| visit.1)
                .map(|visit| visit.0)
                .reduce(|a, b| if b < a { b } else { a });
            let kept = first.map_or(legs.points.len(), |(leg, _)| leg + 1);
            let earlier = legs.links.iter().filter(|link| link.from + 1 < kept);
            links.extend(earlier.map(|link| Crossing { from: link.from + points.len(), ..*link }));
            points.extend_from_slice(&legs.points[..kept]);
            let Some(moment @ (leg, fraction)) = first else {
                if !legs.points.is_empty() {
                    self.put_legs((points, links));
                }
                return status;
            };
            let [a, b] = [leg, leg + 1].map(|index| <[f32; 3]>::from(legs.points[index]).map(f64::from));
            from = [0, 1, 2].map(|axis| (a[axis] + (b[axis] - a[axis]) * fraction) as f32).into();
            points.pop_if(|_| fraction == 0.0);
            let mut visits = visits.into_iter();
            enclosing.retain(|_| visits.next().flatten().is_none_or(|(left, _)| left > moment));
        }
    }

    /// When a path that starts in an obstacle has got its radius away from it, and whether it comes too near again.
    pub(crate) fn visit(&self, body: &PlacedShape, points: &[Point], links: &[Crossing]) -> Option<(Moment, bool)> {
        let radius = self.mesh.clearance(self.profile.radius);
        let near = |leg: usize, distance: f64| {
            let [from, to] = [points[leg], points[leg + 1]];
            let within = part_near(body, [from, to].map(|end| self.mesh.scale.plan(end)), distance)?;
            let height = |fraction: f64| height_in_units(from.z) + height_in_units(to.z - from.z) * fraction;
            let ([low, high], [a, b]) = (body.floors(self.mesh, true), within.map(height));
            (a.max(b) > low && a.min(b) < high).then_some(within)
        };
        let mut walked = (0..points.len().saturating_sub(1)).filter(|&leg| links.iter().all(|link| link.from != leg));
        let left = walked.find_map(|leg| match near(leg, radius + 3.0) {
            Some([first, last]) if first <= 0.0 => (last < 1.0).then_some((leg, last, false)),
            _ => Some((leg, 0.0, near(leg, radius - 0.5).is_some())),
        });
        let (leg, fraction, is_back) = left?;
        let is_pierced =
            links.iter().filter(|link| link.from > leg).filter_map(|link| points.get(link.from..link.from + 2)).any(
                |ends| {
                    body.prism.is_pierced_by(
                        [0, 1].map(|end| self.mesh.scale.plan(ends[end])),
                        [0, 1].map(|end| height_in_units(ends[end].z)),
                    )
                },
            );
        Some(((leg, fraction), is_back || is_pierced || walked.any(|leg| near(leg, radius - 0.5).is_some())))
    }
}

fn is_within(z: f64, [low, high]: [f64; 2]) -> bool {
    low < z && z < high
}

/// The part of a leg, as fractions of it, that is nearer to a body than `distance`, in plan.
fn part_near(body: &PlacedShape, leg @ [from, to]: [Vector; 2], distance: f64) -> Option<[f64; 2]> {
    let (direction, length) = ((to - from).unit(), (to - from).length().max(1e-6));
    let zones = sides(&body.prism.outline)
        .filter_map(|[a, b]| Capsule::new(a.real(), b.real(), distance).crossing(from, direction));
    let parts = zones.map(|zone| zone.map(|along| along / length)).chain(part_inside(&body.prism.outline, leg, 0.0));
    let [first, last] = parts.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    (first < 1.0 && last > 0.0).then_some([first.max(0.0), last.min(1.0)])
}
