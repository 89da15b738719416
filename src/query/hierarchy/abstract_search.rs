//! The abstract search: A* from entrance to entrance, which finds the stops of a long path.
//!
//! Each cluster's table gives the distances between its entrances. The start, the goal and the ends of links are joined
//! to the entrances of their clusters by straight lines. [`Corrections`] raises the distances that have proved too
//! short.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::corrections::{Corrections, Stop};
use crate::geometry::Xy;
use crate::member::Id;
use crate::mesh::{End, EntranceTable, IndexedSet, PlacedLink};
use crate::overlay::OverlayView;
use crate::query::links::links_in;
use crate::query::search::Heuristic;
use crate::query::walker::{Direction, Location, Walker};

/// The weight of the heuristic. Paths between entrances are seldom straighter than this.
const HEURISTIC_WEIGHT: f32 = 1.02;
/// A cluster's nodes are scanned this many at a time, and padded to a multiple of this.
const LANES: usize = 4;

/// The heuristic of an abstract search, and whether the search takes links.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// Already aimed at the goal.
    pub heuristic: &'a Heuristic,
    pub has_links: bool,
}

/// The part of an abstract path that lies within one cluster.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    /// The link that leads here from the previous stage, and the end at which the link is entered.
    pub link: Option<(Arc<PlacedLink>, End)>,
    pub ends: [Stop; 2],
    pub cost: f64,
}

/// A stop that is not an entrance.
#[derive(Debug)]
struct Extra {
    /// On the baked mesh.
    location: Location,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Start,
    Goal,
    LinkEnd(Arc<PlacedLink>, End),
}

/// A cluster that the search has entered.
#[derive(Clone, Debug)]
struct OpenCluster {
    cluster: Xy,
    entrances: usize,
    extras: Range<usize>,
    /// The node of its first stop.
    first: usize,
    /// The key of the cluster's entry in the open list. None of its open stops has a lower f-score.
    best: f32,
}

impl OpenCluster {
    fn stops(&self) -> usize {
        self.entrances + self.extras.len()
    }

    fn nodes(&self) -> Range<usize> {
        self.first..self.first + self.stops().next_multiple_of(LANES)
    }
}

/// An expanded stop, from which stages lead to the other stops of its cluster.
#[derive(Clone, Copy, Debug)]
struct Departure {
    from: Stop,
    /// Where the stage before ended, if there was one.
    parent: Option<Stop>,
    cost: f32,
}

#[derive(Debug, Default)]
pub(crate) struct AbstractSearch {
    pub stages: Vec<Stage>,
    /// Links that the walker cannot take.
    pub unusable_links: Vec<Id>,
    /// The column and row of each open cluster.
    clusters: IndexedSet<Xy>,
    open_clusters: Vec<OpenCluster>,
    extras: Vec<Extra>,
    ends: [Location; 2],
    /// The g-score of each node, negated once the node is closed.
    costs: Vec<f32>,
    /// The weighted heuristic of each node.
    heuristics: Vec<f32>,
    /// For each node, the index of the departure that gave its g-score.
    arrivals: Vec<u32>,
    departures: Vec<Departure>,
    /// The open list holds clusters, keyed by the bits of their best f-score. A stop is improved too often to have its
    /// own entry.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    corrections: Corrections,
    lengths: Vec<f32>,
}

/// The f-score of a node. For a closed node it is NaN, which is never the minimum.
#[inline]
fn f_score(cost: f32, rest: f32) -> f32 {
    f32::from_bits((cost + rest).to_bits() | (cost.to_bits().cast_signed() >> 31).cast_unsigned())
}

impl AbstractSearch {
    /// Resets the search for a new query.
    pub fn start(&mut self, walker: &Walker, ends: [Location; 2]) {
        self.ends = ends.map(|end| Location { polygon: walker.view.baked(end.polygon), ..end });
        self.unusable_links.clear();
        self.clusters.clear();
        self.open_clusters.clear();
        self.extras.clear();
        self.costs.clear();
        self.heuristics.clear();
        self.corrections.clear();
    }

