//! The baked mesh: tiles of convex polygons, their heights, and what can be reached from where.

mod flood;
mod polygon_set;
mod reach;
mod relief;
mod surface;
mod terrain;
mod tile;
mod validate;
mod view;

pub(crate) use flood::Flood;
pub(crate) use polygon_set::PolygonSet;
pub(crate) use reach::{Reach, Territory};
pub(crate) use relief::{Relief, ReliefTriangle, ReliefVertex, height_among};
pub(crate) use surface::{MAX_FAN, PlacedEdge, PolygonId, Surface, Turn};
pub(crate) use terrain::{Gauge, Terrain};
pub(crate) use tile::{Edge, MAX_CORNERS, OPEN, Polygon, SHUT, Side, Tile, TileCoord, Width, width_needed};
pub(crate) use validate::{Flaw, check_relief, check_surface};
pub use view::{Island, PolygonView, Statistics};

use std::sync::Arc;

use crate::Settings;
use crate::geometry::Scale;
use crate::overlay::{Layers, PlacedLink};

/// A navigation mesh, baked by a [`Baker`](crate::Baker) or read with [`Mesh::open`].
///
/// It has been validated and never changes, so any number of threads may [query](Mesh::query) it at once.
#[derive(Debug)]
pub struct Mesh {
    settings: Settings,
    pub(crate) scale: Scale,
    pub(crate) surface: Surface,
    pub(crate) reach: Reach,
    pub(crate) links: Vec<Arc<PlacedLink>>,
    /// Those links, and nothing else.
    pub(crate) layers: Layers,
}

impl Mesh {
    pub(crate) fn new(settings: Settings, surface: Surface) -> Result<Self, Flaw> {
        check_surface(&surface)?;
        Ok(Self {
            scale: Scale::new(settings.cell),
            settings,
            reach: Reach::new(&surface),
            surface,
            links: Vec::new(),
            layers: Layers::default(),
        })
    }

    /// The lattice units that a walker of this radius must keep from its walls, beyond the margin that they have.
    pub(crate) fn berth(&self, radius: f32) -> f64 {
        self.scale.radius(radius - self.settings.margin)
    }

    /// What it was baked with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }
}
