//! Markdown tables.

use crate::measure::Timing;

/// Prints each row as it comes, and its heading only if there is a row.
pub struct Table {
    heading: Option<String>,
}

impl Table {
    pub fn new(columns: &[&str]) -> Self {
        Self { heading: Some(format!("\n| {} |\n|---|{}", columns.join(" | "), "---:|".repeat(columns.len() - 1))) }
    }

    /// For [`Table::timings`].
    pub fn of_timings(subject: &str, [first, second]: [&str; 2]) -> Self {
        let [first, second] = [first, second].map(|side| format!("{side}, µs"));
        Self::new(&[subject, &first, "99th percentile", &second, "99th percentile", "Ratio", "99th percentile"])
    }

    pub fn row(&mut self, name: &str, figures: &[f64]) {
        if let Some(heading) = self.heading.take() {
            println!("{heading}");
        }
        let figures: Vec<_> = figures.iter().map(|&value| figure(value)).collect();
        println!("| {name} | {} |", figures.join(" | "));
    }

    /// Two figures and their ratio.
    pub fn pair(&mut self, name: &str, [first, second]: [f64; 2]) {
        self.row(name, &[first, second, first / second]);
    }

    pub fn timings(&mut self, name: &str, timings: [Timing; 2]) {
        let [[a, b], [c, d]] = timings.map(microseconds);
        self.row(name, &[a, b, c, d, a / c, b / d]);
    }
}

pub fn microseconds(timing: Timing) -> [f64; 2] {
    [timing.median * 1e6, timing.percentile_99 * 1e6]
}

pub fn megabytes(bytes: Option<f64>) -> f64 {
    bytes.map_or(f64::NAN, |bytes| bytes / 1e6)
}

/// At least three digits. What was not measured is left blank.
fn figure(value: f64) -> String {
    match value {
        _ if !value.is_finite() => String::new(),
        _ if value.fract() == 0.0 => value.to_string(),
        // Lengths differ by parts in a thousand.
        0.95..1.05 => format!("{value:.3}"),
        _ => format!("{value:.*}", (2.0 - value.abs().log10().floor()) as usize),
    }
}
