//! The costs of the cheapest ways from some places to all of a zone: Dijkstra's algorithm over the zone's portals.
//!
//! Each portal keeps the one window that is cheapest to its midpoint, so the costs are those of taut strings. Where the
//! cost of the ground changes, a portal is cut into short pieces, and strings start afresh from each piece (Steiner
//! points).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::geometry::{TILE, Vector, Xy, min};
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId, PolygonSet, SectorCoord};
use crate::query::search::{PortalWindow, StringTree};
use crate::query::walker::Walker;

/// The longest piece of a portal between areas of different cost, in lattice units.
const PIECE: f64 = TILE as f64 / 5.0;

/// A portal, or a piece of one, seen from the polygon that it leaves.
#[derive(Clone, Copy, Debug)]
struct Portal {
    /// On the left and on the right of a walker who leaves by it.
    ends: [Vector; 2],
    half_length: f32,
    /// The polygon that it leads into, and the same portal seen from there.
    into: u32,
    twin: u32,
    /// The number of its edge in the polygon that it leaves.
    edge: u8,
}

/// The last step of a way into a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predecessor {
    /// The polygon holds the source with this index.
    Source(u32),
    Portal(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Open,
    Crossed,
    /// The twin was crossed first, so crossing this way would only lead back.
    Needless,
}

#[derive(Debug, Default)]
pub(super) struct Geodesics {
    polygons: PolygonSet,
    rates: Vec<f64>,
    /// Where the portals of each polygon start, and then where those of the last end.
    firsts: Vec<u32>,
    portals: Vec<Portal>,
    /// For each portal: the best window through it, the step before it, the cost to its midpoint, and its state.
    windows: Vec<(PortalWindow, Predecessor)>,
    tree: StringTree,
    costs: Vec<f32>,
    states: Vec<State>,
    open: BinaryHeap<Reverse<u64>>,
    /// Each source with the number of its polygon.
    sources: Vec<(u32, Vector)>,
}

impl Geodesics {
    /// Lists the polygons and portals of the zone that holds `seed`, and returns how many polygons there are.
    pub fn load_zone(&mut self, walker: &mut Walker, seed: PolygonId) -> u32 {
        self.polygons.clear();
        self.portals.clear();
        self.rates.clear();
        self.firsts.clear();
        self.firsts.push(0);
        self.polygons.insert(seed);
        let sector = SectorCoord::holding(seed);
        while let Some(&polygon) = self.polygons.members().get(self.rates.len()) {
            let rate = walker.relative_cost(polygon);
            for edge in walker.view.edges(polygon) {
                let stays = |edge: &PlacedEdge| {
                    !edge.edge.leaves_tile()
                        || SectorCoord::of(edge.edge.tile_across(polygon.tile.baked()).coord()) == sector
                };
                if let Some(beyond) =
                    Some(&edge).filter(|edge| stays(edge)).and_then(|edge| walker.search_through(edge))
                {
                    let into = self.polygons.insert(beyond);
                    self.add_portal(&edge, into, rate != walker.relative_cost(beyond));
                }
            }
            self.rates.push(rate);
            self.firsts.push(self.portals.len() as u32);
        }
        self.windows.resize(self.portals.len(), (PortalWindow::default(), Predecessor::Source(0)));
        self.rates.len() as u32
    }

    fn add_portal(&mut self, edge: &PlacedEdge, into: usize, changes_cost: bool) {
        let length = (edge.to - edge.from).real().length();
        let count = if changes_cost { (length / PIECE) as u32 + 1 } else { 1 };
        // Measured from the lesser end, so that both polygons cut the edge at the same places.
        let [low, high] = [edge.from.min(edge.to), edge.from.max(edge.to)].map(Xy::real);
        let cut = |number: u32| {
            if number == count { high } else { low + (high - low) * (f64::from(number) / f64::from(count)) }
        };
        for piece in 0..count {
            let [first, last] = if count == 1 { [low, high] } else { [cut(piece), cut(piece + 1)] };
            let ends @ [left, right] = if edge.from < edge.to { [last, first] } else { [first, last] };
            let own = self.portals.len() as u32;
            let mut earlier = self.firsts.get(into..into + 2).map_or(0..0, |range| range[0]..range[1]);
            let twin = earlier.find(|&other| self.portals[other as usize].ends == [right, left]).unwrap_or(own);
            let half_length = length as f32 / (2 * count) as f32;
            self.portals.push(Portal { ends, half_length, into: into as u32, twin, edge: edge.number });
            self.portals[twin as usize].twin = own;
        }
    }

