//! Finds the next passage on a route: a stretch with no room for two that holds a pinch or a link.
//!
//! A pinch only marks the narrowest place of a corridor. The corridor's ends are found by sampling its width.

use std::ops::ControlFlow;

use super::pinch::whole_pinch;
use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::ground::{locate, to_lattice, to_metres};
use crate::crowd::passage::{Bottleneck, Lane, Passage, Right};
use crate::crowd::position::Position;
use crate::geometry::{Capsule, HEIGHT_UNITS, Metres, Vector, Width};
use crate::member::LinkKind;
use crate::mesh::{EdgeFilter, Location, PlacedEdge, PolygonGraph};
use crate::query::Walker;

/// Two agents need this much more than their widths to pass each other.
const ELBOW_ROOM: f64 = 0.2;
/// How far ahead a passage is looked for. The search is repeated when half of this is left.
const HORIZON: f64 = 20.0;
/// The walls are gathered for this length of route at a time, which is too short to lead round to another floor.
const STRIDE: f64 = 5.0;
/// The width of a passage is sampled at this spacing.
const SPACING: f64 = 0.5;
/// A passage ends where there is room to pass for this length. A smaller room between two doors is part of it.
const PASSING_PLACE: f64 = 2.5;
/// A passing place is this many times as wide as two need, so that some can wait in it while others pass. A cramped
/// corridor between two narrow places is part of one passage, unless it is longer than [`LONGEST_CRAMPED`].
const ROOMY: f64 = 1.5;
const LONGEST_CRAMPED: f64 = 8.0;
/// A longer passage is taken as several.
const LONGEST: f64 = 200.0;

/// Drops a passage that the agent has left behind, and looks for the next if the route has changed or is running out.
pub(in crate::crowd) fn survey_if_due(agent: &mut Agent, context: &mut Context) {
    if !agent.is_walking() || !agent.settings.avoids {
        return;
    }
    let (remaining, clear) = (agent.remaining(), 2.0 * agent.radius());
    if agent.passage.take_if(|passage| remaining < passage.exit - clear).is_some() {
        agent.survey_below = f64::INFINITY;
    }
    if remaining >= agent.survey_below {
        return;
    }
    let found = context.ground.query(&agent.settings.profile).and_then(|mut query| {
        query.with_walker(|walker, tools| {
            let start = locate(&mut walker.with_radius(1.0), tools, agent.position)?;
            Some(Survey::new(agent, walker, start).run(walker))
        })
    });
    agent.survey_below = match &found {
        // An agent inside an obstacle has no ground to search from until it has walked on.
        None => remaining - SPACING,
        Some(None) => remaining - HORIZON / 2.0,
        Some(Some(_)) => f64::NEG_INFINITY,
    };
    agent.passage = match (agent.passage.take(), found.flatten()) {
        // An agent that is inside keeps its place in the queue.
        (Some(old), Some(new))
            if old.right == Right::Admitted && remaining <= old.entry && old.lanes.ends_with(&new.lanes) =>
        {
            Some(old)
        }
        (Some(old), Some(new)) if new.lanes.iter().any(|lane| old.lanes.contains(lane)) => {
            Some(Passage { right: old.right, turn_began: old.turn_began, ..new })
        }
        // An agent that has crossed its last pinch holds the passage until it is out.
        (Some(old), _) if old.right == Right::Admitted && remaining <= old.last_lane + SPACING => Some(old),
        (_, new) => new,
    };
}

/// A place on the route with no room for two.
struct Narrows {
    /// The route's remaining length there.
    remaining: f64,
    middle: Vector,
    /// The unit vector across the line between the two sides, in the direction of the route.
    inward: Vector,
    lane: Option<Lane>,
}

/// A walk along an agent's route.
struct Survey<'a> {
    agent: &'a Agent,
    location: Location,
    /// The route's remaining length at `location`.
    remaining: f64,
    /// The width in lattice units that two such agents need.
    width: f64,
    /// The narrow stretch that the walk is in or has just left. It is only a passage once it has a lane.
    stretch: Option<Passage>,
    /// The remaining lengths at the samples so far that were too cramped for a passing place.
    cramped: Vec<f64>,
    /// The walls and narrow pinches near the last stride.
    edges: Vec<PlacedEdge>,
}

