//! Corrections to the abstract graph, for clusters where a stage proved longer than the table said.
//!
//! Geodesic distances in such a cluster are measured for the real walker, from one stop to all. By the triangle
//! inequality, no path between two stops is shorter than the difference of their distances.

use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{EntranceTable, Geodesics, PolygonGraph, PolygonId};
use crate::overlay::OverlayView;
use crate::query::walker::{Location, Walker};

#[derive(Debug, Default)]
pub(crate) struct Corrections {
    /// Each correction's source, and the index in `distances` where its distances to the cluster's stops start.
    sources: Vec<(Stop, usize)>,
    /// NaN for an entrance whose opening is split, so that no one distance holds for it.
    distances: Vec<f32>,
    geodesics: Geodesics,
}

impl Corrections {
    pub fn clear(&mut self) {
        self.sources.clear();
        self.distances.clear();
    }

    pub fn sources(&self) -> impl Iterator<Item = Stop> {
        self.sources.iter().map(|&(source, _)| source)
    }

    /// Measures from `source`. `locations` are all the stops of its cluster, on the baked mesh, entrances first.
    pub fn add(
        &mut self,
        walker: &Walker,
        source: Stop,
        entrances: &EntranceTable,
        locations: impl Iterator<Item = Location> + Clone,
    ) {
        let start = locations.clone().nth(source.number as usize).and_then(|location| walker.location_over(location));
        let cluster = start.map(|start| OverlayView::cluster(start.polygon));
        let is_within = |beyond: &PolygonId| Some(OverlayView::cluster(*beyond)) == cluster;
        self.geodesics
            .draw(walker.view, start.map(|start| start.polygon), |edge| walker.through(edge).filter(is_within));
        if let Some(Location { polygon, place }) = start {
            self.geodesics.survey(polygon, place.real());
        }
        self.sources.push((source, self.distances.len()));
        for (number, location) in locations.enumerate() {
            let distance = match walker.location_over(location) {
                _ if number == source.number as usize => 0.0,
                Some(location) => self.geodesics.distance(location.polygon, location.place.real()),
                None => f64::INFINITY,
            };
            let is_sure = number >= entrances.entrances.len() || self.is_whole(walker, entrances, number, distance);
            self.distances.push(if is_sure { distance as f32 } else { f32::NAN });
        }
    }

    /// Whether the whole of an entrance's opening is about `distance` from the last source. An obstacle or a pinch may
    /// split the opening.
    fn is_whole(&self, walker: &Walker, entrances: &EntranceTable, number: usize, distance: f64) -> bool {
        let (entrance, side, mut is_whole) = (entrances.entrances[number], entrances.side_of(number).0, true);
        let (step, half_width) = (side.left().step(), i32::from(entrance.half_width));
        let opening = Rect::around(
            [half_width, -half_width].map(|along| entrance.place + Xy::new(step.x * along, step.y * along)),
        );
        walker.view.for_polygons_meeting(opening, |polygon, _, _, _| {
            for exit in walker.view.edges(polygon).filter(|edge| edge.edge.side() == Some(side)) {
                let middle = (exit.from + exit.to).real() * 0.5;
                if opening.contains(middle.round()) && walker.through(&exit).is_some() && !walker.avoids(polygon) {
                    let other = self.geodesics.distance(polygon, middle);
                    is_whole &= other == distance || (other - distance).abs() <= f64::from(TILE);
                }
            }
        });
        is_whole
    }

    /// Raises the lengths from a stop to each stop of its cluster to their lower bounds.
    pub fn correct(&self, from: Stop, lengths: &mut [f32]) {
        for &(_, first) in self.sources.iter().filter(|(source, _)| source.cluster_index == from.cluster_index) {
            let distances = &self.distances[first..];
            for (length, distance) in lengths.iter_mut().zip(distances) {
                // The bound is NaN, and has no effect, also when neither stop was reached.
                let least = (distance - distances[from.number as usize]).abs();
                *length = if least > *length { least } else { *length };
            }
        }
    }
}

/// A node of the abstract graph: an entrance, the start, the goal or a link's end. A cluster's entrances are numbered
/// first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stop {
    pub cluster_index: u32,
    pub number: u32,
}
