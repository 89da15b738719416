//! A walker's next step: the first leg of the path along the best way into its polygon.

use super::Field;
use super::chart::{Chart, NONE};
use crate::geometry::Vector;
use crate::mesh::Terrain;
use crate::query::Tools;
use crate::query::legs::{Glance, Legs};
use crate::query::planner::Planner;
use crate::query::walker::{Spot, Walker};
use crate::{Id, Point};

/// Metres that a leg is checked for however short the stride, so that the walker gives corners room in good time.
const SIGHT: f32 = 10.0;
/// Metres of a leg too short to be worth a step of its own.
const SHUFFLE: f32 = 0.05;
/// A step goes past the changes of slope that are within so many metres of its start, or of its line in height.
const KERB_RUN: f32 = 0.25;
const KERB_RISE: f32 = 0.2;
/// Metres beyond its radius that a walker may be from a place to stand, and still set off from where it is.
const ASTRAY: f32 = 0.5;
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

pub(super) fn take(
    field: &Field,
    walker: &mut Walker<'_>,
    tools: &mut Tools,
    from: Point,
    stride: f32,
) -> Option<Step> {
    let (chart, scale, start) = (&field.chart, walker.mesh.scale, tools.snap(walker, from)?);
    let (place, sight) = (start.place.real(), scale.units(stride.max(SIGHT)));
    let mut tried = None;
    for _ in 0..MAX_TRIES {
        let ranks = chart.ways_to(start.polygon, place).map(|(way, it)| (chart.read(it, place).cost.to_bits(), way));
        tried = Some(ranks.filter(|&rank| Some(rank) > tried).min()?);
        let (distance, way) = tried.map(|(cost, way)| (scale.metres(f64::from_bits(cost)) as f32, way))?;
        let source = chart.sources[chart.ways[way as usize].source as usize];
        let step = |point, end| Some(Step { point, end, target: source.target, distance });
        if distance > field.range {
            return None;
        } else if (scale.plan(from) - place).length() > scale.units(field.profile.radius + ASTRAY) {
            let ground = walker.point(start);
            return step(within_stride(&[Point { z: ground.z, ..from }, ground], stride).0, StepEnd::OnTheWay);
        }
        let Some(is_at_source) = first_leg(chart, walker, &mut tools.planner, way, start, sight) else { continue };
        return match (within_stride(&tools.planner.course.legs.points, stride), source.link) {
            ((point, is_whole), _) if !(is_whole && is_at_source) => step(point, StepEnd::OnTheWay),
            ((point, _), None) => step(point, StepEnd::Target),
            ((point, _), Some((link, exit))) => step(point, StepEnd::Link { link, exit: walker.point(exit) }),
        };
    }
    None
}

/// Leaves the points of one straight leg in the course, and tells whether it ends at the way's source.
fn first_leg(
    chart: &Chart,
    walker: &mut Walker<'_>,
    Planner { search, course }: &mut Planner,
    way: u32,
    start: Spot,
    sight: f64,
) -> Option<bool> {
    let mut follow = |walker: &mut Walker<'_>, horizon: f64, glance: Option<Glance>| {
        let (last, goal) = look_ahead(chart, way, start, horizon);
        let ways = std::iter::successors(Some(way), |&way| Some(chart.ways[way as usize].parent));
        let ways = ways.take_while(|&way| way != last).map(|way| &chart.ways[way as usize]);
        search.corridor.links.clear();
        search.corridor.portals.clear();
        search.corridor.portals.extend(ways.map(|way| walker.surface.edge(way.polygon, way.portal)));
        course.legs.glance = glance;
        let followed = course.follow(walker, [start, goal], &search.corridor);
        course.legs.glance = None;
        followed.is_ok()
    };
    // The horizon has no room for the walker, so it must lie well beyond the leg.
    let (horizon, shuffle) = (1.2 * sight + 4.0 * walker.radius, walker.mesh.scale.units(SHUFFLE));
    let is_glanced = follow(walker, horizon, Some(Glance { origin: start.place, least: shuffle, most: sight }));
    if !(is_glanced || follow(walker, f64::INFINITY, None)) {
        return None;
    }
    let is_whole = if is_glanced { straighten(walker, &mut course.legs, start) } else { keep_first(&mut course.legs) };
    let source = chart.sources[chart.ways[way as usize].source as usize];
    Some(is_whole && course.legs.end() == source.spot)
}

/// Where the string bends once it has come farther than `horizon`, or else its source; and the way that holds that.
fn look_ahead(chart: &Chart, mut way: u32, start: Spot, horizon: f64) -> (u32, Spot) {
    let (mut place, mut left) = (start.place.real(), horizon);
    let mut reading = chart.read(&chart.ways[way as usize], place);
    loop {
        let knot = &chart.knots[reading.knot as usize];
        (way, left, place) = (knot.way, left - (reading.from - place).length(), reading.from);
        let holder = &chart.ways[way as usize];
        if left < 0.0 || (knot.parent == NONE && knot.strips.is_empty()) {
            return (way, Spot { polygon: holder.polygon, place: place.round() });
        }
        reading = match knot.parent {
            NONE => chart.read(&chart.ways[holder.parent as usize], place),
            parent => chart.read_from(parent, holder.rate, place),
        };
    }
}

/// Makes one leg of those that a glance has left, of which all but the last are shuffles. False if it keeps the first.
fn straighten(walker: &mut Walker<'_>, legs: &mut Legs, start: Spot) -> bool {
    let &[origin, first, _, ..] = &legs.points[..] else { return true };
    if run(origin, first) > 2.0 * SHUFFLE {
        return true;
    }
    let end = legs.end();
    legs.start(walker, start);
    legs.extend(walker, end.place, Some(end.polygon)).inspect_err(|_| legs.points.push(first)).is_ok()
}

/// Cuts a path down to its first leg. False if it had more.
fn keep_first(legs: &mut Legs) -> bool {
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
        if done > KERB_RUN {
            let [low, high] = [-KERB_RISE, KERB_RISE].map(|slack| (reached.z - origin.z + slack) / done);
            (flattest, steepest) = (flattest.max(low), steepest.min(high));
        }
        let share = if whole > stride { (stride - done) / (whole - done) } else { 1.0 };
        let between = |from: f32, to: f32| if share < 1.0 { from + (to - from) * share } else { to };
        let next = Point::new(between(reached.x, next.x), between(reached.y, next.y), between(reached.z, next.z));
        if done > KERB_RUN && !(flattest..=steepest).contains(&((next.z - origin.z) / whole.min(stride))) {
            return (reached, false);
        } else if share < 1.0 {
            return (next, false);
        }
        reached = next;
    }
    (reached, true)
}
