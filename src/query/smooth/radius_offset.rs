//! The radius offset: turns the taut path into a path that keeps the walker's radius from walls. The offset path runs
//! along the common tangents of circles about the walls' corners.
//!
//! The taut path decides on which side each corner is passed. The offset path starts with the taut path's bends,
//! inserts the corners that its legs come too near, and removes the corners that do not support it.

use std::ops::Range;

use super::arc::{self, Fit};
use super::corners::{CORNER_MARGIN, Corner, TautPath};
use super::funnel::Bend;
use crate::geometry::{Capsule, Vector, Xy};
use crate::mesh::{Location, PlacedEdge};
use crate::query::walker::Walker;

/// A corner that is removed and inserted this often lies in a gap that has no room for the walker.
const MAX_REINSERTIONS: usize = 4;
/// A path with fewer legs has the penetrations of all its legs resolved at once.
const MIN_LEGS_FOR_LOCAL_RESOLUTION: usize = 10;

/// The vertices of the walls near a leg, each with its wall.
type WallVertices = Vec<(PlacedEdge, Xy)>;

#[derive(Debug, Default)]
pub(crate) struct OffsetPath {
    taut_path: TautPath,
    corners: Vec<Corner>,
    /// The corners that [`OffsetPath::relax`] has not reached yet, last first.
    ahead: Vec<Corner>,
    wall_vertices: WallVertices,
    /// The places of the corners that the current [`OffsetPath::relax`] has inserted.
    inserted: Vec<Xy>,
}

impl OffsetPath {
    pub fn build(&mut self, walker: &Walker, ends: [Location; 2], bends: &[Bend], corridor: &[PlacedEdge]) {
        self.taut_path.build(walker, ends, bends, corridor);
        self.corners.clone_from(&self.taut_path.corners);
        self.relax(0..0, |_, _, _| None);
    }

    /// The number of corners, including the two ends.
    pub fn len(&self) -> usize {
        self.corners.len()
    }

    /// The direction of the common tangent from one corner's circle to another's.
    fn heading(&self, from: &Corner, to: &Corner) -> Vector {
        let between = (to.place - from.place).real();
        let across = to.offset() - from.offset();
        // An end may lie inside a circle, by up to `CORNER_MARGIN`. The leg is then perpendicular to the line to the
        // corner.
        let along = (between.length_squared() - across * across).max(0.0).sqrt();
        (between * along - between.left() * across).unit()
    }

    fn touch_point(&self, corner: &Corner, heading: Vector) -> Vector {
        corner.place.real() - heading.left() * corner.offset()
    }

    /// Whether the path would come too near to `corner` if it went straight from `before` to `after`.
    fn is_supported_by(&self, before: &Corner, corner: &Corner, after: &Corner) -> bool {
        let (arriving, leaving) = (self.heading(before, corner), self.heading(corner, after));
        let turn = arriving.cross(leaving) * corner.side();
        if arriving.dot(leaving) < 0.0 {
            // From the headings alone, a turn the wrong way looks like a turn of over 180 degrees. The corners' places
            // distinguish the two.
            return turn > 0.0
                || (corner.place - before.place).cross(after.place - corner.place) as f64 * corner.side() >= 0.0;
        }
        let shortcut = self.heading(before, after);
        let distance = shortcut.cross(corner.place.real() - self.touch_point(before, shortcut)) * corner.side();
        turn > 0.0 && (turn > 0.1 || distance < corner.radius - 0.5)
    }

    /// Walks along the path, removing the corners that do not support it, and inserting those that `find_penetration`
    /// finds on `legs`. Returns how many corners at the start are unchanged.
    fn relax(
        &mut self,
        legs: Range<usize>,
        mut find_penetration: impl FnMut(&Self, &Corner, &Corner) -> Option<Corner>,
    ) -> usize {
        let (mut unchanged, beyond) = (self.corners.len(), (self.corners.len() - 1).saturating_sub(legs.end));
        self.ahead.clear();
        self.ahead.extend(self.corners.drain(legs.start + 1..).rev());
        self.inserted.clear();
        // Far more insertions than any path needs. A path that has not converged by then fails its sweep, and is never
        // returned.
        let allowed = 256
            + 32 * self.ahead.len()
            + ((self.ahead[0].place - self.corners[0].place).real().length() / 16.0) as usize;
        while let Some(&next) = self.ahead.last() {
            let last = self.corners[self.corners.len() - 1];
            if last.encloses(&next) {
                self.ahead.pop();
                unchanged = unchanged.min(self.corners.len());
            } else if let [.., before, _] = &self.corners[..]
                && (next.encloses(&last) || !self.is_supported_by(before, &last, &next))
            {
                self.corners.pop();
                unchanged = unchanged.min(self.corners.len());
            } else if let Some(corner) = (self.inserted.len() < allowed && self.ahead.len() > beyond)
                .then(|| find_penetration(self, &last, &next))
                .flatten()
                && self.inserted.iter().rev().take(64).filter(|&&place| place == corner.place).count()
                    < MAX_REINSERTIONS
            {
                self.inserted.push(corner.place);
                self.ahead.push(corner);
                unchanged = unchanged.min(self.corners.len());
            } else {
                self.corners.extend(self.ahead.pop());
            }
        }
        unchanged
    }