impl<'a> Survey<'a> {
    fn new(agent: &'a Agent, walker: &Walker, location: Location) -> Self {
        let width = 2.0 * walker.radius() + walker.mesh.scale.units(Metres(2.0 * agent.radius() + ELBOW_ROOM));
        Self {
            agent,
            location,
            remaining: agent.remaining(),
            width,
            stretch: None,
            cramped: Vec::new(),
            edges: Vec::new(),
        }
    }

    fn run(mut self, walker: &mut Walker) -> Option<Passage> {
        _ = self.follow_route(walker);
        self.stretch.filter(|passage| !passage.lanes.is_empty())
    }

    fn follow_route(&mut self, walker: &mut Walker) -> ControlFlow<()> {
        let (mut position, start, route) = (self.agent.position, self.remaining, &self.agent.route);
        let mut heading = self.agent.course;
        for (index, waypoint) in route.ahead().iter().enumerate() {
            while position != waypoint.position {
                self.end_stretch_before(self.remaining)?;
                let limit = if self.stretch.is_some() { LONGEST } else { HORIZON };
                if start - self.remaining >= limit || self.remaining <= route.shortfall {
                    return ControlFlow::Break(());
                }
                let to = position.towards(waypoint.position, STRIDE);
                heading = (to.plan - position.plan).unit();
                self.walk(walker, position, to, heading)?;
                position = to;
            }
            if let Some((link, exit)) = waypoint.link.zip(route.ahead().get(index + 1)) {
                let [from, to] = [waypoint, exit].map(|end| (end.position.z, end.position.plan.x, end.position.plan.y));
                // A move is as wide as its stretch, and a door holds nobody for any time.
                let (world, bottleneck) = (self.agent.world(), Bottleneck::Link(link.link));
                let lane = (link.kind == LinkKind::Link).then_some(Lane { world, bottleneck, is_forward: from < to });
                self.add(Narrows { remaining: waypoint.remaining, middle: position.plan, inward: heading, lane })?;
                self.stretch.iter_mut().for_each(|it| (it.exit, it.last_lane) = (exit.remaining, exit.remaining));
                break;
            }
        }
        ControlFlow::Break(())
    }

    /// Ends the present stretch if a passing place lies between it and this remaining length. Breaks if it is a passage.
    fn end_stretch_before(&mut self, remaining: f64) -> ControlFlow<()> {
        let has_no_room = |exit: f64| {
            let between = self.cramped.iter().copied().filter(|sample| (remaining..exit).contains(sample));
            let last = between.fold(exit, |last, sample| if last - sample < PASSING_PLACE { sample } else { last });
            exit - remaining < LONGEST_CRAMPED && last - remaining < PASSING_PLACE
        };
        match &self.stretch {
            Some(stretch) if has_no_room(stretch.exit) => {}
            Some(stretch) if !stretch.lanes.is_empty() => return ControlFlow::Break(()),
            _ => self.stretch = None,
        }
        ControlFlow::Continue(())
    }

    fn add(&mut self, Narrows { remaining, middle, inward, lane }: Narrows) -> ControlFlow<()> {
        self.end_stretch_before(remaining)?;
        let (entry, right) = (remaining, Right::Unopposed);
        let new = Passage {
            lanes: Vec::new(),
            entry,
            first_lane: entry,
            last_lane: entry,
            exit: entry,
            mouth: middle,
            inward,
            right,
            turn_began: 0,
        };
        let stretch = self.stretch.get_or_insert(new);
        stretch.exit = remaining;
        if let Some(lane) = lane.filter(|lane| stretch.lanes.iter().all(|known| known.bottleneck != lane.bottleneck)) {
            // A pinch marks the entry of a door more exactly than a sample does.
            if stretch.lanes.is_empty() && stretch.entry - remaining < SPACING {
                (stretch.entry, stretch.mouth, stretch.inward) = (remaining, middle, inward);
            }
            if stretch.lanes.is_empty() {
                stretch.first_lane = remaining;
            }
            stretch.lanes.push(lane);
            stretch.last_lane = remaining;
        }
        ControlFlow::Continue(())
    }

