//! The part of a portal on which a walker has room to stand.

use crate::geometry::{Capsule, Vector, Xy};
use crate::mesh::PlacedEdge;
use crate::query::walker::Walker;

#[derive(Debug, Default)]
pub(super) struct Room {
    /// The stretches of the portal's line that are too near to a wall, as distances from the portal's start.
    covered: Vec<[f64; 2]>,
}

impl Room {
    /// The outermost points of a portal that are a radius from all walls, on the left and on the right of a walker who
    /// leaves by it. An end of the portal that has room is returned exactly.
    pub fn on(&mut self, walker: &mut Walker, portal: &PlacedEdge) -> Option<[Vector; 2]> {
        let [from, to] = [portal.from, portal.to].map(Xy::real);
        let (length, direction, radius) = ((to - from).length(), (to - from).unit(), walker.radius() - 1.0);
        self.covered.clear();
        if radius > 1.0 {
            walker.flood.for_walls(walker.view, portal.polygon, &Capsule::new(from, to, radius), 0, |wall| {
                self.covered.extend(Capsule::new(wall.from.real(), wall.to.real(), radius).crossing(from, direction));
            });
        }
        let first_free = |mut along: f64, end: usize| {
            while let Some(stretch) = self.covered.iter().find(|&&[first, last]| first < along && along < last) {
                along = stretch[end];
            }
            along
        };
        let [first, last] = [first_free(0.0, 1), first_free(length, 0)];
        (first < last).then(|| [to - direction * (length - last), from + direction * first])
    }
}
