//! Refraction: the cheapest line near a corridor whose polygons differ in cost, for a walker with no width.
//!
//! [`newton`](super::newton) places the line within the corridor. Where the line then touches a vertex that is no wall,
//! the corridor is rerouted round the other side of that vertex, and the line is placed again. The vertices that the
//! line touches cut it into stretches that are solved separately, so a rerouting costs only as much as its own stretch.

use std::ops::RangeInclusive;

use super::funnel::{Bend, Funnel, Line};
use super::newton::{PortalCrossing, improve};
use crate::geometry::{Vector, Xy, max};
use crate::mesh::{IndexedSet, Location, PlacedEdge, PolygonGraph, PolygonId, Turn};
use crate::query::walker::Walker;

/// The softenings of the steps that place the whole line roughly, in lattice units.
const ROUGH_SOFTENINGS: [f64; 3] = [1024.0, 256.0, 64.0];
/// The softenings of the first steps on a stretch, and of all its later steps.
const FINE_SOFTENINGS: [f64; 2] = [32.0, 4.0];
const LAST_SOFTENING: f64 = 2.0;
/// A stretch has converged when a step saves less than this many lattice units of the cheapest ground.
const MIN_SAVING: f64 = 1.0;
const MAX_STEPS: usize = 24;
/// The rough steps may leave the line on a vertex that it should not touch. No vertex ends a stretch within this many
/// crossings of the start, where such an error would turn the walker's first step.
const MIN_FIRST_STRETCH: usize = 24;
/// How often the corridor may be rerouted round the vertices that the line touches.
const MAX_REROUTES: usize = 8;
/// A portal that a rerouting has kept is looked for among this many portals of the old corridor.
const MATCH_RANGE: usize = 32;
/// A crossing this many lattice units from an end of its portal counts as at that end.
const TOLERANCE: f64 = 8.0;
/// A crossing this many lattice units from the simplified line is not a bend.
const MAX_DEVIATION: f64 = 5.0;
/// A refraction point lies this many lattice units into the cheaper ground, so that rounding cannot put a leg that
/// follows a border on the costlier side.
const INSET: f64 = 6.0;

/// A place where the cheapest line bends for another reason than a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RefractionPoint {
    pub place: Xy,
    /// The index in the corridor of the portal that the point lies on, or of the next portal after it.
    pub portal: usize,
    /// The cost of the line from its start to the point, in lattice units of the walker's cheapest ground.
    pub cost: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Refraction {
    pub points: Vec<RefractionPoint>,
    /// The line's start, its crossing of each portal, and its goal.
    crossings: Vec<PortalCrossing>,
    /// The cost of the line up to each crossing.
    costs: Vec<f64>,
    goal_polygon: PolygonId,
    /// For each crossing, whether its portal is new or follows one that has been removed.
    is_changed: Vec<bool>,
    /// The corridor and the crossings before the last rerouting.
    old_corridor: Vec<PlacedEdge>,
    old_crossings: Vec<PortalCrossing>,
    /// The vertices that have been tried from their other side.
    tried: IndexedSet<Xy>,
    ranges: Vec<[usize; 2]>,
}

/// Which end of its portal a crossing touches, as the way that the line turns round that end.
fn touched_end(crossing: &PortalCrossing) -> Option<Turn> {
    match crossing.along {
        along if along < TOLERANCE => Some(Turn::Clockwise),
        along if along > crossing.length - TOLERANCE => Some(Turn::Anticlockwise),
        _ => None,
    }
}

fn is_same_place(a: Vector, b: Vector) -> bool {
    (a - b).length_squared() < 4.0 * TOLERANCE * TOLERANCE
}

fn crossing_of(walker: &Walker, portal: &PlacedEdge) -> PortalCrossing {
    PortalCrossing::new([portal.from.real(), portal.to.real()], walker.relative_cost(portal.polygon))
}

