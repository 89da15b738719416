//! The size and metrics of the monospaced bitmap font. Lengths are in pixels.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster_width};

#[derive(Clone, Copy)]
pub struct Font(pub RasterHeight);

impl Font {
    /// A large picture is usually viewed scaled down, so it gets a larger font.
    pub fn for_picture(pixels: f32) -> Self {
        Self(match pixels {
            ..1800.0 => RasterHeight::Size16,
            ..2800.0 => RasterHeight::Size24,
            _ => RasterHeight::Size32,
        })
    }

    pub fn height(self) -> f32 {
        self.0.val() as f32
    }

    /// The width of one character.
    pub fn advance(self) -> f32 {
        get_raster_width(FontWeight::Regular, self.0) as f32
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().count() as f32 * self.advance()
    }

    /// The size of this font relative to the smallest. Line widths and markers scale by it.
    pub fn zoom(self) -> f32 {
        self.height() / 16.0
    }
}
