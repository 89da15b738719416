//! Finds the nearest point of the network. Height counts twice, so that a bridge is told from the road under it.

use a3dnav::Point;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, PointDistance, RTree, RTreeObject};

use super::links::Link;
use super::{Position, widen};

/// A place on a link.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub link: u32,
    pub position: Position,
}

pub struct LinkIndex(RTree<GeomWithData<Line<Position>, u32>>);

impl LinkIndex {
    pub fn new(links: &[Link], positions: &[Position], holds: impl Fn(&Link) -> bool) -> Self {
        let lines = (0..).zip(links).filter(|(_, link)| holds(link)).filter_map(|(number, link)| {
            let [from, to] = link.ends.map(|end| stretched(positions[end as usize]));
            // A line of no length has no nearest point to compute.
            (from != to).then(|| GeomWithData::new(Line::new(from, to), number))
        });
        Self(RTree::bulk_load(lines.collect()))
    }

    /// The point must be finite.
    pub fn nearest(&self, point: Point, reach: f32) -> Option<Anchor> {
        let place = stretched(widen(point));
        let (line, _) = first_of_nearest(&self.0, place).filter(|&(_, distance)| distance <= reach.into())?;
        let [x, y, z] = line.geom().nearest_point(&place);
        Some(Anchor { link: line.data, position: [x, y, z / 2.0] })
    }
}

pub fn stretched([x, y, z]: Position) -> Position {
    [x, y, 2.0 * z]
}

/// The nearest item and its distance. Of equals the lowest number wins, whatever the shape of the tree.
pub fn first_of_nearest<T>(tree: &RTree<GeomWithData<T, u32>>, place: Position) -> Option<(&GeomWithData<T, u32>, f64)>
where
    T: PointDistance + RTreeObject<Envelope = AABB<Position>>,
{
    let mut items = tree.nearest_neighbor_iter_with_distance_2(place).peekable();
    let least = items.peek()?.1;
    let (first, _) = items.take_while(|&(_, squared)| squared <= least).min_by_key(|(item, _)| item.data)?;
    Some((first, least.sqrt()))
}
