//! Triangulates a 3D polygon and keeps its winding: as a fan where that is valid, and otherwise by ear clipping (the
//! `earcut` crate) in the coordinate plane that the polygon faces most.

use a3dnav::Point;

/// The most corners of a polygon. Ear clipping takes quadratic time in the worst case.
pub const MAX_CORNERS: usize = 10_000;

/// Passes each triangle to `add`. There must be at least three corners.
pub fn triangulate(corners: &[Point], mut add: impl FnMut([Point; 3])) {
    if let [a, b, c] = *corners {
        return add([a, b, c]);
    }
    let fan = || corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
    let facing = fan().map(normal).fold([0.0; 3], |sum, one| [0, 1, 2].map(|axis| sum[axis] + one[axis]));
    let faces_forwards = |triangle| normal(triangle).iter().zip(facing).map(|(a, b)| a * b).sum::<f64>() >= 0.0;
    if fan().all(faces_forwards) {
        return fan().for_each(add);
    }

    let dominant_axis = (1..3).fold(0, |best, axis| if facing[axis].abs() > facing[best].abs() { axis } else { best });
    let projected = corners
        .iter()
        .map(|&corner| [1, 2].map(|step| f64::from(<[f32; 3]>::from(corner)[(dominant_axis + step) % 3])));
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(projected, &[], &mut indices);
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| corners[index as usize]);
        add(if faces_forwards([a, b, c]) { [a, b, c] } else { [a, c, b] });
    }
}

/// The normal on the side from which the triangle is anticlockwise. Its length is twice the triangle's area.
pub fn normal(triangle: [Point; 3]) -> [f64; 3] {
    let [a, b, c] = triangle.map(|corner| <[f32; 3]>::from(corner).map(f64::from));
    [(1, 2), (2, 0), (0, 1)].map(|(u, v)| (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_concave_polygon_is_covered_exactly_from_any_first_corner_and_either_way_round() {
        let u_shape = [(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (3, 3), (3, 9), (0, 9)];
        let mut corners = u_shape.map(|(x, y)| Point::new(x as f32, y as f32, 5.0));
        for sign in [1.0, -1.0] {
            for _ in 0..corners.len() {
                let mut sizes = Vec::new();
                triangulate(&corners, |triangle| sizes.push(sign * normal(triangle)[2] / 2.0));
                assert!(sizes.iter().all(|&size| size >= 0.0), "{sizes:?}");
                assert_eq!(sizes.iter().sum::<f64>(), 63.0);
                corners.rotate_left(1);
            }
            corners.reverse();
        }
    }
}