    fn open_cluster(&mut self, walker: &Walker, cluster: Xy, aim: Aim<'_>) -> Option<u32> {
        let (entrances, Aim { heuristic, has_links }) = (&walker.mesh.entrances(cluster)?.entrances, aim);
        let number = self.clusters.insert(cluster);
        if number == self.open_clusters.len() {
            let first_extra = self.extras.len();
            let ends = self.ends.into_iter().zip([Role::Start, Role::Goal]);
            let here = ends.filter(|(location, _)| OverlayView::cluster(location.polygon) == cluster);
            self.extras.extend(here.map(|(location, role)| Extra { location, role }));
            if has_links {
                self.extras.extend(links_in(walker.view, cluster).map(|(link, end)| {
                    let location = Location { polygon: link[end].polygon, place: link[end].place };
                    Extra { location, role: Role::LinkEnd(link, end) }
                }));
            }
            let (extras, first) = (first_extra..self.extras.len(), self.costs.len());
            let locations =
                entrances.iter().map(|entrance| Location { polygon: entrance.polygon, place: entrance.place });
            self.heuristics.extend(
                locations.chain(self.extras[extras.clone()].iter().map(|extra| extra.location)).map(|location| {
                    HEURISTIC_WEIGHT
                        * heuristic.estimate(heuristic.beacon_list(walker, location.polygon), location.place.real())
                            as f32
                }),
            );
            self.heuristics.resize(self.heuristics.len().next_multiple_of(LANES), 0.0);
            self.costs.resize(self.heuristics.len(), f32::INFINITY);
            self.arrivals.resize(self.heuristics.len(), 0);
            self.open_clusters.push(OpenCluster {
                cluster,
                entrances: entrances.len(),
                extras,
                first,
                best: f32::INFINITY,
            });
        }
        Some(number as u32)
    }

    fn extra(&self, stop: Stop) -> Option<&Extra> {
        let cluster_index = &self.open_clusters[stop.cluster_index as usize];
        Some(&self.extras[cluster_index.extras.start + (stop.number as usize).checked_sub(cluster_index.entrances)?])
    }

    fn entrances<'a>(&self, walker: &Walker<'a, '_>, cluster_index: u32) -> &'a EntranceTable {
        match walker.mesh.entrances(self.open_clusters[cluster_index as usize].cluster) {
            Some(entrances) => entrances,
            None => unreachable!("only a cluster with entrances is opened"),
        }
    }

    /// Where a stop lies on the baked mesh.
    pub fn location(&self, walker: &Walker, stop: Stop) -> Location {
        self.location_among(self.entrances(walker, stop.cluster_index), stop)
    }

    #[inline]
    fn location_among(&self, entrances: &EntranceTable, stop: Stop) -> Location {
        match entrances.entrances.get(stop.number as usize) {
            Some(entrance) => Location { polygon: entrance.polygon, place: entrance.place },
            None => self.extra(stop).map(|extra| extra.location).unwrap_or_default(),
        }
    }

    fn find_extra(&self, cluster_index: u32, is_it: impl Fn(&Role) -> bool) -> Option<Stop> {
        let OpenCluster { entrances, extras, .. } = &self.open_clusters[cluster_index as usize];
        let number = entrances + self.extras[extras.clone()].iter().position(|extra| is_it(&extra.role))?;
        Some(Stop { cluster_index, number: number as u32 })
    }

    fn node(&self, stop: Stop) -> usize {
        self.open_clusters[stop.cluster_index as usize].first + stop.number as usize
    }

