//! The guarantees, each as a check of an answer against the true or the baked ground.

use anyhow::{Result, bail, ensure};
use glam::{DVec2, DVec3};

use super::plane::{crosses, distance_between, distance_to, pieces};
use super::{Ground, Node, Raster, SAME_FLOOR};

/// How far an outline may stand back from a true wall in a default bake.
pub const STAND_BACK: f64 = 0.4;
/// What is allowed against the true scene for rounding it, and the answer, to `f32`.
pub const TRUE_SLACK: f64 = 0.005;
/// The least island that a default bake keeps, in square metres.
pub const LEAST_ISLAND: f64 = 10.24;

/// The room that a way must have for a walker of this radius to be sure of finding it.
pub fn room_for(radius: f64) -> f64 {
    1.02 * radius + 0.025
}

/// The widest walker that is sure of finding a way with this room.
pub fn radius_for(room: f64) -> f64 {
    (room - 0.025) / 1.02
}

/// Legs cut short enough to have about one height. A lone point is a leg of no length.
fn strides(points: &[DVec3], longest: f64) -> impl Iterator<Item = [DVec3; 2]> {
    let legs = points.windows(2).flat_map(move |leg| pieces([leg[0], leg[1]], longest));
    points.first().map(|&first| [first; 2]).into_iter().chain(legs)
}

/// No leg comes nearer than `radius` to a wall of its floor. None crosses one, which matters when the radius is 0.
pub fn keeps_clear(ground: &impl Ground, points: &[DVec3], radius: f64, slack: f64) -> Result<()> {
    for [a, b] in strides(points, 0.5) {
        let stride = [a.truncate(), b.truncate()];
        for wall in ground.walls().around(a.midpoint(b)) {
            let ([from, to], kept) = (wall, distance_between(wall, stride));
            ensure!(kept >= radius - slack, "near {a:.3} it keeps {kept:.4} m from the wall {from:.4} to {to:.4}");
            ensure!(!crosses(wall, stride, slack), "near {a:.3} it crosses the wall {from:.4} to {to:.4}");
        }
    }
    Ok(())
}

/// Whether there is a floor within `tolerance` up or down. It may be a centimetre aside, as at a rim or a step.
fn is_on_floor(ground: &impl Ground, position: DVec3, tolerance: f64) -> bool {
    let nudges = [0.0, -0.01, 0.01].into_iter().flat_map(|x| [0.0, -0.01, 0.01].map(|y| DVec3::new(x, y, 0.0)));
    nudges.filter_map(|nudge| ground.floor_near(position + nudge)).any(|floor| (floor - position.z).abs() <= tolerance)
}

/// Every leg stays within `tolerance` of a floor.
pub fn follows(ground: &impl Ground, points: &[DVec3], tolerance: f64) -> Result<()> {
    for [_, position] in strides(points, 0.1) {
        let floor = || ground.floor_near(position);
        ensure!(is_on_floor(ground, position, tolerance), "at {position:.3} the floor is at {:.3?}", floor());
    }
    Ok(())
}

/// There is a floor within `tolerance` of every node.
pub fn lies_under<'a>(ground: &impl Ground, nodes: impl IntoIterator<Item = &'a Node>, tolerance: f64) -> Result<()> {
    nodes.into_iter().try_for_each(|node| follows(ground, &[node.position], tolerance))
}

/// Every wall of the mesh runs within `allowed` of a true wall.
pub fn stands_back_at_most(mesh: &impl Ground, truth: &impl Ground, allowed: f64) -> Result<()> {
    for [position, _] in mesh.walls().segments.iter().flat_map(|wall| strides(wall, 0.1)) {
        let apart = truth.walls().clearance(position);
        ensure!(apart <= allowed, "the wall at {position:.3} stands {apart:.3} m or more from any true wall");
    }
    Ok(())
}

/// Whether `candidate` is plainly nearer to `target` than `answer` is.
///
/// Over a slope, the ground straight below is as good an answer as the foot of the perpendicular, which on stairs of
/// 30 degrees can be a fifth nearer. So a candidate that is farther in plan must win by more than that.
///
/// Under a target within rounding of the edge of a step, the ground straight below may be either side of the step.
fn beats(candidate: DVec3, answer: DVec3, target: DVec3) -> bool {
    let [candidate, answer] = [candidate - target, answer - target];
    let is_straight_below = |offset: DVec3| offset.truncate().length() < TRUE_SLACK;
    let is_at_step =
        is_straight_below(candidate) && is_straight_below(answer) && (candidate.z - answer.z).abs() <= 0.45;
    let is_no_farther = candidate.truncate().length() <= answer.truncate().length();
    let handicap = if is_no_farther && !is_at_step { 1.0 } else { 1.25 };
    candidate.length() * handicap + 0.03 < answer.length()
}

