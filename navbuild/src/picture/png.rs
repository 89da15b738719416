//! Renders the view from above as a PNG, with hillshading, drop shadows and hidden lines removed.

use std::io::{self, Write};

use a3dnav::{Point, PolygonView};
use noto_sans_mono_bitmap::{FontWeight, get_raster};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::drawing::{Drawing, Figure};
use super::floors::{Floor, pixel_ranges};
use super::font::Font;
use super::ground::Ground;
use super::theme::{self, Colour, Pen};
use super::view::Pixel;
use crate::geometry::{distance_2d, edges, lerp};

/// Pixels between the samples at which a line is tested for being hidden.
const LINE_STEP: f32 = 2.0;
/// The length, in metres, of the shadow that a higher floor casts to the south-east.
const SHADOW: f32 = 0.8;
/// Lines that are fainter than this are left out.
const MIN_OPACITY: f32 = 0.03;

pub fn write(ground: &Ground<'_>, drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let pixmap =
        Pixmap::new(ground.view.width, drawing.height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    let mut canvas = Canvas { pixmap, ground };
    canvas.paint_ground();
    let (polygons, scale) = (|| ground.polygons.iter().map(|bounded| bounded.polygon), ground.view.scale);
    if Pen::edge(scale).opacity >= MIN_OPACITY {
        for polygon in polygons() {
            canvas.draw_edges(polygon, edges(&polygon.corners().collect::<Vec<_>>()), Pen::edge(scale));
        }
    }
    for polygon in polygons() {
        canvas.draw_edges(polygon, polygon.walls(), Pen::wall(scale));
    }
    for figure in &drawing.figures {
        match figure {
            Figure::Stroke(path, pen) => canvas.stroke(path, *pen),
            Figure::Fill(path, colour) => {
                canvas.pixmap.fill_path(path, &paint(*colour, 1.0), FillRule::Winding, Transform::identity(), None);
            }
            Figure::Text(corner, text) => canvas.write_text(*corner, text, drawing.font),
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
        let (columns, rows) = pixel_ranges(&ground.view, ground.view.window);
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let colour = ground.floors.at(column as i32, row as i32).map_or(theme::BACKGROUND, |floor| {
                let light = self.light(floor, column as i32, row as i32);
                let source = if light > 0.0 { theme::WHITE } else { theme::BACKGROUND };
                let lit = theme::mix(ground.palette.at(floor.polygon as usize, floor.height), source, light.abs());
                let coverage = ground.clearance.as_ref().map_or(0.0, |strip| strip.at(column, row));
                if coverage > 0.0 { theme::mix(lit, theme::TOO_NEAR, coverage * theme::TOO_NEAR_OPACITY) } else { lit }
            });
            self.put(column as u32, row as u32, colour);
        }
    }

    fn put(&mut self, column: u32, row: u32, [red, green, blue]: Colour) {
        let index = (row * self.pixmap.width() + column) as usize;
        self.pixmap.pixels_mut()[index] = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }

    /// The shading of a pixel, from -1 for dark to 1 for bright, with the sun in the north-west.
    fn light(&self, floor: Floor, column: i32, row: i32) -> f32 {
        let Ground { floors, view, floor_gap, .. } = self.ground;
        let rise = |pixels: i32| floors.at(column - pixels, row - pixels).map(|other| other.height - floor.height);
        let is_another_floor = |rise: f32| rise.abs() > floor_gap.max(2.0 / view.scale);
        let reach = (SHADOW * view.scale).min(16.0) as i32;
        if let Some(pixels) =
            (1..=reach).find(|&pixels| rise(pixels).is_some_and(|by| by > 0.0 && is_another_floor(by)))
        {
            return -0.45 * (1.0 - (pixels - 1) as f32 / reach as f32);
        }
        let slope = rise(1).filter(|&by| !is_another_floor(by)).unwrap_or(0.0) * view.scale;
        (-0.25 * slope).clamp(-0.3, 0.25)
    }

    /// Draws the parts of edges that are within the chosen heights and not hidden by another floor.
    fn draw_edges(&mut self, polygon: PolygonView, edges: impl Iterator<Item = [Point; 2]>, pen: Pen) {
        let Ground { floors, view, subject, floor_gap, .. } = self.ground;
        let mut path = PathBuilder::new();
        for edge @ [from, to] in edges.filter_map(|edge| view.clip(edge, pen.width)) {
            let steps = (distance_2d(from, to) * view.scale / LINE_STEP).ceil().max(1.0);
            let is_shown = |step: u32| {
                let Point { x, y, .. } = lerp(edge, (step as f32 + 0.5) / steps);
                let z = polygon.height_at(x, y);
                subject.shows_height(z) && !floors.occludes(view, Point::new(x, y, z), floor_gap.max(2.0 / view.scale))
            };
            let mut start = 0;
            for run in (0..steps as u32).map(is_shown).collect::<Vec<_>>().chunk_by(|a, b| a == b) {
                if run[0] {
                    let [[x0, y0], [x1, y1]] =
                        [start, start + run.len()].map(|step| view.project(lerp(edge, step as f32 / steps)));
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

    fn write_text(&mut self, [left, top]: Pixel, text: &str, font: Font) {
        for (index, letter) in text.chars().enumerate() {
            let Some(glyph) = get_raster(letter, FontWeight::Regular, font.0) else { continue };
            for (row, coverages) in (top as i64..).zip(glyph.rows()) {
                for (column, &coverage) in ((left + index as f32 * font.advance()) as i64..).zip(coverages) {
                    if let (Ok(column), Ok(row)) = (u32::try_from(column), u32::try_from(row))
                        && column < self.pixmap.width()
                        && let Some(under) = self.pixmap.pixel(column, row)
                    {
                        let under = [under.red(), under.green(), under.blue()];
                        self.put(column, row, theme::mix(under, theme::TEXT, f32::from(coverage) / 255.0));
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
