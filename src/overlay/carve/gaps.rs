//! The gaps: the pinches between avoided ground and a wall, or between two pieces of avoided ground.
//!
//! A walker's centre keeps the radius from walls, and may go right up to avoided ground. So a growing walker is cut off
//! only where the distance to the nearest wall has a local minimum along a border, and falls towards the allowed side.
//! A gap runs from that point of the border to that wall, across any avoided ground between. All of the gap is as near
//! to the wall as its far end, so a gap that is shut takes no ground from the walker.
//!
//! Gaps are found from the baked mesh and the shapes' own outlines, so the tiles on both sides of a tile border find
//! the same gaps.

use std::ops::ControlFlow;

use super::borders::{self, Border};
use super::footprints::Footprints;
use super::grid::RectGrid;
use super::pinches::Pinch;
use super::snap_rounding::{Segment, nearest_pixel};
use crate::geometry::{Capsule, Rect, Vector, Width, Xy, cross, is_convex, lies_inside, sides};
use crate::mesh::{EdgeFilter, Flood, PlacedEdge, PolygonGraph, PolygonId, Surface};
use crate::overlay::placed_shape::Footprint;

/// A path needs a gap of 1.02 radii and 6 lattice units: its circles about the corners on the two sides take 5 units
/// beyond the radius, and the rest is for rounding. These two turn that into the terms of [`Width::needed_by`].
const WIDTH_PER_UNIT: f64 = 2.02 / 1.02;
const MARGIN: f64 = 3.5;
/// No path passes between two pieces of avoided ground that are nearer than this many lattice units.
const SLIT: f64 = 8.0;

/// What a gap ends at.
#[derive(Clone, Copy)]
enum Wall<'a> {
    /// A wall of this polygon.
    Baked(PolygonId),
    Obstacle(&'a Footprint),
}

/// A point of a border and a point of a wall, and the pixels that contain the two.
#[derive(Clone, Copy)]
struct Candidate {
    places: [Vector; 2],
    pixels: [Xy; 2],
}

impl Candidate {
    /// From a corner to the nearest point of a side, if that way leads away from both of the corner's neighbours.
    fn from_corner([before, corner, after]: [Xy; 3], side @ [from, to]: [Xy; 2]) -> Option<Self> {
        let foot = corner.real().nearest_on(from.real(), to.real());
        let leads_away = |end: Xy| (foot - corner.real()).dot((end - corner).real()) <= 1e-3;
        (foot != corner.real() && leads_away(before) && leads_away(after))
            .then(|| Self { places: [corner.real(), foot], pixels: [corner, nearest_pixel(side, corner)] })
    }

    /// From a border to a jutting corner of a wall that stands over the border's allowed side.
    fn to_corner(border: &Border, corner @ [_, tip, _]: [Xy; 3]) -> Option<Self> {
        let Self { places: [place, foot], pixels: [_, pixel] } = Self::from_corner(corner, border.segment.line)?;
        border.segment.rect().contains(pixel).then_some(Self { places: [foot, place], pixels: [pixel, tip] })
    }

    fn length(self) -> f64 {
        (self.places[1] - self.places[0]).length()
    }
}

struct Finder<'a> {
    surface: &'a Surface,
    footprints: &'a Footprints<'a>,
    square: Rect,
    /// Every walker passes a gap of this length.
    longest: f64,
    flood: Flood,
    gaps: Vec<Pinch>,
}

/// The gaps narrower than `widest` that touch a tile's `square`. `avoided` has a bit for each area.
pub(super) fn find(
    surface: &Surface,
    square: Rect,
    footprints: &Footprints,
    widest: Width,
    avoided: u32,
) -> Vec<Pinch> {
    let longest = (f64::from(widest) / WIDTH_PER_UNIT + MARGIN).max(SLIT);
    let window = square.widened(longest as i32 + 4);
    let borders = borders::find(surface, footprints, window, avoided);
    if borders.is_empty() {
        return Vec::new();
    }
    let grid = RectGrid::new(window, borders.iter().map(|border| border.segment.rect()).collect());
    let mut finder = Finder { surface, footprints, square, longest, flood: Flood::default(), gaps: Vec::new() };
    let (mut walls, mut near) = (Vec::new(), Vec::new());
    for border in &borders {
        let [start, end] = border.segment.ends;
        let zone = Capsule::new(start.real(), end.real(), longest + 1.0);
        walls.clear();
        finder.flood.for_walls(surface, border.polygon, &zone, 0, |wall| walls.push(*wall));
        finder.search_along(border, &walls);

        near.clear();
        near.extend(grid.meeting(Rect::about(start.real(), SLIT)).map(|index| borders[index]));
        near.iter().for_each(|other| finder.consider_slit(border, other));
        for before in near.iter().filter(|before| before.segment.ends[1] == start) {
            let corner = [start - before.segment.along(), start, start + border.segment.along()];
            if !is_convex(corner[0], start, corner[2]) {
                finder.search_from(border.polygon, corner, &walls);
            }
        }
    }
    finder.gaps
}

