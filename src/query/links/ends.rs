//! The link ends that a search has met, with the places where the walker stands to take the links.

use super::placement::{is_link_clear, link_stands, place_link, stand_at};
use crate::mesh::{End, IndexedSet, Location, PlacedLink, PolygonId, PolygonSet, TileId};
use crate::query::spatial::NearestSearch;
use crate::query::walker::Walker;

/// A link, seen from one of its ends.
#[derive(Debug)]
pub(crate) struct LinkEnd {
    pub link: PlacedLink,
    pub end: End,
    pub near: Location,
    /// Where the walker stands at the other end, worked out on first use. The inner `None` means that the link is
    /// unusable.
    far: Option<Option<Location>>,
    /// The next link end of the same polygon.
    pub next: Option<usize>,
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
}

impl LinkEnds {
    pub fn clear(&mut self) {
        self.all.clear();
        self.tiles.clear();
        self.polygons.clear();
        self.heads.clear();
    }

    /// The first link end on a polygon, whichever way its link runs. [`LinkEnd::next`] leads to the others.
    pub fn first_at(&mut self, walker: &mut Walker, polygon: PolygonId) -> Option<usize> {
        let (mesh, known) = (walker.mesh, self.tiles.members().len());
        if self.tiles.insert(polygon.tile) == known {
            link_stands(walker, &mut self.nearest, polygon.tile, |definition, end, near| {
                let Ok(link) = place_link(mesh, definition) else { return };
                let number = self.polygons.insert(near.polygon);
                self.heads.resize(self.polygons.members().len(), None);
                let next = self.heads[number].replace(self.all.len());
                self.all.push(LinkEnd { link, end, near, far: None, next });
            });
        }
        self.heads[self.polygons.number_of(polygon)?]
    }

    /// Where the walker stands at the far end of a link, unless there is no room or an obstacle lies across the link.
    pub fn far_location(&mut self, walker: &mut Walker, link_end: usize) -> Option<Location> {
        let LinkEnd { link, end, far, .. } = &mut self.all[link_end];
        *far.get_or_insert_with(|| {
            is_link_clear(walker.view, link).then(|| stand_at(walker, &mut self.nearest, &link[end.other()]))?
        })
    }
}