impl Refraction {
    /// Finds the refraction points, and leaves in `corridor` the portals that the line crosses.
    pub fn refract(
        &mut self,
        walker: &mut Walker,
        ends: [Location; 2],
        corridor: &mut Vec<PlacedEdge>,
        funnel: &mut Funnel,
    ) {
        let [start, goal] =
            ends.map(|end| PortalCrossing::new([end.place.real(); 2], walker.relative_cost(end.polygon)));
        self.goal_polygon = ends[1].polygon;
        self.crossings.clear();
        self.crossings
            .extend([start].into_iter().chain(corridor.iter().map(|it| crossing_of(walker, it))).chain([goal]));
        ROUGH_SOFTENINGS.into_iter().for_each(|softening| _ = improve(&mut self.crossings, softening));
        self.is_changed.clear();
        self.is_changed.resize(self.crossings.len(), false);
        self.solve_stretches(|_| true);
        self.tried.clear();
        for _ in 0..MAX_REROUTES {
            self.list_bends(corridor, funnel, |bend| !self.tried.contains(bend.place));
            funnel.bends.iter().for_each(|bend| _ = self.tried.insert(bend.place));
            if !self.reroute(walker, corridor, funnel) {
                break;
            }
            self.solve_stretches(|is_changed| is_changed.contains(&true));
        }
        // The walker rounds a corner of costly ground on the outside, so the corridor must lie there too.
        self.list_bends(corridor, funnel, |bend| self.is_within_costly_corner(bend.portal + 1));
        if !funnel.bends.is_empty() && self.reroute(walker, corridor, funnel) {
            self.solve_stretches(|is_changed| is_changed.contains(&true));
        }
        self.find_points(walker, corridor);
    }

    /// Solves the stretches between the vertices that the line touches, if `is_wanted` accepts their flags of change.
    fn solve_stretches(&mut self, is_wanted: impl Fn(&[bool]) -> bool) {
        let (mut first, goal) = (0, self.crossings.len() - 1);
        for last in 1..=goal {
            let is_pinned =
                last >= MIN_FIRST_STRETCH && !self.is_changed[last] && touched_end(&self.crossings[last]).is_some();
            if !is_pinned && last < goal {
                continue;
            }
            if last > first + 1 && is_wanted(&self.is_changed[first + 1..last]) {
                let stretch = &mut self.crossings[first..=last];
                FINE_SOFTENINGS.into_iter().for_each(|softening| _ = improve(stretch, softening));
                _ = (0..MAX_STEPS).find(|_| improve(stretch, LAST_SOFTENING) < MIN_SAVING);
            }
            first = last;
        }
    }

    /// Gives the funnel the vertices that the line touches, if `is_wanted` accepts them.
    fn list_bends(&self, corridor: &[PlacedEdge], funnel: &mut Funnel, is_wanted: impl Fn(&Bend) -> bool) {
        funnel.bends.clear();
        for (portal, (crossing, edge)) in self.crossings[1..].iter().zip(corridor).enumerate() {
            let Some(turn) = touched_end(crossing) else { continue };
            let place = if turn == Turn::Clockwise { edge.from } else { edge.to };
            funnel.bends.extend(Some(Bend { place, turn, portal }).filter(&is_wanted));
        }
    }

    /// The crossings that end the last leg before a crossing and the first after it, not counting legs of no length.
    fn legs_round(&self, index: usize) -> Option<[usize; 2]> {
        let is_elsewhere = |other: usize| !is_same_place(self.crossings[other].place(), self.crossings[index].place());
        let arriving = (1..=index).rfind(|&leg| is_elsewhere(leg - 1))?;
        Some([arriving, (index + 1..self.crossings.len()).find(|&leg| is_elsewhere(leg))?])
    }

    /// Whether the corridor passes through costlier ground at a crossing, though the line only touches that ground.
    fn is_within_costly_corner(&self, index: usize) -> bool {
        self.legs_round(index).is_some_and(|[arriving, leaving]| {
            let outside = max(self.crossings[arriving].rate, self.crossings[leaving].rate);
            self.crossings[arriving..leaving].iter().any(|crossing| crossing.rate > outside)
        })
    }

