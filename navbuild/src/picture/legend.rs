//! The legend under the frame: the scale bar, the ramp of heights and the other entries.

use super::drawing::{Anchor, Drawing};
use super::ground::Ground;
use super::heights::{HeightColours, ramp};
use super::legend_entry::LegendEntry;
use super::subject::Scheme;
use super::theme::{self, Pen};
use super::view::Pixel;

/// Widths in characters: an entry's sample, the ramp of heights, and the space after each item.
const SAMPLE: f32 = 3.0;
const RAMP: f32 = 40.0;
const SPACE: f32 = 3.0;
const RAMP_STEPS: u8 = 70;

/// A flow layout: places items from left to right, and starts a new row when one is full.
struct Rows {
    next: Pixel,
    edges: [f32; 2],
    /// Pixels from this row to the next.
    row_height: f32,
    /// The height of a line of text, in pixels.
    line: f32,
}

impl Rows {
    /// Reserves room for an item of `lines` lines, and returns the middle of the left end of its first line.
    fn take(&mut self, width: f32, lines: f32) -> Pixel {
        if self.next[0] + width > self.edges[1] && self.next[0] > self.edges[0] {
            (self.next, self.row_height) = ([self.edges[0], self.next[1] + self.row_height], 0.0);
        }
        self.row_height = self.row_height.max((lines + 0.5) * self.line);
        let place = self.next;
        self.next[0] += width;
        place
    }
}

/// Draws the legend at the bottom, and increases the height of the drawing to fit it.
pub fn draw(ground: &Ground<'_>, mut entries: Vec<LegendEntry>, drawing: &mut Drawing) {
    let (view, font, top) = (&ground.view, drawing.font, drawing.height as f32);
    let (unit, line, first_figure) = (font.advance(), font.height(), drawing.figures.len());
    let edges = [view.window[0], view.width as f32];
    let mut rows = Rows { next: [edges[0], top + 0.75 * line], edges, row_height: 0.0, line };

    let (bar, label) = (view.tick() as f32 * view.scale, format!("{} m", view.label(view.tick())));
    let [x, y] = rows.take(bar + font.width(&label) + (1.0 + SPACE) * unit, 1.0);
    let [up, down] = [y - line / 4.0, y + line / 4.0];
    let bracket = [[[x, up], [x, down]], [[x, y], [x + bar, y]], [[x + bar, up], [x + bar, down]]];
    drawing.lines(bracket, Pen::solid(theme::TEXT, 2.0 * font.zoom()));
    drawing.text([x + bar + unit, y], Anchor::Left, label);

    if ground.subject.scheme == Scheme::Height {
        let name = "height, m";
        let [x, y] = rows.take(font.width(name) + (2.0 + RAMP + SPACE + 1.0) * unit, 2.0);
        drawing.text([x, y], Anchor::Left, name.to_owned());
        draw_ramp(&ground.palette.heights, [x + font.width(name) + 2.0 * unit, y], drawing);
    }
    entries.extend(ground.subject.heights.map(|[low, high]| LegendEntry::Note(format!("only Z from {low} to {high}"))));
    for entry in entries {
        let (LegendEntry::Swatch(_, name) | LegendEntry::Line(_, name) | LegendEntry::Note(name)) = &entry;
        let indent = if matches!(entry, LegendEntry::Note(_)) { 0.0 } else { (SAMPLE + 1.0) * unit };
        let [x, y] = rows.take(indent + font.width(name) + SPACE * unit, 1.0);
        drawing.text([x + indent, y], Anchor::Left, name.clone());
        match entry {
            LegendEntry::Swatch(colour, _) => {
                drawing.rectangle([x, y - 0.375 * line, x + SAMPLE * unit, y + 0.375 * line], colour)
            }
            LegendEntry::Line(pens, _) => {
                pens.into_iter().for_each(|pen| drawing.lines([[[x, y], [x + SAMPLE * unit, y]]], pen))
            }
            LegendEntry::Note(_) => {}
        }
    }

    drawing.height = (rows.next[1] + rows.row_height - line / 4.0).ceil() as u32;
    drawing.rectangle([0.0, top, view.width as f32, drawing.height as f32], theme::FRAME);
    // The background's size is known only after the layout, so it is added last and then moved under the legend.
    drawing.figures[first_figure..].rotate_right(1);
}

fn draw_ramp(heights: &HeightColours, [x, y]: Pixel, drawing: &mut Drawing) {
    let (length, line) = (RAMP * drawing.font.advance(), drawing.font.height());
    for step in 0..RAMP_STEPS {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|part| (f32::from(step) + part) / f32::from(RAMP_STEPS));
        let [left, right] = [from, to].map(|fraction| (x + fraction * length).round());
        drawing.rectangle([left, y - 0.375 * line, right, y + 0.375 * line], ramp(middle));
    }
    let decimals = usize::from(heights.height_at(1.0) - heights.height_at(0.0) < 40.0);
    for fraction in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
        drawing.text(
            [x + fraction * length, y + line],
            Anchor::Centre,
            format!("{:.decimals$}", heights.height_at(fraction)),
        );
    }
}
