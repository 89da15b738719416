//! The entrances on each cluster's border, and the walking distances between the entrances of one cluster.
//!
//! A cluster's entrances depend only on its own tiles, and coincide with those of its neighbours. They only guide the
//! search: every stretch between two entrances is searched and checked for the actual walker.

use std::sync::{Arc, OnceLock};

use super::geodesic::Geodesics;
use crate::geometry::{TILE, Width, Xy};
use crate::mesh::cluster::{ClusterGrid, cluster_of};
use crate::mesh::exits::exits;
use crate::mesh::graph::{PlacedEdge, PolygonGraph, PolygonId};
use crate::mesh::surface::Surface;
use crate::mesh::tile::Side;

/// Entrances are placed for a walker with this radius in metres, a little less than the default.
pub(crate) const ENTRANCE_RADIUS: f32 = 0.25;
/// A mesh with fewer clusters has no entrances, and uses plain A*.
const MIN_CLUSTERS: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entrance {
    /// The middle of the opening, and in `half_width` how far the opening runs each way.
    pub place: Xy,
    pub half_width: u16,
    /// The polygon at `place`, on this cluster's side of the border.
    pub polygon: PolygonId,
}

/// The entrances of one cluster.
#[derive(Debug, Default)]
pub(crate) struct EntranceTable {
    /// How many entrances lie on each [`Side`].
    pub counts: [u8; 4],
    /// The entrances, grouped by side.
    pub entrances: Box<[Entrance]>,
    /// The matrix of distances between entrances, in [`EntranceTable::UNIT`]s.
    pub distances: Box<[u16]>,
}

impl EntranceTable {
    /// The most entrances on one side. Beyond that, the narrowest openings get none.
    pub const MAX_ON_A_SIDE: usize = 32;
    /// The unit of the distances, in lattice units.
    pub const UNIT: f32 = 16.0;
    pub const NO_WAY: u16 = u16::MAX;

    fn new(surface: &Surface, cluster: Xy, width: Width) -> Self {
        let by_side = exits(surface, cluster).map(|exits| choose(surface, exits, width));
        let (counts, entrances) = (by_side.each_ref().map(|entrances| entrances.len() as u8), by_side.concat());
        let (mut geodesics, count) = (Geodesics::default(), entrances.len());
        let is_within = |beyond: &PolygonId| cluster_of(beyond.tile.coord()) == cluster;
        let through = |edge: &PlacedEdge| surface.across(edge).filter(|it| edge.edge.width() >= width && is_within(it));
        geodesics.draw(surface, entrances.iter().map(|entrance| entrance.polygon), through);

        let mut distances = vec![Self::NO_WAY; count * count];
        for (from, entrance) in entrances.iter().enumerate().take(count.saturating_sub(1)) {
            geodesics.survey(entrance.polygon, entrance.place.real());
            for (to, other) in entrances.iter().enumerate().skip(from + 1) {
                let distance = geodesics.distance(other.polygon, other.place.real());
                if distance.is_finite() {
                    let units = ((distance as f32 / Self::UNIT + 0.5) as u16).min(Self::NO_WAY - 1);
                    (distances[from * count + to], distances[to * count + from]) = (units, units);
                }
            }
        }
        Self { counts, entrances: entrances.into(), distances: distances.into() }
    }

    /// The side that an entrance is on, and its index on that side.
    pub fn side_of(&self, mut entrance: usize) -> (Side, usize) {
        for side in Side::ALL {
            match entrance.checked_sub(self.counts[side as usize].into()) {
                Some(rest) => entrance = rest,
                None => return (side, entrance),
            }
        }
        unreachable!("every entrance is on a side")
    }

    pub fn on_side(&self, side: Side, number: usize) -> Option<usize> {
        let before: usize = self.counts[..side as usize].iter().map(|&count| usize::from(count)).sum();
        (number < self.counts[side as usize].into()).then_some(before + number)
    }

    pub fn distances_from(&self, entrance: usize) -> &[u16] {
        &self.distances[entrance * self.entrances.len()..][..self.entrances.len()]
    }
}

/// Puts an entrance in the middle of each opening. An opening is a run of adjoining exits no longer than a tile.
fn choose(surface: &Surface, mut exits: Vec<PlacedEdge>, width: Width) -> Vec<Entrance> {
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
            // Where floors overlap, the ends alone do not show which exit continues which, so the run stops.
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
            Entrance { place, half_width: (length(start, end) / 2) as u16, polygon: exits[*holder].polygon },
        ));
    }
    openings.sort_unstable_by_key(|&(shortness, first, _)| (shortness, first));
    openings.truncate(EntranceTable::MAX_ON_A_SIDE);
    openings.sort_unstable_by_key(|&(_, first, _)| first);
    openings.into_iter().map(|(_, _, entrance)| entrance).collect()
}

/// Each cluster's entrance table, which is computed on first use unless the file supplied it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hierarchy {
    clusters: ClusterGrid<OnceLock<EntranceTable>>,
    is_used: bool,
}

impl Hierarchy {
    /// The hierarchy of `surface`, given that `self` is the hierarchy of `old`. Unchanged clusters keep their tables.
    pub fn updated(&self, old: &Surface, surface: &Surface) -> Self {
        let clusters = surface.clusters().map(|cluster| {
            let known = self.clusters.get(cluster).filter(|_| surface.clusters().shares(old.clusters(), cluster));
            known.map_or_else(Arc::default, Arc::clone)
        });
        Self { is_used: clusters.iter().count() >= MIN_CLUSTERS, clusters }
    }

    /// The clusters that have entrance tables, row by row.
    pub fn clusters(&self) -> impl Iterator<Item = Xy> {
        self.clusters.iter().map(|(cluster, _)| cluster).filter(|_| self.is_used)
    }

    /// Stores a table that was read from a file.
    pub fn set_table(&self, cluster: Xy, entrances: EntranceTable) {
        if let Some(cell) = self.clusters.get(cluster) {
            _ = cell.set(entrances);
        }
    }

    /// Whether the mesh is large enough to have entrances.
    pub fn is_used(&self) -> bool {
        self.is_used
    }

    /// A cluster's table, which is computed now if it is not known yet.
    #[inline]
    pub fn table(&self, surface: &Surface, cluster: Xy, width: impl FnOnce() -> Width) -> Option<&EntranceTable> {
        Some(self.clusters.get(cluster)?.get_or_init(|| EntranceTable::new(surface, cluster, width())))
    }

    pub fn memory(&self) -> usize {
        self.clusters
            .memory(|cell| cell.get().map_or(0, |it| size_of_val(&*it.entrances) + size_of_val(&*it.distances)))
    }
}
