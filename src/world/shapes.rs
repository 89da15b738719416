//! Triangulates boxes and spheres. Faces run anticlockwise seen from outside.

use crate::geometry::{Point, Vector3};

/// How far a sphere's polyhedron may stand outside it, in metres.
const SPHERE_ERROR: f64 = 0.05;
/// At frequency n, a geodesic polyhedron's corners stand at most this many radii, divided by n², outside its inscribed
/// sphere.
const CHORD_ERROR: f64 = 0.295;
/// Gives 5,120 faces, which meet [`SPHERE_ERROR`] up to a radius of 42 m. Beyond that the error is 0.12% of the radius.
const MAX_FREQUENCY: u32 = 16;
/// Metres added to the radius, to keep the sphere enclosed when the corners are rounded to `f32`.
const SPHERE_MARGIN: f64 = 0.001;

/// Bits 0, 1 and 2 of a corner's index choose the maximum of X, Y and Z.
pub(crate) fn box_corners(bounds: [Point; 2]) -> [Point; 8] {
    std::array::from_fn(|index| Point::new(bounds[index & 1].x, bounds[index >> 1 & 1].y, bounds[index >> 2].z))
}

pub(super) fn box_faces(bounds: [Point; 2]) -> impl Iterator<Item = [Point; 3]> {
    const SIDES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corners = box_corners(bounds);
    SIDES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(move |face| face.map(|index| corners[index]))
}

/// How many pieces each edge of the icosahedron is divided into, for a sphere of this radius.
fn frequency(radius: f32) -> u32 {
    let needed = (f64::from(radius) * CHORD_ERROR / (SPHERE_ERROR - SPHERE_MARGIN)).sqrt();
    (needed as u32 + 1).min(MAX_FREQUENCY)
}

pub(super) fn sphere_face_count(radius: f32) -> u64 {
    20 * u64::from(frequency(radius)).pow(2)
}

/// A geodesic polyhedron, made by subdividing an icosahedron, that encloses the sphere.
pub(super) fn sphere_faces(centre: Point, radius: f32) -> impl Iterator<Item = [Point; 3]> {
    let frequency = frequency(radius);
    let mut faces = Vec::new();
    for [a, b, c] in icosahedron() {
        // On an edge of the icosahedron one weight is zero, so the faces on both sides of that edge compute the same
        // bits.
        let corner = |(i, j): (u32, u32)| {
            let [a, b, c] = [(a, frequency - i - j), (b, i), (c, j)].map(|(at, weight)| at * f64::from(weight));
            (a + b + c).unit()
        };
        for i in 0..frequency {
            for j in 0..frequency - i {
                faces.push([(i, j), (i + 1, j), (i, j + 1)].map(corner));
                if i + j + 1 < frequency {
                    faces.push([(i + 1, j), (i + 1, j + 1), (i, j + 1)].map(corner));
                }
            }
        }
    }
    let distance = |face: &[Vector3; 3]| Vector3::normal_of(*face).unit().dot(face[0]);
    let size = (f64::from(radius) + SPHERE_MARGIN) / faces.iter().map(distance).fold(1.0, f64::min);
    let place = move |corner: Vector3| (Vector3::from(centre) + corner * size).to_point();
    faces.into_iter().map(move |face| face.map(place))
}

fn icosahedron() -> Vec<[Vector3; 3]> {
    let golden = (1.0 + 5.0_f64.sqrt()) / 2.0;
    let mut faces = Vec::with_capacity(20);
    for signs in 0..8 {
        let [x, y, z] = [1, 2, 4].map(|bit| if signs & bit == 0 { 1.0 } else { -1.0 });
        let [a, b, c] = [[0.0, y, z * golden], [x * golden, 0.0, z], [x, y * golden, 0.0]];
        // One face lies within this octant, and three straddle its borders. Each of those three is made only from the
        // positive side.
        let reaching = [(y, [b, [0.0, -y, a[2]], a]), (z, [c, [b[0], 0.0, -z], b]), (x, [a, [-x, c[1], 0.0], c])];
        let own = reaching.into_iter().filter(|&(sign, _)| sign > 0.0).map(|(_, face)| face);
        for face in own.chain([[a, b, c]]) {
            let [p, q, r] = face.map(Vector3::from);
            faces.push(if Vector3::normal_of([p, q, r]).dot(p) > 0.0 { [p, q, r] } else { [p, r, q] });
        }
    }
    faces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sphere_is_enclosed_to_within_five_centimetres() {
        let centre = Point::new(3.0, -70.0, 12.0);
        for radius in (1..=420).map(|tenths| tenths as f32 / 10.0) {
            let faces: Vec<_> = sphere_faces(centre, radius).collect();
            assert_eq!(faces.len() as u64, sphere_face_count(radius));
            for face in faces {
                let corners = face.map(|corner| Vector3::from(corner) - Vector3::from(centre));
                let distance = Vector3::normal_of(corners).unit().dot(corners[0]);
                assert!(distance >= f64::from(radius), "a face cuts into a radius of {radius}");
                assert!(face.iter().all(|corner| corner.distance(centre) <= radius + 0.05), "radius {radius}");
            }
        }
    }
}
