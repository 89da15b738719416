//! Colours for heights.

use super::theme::{Colour, RAMP, mix};

/// Metres. A greater gap between floors gets no more of the ramp, or one interior in the sky would take it all.
const WIDEST_GAP: f32 = 3.0;
/// Metres. Level ground is not given the whole ramp for its kerbs.
const LEAST_RANGE: f32 = 6.0;

/// Metres. Over a greater range the ramp climbs faster at first, or one mountain would leave every town one colour.
const EVEN_RANGE: f32 = 50.0;

pub struct HeightColours {
    /// The lowest and highest ground of each run of heights with no gap, and where on the ramp it starts, in metres.
    bands: Vec<[f32; 3]>,
    /// The metres of the whole ramp.
    range: f32,
    /// The power of a share of those that gives the share of the ramp.
    bend: f32,
}

impl HeightColours {
    /// From the lowest and highest point of each piece of ground.
    pub fn of(spans: impl Iterator<Item = [f32; 2]>) -> Self {
        let mut spans: Vec<_> = spans.collect();
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut bands: Vec<[f32; 3]> = Vec::new();
        for [low, high] in spans {
            match bands.last_mut() {
                Some([_, top, _]) if low <= *top + WIDEST_GAP => *top = top.max(high),
                Some(&mut [bottom, top, start]) => bands.push([low, high, start + top - bottom + WIDEST_GAP]),
                None => bands.push([low, high, 0.0]),
            }
        }
        let [bottom, top, start] = bands.last().copied().unwrap_or_default();
        if bands.is_empty() {
            bands.push([0.0; 3]);
        }
        let range = start + top - bottom;
        let spare = (LEAST_RANGE - range).max(0.0);
        bands.iter_mut().for_each(|band| band[2] += 0.3 * spare);
        Self { bands, range: range + spare, bend: libm::cbrtf(EVEN_RANGE / range.max(EVEN_RANGE)) }
    }

    pub fn at(&self, height: f32) -> Colour {
        let band = self.bands.partition_point(|band| band[0] <= height + WIDEST_GAP / 2.0).saturating_sub(1);
        let [bottom, top, start] = self.bands[band];
        let along = (start + height.min(top + WIDEST_GAP / 2.0) - bottom).max(0.0);
        ramp(libm::powf(along / self.range, self.bend))
    }

    /// The height that has the colour at a share of the ramp.
    pub fn height_at(&self, share: f32) -> f32 {
        let along = libm::powf(share, 1.0 / self.bend) * self.range;
        let band = self.bands.partition_point(|band| band[2] <= along + WIDEST_GAP / 2.0).saturating_sub(1);
        let [bottom, _, start] = self.bands[band];
        bottom + along - start
    }
}

pub fn ramp(share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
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
        assert_eq!([0.0, 0.4, 0.8, 1.0].map(|share| colours.height_at(share)), [0.0, 6.0, 12.0, 1000.0]);
    }
}
