//! The view from above as pixels, with shaded relief.

use std::io::{self, Write};

use a3dnav::{Mesh, Point, PolygonView};
use tiny_skia::{ColorU8, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::floors::{Floor, Floors};
use super::theme::{self, Colour, HeightColours, Pen};
use super::view::View;

/// Pixels between the places where a line is tested for being hidden.
const LINE_STEP: f32 = 2.0;
/// Metres that a higher floor's shadow reaches to the south and east.
const SHADOW: f32 = 0.8;

/// Draws the mesh, which must have a polygon, and a walk over it.
pub fn write(mesh: &Mesh, walk: &[Point], out: &mut impl Write) -> io::Result<()> {
    let view = &View::of(mesh);
    let pixmap = Pixmap::new(view.width, view.height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    let mut canvas = Canvas { pixmap, view, floors: Floors::of(mesh, view), storey: mesh.settings().height / 2.0 };
    canvas.paint_ground(&HeightColours::of(mesh));
    for polygon in mesh.polygons() {
        let corners: Vec<_> = polygon.corners().collect();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
        canvas.draw_sides(polygon, sides, Pen::edge(view.scale));
    }
    for polygon in mesh.polygons() {
        canvas.draw_sides(polygon, polygon.walls(), Pen::wall(view.scale));
    }
    canvas.draw_walk(walk);
    out.write_all(&canvas.pixmap.encode_png()?)
}

struct Canvas<'a> {
    pixmap: Pixmap,
    view: &'a View,
    floors: Floors<'a>,
    /// A difference in height that means another floor. Floors are a walker's height apart, less the mesh's error.
    storey: f32,
}

impl Canvas<'_> {
    fn paint_ground(&mut self, colours: &HeightColours) {
        let width = self.view.width as i32;
        for index in 0..width * self.view.height as i32 {
            let (column, row) = (index % width, index / width);
            let [red, green, blue] = self.floors.at(column, row).map_or(theme::BACKGROUND, |floor| {
                let light = self.light(floor, column, row);
                let source = if light > 0.0 { [255; 3] } else { theme::BACKGROUND };
                theme::mix(theme::tinted(colours.at(floor.height), floor.area), source, light.abs())
            });
            self.pixmap.pixels_mut()[index as usize] = ColorU8::from_rgba(red, green, blue, 255).premultiply();
        }
    }

    /// From -1 for dark to 1 for bright, with the sun in the north-west.
    fn light(&self, floor: Floor, column: i32, row: i32) -> f32 {
        let rise = |pixels: i32| self.floors.at(column - pixels, row - pixels).map(|other| other.height - floor.height);
        let is_another_floor = |rise: f32| rise.abs() > self.storey.max(2.0 / self.view.scale);
        let reach = (SHADOW * self.view.scale).min(16.0) as i32;
        if let Some(pixels) =
            (1..=reach).find(|&pixels| rise(pixels).is_some_and(|by| by > 0.0 && is_another_floor(by)))
        {
            return -0.45 * (1.0 - (pixels - 1) as f32 / reach as f32);
        }
        let slope = rise(1).filter(|&by| !is_another_floor(by)).unwrap_or(0.0) * self.view.scale;
        (-0.25 * slope).clamp(-0.3, 0.25)
    }

    /// Draws what no higher floor hides.
    fn draw_sides(&mut self, polygon: PolygonView, sides: impl Iterator<Item = [Point; 2]>, pen: Pen) {
        let mut path = PathBuilder::new();
        for [from, to] in sides {
            let steps = (from.distance(to) * self.view.scale / LINE_STEP).ceil().max(1.0);
            let at = |step: f32| {
                let [x, y] = [(from.x, to.x), (from.y, to.y)].map(|(from, to)| from + (to - from) * step / steps);
                Point::new(x, y, polygon.height_at(x, y))
            };
            let shown: Vec<_> =
                (0..steps as u32).map(|step| !self.floors.hide(at(step as f32 + 0.5), self.storey)).collect();
            let mut start = 0;
            for run in shown.chunk_by(|a, b| a == b) {
                if run[0] {
                    let [[x0, y0], [x1, y1]] =
                        [start, start + run.len()].map(|step| self.view.project(at(step as f32)));
                    path.move_to(x0, y0);
                    path.line_to(x1, y1);
                }
                start += run.len();
            }
        }
        self.stroke(path, pen);
    }

    fn draw_walk(&mut self, walk: &[Point]) {
        let places: Vec<_> = walk.iter().map(|&point| self.view.project(point)).collect();
        for (colour, width) in [(theme::WALK_CASING, 6.5), (theme::WALK, 3.5)] {
            let (mut line, mut dots) = (PathBuilder::new(), PathBuilder::new());
            for (index, &[x, y]) in places.iter().enumerate() {
                if index == 0 {
                    line.move_to(x, y)
                } else {
                    line.line_to(x, y)
                }
                let is_end = index == 0 || index + 1 == places.len();
                dots.push_circle(x, y, width / 2.0 + if is_end { 6.0 } else { 1.5 });
            }
            self.stroke(line, Pen { colour, width, opacity: 1.0 });
            if let Some(dots) = dots.finish() {
                self.pixmap.fill_path(&dots, &paint(colour, 1.0), FillRule::Winding, Transform::identity(), None);
            }
        }
    }

    fn stroke(&mut self, path: PathBuilder, pen: Pen) {
        let stroke =
            Stroke { width: pen.width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(&path, &paint(pen.colour, pen.opacity), &stroke, Transform::identity(), None);
        }
    }
}

fn paint([red, green, blue]: Colour, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}
