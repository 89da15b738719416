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
        if fractions == [0.0, 1.0] {
            return Self::whole(line);
        }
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

/// The binary logarithm of the height of a band of hot pixels.
const BAND_SHIFT: u32 = 9;

/// The hot pixels in bands from south to north, each sorted from west to east.
pub(crate) struct HotPixels {
    pixels: Vec<Xy>,
    first_band: i32,
    /// Where each band starts, and then where the last ends.
    starts: Vec<usize>,
}

impl HotPixels {
    pub fn new(mut pixels: Vec<Xy>) -> Self {
        let band = |pixel: &Xy| pixel.y >> BAND_SHIFT;
        pixels.sort_unstable_by_key(|pixel| {
            (i64::from(band(pixel)) << 32 | (i64::from(pixel.x) + (1 << 31))) << BAND_SHIFT
                | i64::from(pixel.y & ((1 << BAND_SHIFT) - 1))
        });
        pixels.dedup();
        let [first_band, last_band] = [pixels.first(), pixels.last()].map(|pixel| pixel.map_or(0, band));
        let starts = (first_band..=last_band + 1).map(|number| pixels.partition_point(|pixel| band(pixel) < number));
        Self { starts: starts.collect(), pixels, first_band }
    }

    /// Replaces `points` by the hot pixels within `window` that a segment is routed through, in order along the segment.
    pub fn route(&self, segment: Segment, window: Rect, points: &mut Vec<Xy>) {
        points.clear();
        let (rect, start, along) = (segment.rect().intersection(window), segment.line[0], segment.along());
        let last_band = self.first_band + self.starts.len() as i32 - 2;
        let bands = (rect.min.y >> BAND_SHIFT).max(self.first_band)..=(rect.max.y >> BAND_SHIFT).min(last_band);
        for band in bands.clone() {
            let [mut west, mut east] = [rect.min.x, rect.max.x];
            if bands.start() < bands.end() && along.y != 0 {
                let x_at =
                    |y: i32| f64::from(start.x) + f64::from(y - start.y) * f64::from(along.x) / f64::from(along.y);
                let [a, b] = [x_at((band << BAND_SHIFT) - 1), x_at((band + 1) << BAND_SHIFT)];
                [west, east] = [west.max((a.min(b) - 2.0) as i32), east.min((a.max(b) + 2.0) as i32)];
            }
            let number = (band - self.first_band) as usize;
            let row = &self.pixels[self.starts[number]..self.starts[number + 1]];
            let near = row[row.partition_point(|pixel| pixel.x < west)..].iter().take_while(|pixel| pixel.x <= east);
            points.extend(near.filter(|&&pixel| rect.contains(pixel) && segment.meets(pixel)));
        }
        points.sort_unstable_by_key(|point| point.dot(Xy::new(along.x.signum(), along.y.signum())));
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::geometry::{is_on_segment, segments_cross};

    #[test]
    fn a_long_segment_is_routed_through_every_hot_pixel_that_it_meets() {
        let mut random = Pcg32::seed_from_u64(2);
        let mut point = || Xy::new((random.next_u32() % 9000) as i32 - 6000, (random.next_u32() % 2000) as i32 - 900);
        let segments: Vec<_> = (0..60).map(|_| Segment::whole([point(), point()])).collect();
        let along = segments.iter().flat_map(|segment| (0..=500).map(|part| pixel_along(segment.line, part, 500)));
        let (pixels, mut points) = (HotPixels::new(along.collect()), Vec::new());
        for &segment in &segments {
            pixels.route(segment, segment.rect(), &mut points);
            assert_eq!(points.len(), pixels.pixels.iter().filter(|&&pixel| segment.meets(pixel)).count());
        }
    }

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
                let mut points = Vec::new();
                pixels.route(*segment, segment.rect(), &mut points);
                assert_eq!([points[0], points[points.len() - 1]], segment.ends);
                pieces.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
            }
            for &piece @ [from, to] in &pieces {
                assert!(pieces.iter().all(|&other| !segments_cross(piece, other)), "{segments:?}");
                assert!(pixels.pixels.iter().all(|pixel| piece.contains(pixel) || !is_on_segment(*pixel, from, to)));
            }
        }
    }
}
