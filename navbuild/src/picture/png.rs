//! Renders the view from above as a PNG, with hillshading, drop shadows and hidden lines removed.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use a3dnav::{Point, PolygonView};
use noto_sans_mono_bitmap::{FontWeight, get_raster};
use tiny_skia::{
    ColorU8, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};

use super::band::{bands, pixel_ranges, polygons_near};
use super::clearance::Clearance;
use super::drawing::{Drawing, Figure};
use super::floors::{Floor, FloorBuffer};
use super::font::Font;
use super::ground::Ground;
use super::theme::{self, Colour, Pen};
use super::view::Pixel;
use a3dnav_diagnosis::geometry::{distance_2d, edges, lerp};

/// Pixels between the samples at which a line is tested for being hidden.
const LINE_STEP: f32 = 2.0;
/// The length, in metres, of the shadow that a higher floor casts to the south-east.
const SHADOW: f32 = 0.8;
/// Rows that are rendered above and below a band, and dropped. The rasteriser bends a thin line where it clips it.
const SPARE_ROWS: usize = 4;
/// Pixels beyond a band within which a line may touch the band.
const LINE_REACH: f32 = 8.0;
/// The longest shadow in pixels. A band knows the floors of as many rows beyond its own.
const MAX_SHADOW: usize = 16;
/// Pixels along the side of the blocks that are searched for shadows only if a higher floor is near.
const BLOCK: usize = 64;
/// Lines that are fainter than this are left out.
const MIN_OPACITY: f32 = 0.03;

pub fn write(ground: &Ground<'_>, drawing: &Drawing, out: &mut impl Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, ground.view.width, drawing.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let (mut stream, mut line) = (writer.stream_writer_with_size(1 << 16)?, vec![[0; 3]; ground.view.width as usize]);
    for rows in bands(&ground.view, drawing.height as usize) {
        let padded = rows.start.saturating_sub(SPARE_ROWS)..rows.end + SPARE_ROWS;
        let skipped = rows.start - padded.start;
        let pixmap = render(ground, drawing, padded).ok_or_else(|| io::Error::other("the picture has no size"))?;
        // The ground and the frame leave no pixel transparent.
        for pixels in pixmap.pixels().chunks(pixmap.width() as usize).skip(skipped).take(rows.len()) {
            line.iter_mut().zip(pixels).for_each(|(bytes, pixel)| *bytes = [pixel.red(), pixel.green(), pixel.blue()]);
            stream.write_all(line.as_flattened())?;
        }
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

fn render(ground: &Ground<'_>, drawing: &Drawing, rows: Range<usize>) -> Option<Pixmap> {
    let pixmap = Pixmap::new(ground.view.width, rows.len() as u32)?;
    let floors = ground.floors(rows.start.saturating_sub(MAX_SHADOW)..rows.end + MAX_SHADOW);
    let polygons =
        || polygons_near(&ground.polygons, &ground.view, &rows, LINE_REACH).map(|(_, bounded)| bounded.polygon);
    let (mut canvas, scale) = (Canvas { pixmap, ground, floors, rows: rows.clone() }, ground.view.scale);
    canvas.paint_ground();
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
                canvas.pixmap.fill_path(path, &paint(*colour, 1.0), FillRule::Winding, canvas.transform(), None);
            }
            Figure::Text(corner, text) => canvas.write_text(*corner, text, drawing.font),
        }
    }
    Some(canvas.pixmap)
}

/// One band of the picture.
struct Canvas<'a> {
    pixmap: Pixmap,
    ground: &'a Ground<'a>,
    floors: Cow<'a, FloorBuffer>,
    rows: Range<usize>,
}

