//! A walker's next step: the first leg of the path along the best way into its polygon.

use super::path_map::{NONE, PathMap};
use crate::geometry::{Point, Vector};
use crate::member::Id;
use crate::mesh::PolygonGraph;
use crate::query::scratch::Tools;
use crate::query::smooth::{Lookahead, Waypoints};
use crate::query::walker::{Location, Walker};

/// Metres that a leg is checked for however short the stride, so that the walker gives corners room in good time.
const SIGHT: f32 = 10.0;
/// Metres of a leg too short to be worth a step of its own.
const SHUFFLE: f32 = 0.05;
/// A step goes past the changes of slope that are within so many metres of its start, across and in height,
const KERB_RUN: f32 = 0.25;
const KERB_HEIGHT: f32 = 0.35;
/// and those within so many of its line.
const SWELL: f32 = 0.2;
/// Metres beyond its radius that a walker may be from a place to stand, and still set off from where it is.
const ASTRAY: f32 = 0.5;
/// Close calls are settled by whole paths within so many radii of a target, and less and less up to twice as far.
const CLOSE_RADII: f64 = 12.0;
/// How many ways are tried, when the walker sticks on the best.
const MAX_TRIES: usize = 3;

/// What a walker of a [`Field`] does next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where to walk straight to, keeping the radius. The line passes over kerbs and stairs, and otherwise stays within
    /// 0.3 m of the mesh's surface.
    pub point: Point,
    /// What is there.
    pub end: StepEnd,
    /// The index of the target that is nearest on foot.
    pub target: usize,
    /// About what the whole walk to it costs, measured as the range is.
    pub distance: f32,
}

/// What a walker finds at the end of a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepEnd {
    /// A corner, a change of slope or the end of its stride.
    OnTheWay,
    /// The place nearest to the target where it can stand.
    Target,
    /// A link to take.
    Link {
        /// Which.
        link: Id,
        /// Where it puts the walker.
        exit: Point,
    },
}

pub(crate) fn take(
    map: &PathMap,
    range: f32,
    walker: &mut Walker,
    tools: &mut Tools,
    from: Point,
    stride: f32,
) -> Option<Step> {
    let (scale, start) = (walker.mesh.scale, tools.snapper.snap(walker, from)?);
    let (place, sight) = (start.place.real(), scale.units(stride.max(SIGHT)));
    let mut stuck = [NONE; MAX_TRIES];
    for tries in 0..MAX_TRIES {
        let (cost, way) = best_way(map, walker, tools, start, &stuck)?;
        let distance = scale.metres(cost).to_f32();
        stuck[tries] = way;
        let source = map.source_of(way);
        let step = |point, end| Some(Step { point, end, target: source.target, distance });
        if distance > range {
            return None;
        } else if (scale.plan(from) - place).length() > scale.units(walker.profile.radius + ASTRAY) {
            let ground = walker.point(start);
            return step(within_stride(&[Point { z: ground.z, ..from }, ground], stride).0, StepEnd::OnTheWay);
        }
        let Some(is_at_source) = first_leg(map, walker, tools, way, start, sight) else { continue };
        return match (within_stride(&tools.waypoints.points, stride), source.link) {
            ((point, is_whole), _) if !(is_whole && is_at_source) => step(point, StepEnd::OnTheWay),
            ((point, _), None) => step(point, StepEnd::Target),
            ((point, _), Some((link, exit))) => step(point, StepEnd::Link { link, exit: walker.point(exit) }),
        };
    }
    None
}

/// The cheapest way from `start` that is not among the `stuck`, and its cost.
///
/// The chart knows nothing of the corners that a string only passes near, and on a walk of a few radii they can matter.
/// So a close call is settled there by the paths themselves. That fades with the distance, lest a walker turn back.
fn best_way(
    map: &PathMap,
    walker: &mut Walker,
    tools: &mut Tools,
    start: Location,
    stuck: &[u32],
) -> Option<(f64, u32)> {
    let (place, girth) = (start.place.real(), walker.radius() * walker.cheapest());
    let costs = || {
        let ways = map.ways_to(start.polygon, place).filter(|(way, _)| !stuck.contains(way));
        ways.map(|(way, it)| (map.read(it, place).cost, way))
    };
    let none = (f64::INFINITY, NONE);
    let [first, second] = costs()
        .fold([none; 2], |[a, b], next| if next <= a { [next, a] } else { [a, if next < b { next } else { b }] });
    let doubt = |cost: f64| (2.0 * girth - cost / CLOSE_RADII).clamp(0.0, girth);
    if walker.has_costs() || first == none || second.0 >= first.0 + doubt(first.0) {
        return (first != none).then_some(first);
    }
    let mut measure = |(cost, way): (f64, u32)| {
        let is_open = follow(map, walker, tools, way, start, None);
        let metres = tools.waypoints.points.windows(2).map(|leg| run(leg[0], leg[1])).sum::<f32>();
        let walked = map.source_of(way).cost + walker.mesh.scale.units(metres) * walker.cheapest();
        (cost + if is_open { (walked - cost).clamp(0.0, doubt(cost)) } else { doubt(cost) }, way)
    };
    let others = costs().filter(|&other| other != first);
    Some(others.fold(measure(first), |best, other| {
        (other < best).then(|| measure(other)).filter(|&measured| measured < best).unwrap_or(best)
    }))
}

