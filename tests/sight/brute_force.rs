//! Tests a line against every shape in world space. It shares no code or method with the library.

use a3dnav::Point;
use a3dnav::scenery::{Collision, Object};
use glam::{DQuat, DVec3, EulerRot};

/// The corners of each side of a box, in order round that side. Bits 0 to 2 of a corner choose its X, Y and Z.
const SIDES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

#[derive(Default)]
pub struct Shapes {
    /// Convex polygons. The side of a box also has the box's middle, and stops only the lines that come from outside.
    polygons: Vec<(Vec<DVec3>, Option<DVec3>)>,
    spheres: Vec<(DVec3, f64)>,
}

fn vector(values: impl Into<[f32; 3]>) -> DVec3 {
    values.into().map(f64::from).into()
}

impl Shapes {
    pub fn new(models: &[Collision], objects: &[Object], see_through: u8) -> Self {
        let mut shapes = Self::default();
        for object in objects {
            let (model, [x, y, z]) =
                (&models[object.model as usize], vector(object.angles).to_array().map(f64::to_radians));
            let place = |at: [f32; 3]| DQuat::from_euler(EulerRot::ZXY, z, x, y) * vector(at) + vector(object.position);
            for (corners, _) in model.faces.iter().filter(|face| face.1 != see_through) {
                shapes.polygons.push((corners.map(place).into(), None));
            }
            for (ends, _) in model.boxes.iter().filter(|block| block.1 != see_through) {
                let corner = |bits: usize| place([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]));
                let middle = corner(0).midpoint(corner(7));
                shapes.polygons.extend(SIDES.map(|side| (side.map(corner).into(), Some(middle))));
            }
            let spheres = model.spheres.iter().filter(|sphere| sphere.2 != see_through);
            shapes.spheres.extend(spheres.map(|&(centre, radius, _)| (place(centre), f64::from(radius))));
        }
        shapes
    }

    pub fn first_hit(&self, [from, to]: [Point; 2]) -> Option<Point> {
        let (from, (direction, length)) = (vector(from), (vector(to) - vector(from)).normalize_and_length());
        let of_polygons = self.polygons.iter().filter_map(|(corners, middle)| {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            let distance = normal.dot(corners[0] - from) / normal.dot(direction);
            let (point, next) = (from + direction * distance, corners.iter().cycle().skip(1));
            let is_inside = corners.iter().zip(next).all(|(&a, &b)| (b - a).cross(point - a).dot(normal) >= 0.0);
            let enters = middle.is_none_or(|middle| normal.dot(middle - corners[0]) * normal.dot(direction) > 0.0);
            (is_inside && enters).then_some(distance)
        });
        let of_spheres = self.spheres.iter().map(|&(centre, radius)| {
            let along = direction.dot(centre - from);
            along - (along * along - from.distance_squared(centre) + radius * radius).sqrt()
        });
        let distances = of_polygons.chain(of_spheres).filter(|distance| (0.01..length - 0.01).contains(distance));
        distances.reduce(f64::min).map(|distance| (from + direction * distance).as_vec3().to_array().into())
    }
}