    /// Adds the narrow places of one straight stride.
    fn walk(&mut self, walker: &mut Walker, from: Position, to: Position, heading: Vector) -> ControlFlow<()> {
        let (scale, view, length) = (walker.mesh.scale, walker.view, from.distance(to));
        let (start, place) = (self.location.place.real(), to_lattice(scale, to.plan).round());
        let (band, whole) =
            (Capsule::new(start, place.real(), ROOMY * self.width - walker.radius()), place.real() - start);
        let filter = EdgeFilter { width: Width::of_pinch(self.width).min(Width::OPEN), avoided: 0 };
        self.edges.clear();
        let _: ControlFlow<()> = walker.flood.run(view, self.location.polygon, &band, filter, |edge| {
            self.edges.push(*edge);
            ControlFlow::Continue(())
        });
        let holders = walker.flood.polygons().iter().filter(|&&polygon| view.holds(polygon, place));
        let misses =
            holders.map(|&polygon| ((view.height(polygon, place.real()) / HEIGHT_UNITS - to.z).abs(), polygon));
        let polygon = misses.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1);

        let mut found = Vec::new();
        let is_crossed =
            |edge: &&PlacedEdge| !edge.edge.is_wall() && band.core().touches(edge.from.real(), edge.to.real());
        for &edge in self.edges.iter().filter(is_crossed) {
            let along = (edge.to - edge.from).real();
            let fraction = along.cross(edge.from.real() - start) / along.cross(whole);
            let distance = if fraction.is_finite() { fraction.clamp(0.0, 1.0) * length } else { 0.0 };
            let ground = Position { z: view.height(edge.polygon, edge.from.real()) / HEIGHT_UNITS, ..from };
            if ground.is_level_with(from.towards(to, distance)) {
                let (bottleneck, [low, high]) = whole_pinch(walker, edge, filter);
                let (normal, middle) = ((high - low).real().left().unit(), to_metres(scale, (low + high).real() * 0.5));
                let lane = Some(Lane { world: self.agent.world(), bottleneck, is_forward: normal.dot(heading) > 0.0 });
                found.push(Narrows {
                    remaining: self.remaining - distance,
                    middle,
                    inward: normal * normal.dot(heading).signum(),
                    lane,
                });
            }
        }
        let place_at = |distance: f64| start + whole * (distance / length);
        let sides_at = |distance: f64| sides(&self.edges, place_at(distance), self.width);
        let (mut distance, mut is_inside) = (self.remaining % SPACING, self.stretch.is_some());
        while self.edges.len() > 1 && distance < length {
            let is_cramped = sides(&self.edges, place_at(distance), ROOMY * self.width).is_some();
            self.cramped.extend(is_cramped.then_some(self.remaining - distance));
            if let Some(mut sides) = is_cramped.then(|| sides_at(distance)).flatten() {
                // The order of a queue rests on the entry, so bisection finds that to a few centimetres.
                let (mut open, mut narrow) = ((distance - SPACING).max(0.0), distance);
                for _ in 0..if std::mem::replace(&mut is_inside, true) { 0 } else { 4 } {
                    let middle = open.midpoint(narrow);
                    match sides_at(middle) {
                        Some(there) => (narrow, sides) = (middle, there),
                        None => open = middle,
                    }
                }
                let (normal, middle) =
                    ((sides[1] - sides[0]).left().unit(), to_metres(scale, (sides[0] + sides[1]) * 0.5));
                found.push(Narrows {
                    remaining: self.remaining - narrow,
                    middle,
                    inward: normal * normal.dot(heading).signum(),
                    lane: None,
                });
            }
            distance += SPACING;
        }
        found.sort_by(|a, b| b.remaining.total_cmp(&a.remaining));
        found.into_iter().try_for_each(|narrows| self.add(narrows))?;
        let Some(polygon) = polygon else { return ControlFlow::Break(()) };
        (self.location, self.remaining) = (Location { polygon, place }, self.remaining - length);
        ControlFlow::Continue(())
    }
}

/// The nearest points of walls on two opposite sides of a place, if those are less than `width` apart.
fn sides(edges: &[PlacedEdge], place: Vector, width: f64) -> Option<[Vector; 2]> {
    let walls = edges.iter().filter(|edge| edge.edge.is_wall()).map(|wall| [wall.from.real(), wall.to.real()]);
    let facing = walls.filter(|&[from, to]| (to - from).cross(place - from) > 0.0);
    let mut offsets = facing.map(|[from, to]| place.nearest_on(from, to) - place);
    let nearest = offsets.clone().min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
    let (away, room) = (nearest.unit() * -1.0, width - nearest.length());
    let opposite = offsets.find(|other| other.length_squared() < room * room && other.unit().dot(away) > 0.7)?;
    Some([place + nearest, place + opposite])
}
