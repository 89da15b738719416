//! The edges by which ground leaves a district.

use super::districts::district_of;
use super::surface::{PlacedEdge, Surface};
use super::terrain::Terrain;
use super::tile::Side;
use crate::geometry::Xy;

/// Those through each side, from south to north or from west to east. The next district lists the same edges in the
/// same order.
pub(super) fn exits(surface: &Surface, district: Xy) -> [Vec<PlacedEdge>; 4] {
    Side::ALL.map(|side| {
        let tiles = surface.tiles_in(district).filter(|tile| district_of(tile.coord.beside(side)) != district);
        let mut exits = Vec::new();
        for id in tiles.flat_map(|tile| surface.polygons_in(tile.coord)) {
            exits.extend(surface.edges(id).filter(|edge| edge.edge.side() == Some(side)));
        }
        exits.sort_unstable_by_key(|exit| {
            let [own, other] = [exit.polygon.index, exit.edge.neighbour.into()];
            (exit.from.min(exit.to), if side < side.opposite() { [own, other] } else { [other, own] })
        });
        exits
    })
}
