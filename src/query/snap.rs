//! The nearest place where a walker can stand.
//!
//! That is either straight above or below the target, or at the radius from some wall. Tiles, polygons and walls are
//! tried in the order of the best that each could offer, until none could beat what has been found.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use super::arc::{self, Fit};
use super::walker::{Spot, Walker};
use crate::Point;
use crate::geometry::{CELL, Capsule, Rect, Vector, Xy, cross, height_in_units};
use crate::mesh::{PlacedEdge, PolygonId, Territory, Turn};

/// Added to the score of every place that is not underfoot. It is more than any distance in the world.
const NOT_UNDERFOOT: f64 = (1_u32 << 28) as f64;
/// No target is taken to be farther from the origin than this, which is beyond the world at any cell.
const FAR: f64 = (1_u32 << 26) as f64;

/// What is looked for. Distances in plan are in lattice units, and heights in height units.
struct Target {
    place: Xy,
    z: f64,
    /// The length of a height unit in plan.
    height_unit: f64,
    reach: f64,
    /// The lowest and highest place that will do.
    heights: [f64; 2],
    /// The lowest and highest floor that is underfoot.
    underfoot: [f64; 2],
    /// How far away in plan a floor is still underfoot.
    underfoot_reach: f64,
    territory: Option<Territory>,
}