    /// Leaves the cheapest abstract path in `stages`. Returns whether there is one.
    pub fn run(&mut self, walker: &Walker, aim: Aim<'_>) -> bool {
        self.costs.fill(f32::INFINITY);
        self.open_clusters.iter_mut().for_each(|cluster_index| cluster_index.best = f32::INFINITY);
        self.departures.clear();
        self.open.clear();
        let start_cluster = self.open_cluster(walker, OverlayView::cluster(self.ends[0].polygon), aim);
        let Some(from) = start_cluster.and_then(|cluster| self.find_extra(cluster, |role| matches!(role, Role::Start)))
        else {
            return false;
        };
        self.relax_from(walker, Departure { from, parent: None, cost: 0.0 });
        while let Some(Reverse((estimate, cluster_index))) = self.open.pop() {
            if estimate != self.open_clusters[cluster_index as usize].best.to_bits() {
                continue;
            }
            let nodes = self.open_clusters[cluster_index as usize].nodes();
            let is_best = |(&cost, &rest): (&f32, &f32)| f_score(cost, rest).to_bits() == estimate;
            let best = self.costs[nodes.clone()].iter().zip(&self.heuristics[nodes]).position(is_best);
            let best = best.map(|number| Stop { cluster_index, number: number as u32 });
            let expanded = best.map(|stop| (stop, self.close(stop)));
            self.open_clusters[cluster_index as usize].best = f32::INFINITY;
            self.queue(cluster_index);
            let Some((stop, cost)) = expanded else { continue };
            if matches!(self.extra(stop), Some(Extra { role: Role::Goal, .. })) {
                self.trace(stop);
                return true;
            } else if let Some((from, link_cost)) = self.onward(walker, stop, aim) {
                self.relax_from(walker, Departure { from, parent: Some(stop), cost: cost + link_cost });
            }
        }
        false
    }

    /// Closes a stop, and returns its g-score.
    fn close(&mut self, stop: Stop) -> f32 {
        let node = self.node(stop);
        let cost = self.costs[node].abs();
        self.costs[node] = -cost;
        cost
    }

    /// Pushes a cluster on the open list with its best open stop, unless the cluster has as good an entry.
    fn queue(&mut self, number: u32) {
        let (cluster_index, mut least) = (&mut self.open_clusters[number as usize], [f32::INFINITY; LANES]);
        let [costs, heuristics] =
            [&self.costs, &self.heuristics].map(|all| all[cluster_index.nodes()].as_chunks::<LANES>().0);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        for (costs, heuristics) in costs.iter().zip(heuristics) {
            least = std::array::from_fn(|lane| lesser(f_score(costs[lane], heuristics[lane]), least[lane]));
        }
        let least = least.into_iter().fold(f32::INFINITY, lesser);
        if least < cluster_index.best {
            cluster_index.best = least;
            self.open.push(Reverse((least.to_bits(), number)));
        }
    }

    /// The stop on the far side of an entrance or a link, and the cost of crossing.
    fn onward(&mut self, walker: &Walker, stop: Stop, aim: Aim<'_>) -> Option<(Stop, f32)> {
        let Some(extra) = self.extra(stop) else {
            let (side, number) = self.entrances(walker, stop.cluster_index).side_of(stop.number as usize);
            let cluster_index =
                self.open_cluster(walker, self.open_clusters[stop.cluster_index as usize].cluster + side.step(), aim)?;
            let number = self.entrances(walker, cluster_index).on_side(side.opposite(), number)? as u32;
            return Some((Stop { cluster_index, number }, 0.0));
        };
        let Role::LinkEnd(link, end) = &extra.role else { return None };
        let (id, link_cost, far) = (link.id, link.cost as f32, end.other());
        let is_open = walker.may_leave_by(link, *end, Direction::Forward) && !self.unusable_links.contains(&id);
        let cluster_index =
            self.open_cluster(walker, OverlayView::cluster(is_open.then_some(link[far].polygon)?), aim)?;
        Some((
            self.find_extra(
                cluster_index,
                |role| matches!(role, Role::LinkEnd(link, end) if (link.id, *end) == (id, far)),
            )?,
            link_cost,
        ))
    }

