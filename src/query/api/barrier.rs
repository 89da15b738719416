//! Which obstacle cuts a walker off from its goal.

use super::context::Query;
use crate::geometry::{Point, Rect, height_in_units, part_inside};
use crate::member::Id;
use crate::query::path::PathStatus;

/// Lattice units that the places before and beyond an obstacle keep from it, besides the radius.
const STAND_OFF: f64 = 8.0;

/// A stretch of a path that one obstacle, or several that touch, leave no room on. Its ends are given as the number of a
/// leg plus the fraction of that leg.
struct Obstruction {
    obstacle: Id,
    ends: [f64; 2],
}

impl Query<'_> {
    /// For a goal that is cut off: the first obstacle that the walker cannot get round on the path that it would take
    /// among no obstacles, and the place on that path before the obstacle. `None` if there is no such path.
    pub(crate) fn barrier(&mut self, from: Point, to: Point) -> Option<(Id, Point)> {
        let shapes = self.shapes.filter(|shapes| shapes.has_obstacles(self.profile.world))?;
        self.renew_budget();
        let (points, links) = self.with_walker_among(None, |walker, tools| {
            let (start, goal) = tools.snapper.snap(walker, from).zip(tools.snapper.snap(walker, to))?;
            tools.searches.look_from(walker, start.polygon);
            let is_open = tools.searches.reaches(walker, goal.polygon).ok()?
                && tools.planner().plan(walker, [from, to]) == PathStatus::Complete;
            is_open.then(|| (tools.waypoints.points.clone(), tools.waypoints.links.clone()))
        })?;
        let (mesh, clearance) = (self.mesh, self.mesh.clearance(self.profile.radius) + STAND_OFF);
        let mut obstructions = Vec::new();
        for (number, leg) in points.windows(2).enumerate() {
            let (plan, z) =
                ([leg[0], leg[1]].map(|end| mesh.scale.plan(end)), [leg[0].z, leg[1].z].map(height_in_units));
            let window = Rect::around(plan.map(|end| end.round())).widened(clearance as i32);
            let is_link = links.iter().any(|link| link.from == number);
            for obstacle in shapes.obstacles_near(window, self.profile.world) {
                let [low, high] = obstacle.floor_range(mesh, false);
                let is_on_floor = |part: &[f64; 2]| {
                    let [a, b] = part.map(|fraction| z[0] + (z[1] - z[0]) * fraction);
                    a.max(b) > low && a.min(b) < high
                };
                let part = match is_link {
                    true => obstacle.prism.is_pierced_by(plan, z).then_some([0.0, 1.0]),
                    false => part_inside(&obstacle.prism.outline, plan, -clearance).filter(is_on_floor),
                };
                obstructions.extend(
                    part.map(|part| Obstruction { obstacle: obstacle.id, ends: part.map(|it| it + number as f64) }),
                );
            }
        }
        obstructions.sort_by(|a, b| a.ends[0].total_cmp(&b.ends[0]).then(a.obstacle.cmp(&b.obstacle)));
        obstructions.dedup_by(|later, first| {
            let touches = later.ends[0] <= first.ends[1];
            if touches {
                first.ends[1] = first.ends[1].max(later.ends[1]);
            }
            touches
        });
        let at = |along: f64| {
            let leg = (along as usize).min(points.len() - 2);
            let ([a, b], share) =
                ([leg, leg + 1].map(|end| <[f32; 3]>::from(points[end])), (along - leg as f64) as f32);
            Point::from(std::array::from_fn(|axis| a[axis] + (b[axis] - a[axis]) * share))
        };
        let barrier =
            obstructions.iter().find(|obstruction| self.reachable(from, at(obstruction.ends[1])) != Ok(true))?;
        Some((barrier.obstacle, at(barrier.ends[0])))
    }
}
