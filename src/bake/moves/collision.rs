//! The faces round a tile, and those near one edge in that edge's frame.

use std::ops::Range;

use crate::bake::config::{Config, WADING_DEPTH};
use crate::bake::tile_input::TileInput;
use crate::geometry::{HEIGHT_UNITS, Vector, Vector3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    /// A face that a walker can stand on.
    Floor,
    Wall,
    /// The level below which water is too deep to wade. It hides the floors beneath it, and blocks nothing.
    Deep,
}

/// The least and the greatest corner of a box.
#[derive(Clone, Copy)]
pub(super) struct Bounds(pub [Vector3; 2]);

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vector3>) -> Self {
        let empty = [f64::INFINITY, f64::NEG_INFINITY].map(|end| Vector3::new(end, end, end));
        Self(points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)]))
    }

    #[inline]
    fn meets(&self, Self([low, high]): &Self) -> bool {
        let [min, max] = &self.0;
        (min.x <= high.x)
            & (low.x <= max.x)
            & (min.y <= high.y)
            & (low.y <= max.y)
            & (min.z <= high.z)
            & (low.z <= max.z)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub corners: [Vector3; 3],
    pub bounds: Bounds,
    pub surface: Surface,
    pub is_climbable: bool,
}

/// An edge's frame. Its origin is relative to the tile's.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub origin: Vector,
    /// The unit vector along the edge, which has the ground on its left.
    pub along: Vector,
}

impl Frame {
    pub fn outwards(self) -> Vector {
        self.along.left() * -1.0
    }

    fn enter(self, point: Vector3) -> Vector3 {
        let offset = Vector::new(point.x, point.y) - self.origin;
        Vector3::new(offset.dot(self.along), offset.dot(self.outwards()), point.z)
    }

    fn leave(self, point: Vector3) -> Vector3 {
        let plan = self.origin + self.along * point.x + self.outwards() * point.y;
        Vector3::new(plan.x, plan.y, point.z)
    }
}

/// The faces round one tile, relative to its origin, in the groups that the world holds them in.
#[derive(Default)]
pub(super) struct Collision {
    groups: Vec<(Bounds, Range<usize>)>,
    triangles: Vec<Triangle>,
}

impl Collision {
    pub fn place(&mut self, input: &TileInput<'_>, config: &Config) {
        self.groups.clear();
        self.triangles.clear();
        let square = input.coord.square();
        // A little less than the tile's key covers, so that no face outside the key has a say, however it rounds.
        let read = square.widened(config.margin - 2);
        let [origin, low, high] = [square.min, read.min, read.max]
            .map(|corner| Vector::new(config.scale.metres(corner.x.into()).0, config.scale.metres(corner.y.into()).0));
        let window = Bounds(
            [(low, f64::NEG_INFINITY), (high, f64::INFINITY)]
                .map(|(corner, z)| Vector3::new(corner.x - origin.x, corner.y - origin.y, z)),
        );
        let origin = Vector3::new(origin.x, origin.y, 0.0);
        for &(part, pose) in input.parts.iter().chain(&input.outer_parts) {
            let faces = part.faces.iter().map(|face| {
                let corners = face.corners.map(|corner| Vector3::from(pose.apply(corner)) - origin);
                let normal = Vector3::normal_of(corners);
                let is_gentle =
                    normal.z > 0.0 && normal.z * normal.z >= config.slope_cosine_squared * normal.dot(normal);
                (corners, if face.walkable && is_gentle { Surface::Floor } else { Surface::Wall }, face.climbable)
            });
            self.add_group(faces, &window);
        }
        let deep = origin + Vector3::new(0.0, 0.0, f64::from(WADING_DEPTH) / HEIGHT_UNITS);
        let water = input.water.iter().map(|water| water.0).chain(input.outer_water.iter().copied());
        self.add_group(water.map(|it| (it.map(|corner| Vector3::from(corner) - deep), Surface::Deep, true)), &window);
    }

    fn add_group(&mut self, faces: impl Iterator<Item = ([Vector3; 3], Surface, bool)>, window: &Bounds) {
        let first = self.triangles.len();
        let triangles = faces.map(|(corners, surface, is_climbable)| Triangle {
            corners,
            bounds: Bounds::around(corners),
            surface,
            is_climbable,
        });
        self.triangles.extend(triangles.filter(|triangle| triangle.bounds.meets(window)));
        if self.triangles.len() > first {
            let bounds = Bounds::around(self.triangles[first..].iter().flat_map(|triangle| triangle.bounds.0));
            self.groups.push((bounds, first..self.triangles.len()));
        }
    }

    /// Replaces `near` by the faces whose bounds meet a window. The window and the results are in a frame.
    pub fn gather(&self, frame: Frame, window: Bounds, near: &mut Vec<Triangle>) {
        let [low, high] = window.0;
        let corners = [low, high, Vector3 { x: high.x, ..low }, Vector3 { x: low.x, ..high }];
        let outer = Bounds::around(corners.map(|corner| frame.leave(corner)));
        near.clear();
        for (_, range) in self.groups.iter().filter(|(bounds, _)| bounds.meets(&outer)) {
            for triangle in self.triangles[range.clone()].iter().filter(|triangle| triangle.bounds.meets(&outer)) {
                let corners = triangle.corners.map(|corner| frame.enter(corner));
                let bounds = Bounds::around(corners);
                if bounds.meets(&window) {
                    near.push(Triangle { corners, bounds, ..*triangle });
                }
            }
        }
    }
}
