//! The projected, rasterised and coloured ground that the PNG and SVG writers share.

use anyhow::Result;

use super::clearance::Clearance;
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
    pub floors: FloorBuffer,
    pub palette: Palette,
    pub clearance: Option<Clearance>,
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
        let floors = FloorBuffer::of(&polygons, subject, &view);
        if subject.area.is_some() && floors.all().next().is_none() {
            return Err(subject.no_ground_error());
        }
        let (palette, floor_gap) = (Palette::new(subject, &polygons, &floors), subject.mesh.settings().height / 2.0);
        let clearance = subject.radius.map(|radius| {
            let metres = (radius - subject.mesh.settings().margin).max(0.0);
            Clearance::of(&polygons, &view, &floors, floor_gap, metres)
        });
        Ok(Self { subject, polygons, view, floors, palette, clearance, floor_gap })
    }
}
