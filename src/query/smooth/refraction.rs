//! Refraction: the cheapest line near a corridor whose polygons differ in cost, for a walker with no width.
//!
//! [`newton`](super::newton) places the line within the corridor. Where the line then touches a vertex that is no wall,
//! the corridor is rerouted round the other side of that vertex, and the line is placed again. The vertices that the
//! line touches cut it into stretches that are solved separately, so a rerouting costs only as much as its own stretch.

use super::funnel::{Bend, Funnel, Line};
use super::newton::{PortalCrossing, improve};
use crate::geometry::{Vector, Xy, max};
use crate::mesh::{IndexedSet, Location, PlacedEdge, Turn};
use crate::query::walker::Walker;
use crate::query::tune;

/// The softenings of the steps that place the whole line roughly, in lattice units.
const ROUGH_SOFTENINGS: [f64; 3] = [1024.0, 256.0, 64.0];
/// The softening of a stretch shrinks from the first of these to the second.
const FINE_SOFTENINGS: [f64; 2] = [32.0, 2.0];
/// A stretch has converged when a step saves less than this many lattice units of the cheapest ground.
const MIN_SAVING: f64 = 0.5;
const MAX_STEPS: usize = 24;
/// How often the corridor may be rerouted round the vertices that the line touches.
const MAX_REROUTES: usize = 12;
/// A portal that a rerouting has kept is looked for among this many portals of the old corridor.
const MATCH_RANGE: usize = 32;
/// In lattice units. A crossing this near to an end of its portal counts as at that end, and a crossing this near to
/// the simplified line is not a bend.
const TOLERANCE: f64 = 8.0;
/// A refraction point lies this many lattice units into the cheaper ground, so that rounding cannot put a leg that
/// follows a border on the costlier side.
const INSET: f64 = 2.0;

/// A place where the cheapest line bends for another reason than a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RefractionPoint {
    pub place: Xy,
    /// The index in the corridor of the portal that the point lies on.
    pub portal: usize,
    /// The cost of the line from its start to the point, in lattice units of the walker's cheapest ground.
    pub cost: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Refraction {
    pub points: Vec<RefractionPoint>,
    /// The cost of the whole line.
    pub cost: f64,
    /// The line's start, its crossing of each portal, and its goal.
    crossings: Vec<PortalCrossing>,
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

fn crossing_of(walker: &Walker, portal: &PlacedEdge) -> PortalCrossing {
    PortalCrossing::new([portal.from.real(), portal.to.real()], walker.relative_cost(portal.polygon))
}

impl Refraction {
    /// Finds the refraction points, and leaves in `corridor` the portals that the line crosses.
    pub fn refract(
        &mut self,
        walker: &Walker,
        ends: [Location; 2],
        corridor: &mut Vec<PlacedEdge>,
        funnel: &mut Funnel,
    ) {
        let [start, goal] = ends.map(|end| PortalCrossing::new([end.place.real(); 2], walker.relative_cost(end.polygon)));
        self.crossings.clear();
        self.crossings.extend([start].into_iter().chain(corridor.iter().map(|it| crossing_of(walker, it))).chain([goal]));
        ROUGH_SOFTENINGS.into_iter().for_each(|softening| _ = improve(&mut self.crossings, softening));
        self.is_changed.clear();
        self.is_changed.resize(self.crossings.len(), false);
        self.solve_stretches(|_| true);
        self.tried.clear();
        for _ in 0..tune(1, MAX_REROUTES as f64) as usize {
            if !self.reroute(walker, corridor, funnel) {
                break;
            }
            self.solve_stretches(|is_changed| is_changed.contains(&true));
        }
        self.find_points(walker, corridor);
    }

    /// Solves the stretches between the vertices that the line touches, if `is_wanted` accepts their flags of change.
    fn solve_stretches(&mut self, is_wanted: impl Fn(&[bool]) -> bool) {
        let (mut first, goal) = (0, self.crossings.len() - 1);
        for last in 1..=goal {
            let is_pinned = !self.is_changed[last] && touched_end(&self.crossings[last]).is_some();
            if !is_pinned && last < goal {
                continue;
            }
            if last > first + 1 && is_wanted(&self.is_changed[first + 1..last]) {
                let [mut softening, least] = FINE_SOFTENINGS;
                softening = tune(2, softening);
                for _ in 0..MAX_STEPS {
                    let saving = improve(&mut self.crossings[first..=last], softening);
                    if saving < tune(3, MIN_SAVING) && softening == least {
                        break;
                    }
                    softening = max(softening * tune(4, 0.25), least);
                }
            }
            first = last;
        }
    }

    /// Reroutes the corridor round the vertices that the line touches for the first time. Returns false if there is
    /// none. The line fits the new corridor too, so solving again can only make the line cheaper.
    fn reroute(&mut self, walker: &Walker, corridor: &mut Vec<PlacedEdge>, funnel: &mut Funnel) -> bool {
        funnel.bends.clear();
        for (portal, (crossing, edge)) in self.crossings[1..].iter().zip(&*corridor).enumerate() {
            let Some(turn) = touched_end(crossing) else { continue };
            let place = if turn == Turn::Clockwise { edge.from } else { edge.to };
            funnel.bends.extend((!self.tried.contains(place)).then_some(Bend { place, turn, portal }));
        }
        funnel.bends.iter().for_each(|bend| _ = self.tried.insert(bend.place));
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

    /// Simplifies the line by Douglas-Peucker, and keeps the remaining crossings as refraction points. A crossing where
    /// the line only rounds a wall, with no change of cost, is left to the radius offset.
    fn find_points(&mut self, walker: &Walker, corridor: &[PlacedEdge]) {
        let crossings = &self.crossings;
        let cost_of = |legs: &[PortalCrossing]| {
            legs.windows(2).map(|pair| pair[1].rate * (pair[1].place() - pair[0].place()).length()).sum::<f64>()
        };
        self.cost = 0.0;
        self.points.clear();
        self.ranges.clear();
        self.ranges.push([0, crossings.len() - 1]);
        while let Some([first, last]) = self.ranges.pop() {
            let aside = |index: usize| {
                crossings[index].place().distance_squared_to(crossings[first].place(), crossings[last].place())
            };
            match (first + 1..last).max_by(|&a, &b| aside(a).total_cmp(&aside(b))) {
                Some(worst) if aside(worst) > TOLERANCE * TOLERANCE => {
                    self.ranges.extend([[worst, last], [first, worst]])
                }
                _ if last + 1 == crossings.len() => self.cost += cost_of(&crossings[first..]),
                _ => {
                    self.cost += cost_of(&crossings[first..=last]);
                    let (place, edge) = (crossings[last].place(), &corridor[last - 1]);
                    let is_here = |place_of: Vector| (place_of - place).length_squared() < 4.0 * TOLERANCE * TOLERANCE;
                    let arriving = crossings[..=last].windows(2).rfind(|pair| !is_here(pair[0].place()));
                    let leaving = crossings[last..].windows(2).find(|pair| !is_here(pair[1].place()));
                    let is_wall = |end: Xy| is_here(end.real()) && walker.bends_at(edge.polygon, end);
                    if arriving
                        .zip(leaving)
                        .is_some_and(|(a, b)| a[1].rate != b[1].rate || !(is_wall(edge.from) || is_wall(edge.to)))
                    {
                        let side = crossings[last + 1].rate - crossings[last].rate;
                        let inset = crossings[last].backwards() * if side == 0.0 { 0.0 } else { INSET.copysign(side) };
                        self.points.push(RefractionPoint { place: (place + inset).round(), portal: last - 1, cost: self.cost });
                    }
                }
            }
        }
    }
}
