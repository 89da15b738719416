//! The projection from the world to the picture. North is up.

use a3dnav::Point;

use super::font::Font;
use a3dnav_diagnosis::geometry::lerp;

const PIXELS_PER_METRE: f32 = 10.0;
/// The range of the default size: pixels along the longer side of the ground.
const SIZE_RANGE: [f32; 2] = [1200.0, 4096.0];
/// Widths in characters: the margin left of the ground, which holds coordinates; the right margin; and the least width
/// of the picture, which the legend needs.
const LEFT: f32 = 8.0;
const RIGHT: f32 = 3.0;
const MIN_WIDTH: f32 = 72.0;

/// A position in the picture, in pixels right and down from its top left corner.
pub type Pixel = [f32; 2];

pub struct View {
    /// The width of the whole picture, in pixels.
    pub width: u32,
    /// The ground's left, top, right and bottom edges, in whole pixels.
    pub window: [f32; 4],
    /// Pixels to the metre.
    pub scale: f32,
    pub font: Font,
    west: f32,
    north: f32,
}

impl View {
    pub fn new([west, south, east, north]: [f32; 4], size: Option<u32>) -> Self {
        let longer = (east - west).max(north - south);
        let size =
            size.map_or((longer * PIXELS_PER_METRE).clamp(SIZE_RANGE[0], SIZE_RANGE[1]).round(), |size| size as f32);
        let (scale, font) = (size / longer, Font::for_picture(size));
        let [columns, rows] = [east - west, north - south].map(|side| (side * scale).round().max(1.0));
        let (left, top) = (LEFT * font.advance(), font.height());
        let width = (left + columns + RIGHT * font.advance()).max(MIN_WIDTH * font.advance()) as u32;
        Self { width, window: [left, top, left + columns, top + rows], scale, font, west, north }
    }

    pub fn project(&self, point: Point) -> Pixel {
        [self.window[0] + (point.x - self.west) * self.scale, self.window[1] + (self.north - point.y) * self.scale]
    }

    /// The world's X and Y at a position in the picture.
    pub fn unproject(&self, [right, down]: Pixel) -> [f32; 2] {
        [self.west + (right - self.window[0]) / self.scale, self.north - (down - self.window[1]) / self.scale]
    }

    pub fn shows(&self, point: Point) -> bool {
        self.clip([point; 2], 0.0).is_some()
    }

    /// Clips a segment to the window widened by `padding` pixels, by the Liang-Barsky method.
    pub fn clip(&self, line: [Point; 2], padding: f32) -> Option<[Point; 2]> {
        let ([from, to], mut first, mut last) = (line.map(|end| self.project(end)), 0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let (low, high) = (self.window[axis] - padding, self.window[axis + 2] + padding);
            if from[axis].max(to[axis]) < low || from[axis].min(to[axis]) > high {
                return None;
            } else if from[axis] != to[axis] {
                let [a, b] = [low, high].map(|edge| (edge - from[axis]) / (to[axis] - from[axis]));
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            }
        }
        (first <= last).then(|| [first, last].map(|fraction| lerp(line, fraction)))
    }

    /// Metres between the ticks on the frame: 1, 2 or 5 times a power of ten. Also the length of the scale bar.
    pub fn tick(&self) -> f64 {
        let least = f64::from(12.0 * self.font.advance() / self.scale);
        let power = libm::pow(10.0, libm::log10(least).floor());
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&tick| tick >= least).unwrap_or(10.0 * power)
    }

    /// Formats a multiple of the tick with as many decimals as the tick needs.
    pub fn label(&self, metres: f64) -> String {
        let decimals = (-libm::log10(self.tick()) - 1e-6).ceil().max(0.0) as usize;
        format!("{metres:.decimals$}")
    }
}
