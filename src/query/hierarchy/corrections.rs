//! What an itinerary has learnt of districts where a way was longer than the tables said.
//!
//! Such a district is measured as the walker finds it, from one stop to all. No way between two stops is then shorter
//! than the difference of their distances.

use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{EntranceTable, Geodesics, PolygonGraph, PolygonId};
use crate::overlay::OverlayView;
use crate::query::walker::{Location, Walker};

#[derive(Debug, Default)]
pub(crate) struct Corrections {
    /// The source of each, and where its distances to all the stops of that sector start.
    sources: Vec<(Stop, usize)>,
    /// NaN for a gate that cannot stand for its opening.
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

    /// `locations` are those of all the stops of the source's district on the baked mesh, its gates first.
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

    /// Whether the last survey came to all of a gate's opening about as soon as to the gate, at `distance`. An obstacle
    /// or a pinch may part it.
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

    /// Raises the lengths from a stop to each of its sector to the least that they can be.
    pub fn correct(&self, from: Stop, lengths: &mut [f32]) {
        for &(_, first) in self.sources.iter().filter(|(source, _)| source.sector == from.sector) {
            let distances = &self.distances[first..];
            for (length, distance) in lengths.iter_mut().zip(distances) {
                // It is NaN, and says nothing, also when the survey reached neither.
                let least = (distance - distances[from.number as usize]).abs();
                *length = if least > *length { least } else { *length };
            }
        }
    }
}

/// A gate, or one of the other places of a district that follow its gates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stop {
    pub sector: u32,
    pub number: u32,
}
