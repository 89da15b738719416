//! A picture is rasterised a band of rows at a time, which bounds its memory.

use std::ops::Range;

use super::view::View;
use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;

/// The pixels of one band, at about 13 bytes each.
const BAND_PIXELS: usize = 2 << 20;

/// Divides the first `height` rows of the picture.
pub fn bands(view: &View, height: usize) -> impl Iterator<Item = Range<usize>> + use<> {
    let rows = BAND_PIXELS / view.width as usize;
    (0..height).step_by(rows).map(move |first| first..(first + rows).min(height))
}

/// The polygons that may come within `padding` pixels of some rows, each with its index.
pub fn polygons_near<'a, 'b>(
    polygons: &'b [BoundedPolygon<'a>],
    view: &View,
    rows: &Range<usize>,
    padding: f32,
) -> impl Iterator<Item = (u32, &'b BoundedPolygon<'a>)> + use<'a, 'b> {
    let [north, south] =
        [rows.start as f32 - padding, rows.end as f32 + padding].map(|row| view.unproject([0.0, row])[1]);
    (0..).zip(polygons).filter(move |(_, bounded)| bounded.min[1] <= north && bounded.max[1] >= south)
}

/// The columns and rows of the window's pixels whose centres lie in a rectangle of the picture, and in a band.
pub fn pixel_ranges(view: &View, band: &Range<usize>, rectangle: [f32; 4]) -> (Range<usize>, Range<usize>) {
    let edge = |side: usize| rectangle[side].round().clamp(view.window[side % 2], view.window[side % 2 + 2]) as usize;
    (edge(0)..edge(2), edge(1).max(band.start)..edge(3).min(band.end))
}