impl Canvas<'_> {
    fn transform(&self) -> Transform {
        Transform::from_translate(0.0, -(self.rows.start as f32))
    }

    fn paint_ground(&mut self) {
        let clearance = Clearance::of(self.ground, &self.floors, self.rows.clone());
        let (columns, rows) = pixel_ranges(&self.ground.view, &self.rows, self.ground.view.window);
        let blocks =
            |all: Range<usize>| all.clone().step_by(BLOCK).map(move |first| first..(first + BLOCK).min(all.end));
        for rows in blocks(rows) {
            blocks(columns.clone()).for_each(|columns| self.paint_block(columns, rows.clone(), clearance.as_ref()));
        }
    }

    fn paint_block(&mut self, columns: Range<usize>, rows: Range<usize>, clearance: Option<&Clearance>) {
        let with_casters = |range: &Range<usize>| range.start.saturating_sub(MAX_SHADOW)..range.end;
        let highest = self.floors.highest(with_casters(&columns), with_casters(&rows));
        // Level ground has one floor, and so one colour, for many pixels in a row.
        let mut last = None::<(Floor, Colour)>;
        for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
            let colour = self.floors.at(column as i32, row as i32).map_or(theme::BACKGROUND, |floor| {
                let known = last.filter(|last| last.0 == floor).map(|last| last.1);
                let plain = known.unwrap_or_else(|| self.ground.palette.at(floor.polygon as usize, floor.height));
                last = Some((floor, plain));
                let light = self.light(floor, column as i32, row as i32, highest);
                let lit = theme::mix(plain, if light > 0.0 { theme::WHITE } else { theme::BACKGROUND }, light.abs());
                let coverage = clearance.map_or(0.0, |strip| strip.at(column, row));
                if coverage > 0.0 { theme::mix(lit, theme::TOO_NEAR, coverage * theme::TOO_NEAR_OPACITY) } else { lit }
            });
            self.put(column as u32, (row - self.rows.start) as u32, colour);
        }
    }

    /// `row` counts from the top of the band.
    fn put(&mut self, column: u32, row: u32, [red, green, blue]: Colour) {
        let index = (row * self.pixmap.width() + column) as usize;
        self.pixmap.pixels_mut()[index] = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }

    /// The shading of a pixel, from -1 for dark to 1 for bright, with the sun in the north-west. No floor that could
    /// shade the pixel is above `highest`.
    fn light(&self, floor: Floor, column: i32, row: i32, highest: f32) -> f32 {
        let (Ground { view, floor_gap, .. }, floors) = (self.ground, &self.floors);
        let rise = |pixels: i32| floors.at(column - pixels, row - pixels).map(|other| other.height - floor.height);
        let is_another_floor = |rise: f32| rise.abs() > floor_gap.max(2.0 / view.scale);
        let reach = (SHADOW * view.scale).min(MAX_SHADOW as f32) as i32;
        if is_another_floor(highest - floor.height)
            && let Some(pixels) =
                (1..=reach).find(|&pixels| rise(pixels).is_some_and(|by| by > 0.0 && is_another_floor(by)))
        {
            return -0.45 * (1.0 - (pixels - 1) as f32 / reach as f32);
        }
        let slope = rise(1).filter(|&by| !is_another_floor(by)).unwrap_or(0.0) * view.scale;
        (-0.25 * slope).clamp(-0.3, 0.25)
    }

    /// Draws the parts of edges that are within the chosen heights and not hidden by another floor.
    fn draw_edges(&mut self, polygon: PolygonView, edges: impl Iterator<Item = [Point; 2]>, pen: Pen) {
        let (Ground { view, subject, floor_gap, .. }, floors) = (self.ground, &self.floors);
        let seen_rows = self.rows.start as f32 - LINE_REACH..self.rows.end as f32 + LINE_REACH;
        let mut path = PathBuilder::new();
        for edge @ [from, to] in edges.filter_map(|edge| view.clip(edge, pen.width)) {
            let steps = (distance_2d(from, to) * view.scale / LINE_STEP).ceil().max(1.0);
            let is_shown = |step: u32| {
                let point @ Point { x, y, .. } = lerp(edge, (step as f32 + 0.5) / steps);
                if !seen_rows.contains(&view.project(point)[1]) {
                    return false;
                }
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
        self.pixmap.stroke_path(path, &paint(pen.colour, pen.opacity), &stroke, self.transform(), None);
    }

    fn write_text(&mut self, [left, top]: Pixel, text: &str, font: Font) {
        for (index, letter) in text.chars().enumerate() {
            let Some(glyph) = get_raster(letter, FontWeight::Regular, font.0) else { continue };
            for (row, coverages) in (top as i64 - self.rows.start as i64..).zip(glyph.rows()) {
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
