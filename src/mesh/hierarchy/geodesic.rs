//! Approximate geodesic distances from one place to all others in a cluster, by Dijkstra's algorithm over portals.
//!
//! Each portal keeps one window: the last corner on the path to the portal, and the wedge that is visible from that
//! corner. So distances are those of taut paths to within about 1%, rather than sums from midpoint to midpoint.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::Vector;
use crate::mesh::graph::{PlacedEdge, PolygonGraph, PolygonId};
use crate::mesh::indexed_set::PolygonSet;

/// An edge between two polygons, seen from one of them.
#[derive(Clone, Copy, Debug)]
struct Portal {
    /// The portal's left and right ends, for a walker who leaves through it.
    ends: [Vector; 2],
    middle: Vector,
    half_length: f32,
    /// The polygon that the portal leads into, and in `twin` the same edge seen from that polygon.
    into: u32,
    twin: u32,
}

/// The wedge that is visible from a corner.
#[derive(Clone, Copy, Debug, Default)]
struct Window {
    corner: Vector,
    /// The length of the path from the source to the corner.
    distance: f64,
    /// The vertices that limit the wedge on the left and the right. A vertex equal to the corner limits nothing.
    limits: [Vector; 2],
}

impl Window {
    /// Positive if a place is hidden behind the left (0) or right (1) limit.
    #[inline]
    fn occlusion(&self, side: usize, place: Vector) -> f64 {
        (self.limits[side] - self.corner).cross(place - self.corner) * [1.0, -1.0][side]
    }

    #[inline]
    fn distance_to(&self, place: Vector) -> f64 {
        let occluding = (0..2).find(|&side| self.occlusion(side, place) > 0.0);
        match occluding.map(|side| self.limits[side]) {
            Some(limit) => self.distance + (limit - self.corner).length() + (place - limit).length(),
            None => self.distance + (place - self.corner).length(),
        }
    }

    /// The window through the portal with these `ends`, given that `self` looks through the portal `last`.
    #[inline]
    fn through(mut self, last: [Vector; 2], ends: [Vector; 2]) -> Self {
        for _ in 0..2 {
            let Some(side) = (0..2).find(|&side| self.occlusion(side, ends[1 - side]) > 0.0) else { break };
            let corner = self.limits[side];
            self = Self { corner, distance: self.distance + (corner - self.corner).length(), limits: last };
        }
        let limits =
            [0, 1].map(|side| if self.occlusion(side, ends[side]) > 0.0 { self.limits[side] } else { ends[side] });
        Self { limits, ..self }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Geodesics {
    polygons: PolygonSet,
    /// The index of each polygon's first portal, followed by the count of all portals.
    firsts: Vec<u32>,
    portals: Vec<Portal>,
    /// For each portal, the best window through it, and in `distances` the distance to its middle. That distance is set
    /// to 0 once the portal has been crossed in either direction.
    windows: Vec<Window>,
    distances: Vec<f32>,
    is_crossed: Vec<bool>,
    open: BinaryHeap<Reverse<u64>>,
    source: (u32, Vector),
}

impl Geodesics {
    /// Collects the polygons and portals that can be reached from the seeds. `through` gives the polygon across an edge
    /// that may be crossed.
    pub fn draw(
        &mut self,
        graph: &impl PolygonGraph,
        seeds: impl IntoIterator<Item = PolygonId>,
        through: impl Fn(&PlacedEdge) -> Option<PolygonId>,
    ) {
        self.polygons.clear();
        self.portals.clear();
        self.firsts.clear();
        self.firsts.push(0);
        seeds.into_iter().for_each(|seed| _ = self.polygons.insert(seed));
        while let Some(&polygon) = self.polygons.members().get(self.firsts.len() - 1) {
            for (edge, beyond) in graph.edges(polygon).filter_map(|edge| Some((edge, through(&edge)?))) {
                let (ends @ [left, right], into) = ([edge.to.real(), edge.from.real()], self.polygons.insert(beyond));
                let own = self.portals.len() as u32;
                let mut earlier = self.firsts.get(into..into + 2).map_or(0..0, |range| range[0]..range[1]);
                let twin = earlier.find(|&other| self.portals[other as usize].ends == [right, left]).unwrap_or(own);
                let (middle, half_length) = ((left + right) * 0.5, (left - right).length() as f32 / 2.0);
                self.portals.push(Portal { ends, middle, half_length, into: into as u32, twin });
                self.portals[twin as usize].twin = own;
            }
            self.firsts.push(self.portals.len() as u32);
        }
        self.windows.resize(self.portals.len(), Window::default());
    }

    fn portals_of(&self, polygon: u32) -> std::ops::Range<usize> {
        self.firsts[polygon as usize] as usize..self.firsts[polygon as usize + 1] as usize
    }

    /// Computes the distances from a place in one of the collected polygons.
    pub fn survey(&mut self, polygon: PolygonId, place: Vector) {
        self.distances.clear();
        self.distances.resize(self.portals.len(), f32::INFINITY);
        self.is_crossed.clear();
        self.is_crossed.resize(self.portals.len(), false);
        self.source = (self.polygons.number_of(polygon).map_or(0, |number| number as u32), place);
        self.relax(self.source.0, Window { corner: place, distance: 0.0, limits: [place; 2] }, [place; 2]);
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = entry as u32 as usize;
            if std::mem::take(&mut self.distances[index]) > 0.0 {
                let Portal { ends, into, twin, .. } = self.portals[index];
                (self.is_crossed[index], self.distances[twin as usize]) = (true, 0.0);
                self.relax(into, self.windows[index], ends);
            }
        }
    }

    #[inline]
    fn relax(&mut self, polygon: u32, window: Window, last: [Vector; 2]) {
        for index in self.portals_of(polygon) {
            let (portal, known) = (&self.portals[index], &mut self.distances[index]);
            if *known == 0.0 {
                continue;
            }
            let distance = window.distance_to(portal.middle) as f32 + 1.0;
            if distance < *known {
                (*known, self.windows[index]) = (distance, window.through(last, portal.ends));
                // A long portal is expanded early, since its near end may lead on to much else.
                let priority = (distance - 0.5 * portal.half_length) as u32;
                self.open.push(Reverse(u64::from(priority) << 32 | index as u64));
            }
        }
    }

    /// The distance from the source of the last [`Geodesics::survey`] to a place; infinite if there is no path.
    pub fn distance(&self, polygon: PolygonId, place: Vector) -> f64 {
        match self.polygons.number_of(polygon).map(|number| number as u32) {
            None => f64::INFINITY,
            Some(number) if number == self.source.0 => (place - self.source.1).length(),
            Some(number) => {
                let entries = self.portals_of(number).map(|index| self.portals[index].twin as usize);
                let crossed = entries.filter(|&entry| self.is_crossed[entry]);
                crossed.map(|entry| self.windows[entry].distance_to(place)).fold(f64::INFINITY, f64::min)
            }
        }
    }
}
