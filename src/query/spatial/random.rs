//! Random points, uniform over all the reachable ground in a ring, by rejection sampling. Detour's counterpart is
//! `findRandomPointAroundCircle`.
//!
//! A point is drawn uniformly from the polygons' bounding rectangles. It is kept if it lies in its polygon and in the
//! ring, has room for the walker, and can be reached. So every square metre of ground is equally likely, on whichever
//! floor, and no polygon's area is computed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use crate::geometry::{Rect, TILE, Vector, Xy};
use crate::mesh::{Location, PolygonGraph, PolygonId, TileId};
use crate::query::walker::Walker;

/// The number of draws from whole tiles before their polygons are listed. All may fail, since a tile may be mostly
/// unreachable.
const TILE_DRAWS: u32 = 100;
/// The number of draws from the listed polygons. All fail only where hardly any of the ground is acceptable.
const POLYGON_DRAWS: u32 = 2000;

/// Reports which ground can be reached from the centre of the ring.
pub(crate) trait Reachable {
    /// A quick test that is false only for a polygon that cannot be reached.
    fn may_reach(&self, walker: &Walker, polygon: PolygonId) -> bool;

    /// Whether [`Reachable::may_reach`] is also true only for the polygons that can be reached.
    fn is_exact(&self) -> bool;

    /// Whether the second location can be reached from the first, which is the centre.
    fn reaches(&mut self, walker: &mut Walker, ends: [Location; 2]) -> bool;
}

/// A tile or a polygon to draw from.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    /// The sum of the areas of this and all earlier candidates.
    total: f64,
    tile: TileId,
    extent: Extent,
}

#[derive(Clone, Copy, Debug)]
enum Extent {
    /// The bounding rectangles of all the tile's polygons.
    Tile,
    /// The polygon with this index, within this rectangle.
    Polygon(u32, Rect),
}

#[derive(Debug, Default)]
pub(crate) struct Sampler {
    candidates: Vec<Candidate>,
}

struct Ring<'a> {
    centre: Location,
    /// The least and greatest distance.
    radii: [f64; 2],
    window: Rect,
    reachable: &'a mut dyn Reachable,
}

/// A uniform number from 0 up to but excluding 1.
fn fraction(random: &mut Pcg32) -> f64 {
    (random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

impl Sampler {
    pub fn draw(
        &mut self,
        walker: &mut Walker,
        reachable: &mut dyn Reachable,
        centre: Location,
        distances: [f32; 2],
        seed: u64,
    ) -> Option<Location> {
        let radii = distances.map(|metres| walker.mesh.scale.units(metres).min(f64::from(1 << 27)));
        let window = Rect::about(centre.place.real(), radii[1]);

        let ring = &mut Ring { centre, radii, window, reachable };
        let random = &mut Pcg32::seed_from_u64(seed);

        if radii[1] > f64::from(TILE) / 2.0 {
            self.list_tiles(walker, ring);
            if let Some(location) = (0..TILE_DRAWS).find_map(|_| self.attempt(walker, ring, random)) {
                return Some(location);
            }
        }
        self.list_polygons(walker, ring);
        let mut is_last_list = ring.reachable.is_exact();
        let mut attempt = |walker: &mut Walker| {
            // A failed search may have shown that the centre is enclosed, which shortens the list.
            if !is_last_list && ring.reachable.is_exact() {
                self.list_polygons(walker, ring);
                is_last_list = true;
            }
            self.attempt(walker, ring, random)
        };
        (0..POLYGON_DRAWS)
            .find_map(|_| attempt(walker))
            .or_else(|| (radii[0] == 0.0).then_some(centre))
            .or_else(|| (0..POLYGON_DRAWS).find_map(|_| attempt_on_ring(walker, ring, random)))
    }

    fn add(&mut self, area: f64, tile: TileId, extent: Extent) {
        self.candidates.push(Candidate {
            total: self.candidates.last().map_or(0.0, |last| last.total) + area,
            tile,
            extent,
        });
    }

    fn list_tiles(&mut self, walker: &Walker, ring: &Ring<'_>) {
        self.candidates.clear();
        for tile_id in walker.view.tiles_meeting(ring.window) {
            self.add(walker.view.tile(tile_id).bounds_blocks(walker.view.has_perches()).into(), tile_id, Extent::Tile);
        }
    }

    fn list_polygons(&mut self, walker: &Walker, ring: &Ring<'_>) {
        self.candidates.clear();
        walker.view.for_polygons_meeting(ring.window, |polygon, _, _, rect| {
            if ring.reachable.may_reach(walker, polygon) && !walker.avoids(polygon) {
                let rect = rect.intersection(ring.window);
                self.add(rect.lattice_points(), polygon.tile, Extent::Polygon(polygon.index, rect));
            }
        });
    }

    fn attempt(&self, walker: &mut Walker, ring: &mut Ring<'_>, random: &mut Pcg32) -> Option<Location> {
        let chosen = fraction(random) * self.candidates.last()?.total;
        let candidate = self.candidates.get(self.candidates.partition_point(|candidate| candidate.total <= chosen))?;
        let (tile, perches) = (walker.view.tile(candidate.tile), walker.view.has_perches());
        let (index, rect) = match candidate.extent {
            Extent::Tile => {
                tile.bounds_block((fraction(random) * f64::from(tile.bounds_blocks(perches))) as u32, perches)?
            }
            Extent::Polygon(index, rect) => (index, rect),
        };
        let size = (rect.max - rect.min + Xy::new(1, 1)).real();
        let place = rect.min + Vector::new(size.x * fraction(random), size.y * fraction(random)).floor();
        let location = Location { polygon: PolygonId { tile: candidate.tile, index }, place };
        let distance = (place - ring.centre.place).real().length();
        ((ring.radii[0]..=ring.radii[1]).contains(&distance) && is_acceptable(walker, ring, location))
            .then_some(location)
    }
}

fn is_acceptable(walker: &mut Walker, ring: &mut Ring<'_>, location: Location) -> bool {
    walker.view.holds(location.polygon, location.place)
        && ring.reachable.may_reach(walker, location.polygon)
        && walker.fits(location)
        && ring.reachable.reaches(walker, [ring.centre, location])
}

/// Draws a place from the ring itself, for a ring so thin that no draw from the polygons falls into it. Reservoir
/// sampling chooses among the floors there.
fn attempt_on_ring(walker: &mut Walker, ring: &mut Ring<'_>, random: &mut Pcg32) -> Option<Location> {
    let direction = Vector::new(2.0 * fraction(random) - 1.0, 2.0 * fraction(random) - 1.0);
    let [inner, outer] = ring.radii.map(|radius| radius * radius);
    let distance = (inner + (outer - inner) * fraction(random)).sqrt();
    let place =
        (direction.length_squared() <= 1.0).then(|| ring.centre.place + (direction.unit() * distance).round())?;
    let (view, window) = (walker.view, Rect { min: place, max: place });
    let (mut chosen, mut floors) = (None, 0.0);
    view.for_polygons_meeting(window, |polygon, _, _, _| {
        let location = Location { polygon, place };
        if is_acceptable(walker, ring, location) {
            floors += 1.0;
            chosen = if fraction(random) * floors < 1.0 { Some(location) } else { chosen };
        }
    });
    chosen
}
