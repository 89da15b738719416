//! The link ends that a search has met, with the places where the walker stands to take the links.

use std::sync::Arc;

use super::placement::links_at;
use crate::geometry::height_in_units;
use crate::mesh::{
    Anchor, End, IndexedSet, PlacedLink, PolygonId, PolygonSet, STAND_OFF_RADII, STAND_OFF_UNITS, TileId,
};
use crate::query::spatial::{NearestRequest, NearestSearch, Scope};
use crate::query::walker::{Location, Walker};

/// A link, seen from one of its ends.
#[derive(Debug)]
pub(crate) struct LinkEnd {
    pub link: Arc<PlacedLink>,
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
        let known = self.tiles.members().len();
        if self.tiles.insert(polygon.tile) == known {
            for (link, end) in links_at(walker.view, polygon.tile) {
                let near = stand_at(walker, &mut self.nearest, &link[end]);
                if let Some(near) = near.filter(|near| near.polygon.tile == polygon.tile) {
                    let number = self.polygons.insert(near.polygon);
                    self.heads.resize(self.polygons.members().len(), None);
                    let next = self.heads[number].replace(self.all.len());
                    self.all.push(LinkEnd { link, end, near, far: None, next });
                }
            }
        }
        self.heads[self.polygons.number_of(polygon)?]
    }

    /// Where the walker stands at the far end of a link, unless there is no room or an obstacle lies across the link.
    pub fn far_location(&mut self, walker: &mut Walker, link_end: usize) -> Option<Location> {
        let LinkEnd { link, end, far, .. } = &mut self.all[link_end];
        *far.get_or_insert_with(|| far_location(walker, &mut self.nearest, link, *end))
    }

    /// Where the walker stands to enter a link at `end`, and where it arrives. `None` if the walker cannot take the
    /// link.
    pub fn locations(&mut self, walker: &mut Walker, link: &PlacedLink, end: End) -> Option<[Location; 2]> {
        Some([stand_at(walker, &mut self.nearest, &link[end])?, far_location(walker, &mut self.nearest, link, end)?])
    }
}

fn far_location(walker: &mut Walker, nearest: &mut NearestSearch, link: &PlacedLink, end: End) -> Option<Location> {
    let is_clear = !walker.view.blocks(link.anchors.map(|end| (end.place, end.z)));
    is_clear.then(|| stand_at(walker, nearest, &link[end.other()]))?
}

/// The nearest place to a link's end that has room for the walker, unless a wall or an obstacle stands between.
fn stand_at(walker: &mut Walker, nearest: &mut NearestSearch, end: &Anchor) -> Option<Location> {
    let mesh = walker.mesh;
    let (reach, weight) = (STAND_OFF_RADII * walker.radius() + STAND_OFF_UNITS, mesh.scale.height_unit());
    let span = reach / weight + height_in_units(mesh.settings().step);
    let island = mesh.connectivity.island(end.polygon);
    let is_on_island = |walker: &Walker, polygon| walker.island(polygon) == island;
    let target = NearestRequest {
        place: end.place,
        z: end.z,
        weight,
        reach,
        z_range: [-span, span],
        scope: Scope::Where(&is_on_island),
    };
    let location = nearest.find(walker, &target)?.location;
    walker.flood.along(&mesh.surface, end.polygon, end.place.real(), location.place.real());
    let is_in_sight = walker.flood.reached(walker.view.baked(location.polygon));
    (is_in_sight && !walker.view.blocks([(end.place, end.z), (location.place, walker.height(location))]))
        .then_some(location)
}
