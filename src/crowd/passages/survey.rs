//! Finds the next passage on a route: from a narrow pinch or a link, until there is room again for two to pass.

use std::ops::ControlFlow;

use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::crowd::ground::{locate, to_lattice, to_metres};
use crate::crowd::passage::{Bottleneck, Lane, Passage, Right};
use crate::crowd::position::Position;
use crate::geometry::{Capsule, Metres, Vector, Width, Xy};
use crate::mesh::{EdgeFilter, Location, PlacedEdge, PolygonGraph};
use crate::query::Walker;

/// Two agents need this much more than their widths to pass each other.
const ELBOW_ROOM: f64 = 0.2;
/// How far ahead a passage is looked for. The search is repeated when half of this is left.
const HORIZON: f64 = 20.0;
/// The width of a passage is sampled at this spacing.
const SPACING: f64 = 0.5;
/// A passage ends where there is room to pass for this length. A smaller room between two doors is part of it.
const PASSING_PLACE: f64 = 2.0;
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
    let mut found = context.ground.query(&agent.settings.profile).and_then(|mut query| {
        query.with_walker(|walker, tools| {
            let start = locate(&mut walker.with_radius(1.0), tools, agent.position)?;
            Some(Survey::new(agent, walker, start).run(walker))
        })
    });
    // An agent inside an obstacle has no ground to search from until it has walked on.
    agent.survey_below = match &found {
        None => remaining - SPACING,
        Some(None) => remaining - HORIZON / 2.0,
        Some(Some(_)) => f64::NEG_INFINITY,
    };
    let (old, mut new) = (agent.passage.take(), found.take().flatten());
    match (old, &mut new) {
        (Some(old), Some(new)) if new.lanes.iter().any(|lane| old.lanes.contains(lane)) => new.right = old.right,
        // The agent has crossed its last pinch, and holds the passage until it is clear of that pinch.
        (Some(old), _) if old.right == Right::Admitted && remaining <= old.exit + SPACING => new = Some(old),
        _ => {}
    }
    agent.passage = new;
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
    edges: Vec<PlacedEdge>,
}

impl<'a> Survey<'a> {
    fn new(agent: &'a Agent, walker: &Walker, location: Location) -> Self {
        let width = 2.0 * walker.radius() + walker.mesh.scale.units(Metres(2.0 * agent.radius() + ELBOW_ROOM));
        Self { agent, location, remaining: agent.remaining(), width, stretch: None, edges: Vec::new() }
    }

    fn run(mut self, walker: &mut Walker) -> Option<Passage> {
        let (mut position, start, route) = (self.agent.position, self.remaining, &self.agent.route);
        let mut heading = (route.ahead().first()?.position.plan - position.plan).unit();
        if self.is_narrow(walker) {
            self.enter(start, position.plan, heading);
        }
        for waypoint in route.ahead() {
            while position != waypoint.position {
                if self.stretch.as_ref().is_some_and(|it| it.exit - self.remaining >= PASSING_PLACE) {
                    match self.stretch.take() {
                        Some(passage) if !passage.lanes.is_empty() => return Some(passage),
                        _ => {}
                    }
                }
                let limit = if self.stretch.is_some() { LONGEST } else { HORIZON };
                if start - self.remaining >= limit || self.remaining <= route.shortfall {
                    return self.finish();
                }
                heading = (waypoint.position.plan - position.plan).unit();
                let to = position.towards(waypoint.position, if self.stretch.is_some() { SPACING } else { HORIZON });
                let Some(reached) = self.walk(walker, position, to, heading) else { return self.finish() };
                position = reached;
            }
            if let Some(link) = waypoint.link {
                let exit = route.ahead().iter().skip_while(|it| it.remaining > waypoint.remaining).nth(1)?;
                let ends = [waypoint, exit].map(|end| (end.position.z, end.position.plan.x, end.position.plan.y));
                let lane = Lane {
                    world: self.agent.world(),
                    bottleneck: Bottleneck::Link(link),
                    is_forward: ends[0] < ends[1],
                };
                let stretch = self.enter(waypoint.remaining, position.plan, heading);
                stretch.exit = exit.remaining;
                stretch.lanes.push(lane);
                break;
            }
        }
        self.finish()
    }

    fn finish(self) -> Option<Passage> {
        self.stretch.filter(|passage| !passage.lanes.is_empty())
    }

    /// Begins a narrow stretch, unless the walk is in one.
    fn enter(&mut self, entry: f64, mouth: Vector, inward: Vector) -> &mut Passage {
        self.stretch.get_or_insert(Passage {
            lanes: Vec::new(),
            entry,
            exit: entry,
            mouth,
            inward,
            right: Right::Unopposed,
        })
    }