impl Target {
    /// The best score of any place at least `distance` away in plan with a height from `low` to `high`. Less is better.
    fn score(&self, distance: f64, [low, high]: [f64; 2]) -> Option<f64> {
        if distance > self.reach || low > self.heights[1] || high < self.heights[0] {
            None
        } else if distance <= self.underfoot_reach && low <= self.underfoot[1] && high >= self.underfoot[0] {
            Some(distance)
        } else {
            let rise = (low - self.z).max(self.z - high).max(0.0) * self.height_unit;
            Some(NOT_UNDERFOOT + Vector::new(distance, rise).length())
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Polygon(PolygonId),
    Wall(PolygonId, u8),
}

#[derive(Debug, Default)]
pub(super) struct Snapper {
    /// By the bits of the best score, which sort as the numbers do.
    leads: BinaryHeap<Reverse<(u64, Lead)>>,
}

impl Snapper {
    pub fn snap(&mut self, walker: &mut Walker<'_>, point: Point, reach: f32) -> Option<Spot> {
        let (scale, settings) = (walker.mesh.scale, walker.mesh.settings());
        let (plan, z, span) = (scale.plan(point), height_in_units(point.z), 2.0 * height_in_units(reach));
        if plan.x.abs().max(plan.y.abs()) > FAR || z.abs() > FAR {
            return None;
        }
        // Half a unit lets a point that was returned, and rounded to metres, be found again with no reach at all.
        let heights = [z - span - 0.5, z + span + 0.5];
        let underfoot = [z - height_in_units(settings.height), z + height_in_units(settings.step)];
        let (place, reach) = (plan.round(), scale.units(reach).min(4.0 * FAR));

        let mut floor: Option<(f64, PolygonId)> = None;
        let [low, high] = [underfoot[0].max(heights[0]), underfoot[1].min(heights[1])];
        let window = Rect { min: place, max: place };
        for slot in walker.surface.tiles_meeting(window) {
            let tile = walker.surface.tile(slot);
            tile.for_polygons_meeting(window, |index, _| {
                let polygon = &tile.polygons[index as usize];
                if f64::from(polygon.low) <= high && f64::from(polygon.high) >= low && tile.holds(polygon, place) {
                    let z = tile.height(polygon, place.real());
                    if (low..=high).contains(&z) && floor.is_none_or(|floor| z > floor.0) {
                        floor = Some((z, PolygonId { tile: slot, index }));
                    }
                }
            });
        }
        if let Some(spot) = floor.map(|(_, polygon)| Spot { polygon, place }).filter(|&spot| walker.fits(spot)) {
            return Some(spot);
        }

        // Someone against a wall stands on no polygon, but in the strip that the outline has left out.
        let strip = f64::from(settings.simplify_error + 1.0) * f64::from(CELL);
        let underfoot_reach = if floor.is_some() { reach } else { 1.5 * walker.radius + strip };
        let height_unit = scale.height_unit();
        self.search(
            walker,
            &Target { place, z, height_unit, reach, heights, underfoot, underfoot_reach, territory: None },
        )
    }

    /// The place nearest to `goal` that can be reached from `start`.
    pub fn nearest_reachable(&mut self, walker: &mut Walker<'_>, start: Spot, goal: Spot) -> Spot {
        let (z, height_unit) = (walker.height(goal), walker.mesh.scale.height_unit());
        let rise = (walker.height(start) - z) * height_unit;
        let target = Target {
            place: goal.place,
            z,
            height_unit,
            reach: Vector::new((goal.place - start.place).real().length(), rise).length() + 2.0,
            heights: [f64::NEG_INFINITY, f64::INFINITY],
            underfoot: [z, z],
            underfoot_reach: -1.0,
            territory: Some(walker.territory(start.polygon)),
        };
        self.search(walker, &target).unwrap_or(start)
    }

    fn search(&mut self, walker: &mut Walker<'_>, target: &Target) -> Option<Spot> {
        self.leads.clear();
        let stand_off = 1.02 * (walker.radius + 1.0) + 1.0;
        let mut search = Search { walker, target, leads: &mut self.leads, stand_off, best: (f64::INFINITY, None) };
        // Ever wider rings, since most targets are near their ground and a reach may be the whole world.
        let (mut inner, mut outer) = (-1.0, (2.0 * stand_off + f64::from(2 * CELL)).min(target.reach));
        loop {
            search.gather(inner, outer);
            let beyond = target.score(outer + 1e-6, [target.z; 2]).unwrap_or(f64::INFINITY);
            search.follow_leads(beyond);
            if search.best.0 <= beyond {
                return search.best.1;
            }
            let enough = if search.best.0 > NOT_UNDERFOOT { search.best.0 - NOT_UNDERFOOT } else { search.best.0 };
            (inner, outer) =
                (outer, (outer * 4.0).min(enough.max(target.underfoot_reach).max(outer + 1.0)).min(target.reach));
        }
    }
}

struct Search<'a, 'mesh> {
    walker: &'a mut Walker<'mesh>,
    target: &'a Target,
    leads: &'a mut BinaryHeap<Reverse<(u64, Lead)>>,
    /// No place offered by a wall is farther from it than this.
    stand_off: f64,
    best: (f64, Option<Spot>),
}

impl Search<'_, '_> {
    /// The best score of a place within `stand_off` of something of `polygon` that is `distance` away, if it may win.
    fn promise(&self, polygon: PolygonId, distance: f64) -> Option<f64> {
        let (_, polygon) = self.walker.surface.polygon(polygon);
        let slack = self.stand_off / self.target.height_unit;
        let heights = [f64::from(polygon.low) - slack, f64::from(polygon.high) + slack];
        self.target.score(distance.max(0.0), heights).filter(|&score| score < self.best.0)
    }

    /// Adds the polygons that could offer a place farther than `inner` and no farther than `outer`.
    fn gather(&mut self, inner: f64, outer: f64) {
        let (surface, centre) = (self.walker.surface, self.target.place.real());
        let window = Rect::about(centre, outer + self.stand_off);
        for slot in surface.tiles_meeting(window) {
            surface.tile(slot).for_polygons_meeting(window, |index, rect| {
                let (polygon, distance) =
                    (PolygonId { tile: slot, index }, (rect.distance_to(centre) - self.stand_off).max(0.0));
                if distance > inner
                    && distance <= outer
                    && self.is_in_territory(polygon)
                    && let Some(score) = self.promise(polygon, distance)
                {
                    self.leads.push(Reverse((score.to_bits(), Lead::Polygon(polygon))));
                }
            });
        }
    }

    fn is_in_territory(&self, polygon: PolygonId) -> bool {
        self.target.territory.is_none_or(|territory| territory == self.walker.territory(polygon))
    }

    fn follow_leads(&mut self, limit: f64) {
        while let Some(&Reverse((score, lead))) = self.leads.peek()
            && f64::from_bits(score) < self.best.0.min(limit)
        {
            self.leads.pop();
            match lead {
                Lead::Polygon(polygon) => self.try_polygon(polygon),
                Lead::Wall(polygon, number) => self.try_wall(&self.walker.surface.edge(polygon, number)),
            }
        }
    }

    fn try_polygon(&mut self, polygon: PolygonId) {
        let (surface, spot) = (self.walker.surface, Spot { polygon, place: self.target.place });
        if surface.holds(polygon, spot.place) && self.walker.fits(spot) {
            self.offer(spot);
        }
        let centre = spot.place.real();
        for wall in surface.edges(polygon).filter(|edge| edge.edge.is_wall()) {
            let (from, to) = (wall.from.real(), wall.to.real());
            let shift = (to - from).unit().left() * (self.walker.radius + 1.0);
            let alongside = centre.distance_squared_to(from + shift, to + shift).sqrt() - 1.0;
            if let Some(score) = self.promise(polygon, alongside.min((centre - from).length() - self.stand_off)) {
                self.leads.push(Reverse((score.to_bits(), Lead::Wall(polygon, wall.number))));
            }
        }
    }

    /// Tries the line at the radius from a wall, and the arc round its first corner.
    fn try_wall(&mut self, wall: &PlacedEdge) {
        // One unit more than the radius, which rounding cannot undo.
        let offset = self.walker.radius + 1.0;
        let (corner, end) = (wall.from.real(), wall.to.real());
        let normal = (end - corner).unit().left();
        self.slide(wall.polygon, corner + normal * offset, end + normal * offset);

        let towards = self.target.place.real() - corner;
        if self.promise(wall.polygon, towards.length() - self.stand_off).is_some()
            && let Some(before) =
                self.walker.surface.wall_before(wall).filter(|before| cross(before.from, wall.from, wall.to) < 0)
        {
            let earlier = (wall.from - before.from).real().unit().left();
            if earlier.cross(towards) < 0.0 && towards.cross(normal) < 0.0 {
                let place = corner + towards.unit() * offset;
                if self.try_place(wall.polygon, place.round()).is_continue() {
                    return;
                }
            }
            let mut last = corner + earlier * offset;
            arc::corners(earlier, normal, Turn::Clockwise, Fit::Fine, &mut |point| {
                let next = corner + point * offset;
                self.slide(wall.polygon, std::mem::replace(&mut last, next), next);
            });
            self.slide(wall.polygon, last, corner + normal * offset);
        }
    }

    /// Tries a segment from its nearest point outwards both ways, skipping past whatever is in the way.
    fn slide(&mut self, polygon: PolygonId, from: Vector, to: Vector) {
        let centre = self.target.place.real();
        let nearest = centre.nearest_on(from, to);
        // What stopped the nearest point, once that has been tried.
        let mut first_block = None;
        for end in [to, from] {
            let (direction, length) = ((end - nearest).unit(), (end - nearest).length());
            let mut travelled = 0.0;
            while travelled <= length {
                let place = nearest + direction * travelled;
                if self.promise(polygon, (place - centre).length() - 0.75).is_none() {
                    break;
                }
                let known = first_block.filter(|_| travelled == 0.0);
                let Some(block) = known.or_else(|| self.try_place(polygon, place.round()).break_value()) else {
                    if travelled == 0.0 {
                        return;
                    }
                    break;
                };
                first_block.get_or_insert(block);
                let zone = Capsule::new(block[0].real(), block[1].real(), self.walker.radius + 1.0);
                travelled = zone.crossing(nearest, direction).map_or(0.0, |[_, leave]| leave).max(travelled + 1.0);
            }
        }
    }

    /// Offers a place within `stand_off` of `polygon`, or gives the ends of an edge that keeps the walker from it.
    fn try_place(&mut self, polygon: PolygonId, place: Xy) -> ControlFlow<[Xy; 2]> {
        let walker = &mut *self.walker;
        let (body, width) = (Capsule::disc(place.real(), walker.radius), walker.width);
        walker.flood.run(walker.surface, polygon, &Capsule::disc(place.real(), self.stand_off + 1.0), |edge| {
            let (from, to) = (edge.from.real(), edge.to.real());
            let stops = if edge.edge.is_wall() {
                body.touches(from, to)
            } else {
                edge.edge.width() < width && body.axis_meets(from, to)
            };
            if stops { ControlFlow::Break([edge.from, edge.to]) } else { ControlFlow::Continue(()) }
        })?;
        if let Some(polygon) =
            walker.flood.locate(walker.surface, place).filter(|&polygon| self.is_in_territory(polygon))
        {
            self.offer(Spot { polygon, place });
        }
        ControlFlow::Continue(())
    }

    fn offer(&mut self, spot: Spot) {
        let distance = (spot.place - self.target.place).real().length();
        if let Some(score) =
            self.target.score(distance, [self.walker.height(spot); 2]).filter(|&score| score < self.best.0)
        {
            self.best = (score, Some(spot));
        }
    }
}
