//! Obstacles, volumes and links, filed by tile. A clone shares everything, and costs the same however much there is.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::ALL_WORLDS;
use super::body::Body;
use super::carve::influence;
use super::link::{PlacedLink, Span};
use super::memo::RecentList;
use super::plot::{Plot, Stain};
use crate::Mesh;
use crate::geometry::Rect;
use crate::mesh::{Territory, TileCoord};

/// The side of the sieve, in tiles.
const SIEVE: usize = 128;

/// What is switched on in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Census {
    pub obstacles: i32,
    pub links: i32,
    /// Links that cost less than their length.
    pub shortcuts: i32,
}

impl Census {
    fn plus(self, other: Self) -> Self {
        let (obstacles, links) = (self.obstacles + other.obstacles, self.links + other.links);
        Self { obstacles, links, shortcuts: self.shortcuts + other.shortcuts }
    }
}

/// One end of a link.
type Landing = (Arc<Span>, usize);

/// One end of a link on one mesh.
#[derive(Debug)]
pub(crate) struct Shore {
    pub link: Arc<PlacedLink>,
    pub end: usize,
    /// That of this end, and that of the other.
    pub islands: [Territory; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    plots: RedBlackTreeMapSync<TileCoord, Plot>,
    /// How many plots there are at each tile, with the grid folded over itself. It spares most tiles the look-up.
    /// Snapshots share its rows.
    sieve: Option<Arc<[Arc<[u16; SIEVE]>; SIEVE]>>,
    /// The ends of links that are switched on, by each tile where a walker may stand to take them.
    landings: RedBlackTreeMapSync<TileCoord, Vec<Landing>>,
    /// The same by island, for the last few meshes whose searches needed them.
    shores: Arc<RecentList<Shore, 16>>,
    census: RedBlackTreeMapSync<i32, Census>,
}

fn place_in_sieve(coord: TileCoord) -> [usize; 2] {
    [coord.row, coord.column].map(|number| number.rem_euclid(SIEVE as i32) as usize)
}

fn tiles_of(body: &Body, mesh: &Mesh) -> impl Iterator<Item = TileCoord> + use<> {
    TileCoord::meeting(body.prism.rect.widened(influence(mesh)))
}

impl Layers {
    #[inline]
    pub fn has_bodies(&self) -> bool {
        self.sieve.is_some()
    }

    #[inline]
    pub(super) fn stain(&self, coord: TileCoord, world: i32) -> Option<&Stain> {
        let [row, column] = place_in_sieve(coord);
        let plot = (self.sieve.as_ref()?[row][column] > 0).then(|| self.plots.get(&coord))??;
        Some(plot.stain(world))
    }

    /// The obstacles of a world that are switched on and may meet `window`. One may come more than once.
    pub fn obstacles_near(&self, window: Rect, world: i32) -> impl Iterator<Item = &Arc<Body>> {
        let stains = TileCoord::meeting(window).filter_map(move |coord| self.stain(coord, world));
        stains.flat_map(|stain| &stain.bodies).filter(move |body| body.is_obstacle() && body.prism.rect.meets(window))
    }

    pub fn census(&self, world: i32) -> Census {
        let of = |world| self.census.get(&world).copied().unwrap_or_default();
        if world == ALL_WORLDS { of(world) } else { of(ALL_WORLDS).plus(of(world)) }
    }

    fn count(&mut self, world: i32, change: Census) {
        let census = self.census.get(&world).map_or(change, |known| known.plus(change));
        if census == Census::default() {
            self.census.remove_mut(&world);
        } else {
            self.census.insert_mut(world, census);
        }
    }

    /// The most corners that any tile would have near it in a body's world, were the body added.
    pub(super) fn crowding(&self, body: &Body, mesh: &Mesh) -> usize {
        let known =
            tiles_of(body, mesh).filter_map(|coord| self.plots.get(&coord)).map(|plot| plot.corners(body.world));
        known.max().unwrap_or(0) + body.prism.outline.len()
    }

