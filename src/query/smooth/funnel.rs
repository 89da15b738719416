//! String pulling by the funnel algorithm (Lee and Preparata, 1984), in the simple form that restarts at each new apex,
//! as Detour's `findStraightPath` does. The result is the taut path: the shortest line through a corridor for a walker
//! with no width.
//!
//! The taut path may bend at a vertex that touches no wall, such as the corner of a tile. The corridor is then rerouted
//! round the other side of that vertex and the string is pulled again, until the path bends only at walls.

use crate::geometry::{Xy, cross, is_on_segment};
use crate::mesh::{MAX_FAN, PlacedEdge, PolygonGraph, Turn};
use crate::query::walker::Walker;

/// Each rerouting frees the path of some vertices and shortens it. A few pulls are nearly always enough.
const MAX_PULLS: usize = 64;

/// A vertex that the taut path goes round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub place: Xy,
    pub turn: Turn,
    /// The index of a portal of the corridor that ends at the vertex.
    pub portal: usize,
}

/// The kind of line whose bends are being rerouted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// The shortest line, which bends only at vertices.
    Taut,
    /// The cheapest line over areas of different cost, which may also bend within a portal.
    Refracted,
}

#[derive(Debug, Default)]
pub(crate) struct Funnel {
    pub bends: Vec<Bend>,
    rerouted: Vec<PlacedEdge>,
    detour: Vec<PlacedEdge>,
}

/// The end of a portal that a walker goes round by `turn`. The portal's polygon is behind the walker, so `to` is on the
/// left.
fn pivot(portal: &PlacedEdge, turn: Turn) -> Xy {
    if turn == Turn::Anticlockwise { portal.to } else { portal.from }
}

impl Funnel {
    /// Finds the bends between two ends, and leaves in `corridor` the portals that the taut path crosses.
    pub fn tighten(&mut self, walker: &Walker, ends: [Xy; 2], corridor: &mut Vec<PlacedEdge>) {
        self.pull(ends, corridor);
        for _ in 0..MAX_PULLS {
            if !self.reroute(walker, corridor, Line::Taut) {
                break;
            }
            self.pull(ends, corridor);
        }
    }

    fn pull(&mut self, [start, goal]: [Xy; 2], corridor: &[PlacedEdge]) {
        self.bends.clear();
        let (mut apex, mut next) = (start, 0);
        'from_apex: loop {
            // A portal that the apex lies on has been crossed already.
            next += corridor[next..].iter().take_while(|portal| is_on_segment(apex, portal.from, portal.to)).count();
            let Some(first) = corridor.get(next) else { return };
            let mut sides = [Turn::Anticlockwise, Turn::Clockwise].map(|turn| Bend {
                place: pivot(first, turn),
                turn,
                portal: next,
            });
            for portal in next + 1..=corridor.len() {
                for (this, other, sign) in [(0, 1, 1), (1, 0, -1)] {
                    let place = corridor.get(portal).map_or(goal, |portal| pivot(portal, sides[this].turn));
                    if cross(apex, sides[this].place, place) * sign > 0 {
                        continue;
                    }
                    if cross(apex, sides[other].place, place) * sign < 0 {
                        self.bends.push(sides[other]);
                        (apex, next) = (sides[other].place, sides[other].portal + 1);
                        continue 'from_apex;
                    }
                    // The goal does not narrow the funnel. It is only tested for being visible from the apex.
                    if portal < corridor.len() {
                        sides[this] = Bend { place, portal, ..sides[this] };
                    }
                }
            }
            return;
        }
    }

    /// Reroutes the corridor round the other side of each bend that touches no wall. Returns false if there is no such
    /// bend.
    pub fn reroute(&mut self, walker: &Walker, corridor: &mut Vec<PlacedEdge>, line: Line) -> bool {
        let append = |corridor: &mut Vec<PlacedEdge>, portal: &PlacedEdge| {
            // Stepping onto cheaper ground and back may pay.
            let may_pay = |last: &PlacedEdge| walker.cost(portal.polygon) < walker.cost(last.polygon);
            if line == Line::Refracted && corridor.last().is_some_and(may_pay) {
                corridor.push(*portal)
            } else {
                append(corridor, portal)
            }
        };
        self.rerouted.clear();
        let mut copied = 0;
        for index in 0..self.bends.len() {
            let bend = self.bends[index];
            // A refracted line may cross a portal of this vertex far from the vertex. So a portal counts only if it has
            // its own bend at the vertex.
            let shares = |&portal: &usize| {
                let listed = (index + portal).checked_sub(bend.portal).and_then(|index| self.bends.get(index));
                pivot(&corridor[portal], bend.turn) == bend.place
                    && (line == Line::Taut || listed.is_some_and(|it| it.portal == portal && it.place == bend.place))
            };
            let first = bend.portal - (0..bend.portal).rev().take_while(shares).count();
            let end = bend.portal + (bend.portal..corridor.len()).take_while(shares).count();
            if first >= copied && self.find_detour(walker, &bend, &corridor[first..end]) {
                corridor[copied..first]
                    .iter()
                    .chain(&self.detour)
                    .for_each(|portal| append(&mut self.rerouted, portal));
                copied = end;
            }
        }
        if copied > 0 {
            corridor[copied..].iter().for_each(|portal| append(&mut self.rerouted, portal));
            corridor.clone_from(&self.rerouted);
        }
        copied > 0
    }

    /// Leaves in `detour` the portals that go round a bend the other way, between the same two polygons as `fan`.
    /// Returns false if the walker cannot pass that way.
    fn find_detour(&mut self, walker: &Walker, bend: &Bend, fan: &[PlacedEdge]) -> bool {
        self.detour.clear();
        let (mut polygon, last) = (fan[0].polygon, walker.view.across(&fan[fan.len() - 1]));
        while Some(polygon) != last {
            let exit = walker.view.exit_round(polygon, bend.place, bend.turn.opposite());
            let Some((exit, next)) = exit.and_then(|exit| Some((exit, walker.through(&exit)?))) else { return false };
            if self.detour.len() == MAX_FAN {
                return false;
            }
            polygon = next;
            self.detour.push(exit);
        }
        true
    }
}

/// Appends a portal to a corridor. If the portal only leads back through the last one, removes the last one instead.
pub(crate) fn append(corridor: &mut Vec<PlacedEdge>, portal: &PlacedEdge) {
    if corridor.pop_if(|last| last.from == portal.to && last.to == portal.from).is_none() {
        corridor.push(*portal);
    }
}
