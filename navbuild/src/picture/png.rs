//! The view from above as pixels, with shaded relief.

use std::io::{self, Write};

use a3dnav::{Point, PolygonView};
use noto_sans_mono_bitmap::{FontWeight, get_raster};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::figure::{Figure, Font, Place, Sheet};
use super::floors::{Floor, spans};
use super::ground::Ground;
use super::theme::{self, Colour, Pen};
use crate::patch::{across, between, sides};

/// Pixels between the places where a line is tested for being hidden.
const LINE_STEP: f32 = 2.0;
/// Metres that a higher floor's shadow reaches to the south and east.
const SHADOW: f32 = 0.8;
/// Lines that are fainter than this are left out.
const LEAST_OPACITY: f32 = 0.03;

pub fn write(ground: &Ground<'_>, sheet: &Sheet, out: &mut impl Write) -> io::Result<()> {
    let pixmap =
        Pixmap::new(ground.view.width, sheet.height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    let mut canvas = Canvas { pixmap, ground };
    canvas.paint_ground();
    let (polygons, scale) = (|| ground.patches.iter().map(|patch| patch.polygon), ground.view.scale);
    if Pen::edge(scale).opacity >= LEAST_OPACITY {
        for polygon in polygons() {
            canvas.draw_sides(polygon, sides(&polygon.corners().collect::<Vec<_>>()), Pen::edge(scale));
        }
    }
    for polygon in polygons() {
        canvas.draw_sides(polygon, polygon.walls(), Pen::wall(scale));
    }
    for figure in &sheet.figures {
        match figure {
            Figure::Stroke(path, pen) => canvas.stroke(path, *pen),
            Figure::Fill(path, colour) => {
                canvas.pixmap.fill_path(path, &paint(*colour, 1.0), FillRule::Winding, Transform::identity(), None);
            }
            Figure::Text(corner, text) => canvas.write_text(*corner, text, sheet.font),
        }
    }
    out.write_all(&canvas.pixmap.encode_png()?)
}

struct Canvas<'a> {
    pixmap: Pixmap,
    ground: &'a Ground<'a>,
}

impl Canvas<'_> {
    fn paint_ground(&mut self) {
        let ground = self.ground;
        let (columns, rows) = spans(&ground.view, ground.view.window);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let colour = ground.floors.at(column as i32, row as i32).map_or(theme::BACKGROUND, |floor| {
                let light = self.light(floor, column as i32, row as i32);
                let source = if light > 0.0 { theme::WHITE } else { theme::BACKGROUND };
                let lit = theme::mix(ground.palette.at(floor.patch as usize, floor.height), source, light.abs());
                let cover = ground.clearance.as_ref().map_or(0.0, |strip| strip.at(column, row));
                if cover > 0.0 { theme::mix(lit, theme::TOO_NEAR, cover * theme::TOO_NEAR_OPACITY) } else { lit }
            });
            self.put(column as u32, row as u32, colour);
        }
    }

    fn put(&mut self, column: u32, row: u32, [red, green, blue]: Colour) {
        let index = (row * self.pixmap.width() + column) as usize;
        self.pixmap.pixels_mut()[index] = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }

    /// From -1 for dark to 1 for bright, with the sun in the north-west.
    fn light(&self, floor: Floor, column: i32, row: i32) -> f32 {
        let Ground { floors, view, storey, .. } = self.ground;
        let rise = |pixels: i32| floors.at(column - pixels, row - pixels).map(|other| other.height - floor.height);
        let is_another_floor = |rise: f32| rise.abs() > storey.max(2.0 / view.scale);
        let reach = (SHADOW * view.scale).min(16.0) as i32;
        if let Some(pixels) =
            (1..=reach).find(|&pixels| rise(pixels).is_some_and(|by| by > 0.0 && is_another_floor(by)))
        {
            return -0.45 * (1.0 - (pixels - 1) as f32 / reach as f32);
        }
        let slope = rise(1).filter(|&by| !is_another_floor(by)).unwrap_or(0.0) * view.scale;
        (-0.25 * slope).clamp(-0.3, 0.25)
    }

    /// Draws what is within the heights, and what no other floor hides.
    fn draw_sides(&mut self, polygon: PolygonView, sides: impl Iterator<Item = [Point; 2]>, pen: Pen) {
        let Ground { floors, view, subject, storey, .. } = self.ground;
        let mut path = PathBuilder::new();
        for side @ [from, to] in sides.filter_map(|side| view.clip(side, pen.width)) {
            let steps = (across(from, to) * view.scale / LINE_STEP).ceil().max(1.0);
            let is_shown = |step: u32| {
                let Point { x, y, .. } = between(side, (step as f32 + 0.5) / steps);
                let z = polygon.height_at(x, y);
                subject.shows_height(z) && !floors.hide(view, Point::new(x, y, z), storey.max(2.0 / view.scale))
            };
            let mut start = 0;
            for run in (0..steps as u32).map(is_shown).collect::<Vec<_>>().chunk_by(|a, b| a == b) {
                if run[0] {
                    let [[x0, y0], [x1, y1]] =
                        [start, start + run.len()].map(|step| view.project(between(side, step as f32 / steps)));
                    path.move_to(x0, y0);
                    path.line_to(x1, y1);
                }
                start += run.len();
            }
        }
        if let Some(path) = path.finish() {
            self.stroke(&path, pen);
        }
    }

    fn stroke(&mut self, path: &Path, pen: Pen) {
        let dash = pen.dots.and_then(|period| StrokeDash::new(vec![0.0, period], 0.0));
        let stroke = Stroke {
            width: pen.width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(path, &paint(pen.colour, pen.opacity), &stroke, Transform::identity(), None);
    }

    fn write_text(&mut self, [left, top]: Place, text: &str, font: Font) {
        for (index, letter) in text.chars().enumerate() {
            let Some(glyph) = get_raster(letter, FontWeight::Regular, font.0) else { continue };
            for (row, inks) in (top as i64..).zip(glyph.rows()) {
                for (column, &ink) in ((left + index as f32 * font.advance()) as i64..).zip(inks) {
                    if let (Ok(column), Ok(row)) = (u32::try_from(column), u32::try_from(row))
                        && column < self.pixmap.width()
                        && let Some(under) = self.pixmap.pixel(column, row)
                    {
                        let under = [under.red(), under.green(), under.blue()];
                        self.put(column, row, theme::mix(under, theme::INK, f32::from(ink) / 255.0));
                    }
                }
            }
        }
    }
}

fn paint([red, green, blue]: Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}
