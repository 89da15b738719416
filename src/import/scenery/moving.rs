//! The geometry of an object that moves: where it carries another, and the obstacle that stands for it.

use super::prop::Object;
use crate::geometry::{Point, Vector, Vector3};
use crate::member::Shape;

/// In metres. A flat model gets this thickness, because an obstacle must have some.
const LEAST_SIZE: f64 = 0.02;

impl Object {
    /// Places an object whose position and angles are relative to this one, as `AttachObjectToObject` does.
    #[must_use]
    pub fn carry(&self, attached: Self, turns_with_parent: bool) -> Self {
        if !turns_with_parent {
            return Self { position: (Vector3::from(self.position) + attached.position.into()).to_point(), ..attached };
        }
        let pose = self.pose();
        Self {
            position: pose.apply_rounded(attached.position),
            angles: pose.angles_after(&attached.pose()),
            ..attached
        }
    }

    /// An upright box round a model with these bounds. It is the model's own box while one of the model's axes is
    /// upright, and otherwise the smallest in plan that has a side along one of them.
    pub fn obstacle(&self, bounds: [Point; 2]) -> Shape {
        let (pose, [least, greatest]) = (self.pose(), bounds.map(Vector3::from));
        let (axes, lengths) = (pose.axes(), <[f64; 3]>::from(greatest - least));
        let size_along = |direction: Vector3| {
            let size: f64 = axes.iter().zip(lengths).map(|(axis, length)| axis.dot(direction).abs() * length).sum();
            size.max(LEAST_SIZE)
        };
        let boxes = axes.iter().map(|axis| {
            let heading = libm::atan2(axis.y, axis.x);
            let along = Vector::new(libm::cos(heading), libm::sin(heading));
            (heading, [along, along.left()].map(|side| size_along(Vector3::new(side.x, side.y, 0.0))))
        });
        let (heading, [x, y]) =
            boxes.min_by(|(_, a), (_, b)| (a[0] * a[1]).total_cmp(&(b[0] * b[1]))).expect("a model has three axes");
        Shape::Box {
            centre: pose.apply_rounded(((least + greatest) * 0.5).to_point()),
            size: [x, y, size_along(Vector3::new(0.0, 0.0, 1.0))].map(|size| size as f32),
            heading: heading.to_degrees() as f32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A barrier's arm, 6 m long, which turns about one end.
    const ARM: [Point; 2] = [Point::new(0.0, -0.1, -0.2), Point::new(6.0, 0.1, 0.2)];

    fn object(position: [f32; 3], angles: [f32; 3]) -> Object {
        Object { model: 1, position: position.into(), angles }
    }

    #[test]
    fn the_obstacle_of_a_barrier_is_its_own_box_both_lowered_and_raised() {
        for (angles, middle, measures) in [
            ([0.0, 0.0, 30.0], [12.598, 21.5, 1.0], [6.0 * 0.2, 0.4]),
            ([0.0, -90.0, 30.0], [10.0, 20.0, 4.0], [0.4 * 0.2, 6.0]),
        ] {
            let Shape::Box { centre, size: [x, y, z], heading } = object([10.0, 20.0, 1.0], angles).obstacle(ARM)
            else {
                panic!("it is no box")
            };
            assert!(centre.distance(middle.into()) < 1e-3, "{centre}");
            assert!((x * y - measures[0]).abs() < 1e-3 && (z - measures[1]).abs() < 1e-3, "{x} {y} {z}");
            assert!((heading.rem_euclid(90.0) - 30.0).abs() < 1e-3, "{heading}");
        }
    }

    #[test]
    fn a_flat_model_has_an_obstacle_that_is_accepted() {
        let sheet = [Point::default(), Point::new(3.0, 0.0, 2.0)];
        assert_eq!(object([0.0; 3], [0.0; 3]).obstacle(sheet).check(), Ok(()));
    }

    #[test]
    fn an_attached_object_turns_with_its_parent_only_if_asked() {
        let (parent, attached) =
            (object([10.0, 0.0, 0.0], [0.0, 0.0, 90.0]), object([2.0, 0.0, 1.0], [0.0, 0.0, 10.0]));
        assert_eq!(parent.carry(attached, false), object([12.0, 0.0, 1.0], [0.0, 0.0, 10.0]));
        assert_eq!(parent.carry(attached, true), object([10.0, 2.0, 1.0], [0.0, 0.0, 100.0]));
    }
}