/// Leaves in the course the path along a way, or as much of it as a glance asks for. False if the walker sticks.
fn follow(
    map: &PathMap,
    walker: &mut Walker,
    Tools { corridor, smoother, waypoints, .. }: &mut Tools,
    way: u32,
    start: Location,
    lookahead: Option<Lookahead>,
) -> bool {
    // The horizon has no room for the walker, so it must lie well beyond the leg.
    let horizon = lookahead.map_or(f64::INFINITY, |lookahead| 1.2 * lookahead.most + 4.0 * walker.radius());
    let (last, goal) = look_ahead(map, way, start, horizon);
    let ways = std::iter::successors(Some(way), |&way| Some(map.ways[way as usize].parent));
    let ways = ways.take_while(|&way| way != last).map(|way| &map.ways[way as usize]);
    corridor.clear();
    corridor.portals.extend(ways.map(|way| walker.view.edge(way.polygon, way.portal)));
    waypoints.start(walker, start, lookahead);
    smoother.smooth(walker, corridor, goal, waypoints).is_ok()
}

/// Leaves the points of one straight leg in the course, and tells whether it ends at the way's source.
fn first_leg(
    map: &PathMap,
    walker: &mut Walker,
    tools: &mut Tools,
    way: u32,
    start: Location,
    sight: f64,
) -> Option<bool> {
    let lookahead = Lookahead { origin: start.place, least: walker.mesh.scale.units(SHUFFLE), most: sight };
    let is_whole = if follow(map, walker, tools, way, start, Some(lookahead)) {
        straighten(walker, &mut tools.waypoints, start)
    } else {
        follow(map, walker, tools, way, start, None).then(|| keep_first(&mut tools.waypoints))?
    };
    Some(is_whole && tools.waypoints.end() == map.source_of(way).location)
}

/// Where the string bends once it has come farther than `horizon`, or else its source; and the way that holds that.
fn look_ahead(map: &PathMap, mut way: u32, start: Location, horizon: f64) -> (u32, Location) {
    let (mut place, mut left) = (start.place.real(), horizon);
    let mut reading = map.read(&map.ways[way as usize], place);
    loop {
        let knot = &map.knots[reading.knot as usize];
        (way, left, place) = (knot.way, left - (reading.from - place).length(), reading.from);
        let holder = &map.ways[way as usize];
        if left < 0.0 || (knot.parent == NONE && knot.strips.is_empty()) {
            return (way, Location { polygon: holder.polygon, place: place.round() });
        }
        reading = match knot.parent {
            NONE => map.read(&map.ways[holder.parent as usize], place),
            parent => map.read_from(parent, holder.rate, place),
        };
    }
}

/// Makes one leg of those that a glance has left, of which all but the last are shuffles. False if it keeps the first.
fn straighten(walker: &mut Walker, legs: &mut Waypoints, start: Location) -> bool {
    let &[origin, first, _, ..] = &legs.points[..] else { return true };
    if run(origin, first) > 2.0 * SHUFFLE {
        return true;
    }
    let end = legs.end();
    legs.start(walker, start, None);
    legs.extend(walker, end.place, Some(end.polygon)).inspect_err(|_| legs.points.push(first)).is_ok()
}

/// Cuts a path down to its first leg. False if it had more.
fn keep_first(legs: &mut Waypoints) -> bool {
    let is_whole = legs.points.len() <= 2;
    legs.truncate(2);
    is_whole
}

fn run(from: Point, to: Point) -> f32 {
    Vector::new((to.x - from.x).into(), (to.y - from.y).into()).length() as f32
}

/// How far one step gets along points that are in line in plan, and whether that is the last of them.
fn within_stride(points: &[Point], stride: f32) -> (Point, bool) {
    let (origin, mut reached) = (points[0], points[0]);
    // The slopes that pass near every point so far.
    let (mut flattest, mut steepest) = (f32::NEG_INFINITY, f32::INFINITY);
    for &next in &points[1..] {
        let (done, whole) = (run(origin, reached), run(origin, next));
        let is_kerb = done <= SHUFFLE || (done <= KERB_RUN && (reached.z - origin.z).abs() <= KERB_HEIGHT);
        if !is_kerb {
            let [low, high] = [-SWELL, SWELL].map(|slack| (reached.z - origin.z + slack) / done);
            (flattest, steepest) = (flattest.max(low), steepest.min(high));
        }
        let share = if whole > stride { (stride - done) / (whole - done) } else { 1.0 };
        let between = |from: f32, to: f32| if share < 1.0 { from + (to - from) * share } else { to };
        let next = Point::new(between(reached.x, next.x), between(reached.y, next.y), between(reached.z, next.z));
        if !is_kerb && !(flattest..=steepest).contains(&((next.z - origin.z) / whole.min(stride))) {
            return (reached, false);
        } else if share < 1.0 {
            return (next, false);
        }
        reached = next;
    }
    (reached, true)
}
