//! The border round the ground, with its coordinates.

use a3dnav::Point;

use super::drawing::{Anchor, Drawing};
use super::theme::{self, Pen};
use super::view::View;

/// Draws the frame over anything that reaches beyond the window, and extends the drawing's height to include it.
pub fn draw(view: &View, drawing: &mut Drawing) {
    let (font, [left, top, right, bottom], width) = (view.font, view.window, view.width as f32);
    let frame_bottom = bottom + 2.0 * font.height();
    for side in [
        [0.0, 0.0, width, top],
        [0.0, bottom, width, frame_bottom],
        [0.0, 0.0, left, frame_bottom],
        [right, 0.0, width, frame_bottom],
    ] {
        drawing.rectangle(side, theme::FRAME);
    }
    drawing.height = frame_bottom as u32;

    let ([west, north], [east, south]) = (view.unproject([left, top]), view.unproject([right, bottom]));
    let (tick, length) = (view.tick(), 5.0 * font.zoom());
    let marks = |low: f32, high: f32| {
        let counts = (f64::from(low) / tick).ceil() as i64..=(f64::from(high) / tick + 1e-3).floor() as i64;
        counts.map(move |count| count as f64 * tick)
    };
    let pen = Pen::solid(theme::TEXT, font.zoom());
    for x in marks(west, east) {
        let [at, _] = view.project(Point::new(x as f32, north, 0.0));
        drawing.lines([[[at, bottom + 1.0], [at, bottom + length]]], pen);
        drawing.text([at, bottom + font.height()], Anchor::Centre, view.label(x));
    }
    for y in marks(south, north) {
        let [_, at] = view.project(Point::new(west, y as f32, 0.0));
        drawing.lines([[[left - length, at], [left - 1.0, at]]], pen);
        drawing.text([left - 1.5 * length, at], Anchor::Right, view.label(y));
    }
}
