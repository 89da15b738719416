//! The scale and the keys, under the frame.

use super::Scheme;
use super::figure::{Place, Sheet};
use super::ground::Ground;
use super::heights::{HeightColours, ramp};
use super::theme::{self, Colour, Pen};

/// In characters: the length of a key's sample, that of the ramp of heights, and the space after each.
const SAMPLE: f32 = 3.0;
const RAMP: f32 = 40.0;
const SPACE: f32 = 3.0;
const RAMP_STEPS: u8 = 70;

#[derive(Clone)]
pub enum Key {
    Swatch(Colour, String),
    /// With its casing first.
    Line([Pen; 2], String),
    Note(String),
}

/// Sets things side by side, and starts a new row when one is full.
struct Rows {
    next: Place,
    edges: [f32; 2],
    /// How far below this row the next one lies.
    drop: f32,
    line: f32,
}

impl Rows {
    /// The middle of the left end of the first line.
    fn take(&mut self, width: f32, lines: f32) -> Place {
        if self.next[0] + width > self.edges[1] && self.next[0] > self.edges[0] {
            (self.next, self.drop) = ([self.edges[0], self.next[1] + self.drop], 0.0);
        }
        self.drop = self.drop.max((lines + 0.5) * self.line);
        let place = self.next;
        self.next[0] += width;
        place
    }
}

/// Makes the sheet as much taller as it needs.
pub fn draw(ground: &Ground<'_>, mut keys: Vec<Key>, sheet: &mut Sheet) {
    let (view, font, top) = (&ground.view, sheet.font, sheet.height as f32);
    let (unit, line, first_figure) = (font.advance(), font.height(), sheet.figures.len());
    let edges = [view.window[0], view.width as f32];
    let mut rows = Rows { next: [edges[0], top + 0.75 * line], edges, drop: 0.0, line };

    let (bar, label) = (view.tick() as f32 * view.scale, format!("{} m", view.label(view.tick())));
    let [x, y] = rows.take(bar + font.width(&label) + (1.0 + SPACE) * unit, 1.0);
    let [up, down] = [y - line / 4.0, y + line / 4.0];
    let bracket = [[[x, up], [x, down]], [[x, y], [x + bar, y]], [[x + bar, up], [x + bar, down]]];
    sheet.lines(bracket, Pen::solid(theme::INK, 2.0 * font.zoom()));
    sheet.text([x + bar + unit, y], 0.0, label);

    if ground.subject.scheme == Scheme::Height {
        let name = "height, m";
        let [x, y] = rows.take(font.width(name) + (2.0 + RAMP + SPACE + 1.0) * unit, 2.0);
        sheet.text([x, y], 0.0, name.to_owned());
        draw_ramp(&ground.palette.heights, [x + font.width(name) + 2.0 * unit, y], sheet);
    }
    keys.extend(ground.subject.heights.map(|[low, high]| Key::Note(format!("only Z from {low} to {high}"))));
    for key in keys {
        let (Key::Swatch(_, name) | Key::Line(_, name) | Key::Note(name)) = &key;
        let indent = if matches!(key, Key::Note(_)) { 0.0 } else { (SAMPLE + 1.0) * unit };
        let [x, y] = rows.take(indent + font.width(name) + SPACE * unit, 1.0);
        sheet.text([x + indent, y], 0.0, name.clone());
        match key {
            Key::Swatch(colour, _) => {
                sheet.rectangle([x, y - 0.375 * line, x + SAMPLE * unit, y + 0.375 * line], colour)
            }
            Key::Line(pens, _) => pens.into_iter().for_each(|pen| sheet.lines([[[x, y], [x + SAMPLE * unit, y]]], pen)),
            Key::Note(_) => {}
        }
    }

    sheet.height = (rows.next[1] + rows.drop - line / 4.0).ceil() as u32;
    sheet.rectangle([0.0, top, view.width as f32, sheet.height as f32], theme::FRAME);
    // The backing's size is known only now, but it lies under the rest.
    sheet.figures[first_figure..].rotate_right(1);
}

fn draw_ramp(heights: &HeightColours, [x, y]: Place, sheet: &mut Sheet) {
    let (length, line) = (RAMP * sheet.font.advance(), sheet.font.height());
    for step in 0..RAMP_STEPS {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|part| (f32::from(step) + part) / f32::from(RAMP_STEPS));
        let [left, right] = [from, to].map(|share| (x + share * length).round());
        sheet.rectangle([left, y - 0.375 * line, right, y + 0.375 * line], ramp(middle));
    }
    let decimals = usize::from(heights.height_at(1.0) - heights.height_at(0.0) < 40.0);
    for share in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
        sheet.text([x + share * length, y + line], 0.5, format!("{:.decimals$}", heights.height_at(share)));
    }
}
