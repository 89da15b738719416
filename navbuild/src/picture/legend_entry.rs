//! An entry of the legend: a sample of a colour or a line, and its meaning.

use super::theme::{Colour, Pen};

#[derive(Clone)]
pub enum LegendEntry {
    Swatch(Colour, String),
    /// The pens of a line: first its casing, the wider outline under it, and then the line itself.
    Line([Pen; 2], String),
    Note(String),
}