    fn portals_of(&self, polygon: u32) -> Range<usize> {
        self.firsts[polygon as usize] as usize..self.firsts[polygon as usize + 1] as usize
    }

    /// Finds the ways from the nearest of `sources`, which lie in the zone.
    pub fn spread_from(&mut self, sources: impl IntoIterator<Item = Location>) {
        self.costs.clear();
        self.costs.resize(self.portals.len(), f32::INFINITY);
        self.states.clear();
        self.states.resize(self.portals.len(), State::Open);
        self.sources.clear();
        self.tree.clear();
        for (index, Location { polygon, place }) in (0..).zip(sources) {
            let (polygon, place) = (self.polygons.number_of(polygon).unwrap_or(0) as u32, place.real());
            self.sources.push((polygon, place));
            let window = self.tree.open(place, 0.0);
            self.expand(polygon, window, Predecessor::Source(index));
        }
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = entry as u32;
            if self.states[index as usize] == State::Open {
                let Portal { into, twin, .. } = self.portals[index as usize];
                self.states[twin as usize] = State::Needless;
                self.states[index as usize] = State::Crossed;
                self.expand(into, self.windows[index as usize].0, Predecessor::Portal(index));
            }
        }
    }

    #[inline]
    fn expand(&mut self, polygon: u32, window: PortalWindow, step: Predecessor) {
        let rate = self.rates[polygon as usize];
        for index in self.portals_of(polygon) {
            if self.states[index] != State::Open {
                continue;
            }
            let Portal { ends: ends @ [left, right], half_length, into, .. } = self.portals[index];
            let (midpoint, rate_beyond) = ((left + right) * 0.5, self.rates[into as usize]);
            // A string leaves costly ground by the shortest way, and only then turns along the portal.
            let root = if rate_beyond < rate { self.tree[window.apex].place.nearest_on(left, right) } else { midpoint };
            let to_root = self.tree.cost_to(window, root, rate);
            let cost =
                if rate_beyond < rate { to_root + rate_beyond * (midpoint - root).length() } else { to_root } as f32;
            if cost < self.costs[index] {
                let onward = if rate_beyond == rate {
                    self.tree.through(window, ends, rate)
                } else {
                    self.tree.open(root, to_root)
                };
                (self.costs[index], self.windows[index]) = (cost, (onward, step));
                // A long portal has its turn early, since its near end may lead on to much else.
                let turn = (cost - 0.5 * half_length * min(rate, rate_beyond) as f32).max(1.0);
                self.open.push(Reverse(u64::from(turn.to_bits()) << 32 | index as u64));
            }
        }
    }

    /// The cost of the way to a location of the zone, and the way's last step.
    pub fn way_to(&self, Location { polygon, place }: Location) -> (f32, Predecessor) {
        let (polygon, place) = (self.polygons.number_of(polygon).unwrap_or(0) as u32, place.real());
        let (rate, mut best) = (self.rates[polygon as usize], (f64::INFINITY, Predecessor::Source(0)));
        for (index, &(_, source)) in (0..).zip(&self.sources).filter(|(_, source)| source.0 == polygon) {
            let cost = rate * (place - source).length();
            best = if cost <= best.0 { (cost, Predecessor::Source(index)) } else { best };
        }
        for entry in self.portals[self.portals_of(polygon)].iter().map(|portal| portal.twin) {
            if self.states[entry as usize] == State::Crossed {
                let cost = self.tree.cost_to(self.windows[entry as usize].0, place, rate);
                best = if cost < best.0 { (cost, Predecessor::Portal(entry)) } else { best };
            }
        }
        (best.0 as f32, best.1)
    }

    /// The steps of a way, from its last step back to its source.
    fn steps_back(&self, last: Predecessor) -> impl Iterator<Item = Predecessor> {
        std::iter::successors(Some(last), |&step| match step {
            Predecessor::Portal(portal) => Some(self.windows[portal as usize].1),
            Predecessor::Source(_) => None,
        })
    }

    /// The numbers of the edges by which a walk leaves each polygon, from the end of a way back to its source.
    pub fn edges_back(&self, last: Predecessor) -> impl Iterator<Item = u8> {
        self.steps_back(last).filter_map(|step| match step {
            Predecessor::Portal(portal) => Some(self.portals[self.portals[portal as usize].twin as usize].edge),
            Predecessor::Source(_) => None,
        })
    }

    /// The index of the source that a way comes from.
    pub fn source_of(&self, last: Predecessor) -> usize {
        if let Some(Predecessor::Source(index)) = self.steps_back(last).last() { index as usize } else { 0 }
    }
}
