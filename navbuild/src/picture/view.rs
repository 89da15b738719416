//! Where the ground falls in a picture. North is up.

use a3dnav::{Mesh, Point};

const MARGIN: f32 = 24.0;
const PIXELS_PER_METRE: f32 = 10.0;
/// The least and the most pixels along the longer side, margins included.
const SIDES: [f32; 2] = [1200.0, 4096.0];

pub struct View {
    pub width: u32,
    pub height: u32,
    /// Pixels to the metre.
    pub scale: f32,
    west: f32,
    north: f32,
}

impl View {
    /// Shows the whole mesh.
    pub fn of(mesh: &Mesh) -> Self {
        let [west, south, east, north] =
            extent(mesh.polygons().flat_map(|polygon| polygon.corners()).map(|at| [at.x, at.y]));
        let longer = (east - west).max(north - south);
        let scale = ((longer * PIXELS_PER_METRE).clamp(SIDES[0], SIDES[1]) - 2.0 * MARGIN) / longer;
        let [width, height] = [east - west, north - south].map(|side| (side * scale + 2.0 * MARGIN).round() as u32);
        Self { width, height, scale, west, north }
    }

    pub fn project(&self, point: Point) -> [f32; 2] {
        [MARGIN + (point.x - self.west) * self.scale, MARGIN + (self.north - point.y) * self.scale]
    }

    /// The X and Y of the ground at a place in the picture.
    pub fn unproject(&self, [right, down]: [f32; 2]) -> [f32; 2] {
        [self.west + (right - MARGIN) / self.scale, self.north - (down - MARGIN) / self.scale]
    }
}

/// The least of both coordinates, then the greatest.
pub fn extent(places: impl Iterator<Item = [f32; 2]>) -> [f32; 4] {
    places
        .fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[a, b, c, d], [x, y]| [a.min(x), b.min(y), c.max(x), d.max(y)])
}
