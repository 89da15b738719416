//! A* from gate to gate, which finds the stops of a long path.
//!
//! The tables give the ways between gates. The start, the goal and the ends of links are joined to the gates of their
//! districts by straight lines. Where a way has turned out longer, a survey corrects them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use super::guide::Guide;
use super::surveys::Surveys;
use super::walker::{Spot, Walker};
use crate::Id;
use crate::geometry::Xy;
use crate::mesh::{Gates, PolygonId, PolygonSet};
use crate::overlay::{PlacedLink, View};

/// The estimate counts for so much, since ways between gates are seldom straighter.
const GREED: f32 = 1.02;
/// A sector's nodes are read so many at a time, and filled up to that.
const LANES: usize = 4;

/// What a search is steered by.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    /// It has been aimed at the goal.
    pub guide: &'a Guide,
    pub has_links: bool,
}

/// A gate, or one of the other places of a district that follow its gates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stop {
    pub sector: u32,
    pub number: u32,
}

/// A way within one district.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// The link that leads to it from the stage before, with the end at which that is taken.
    pub link: Option<(Arc<PlacedLink>, usize)>,
    pub ends: [Stop; 2],
    pub cost: f64,
}

/// A stop that is no gate.
#[derive(Debug)]
struct Extra {
    /// On the baked mesh.
    spot: Spot,
    role: Role,
}

#[derive(Debug)]
enum Role {
    Start,
    Goal,
    Landing(Arc<PlacedLink>, usize),
}

/// A district that the search has come to.
#[derive(Clone, Debug)]
struct Sector {
    district: Xy,
    gates: usize,
    extras: Range<usize>,
    /// The node of its first stop.
    first: usize,
    /// That of its entry in the queue. None of its open stops has a lower estimate.
    best: f32,
}

impl Sector {
    fn stops(&self) -> usize {
        self.gates + self.extras.len()
    }

    fn nodes(&self) -> Range<usize> {
        self.first..self.first + self.stops().next_multiple_of(LANES)
    }
}

/// The beginning of some stages.
#[derive(Clone, Copy, Debug)]
struct Departure {
    from: Stop,
    /// Where the stage before ended, if there was one.
    parent: Option<Stop>,
    cost: f32,
}

#[derive(Debug, Default)]
pub(super) struct Itinerary {
    pub stages: Vec<Stage>,
    /// Links that the walker cannot take.
    pub banned: Vec<Id>,
    /// Those of the sectors, each as the polygon with its column and row.
    districts: PolygonSet,
    sectors: Vec<Sector>,
    extras: Vec<Extra>,
    ends: [Spot; 2],
    /// By node, the least cost so far: negative once it has been expanded.
    costs: Vec<f32>,
    /// By node, the estimate of the rest of the way, and the departure that it was come to from.
    rests: Vec<f32>,
    arrivals: Vec<u32>,
    departures: Vec<Departure>,
    /// Sectors, by the bits of their best estimates. A stop is improved too often to have an entry of its own.
    open: BinaryHeap<Reverse<(u32, u32)>>,
    surveys: Surveys,
    lengths: Vec<f32>,
}

/// NaN, which is never the least, once its stop has been expanded.
#[inline]
fn estimate_of(cost: f32, rest: f32) -> f32 {
    f32::from_bits((cost + rest).to_bits() | (cost.to_bits().cast_signed() >> 31).cast_unsigned())
}

impl Itinerary {
    /// Forgets the last query.
    pub fn start(&mut self, walker: &Walker<'_>, ends: [Spot; 2]) {
        self.ends = ends.map(|end| Spot { polygon: walker.surface.baked(end.polygon), ..end });
        self.banned.clear();
        self.districts.clear();
        self.sectors.clear();
        self.extras.clear();
        self.costs.clear();
        self.rests.clear();
        self.surveys.clear();
    }

    fn sector_at(&mut self, walker: &Walker<'_>, district: Xy, aim: Aim<'_>) -> Option<u32> {
        let (gates, Aim { guide, has_links }) = (&walker.mesh.gates(district)?.gates, aim);
        let number = self.districts.insert(PolygonId { tile: district.y as u32, index: district.x as u32 });
        if number == self.sectors.len() {
            let first_extra = self.extras.len();
            let ends = self.ends.into_iter().zip([Role::Start, Role::Goal]);
            let here = ends.filter(|(spot, _)| View::district(spot.polygon) == district);
            self.extras.extend(here.map(|(spot, role)| Extra { spot, role }));
            if has_links {
                self.extras.extend(walker.surface.landings_in(district).map(|(link, end)| {
                    let spot = Spot { polygon: link.ends[end].polygon, place: link.ends[end].place };
                    Extra { spot, role: Role::Landing(link, end) }
                }));
            }
            let (extras, first) = (first_extra..self.extras.len(), self.costs.len());
            let spots = gates.iter().map(|gate| Spot { polygon: gate.polygon, place: gate.place });
            self.rests.extend(
                spots
                    .chain(self.extras[extras.clone()].iter().map(|extra| extra.spot))
                    .map(|spot| GREED * guide.estimate(guide.bearing(walker, spot.polygon), spot.place.real()) as f32),
            );
            self.rests.resize(self.rests.len().next_multiple_of(LANES), 0.0);
            self.costs.resize(self.rests.len(), f32::INFINITY);
            self.arrivals.resize(self.rests.len(), 0);
            self.sectors.push(Sector { district, gates: gates.len(), extras, first, best: f32::INFINITY });
        }
        Some(number as u32)
    }

