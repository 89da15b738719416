//! The search that fills a chart: Dijkstra's, backwards from the targets, over ways in place of nodes.
//!
//! A way is kept only if it is the cheapest so far to some point of its portal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::gaps;
use super::path_map::{Knot, NONE, PathMap, Reading, Source, Way, angle};
use super::wavefront;
use crate::geometry::{Vector, Xy, max, min};
use crate::mesh::{PlacedEdge, PolygonGraph, PolygonId};
use crate::query::blockages::Blockages;
use crate::query::links::LinkEnds;
use crate::query::walker::{Direction, Location, Walker};

/// Bounds the memory of a field. Sources and strips count too.
const MAX_WAYS: usize = 250_000;
/// Bounds the time of its search, where very many ways meet.
const MAX_CONTESTS: usize = 20_000_000;
/// A way must win by the cost of so many lattice units.
const MARGIN: f64 = 2.0;
/// How often a portal is halved in the search for a point where a way wins.
const MAX_HALVINGS: u32 = 5;

/// Charts the ground within `range` of the targets. If it has to stop short, it also gives the range that it covers.
pub(crate) fn survey(walker: &mut Walker, targets: &[Option<Location>], range: f64) -> (PathMap, Option<f64>) {
    let (map, cut_at) = Spread::new(walker, range, Blockages::default()).run(targets);
    let gaps = (walker.filter().avoided != 0).then(|| gaps::beside(walker, map.polygons.members()));
    let Some(gaps) = gaps.filter(Blockages::has_gaps) else { return (map, cut_at) };
    drop(map);
    // Gaps only shut ways, so the second search keeps to the ground of the first.
    let (map, cut_again) = Spread::new(walker, cut_at.unwrap_or(range), gaps).run(targets);
    (map, cut_again.or(cut_at))
}

/// How a way compares with its rivals at one point of its portal.
#[derive(Clone, Copy)]
struct Probe {
    along: f64,
    /// How much dearer it is than the best of them, and how that changes along the portal.
    excess: f64,
    slope: f64,
    best: u32,
}

struct Spread<'a, 'mesh, 'flood> {
    walker: &'a mut Walker<'mesh, 'flood>,
    range: f64,
    map: PathMap,
    /// The bits of the least cost that a way could have, its parent and the parent's edge; or no parent and a source.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    link_ends: Option<LinkEnds>,
    /// By hop, the least cost at which it has been taken.
    tolls: Vec<f64>,
    rivals: Vec<u32>,
    /// How many there have been in all.
    contests: usize,
}

impl<'a, 'mesh, 'flood> Spread<'a, 'mesh, 'flood> {
    fn new(walker: &'a mut Walker<'mesh, 'flood>, range: f64, gaps: Blockages) -> Self {
        let (link_ends, mut map) = ((walker.has_links()).then(LinkEnds::default), PathMap::default());
        map.gaps = gaps;
        Self {
            walker,
            range,
            map,
            open: BinaryHeap::new(),
            link_ends,
            tolls: Vec::new(),
            rivals: Vec::new(),
            contests: 0,
        }
    }

    fn run(mut self, targets: &[Option<Location>]) -> (PathMap, Option<f64>) {
        for (target, location) in targets.iter().enumerate().filter_map(|(target, &location)| Some((target, location?)))
        {
            self.offer(Source { location, cost: 0.0, target, link: None });
        }
        while let Some(Reverse((least, parent, number))) = self.open.pop() {
            let size = self.map.ways.len() + self.map.sources.len() + self.map.strips.len() / 4;
            if size >= MAX_WAYS || self.contests >= MAX_CONTESTS {
                return (self.map, Some(f64::from_bits(least)));
            }
            let way = if parent == NONE { self.start(number) } else { self.cross(parent, number as u8) };
            if let Some(way) = way {
                self.map.add_way(way);
                self.expand(&way, f64::from_bits(least));
                self.take_links(&way);
            }
        }
        (self.map, None)
    }

    fn offer(&mut self, source: Source) {
        self.open.push(Reverse((source.cost.to_bits(), NONE, self.map.sources.len() as u32)));
        self.map.sources.push(source);
    }

    /// The way from a source into its own polygon, unless another comes there as cheaply.
    fn start(&mut self, source: u32) -> Option<Way> {
        let Source { location: Location { polygon, place: door }, cost, .. } = self.map.sources[source as usize];
        let (map, place, rate) = (&mut self.map, door.real(), self.walker.cost(polygon));
        if map.ways_to(polygon, place).any(|(_, rival)| map.read(rival, place).cost <= cost) {
            return None;
        }
        let (heading, way) = (Vector::default(), map.ways.len() as u32);
        let knot = map.tie(Knot { place, heading, cost, girth: 0.0, parent: NONE, way, strips: 0..0 });
        Some(Way { polygon, parent: NONE, portal: 0, ends: [knot; 2], door, source, rate, sibling: NONE })
    }

