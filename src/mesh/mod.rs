//! The baked mesh: tiles of convex polygons, their heights, and what can be reached from where.

mod annex;
mod column;
mod coord;
mod coverage;
mod districts;
mod exits;
mod flood;
mod footprint;
mod gates;
mod polygon;
mod polygon_set;
mod reach;
mod relief;
mod surface;
mod surveyor;
mod terrain;
mod tile;
mod validate;
mod view;

pub(crate) use annex::{Annex, Contents, HEIGHT_BITS, Lineage, PLACE_BITS, pack_place, unpack_place};
pub(crate) use column::{Column, Columns, PADDING, append_column};
pub(crate) use coord::Side;
pub use coord::TileCoord;
pub(crate) use coverage::Coverage;
pub(crate) use districts::{DISTRICT, district_of};
pub(crate) use flood::Flood;
pub(crate) use gates::{Gate, Gates, Gateways};
pub(crate) use polygon::{Edge, MAX_CORNERS, OPEN, Polygon, SHUT, Width, width_needed};
pub(crate) use polygon_set::{IslandSet, PolygonSet};
pub(crate) use reach::{Reach, Territory};
pub(crate) use relief::{Relief, ReliefTriangle, ReliefVertex, height_among};
pub(crate) use surface::{MAX_FAN, PlacedEdge, PolygonId, Surface, Turn};
pub(crate) use surveyor::Surveyor;
pub(crate) use terrain::{Gauge, Terrain};
pub(crate) use tile::Tile;
pub(crate) use validate::{Flaw, MAX_HEIGHT, ReliefCheck, check_tile, is_in_tile, require};
pub use view::{Island, PolygonView, Statistics};

use std::sync::{Arc, OnceLock};

use crate::Settings;
use crate::geometry::Scale;
use crate::overlay::{Layers, Span};

/// A navigation mesh, baked by a [`Baker`](crate::Baker) or read with [`Mesh::open`].
///
/// It has been validated and its ground never changes, so any number of threads may [query](Mesh::query) it at once.
/// An [edit](Mesh::edit) makes another.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) settings: Settings,
    pub(crate) scale: Scale,
    pub(crate) widest_pinch: Width,
    pub(crate) surface: Surface,
    pub(crate) coverage: Coverage,
    pub(crate) reach: Reach,
    pub(crate) gateways: Gateways,
    pub(crate) links: Arc<Vec<Arc<Span>>>,
    /// Those links, and nothing else.
    pub(crate) layers: Layers,
    /// The recipe by which its tiles were cut, and that by which they were stitched.
    pub(crate) recipe: u32,
    pub(crate) stitching: u32,
    pub(crate) origin: Arc<[u8]>,
    pub(crate) counts: OnceLock<Statistics>,
}

impl Mesh {
    /// One with no tiles. The settings have been checked.
    pub(crate) fn empty(settings: Settings, recipe: u32) -> Self {
        let (surface, reach, gateways, links, layers, origin, counts) = Default::default();
        let (scale, coverage) = (Scale::new(settings.cell), Coverage::new(&settings));
        Self {
            widest_pinch: settings.widest_pinch(),
            settings,
            scale,
            surface,
            coverage,
            reach,
            gateways,
            links,
            layers,
            recipe,
            stitching: recipe,
            origin,
            counts,
        }
    }

    /// The same but for its surface, which has been settled against this one's, and whose tiles have each
    /// passed [`check_tile`].
    pub(crate) fn with_surface(&self, surface: Surface) -> Result<Self, Flaw> {
        surface.tiles_changed_from(&self.surface).try_for_each(|tile| validate::check_borders(&surface, tile))?;
        Ok(Self {
            settings: self.settings.clone(),
            reach: self.reach.updated(&self.surface, &surface),
            gateways: self.gateways.updated(&self.surface, &surface),
            surface,
            coverage: self.coverage.clone(),
            links: Arc::clone(&self.links),
            layers: self.layers.clone(),
            origin: Arc::clone(&self.origin),
            counts: OnceLock::new(),
            ..*self
        })
    }

    /// What a bake added to its database, as `navbuild` and the plugin write it. It is no stable interface.
    #[doc(hidden)]
    pub fn origin(&self) -> &[u8] {
        &self.origin
    }

    #[doc(hidden)]
    pub fn set_origin(&mut self, origin: Vec<u8>) {
        self.origin = origin.into();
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
