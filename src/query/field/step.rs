//! A walker's next step: the first leg of the smoothed path through the cheapest window into the walker's polygon.

use super::ids::WindowId;
use super::path_map::{PathMap, RootKind, SourceKind};
use super::stride::{MIN_LEG, Stride, plan_distance, within_stride};
use crate::geometry::{Metres, Point};
use crate::member::Id;
use crate::mesh::{Location, PolygonGraph};
use crate::query::path::Crossing;
use crate::query::scratch::Tools;
use crate::query::smooth::{Lookahead, Stuck, Waypoints};
use crate::query::walker::Walker;

/// A leg is swept at least this far however short the stride, so that the walker steers clear of corners in good time.
const MIN_LOOKAHEAD: Metres = Metres(10.0);
/// A walker that is farther than its radius plus this from its snapped location is first led to that location.
const MAX_SNAP_OFFSET: Metres = Metres(0.5);
/// Within this many radii of a target, near ties between windows are decided by smoothing whole paths. That correction
/// fades out at twice the distance.
const TIE_BREAK_RADII: f64 = 12.0;
/// How many windows are tried, when the cheapest has no room for the walker.
const MAX_TRIES: usize = 3;

/// What a walker of a [`Field`](crate::Field) does next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where to walk straight to, keeping the radius. The line passes over kerbs and stairs, and otherwise stays within
    /// 0.3 m of the mesh's surface.
    pub point: Point,
    /// What the walker finds at `point`.
    pub end: StepEnd,
    /// The index of the target that is nearest on foot.
    pub target: usize,
    /// The approximate cost of the whole walk to the target, in the same measure as the field's range.
    pub distance: f32,
    /// Whether the target cannot be reached, so that the walk only leads to the nearest place that can. Only
    /// [`Field::step_closer`](crate::Field::step_closer) gives such steps.
    pub is_cut_off: bool,
}

/// What a walker finds at the end of a [`Step`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepEnd {
    /// A corner, a change of slope or the end of the stride.
    OnTheWay,
    /// The place nearest to the target where the walker can stand.
    Target,
    /// A link to take.
    Link {
        /// The link's id.
        link: Id,
        /// Where the link puts the walker.
        exit: Point,
    },
}

/// A walk to a target, or over the first link on the way.
pub(crate) struct Walk {
    pub target: usize,
    pub points: Vec<Point>,
    pub link: Option<Crossing>,
}

/// Where the first leg of a walker's path ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LegEnd {
    AtSource,
    BeforeSource,
}

/// The step from `from`, or `None` when the walker is off the mesh, out of `range`, or stuck in every window tried.
pub(crate) fn take(
    map: &PathMap,
    range: f32,
    walker: &mut Walker,
    tools: &mut Tools,
    from: Point,
    stride: f32,
) -> Option<Step> {
    let (scale, start) = (walker.mesh.scale, tools.snapper.snap(walker, from)?);
    let (place, max_leg) = (start.place.real(), scale.units(stride).max(scale.units(MIN_LOOKAHEAD)));
    let mut tried = [None; MAX_TRIES];
    for attempt in 0..MAX_TRIES {
        let (cost, window) = best_window(map, walker, tools, start, &tried)?;
        let distance = scale.metres(cost).to_f32();
        tried[attempt] = Some(window);
        let source = map.source_of(window);
        let step = |point, end| Some(Step { point, end, target: source.target, distance, is_cut_off: false });
        if distance > range {
            return None;
        } else if (scale.plan(from) - place).length() > scale.units(walker.profile.radius + MAX_SNAP_OFFSET.to_f32()) {
            let ground = walker.point(start);
            return step(within_stride(&[Point { z: ground.z, ..from }, ground], stride).point(), StepEnd::OnTheWay);
        }
        let Ok(leg_end) = first_leg(map, walker, tools, window, start, max_leg) else { continue };
        return match (within_stride(&tools.waypoints.points, stride), leg_end, source.kind) {
            (Stride::Whole(point), LegEnd::AtSource, SourceKind::Target) => step(point, StepEnd::Target),
            (Stride::Whole(point), LegEnd::AtSource, SourceKind::Link { traversal, exit }) => {
                step(point, StepEnd::Link { link: traversal.id(), exit: walker.point(exit) })
            }
            (stride, ..) => step(stride.point(), StepEnd::OnTheWay),
        };
    }
    None
}

/// The walk from `from`, or `None` when there is no step from there.
pub(crate) fn walk(map: &PathMap, range: f32, walker: &mut Walker, tools: &mut Tools, from: Point) -> Option<Walk> {
    let (start, mut tried) = (tools.snapper.snap(walker, from)?, [None; MAX_TRIES]);
    let range = walker.mesh.scale.units(range);
    for attempt in 0..MAX_TRIES {
        let (_, window) = best_window(map, walker, tools, start, &tried).filter(|best| best.0 <= range)?;
        tried[attempt] = Some(window);
        if smooth_towards_source(map, walker, tools, window, start, None).is_ok() {
            let (source, waypoints) = (map.source_of(window), &mut tools.waypoints);
            if let SourceKind::Link { traversal, exit } = source.kind {
                waypoints.take_link(walker, traversal, exit);
            }
            return Some(Walk {
                target: source.target,
                points: waypoints.points.clone(),
                link: waypoints.links.first().copied(),
            });
        }
    }
    None
}

