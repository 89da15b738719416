//! Maps heights to a colour ramp. Heights that have no ground are cut out of the ramp.

use super::theme::{Colour, RAMP, mix};

/// The most metres of the ramp that a gap between floors gets. Otherwise one interior in the sky would use it all up.
const MAX_GAP: f32 = 3.0;
/// The least range of the ramp in metres, so that the kerbs of level ground do not span every colour.
const MIN_RANGE: f32 = 6.0;

/// The ramp is linear up to this range in metres. Over a greater range, low ground gets more of the colours; otherwise
/// one mountain would leave every town in one colour.
const LINEAR_RANGE: f32 = 50.0;

pub struct HeightColours {
    /// For each band of heights with no large gap: its bottom, its top, and where it starts on the ramp, in metres.
    bands: Vec<[f32; 3]>,
    /// The length of the whole ramp, in metres.
    range: f32,
    /// A fraction of `range`, raised to this power, gives the fraction of the colours.
    exponent: f32,
}

impl HeightColours {
    /// Builds the ramp from the lowest and highest visible point of each polygon.
    pub fn of(height_ranges: impl Iterator<Item = [f32; 2]>) -> Self {
        let mut height_ranges: Vec<_> = height_ranges.collect();
        height_ranges.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut bands: Vec<[f32; 3]> = Vec::new();
        for [low, high] in height_ranges {
            match bands.last_mut() {
                Some([_, top, _]) if low <= *top + MAX_GAP => *top = top.max(high),
                Some(&mut [bottom, top, start]) => bands.push([low, high, start + top - bottom + MAX_GAP]),
                None => bands.push([low, high, 0.0]),
            }
        }
        let [bottom, top, start] = bands.last().copied().unwrap_or_default();
        if bands.is_empty() {
            bands.push([0.0; 3]);
        }
        let range = start + top - bottom;
        let padding = (MIN_RANGE - range).max(0.0);
        bands.iter_mut().for_each(|band| band[2] += 0.3 * padding);
        Self { bands, range: range + padding, exponent: libm::cbrtf(LINEAR_RANGE / range.max(LINEAR_RANGE)) }
    }

    pub fn at(&self, height: f32) -> Colour {
        let band = self.bands.partition_point(|band| band[0] <= height + MAX_GAP / 2.0).saturating_sub(1);
        let [bottom, top, start] = self.bands[band];
        let along = (start + height.min(top + MAX_GAP / 2.0) - bottom).max(0.0);
        ramp(libm::powf(along / self.range, self.exponent))
    }

    /// The height whose colour lies at `fraction` of the ramp.
    pub fn height_at(&self, fraction: f32) -> f32 {
        let along = libm::powf(fraction, 1.0 / self.exponent) * self.range;
        let band = self.bands.partition_point(|band| band[2] <= along + MAX_GAP / 2.0).saturating_sub(1);
        let [bottom, _, start] = self.bands[band];
        bottom + along - start
    }
}

pub fn ramp(fraction: f32) -> Colour {
    let along = fraction.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let stop = (along as usize).min(RAMP.len() - 2);
    mix(RAMP[stop], RAMP[stop + 1], along - stop as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interior_in_the_sky_leaves_most_of_the_ramp_to_the_ground() {
        let colours = HeightColours::of([[1000.0, 1000.0], [0.0, 7.0], [5.0, 12.0]].into_iter());
        assert_eq!([0.0, 6.0, 12.0, 1000.0].map(|height| colours.at(height)), [RAMP[0], RAMP[2], RAMP[4], RAMP[5]]);
        assert_eq!([0.0, 0.4, 0.8, 1.0].map(|fraction| colours.height_at(fraction)), [0.0, 6.0, 12.0, 1000.0]);
    }
}
