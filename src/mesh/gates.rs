//! Places on the borders of districts, and how far it is on foot between those of one district. Long paths are planned
//! from gate to gate.
//!
//! A district's gates follow from its own tiles, and lie at the same places as those of its neighbours. They are only
//! advice: every stretch between two is searched and checked for the walker in hand.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Mesh;
use super::coord::{Side, TileCoord};
use super::districts::{Districts, district_of};
use super::exits::exits;
use super::polygon::{Width, width_needed};
use super::surface::{PlacedEdge, PolygonId, Surface};
use super::surveyor::Surveyor;
use super::terrain::Terrain;
use crate::geometry::{TILE, Xy};

/// The gates are laid for a walker of this many metres, a little thinner than the usual one.
const RADIUS: f32 = 0.25;
/// A mesh with fewer districts is searched plainly, and has no gates.
const MIN_DISTRICTS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gate {
    /// The middle of its opening, and how far that runs each way.
    pub place: Xy,
    pub reach: u16,
    /// The district's own polygon there.
    pub polygon: PolygonId,
}

/// The gates of one district.
#[derive(Debug, Default)]
pub(crate) struct Gates {
    /// How many lie on each side.
    pub counts: [u8; 4],
    /// Side by side.
    pub gates: Box<[Gate]>,
    /// From each gate to each, in [`Gates::UNIT`]s.
    pub distances: Box<[u16]>,
}

impl Gates {
    /// The most on one side. Beyond that, the narrowest openings get none.
    pub const MAX_ON_A_SIDE: usize = 32;
    /// Lattice units.
    pub const UNIT: f32 = 16.0;
    pub const NO_WAY: u16 = u16::MAX;

    fn new(surface: &Surface, district: Xy, width: Width) -> Self {
        let by_side = exits(surface, district).map(|exits| choose(surface, exits, width));
        let (counts, gates) = (by_side.each_ref().map(|gates| gates.len() as u8), by_side.concat());
        let (mut surveyor, count) = (Surveyor::default(), gates.len());
        let is_within = |beyond: &PolygonId| district_of(TileCoord::of_slot(beyond.tile)) == district;
        let through = |edge: &PlacedEdge| surface.across(edge).filter(|it| edge.edge.width() >= width && is_within(it));
        surveyor.draw(surface, gates.iter().map(|gate| gate.polygon), through);

        let mut distances = vec![Self::NO_WAY; count * count];
        for (from, gate) in gates.iter().enumerate().take(count.saturating_sub(1)) {
            surveyor.survey(gate.polygon, gate.place.real());
            for (to, other) in gates.iter().enumerate().skip(from + 1) {
                let distance = surveyor.distance(other.polygon, other.place.real());
                if distance.is_finite() {
                    let units = ((distance as f32 / Self::UNIT + 0.5) as u16).min(Self::NO_WAY - 1);
                    (distances[from * count + to], distances[to * count + from]) = (units, units);
                }
            }
        }
        Self { counts, gates: gates.into(), distances: distances.into() }
    }

    /// The side that a gate is on, and its number there.
    pub fn side_of(&self, mut gate: usize) -> (Side, usize) {
        for side in Side::ALL {
            match gate.checked_sub(self.counts[side as usize].into()) {
                Some(rest) => gate = rest,
                None => return (side, gate),
            }
        }
        unreachable!("every gate is on a side")
    }

    pub fn on_side(&self, side: Side, number: usize) -> Option<usize> {
        let before: usize = self.counts[..side as usize].iter().map(|&count| usize::from(count)).sum();
        (number < self.counts[side as usize].into()).then_some(before + number)
    }

    pub fn distances_from(&self, gate: usize) -> &[u16] {
        &self.distances[gate * self.gates.len()..][..self.gates.len()]
    }
}

