//! Capsules in plan: the ground that a round walker sweeps along a straight leg.

use super::vector::Vector;

/// The points nearer than a radius to a segment. Points at exactly the radius are outside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    from: Vector,
    to: Vector,
    /// From `from` to `to`, or any direction of length 1 when they are the same point.
    axis: Vector,
    /// The dot product of `axis` with `to - from`.
    extent: f64,
    /// The radius times the length of `axis`, to compare cross and dot products with.
    scaled_radius: f64,
    radius: f64,
}

impl Capsule {
    pub fn new(from: Vector, to: Vector, radius: f64) -> Self {
        let extent = (to - from).length_squared();
        if extent == 0.0 {
            return Self::disc(from, radius);
        }
        Self { from, to, axis: to - from, extent, scaled_radius: radius * extent.sqrt(), radius }
    }

    pub fn disc(centre: Vector, radius: f64) -> Self {
        Self { from: centre, to: centre, axis: Vector::new(1.0, 0.0), extent: 0.0, scaled_radius: radius, radius }
    }

    pub fn contains(&self, point: Vector) -> bool {
        point.is_near(self.from, self.to, self.radius * self.radius)
    }

    /// The Cohen-Sutherland outcode of a point, against the box that bounds the capsule along its axis.
    ///
    /// A segment whose two ends have a bit in common cannot touch the capsule.
    #[inline]
    pub fn outcode(&self, point: Vector) -> u8 {
        let (across, along) = (self.axis.cross(point - self.from), self.axis.dot(point - self.from));
        let limit = self.scaled_radius;
        u8::from(across >= limit)
            | u8::from(across <= -limit) << 1
            | u8::from(along <= -limit) << 2
            | u8::from(along >= self.extent + limit) << 3
    }

    /// Whether any point of the segment from `a` to `b` lies inside the capsule.
    #[inline(always)]
    pub fn touches(&self, a: Vector, b: Vector) -> bool {
        let (a_offset, b_offset) = (a - self.from, b - self.from);
        let (a_across, b_across) = (self.axis.cross(a_offset), self.axis.cross(b_offset));
        let limit = self.scaled_radius;
        if ((a_across >= limit) & (b_across >= limit)) | ((a_across <= -limit) & (b_across <= -limit)) {
            return false;
        }
        let (a_along, b_along) = (self.axis.dot(a_offset), self.axis.dot(b_offset));
        let alongside = |along: f64| (0.0 <= along) & (along <= self.extent);
        let (a_alongside, b_alongside) = (alongside(a_along), alongside(b_along));
        // The segment comes within the radius of the axis's line. It touches the capsule if that happens between the
        // capsule's ends, if it crosses the centre line, or if it comes near either end.
        (a_alongside & (b_alongside | (a_across.abs() < limit))) | (b_alongside & (b_across.abs() < limit))
            || (a_across * b_across < 0.0 && (b - a).cross(self.from - a) * (b - a).cross(self.to - a) < 0.0)
            || self.from.is_near(a, b, self.radius * self.radius)
            || self.to.is_near(a, b, self.radius * self.radius)
    }

    /// A capsule with the same centre line, and a radius of one lattice unit.
    pub fn core(&self) -> Self {
        Self { scaled_radius: self.scaled_radius / self.radius, radius: 1.0, ..*self }
    }

    /// The distances from `origin` at which a line with the unit `direction` enters and leaves the capsule.
    pub fn crossing(&self, origin: Vector, direction: Vector) -> Option<[f64; 2]> {
        let cap = |centre: Vector| {
            let (along, across) = (direction.dot(centre - origin), direction.cross(centre - origin));
            let half_squared = self.radius * self.radius - across * across;
            (half_squared > 0.0).then(|| [along - half_squared.sqrt(), along + half_squared.sqrt()])
        };
        let slab = |start: f64, rate: f64, low: f64, high: f64| {
            if rate == 0.0 {
                return (low < start && start < high).then_some([f64::NEG_INFINITY, f64::INFINITY]);
            }
            let (first, second) = ((low - start) / rate, (high - start) / rate);
            Some([first.min(second), first.max(second)])
        };
        let offset = origin - self.from;
        let body = slab(self.axis.cross(offset), self.axis.cross(direction), -self.scaled_radius, self.scaled_radius)
            .zip(slab(self.axis.dot(offset), self.axis.dot(direction), 0.0, self.extent))
            .map(|(a, b)| [a[0].max(b[0]), a[1].min(b[1])])
            .filter(|[enter, leave]| enter < leave);
        [cap(self.from), cap(self.to), body].into_iter().flatten().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: i32, y: i32) -> Vector {
        Vector::new(f64::from(x), f64::from(y))
    }

    #[test]
    fn touching_agrees_with_the_distance_between_the_segments() {
        let points = || (-3..=3).flat_map(|x| (-3..=3).map(move |y| at(2 * x, 2 * y)));
        for (from, to) in [(at(-1, 0), at(3, 1)), (at(1, 1), at(1, 1)), (at(0, -3), at(0, 3))] {
            let capsule = Capsule::new(from, to, 1.55);
            for (a, b) in points().flat_map(|a| points().map(move |b| (a, b))) {
                let samples = (0..=400).map(|step| a + (b - a) * (f64::from(step) / 400.0));
                let distance = samples.map(|point| point.distance_squared_to(from, to).sqrt()).fold(9.0, f64::min);
                if (distance - 1.55).abs() > 0.03 {
                    assert_eq!(capsule.touches(a, b), distance < 1.55, "{a:?} {b:?}");
                }
            }
        }
    }

    #[test]
    fn a_wall_at_exactly_the_radius_is_not_touched() {
        let capsule = Capsule::new(at(0, 0), at(100, 0), 7.0);
        assert!(!capsule.touches(at(-50, 7), at(500, 7)));
        assert!(!capsule.touches(at(107, -9), at(107, 9)));
        assert!(capsule.touches(at(106, -9), at(106, 9)));
    }

    #[test]
    fn a_line_enters_and_leaves_at_the_boundary() {
        let capsule = Capsule::new(at(10, -5), at(10, 5), 5.0);
        assert_eq!(capsule.crossing(at(0, 0), at(1, 0)), Some([5.0, 15.0]));
        assert_eq!(capsule.crossing(at(0, 8), at(1, 0)), Some([6.0, 14.0]));
        assert_eq!(capsule.crossing(at(0, 10), at(1, 0)), None);
    }
}
