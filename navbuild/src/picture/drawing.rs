//! A display list of the lines, shapes and text drawn over the ground. The PNG and SVG writers both render it.

use tiny_skia::{Path, PathBuilder, Rect};

use super::font::Font;
use super::theme::{Colour, Pen};
use super::view::{Pixel, View};

pub enum Figure {
    Stroke(Path, Pen),
    Fill(Path, Colour),
    /// A text and its top left corner.
    Text(Pixel, String),
}

/// The horizontal position within a text that is placed at a given point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

pub struct Drawing {
    /// In drawing order: later figures cover earlier ones.
    pub figures: Vec<Figure>,
    pub font: Font,
    /// The height of the whole picture, in pixels.
    pub height: u32,
}

impl Drawing {
    pub fn new(view: &View) -> Self {
        Self { figures: Vec::new(), font: view.font, height: view.window[3] as u32 }
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = [Pixel; 2]>, pen: Pen) {
        let (mut path, mut last) = (PathBuilder::new(), None);
        for [from, to] in lines {
            if last.replace(to) != Some(from) {
                path.move_to(from[0], from[1]);
            }
            path.line_to(to[0], to[1]);
        }
        self.figures.extend(path.finish().map(|path| Figure::Stroke(path, pen)));
    }

    pub fn discs(&mut self, centres: impl IntoIterator<Item = Pixel>, radius: f32, colour: Colour) {
        let mut path = PathBuilder::new();
        centres.into_iter().for_each(|[x, y]| path.push_circle(x, y, radius));
        self.figures.extend(path.finish().map(|path| Figure::Fill(path, colour)));
    }

    pub fn rectangle(&mut self, [left, top, right, bottom]: [f32; 4], colour: Colour) {
        let rectangle = Rect::from_ltrb(left, top, right, bottom).filter(|_| left < right && top < bottom);
        self.figures.extend(rectangle.map(|rectangle| Figure::Fill(PathBuilder::from_rect(rectangle), colour)));
    }

    /// Adds a text with its `anchor` at `x`, centred vertically on `y`.
    pub fn text(&mut self, [x, y]: Pixel, anchor: Anchor, text: String) {
        let fraction = match anchor {
            Anchor::Left => 0.0,
            Anchor::Centre => 0.5,
            Anchor::Right => 1.0,
        };
        let corner = [x - fraction * self.font.width(&text), y - self.font.height() / 2.0];
        self.figures.push(Figure::Text(corner.map(f32::round), text));
    }
}
