//! A polygon with the box round it, and its geometry.

use a3dnav::{Mesh, Point, PolygonView};

#[derive(Clone, Copy)]
pub struct Patch<'a> {
    pub polygon: PolygonView<'a>,
    pub min: [f32; 3],
    pub max: [f32; 3],
}

impl<'a> Patch<'a> {
    pub fn all(mesh: &'a Mesh) -> impl Iterator<Item = Self> {
        mesh.polygons().map(|polygon| {
            let [west, south, east, north] = extent(polygon.corners().map(|corner| [corner.x, corner.y]));
            let [low, high] = polygon.heights();
            Self { polygon, min: [west, south, low], max: [east, north, high] }
        })
    }

    /// Names the ground that is joined to it for a walker with no width.
    pub fn island(&self) -> u64 {
        self.polygon.territory(0.0)
    }

    pub fn meets(&self, [west, south, east, north]: [f32; 4]) -> bool {
        self.min[0] <= east && self.max[0] >= west && self.min[1] <= north && self.max[1] >= south
    }

    /// Finds the place on it that is nearest in plan to a point.
    pub fn projection(&self) -> impl Fn(Point) -> Point + 'a {
        let (polygon, corners) = (self.polygon, self.polygon.corners().collect::<Vec<_>>());
        move |point| {
            let is_left = |[a, b]: [Point; 2]| (b.x - a.x) * (point.y - a.y) >= (b.y - a.y) * (point.x - a.x);
            let feet = sides(&corners).filter(|&side| !is_left(side)).map(|side| nearest_on(side, point));
            let foot = feet.min_by(|&a, &b| across(a, point).total_cmp(&across(b, point))).unwrap_or(point);
            Point { z: polygon.height_at(foot.x, foot.y), ..foot }
        }
    }
}

pub fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Metres in plan.
pub fn across(a: Point, b: Point) -> f32 {
    Point { z: 0.0, ..a }.distance(Point { z: 0.0, ..b })
}

pub fn between([a, b]: [Point; 2], share: f32) -> Point {
    Point::new(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share)
}

/// The place on a line that is nearest in plan to a point.
pub fn nearest_on(line @ [a, b]: [Point; 2], point: Point) -> Point {
    let (x, y) = (b.x - a.x, b.y - a.y);
    let share = ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y).max(f32::MIN_POSITIVE);
    between(line, share.clamp(0.0, 1.0))
}

/// The least of both coordinates, then the greatest.
pub fn extent(places: impl Iterator<Item = [f32; 2]>) -> [f32; 4] {
    places
        .fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[a, b, c, d], [x, y]| [a.min(x), b.min(y), c.max(x), d.max(y)])
}
