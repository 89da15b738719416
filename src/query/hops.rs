//! The links that a search comes upon, with the places where its walker stands to take them.

use std::sync::Arc;

use super::nearest::{Nearest, Scope, Target};
use super::walker::{Spot, Walker};
use super::{Profile, Query, Scratch};
use crate::geometry::height_in_units;
use crate::mesh::{PolygonId, PolygonSet};
use crate::overlay::{Layers, LinkEnd, PlacedLink};
use crate::{Mesh, Point};

/// Where a point snaps to on the baked mesh, for a walker with no width.
pub(crate) fn ground_of_link(mesh: &Mesh, point: Point, reach: f32) -> Option<LinkEnd> {
    let (profile, layers, scratch) =
        (Profile { radius: 0.0, reach, ..Profile::default() }, Layers::default(), &mut Scratch::new());
    Query::new(mesh, &layers, &profile, scratch).ok()?.with_walker(None, |walker, tools| {
        let spot @ Spot { polygon, place } = tools.snapper.snap(walker, point, reach)?;
        Some(LinkEnd { polygon, place, z: walker.height(spot) })
    })
}

/// A link, seen from one of its ends.
#[derive(Debug)]
pub(super) struct Hop {
    pub link: Arc<PlacedLink>,
    pub end: usize,
    pub near: Spot,
    /// Once it has been asked for: none if the link is of no use.
    far: Option<Option<Spot>>,
    /// Another hop of the same polygon.
    pub next: Option<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Hops {
    pub all: Vec<Hop>,
    /// The tiles that have been looked at, each as its first polygon.
    tiles: PolygonSet,
    polygons: PolygonSet,
    /// The last hop of each of `polygons`.
    lasts: Vec<Option<usize>>,
    nearest: Nearest,
}

impl Hops {
    pub fn clear(&mut self) {
        self.all.clear();
        self.tiles.clear();
        self.polygons.clear();
        self.lasts.clear();
    }

    /// A hop that is taken from a polygon, or that arrives on it. It leads to the others.
    pub fn first_at(&mut self, walker: &mut Walker<'_>, polygon: PolygonId) -> Option<usize> {
        let known = self.tiles.members().len();
        if self.tiles.insert(PolygonId { index: 0, ..polygon }) == known {
            for (link, end) in walker.surface.landings_at(polygon.tile) {
                let near = stand_at(walker, &mut self.nearest, &link.ends[end]);
                if let Some(near) = near.filter(|near| near.polygon.tile == polygon.tile) {
                    let number = self.polygons.insert(near.polygon);
                    self.lasts.resize(self.polygons.members().len(), None);
                    let next = self.lasts[number].replace(self.all.len());
                    self.all.push(Hop { link, end, near, far: None, next });
                }
            }
        }
        self.lasts[self.polygons.number_of(polygon)?]
    }

    /// Where the walker stands at a hop's other end, unless there is no room or an obstacle lies across the link.
    pub fn far_spot(&mut self, walker: &mut Walker<'_>, hop: usize) -> Option<Spot> {
        let Hop { link, end, far, .. } = &mut self.all[hop];
        *far.get_or_insert_with(|| far_spot(walker, &mut self.nearest, link, *end))
    }

    /// Where the walker stands at the end at which it takes a link, and at the other, if it can take it.
    pub fn spots(&mut self, walker: &mut Walker<'_>, link: &PlacedLink, end: usize) -> Option<[Spot; 2]> {
        Some([stand_at(walker, &mut self.nearest, &link.ends[end])?, far_spot(walker, &mut self.nearest, link, end)?])
    }
}

fn far_spot(walker: &mut Walker<'_>, nearest: &mut Nearest, link: &PlacedLink, end: usize) -> Option<Spot> {
    let is_clear = !walker.surface.blocks(link.ends.map(|end| (end.place, end.z)));
    is_clear.then(|| stand_at(walker, nearest, &link.ends[1 - end]))?
}

/// The nearest place to a link's end that has room for the walker, unless a wall or an obstacle stands between.
fn stand_at(walker: &mut Walker<'_>, nearest: &mut Nearest, end: &LinkEnd) -> Option<Spot> {
    let (mesh, [times, more]) = (walker.mesh, PlacedLink::STAND_OFF);
    let (reach, weight) = (times * walker.radius + more, mesh.scale.height_unit());
    let span = reach / weight + height_in_units(mesh.settings().step);
    let island = mesh.reach.island(end.polygon);
    let is_on_island = |walker: &Walker<'_>, polygon| walker.island(polygon) == island;
    let target =
        Target { place: end.place, z: end.z, weight, reach, band: [-span, span], scope: Scope::Where(&is_on_island) };
    let spot = nearest.find(walker, &target)?.spot;
    walker.flood.along(&mesh.surface, end.polygon, end.place.real(), spot.place.real());
    let is_in_sight = walker.flood.reached(walker.surface.baked(spot.polygon));
    (is_in_sight && !walker.surface.blocks([(end.place, end.z), (spot.place, walker.height(spot))])).then_some(spot)
}