    /// Opens the ways that continue the latest one, whose least cost is `floor`.
    fn expand(&mut self, way: &Way, floor: f64) {
        let (view, walker, map) = (self.walker.view, &mut *self.walker, &self.map);
        // Otherwise a strip along a wall could promise cheap or allowed ground that has no room.
        let minds_areas = walker.has_costs() || walker.filter().avoided != 0;
        let mut last: Option<(Xy, Reading)> = None;
        for edge in view.edges(way.polygon) {
            let Some(into) = walker.through(&edge) else { continue };
            // Going straight back helps only to get off dearer ground for a while.
            if (way.parent != NONE && edge.number == way.portal && walker.cost(into) <= way.rate)
                || (minds_areas && walker.is_kept_off(&edge))
                || map.is_parted(way, gaps::door(walker, &map.gaps, &edge).real())
            {
                continue;
            }
            let right =
                last.filter(|last| last.0 == edge.from).map_or_else(|| map.read(way, edge.from.real()), |it| it.1);
            let left = map.read(way, edge.to.real());
            last = Some((edge.to, left));
            let least = max(lowest(&edge, [right, left], way.rate).1, floor);
            if least <= self.range {
                self.open.push(Reverse((least.to_bits(), map.ways.len() as u32 - 1, edge.number.into())));
            }
        }
    }

    /// Opens the far ends of the links that lead into a way's polygon.
    fn take_links(&mut self, way: &Way) {
        let Some(mut link_ends) = self.link_ends.take() else { return };
        let mut next = link_ends.first_at(self.walker, way.polygon);
        self.tolls.resize(link_ends.all.len(), self.range);
        while let Some(number) = next {
            let hop = &link_ends.all[number];
            let (id, near) = (hop.link.id, hop.near);
            let cost = self.map.read(way, near.place.real()).cost + hop.link.cost;
            next = hop.next;
            if cost < self.tolls[number]
                && self.walker.may_leave_by(&hop.link, hop.end, Direction::Backward)
                && !self.map.is_parted(way, near.place.real())
                && let Some(location) = link_ends.far_location(self.walker, number)
            {
                self.tolls[number] = cost;
                self.offer(Source { location, cost, link: Some((id, near)), ..self.map.sources[way.source as usize] });
            }
        }
        self.link_ends = Some(link_ends);
    }

    /// The way that continues another across one of its edges, if it is needed.
    fn cross(&mut self, parent: u32, number: u8) -> Option<Way> {
        let (view, from) = (self.walker.view, self.map.ways[parent as usize]);
        let edge = view.edge(from.polygon, number);
        let polygon = view.across(&edge)?;
        let portal = view.edges(polygon).find(|back| back.from == edge.to && back.to == edge.from)?.number;
        let (rate, knots, strips) = (self.walker.cost(polygon), self.map.knots.len(), self.map.strips.len());
        let door = gaps::door(self.walker, &self.map.gaps, &edge);
        let mut way = Way { polygon, parent, portal, door, rate, ..from };
        // It is judged as it would be kept, or a copy of it could beat it again and again.
        if rate != from.rate {
            way.ends = self.lay_front(&from, &edge, polygon);
        }
        let readings @ [right, left] = [edge.from, edge.to].map(|end| self.map.read(&way, end.real()));
        self.rivals.clear();
        self.rivals.extend(self.map.ways_to(polygon, door.real()).map(|(rival, _)| rival));
        self.contests += self.rivals.len();
        if !(self.rivals.is_empty() || self.wins(&way, &edge, readings)) {
            self.map.knots.truncate(knots);
            self.map.strips.truncate(strips);
            return None;
        }
        way.ends = [(way.ends[0], edge.to, left), (way.ends[1], edge.from, right)].map(|(known, place, reading)| {
            let is_shared = self.map.knots[known as usize].place == place.real();
            if is_shared { known } else { self.tie(parent, from.polygon, place, reading) }
        });
        Some(way)
    }

    /// Ties a knot at a vertex of a way's polygon.
    fn tie(&mut self, way: u32, polygon: PolygonId, vertex: Xy, Reading { cost, knot, heading, .. }: Reading) -> u32 {
        // Among areas, strings also bend where there is no wall. Otherwise those that do so lose anyway.
        let walker = &*self.walker;
        let is_open = (walker.has_costs() || walker.filter().avoided != 0)
            && walker.view.wall_ending_at(polygon, vertex).is_none();
        let girth = if is_open { 0.0 } else { walker.radius() * walker.cost(polygon) };
        self.map.tie(Knot { place: vertex.real(), heading, cost, girth, parent: knot, way, strips: 0..0 })
    }