    /// Walks straight towards `to`, and returns how far that went: to `to`, or to just before a first narrow pinch.
    fn walk(&mut self, walker: &mut Walker, from: Position, to: Position, heading: Vector) -> Option<Position> {
        let scale = walker.mesh.scale;
        let (start, end) = (self.location.place, to_lattice(scale, to.plan).round());
        let (line, filter) = (Capsule::new(start.real(), end.real(), 1.0), self.filter());
        self.edges.clear();
        let _: ControlFlow<()> = walker.flood.run(walker.view, self.location.polygon, &line, filter, |edge| {
            self.edges.extend((!edge.edge.is_wall()).then_some(*edge));
            ControlFlow::Continue(())
        });
        let (length, whole) = (from.distance(to), (end - start).real());
        let crossing = |edge: &PlacedEdge| {
            let along = (edge.to - edge.from).real();
            let fraction = along.cross((edge.from - start).real()) / along.cross(whole);
            if fraction.is_finite() { fraction.clamp(0.0, 1.0) * length } else { 0.0 }
        };
        let mut pinches: Vec<_> = self.edges.iter().map(|edge| (crossing(edge), *edge)).collect();
        pinches.sort_by(|a, b| a.0.total_cmp(&b.0));
        // Beyond the first pinch, the walk goes on in short steps that sample the width.
        let covered =
            pinches.first().map_or(length, |first| length.min(first.0 + SPACING / 2.0).max(length.min(SPACING)));
        let reached = from.towards(to, covered);
        let place = to_lattice(scale, reached.plan).round();
        let polygon = walker.flood.locate(walker.view, place);

        for &(distance, edge) in pinches.iter().filter(|pinch| pinch.0 <= covered) {
            let (bottleneck, [low, high]) = self.whole_pinch(walker, edge);
            let normal = (high - low).real().left().unit();
            let lane = Lane { world: self.agent.world(), bottleneck, is_forward: normal.dot(heading) > 0.0 };
            let (middle, remaining) = (to_metres(scale, (low + high).real() * 0.5), self.remaining - distance);
            let stretch = self.enter(remaining, middle, normal * normal.dot(heading).signum());
            stretch.exit = remaining;
            if stretch.lanes.iter().all(|known| known.bottleneck != bottleneck) {
                stretch.lanes.push(lane);
            }
        }
        (self.location, self.remaining) = (Location { polygon: polygon?, place }, self.remaining - covered);
        if self.stretch.is_some() && self.is_narrow(walker) {
            self.stretch.iter_mut().for_each(|stretch| stretch.exit = self.remaining);
        }
        Some(reached)
    }

    fn filter(&self) -> EdgeFilter {
        EdgeFilter { width: Width::of_pinch(self.width).min(Width::OPEN), avoided: 0 }
    }

    /// The name and the ends of the pinch that an edge is, or is a piece of. Tiles and carving cut pinches in pieces.
    fn whole_pinch(&self, walker: &mut Walker, edge: PlacedEdge) -> (Bottleneck, [Xy; 2]) {
        let (width, along) = (edge.edge.width(), (edge.to - edge.from).real());
        let mut pieces = vec![edge];
        if along.length() < f64::from(width) - 4.0 {
            let reach = along.unit() * f64::from(width);
            // Rounding bends a pinch by a unit or two where it is cut, which a short piece magnifies.
            let line = Capsule::new(edge.from.real() - reach, edge.to.real() + reach, f64::from(width) / 4.0);
            let mut others = Vec::new();
            let _: ControlFlow<()> = walker.flood.run(walker.view, edge.polygon, &line, self.filter(), |other| {
                others.extend((other.edge.width() == width).then_some(*other));
                ControlFlow::Continue(())
            });
            let continues = |piece: &PlacedEdge, other: &PlacedEdge| {
                let goes_on = (other.to - other.from).real().unit().dot(along.unit()) > 0.9;
                goes_on && (other.from == piece.to || other.to == piece.from)
            };
            while let Some(index) = others.iter().position(|other| pieces.iter().any(|piece| continues(piece, other))) {
                pieces.push(others.swap_remove(index));
            }
        }
        let first = pieces.iter().min_by_key(|piece| piece.from.min(piece.to)).unwrap_or(&edge);
        let last = pieces.iter().map(|piece| piece.from.max(piece.to)).max().unwrap_or(edge.to);
        let sides = [Some(first.polygon), walker.view.across(first)].into_iter().flatten();
        let polygon = sides.map(|side| walker.view.baked(side)).min().unwrap_or(first.polygon);
        (Bottleneck::Pinch(first.from.min(first.to), width, polygon), [first.from.min(first.to), last])
    }

    /// Whether walls on two opposite sides of the present location leave no room for two.
    fn is_narrow(&mut self, walker: &mut Walker) -> bool {
        let (place, range) = (self.location.place.real(), self.width - walker.radius());
        self.edges.clear();
        let disc = Capsule::disc(place, range);
        walker.flood.for_walls(walker.view, self.location.polygon, &disc, 0, |wall| self.edges.push(*wall));
        let facing =
            self.edges.iter().filter(|wall| (wall.to - wall.from).real().cross(place - wall.from.real()) > 0.0);
        let offsets = facing.map(|wall| place.nearest_on(wall.from.real(), wall.to.real()) - place);
        let Some(nearest) = offsets.clone().min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())) else {
            return false;
        };
        let is_opposite = |other: &Vector| other.unit().dot(nearest.unit()) < -0.7;
        offsets.filter(is_opposite).any(|other| other.length() + nearest.length() < self.width)
    }
}
