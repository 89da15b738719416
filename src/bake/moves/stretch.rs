//! Joins the findings of consecutive sections into stretches, along which every measure is linear.

use super::probe::Finding;
use crate::geometry::{max, min};
use crate::mesh::Hurdle;

/// How far a finding's heights and span may lie from those of its stretch.
const HEIGHT_TOLERANCE: f64 = 0.08;
const SPAN_TOLERANCE: f64 = 0.15;

/// A linear function of the distance along an edge.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub at_start: f64,
    pub slope: f64,
}

impl Line {
    #[inline]
    pub fn at(self, x: f64) -> f64 {
        self.at_start + self.slope * x
    }

    pub fn plus(self, more: f64) -> Self {
        Self { at_start: self.at_start + more, ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub hurdle: Hurdle,
    pub is_climbable: bool,
    /// Where the stretch starts and ends along the edge.
    pub ends: [f64; 2],
    /// The least setback of its findings.
    pub setback: f64,
    /// These two are no less than in any finding.
    pub span: Line,
    pub crest: Line,
    pub floors: [Line; 2],
}

/// A finding, and its section's distance along the edge.
type Sample = (f64, Finding);

/// The line through the first and the last of some samples, and the least and greatest distance of a sample above it.
fn fit(samples: &[Sample], measure: impl Fn(&Finding) -> f64) -> (Line, [f64; 2]) {
    let [(x0, first), (x1, last)] = [&samples[0], &samples[samples.len() - 1]].map(|(x, it)| (*x, measure(it)));
    let slope = if x1 > x0 { (last - first) / (x1 - x0) } else { 0.0 };
    let line = Line { at_start: first - slope * x0, slope };
    let misses = samples.iter().map(|(x, finding)| measure(finding) - line.at(*x));
    (line, misses.fold([0.0; 2], |[below, above], miss| [min(below, miss), max(above, miss)]))
}

/// The stretch of some consecutive samples that lie `spacing` apart, unless they are out of line.
fn joined(samples: &[Sample], spacing: f64) -> Option<Stretch> {
    let ((first_x, first), (last_x, last)) = (samples[0], samples[samples.len() - 1]);
    let within = |(line, [below, above]): (Line, [f64; 2]), tolerance: f64| {
        // A steeper line would join two samples that lie on different things.
        (above - below <= tolerance && line.slope.abs() <= 0.7).then_some((line, above))
    };
    let [span, crest] = [(fit(samples, |it| it.span), SPAN_TOLERANCE), (fit(samples, |it| it.crest), HEIGHT_TOLERANCE)]
        .map(|(fit, tolerance)| within(fit, tolerance).map(|(line, above)| line.plus(above)));
    let [near, far] = [0, 1].map(|end| within(fit(samples, |it| it.floors[end]), 2.0 * HEIGHT_TOLERANCE));
    ((first.hurdle, first.is_climbable) == (last.hurdle, last.is_climbable)).then_some(Stretch {
        hurdle: first.hurdle,
        is_climbable: first.is_climbable,
        ends: [first_x - spacing / 2.0, last_x + spacing / 2.0],
        setback: samples.iter().map(|(_, finding)| finding.setback).fold(f64::INFINITY, min),
        span: span?,
        crest: crest?,
        floors: [near?.0, far?.0],
    })
}

/// Splits samples, which are sorted and at least `spacing` apart, greedily into the longest stretches.
pub(super) fn stretches(mut samples: &[Sample], spacing: f64) -> impl Iterator<Item = Stretch> {
    std::iter::from_fn(move || {
        let adjacent = 1 + samples.windows(2).take_while(|pair| pair[1].0 - pair[0].0 < 1.5 * spacing).count();
        let longer = (1..=adjacent).map_while(|count| Some((count, joined(samples.get(..count)?, spacing)?)));
        let (count, stretch) = longer.last()?;
        samples = &samples[count..];
        Some(stretch)
    })
}
