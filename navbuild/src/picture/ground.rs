//! The ground of a picture, laid out and coloured.

use anyhow::Result;

use super::Subject;
use super::clearance::Clearance;
use super::floors::Floors;
use super::palette::Palette;
use super::view::View;
use crate::patch::{Patch, extent};

/// The share of its length that is left empty round ground whose rectangle was not chosen.
const MARGIN: f32 = 0.015;

pub struct Ground<'a> {
    pub subject: &'a Subject<'a>,
    pub patches: Vec<Patch<'a>>,
    pub view: View,
    pub floors: Floors,
    pub palette: Palette,
    pub clearance: Option<Clearance>,
    /// A difference in height that means another floor. Floors are a walker's height apart, less the mesh's error.
    pub storey: f32,
}

impl<'a> Ground<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Result<Self> {
        let patches = subject.patches()?;
        let area = subject.area.unwrap_or_else(|| {
            let corners = patches.iter().flat_map(|patch| [patch.min, patch.max]).map(|[x, y, _]| [x, y]);
            let [west, south, east, north] = extent(corners);
            let margin = MARGIN * (east - west).max(north - south);
            [west - margin, south - margin, east + margin, north + margin]
        });
        let view = View::new(area, subject.size);
        let floors = Floors::of(&patches, subject, &view);
        if subject.area.is_some() && floors.all().next().is_none() {
            return Err(subject.nothing_to_see());
        }
        let (palette, storey) = (Palette::new(subject, &patches, &floors), subject.mesh.settings().height / 2.0);
        let mut ground = Self { subject, patches, view, floors, palette, clearance: None, storey };
        ground.clearance = subject.radius.map(|radius| Clearance::of(&ground, radius));
        Ok(ground)
    }
}