    /// Makes a front of an edge, for the way that is about to be added. Gives the knots at its ends.
    fn lay_front(&mut self, from: &Way, edge: &PlacedEdge, into: PolygonId) -> [u32; 2] {
        let (place, whole, rate) = (edge.from.real(), (edge.to - edge.from).real(), self.walker.cost(into));
        let (heading, way, mut strips) = (whole.unit(), self.map.ways.len() as u32, Vec::new());
        wavefront::lay(&mut strips, whole.length(), rate, |along| self.map.read(from, place + heading * along).cost);
        let first = self.map.strips.len() as u32;
        self.map.strips.append(&mut strips);
        let strips = first..self.map.strips.len() as u32;
        let wavefront = self.map.tie(Knot { place, heading, cost: 0.0, girth: 0.0, parent: NONE, way, strips });
        [edge.to, edge.from].map(|end| self.tie(way, into, end, self.map.read_from(wavefront, rate, end.real())))
    }

    /// Whether a way beats all of the rivals somewhere on the edge that it crosses.
    fn wins(&self, way: &Way, edge: &PlacedEdge, readings: [Reading; 2]) -> bool {
        let (map, origin, whole) = (&self.map, edge.from.real(), (edge.to - edge.from).real());
        let (length, rate) = (whole.length(), way.rate);
        let axis = whole * (1.0 / length);
        // None for a win. At an end, the way that has already turned more towards that side has less of an arc to come.
        let compare = |along: f64, place: Vector, own: Reading, side: f64| {
            let mut probe = Probe { along, excess: f64::NEG_INFINITY, slope: 0.0, best: NONE };
            let mut is_beaten = false;
            for &best in &self.rivals {
                let rival = map.read(&map.ways[best as usize], place);
                let (excess, is_ahead) = (own.cost - rival.cost, rival.heading.cross(own.heading) * side > 0.0);
                let saving =
                    if is_ahead { rate * self.walker.radius() * angle(rival.heading, own.heading) } else { 0.0 };
                is_beaten |= excess - saving > -MARGIN * rate - 1e-9 * own.cost;
                if excess > probe.excess {
                    let slope = rate * (own.heading - rival.heading).dot(axis);
                    probe = Probe { along, excess, slope, best };
                }
            }
            is_beaten.then_some(probe)
        };
        let probe = |along: f64| {
            let place = origin + axis * along;
            compare(along, place, map.read(way, place), 0.0)
        };
        let loses = || {
            let right = compare(0.0, origin, readings[0], -1.0)?;
            let left = compare(length, edge.to.real(), readings[1], 1.0)?;
            let (steepest, foot) = (2.0 * rate, lowest(edge, readings, rate).0 * length);
            if foot > 0.0 && foot < length {
                let foot = probe(foot)?;
                search_between([right, foot], steepest, &probe, MAX_HALVINGS)?;
                return search_between([foot, left], steepest, &probe, MAX_HALVINGS);
            }
            search_between([right, left], steepest, &probe, MAX_HALVINGS)
        };
        loses().is_none()
    }
}

/// None if a way wins between two points where it loses. It can where its rival changes, or where it gains from both.
fn search_between(ends: [Probe; 2], steepest: f64, probe: &impl Fn(f64) -> Option<Probe>, halvings: u32) -> Option<()> {
    let [first, last] = ends;
    if halvings == 0
        || first.excess + last.excess >= steepest * (last.along - first.along)
        || (first.best == last.best && !(first.slope < -1e-6 * steepest && last.slope > 1e-6 * steepest))
    {
        return Some(());
    }
    let middle = probe(0.5 * (first.along + last.along))?;
    search_between([first, middle], steepest, probe, halvings - 1)?;
    search_between([middle, last], steepest, probe, halvings - 1)
}

/// About how far along an edge, from 0 to 1, a cost is least, and a bound on it. The cost is convex, so it lies above
/// its tangents at the two ends.
fn lowest(edge: &PlacedEdge, [first, last]: [Reading; 2], rate: f64) -> (f64, f64) {
    let [falling, rising] = [first, last].map(|end| rate * end.heading.dot((edge.to - edge.from).real()));
    let ends = if first.cost <= last.cost { (0.0, first.cost) } else { (1.0, last.cost) };
    if falling >= 0.0 || rising <= 0.0 {
        return ends;
    }
    let fraction = min(max((first.cost - last.cost + rising) / (rising - falling), 0.0), 1.0);
    (fraction, min(first.cost + falling * fraction, ends.1))
}
