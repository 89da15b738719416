//! Markdown tables.

use crate::measure::Timing;
use crate::targets::Target;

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
        Self::new(&[subject, &first, "99th", "Worst", &second, "99th", "Worst", "Ratio", "99th", "Worst"])
    }

    pub fn row(&mut self, name: &str, figures: &[f64]) {
        self.cells(name, figures.iter().copied().map(figure));
    }

    /// A row whose last figure has a target.
    pub fn judged_row(&mut self, name: &str, figures: &[f64], last: f64, target: Target) {
        self.cells(name, figures.iter().copied().map(figure).chain([judged(last, target)]));
    }

    pub fn cells(&mut self, name: &str, cells: impl IntoIterator<Item = String>) {
        if let Some(heading) = self.heading.take() {
            println!("{heading}");
        }
        println!("| {name} | {} |", Vec::from_iter(cells).join(" | "));
    }

    /// Two figures and their ratio.
    pub fn pair(&mut self, name: &str, [first, second]: [f64; 2]) {
        self.row(name, &[first, second, first / second]);
    }

    pub fn timings(&mut self, name: &str, timings: [Timing; 2]) {
        self.judged_timings(name, timings, &[]);
    }

    /// The targets are for the ratio of the medians, and then for that of the 99th percentiles.
    pub fn judged_timings(&mut self, name: &str, timings: [Timing; 2], targets: &[Target]) {
        let [first, second] = timings.map(microseconds);
        let ratios = (0..3).map(|index| {
            let ratio = first[index] / second[index];
            targets.get(index).map_or_else(|| figure(ratio), |&target| judged(ratio, target))
        });
        self.cells(name, first.into_iter().chain(second).map(figure).chain(ratios));
    }
}

pub fn microseconds(timing: Timing) -> [f64; 3] {
    [timing.median, timing.percentile_99, timing.worst].map(|seconds| seconds * 1e6)
}

pub fn megabytes(bytes: Option<f64>) -> f64 {
    bytes.map_or(f64::NAN, |bytes| bytes / 1e6)
}

/// A figure, with its target beside it.
pub fn judged(value: f64, target: Target) -> String {
    let aim = target.aim.map(|aim| format!(", aim {aim}")).unwrap_or_default();
    let mark = if target.is_missed_by(value) { " **missed**" } else { "" };
    if value.is_finite() { format!("{} [{}{aim}]{mark}", figure(value), target.most) } else { String::new() }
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
