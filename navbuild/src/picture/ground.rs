//! The projected and coloured ground that the PNG and SVG writers share.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::Result;

use super::band::bands;
use super::floors::FloorBuffer;
use super::palette::Palette;
use super::subject::Subject;
use super::view::View;
use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;
use a3dnav_diagnosis::geometry::bounds_2d;

/// The margin round the ground when no rectangle is chosen, as a fraction of its longer side.
const MARGIN: f32 = 0.015;
/// The most pixels whose floors are kept, at 8 bytes each, which covers every default size. The floors of a larger
/// picture are rasterised twice: for the palette, and again for each band.
const MAX_KEPT_PIXELS: usize = 18 << 20;

pub struct Ground<'a> {
    pub subject: &'a Subject<'a>,
    pub polygons: Vec<BoundedPolygon<'a>>,
    pub view: View,
    kept_floors: Option<FloorBuffer>,
    pub palette: Palette,
    /// A greater difference in height, in metres, means another floor. Floors are at least a walker's height apart,
    /// minus the mesh's height error.
    pub floor_gap: f32,
}

impl<'a> Ground<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Result<Self> {
        let polygons = subject.polygons()?;
        let area = subject.area.unwrap_or_else(|| {
            let corners = polygons.iter().flat_map(|bounded| [bounded.min, bounded.max]).map(|[x, y, _]| [x, y]);
            let [west, south, east, north] = bounds_2d(corners);
            let margin = MARGIN * (east - west).max(north - south);
            [west - margin, south - margin, east + margin, north + margin]
        });
        let view = View::new(area, subject.size);
        let mut height_ranges = vec![None::<[f32; 2]>; polygons.len()];
        let mut measure = |floors: &FloorBuffer| {
            for floor in floors.all() {
                let [low, high] = height_ranges[floor.polygon as usize].get_or_insert([floor.height; 2]);
                (*low, *high) = (low.min(floor.height), high.max(floor.height));
            }
        };
        let (height, rasterise) = (view.window[3] as usize, |rows| FloorBuffer::of(&polygons, subject, &view, rows));
        let kept_floors = (view.width as usize * height <= MAX_KEPT_PIXELS).then(|| rasterise(0..height));
        match &kept_floors {
            Some(floors) => measure(floors),
            None => bands(&view, height).for_each(|rows| measure(&rasterise(rows))),
        }
        if subject.area.is_some() && height_ranges.iter().all(Option::is_none) {
            return Err(subject.no_ground_error());
        }
        let palette = Palette::new(subject, &polygons, &height_ranges);
        Ok(Self { subject, polygons, view, kept_floors, palette, floor_gap: subject.mesh.settings().height / 2.0 })
    }

    /// The floors of at least these rows.
    pub fn floors(&self, rows: Range<usize>) -> Cow<'_, FloorBuffer> {
        match &self.kept_floors {
            Some(floors) => Cow::Borrowed(floors),
            None => Cow::Owned(FloorBuffer::of(&self.polygons, self.subject, &self.view, rows)),
        }
    }
}
