//! Snap rounding (Hobby, "Practical segment intersection with finite precision output", 1999), which puts the crossings
//! of segments on the lattice without making the segments cross anywhere else.
//!
//! A pixel is the square of places that round to one lattice point. A pixel that contains an end or a crossing is hot,
//! and every segment is routed through the centre of each hot pixel that it meets. No place moves by more than 0.71
//! units.

use crate::geometry::{Rect, Xy, cross};

/// The pixel that contains the place `part / whole` of the way along a segment. `whole` is above 0.
pub(crate) fn pixel_along([from, to]: [Xy; 2], part: i64, whole: i64) -> Xy {
    let (part, whole) = (i128::from(part), i128::from(whole));
    let round = |change: i32| (2 * i128::from(change) * part + whole).div_euclid(2 * whole) as i32;
    from + Xy::new(round(to.x - from.x), round(to.y - from.y))
}

/// The pixel that contains a segment's nearest place to `point`.
pub(crate) fn nearest_pixel(side @ [from, to]: [Xy; 2], point: Xy) -> Xy {
    let whole = (to - from).dot(to - from).max(1);
    pixel_along(side, (point - from).dot(to - from).clamp(0, whole), whole)
}

/// The whole or a part of a segment between lattice points. A part keeps the whole's line, so that its crossings stay
/// exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Segment {
    pub line: [Xy; 2],
    /// The pixels that contain the part's two ends.
    pub ends: [Xy; 2],
}

impl Segment {
    pub fn whole(line: [Xy; 2]) -> Self {
        Self { line, ends: line }
    }

    /// The part of a segment between two fractions of its length.
    pub fn part(line: [Xy; 2], fractions: [f64; 2]) -> Self {
        const STEPS: i64 = 1 << 30;
        Self { line, ends: fractions.map(|fraction| pixel_along(line, (fraction * STEPS as f64) as i64, STEPS)) }
    }

    pub fn reversed(self) -> Self {
        Self { line: [self.line[1], self.line[0]], ends: [self.ends[1], self.ends[0]] }
    }

    /// From the start of the whole segment to its end.
    pub fn along(self) -> Xy {
        self.line[1] - self.line[0]
    }

    pub fn rect(self) -> Rect {
        Rect::around(self.ends)
    }

    /// The pixel in which two segments cross.
    pub fn crossing(self, other: Self) -> Option<Xy> {
        let ([a, b], [c, d]) = (self.line, other.line);
        let (before, after) = (cross(c, d, a), cross(c, d, b));
        let crosses = before.signum() * after.signum() < 0 && cross(a, b, c).signum() * cross(a, b, d).signum() < 0;
        let pixel = crosses.then(|| pixel_along(self.line, before.abs(), before.abs() + after.abs()))?;
        (self.rect().contains(pixel) && other.rect().contains(pixel)).then_some(pixel)
    }

    /// Whether the segment meets a pixel. A pixel includes its south-west corner but not the other three.
    pub fn meets(self, pixel: Xy) -> bool {
        let along = self.along();
        let aside = 2 * along.cross(pixel - self.line[0]);
        self.rect().contains(pixel)
            && (aside.abs() < i64::from(along.x.abs() + along.y.abs()) || aside == along.cross(Xy::new(1, 1)))
    }
}

/// The hot pixels, sorted.
pub(crate) struct HotPixels(Vec<Xy>);

impl HotPixels {
    pub fn new(mut pixels: Vec<Xy>) -> Self {
        pixels.sort_unstable();
        pixels.dedup();
        Self(pixels)
    }

    /// The hot pixels within `window` that a segment is routed through, in order along the segment.
    pub fn on(&self, segment: Segment, window: Rect) -> Vec<Xy> {
        let rect = segment.rect().intersection(window);
        let east_enough = &self.0[self.0.partition_point(|pixel| pixel.x < rect.min.x)..];
        let columns = east_enough.iter().copied().take_while(|pixel| pixel.x <= rect.max.x);
        let mut points: Vec<Xy> = columns.filter(|&pixel| rect.contains(pixel) && segment.meets(pixel)).collect();
        let along = segment.along();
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
            let segments: Vec<_> = (0..7).map(|_| Segment::whole([point(), point()])).collect();
            let crossings = segments.iter().flat_map(|a| segments.iter().filter_map(|b| a.crossing(*b)));
            let pixels = HotPixels::new(crossings.chain(segments.iter().flat_map(|segment| segment.ends)).collect());
            let mut pieces = Vec::new();
            for segment in &segments {
                let points = pixels.on(*segment, segment.rect());
                assert_eq!([points[0], points[points.len() - 1]], segment.ends);
                pieces.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
            }
            for &piece @ [from, to] in &pieces {
                assert!(pieces.iter().all(|&other| !segments_cross(piece, other)), "{segments:?}");
                assert!(pixels.0.iter().all(|pixel| piece.contains(pixel) || !is_on_segment(*pixel, from, to)));
            }
        }
    }
}
