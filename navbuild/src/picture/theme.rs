//! The colours and pens of a picture.

use a3dnav::{Area, Mesh};

pub type Colour = [u8; 3];

pub const BACKGROUND: Colour = [24, 34, 48];
pub const WALK: Colour = [226, 36, 58];
pub const WALK_CASING: Colour = [255, 255, 255];
/// From the lowest ground to the highest.
const RAMP: [Colour; 6] =
    [[64, 132, 178], [96, 186, 172], [166, 212, 140], [240, 224, 138], [240, 168, 104], [250, 232, 224]];
/// Metres. A greater gap between floors gets no more of the ramp, or one interior in the sky would take it all.
const WIDEST_GAP: f32 = 3.0;
/// Metres. Level ground is not given the whole ramp for its kerbs.
const LEAST_RANGE: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    /// Pixels.
    pub width: f32,
    pub opacity: f32,
}

impl Pen {
    /// For the outlines of polygons. They fade as the scale, in pixels to the metre, leaves them no room.
    pub fn edge(scale: f32) -> Self {
        Self { colour: BACKGROUND, width: 0.8, opacity: (scale / 20.0).min(0.2) }
    }

    pub fn wall(scale: f32) -> Self {
        Self { colour: [12, 16, 24], width: (scale / 5.0).clamp(0.5, 2.0), opacity: 1.0 }
    }
}

/// Colours the heights of one mesh.
pub struct HeightColours {
    /// The lowest and highest ground of each run of heights with no gap, and where on the ramp it starts, in metres.
    bands: Vec<[f32; 3]>,
    range: f32,
}

impl HeightColours {
    pub fn of(mesh: &Mesh) -> Self {
        Self::of_spans(mesh.polygons().map(|polygon| {
            let corners = polygon.corners().map(|corner| [corner.x, corner.y]);
            let [west, south, east, north] = super::view::extent(corners);
            // A hill can stand inside a polygon, above all its corners.
            let middle = polygon.height_at(west.midpoint(east), south.midpoint(north));
            polygon.corners().fold([middle; 2], |[low, high], corner| [low.min(corner.z), high.max(corner.z)])
        }))
    }

    fn of_spans(spans: impl Iterator<Item = [f32; 2]>) -> Self {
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
        let range = bands.last().map_or(0.0, |[bottom, top, start]| start + top - bottom);
        Self { bands, range }
    }

    pub fn at(&self, height: f32) -> Colour {
        let band = self.bands.partition_point(|band| band[0] <= height + WIDEST_GAP / 2.0).saturating_sub(1);
        let [bottom, _, start] = self.bands[band];
        let spare = (LEAST_RANGE - self.range).max(0.0);
        let along =
            ((start + height - bottom + 0.3 * spare) / (self.range + spare)).clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
        let stop = (along as usize).min(RAMP.len() - 2);
        mix(RAMP[stop], RAMP[stop + 1], along - stop as f32)
    }
}

/// Tints the areas by which a place is recognised, and which height alone would not show.
pub fn tinted(colour: Colour, area: Area) -> Colour {
    match area {
        Area::ROAD => mix(colour, [104, 108, 120], 0.6),
        Area::PAVEMENT => mix(colour, [226, 226, 230], 0.55),
        Area::SAND => mix(colour, [238, 214, 160], 0.6),
        Area::WATER => mix(colour, [70, 140, 210], 0.6),
        _ => colour,
    }
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share).round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interior_in_the_sky_leaves_most_of_the_ramp_to_the_ground() {
        let colours = HeightColours::of_spans([[1000.0, 1000.0], [0.0, 7.0], [5.0, 12.0]].into_iter());
        assert_eq!([0.0, 6.0, 12.0, 1000.0].map(|height| colours.at(height)), [RAMP[0], RAMP[2], RAMP[4], RAMP[5]]);
    }
}