    /// Reroutes the corridor round the other side of the funnel's bends. Returns false if no bend allows that. The line
    /// fits the new corridor too, so solving again can only make the line cheaper.
    fn reroute(&mut self, walker: &Walker, corridor: &mut Vec<PlacedEdge>, funnel: &mut Funnel) -> bool {
        self.old_corridor.clone_from(corridor);
        if !funnel.reroute(walker, corridor, Line::Refracted) {
            return false;
        }

        std::mem::swap(&mut self.crossings, &mut self.old_crossings);
        let (old, mut next) = (&self.old_crossings, 0);
        self.crossings.clear();
        self.crossings.push(old[0]);
        self.is_changed.clear();
        self.is_changed.push(false);
        for portal in &*corridor {
            let skipped = self.old_corridor[next..].iter().take(MATCH_RANGE).position(|old| old == portal);
            self.is_changed.push(skipped != Some(0));
            next += skipped.map_or(0, |skipped| skipped + 1);
            self.crossings.push(if skipped.is_some() {
                old[next]
            } else {
                let mut crossing = crossing_of(walker, portal);
                crossing.move_nearest_to(old[next + 1].place());
                crossing
            });
        }
        self.crossings.push(old[old.len() - 1]);
        self.is_changed.push(false);
        if let [_, .., last_portal, _] = &mut self.is_changed[..] {
            *last_portal |= next < self.old_corridor.len();
        }
        true
    }

    /// Simplifies the line by Douglas-Peucker, and keeps the remaining crossings as refraction points.
    fn find_points(&mut self, walker: &mut Walker, corridor: &[PlacedEdge]) {
        let (crossings, mut cost) = (&self.crossings, 0.0);
        self.costs.clear();
        self.costs.push(0.0);
        self.costs.extend(crossings.windows(2).map(|pair| {
            cost += pair[1].rate * (pair[1].place() - pair[0].place()).length();
            cost
        }));
        self.points.clear();
        self.points.extend(self.step_off(walker, corridor));
        self.ranges.clear();
        self.ranges.push([0, crossings.len() - 1]);
        while let Some([first, last]) = self.ranges.pop() {
            let chord = [first, last].map(|end| crossings[end].place());
            let offsets = (first + 1..last)
                .map(|index| (crossings[index].place().distance_squared_to(chord[0], chord[1]), index));
            match offsets.max_by_key(|&(squared, _)| squared.to_bits()) {
                Some((squared, worst)) if squared > MAX_DEVIATION * MAX_DEVIATION => {
                    self.ranges.extend([[worst, last], [first, worst]])
                }
                _ if last + 1 == crossings.len() => {}
                _ => self.points.extend(self.bend_at(walker, corridor, last)),
            }
        }
    }

    /// The first refraction point of a line that starts just beside cheaper ground and goes on over that. The bend is too
    /// small to see, but a leg from the start itself could lie on the costlier side all its way.
    fn step_off(&self, walker: &Walker, corridor: &[PlacedEdge]) -> Option<RefractionPoint> {
        let start = &self.crossings[0];
        let leaving = self.crossings.iter().position(|crossing| !is_same_place(crossing.place(), start.place()))?;
        (leaving > 1 && self.crossings[leaving].rate < start.rate).then(|| {
            let place = inset(walker, self.polygon_of_leg(corridor, leaving), self.crossings[leaving - 1].place());
            RefractionPoint { place: place.round(), portal: leaving - 2, cost: self.costs[leaving - 1] }
        })
    }

