//! Axis-aligned bounding boxes in three dimensions.

/// Minimum and maximum.
pub(super) type Bounds = [[f32; 3]; 2];

pub(crate) fn bounds_of(points: impl Iterator<Item = [f32; 3]>) -> Bounds {
    let mut bounds = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
    for point in points {
        for (axis, value) in point.into_iter().enumerate() {
            // Not `min` and `max`, which leave the sign of a zero to the target.
            bounds[0][axis] = if value < bounds[0][axis] { value } else { bounds[0][axis] };
            bounds[1][axis] = if value > bounds[1][axis] { value } else { bounds[1][axis] };
        }
    }
    bounds
}
