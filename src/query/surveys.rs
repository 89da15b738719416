//! What an itinerary has learnt of districts where a way was longer than the tables said.
//!
//! Such a district is measured as the walker finds it, from one stop to all. No way between two stops is then shorter
//! than the difference of their distances.

use super::itinerary::Stop;
use super::walker::{Spot, Walker};
use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{Gates, PolygonId, Surveyor, Terrain};
use crate::overlay::View;

#[derive(Debug, Default)]
pub(super) struct Surveys {
    /// The source of each, and where its distances to all the stops of that sector start.
    sources: Vec<(Stop, usize)>,
    /// NaN for a gate that cannot stand for its opening.
    distances: Vec<f32>,
    surveyor: Surveyor,
}

impl Surveys {
    pub fn clear(&mut self) {
        self.sources.clear();
        self.distances.clear();
    }

    pub fn sources(&self) -> impl Iterator<Item = Stop> {
        self.sources.iter().map(|&(source, _)| source)
    }

    /// `spots` are those of all the stops of the source's district on the baked mesh, its gates first.
    pub fn add(&mut self, walker: &Walker<'_>, source: Stop, gates: &Gates, spots: impl Iterator<Item = Spot> + Clone) {
        let start = spots.clone().nth(source.number as usize).and_then(|spot| walker.spot_over(spot));
        let district = start.map(|start| View::district(start.polygon));
        let is_within = |beyond: &PolygonId| Some(View::district(*beyond)) == district;
        self.surveyor
            .draw(walker.surface, start.map(|start| start.polygon), |edge| walker.through(edge).filter(is_within));
        if let Some(Spot { polygon, place }) = start {
            self.surveyor.survey(polygon, place.real());
        }
        self.sources.push((source, self.distances.len()));
        for (number, spot) in spots.enumerate() {
            let distance = match walker.spot_over(spot) {
                _ if number == source.number as usize => 0.0,
                Some(spot) => self.surveyor.distance(spot.polygon, spot.place.real()),
                None => f64::INFINITY,
            };
            let is_sure = number >= gates.gates.len() || self.is_whole(walker, gates, number, distance);
            self.distances.push(if is_sure { distance as f32 } else { f32::NAN });
        }
    }

    /// Whether the last survey came to all of a gate's opening about as soon as to the gate, at `distance`. An obstacle
    /// or a pinch may part it.
    fn is_whole(&self, walker: &Walker<'_>, gates: &Gates, number: usize, distance: f64) -> bool {
        let (gate, side, mut is_whole) = (gates.gates[number], gates.side_of(number).0, true);
        let (step, reach) = (side.left().step(), i32::from(gate.reach));
        let opening = Rect::around([reach, -reach].map(|along| gate.place + Xy::new(step.x * along, step.y * along)));
        walker.surface.for_polygons_meeting(opening, |polygon, _, _, _| {
            for exit in walker.surface.edges(polygon).filter(|edge| edge.edge.side() == Some(side)) {
                let middle = (exit.from + exit.to).real() * 0.5;
                if opening.contains(middle.round()) && walker.through(&exit).is_some() && !walker.avoids(polygon) {
                    let other = self.surveyor.distance(polygon, middle);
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