/// A gate in the middle of each opening, which is a run of exits no longer than a tile.
fn choose(surface: &Surface, mut exits: Vec<PlacedEdge>, width: Width) -> Vec<Gate> {
    exits.retain(|exit| exit.edge.width() >= width && !surface.polygon(exit.polygon).1.is_culled());
    let ends = |exit: &PlacedEdge| [exit.from.min(exit.to), exit.from.max(exit.to)];
    let length = |first: Xy, last: Xy| (last - first).x + (last - first).y;
    let mut lasts: Vec<Xy> = exits.iter().map(|exit| ends(exit)[1]).collect();
    lasts.sort_unstable();
    let ending_at = |place| lasts.partition_point(|&last| last <= place) - lasts.partition_point(|&last| last < place);

    let (mut is_taken, mut openings, mut run) = (vec![false; exits.len()], Vec::new(), Vec::new());
    for first in 0..exits.len() {
        if is_taken[first] {
            continue;
        }
        let [start, mut end] = ends(&exits[first]);
        run.clear();
        run.push(first);
        loop {
            let next = exits.partition_point(|exit| ends(exit)[0] < end);
            let starts_there = |index: usize| exits.get(index).is_some_and(|exit| ends(exit)[0] == end);
            // Where floors lie over each other, there is no telling which goes on into which.
            let goes_on = starts_there(next) && !starts_there(next + 1) && ending_at(end) == 1;
            if !goes_on || length(start, ends(&exits[next])[1]) > TILE {
                break;
            }
            (is_taken[next], end) = (true, ends(&exits[next])[1]);
            run.push(next);
        }
        let place = Xy::new(start.x + (end.x - start.x) / 2, start.y + (end.y - start.y) / 2);
        let holder = run.iter().find(|&&index| ends(&exits[index])[1] >= place).unwrap_or(&first);
        openings.push((
            -length(start, end),
            first,
            Gate { place, reach: (length(start, end) / 2) as u16, polygon: exits[*holder].polygon },
        ));
    }
    openings.sort_unstable_by_key(|&(shortness, first, _)| (shortness, first));
    openings.truncate(Gates::MAX_ON_A_SIDE);
    openings.sort_unstable_by_key(|&(_, first, _)| first);
    openings.into_iter().map(|(_, _, gate)| gate).collect()
}

/// Each district's gates, which are laid when they are first needed unless a file has given them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gateways {
    districts: Districts<OnceLock<Gates>>,
    are_used: bool,
}

impl Gateways {
    /// Those of a surface, given that these are those of `old`.
    pub(super) fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let districts = surface.districts().map(|district| {
            let known = self.districts.get(district).filter(|_| surface.districts().shares(old.districts(), district));
            known.map_or_else(Arc::default, Arc::clone)
        });
        Self { are_used: districts.iter().count() >= MIN_DISTRICTS, districts }
    }

    /// Those that have gates, in order.
    pub fn districts(&self) -> impl Iterator<Item = Xy> {
        self.districts.iter().map(|(district, _)| district).filter(|_| self.are_used)
    }

    /// Takes gates that are known already.
    pub fn give(&self, district: Xy, gates: Gates) {
        if let Some(cell) = self.districts.get(district) {
            _ = cell.set(gates);
        }
    }

    pub fn memory(&self) -> usize {
        self.districts.memory(|cell| cell.get().map_or(0, |it| size_of_val(&*it.gates) + size_of_val(&*it.distances)))
    }
}

impl Mesh {
    fn gate_width(&self) -> Width {
        width_needed(self.berth(RADIUS.min(self.settings.max_radius)))
    }

    /// Whether its gates are of use to a walker who needs `width`. A thinner one could have ways that they do not know.
    pub(crate) fn has_gates_for(&self, width: Width) -> bool {
        self.gateways.are_used && width >= self.gate_width()
    }

    #[inline]
    pub(crate) fn gates(&self, district: Xy) -> Option<&Gates> {
        let cell = self.gateways.districts.get(district)?;
        Some(cell.get_or_init(|| Gates::new(&self.surface, district, self.gate_width())))
    }

    /// Works out what speeds up long paths, where an [edit](Mesh::edit) has left that undone. Otherwise the first long
    /// path to come by does so, in some milliseconds. No answer depends on it.
    pub fn catch_up(&self) {
        self.gateways.districts().for_each(|district| _ = self.gates(district));
    }

    /// The same, on the threads of a bake.
    pub(crate) fn catch_up_in_parallel(&self) {
        self.gateways.districts().collect::<Vec<_>>().into_par_iter().for_each(|district| _ = self.gates(district));
    }
}