/// The cost and id of the cheapest window to `start` that has not been `tried`.
///
/// The map ignores the corners that a taut path only passes near, and on a walk of a few radii those can matter. So a near
/// tie is decided there by smoothing the paths. The correction fades with distance, or a walker could turn back where the
/// correction begins.
fn best_window(
    map: &PathMap,
    walker: &mut Walker,
    tools: &mut Tools,
    start: Location,
    tried: &[Option<WindowId>],
) -> Option<(f64, WindowId)> {
    let (place, radius_cost) = (start.place.real(), walker.radius() * walker.cheapest());
    let costs = || {
        let windows = map.windows_to(start.polygon).filter(|&(id, _)| !tried.contains(&Some(id)));
        windows.map(|(id, window)| (map.arrival(window, place).cost, id))
    };
    let [first, second] = costs().fold([None; 2], |[first, second], next| {
        if first.is_none_or(|first| next <= first) {
            [Some(next), first]
        } else {
            [first, second.filter(|&second| second <= next).or(Some(next))]
        }
    });
    let first = first?;
    let max_correction = |cost: f64| (2.0 * radius_cost - cost / TIE_BREAK_RADII).clamp(0.0, radius_cost);
    if walker.has_costs() || second.is_none_or(|second| second.0 >= first.0 + max_correction(first.0)) {
        return Some(first);
    }
    let mut measure = |(cost, window): (f64, WindowId)| {
        let has_room = smooth_towards_source(map, walker, tools, window, start, None).is_ok();
        let metres = tools.waypoints.points.windows(2).map(|leg| plan_distance(leg[0], leg[1])).sum::<f32>();
        let walked = map.source_of(window).cost + walker.mesh.scale.units(metres) * walker.cheapest();
        let limit = max_correction(cost);
        (cost + if has_room { (walked - cost).clamp(0.0, limit) } else { limit }, window)
    };
    let others = costs().filter(|&other| other != first);
    Some(others.fold(measure(first), |best, other| {
        (other < best).then(|| measure(other)).filter(|&measured| measured < best).unwrap_or(best)
    }))
}

/// Leaves in the waypoints the path from `start` to a window's source, or as much of the path as `lookahead` asks for.
fn smooth_towards_source(
    map: &PathMap,
    walker: &mut Walker,
    Tools { corridor, smoother, waypoints, .. }: &mut Tools,
    window: WindowId,
    start: Location,
    lookahead: Option<Lookahead>,
) -> Result<(), Stuck> {
    // A root is a wall's corner and has no room for the walker, so the root that serves as goal must lie well beyond the leg.
    let horizon = lookahead.map_or(f64::INFINITY, |lookahead| 1.2 * lookahead.max_leg + 4.0 * walker.radius());
    let (last, goal) = root_beyond(map, window, start, horizon);
    corridor.clear();
    let mut id = window;
    while id != last
        && let Some(parent) = map.windows[id].parent
    {
        corridor.portals.push(walker.view.edge(map.windows[id].polygon, parent.portal));
        id = parent.window;
    }
    waypoints.start(walker, start, lookahead);
    smoother.smooth(walker, corridor, goal, waypoints)
}

/// Leaves in the waypoints the first leg towards a window's source. The leg is straight in plan.
fn first_leg(
    map: &PathMap,
    walker: &mut Walker,
    tools: &mut Tools,
    window: WindowId,
    start: Location,
    max_leg: f64,
) -> Result<LegEnd, Stuck> {
    let lookahead = Lookahead { origin: start.place, min_distance: walker.mesh.scale.units(MIN_LEG), max_leg };
    let keeps_end = if smooth_towards_source(map, walker, tools, window, start, Some(lookahead)).is_ok() {
        merge_short_legs(walker, &mut tools.waypoints, start)
    } else {
        smooth_towards_source(map, walker, tools, window, start, None)?;
        let is_one_leg = tools.waypoints.points.len() <= 2;
        tools.waypoints.truncate(2);
        is_one_leg
    };
    let is_at_source = keeps_end && tools.waypoints.end() == map.source_of(window).location;
    Ok(if is_at_source { LegEnd::AtSource } else { LegEnd::BeforeSource })
}

/// The first bend of the taut path that is more than `horizon` along the path from `start`, or else the source. Returns a
/// window whose polygon contains that bend, and the bend's location.
fn root_beyond(map: &PathMap, window: WindowId, start: Location, horizon: f64) -> (WindowId, Location) {
    let (mut place, mut remaining) = (start.place.real(), horizon);
    let mut arrival = map.arrival(&map.windows[window], place);
    loop {
        let root = &map.roots[arrival.root];
        (remaining, place) = (remaining - (arrival.from - place).length(), arrival.from);
        let window = &map.windows[root.window];
        arrival = match (&root.kind, window.parent) {
            (&RootKind::Vertex { parent }, _) if remaining >= 0.0 => map.arrival_from(parent, window.rate, place),
            (RootKind::Wavefront(_), Some(parent)) if remaining >= 0.0 => {
                map.arrival(&map.windows[parent.window], place)
            }
            _ => return (root.window, Location { polygon: window.polygon, place: place.round() }),
        };
    }
}

/// Replaces the legs that a lookahead has left, of which all but the last are shorter than [`MIN_LEG`], by one leg to the
/// same end. If that leg is blocked, keeps only the first leg and returns false.
fn merge_short_legs(walker: &mut Walker, waypoints: &mut Waypoints, start: Location) -> bool {
    let &[origin, first, _, ..] = &waypoints.points[..] else { return true };
    if plan_distance(origin, first) > 2.0 * MIN_LEG.to_f32() {
        return true;
    }
    let end = waypoints.end();
    waypoints.start(walker, start, None);
    waypoints.extend(walker, end.place, Some(end.polygon)).inspect_err(|_| waypoints.points.push(first)).is_ok()
}
