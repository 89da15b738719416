//! Axis-aligned bounding boxes in three dimensions.

/// The minimum and maximum corners of a box.
pub(super) type Bounds = [[f32; 3]; 2];

pub(crate) fn bounds_of(points: impl Iterator<Item = [f32; 3]>) -> Bounds {
    let mut bounds = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
    for point in points {
        for (axis, value) in point.into_iter().enumerate() {
            // `f32::min` and `f32::max` are avoided because the sign of a zero that they return depends on the target.
            bounds[0][axis] = if value < bounds[0][axis] { value } else { bounds[0][axis] };
            bounds[1][axis] = if value > bounds[1][axis] { value } else { bounds[1][axis] };
        }
    }
    bounds
}