    /// Relaxes the edges from a departure to every stop of its cluster.
    fn relax_from(&mut self, walker: &Walker, departure: Departure) {
        let (from, rate, number) = (departure.from, walker.cheapest() as f32, self.departures.len() as u32);
        self.measure_from(walker, self.entrances(walker, from.cluster_index), from);
        self.departures.push(departure);
        if self.extra(from).is_none() && self.corrections.sources().next().is_none() {
            // Reaching this entrance again would only lead back, which pays only to get round something that a
            // correction has found.
            self.close(from);
        }
        let first = self.open_clusters[from.cluster_index as usize].first;
        for ((known, arrival), length) in
            self.costs[first..].iter_mut().zip(&mut self.arrivals[first..]).zip(&self.lengths)
        {
            let cost = departure.cost + rate * length;
            (*known, *arrival) = if cost < *known { (cost, number) } else { (*known, *arrival) };
        }
        self.queue(from.cluster_index);
    }

    /// Leaves in `lengths` the best known distances from a stop to each stop of its cluster.
    fn measure_from(&mut self, walker: &Walker, entrances: &EntranceTable, from: Stop) {
        let mut lengths = std::mem::take(&mut self.lengths);
        lengths.clear();
        if (from.number as usize) < entrances.entrances.len() {
            let length = |&units: &u16| {
                if units == EntranceTable::NO_WAY { f32::INFINITY } else { f32::from(units) * EntranceTable::UNIT }
            };
            lengths.extend(entrances.distances_from(from.number as usize).iter().map(length));
        }
        let (known, count) = (lengths.len() as u32, self.open_clusters[from.cluster_index as usize].stops() as u32);
        if known < count {
            let component_of =
                |location: Location| walker.mesh.connectivity.within_cluster(location.polygon, walker.filter().width);
            let (source, locations) =
                (self.location_among(entrances, from), (known..count).map(|number| Stop { number, ..from }));
            let component = component_of(source);
            lengths.extend(locations.map(|stop| self.location_among(entrances, stop)).map(|location| {
                if component_of(location) == component {
                    (location.place - source.place).real().length() as f32
                } else {
                    f32::INFINITY
                }
            }));
        }
        self.corrections.correct(from, &mut lengths);
        lengths[from.number as usize] = if from.number < known { 0.0 } else { f32::INFINITY };
        self.lengths = lengths;
    }

    fn trace(&mut self, goal: Stop) {
        self.stages.clear();
        let mut next = Some(goal);
        while let Some(stop) = next {
            let Departure { from, parent, cost } = self.departures[self.arrivals[self.node(stop)] as usize];
            let link = match parent.and_then(|parent| self.extra(parent)) {
                Some(Extra { role: Role::LinkEnd(link, end), .. }) => Some((Arc::clone(link), *end)),
                _ => None,
            };
            self.stages.push(Stage { link, ends: [from, stop], cost: f64::from(-self.costs[self.node(stop)] - cost) });
            next = parent;
        }
        self.stages.reverse();
    }

    /// Measures a stage's cluster for the real walker, from one end of the stage. Returns false if that has been done
    /// already.
    pub fn correct_stage(&mut self, walker: &Walker, [from, to]: [Stop; 2]) -> bool {
        let source = if self.extra(to).is_some() { to } else { from };
        if self.corrections.sources().any(|known| [from, to].contains(&known)) {
            return false;
        }
        let (mut corrections, entrances) =
            (std::mem::take(&mut self.corrections), self.entrances(walker, source.cluster_index));
        let stops = (0..self.open_clusters[source.cluster_index as usize].stops() as u32)
            .map(|number| Stop { number, ..source });
        corrections.add(walker, source, entrances, stops.map(|stop| self.location_among(entrances, stop)));
        self.corrections = corrections;
        true
    }
}