/// A snap lies within reach, and no place that has room for the walker is a better snap.
pub fn is_best_snap(raster: &Raster, asked: DVec3, answer: Option<DVec3>, radius: f64, reach: f64) -> Result<()> {
    let is_in_reach = |position: DVec3, slack: f64| {
        (position - asked).truncate().length() <= reach + slack && (position.z - asked.z).abs() <= 2.0 * reach + slack
    };
    let is_underfoot = |position: DVec3, slack: f64| (-1.8 - slack..=0.45 + slack).contains(&(position.z - asked.z));
    let mut rivals = raster
        .around(asked.truncate(), reach)
        .filter(|node| node.clearance >= room_for(radius) && is_in_reach(node.position, -0.03))
        .map(|node| node.position);
    let Some(answer) = answer else {
        return rivals
            .next()
            .map_or(Ok(()), |candidate| bail!("nothing was found, but there is room at {candidate:.3}"));
    };
    ensure!(is_in_reach(answer, TRUE_SLACK), "{answer:.3} is out of reach");
    // Within rounding of the edge of a step, the ground straight below is either side of the step.
    let is_at_step = |candidate: DVec3| {
        let is_at_answer = |node: &Node| (node.position.z - answer.z).abs() < 0.005;
        (answer - asked).truncate().length() < 0.005
            && (answer.z - candidate.z).abs() <= 0.45
            && raster.around(asked.truncate(), 0.2).any(is_at_answer)
    };
    for candidate in rivals {
        let is_straight_below = (candidate - asked).truncate().length() < 0.005;
        if is_underfoot(candidate, -0.03) && is_straight_below && !is_at_step(candidate) {
            ensure!(candidate.distance(answer) <= 0.03, "{answer:.3} was found, but {candidate:.3} is underfoot");
        }
        let may_compete = is_underfoot(candidate, -0.03) || !is_underfoot(answer, 0.03);
        let is_kept_underfoot = is_underfoot(answer, 0.03)
            && (answer - asked).truncate().length() < (candidate - asked).truncate().length();
        ensure!(
            !may_compete || is_kept_underfoot || !beats(candidate, answer, asked),
            "{answer:.3} was found, but {candidate:.3} is nearer"
        );
    }
    Ok(())
}

/// No place that the walker is sure to reach from `start` is nearer to the goal than `end` is.
pub fn ends_nearest(raster: &Raster, start: &Node, goal: DVec3, end: DVec3, radius: f64) -> Result<()> {
    let mut nearer = raster.around(goal.truncate(), end.distance(goal)).filter(|node| beats(node.position, end, goal));
    match nearer.find(|node| raster.widest_between(start, node) >= room_for(radius)) {
        Some(node) => bail!("it ends at {end:.3}, but {:.3} can be reached and is nearer to {goal:.3}", node.position),
        None => Ok(()),
    }
}

/// The ground under a straight line, keeping to the floor on which it starts.
fn walk_straight(ground: &impl Ground, start: DVec3, end: DVec2) -> Vec<DVec3> {
    let mut track = vec![start];
    for [_, next] in pieces([start, end.extend(start.z)], 0.2) {
        let next = next.with_z(track[track.len() - 1].z);
        let floor = ground.floor_near(next).filter(|floor| (floor - next.z).abs() <= SAME_FLOOR);
        track.push(next.with_z(floor.unwrap_or(next.z)));
    }
    track
}

/// A ray and its answer.
pub struct Cast {
    /// The snapped start.
    pub start: DVec3,
    pub end: DVec2,
    /// Where the end snaps to.
    pub end_floor: Option<DVec3>,
    pub stop: Option<DVec3>,
    pub radius: f64,
}

/// The walker keeps its radius as far as it goes, and is stopped only by a wall or by arriving on the wrong floor.
pub fn is_true_ray(ground: &impl Ground, cast: &Cast, slack: f64) -> Result<()> {
    let &Cast { start, end, end_floor, stop, radius } = cast;
    let track = walk_straight(ground, start, stop.map_or(end, DVec3::truncate));
    keeps_clear(ground, &track, radius, slack)?;
    let reached = track[track.len() - 1];
    let Some(stop) = stop else {
        let on_another_floor = end_floor.is_some_and(|floor| (floor.z - reached.z).abs() > 2.0 * SAME_FLOOR);
        ensure!(!on_another_floor, "it is clear, but arrives at {reached:.3} and the end snaps to {end_floor:.3?}");
        return Ok(());
    };
    ensure!(distance_to([start.truncate(), end], stop.truncate()) <= 0.02, "it stops at {stop:.3}, off its line");
    ensure!((stop.z - reached.z).abs() < 0.5, "it stops at {stop:.3}, but walking there leads to {reached:.3}");
    let has_arrived = stop.truncate().distance(end) <= 0.02;
    let is_at_wrong_end = has_arrived && end_floor.is_none_or(|floor| floor.distance(reached) > 0.03);
    let room = ground.walls().clearance(stop);
    ensure!(is_at_wrong_end || room <= room_for(radius) + slack, "it stops at {stop:.3} with {room:.3} m to spare");
    Ok(())
}
