//! Builds the shortest path map by continuous Dijkstra (Mitchell, Mount and Papadimitriou, 1987): windows propagate
//! from polygon to polygon, backwards from the targets, in order of a lower bound on their cost.
//!
//! Unlike in that paper, a window is never trimmed to an interval. It spans its whole portal, and is kept if some
//! probed point of the portal is cheaper through it than through every earlier window.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::ids::{RootId, SourceId, WindowId};
use super::path_map::{Arrival, Parent, PathMap, Root, RootKind, Source, SourceKind, Window, angle};
use super::wavefront;
use crate::geometry::{Vector, Xy, max, min};
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId};
use crate::query::links::{LinkEnds, MoveSource};
use crate::query::walker::{Direction, Walker};

/// Bounds the memory of a field. Sources and the pieces of wavefronts count towards it too.
const MAX_WINDOWS: usize = 250_000;
/// Bounds the time of the search where very many windows meet.
const MAX_COMPARISONS: usize = 20_000_000;
/// A new window must beat the others by the cost of this many lattice units.
const MARGIN: f64 = 2.0;
/// How often a portal is halved in the search for a point where a new window wins.
const MAX_HALVINGS: u32 = 5;

/// Maps the ground within `range` of the targets. If a limit or `proceed` stops the search early, also returns the
/// range that is covered.
pub(crate) fn build_map(
    walker: &mut Walker,
    moves: &mut dyn MoveSource,
    targets: &[Option<Location>],
    range: f64,
    proceed: &mut dyn FnMut() -> bool,
) -> (PathMap, Option<f64>) {
    Propagation::new(walker, moves, range).run(targets, proceed)
}

/// What the queue holds. At equal cost, portals are crossed before sources start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// Continue a window across the edge of its polygon that has this number.
    Cross(WindowId, u8),
    /// Open the first window of a source.
    Start(SourceId),
}

/// The new window is the cheapest at some point of its portal.
struct Wins;

/// How a new window compares with the polygon's other windows at one point of its portal.
#[derive(Clone, Copy)]
struct Probe {
    along: f64,
    /// How much more the new window costs than the cheapest of the others.
    excess: f64,
    /// The derivative of `excess` along the portal.
    slope: f64,
    /// The cheapest of the others.
    best: Option<WindowId>,
}

struct Propagation<'a, 'mesh, 'flood> {
    walker: &'a mut Walker<'mesh, 'flood>,
    moves: &'a mut dyn MoveSource,
    range: f64,
    map: PathMap,
    /// Keyed by the bits of a lower bound on the cost of the window that the event would add.
    open: BinaryHeap<Reverse<(u64, Event)>>,
    link_ends: Option<LinkEnds>,
    /// For each link end, the lowest cost at which its link has been taken.
    link_costs: Vec<f64>,
    /// The existing windows into the polygon that is being entered.
    others: Vec<WindowId>,
    /// How many pairs of windows have been compared.
    comparisons: usize,
}

impl<'a, 'mesh, 'flood> Propagation<'a, 'mesh, 'flood> {
    fn new(walker: &'a mut Walker<'mesh, 'flood>, moves: &'a mut dyn MoveSource, range: f64) -> Self {
        let (link_ends, map) = (walker.has_links_or_moves().then(LinkEnds::default), PathMap::default());
        Self {
            walker,
            moves,
            range,
            map,
            open: BinaryHeap::new(),
            link_ends,
            link_costs: Vec::new(),
            others: Vec::new(),
            comparisons: 0,
        }
    }

    fn run(mut self, targets: &[Option<Location>], proceed: &mut dyn FnMut() -> bool) -> (PathMap, Option<f64>) {
        for (target, location) in targets.iter().enumerate().filter_map(|(target, &location)| Some((target, location?)))
        {
            self.offer(Source { location, cost: 0.0, target, kind: SourceKind::Target });
        }
        while let Some(Reverse((lower_bound, event))) = self.open.pop() {
            let size = self.map.windows.len() + self.map.sources.len() + self.map.pieces.len() / 4;
            if size >= MAX_WINDOWS || self.comparisons >= MAX_COMPARISONS || !proceed() {
                return (self.map, Some(f64::from_bits(lower_bound)));
            }
            let window = match event {
                Event::Cross(parent, number) => self.cross(parent, number),
                Event::Start(source) => self.start(source),
            };
            if let Some(window) = window {
                let id = self.map.add_window(window);
                self.expand(id, &window, f64::from_bits(lower_bound));
                self.take_links(&window);
            }
        }
        (self.map, None)
    }

    fn offer(&mut self, source: Source) {
        self.open.push(Reverse((source.cost.to_bits(), Event::Start(self.map.sources.push(source)))));
    }

