//! The edges that lead out of a cluster.

use super::cluster::cluster_of;
use super::graph::{PlacedEdge, PolygonId};
use super::surface::Surface;
use super::tile::{Side, numbers_where};
use crate::geometry::Xy;

/// The edges that leave a cluster through each [`Side`], from south to north or from west to east. The cluster across a
/// side lists the twins of those edges in the same order.
pub(super) fn exits(surface: &Surface, cluster: Xy) -> [Vec<PlacedEdge>; 4] {
    Side::ALL.map(|side| {
        let tiles = surface.tiles_in(cluster).filter(|tile| cluster_of(tile.coord.beside(side)) != cluster);
        let mut exits = Vec::new();
        for tile in tiles {
            for (index, polygon) in (0..).zip(tile.polygons()) {
                let (id, edges) = (PolygonId { tile: tile.coord.id(), index }, tile.edges_of(polygon));
                let leaving = numbers_where(edges, |edge| edge.side() == Some(side));
                exits.extend(leaving.map(|number| PlacedEdge::new(id, edges, tile.coord.origin(), number)));
            }
        }
        exits.sort_unstable_by_key(|exit| {
            let [own, other] = [exit.polygon.index, exit.edge.neighbour.into()];
            (exit.from.min(exit.to), if side < side.opposite() { [own, other] } else { [other, own] })
        });
        exits
    })
}
