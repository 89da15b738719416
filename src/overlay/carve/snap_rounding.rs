//! Snap rounding, which puts crossing segments on the lattice without making them cross anywhere else.
//!
//! A pixel is the square of places that round to one lattice point. Those that hold an end or a crossing are hot, and
//! every segment is led through the middle of each hot pixel that it meets. No place moves by more than 0.71 units.

use crate::geometry::{Rect, Xy, cross};

/// The pixel that holds the place `part / whole` of the way along a segment. `whole` is above 0.
pub(crate) fn pixel_along([from, to]: [Xy; 2], part: i64, whole: i64) -> Xy {
    let (part, whole) = (i128::from(part), i128::from(whole));
    let round = |change: i32| (2 * i128::from(change) * part + whole).div_euclid(2 * whole) as i32;
    from + Xy::new(round(to.x - from.x), round(to.y - from.y))
}

/// A stretch of a segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stroke {
    line: [Xy; 2],
    /// The pixels of its two ends.
    pub ends: [Xy; 2],
}

impl Stroke {
    pub fn whole(line: [Xy; 2]) -> Self {
        Self { line, ends: line }
    }

    /// The stretch between two fractions of a segment.
    pub fn part(line: [Xy; 2], fractions: [f64; 2]) -> Self {
        const STEPS: i64 = 1 << 30;
        Self { line, ends: fractions.map(|fraction| pixel_along(line, (fraction * STEPS as f64) as i64, STEPS)) }
    }

    pub fn rect(self) -> Rect {
        Rect::around(self.ends)
    }

    /// The pixel in which two strokes cross.
    pub fn crossing(self, other: Self) -> Option<Xy> {
        let ([a, b], [c, d]) = (self.line, other.line);
        let (before, after) = (cross(c, d, a), cross(c, d, b));
        let crosses = before.signum() * after.signum() < 0 && cross(a, b, c).signum() * cross(a, b, d).signum() < 0;
        let pixel = crosses.then(|| pixel_along(self.line, before.abs(), before.abs() + after.abs()))?;
        (self.rect().contains(pixel) && other.rect().contains(pixel)).then_some(pixel)
    }

    /// Whether it meets a pixel, which includes its south-west corner but not the other three.
    pub fn meets(self, pixel: Xy) -> bool {
        let along = self.line[1] - self.line[0];
        let aside = 2 * along.cross(pixel - self.line[0]);
        self.rect().contains(pixel)
            && (aside.abs() < i64::from(along.x.abs() + along.y.abs()) || aside == along.cross(Xy::new(1, 1)))
    }
}

/// The hot pixels.
pub(crate) struct Pixels(Vec<Xy>);

impl Pixels {
    pub fn new(mut pixels: Vec<Xy>) -> Self {
        pixels.sort_unstable();
        pixels.dedup();
        Self(pixels)
    }

    /// The points that a stroke is led through within `window`, in order.
    pub fn on(&self, stroke: Stroke, window: Rect) -> Vec<Xy> {
        let rect = stroke.rect().intersection(window);
        let east_enough = &self.0[self.0.partition_point(|pixel| pixel.x < rect.min.x)..];
        let columns = east_enough.iter().copied().take_while(|pixel| pixel.x <= rect.max.x);
        let mut points: Vec<Xy> = columns.filter(|&pixel| rect.contains(pixel) && stroke.meets(pixel)).collect();
        let along = stroke.line[1] - stroke.line[0];
        points.sort_unstable_by_key(|point| point.dot(Xy::new(along.x.signum(), along.y.signum())));
        points
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::geometry::{is_on_segment, segments_cross};

    #[test]
    fn rounded_segments_meet_only_at_their_ends() {
        let mut random = Pcg32::seed_from_u64(1);
        let mut point = || Xy::new((random.next_u32() % 13) as i32 - 6, (random.next_u32() % 13) as i32 - 6);
        for _ in 0..500 {
            let strokes: Vec<_> = (0..7).map(|_| Stroke::whole([point(), point()])).collect();
            let crossings = strokes.iter().flat_map(|a| strokes.iter().filter_map(|b| a.crossing(*b)));
            let pixels = Pixels::new(crossings.chain(strokes.iter().flat_map(|stroke| stroke.ends)).collect());
            let mut pieces = Vec::new();
            for stroke in &strokes {
                let points = pixels.on(*stroke, stroke.rect());
                assert_eq!([points[0], points[points.len() - 1]], stroke.ends);
                pieces.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
            }
            for &piece @ [from, to] in &pieces {
                assert!(pieces.iter().all(|&other| !segments_cross(piece, other)), "{strokes:?}");
                assert!(pixels.0.iter().all(|pixel| piece.contains(pixel) || !is_on_segment(*pixel, from, to)));
            }
        }
    }
}