    /// The window from a source into its own polygon, unless another window reaches the source as cheaply.
    fn start(&mut self, source: SourceId) -> Option<Window> {
        let Source { location: Location { polygon, place: entry }, cost, .. } = self.map.sources[source];
        let (map, place, rate) = (&mut self.map, entry.real(), self.walker.cost(polygon));
        if map.windows_to(polygon).any(|(_, other)| map.arrival(other, place).cost <= cost) {
            return None;
        }
        let (heading, window) = (Vector::default(), map.windows.next_id());
        let root = map.roots.push(Root { place, heading, cost, turn_cost: 0.0, window, kind: RootKind::Source });
        Some(Window { polygon, parent: None, ends: [root; 2], source, rate, sibling: None })
    }

    /// Queues the windows that continue a window whose own lower bound is `parent_bound`.
    fn expand(&mut self, id: WindowId, window: &Window, parent_bound: f64) {
        let (view, walker, map) = (self.walker.view, &mut *self.walker, &self.map);
        let mut last: Option<(Xy, Arrival)> = None;
        for edge in view.edges(window.polygon) {
            let Some(into) = walker.search_through(&edge) else { continue };
            // Going straight back pays only to get off costlier ground for a while.
            if window.parent.is_some_and(|parent| parent.portal == edge.number) && walker.cost(into) <= window.rate {
                continue;
            }
            let right = last
                .filter(|last| last.0 == edge.from)
                .map_or_else(|| map.arrival(window, edge.from.real()), |it| it.1);
            let left = map.arrival(window, edge.to.real());
            last = Some((edge.to, left));
            let lower_bound = max(minimum_on(&edge, [right, left], window.rate).1, parent_bound);
            if lower_bound <= self.range {
                self.open.push(Reverse((lower_bound.to_bits(), Event::Cross(id, edge.number))));
            }
        }
    }

    /// Queues a source at the far end of each link that leads into a window's polygon.
    fn take_links(&mut self, window: &Window) {
        let Some(mut link_ends) = self.link_ends.take() else { return };
        let mut next = link_ends.first_at(self.walker, self.moves, window.polygon);
        self.link_costs.resize(link_ends.all.len(), self.range);
        while let Some(number) = next {
            let link_end = &link_ends.all[number];
            next = link_end.next;
            let Some((traversal, own_cost)) = link_end.way(self.walker, Direction::Backward) else { continue };
            let (near, cost) = (link_end.near, self.map.arrival(window, link_end.near.place.real()).cost + own_cost);
            if cost < self.link_costs[number]
                && let Some(location) = link_ends.far_location(self.walker, number)
            {
                self.link_costs[number] = cost;
                let kind = SourceKind::Link { traversal, exit: near };
                self.offer(Source { location, cost, kind, ..self.map.sources[window.source] });
            }
        }
        self.link_ends = Some(link_ends);
    }

    /// The window that continues `parent` across an edge of its polygon, unless the existing windows beyond dominate
    /// it.
    fn cross(&mut self, parent: WindowId, number: u8) -> Option<Window> {
        let (view, from) = (self.walker.view, self.map.windows[parent]);
        let edge = view.edge(from.polygon, number);
        let polygon = view.across(&edge)?;
        let portal = view.edges(polygon).find(|back| back.from == edge.to && back.to == edge.from)?.number;
        let (rate, roots, pieces) = (self.walker.cost(polygon), self.map.roots.len(), self.map.pieces.len());
        let mut window = Window { polygon, parent: Some(Parent { window: parent, portal }), rate, ..from };
        // The window is compared in the form in which it would be kept, with its wavefront. Otherwise a copy of a kept
        // window could beat that window again and again.
        if rate != from.rate {
            window.ends = self.add_wavefront(&from, &edge, polygon);
        }
        let arrivals @ [right, left] = [edge.from, edge.to].map(|end| self.map.arrival(&window, end.real()));
        self.others.clear();
        self.others.extend(self.map.windows_to(polygon).map(|(other, _)| other));
        self.comparisons += self.others.len();
        if !(self.others.is_empty() || self.wins(&window, &edge, arrivals)) {
            self.map.roots.truncate(roots);
            self.map.pieces.truncate(pieces);
            return None;
        }
        window.ends =
            [(window.ends[0], edge.to, left), (window.ends[1], edge.from, right)].map(|(known, place, arrival)| {
                let is_shared = self.map.roots[known].place == place.real();
                if is_shared { known } else { self.add_vertex(parent, from.polygon, place, arrival) }
            });
        Some(window)
    }

    /// Adds a root at a vertex of a window's polygon, given how the path arrives there.
    fn add_vertex(
        &mut self,
        window: WindowId,
        polygon: PolygonId,
        vertex: Xy,
        Arrival { cost, root, heading, .. }: Arrival,
    ) -> RootId {
        // With area costs or avoided areas, paths also bend at vertices that touch no wall, where the radius adds no
        // arc. Without them, a path that bends there is never the cheapest, so the test is skipped.
        let walker = &*self.walker;
        let may_be_open = walker.has_costs() || walker.filter().avoided != 0;
        let is_open = may_be_open && walker.view.wall_ending_at(polygon, vertex).is_none();
        let turn_cost = if is_open { 0.0 } else { walker.radius() * walker.cost(polygon) };
        let kind = RootKind::Vertex { parent: root };
        self.map.roots.push(Root { place: vertex.real(), heading, cost, turn_cost, window, kind })
    }

