//! A facet: a flat, convex piece of ground, and its places nearest to a target.
//!
//! The target is the origin of all coordinates here, so a place's distance in plan is the length of its vector.

use crate::geometry::{Vector, max, min};
use crate::mesh::{DetailTriangle, PlacedEdge};

/// A linear function of a place: a height, or the signed distance that bounds a half-plane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub gradient: Vector,
    pub at_origin: f64,
}

impl Plane {
    /// The heights of a triangle above `z`, where the origin is at `place` in the triangle's tile.
    pub fn of(triangle: &DetailTriangle, place: Vector, z: f64) -> Self {
        let [a, b, c] = triangle.0;
        let (first, second) = ((b.place() - a.place()).real(), (c.place() - a.place()).real());
        let gradient =
            (first.left() * f64::from(c.z - a.z) - second.left() * f64::from(b.z - a.z)) * (1.0 / first.cross(second));
        Self { gradient, at_origin: f64::from(a.z) - z + gradient.dot(place - a.place().real()) }
    }

    /// A function that is positive to the left of a line.
    fn left_of(from: Vector, to: Vector) -> Self {
        Self { gradient: (to - from).left(), at_origin: from.cross(to) }
    }

    fn at(self, place: Vector) -> f64 {
        self.at_origin + self.gradient.dot(place)
    }

    fn scaled(self, factor: f64) -> Self {
        Self { gradient: self.gradient * factor, at_origin: self.at_origin * factor }
    }

    /// The function lowered by the most that rounding a place to the lattice could change it.
    fn less_rounding(self) -> Self {
        Self { at_origin: self.at_origin - 0.5 * (self.gradient.x.abs() + self.gradient.y.abs()), ..self }
    }
}

/// A straight line, and the stretch of the line that lies on a facet.
pub(crate) struct Chord {
    pub origin: Vector,
    /// A unit vector.
    pub direction: Vector,
    pub ends: [f64; 2],
    /// The position along the line of the stretch's place nearest to the target.
    pub nearest: f64,
}

impl Chord {
    pub fn at(&self, distance: f64) -> Vector {
        self.origin + self.direction * distance
    }
}

#[derive(Debug, Default)]
pub(crate) struct Facet {
    /// The facet lies where none of these functions is negative, and within `reach` of the target.
    bounds: Vec<Plane>,
    reach: f64,
    /// How much the height above the target adds to a distance, in lattice units.
    rise: Plane,
}

impl Facet {
    /// Resets the facet to the places within `reach` of `centre` that are still inside a polygon after rounding.
    pub fn reset(&mut self, edges: impl Iterator<Item = PlacedEdge>, centre: Vector, reach: f64) {
        self.bounds.clear();
        self.bounds.extend(
            edges.map(|edge| Plane::left_of(edge.from.real() - centre, edge.to.real() - centre).less_rounding()),
        );
        self.reach = max(reach - 0.75, 0.0);
    }

    /// Clips the facet to a triangle. The origin is at `place` in the triangle's tile.
    pub fn clip_to(&mut self, triangle: &DetailTriangle, place: Vector) {
        let [a, b, c] = triangle.0.map(|corner| corner.place().real() - place);
        self.bounds.extend([Plane::left_of(a, b), Plane::left_of(b, c), Plane::left_of(c, a)]);
    }

    /// Sets the facet's heights, each unit of which counts as `weight` in a distance, and clips the facet to a range of
    /// heights.
    pub fn set_heights(&mut self, heights: Plane, weight: f64, [low, high]: [f64; 2]) {
        self.rise = heights.scaled(weight);
        if heights.gradient != Vector::default() && low.is_finite() {
            let above = |limit: f64| Plane { at_origin: heights.at_origin - limit, ..heights };
            self.bounds.extend([above(low).less_rounding(), above(high).scaled(-1.0).less_rounding()]);
        }
    }

    pub fn distance_squared(&self, place: Vector) -> f64 {
        place.length_squared() + self.rise.at(place) * self.rise.at(place)
    }

    /// A conservative test: false only when no part of the facet is within `distance` of a place.
    pub fn may_be_near(&self, place: Vector, distance: f64) -> bool {
        self.bounds.iter().all(|bound| {
            let value = bound.at(place);
            value >= 0.0 || value * value <= distance * distance * bound.gradient.length_squared()
        })
    }

    /// The facet's place nearest to the target, unless the facet is empty.
    pub fn nearest(&self) -> Option<Vector> {
        let Plane { gradient, at_origin } = self.rise;
        let mut foot = gradient * (-at_origin / (1.0 + gradient.length_squared()));
        if foot.length_squared() > self.reach * self.reach {
            foot = foot.unit() * self.reach;
        }
        let mut passed = self.bounds.iter().filter(|bound| bound.at(foot) < 0.0).peekable();
        if passed.peek().is_none() {
            return Some(foot);
        }
        // The unconstrained minimum is outside the facet, so the nearest place lies on one of the bounds that it
        // violates.
        let on_bounds = passed.filter_map(|bound| {
            let scale = 1.0 / bound.gradient.length();
            let normal = bound.gradient * scale;
            let origin = normal * (1e-6 - bound.at_origin * scale);
            self.chord(origin, normal.left(), [-self.reach, self.reach]).map(|chord| chord.at(chord.nearest))
        });
        on_bounds.min_by(|&a, &b| self.distance_squared(a).total_cmp(&self.distance_squared(b)))
    }

    /// Clips to the facet the line through `origin`, between two distances along the unit `direction`.
    pub fn chord(&self, origin: Vector, direction: Vector, [mut first, mut last]: [f64; 2]) -> Option<Chord> {
        for bound in &self.bounds {
            let (value, rate) = (bound.at(origin), bound.gradient.dot(direction));
            if value + rate * first < 0.0 {
                if value + rate * last < 0.0 {
                    return None;
                }
                first = -value / rate;
            } else if value + rate * last < 0.0 {
                last = -value / rate;
            }
        }
        let (closest, aside) = (-origin.dot(direction), origin.cross(direction));
        let half = (self.reach * self.reach - aside * aside).sqrt();
        let ends @ [first, last] = [max(first, closest - half), min(last, closest + half)];
        let slope = self.rise.gradient.dot(direction);
        let nearest = min(max((closest - self.rise.at(origin) * slope) / (1.0 + slope * slope), first), last);
        // A line out of reach makes both ends NaN.
        (first <= last).then_some(Chord { origin, direction, ends, nearest })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ground z = x - 10 between x = 2 and x = 20.
    fn ramp(reach: f64) -> Facet {
        let [east, west] = [1.0, -1.0].map(|x| Vector::new(x, 0.0));
        let bounds = vec![Plane { gradient: east, at_origin: -2.0 }, Plane { gradient: west, at_origin: 20.0 }];
        Facet { bounds, reach, rise: Plane { gradient: east, at_origin: -10.0 } }
    }

    #[test]
    fn the_nearest_place_is_the_foot_of_the_perpendicular_as_far_as_bounds_and_reach_allow() {
        assert_eq!(ramp(50.0).nearest(), Some(Vector::new(5.0, 0.0)));
        assert_eq!(ramp(3.0).nearest(), Some(Vector::new(3.0, 0.0)));
        assert_eq!(ramp(1.0).nearest(), None);
        let mut high = ramp(50.0);
        high.set_heights(high.rise, 1.0, [-1.0, 9.0]);
        assert!(high.nearest().is_some_and(|place| (place - Vector::new(9.5, 0.0)).length() < 1e-3));
    }
}
