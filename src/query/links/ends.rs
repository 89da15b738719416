//! The ends of the links and moves that a search has met, with the places where the walker stands to take them.

use super::placement::{is_link_clear, link_stands, place_link, stand_at};
use crate::mesh::{
    End, IndexedSet, Location, PlacedLink, PlacedMove, PolygonId, PolygonSet, SectorCoord, TileId, Traversal,
};
use crate::query::spatial::NearestSearch;
use crate::query::walker::{Direction, Walker};

/// Keeps a walker's placed moves from query to query, since placing them costs more than a short search.
pub(crate) trait MoveSource {
    /// The moves with an end in a sector.
    fn moves_in(&mut self, walker: &mut Walker, sector: SectorCoord) -> &[PlacedMove];
}

#[derive(Debug)]
enum Connection {
    /// With where the walker stands at the other end, worked out on first use. The inner `None` means that the link is
    /// unusable.
    Link(PlacedLink, Option<Option<Location>>),
    Move(PlacedMove),
}

/// A link or a move, seen from one of its ends.
#[derive(Debug)]
pub(crate) struct LinkEnd {
    connection: Connection,
    end: End,
    pub near: Location,
    /// The next link end of the same polygon.
    pub next: Option<usize>,
}

impl LinkEnd {
    /// The way that a search in `direction` may take from this end, and its cost.
    pub fn way(&self, walker: &Walker, direction: Direction) -> Option<(Traversal, f64)> {
        match &self.connection {
            Connection::Link(link, _) => {
                walker.may_leave_by(link, self.end, direction).then_some((Traversal::Link(link.id), link.cost))
            }
            Connection::Move(placed) => {
                let entry = if direction == Direction::Forward { self.end } else { self.end.other() };
                Some((placed.entered_at(entry)?, f64::from(placed.cost_from(entry)?) * walker.cheapest()))
            }
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct LinkEnds {
    pub all: Vec<LinkEnd>,
    /// The tiles whose link ends have been listed.
    tiles: IndexedSet<TileId>,
    polygons: PolygonSet,
    /// For each of `polygons`, the head of its list of link ends.
    heads: Vec<Option<usize>>,
    nearest: NearestSearch,
    /// How many ends of links, not of moves, have been placed since this was last reset.
    pub placed: u32,
}

impl LinkEnds {
    pub fn clear(&mut self) {
        self.all.clear();
        self.tiles.clear();
        self.polygons.clear();
        self.heads.clear();
        self.placed = 0;
    }

    /// The first link end on a polygon, whichever way its link runs. [`LinkEnd::next`] leads to the others.
    pub fn first_at(&mut self, walker: &mut Walker, moves: &mut dyn MoveSource, polygon: PolygonId) -> Option<usize> {
        let known = self.tiles.members().len();
        if self.tiles.insert(polygon.tile) == known {
            self.list_ends(walker, moves, polygon.tile);
        }
        self.heads[self.polygons.number_of(polygon)?]
    }

    fn list_ends(&mut self, walker: &mut Walker, moves: &mut dyn MoveSource, tile: TileId) {
        let (mesh, Self { all, polygons, heads, nearest, placed, .. }) = (walker.mesh, self);
        let mut add = |connection, end, near: Location| {
            let number = polygons.insert(near.polygon);
            heads.resize(polygons.members().len(), None);
            let next = heads[number].replace(all.len());
            all.push(LinkEnd { connection, end, near, next });
        };
        link_stands(walker, nearest, tile, |definition, end, near| {
            if let Ok(link) = place_link(mesh, definition) {
                *placed += 1;
                add(Connection::Link(link, None), end, near);
            }
        });
        let moves =
            if walker.has_moves() { moves.moves_in(walker, SectorCoord::of(tile.baked().coord())) } else { &[] };
        for &placed in moves {
            for (end, near) in End::BOTH.into_iter().zip(placed.stands).filter(|(_, near)| near.polygon.tile == tile) {
                add(Connection::Move(placed), end, near);
            }
        }
    }

    /// Where the walker stands at the far end of a link, unless there is no room or an obstacle lies across the link.
    pub fn far_location(&mut self, walker: &mut Walker, link_end: usize) -> Option<Location> {
        let LinkEnd { connection, end, .. } = &mut self.all[link_end];
        match connection {
            Connection::Link(link, far) => *far.get_or_insert_with(|| {
                self.placed += 1;
                is_link_clear(walker.view, link).then(|| stand_at(walker, &mut self.nearest, &link[end.other()]))?
            }),
            Connection::Move(placed) => Some(placed.stands[end.other() as usize]),
        }
    }
}
