//! A vertical cut through the collision, square to an edge, and its skyline.
//!
//! Every result is a least or a greatest value, so none depends on the order of the faces.

use super::collision::{Surface, Triangle};
use crate::geometry::{clip, max, min};

/// The width of a column of the skyline.
pub(super) const COLUMN: f64 = 0.1;

/// The line in which one face meets the cut.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// The distances of its ends from the edge, the lesser first.
    pub y: [f64; 2],
    pub z: [f64; 2],
    pub surface: Surface,
    pub is_climbable: bool,
}

impl Trace {
    /// The part within a rectangle, if there is one.
    #[inline]
    pub fn within(&self, [near, far]: [f64; 2], [low, high]: [f64; 2]) -> Option<Self> {
        let Self { y, z, .. } = *self;
        if y[1] < near || y[0] > far || max(z[0], z[1]) < low || min(z[0], z[1]) > high {
            return None;
        }
        let sides = [y.map(|y| y - near), y.map(|y| far - y), z.map(|z| z - low), z.map(|z| high - z)];
        let part = clip([0.0, 1.0], sides.into_iter())?;
        let [y, z] = [y, z].map(|[first, last]| part.map(|fraction| first + (last - first) * fraction));
        Some(Self { y, z, ..*self })
    }

    pub fn top(&self) -> f64 {
        max(self.z[0], self.z[1])
    }
}

/// The highest floor in one column, and the highest of anything. Minus infinity stands for none.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub floor: f64,
    pub top: f64,
}

#[derive(Default)]
pub(super) struct Section {
    traces: Vec<Trace>,
}

impl Section {
    /// Cuts the faces at a distance along the edge.
    pub fn cut(&mut self, triangles: &[Triangle], x: f64) {
        self.traces.clear();
        for triangle in triangles.iter().filter(|it| it.bounds.0[0].x <= x && x < it.bounds.0[1].x) {
            let [a, b, c] = triangle.corners;
            let (lone, others) = match [a, b, c].map(|corner| corner.x <= x) {
                [_, second, third] if second == third => (a, [b, c]),
                [first, _, third] if first == third => (b, [a, c]),
                _ => (c, [a, b]),
            };
            let [p, q] = others.map(|other| lone + (other - lone) * ((x - lone.x) / (other.x - lone.x)));
            let (y, z) = if p.y <= q.y { ([p.y, q.y], [p.z, q.z]) } else { ([q.y, p.y], [q.z, p.z]) };
            self.traces.push(Trace { y, z, surface: triangle.surface, is_climbable: triangle.is_climbable });
        }
    }

    /// The parts of the floors and walls within a rectangle.
    #[inline]
    pub fn solids(&self, y: [f64; 2], z: [f64; 2]) -> impl Iterator<Item = Trace> {
        self.traces.iter().filter(|trace| trace.surface != Surface::Deep).filter_map(move |trace| trace.within(y, z))
    }

    /// The parts of the floors within a rectangle.
    #[inline]
    pub fn floors(&self, y: [f64; 2], z: [f64; 2]) -> impl Iterator<Item = Trace> {
        self.traces.iter().filter(|trace| trace.surface == Surface::Floor).filter_map(move |trace| trace.within(y, z))
    }

    /// Fills columns from the edge outwards with what lies between two heights. Water above `water_limit` is left out,
    /// since the walker stands in a tunnel beneath that water.
    pub fn skyline(&self, columns: &mut [Column], z: [f64; 2], water_limit: f64) {
        columns.fill(Column { floor: f64::NEG_INFINITY, top: f64::NEG_INFINITY });
        let y = [0.0, (columns.len() as f64 - 0.01) * COLUMN];
        for trace in self.traces.iter().filter_map(|trace| trace.within(y, z)) {
            if trace.surface == Surface::Deep && trace.top() > water_limit {
                continue;
            }
            let [first, last] = trace.y.map(|y| (y * (1.0 / COLUMN)) as usize);
            let (slope, top) = ((trace.z[1] - trace.z[0]) / max(trace.y[1] - trace.y[0], 1e-9), trace.top());
            for (index, column) in columns.iter_mut().enumerate().take(last + 1).skip(first) {
                let high_side = (index + usize::from(slope > 0.0)) as f64 * COLUMN;
                let z = if first == last { top } else { min(trace.z[0] + slope * (high_side - trace.y[0]), top) };
                column.top = max(column.top, z);
                if trace.surface == Surface::Floor {
                    column.floor = max(column.floor, z);
                }
            }
        }
    }
}
