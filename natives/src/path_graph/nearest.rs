//! Nearest-neighbour queries in an R-tree. Height counts twice, which separates a bridge from the road under it.

use rstar::primitives::GeomWithData;
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use crate::position::Position;

/// Converts a position to the space of the R-trees, where heights are doubled.
pub fn stretched([x, y, z]: Position) -> Position {
    [x, y, 2.0 * z]
}

/// The inverse of [`stretched`].
pub fn unstretched([x, y, z]: Position) -> Position {
    [x, y, z / 2.0]
}

/// Returns the item nearest to a stretched position, and its distance. The lowest number wins a tie, so the result does
/// not depend on the shape of the tree.
pub fn nearest_item<T>(tree: &RTree<GeomWithData<T, u32>>, place: Position) -> Option<(&GeomWithData<T, u32>, f64)>
where
    T: PointDistance + RTreeObject<Envelope = AABB<Position>>,
{
    let mut items = tree.nearest_neighbor_iter_with_distance_2(place).peekable();
    let least = items.peek()?.1;
    let (first, _) = items.take_while(|&(_, squared)| squared <= least).min_by_key(|(item, _)| item.data)?;
    Some((first, least.sqrt()))
}
