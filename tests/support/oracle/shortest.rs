//! Shortest walks for a disc among slabs on level ground, over a visibility graph.

use glam::DVec2;

use super::plane::distance_to;
use crate::support::{Slab, direction};

/// How many vertices of the graph lie round each corner. Their polygon lies outside the true arc, and is 0.6% longer
/// than it.
const BENDS: u32 = 6;

pub struct VisibilityGraph<'a> {
    obstacles: &'a [Slab],
    radius: f64,
    bends: Vec<DVec2>,
    /// For each bend, the bends that a shortest path can go to next.
    sights: Vec<Vec<usize>>,
}

impl<'a> VisibilityGraph<'a> {
    /// The obstacles must stand more than a diameter apart.
    pub fn new(obstacles: &'a [Slab], radius: f64) -> Self {
        let arc = 90.0 / f64::from(BENDS);
        let mut outward = Vec::new();
        let mut bends = Vec::new();
        for slab in obstacles {
            for (corner, first) in slab.corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]) {
                for bend in 0..BENDS {
                    let normal = direction(slab.heading + first + arc * (f64::from(bend) + 0.5));
                    bends.push(corner + normal * (radius + 1e-6) / direction(arc / 2.0).x);
                    outward.push(normal);
                }
            }
        }
        let mut graph = Self { obstacles, radius, bends, sights: Vec::new() };
        let grazing = direction(arc / 2.0).y + 1e-6;
        let is_taut = |a: usize, b: usize| {
            let line = [graph.bends[a], graph.bends[b]];
            let along = (line[1] - line[0]).normalize();
            along.dot(outward[a]).abs() <= grazing && along.dot(outward[b]).abs() <= grazing && graph.is_clear(line)
        };
        let all = 0..graph.bends.len();
        graph.sights = all.clone().map(|a| all.clone().filter(|&b| a != b && is_taut(a, b)).collect()).collect();
        graph
    }

    pub fn is_clear(&self, line: [DVec2; 2]) -> bool {
        let is_far = |slab: &Slab| distance_to(line, slab.centre) > slab.size.length() / 2.0 + self.radius;
        self.obstacles.iter().all(|slab| is_far(slab) || slab.distance_to(line) >= self.radius)
    }

    pub fn length(&self, from: DVec2, to: DVec2) -> f64 {
        let straight = |a: DVec2, b: DVec2| if self.is_clear([a, b]) { a.distance(b) } else { f64::INFINITY };
        let mut lengths: Vec<_> = self.bends.iter().map(|&bend| straight(from, bend)).collect();
        let mut changed: Vec<_> = (0..lengths.len()).filter(|&bend| lengths[bend].is_finite()).collect();
        while !changed.is_empty() {
            for bend in std::mem::take(&mut changed) {
                for &next in &self.sights[bend] {
                    let length = lengths[bend] + self.bends[bend].distance(self.bends[next]);
                    if length < lengths[next] {
                        lengths[next] = length;
                        changed.push(next);
                    }
                }
            }
        }
        self.bends
            .iter()
            .zip(lengths)
            .map(|(&bend, length)| length + straight(bend, to))
            .fold(straight(from, to), f64::min)
    }
}