    /// Counts a body in or out while it is switched off.
    pub(super) fn enrol(&mut self, body: &Body, is_member: bool, mesh: &Mesh) {
        let sieve = self.sieve.get_or_insert_with(|| {
            let empty = Arc::new([0; SIEVE]);
            Arc::new(std::array::from_fn(|_| Arc::clone(&empty)))
        });
        let mut count = |coord, change| {
            let [row, column] = place_in_sieve(coord);
            let plots = &mut Arc::make_mut(&mut Arc::make_mut(sieve)[row])[column];
            *plots = plots.saturating_add_signed(change);
        };
        for coord in tiles_of(body, mesh) {
            if !self.plots.contains_key(&coord) {
                self.plots.insert_mut(coord, Plot::default());
                count(coord, 1);
            }
            let Some(plot) = self.plots.get_mut(&coord) else { continue };
            plot.enrol(body, is_member);
            if plot.is_empty() {
                self.plots.remove_mut(&coord);
                count(coord, -1);
            }
        }
        if self.plots.is_empty() {
            self.sieve = None;
        }
    }

    /// Switches on a body that is off, or off one that is on.
    pub fn switch_body(&mut self, body: &Arc<Body>, is_on: bool, mesh: &Mesh) {
        for coord in tiles_of(body, mesh) {
            self.plots.get_mut(&coord).into_iter().for_each(|plot| plot.switch(body, is_on));
        }
        let obstacles = i32::from(body.is_obstacle()) * if is_on { 1 } else { -1 };
        self.count(body.world, Census { obstacles, ..Census::default() });
    }

    /// Switches on a link that is off, or off one that is on.
    pub fn switch_link(&mut self, link: &Arc<Span>, is_on: bool, mesh: &Mesh) {
        for (end, rect) in link.rects(mesh).into_iter().enumerate() {
            for coord in TileCoord::meeting(rect) {
                if !self.landings.contains_key(&coord) {
                    self.landings.insert_mut(coord, Vec::new());
                }
                let Some(landings) = self.landings.get_mut(&coord) else { continue };
                match landings.binary_search_by_key(&(link.id, end), |(link, end)| (link.id, *end)) {
                    Ok(place) => drop(landings.remove(place)),
                    Err(place) => landings.insert(place, (Arc::clone(link), end)),
                }
                if landings.is_empty() {
                    self.landings.remove_mut(&coord);
                }
            }
        }
        self.shores = Arc::default();
        let links = if is_on { 1 } else { -1 };
        self.count(link.link.world, Census { obstacles: 0, links, shortcuts: links * i32::from(link.link.cost < 1.0) });
    }

    /// The ends of links, of every world, that a walker may take from a tile.
    pub fn landings_at(&self, coord: TileCoord) -> &[Landing] {
        self.landings.get(&coord).map_or(&[], Vec::as_slice)
    }

    /// Those of the tiles of a row, from one tile up to a column.
    pub(super) fn landings_along(&self, first: TileCoord, end: i32) -> impl Iterator<Item = (TileCoord, &Landing)> {
        let tiles = self.landings.range(first..TileCoord { column: end, ..first });
        tiles.flat_map(|(&coord, landings)| landings.iter().map(move |landing| (coord, landing)))
    }

    /// The ends of links, of every world, in the order of their islands.
    pub(super) fn shores(&self, mesh: &Mesh) -> Arc<[Shore]> {
        self.shores.get(mesh.surface.stamp(), || {
            let mut spans: Vec<&Arc<Span>> = self.landings.values().flatten().map(|(span, _)| span).collect();
            spans.sort_unstable_by_key(|span| span.id);
            spans.dedup_by_key(|span| span.id);
            let mut shores = Vec::new();
            for link in spans.into_iter().filter_map(|span| span.on(mesh).ok()) {
                let [first, last] = link.ends.map(|end| mesh.reach.island(end.polygon));
                shores.push(Shore { link: Arc::clone(&link), end: 0, islands: [first, last] });
                shores.push(Shore { link, end: 1, islands: [last, first] });
            }
            shores.sort_by_key(|shore| shore.islands[0]);
            shores.into()
        })
    }

    /// Lets go of the tiles that were carved from meshes which may be gone.
    pub(super) fn tidy(&mut self) {
        let untidy: Vec<TileCoord> =
            self.plots.iter().filter(|(_, plot)| plot.is_untidy()).map(|(&it, _)| it).collect();
        for coord in untidy {
            self.plots.get_mut(&coord).into_iter().for_each(Plot::tidy);
        }
    }
}