impl Finder<'_> {
    /// Finds the gaps from the length of a border to the corners of walls. `walls` are the baked walls near it.
    fn search_along(&mut self, border: &Border, walls: &[PlacedEdge]) {
        let [from, to] = border.segment.line;
        let is_on_allowed_side = |corner: Xy| cross(from, to, corner) > 0;
        // A wall that runs towards the border does not start at a local minimum.
        for wall in walls.iter().filter(|it| is_on_allowed_side(it.from) && (to - from).cross(it.to - it.from) >= 0) {
            if let Some(before) = self.surface.wall_ending_at(wall.polygon, wall.from)
                && !is_convex(before.from, wall.from, wall.to)
                && let Some(candidate) = Candidate::to_corner(border, [before.from, wall.from, wall.to])
            {
                self.consider(border.polygon, candidate, Wall::Baked(wall.polygon));
            }
        }
        for obstacle in self.footprints.obstacles(border.segment.rect().widened(self.longest as i32 + 2)) {
            let (ring, count) = (&obstacle.outline, obstacle.outline.len());
            for index in (0..count).filter(|&index| is_on_allowed_side(ring[index])) {
                let corner = [count - 1, 0, 1].map(|step| ring[(index + step) % count]);
                if let Some(candidate) = Candidate::to_corner(border, corner) {
                    self.consider(border.polygon, candidate, Wall::Obstacle(obstacle));
                }
            }
        }
    }

    /// Finds the gaps from a jutting corner of avoided ground, which is given between a point of each of its borders.
    fn search_from(&mut self, polygon: PolygonId, corner: [Xy; 3], walls: &[PlacedEdge]) {
        let baked = walls.iter().map(|wall| ([wall.from, wall.to], Wall::Baked(wall.polygon)));
        let obstacles = self.footprints.obstacles(Rect::about(corner[1].real(), self.longest));
        let others = obstacles.flat_map(|it| sides(&it.outline).map(move |side| (side, Wall::Obstacle(it))));
        for (side, wall) in baked.chain(others) {
            if let Some(candidate) = Candidate::from_corner(corner, side) {
                self.consider(polygon, candidate, wall);
            }
        }
    }

    fn touches_square(&self, candidate: Candidate) -> bool {
        Rect::around(candidate.pixels).widened(1).meets(self.square)
    }

    /// Keeps a candidate that starts in the polygon `start`, if `wall` is the nearest wall of that floor.
    fn consider(&mut self, start: PolygonId, candidate: Candidate, wall: Wall) {
        let (centre, length) = (candidate.places[0], candidate.length());
        if length >= self.longest || !self.touches_square(candidate) {
            return;
        }
        let inner = (length - 0.01).max(0.0) * (length - 0.01);
        let is_nearer = |[from, to]: [Xy; 2]| centre.is_near(from.real(), to.real(), inner);
        let disc = Capsule::disc(centre, length + 1.0);
        let flooded = self.flood.run(self.surface, start, &disc, EdgeFilter::POINT, |wall| {
            if is_nearer([wall.from, wall.to]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let is_on_floor = |obstacle: &Footprint| self.flood.polygons().iter().any(|&it| obstacle.covers(it));
        let is_reached = match wall {
            Wall::Baked(polygon) => self.flood.reached(polygon),
            Wall::Obstacle(obstacle) => is_on_floor(obstacle),
        };
        let intrudes = |obstacle: &Footprint| {
            (sides(&obstacle.outline).any(is_nearer) || lies_inside(&obstacle.outline, centre, 1.0))
                && is_on_floor(obstacle)
        };
        if flooded.is_continue() && is_reached && !self.footprints.obstacles(Rect::about(centre, length)).any(intrudes)
        {
            let gap = self.gap(start, candidate, Width::of_pinch((length - MARGIN) * WIDTH_PER_UNIT));
            self.gaps.push(gap);
        }
    }

    /// Shuts the way between the start of a border and another border that faces it, if no path can pass there. A slit
    /// is shut at each of its vertices and not only at the narrowest, so that no path has to end deep inside the slit.
    fn consider_slit(&mut self, border: &Border, other: &Border) {
        let (corner, Segment { line, ends }) = (border.segment.ends[0], other.segment);
        let foot = Some(nearest_pixel(line, corner)).filter(|&foot| other.segment.rect().contains(foot));
        let foot = foot.unwrap_or(ends[usize::from((corner - ends[0]).dot(other.segment.along()) > 0)]);
        let candidate = Candidate { places: [corner.real(), foot.real()], pixels: [corner, foot] };
        if cross(line[0], line[1], corner) > 0
            && !ends.contains(&corner)
            && line != border.segment.line
            && candidate.length() < SLIT
            && self.touches_square(candidate)
        {
            let gap = self.gap(border.polygon, candidate, Width::POINT);
            self.gaps.extend(gap.polygons.contains(&other.polygon).then_some(gap));
        }
    }

    fn gap(&mut self, start: PolygonId, Candidate { pixels: ends, .. }: Candidate, width: Width) -> Pinch {
        self.flood.along(self.surface, start, ends[0].real(), ends[1].real());
        Pinch { ends, width, polygons: self.flood.polygons().to_vec() }
    }
}
