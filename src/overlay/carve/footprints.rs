//! The footprints of the shapes near one tile, indexed by place.

use std::sync::Arc;

use super::grid::RectGrid;
use crate::area::Area;
use crate::geometry::{Rect, Vector, lies_inside};
use crate::mesh::PolygonId;
use crate::overlay::placed_shape::{Footprint, ShapeKind};

pub(super) struct Footprints<'a> {
    /// Oldest first.
    pub all: Vec<(&'a Footprint, ShapeKind)>,
    pub has_volumes: bool,
    grid: RectGrid,
}

impl<'a> Footprints<'a> {
    /// Keeps the footprints that meet `window`. `shapes` must be sorted by id.
    pub fn new(window: Rect, shapes: &'a [(Arc<[Footprint]>, ShapeKind)]) -> Self {
        let all = shapes.iter().flat_map(|(footprints, kind)| footprints.iter().map(|footprint| (footprint, *kind)));
        let all: Vec<_> = all.filter(|(footprint, _)| footprint.rect.meets(window)).collect();
        let has_volumes = all.iter().any(|&(_, kind)| kind != ShapeKind::Obstacle);
        Self {
            has_volumes,
            grid: RectGrid::new(window, all.iter().map(|(footprint, _)| footprint.rect).collect()),
            all,
        }
    }

    /// The footprints whose rectangles meet `window`, each with its index in [`Footprints::all`].
    pub fn meeting(&self, window: Rect) -> impl Iterator<Item = (usize, &'a Footprint, ShapeKind)> + Clone {
        self.grid.meeting(window).map(|index| (index, self.all[index].0, self.all[index].1))
    }

    pub fn obstacles(&self, window: Rect) -> impl Iterator<Item = &'a Footprint> + Clone {
        self.meeting(window).filter_map(|(_, footprint, kind)| (kind == ShapeKind::Obstacle).then_some(footprint))
    }

    pub fn volumes(&self, window: Rect) -> impl Iterator<Item = &'a Footprint> + Clone {
        self.meeting(window).filter_map(|(_, footprint, kind)| (kind != ShapeKind::Obstacle).then_some(footprint))
    }

    /// The area of the newest volume over a place of a baked polygon.
    pub fn area_at(&self, polygon: PolygonId, place: Vector) -> Option<Area> {
        let over = self.meeting(Rect::around([place.round()])).filter_map(|(index, footprint, kind)| match kind {
            ShapeKind::Volume(area) if footprint.covers(polygon) && lies_inside(&footprint.outline, place, 0.0) => {
                Some((index, area))
            }
            _ => None,
        });
        over.max_by_key(|&(index, _)| index).map(|(_, area)| area)
    }
}