    fn extra(&self, stop: Stop) -> Option<&Extra> {
        let sector = &self.sectors[stop.sector as usize];
        Some(&self.extras[sector.extras.start + (stop.number as usize).checked_sub(sector.gates)?])
    }

    fn gates<'a>(&self, walker: &Walker<'a>, sector: u32) -> &'a Gates {
        match walker.mesh.gates(self.sectors[sector as usize].district) {
            Some(gates) => gates,
            None => unreachable!("only a district with gates becomes a sector"),
        }
    }

    /// Where a stop lies on the baked mesh.
    pub fn spot(&self, walker: &Walker<'_>, stop: Stop) -> Spot {
        self.spot_among(self.gates(walker, stop.sector), stop)
    }

    #[inline]
    fn spot_among(&self, gates: &Gates, stop: Stop) -> Spot {
        match gates.gates.get(stop.number as usize) {
            Some(gate) => Spot { polygon: gate.polygon, place: gate.place },
            None => self.extra(stop).map(|extra| extra.spot).unwrap_or_default(),
        }
    }

    fn find_extra(&self, sector: u32, is_it: impl Fn(&Role) -> bool) -> Option<Stop> {
        let Sector { gates, extras, .. } = &self.sectors[sector as usize];
        let number = gates + self.extras[extras.clone()].iter().position(|extra| is_it(&extra.role))?;
        Some(Stop { sector, number: number as u32 })
    }

    fn node(&self, stop: Stop) -> usize {
        self.sectors[stop.sector as usize].first + stop.number as usize
    }

    /// Leaves the cheapest way in `stages`, and tells whether there is one.
    pub fn run(&mut self, walker: &Walker<'_>, aim: Aim<'_>) -> bool {
        self.costs.fill(f32::INFINITY);
        self.sectors.iter_mut().for_each(|sector| sector.best = f32::INFINITY);
        self.departures.clear();
        self.open.clear();
        let home = self.sector_at(walker, View::district(self.ends[0].polygon), aim);
        let Some(from) = home.and_then(|home| self.find_extra(home, |role| matches!(role, Role::Start))) else {
            return false;
        };
        self.set_out(walker, Departure { from, parent: None, cost: 0.0 });
        while let Some(Reverse((estimate, sector))) = self.open.pop() {
            if estimate != self.sectors[sector as usize].best.to_bits() {
                continue;
            }
            let nodes = self.sectors[sector as usize].nodes();
            let is_best = |(&cost, &rest): (&f32, &f32)| estimate_of(cost, rest).to_bits() == estimate;
            let best = self.costs[nodes.clone()].iter().zip(&self.rests[nodes]).position(is_best);
            let best = best.map(|number| Stop { sector, number: number as u32 });
            let expanded = best.map(|stop| (stop, self.close(stop)));
            self.sectors[sector as usize].best = f32::INFINITY;
            self.queue(sector);
            let Some((stop, cost)) = expanded else { continue };
            if matches!(self.extra(stop), Some(Extra { role: Role::Goal, .. })) {
                self.trace(stop);
                return true;
            } else if let Some((from, toll)) = self.onward(walker, stop, aim) {
                self.set_out(walker, Departure { from, parent: Some(stop), cost: cost + toll });
            }
        }
        false
    }

    /// Gives its cost, and takes no more offers for it.
    fn close(&mut self, stop: Stop) -> f32 {
        let node = self.node(stop);
        let cost = self.costs[node].abs();
        self.costs[node] = -cost;
        cost
    }

    /// Gives a sector an entry for its best open stop, unless it has one that is as good.
    fn queue(&mut self, number: u32) {
        let (sector, mut least) = (&mut self.sectors[number as usize], [f32::INFINITY; LANES]);
        let [costs, rests] = [&self.costs, &self.rests].map(|all| all[sector.nodes()].as_chunks::<LANES>().0);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        for (costs, rests) in costs.iter().zip(rests) {
            least = std::array::from_fn(|lane| lesser(estimate_of(costs[lane], rests[lane]), least[lane]));
        }
        let least = least.into_iter().fold(f32::INFINITY, lesser);
        if least < sector.best {
            sector.best = least;
            self.open.push(Reverse((least.to_bits(), number)));
        }
    }

    /// The stop on the far side of a gate or a link, and what it costs to get there.
    fn onward(&mut self, walker: &Walker<'_>, stop: Stop, aim: Aim<'_>) -> Option<(Stop, f32)> {
        let Some(extra) = self.extra(stop) else {
            let (side, number) = self.gates(walker, stop.sector).side_of(stop.number as usize);
            let sector = self.sector_at(walker, self.sectors[stop.sector as usize].district + side.step(), aim)?;
            let number = self.gates(walker, sector).on_side(side.opposite(), number)? as u32;
            return Some((Stop { sector, number }, 0.0));
        };
        let Role::Landing(link, end) = &extra.role else { return None };
        let (id, toll, far) = (link.id, link.toll as f32, 1 - end);
        let is_open = walker.may_leave_by(link, *end) && !self.banned.contains(&id);
        let sector = self.sector_at(walker, View::district(is_open.then_some(link.ends[far].polygon)?), aim)?;
        Some((
            self.find_extra(sector, |role| matches!(role, Role::Landing(link, end) if (link.id, *end) == (id, far)))?,
            toll,
        ))
    }

    /// Offers each stop that one leads to within its district.
    fn set_out(&mut self, walker: &Walker<'_>, departure: Departure) {
        let (from, rate, number) = (departure.from, walker.cheapest() as f32, self.departures.len() as u32);
        self.measure_from(walker, self.gates(walker, from.sector), from);
        self.departures.push(departure);
        if self.extra(from).is_none() && self.surveys.sources().next().is_none() {
            // To come to this gate again would only lead back. That pays only round something that a survey has found.
            self.close(from);
        }
        let first = self.sectors[from.sector as usize].first;
        for ((known, arrival), length) in
            self.costs[first..].iter_mut().zip(&mut self.arrivals[first..]).zip(&self.lengths)
        {
            let cost = departure.cost + rate * length;
            (*known, *arrival) = if cost < *known { (cost, number) } else { (*known, *arrival) };
        }
        self.queue(from.sector);
    }

    /// Leaves in `lengths` how far it is, as far as is known, from a stop to each of its sector.
    fn measure_from(&mut self, walker: &Walker<'_>, gates: &Gates, from: Stop) {
        let mut lengths = std::mem::take(&mut self.lengths);
        lengths.clear();
        if (from.number as usize) < gates.gates.len() {
            let length =
                |&units: &u16| if units == Gates::NO_WAY { f32::INFINITY } else { f32::from(units) * Gates::UNIT };
            lengths.extend(gates.distances_from(from.number as usize).iter().map(length));
        }
        let (known, count) = (lengths.len() as u32, self.sectors[from.sector as usize].stops() as u32);
        if known < count {
            let room_of = |spot: Spot| walker.mesh.reach.within_district(spot.polygon, walker.gauge.width);
            let (source, spots) = (self.spot_among(gates, from), (known..count).map(|number| Stop { number, ..from }));
            let room = room_of(source);
            lengths.extend(spots.map(|stop| self.spot_among(gates, stop)).map(|spot| {
                if room_of(spot) == room { (spot.place - source.place).real().length() as f32 } else { f32::INFINITY }
            }));
        }
        self.surveys.correct(from, &mut lengths);
        lengths[from.number as usize] = if from.number < known { 0.0 } else { f32::INFINITY };
        self.lengths = lengths;
    }

    fn trace(&mut self, goal: Stop) {
        self.stages.clear();
        let mut next = Some(goal);
        while let Some(stop) = next {
            let Departure { from, parent, cost } = self.departures[self.arrivals[self.node(stop)] as usize];
            let link = match parent.and_then(|parent| self.extra(parent)) {
                Some(Extra { role: Role::Landing(link, end), .. }) => Some((Arc::clone(link), *end)),
                _ => None,
            };
            self.stages.push(Stage { link, ends: [from, stop], cost: f64::from(-self.costs[self.node(stop)] - cost) });
            next = parent;
        }
        self.stages.reverse();
    }

    /// Measures a stage's district as the walker finds it, from one end of the stage. False if that tells nothing new.
    pub fn survey(&mut self, walker: &Walker<'_>, [from, to]: [Stop; 2]) -> bool {
        let source = if self.extra(to).is_some() { to } else { from };
        if self.surveys.sources().any(|known| [from, to].contains(&known)) {
            return false;
        }
        let (mut surveys, gates) = (std::mem::take(&mut self.surveys), self.gates(walker, source.sector));
        let stops = (0..self.sectors[source.sector as usize].stops() as u32).map(|number| Stop { number, ..source });
        surveys.add(walker, source, gates, stops.map(|stop| self.spot_among(gates, stop)));
        self.surveys = surveys;
        true
    }
}
