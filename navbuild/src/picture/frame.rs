//! The border round the ground, with its coordinates.

use a3dnav::Point;

use super::figure::Sheet;
use super::theme::{self, Pen};
use super::view::View;

/// Covers whatever has been drawn beyond the window, and makes the sheet as tall as it needs.
pub fn draw(view: &View, sheet: &mut Sheet) {
    let (font, [left, top, right, bottom], width) = (view.font, view.window, view.width as f32);
    let foot = bottom + 2.0 * font.height();
    for side in [[0.0, 0.0, width, top], [0.0, bottom, width, foot], [0.0, 0.0, left, foot], [right, 0.0, width, foot]]
    {
        sheet.rectangle(side, theme::FRAME);
    }
    sheet.height = foot as u32;

    let ([west, north], [east, south]) = (view.unproject([left, top]), view.unproject([right, bottom]));
    let (tick, length) = (view.tick(), 5.0 * font.zoom());
    let marks = |low: f32, high: f32| {
        let counts = (f64::from(low) / tick).ceil() as i64..=(f64::from(high) / tick + 1e-3).floor() as i64;
        counts.map(move |count| count as f64 * tick)
    };
    let pen = Pen::solid(theme::INK, font.zoom());
    for x in marks(west, east) {
        let [at, _] = view.project(Point::new(x as f32, north, 0.0));
        sheet.lines([[[at, bottom + 1.0], [at, bottom + length]]], pen);
        sheet.text([at, bottom + font.height()], 0.5, view.label(x));
    }
    for y in marks(south, north) {
        let [_, at] = view.project(Point::new(west, y as f32, 0.0));
        sheet.lines([[[left - length, at], [left - 1.0, at]]], pen);
        sheet.text([left - 1.5 * length, at], 1.0, view.label(y));
    }
}
