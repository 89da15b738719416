//! All the obstacles and volumes of an overlay. Each layer has an index of its own, so that a layer is dropped in one
//! step. Look-ups join the layers, and no answer depends on which layer holds a shape.

use std::sync::Arc;

use super::layer::{Layer, tiles_of};
use super::tile_shapes::TileShapes;
use crate::geometry::{Rect, Xy};
use crate::member::ALL_WORLDS;
use crate::mesh::{ClusterStamps, Mesh, TileCoord};
use crate::overlay::carve::influence;
use crate::overlay::placed_shape::PlacedShape;

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeIndex {
    /// Only those that have shapes.
    layers: Vec<Layer>,
    /// In a copy from [`ShapeIndex::ignoring`], holds all the ground that differs from the original.
    pub ignored: Option<Rect>,
}

impl ShapeIndex {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    /// Whether a world has an enabled obstacle.
    pub fn has_obstacles(&self, world: i32) -> bool {
        self.layers.iter().any(|layer| layer.obstacle_counts.any_in(world))
    }

    /// False only if no world has a shape near the tile.
    #[inline]
    pub fn may_change(&self, coord: TileCoord) -> bool {
        self.layers.iter().any(|layer| layer.may_change(coord))
    }

    /// The lists of the enabled shapes that a world sees near a tile. None of the lists is empty.
    #[inline]
    pub fn near(&self, coord: TileCoord, world: i32) -> impl Iterator<Item = &TileShapes> + Clone {
        let layers = self.layers.iter().filter(move |layer| layer.may_change(coord));
        let lists = layers.flat_map(move |layer| {
            [layer.get(coord, ALL_WORLDS), layer.get(coord, world).filter(|_| world != ALL_WORLDS)]
        });
        lists.flatten().filter(|list| !list.enabled.is_empty())
    }

    /// The enabled obstacles of a world that may meet `window`. An obstacle may be listed more than once.
    pub fn obstacles_near(&self, window: Rect, world: i32) -> impl Iterator<Item = &Arc<PlacedShape>> {
        let lists = TileCoord::meeting(window).flat_map(move |coord| self.near(coord, world));
        let shapes = lists.flat_map(|list| list.enabled.iter());
        shapes.filter(move |shape| shape.is_obstacle() && shape.prism.rect.meets(window))
    }

    /// The stamps of the shapes near a cluster that belong to exactly this world, which may be [`ALL_WORLDS`].
    pub fn stamps(&self, cluster: Xy, world: i32) -> Option<ClusterStamps> {
        self.layers.iter().filter_map(|layer| layer.stamps.get(cluster, world).copied()).reduce(ClusterStamps::joined)
    }

    /// The most corners that any tile would have near it in the world of `shape`, if `shape` were added.
    pub fn max_corners_with(&self, shape: &PlacedShape, mesh: &Mesh) -> usize {
        let corners_near = |coord| {
            self.layers.iter().filter_map(|layer| layer.get(coord, shape.world)).map(|list| list.corners).sum::<usize>()
        };
        tiles_of(shape, mesh).map(corners_near).max().unwrap_or(0) + shape.prism.outline.len()
    }

    fn layer_of(&mut self, shape: &PlacedShape) -> &mut Layer {
        let known = self.layers.iter().position(|layer| layer.number == shape.layer);
        let index = known.unwrap_or(self.layers.len());
        self.layers.extend(known.is_none().then(|| Layer::new(shape.layer)));
        &mut self.layers[index]
    }

    /// Adds a shape, which starts disabled.
    pub fn register(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        self.layer_of(shape).register(shape, mesh);
    }

    /// Removes a shape, which must be disabled.
    pub fn unregister(&mut self, shape: &PlacedShape, mesh: &Mesh) {
        self.layer_of(shape).unregister(shape, mesh);
        self.layers.retain(|layer| !layer.is_empty());
    }

    /// Enables a registered shape that is disabled, or disables one that is enabled.
    pub fn set_enabled(&mut self, shape: &Arc<PlacedShape>, is_enabled: bool, mesh: &Mesh) {
        self.layer_of(shape).set_enabled(shape, is_enabled, mesh);
    }

    /// A copy for one query, in which some enabled obstacles are disabled.
    pub fn ignoring(&self, obstacles: &[Arc<PlacedShape>], mesh: &Mesh) -> Self {
        let ignored = obstacles.iter().map(|obstacle| obstacle.prism.rect.widened(influence(mesh) + 1));
        let mut copy = Self { layers: self.layers.clone(), ignored: ignored.reduce(Rect::union) };
        obstacles.iter().for_each(|obstacle| copy.set_enabled(obstacle, false, mesh));
        copy
    }

    pub fn remove_layer(&mut self, number: u8) {
        self.layers.retain(|layer| layer.number != number);
    }
}