    /// Makes an edge a wavefront, for the window that is about to be added. Returns the roots at the edge's left and
    /// right end.
    fn add_wavefront(&mut self, from: &Window, edge: &PlacedEdge, into: PolygonId) -> [RootId; 2] {
        let (place, whole, rate) = (edge.from.real(), (edge.to - edge.from).real(), self.walker.cost(into));
        let (heading, window, mut pieces) = (whole.unit(), self.map.windows.next_id(), Vec::new());
        wavefront::approximate(&mut pieces, whole.length(), rate, |along| {
            self.map.arrival(from, place + heading * along).cost
        });
        let first = self.map.pieces.len() as u32;
        self.map.pieces.append(&mut pieces);
        let kind = RootKind::Wavefront(first..self.map.pieces.len() as u32);
        let wavefront = self.map.roots.push(Root { place, heading, cost: 0.0, turn_cost: 0.0, window, kind });
        [edge.to, edge.from]
            .map(|end| self.add_vertex(window, into, end, self.map.arrival_from(wavefront, rate, end.real())))
    }

    /// Whether a new window beats all the others at some point of the edge that it crosses.
    fn wins(&self, window: &Window, edge: &PlacedEdge, arrivals: [Arrival; 2]) -> bool {
        let (map, origin, whole) = (&self.map, edge.from.real(), (edge.to - edge.from).real());
        let (length, rate) = (whole.length(), window.rate);
        let axis = whole * (1.0 / length);
        // At an end of the portal, the path that has already turned farther towards that side has less of an arc still
        // to come.
        let compare = |along: f64, place: Vector, own: Arrival, side: f64| {
            let mut probe = Probe { along, excess: f64::NEG_INFINITY, slope: 0.0, best: None };
            let mut is_beaten = false;
            for &id in &self.others {
                let other = map.arrival(&map.windows[id], place);
                let (excess, is_ahead) = (own.cost - other.cost, other.heading.cross(own.heading) * side > 0.0);
                let saving =
                    if is_ahead { rate * self.walker.radius() * angle(other.heading, own.heading) } else { 0.0 };
                is_beaten |= excess - saving > -MARGIN * rate - 1e-9 * own.cost;
                if excess > probe.excess {
                    let slope = rate * (own.heading - other.heading).dot(axis);
                    probe = Probe { along, excess, slope, best: Some(id) };
                }
            }
            if is_beaten { ControlFlow::Continue(probe) } else { ControlFlow::Break(Wins) }
        };
        let probe = |along: f64| {
            let place = origin + axis * along;
            compare(along, place, map.arrival(window, place), 0.0)
        };
        let search = || {
            let right = compare(0.0, origin, arrivals[0], -1.0)?;
            let left = compare(length, edge.to.real(), arrivals[1], 1.0)?;
            let (max_slope, cheapest) = (2.0 * rate, minimum_on(edge, arrivals, rate).0 * length);
            if cheapest > 0.0 && cheapest < length {
                let cheapest = probe(cheapest)?;
                search_between([right, cheapest], max_slope, &probe, MAX_HALVINGS)?;
                return search_between([cheapest, left], max_slope, &probe, MAX_HALVINGS);
            }
            search_between([right, left], max_slope, &probe, MAX_HALVINGS)
        };
        search().is_break()
    }
}

/// Bisects between two points where a new window loses, in search of a point where it wins. Such a point is sought only
/// where the cheapest other window changes, or where the excess falls away from both ends.
fn search_between(
    ends: [Probe; 2],
    max_slope: f64,
    probe: &impl Fn(f64) -> ControlFlow<Wins, Probe>,
    halvings: u32,
) -> ControlFlow<Wins> {
    let [first, last] = ends;
    if halvings == 0
        || first.excess + last.excess >= max_slope * (last.along - first.along)
        || (first.best == last.best && !(first.slope < -1e-6 * max_slope && last.slope > 1e-6 * max_slope))
    {
        return ControlFlow::Continue(());
    }
    let middle = probe(0.5 * (first.along + last.along))?;
    search_between([first, middle], max_slope, probe, halvings - 1)?;
    search_between([middle, last], max_slope, probe, halvings - 1)
}

/// Estimates where the cost along an edge is lowest, as a fraction of the edge, and returns a lower bound on that cost.
/// The cost is convex, so it lies above its tangents at the two ends.
fn minimum_on(edge: &PlacedEdge, [first, last]: [Arrival; 2], rate: f64) -> (f64, f64) {
    let [falling, rising] = [first, last].map(|end| rate * end.heading.dot((edge.to - edge.from).real()));
    let ends = if first.cost <= last.cost { (0.0, first.cost) } else { (1.0, last.cost) };
    if falling >= 0.0 || rising <= 0.0 {
        return ends;
    }
    let fraction = min(max((first.cost - last.cost + rising) / (rising - falling), 0.0), 1.0);
    (fraction, min(first.cost + falling * fraction, ends.1))
}