    /// The refraction point at a crossing where the line bends. A bend that only rounds a wall, with no change of cost,
    /// has none and is left to the radius offset.
    fn bend_at(&self, walker: &mut Walker, corridor: &[PlacedEdge], index: usize) -> Option<RefractionPoint> {
        let (crossings, edge) = (&self.crossings, &corridor[index - 1]);
        let place = crossings[index].place();
        let [arriving, leaving] = self.legs_round(index)?;
        let is_wall = |end: Xy| is_same_place(end.real(), place) && walker.bends_at(edge.polygon, end);
        let place = if crossings[arriving].rate != crossings[leaving].rate {
            let cheaper = if crossings[arriving].rate < crossings[leaving].rate { arriving } else { leaving };
            inset(walker, self.polygon_of_leg(corridor, cheaper), place)
        } else if is_wall(edge.from) || is_wall(edge.to) {
            return None;
        } else {
            // The costlier ground lies on the inside of the bend, unless the line only grazes it.
            let [before, after] =
                [crossings[arriving - 1], crossings[leaving]].map(|other| (place - other.place()).unit());
            let outwards = before + after;
            let shift = outwards * (1.5 * INSET / max(outwards.length(), 1e-9));
            let is_as_cheap = |&moved: &Vector| {
                walker.flood.along(walker.view, edge.polygon, place, moved);
                let polygon = walker.flood.locate(walker.view, moved.round());
                polygon.is_some_and(|polygon| walker.relative_cost(polygon) <= crossings[arriving].rate)
            };
            [place + shift, place - shift].into_iter().find(is_as_cheap).unwrap_or(place)
        };
        Some(RefractionPoint { place: place.round(), portal: index - 1, cost: self.costs[index] })
    }

    /// The polygon under the leg that ends at a crossing.
    fn polygon_of_leg(&self, corridor: &[PlacedEdge], crossing: usize) -> PolygonId {
        corridor.get(crossing - 1).map_or(self.goal_polygon, |portal| portal.polygon)
    }

    /// The cost of the whole line.
    pub fn cost(&self) -> f64 {
        self.costs[self.costs.len() - 1]
    }

    /// The point of the line that lies `shift` lattice units on from the point nearest to `place`. Only the legs with a
    /// count of portals before them in `portals` are tried, and the shift must not lead beyond those.
    pub fn point_beside(
        &self,
        walker: &Walker,
        corridor: &[PlacedEdge],
        portals: RangeInclusive<usize>,
        place: Vector,
        shift: f64,
    ) -> Option<RefractionPoint> {
        let ends = |leg: usize| [leg, leg + 1].map(|index| self.crossings[index].place());
        let mut leg =
            portals.clone().min_by_key(|&leg| place.distance_squared_to(ends(leg)[0], ends(leg)[1]).to_bits())?;
        let length = |leg: usize| (ends(leg)[1] - ends(leg)[0]).length();
        let mut along = (place.nearest_on(ends(leg)[0], ends(leg)[1]) - ends(leg)[0]).length() + shift;
        while along < 0.0 {
            leg = leg.checked_sub(1).filter(|leg| portals.contains(leg))?;
            along += length(leg);
        }
        while along >= length(leg) {
            along -= length(leg);
            leg = Some(leg + 1).filter(|leg| portals.contains(leg))?;
        }
        let place = ends(leg)[0] + (ends(leg)[1] - ends(leg)[0]) * (along / length(leg));
        let place = inset(walker, self.polygon_of_leg(corridor, leg + 1), place).round();
        Some(RefractionPoint { place, portal: leg, cost: self.costs[leg] + along * self.crossings[leg + 1].rate })
    }
}

/// Moves a place of a polygon away from each border with costlier ground that is nearer than [`INSET`].
fn inset(walker: &Walker, polygon: PolygonId, place: Vector) -> Vector {
    let rate = walker.cost(polygon);
    let borders =
        walker.view.edges(polygon).filter(|edge| walker.view.across(edge).is_some_and(|it| walker.cost(it) > rate));
    borders.fold(place, |place, edge| {
        let inwards = (edge.to - edge.from).real().unit().left();
        place + inwards * max(INSET - inwards.dot(place - edge.from.real()), 0.0)
    })
}
