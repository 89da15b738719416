//! The projected and coloured ground that the PNG and SVG writers share.

use std::ops::Range;

use anyhow::Result;

use super::band::bands;
use super::floors::FloorBuffer;
use super::palette::Palette;
use super::subject::Subject;
use super::view::View;
use crate::bounded_polygon::BoundedPolygon;
use crate::geometry::bounds_2d;

/// The margin round the ground when no rectangle is chosen, as a fraction of its longer side.
const MARGIN: f32 = 0.015;

pub struct Ground<'a> {
    pub subject: &'a Subject<'a>,
    pub polygons: Vec<BoundedPolygon<'a>>,
    pub view: View,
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
        for rows in bands(&view, view.window[3] as usize) {
            for floor in FloorBuffer::of(&polygons, subject, &view, rows).all() {
                let [low, high] = height_ranges[floor.polygon as usize].get_or_insert([floor.height; 2]);
                (*low, *high) = (low.min(floor.height), high.max(floor.height));
            }
        }
        if subject.area.is_some() && height_ranges.iter().all(Option::is_none) {
            return Err(subject.no_ground_error());
        }
        let palette = Palette::new(subject, &polygons, &height_ranges);
        Ok(Self { subject, polygons, view, palette, floor_gap: subject.mesh.settings().height / 2.0 })
    }

    pub fn floors(&self, rows: Range<usize>) -> FloorBuffer {
        FloorBuffer::of(&self.polygons, self.subject, &self.view, rows)
    }
}
