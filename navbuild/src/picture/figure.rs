//! What is drawn over and round the ground, in terms that both pixels and SVG can follow.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster_width};
use tiny_skia::{Path, PathBuilder, Rect};

use super::theme::{Colour, Pen};
use super::view::View;

/// Pixels right and down.
pub type Place = [f32; 2];

#[derive(Clone, Copy)]
pub struct Font(pub RasterHeight);

impl Font {
    /// A large picture is mostly seen shrunk, so it gets larger letters.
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

    pub fn advance(self) -> f32 {
        get_raster_width(FontWeight::Regular, self.0) as f32
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().count() as f32 * self.advance()
    }

    /// Pixels for each one that a mark has in a small picture.
    pub fn zoom(self) -> f32 {
        self.height() / 16.0
    }
}

pub enum Figure {
    Stroke(Path, Pen),
    Fill(Path, Colour),
    /// With its top left corner.
    Text(Place, String),
}

pub struct Sheet {
    /// From the bottom up.
    pub figures: Vec<Figure>,
    pub font: Font,
    /// Of the whole picture.
    pub height: u32,
}

impl Sheet {
    pub fn new(view: &View) -> Self {
        Self { figures: Vec::new(), font: view.font, height: view.window[3] as u32 }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Place; 2]>, pen: Pen) {
        let (mut path, mut last) = (PathBuilder::new(), None);
        for [from, to] in lines {
            if last.replace(to) != Some(from) {
                path.move_to(from[0], from[1]);
            }
            path.line_to(to[0], to[1]);
        }
        self.figures.extend(path.finish().map(|path| Figure::Stroke(path, pen)));
    }

    pub fn discs(&mut self, centres: impl IntoIterator<Item = Place>, radius: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        centres.into_iter().for_each(|[x, y]| path.push_circle(x, y, radius));
        self.figures.extend(path.finish().map(|path| Figure::Fill(path, colour)));
    }

    pub fn rectangle(&mut self, [left, top, right, bottom]: [f32; 4], colour: Colour) {
        let rectangle = Rect::from_ltrb(left, top, right, bottom).filter(|_| left < right && top < bottom);
        self.figures.extend(rectangle.map(|rectangle| Figure::Fill(PathBuilder::from_rect(rectangle), colour)));
    }

    /// `share` of the text lies to the left of `place`, and half of it above.
    pub fn text(&mut self, [x, y]: Place, share: f32, text: String) {
        let corner = [x - share * self.font.width(&text), y - self.font.height() / 2.0];
        self.figures.push(Figure::Text(corner.map(f32::round), text));
    }
}
