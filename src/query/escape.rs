//! Walks that start inside obstacles, each of which is ignored until the walker has left it.

use std::sync::Arc;

use super::path::{Crossing, PathStatus};
use super::{Query, Tools};
use crate::Point;
use crate::geometry::{Capsule, Rect, Vector, height_in_units, lies_inside, part_inside, sides};
use crate::mesh::Terrain;
use crate::overlay::{Body, Layers};

/// A place on a path: the number of a leg, and a fraction of it.
type Moment = (usize, f64);

impl Query<'_> {
    /// The obstacles that hold a walker at `point`.
    pub(super) fn holders(&mut self, point: Point) -> Vec<Arc<Body>> {
        let (mesh, reach, plan) = (self.mesh, self.profile.reach, self.mesh.scale.plan(point));
        if !self.layers.has_bodies() || plan.x.abs().max(plan.y.abs()) > f64::from(1 << 27) {
            return Vec::new();
        }
        let near = self.layers.obstacles_near(Rect::around([plan.round()]), self.profile.world);
        let mut holders: Vec<_> =
            near.filter(|body| lies_inside(&body.prism.outline, plan, body.spare)).cloned().collect();
        if !holders.is_empty() {
            holders.sort_unstable_by_key(|body| body.id);
            holders.dedup_by_key(|body| body.id);
            let floor = self.with_walker(Some(&mesh.layers), |walker, tools| {
                let spot = tools.snapper.snap(walker, point, reach)?;
                Some((walker.height(spot), walker.surface.polygon(spot.polygon).1.relief_count == 0))
            });
            holders.retain(|body| floor.is_some_and(|(z, is_level)| is_within(z, body.floors(mesh, is_level))));
        }
        holders
    }

    /// The layers without some obstacles, unless there are none to leave out.
    pub(super) fn without(&self, holders: &[Arc<Body>]) -> Option<Layers> {
        (!holders.is_empty()).then(|| {
            let mut layers = self.layers.clone();
            holders.iter().for_each(|body| layers.switch_body(body, false, self.mesh));
            layers
        })
    }

    /// Plans without the holders, and anew from where the path leaves one that it would come back to.
    pub(super) fn plan_escape(&mut self, [mut from, to]: [Point; 2], mut holders: Vec<Arc<Body>>) -> PathStatus {
        let (mut points, mut links) = (Vec::new(), Vec::new());
        loop {
            let status =
                self.with_walker(self.without(&holders).as_ref(), |walker, tools| tools.plan(walker, [from, to]));
            let legs = &self.scratch.tools.planner.course.legs;
            let visits: Vec<_> = holders.iter().map(|body| self.visit(body, &legs.points, &legs.links)).collect();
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
                let Tools { planner, .. } = &mut self.scratch.tools;
                if !planner.course.legs.points.is_empty() {
                    (planner.course.legs.points, planner.course.legs.links) = (points, links);
                }
                return status;
            };
            let [a, b] = [leg, leg + 1].map(|index| <[f32; 3]>::from(legs.points[index]).map(f64::from));
            from = [0, 1, 2].map(|axis| (a[axis] + (b[axis] - a[axis]) * fraction) as f32).into();
            points.pop_if(|_| fraction == 0.0);
            let mut visits = visits.into_iter();
            holders.retain(|_| visits.next().flatten().is_none_or(|(left, _)| left > moment));
        }
    }

    /// When a path that starts in an obstacle has got its radius away from it, and whether it comes too near again.
    pub(super) fn visit(&self, body: &Body, points: &[Point], links: &[Crossing]) -> Option<(Moment, bool)> {
        let radius = self.mesh.scale.radius(self.profile.radius - self.mesh.settings().margin);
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
        Some(((leg, fraction), is_back || walked.any(|leg| near(leg, radius - 0.5).is_some())))
    }
}

fn is_within(z: f64, [low, high]: [f64; 2]) -> bool {
    low < z && z < high
}

/// The part of a leg, as fractions of it, that is nearer to a body than `distance`, in plan.
fn part_near(body: &Body, leg @ [from, to]: [Vector; 2], distance: f64) -> Option<[f64; 2]> {
    let (direction, length) = ((to - from).unit(), (to - from).length().max(1e-6));
    let zones = sides(&body.prism.outline)
        .filter_map(|[a, b]| Capsule::new(a.real(), b.real(), distance).crossing(from, direction));
    let parts = zones.map(|zone| zone.map(|along| along / length)).chain(part_inside(&body.prism.outline, leg, 0.0));
    let [first, last] = parts.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    (first < 1.0 && last > 0.0).then_some([first.max(0.0), last.min(1.0)])
}
