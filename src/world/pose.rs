//! The rigid transform that places a model in the world.

use super::error::WorldError;
use crate::geometry::{Point, Vector3};

/// A rotation followed by a translation. [`World::place`](crate::World::place) refuses a pose that is not finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The rotation matrix.
    rows: [[f64; 3]; 3],
    position: Point,
}

impl Pose {
    /// Leaves a model where it is.
    pub const IDENTITY: Self =
        Self { rows: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], position: Point::new(0.0, 0.0, 0.0) };

    /// Turned anticlockwise about Z by `heading` degrees.
    pub fn with_heading(position: Point, heading: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(heading).to_radians());
        Self { rows: [[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]], position }
    }

    /// Turned as the game turns an object: by these degrees about X, Y and Z, first about Y, then X, then Z.
    pub fn with_angles(position: Point, degrees: [f32; 3]) -> Self {
        let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle| libm::sincos(f64::from(angle).to_radians()));
        let rows = [
            [cz * cy - sz * sx * sy, -sz * cx, cz * sy + sz * sx * cy],
            [sz * cy + cz * sx * sy, cz * cx, sz * sy - cz * sx * cy],
            [-cx * sy, sx, cx * cy],
        ];
        Self { rows, position }
    }

    /// Turned by the quaternion x, y, z, w, which need not have unit length.
    pub fn with_quaternion(position: Point, quaternion: [f32; 4]) -> Self {
        let [x, y, z, w] = quaternion.map(f64::from);
        let s = 2.0 / (x * x + y * y + z * z + w * w);
        let rows = [
            [1.0 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)],
            [s * (x * y + z * w), 1.0 - s * (x * x + z * z), s * (y * z - x * w)],
            [s * (x * z - y * w), s * (y * z + x * w), 1.0 - s * (x * x + y * y)],
        ];
        Self { rows, position }
    }

    /// Transforms a point from model space to world space.
    #[inline]
    pub(crate) fn apply(&self, point: Point) -> [f64; 3] {
        let rotated = self.rows.map(|row| Vector3::from(row).dot(point.into()));
        (Vector3::from(rotated) + Vector3::from(self.position)).into()
    }

    /// [`Pose::apply`], rounded to `f32`.
    #[inline]
    pub(crate) fn apply_rounded(&self, point: Point) -> Point {
        Vector3::from(self.apply(point)).to_point()
    }

    /// The directions of the model's X, Y and Z in world space.
    pub(crate) fn axes(&self) -> [Vector3; 3] {
        [0, 1, 2].map(|axis| self.rows.map(|row| row[axis]).into())
    }

    pub(crate) fn position(&self) -> Point {
        self.position
    }

    /// The degrees for [`Pose::with_angles`] that turn a model first as `inner` does, and then as this pose does.
    pub(crate) fn angles_after(&self, inner: &Self) -> [f32; 3] {
        let [a, b, c] = self.rows.map(|row| inner.axes().map(|axis| Vector3::from(row).dot(axis)));
        let cos_x = (c[0] * c[0] + c[2] * c[2]).sqrt();
        // After a quarter turn about X, the turns about Y and Z share an axis, so Z takes both.
        let [y, z] = if cos_x < 1e-7 {
            [0.0, libm::atan2(b[0], a[0])]
        } else {
            [libm::atan2(-c[0], c[2]), libm::atan2(-a[1], b[1])]
        };
        [libm::atan2(c[1], cos_x), y, z].map(|angle| angle.to_degrees() as f32)
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        if !self.position.is_finite() {
            return Err(WorldError::NotFinite { what: "a placement", point: self.position });
        }
        if !self.rows.as_flattened().iter().all(|value| value.is_finite()) {
            return Err(WorldError::Rotation(self.position));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
        (Vector3::from(a) - Vector3::from(b)).length()
    }

    fn assert_takes(pose: Pose, from: [f32; 3], to: [f64; 3]) {
        let found = pose.apply(from.into());
        assert!(distance(found, to) < 1e-4, "{found:?}");
    }

    #[test]
    fn a_heading_turns_anticlockwise_before_the_move() {
        assert_takes(Pose::with_heading(Point::new(10.0, 20.0, 30.0), 90.0), [1.0, 0.0, 2.0], [10.0, 21.0, 32.0]);
    }

    #[test]
    fn a_quaternion_of_any_length_turns_about_all_three_axes() {
        for length in [1.0, -3.0] {
            let quaternion = [0.022_260, 0.439_680, 0.531_976, 0.723_317].map(|value| value * length);
            let pose = Pose::with_quaternion(Point::new(100.0, 200.0, 10.0), quaternion);
            assert_takes(pose, [1.0, 2.0, 3.0], [100.526_586, 202.961_962, 12.224_745]);
        }
    }

    #[test]
    fn angles_turn_about_y_then_x_then_z() {
        let at = Point::new(100.0, 200.0, 10.0);
        // The more common order, X then Y then Z, would give (102, 197, 9).
        assert_takes(Pose::with_angles(at, [90.0, 90.0, 0.0]), [1.0, 2.0, 3.0], [103.0, 201.0, 12.0]);
        assert_takes(Pose::with_quaternion(at, [0.5; 4]), [1.0, 2.0, 3.0], [103.0, 201.0, 12.0]);
        let pose = Pose::with_angles(at, [30.0, 45.0, 60.0]);
        assert_takes(pose, [1.0, 2.0, 3.0], [100.526_586, 202.961_962, 12.224_745]);
        let rows = [[0.047_367, -0.75, 0.659_740], [0.789_149, 0.433_013, 0.435_596], [-0.612_372, 0.5, 0.612_372]];
        assert!(pose.rows.iter().zip(rows).all(|(&found, row)| distance(found, row) < 1e-5));
    }

    #[test]
    fn two_turns_in_a_row_are_one_turn_even_through_a_quarter_about_x() {
        let turns = [[0.0; 3], [90.0, 0.0, 0.0], [-90.0, 20.0, 70.0], [0.0, 90.0, 0.0], [30.0, 145.0, -60.0]];
        let pose = |angles| Pose::with_angles(Point::default(), angles);
        for (outer, inner) in turns.into_iter().flat_map(|outer| turns.map(|inner| (pose(outer), pose(inner)))) {
            let expected = outer.apply(inner.apply_rounded(Point::new(1.0, 2.0, 3.0)));
            assert_takes(pose(outer.angles_after(&inner)), [1.0, 2.0, 3.0], expected);
        }
    }

    #[test]
    fn rotations_that_mean_nothing_are_refused() {
        let at = Point::new(1.0, 2.0, 3.0);
        for pose in [Pose::with_quaternion(at, [0.0; 4]), Pose::with_heading(at, f32::INFINITY)] {
            assert_eq!(pose.check(), Err(WorldError::Rotation(at)));
        }
    }
}