    /// Inserts every corner that is too near to the legs on either side of `corner`. Returns how many corners at the
    /// start are unchanged, and the progress up to which the path has been resolved.
    pub fn resolve_penetrations(&mut self, walker: &mut Walker, corner: usize) -> (usize, f64) {
        let last = self.corners.len() - 1;
        let legs = if last < MIN_LEGS_FOR_LOCAL_RESOLUTION { 0..last } else { corner - 1..(corner + 1).min(last) };
        let (mut wall_vertices, progress) = (std::mem::take(&mut self.wall_vertices), self.corners[legs.end].progress);
        let unchanged = self.relax(legs, |offset_path, from, to| {
            offset_path.deepest_penetration(walker, [from, to], &mut wall_vertices)
        });
        self.wall_vertices = wall_vertices;
        (unchanged, progress)
    }

    /// How far along the taut path a corner lies.
    pub fn progress(&self, corner: usize) -> f64 {
        self.corners[corner].progress
    }

    /// The wall corner whose circle a leg penetrates most deeply, if any is penetrated by more than one lattice unit.
    fn deepest_penetration(
        &self,
        walker: &mut Walker,
        [from, to]: [&Corner; 2],
        wall_vertices: &mut WallVertices,
    ) -> Option<Corner> {
        let (heading, radius) = (self.heading(from, to), walker.radius() + CORNER_MARGIN);
        let (start, end) = (self.touch_point(from, heading), self.touch_point(to, heading));
        let (leg, length) = (Capsule::new(start, end, radius + 1.0), heading.dot(end - start));
        wall_vertices.clear();
        walker.flood.for_walls(walker.view, from.polygon, &leg, walker.filter().avoided, |wall| {
            for vertex in [wall.from, wall.to].into_iter().filter(|&vertex| vertex != from.place && vertex != to.place)
            {
                let offset = vertex.real() - start;
                if (0.0..length).contains(&heading.dot(offset)) && heading.cross(offset).abs() <= radius + 1.0 {
                    wall_vertices.push((*wall, vertex));
                }
            }
        });
        let mut deepest: (f64, Option<Corner>) = (1.0, None);
        for &(wall, vertex) in &*wall_vertices {
            if deepest.1.is_none_or(|corner| corner.place != vertex)
                && let Some(corner) =
                    self.taut_path.corner_in_sight(walker, &wall, vertex, [from.progress, to.progress])
            {
                let depth = corner.radius - heading.cross(vertex.real() - start) * corner.side();
                deepest = if depth > deepest.0 { (depth, Some(corner)) } else { deepest };
            }
        }
        deepest.1
    }

    /// Calls `emit` with the waypoints round a corner that is not the start.
    pub fn points_at(&self, index: usize, mut emit: impl FnMut(Xy)) {
        let corner = &self.corners[index];
        let Some(turn) = corner.turn else { return emit(corner.place) };
        let headings = [self.heading(&self.corners[index - 1], corner), self.heading(corner, &self.corners[index + 1])];
        let [from, to] = headings.map(|heading| heading.left() * -corner.side());
        arc::vertices(from, to, turn, corner.fit, &mut |point| {
            emit((corner.place.real() + point * corner.radius).round())
        });
    }

    /// Switches a corner and the one before it to [`Fit::Fine`]. Returns false if neither changes.
    pub fn refine(&mut self, index: usize) -> bool {
        let corners = self.corners[index - 1..=index]
            .iter_mut()
            .filter(|corner| corner.turn.is_some() && corner.fit != Fit::Fine);
        corners.map(|corner| corner.fit = Fit::Fine).count() > 0
    }

    /// Inserts a corner of a wall that a sweep hit on the way to or round the corner `index`. Returns false if that
    /// cannot help.
    pub fn insert_corner(&mut self, walker: &mut Walker, index: usize, wall: &PlacedEdge, leg: &Capsule) -> bool {
        let near = index - 1..(index + 2).min(self.corners.len());
        let is_new = |vertex: &Xy| {
            leg.contains(vertex.real()) && self.corners[near.clone()].iter().all(|corner| corner.place != *vertex)
        };
        let Some(vertex) = [wall.from, wall.to].into_iter().find(is_new) else { return false };
        let progress_range = [self.corners[near.start].progress, self.corners[near.end - 1].progress];
        let Some(corner) = self.taut_path.corner_hit(walker, wall, vertex, progress_range) else { return false };
        let is_later = index + 1 < self.corners.len() && corner.progress > self.corners[index].progress;
        self.corners.insert(index + usize::from(is_later), corner);
        true
    }
}
