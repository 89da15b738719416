//! The string, widened to the walker: a rubber band round circles about the corners of walls.
//!
//! The string says on which side each corner is passed. The band starts with the string's own bends, takes in the
//! corners that its legs come too near, and lets go of those that it no longer leans on.

use std::ops::Range;

use super::arc::{self, Fit};
use super::corners::{CORNER_MARGIN, Corner, TautPath};
use super::funnel::Bend;
use crate::geometry::{Capsule, Vector, Xy};
use crate::mesh::PlacedEdge;
use crate::query::blockages::Blockage;
use crate::query::walker::{Location, Walker};

/// A corner that is let go of and taken in this often lies in a gap that has no room for the walker.
const MAX_RETAKES: usize = 4;
/// A band with fewer legs is settled whole.
const SHORT: usize = 10;

/// The corners near a leg, each with its edge.
type WallVertices = Vec<(PlacedEdge, Xy)>;

#[derive(Debug, Default)]
pub(crate) struct OffsetPath {
    string: TautPath,
    posts: Vec<Corner>,
    /// The posts not yet reached while settling, last first.
    ahead: Vec<Corner>,
    corners: WallVertices,
    /// The corners that have been taken in while settling.
    taken: Vec<Xy>,
}

impl OffsetPath {
    pub fn lay(&mut self, walker: &Walker, ends: [Location; 2], bends: &[Bend], corridor: &[PlacedEdge]) {
        self.string.lay(walker, ends, bends, corridor);
        self.posts.clone_from(&self.string.posts);
        self.relax(0..0, |_, _, _| None);
    }

    /// How many posts there are, the two ends included.
    pub fn len(&self) -> usize {
        self.posts.len()
    }

    /// The direction of the leg that leaves one post and arrives at another.
    fn heading(&self, from: &Corner, to: &Corner) -> Vector {
        let between = (to.place - from.place).real();
        let across = to.offset() - from.offset();
        // An end may stand inside the circle, by its spare width. The leg then sets off square to the corner.
        let along = (between.length_squared() - across * across).max(0.0).sqrt();
        (between * along - between.left() * across).unit()
    }

    fn touch_point(&self, post: &Corner, heading: Vector) -> Vector {
        post.place.real() - heading.left() * post.offset()
    }

    /// Whether the band would come too near to `post` if it went straight from `before` to `after`.
    fn leans_on(&self, before: &Corner, post: &Corner, after: &Corner) -> bool {
        let (arriving, leaving) = (self.heading(before, post), self.heading(post, after));
        let turn = arriving.cross(leaving) * post.side();
        if arriving.dot(leaving) < 0.0 {
            // A turn the wrong way looks like one of more than half a circle, but the corners themselves tell.
            return turn > 0.0
                || (post.place - before.place).cross(after.place - post.place) as f64 * post.side() >= 0.0;
        }
        let shortcut = self.heading(before, after);
        let distance = shortcut.cross(post.place.real() - self.touch_point(before, shortcut)) * post.side();
        turn > 0.0 && (turn > 0.1 || distance < post.radius - 0.5)
    }

    /// Goes along the band, letting go of slack posts and taking in those that `intruder` finds on the legs that
    /// leave some of the posts. Gives how many at the start are as they were.
    fn relax(
        &mut self,
        legs: Range<usize>,
        mut intruder: impl FnMut(&Self, &Corner, &Corner) -> Option<Corner>,
    ) -> usize {
        let (mut unchanged, beyond) = (self.posts.len(), (self.posts.len() - 1).saturating_sub(legs.end));
        self.ahead.clear();
        self.ahead.extend(self.posts.drain(legs.start + 1..).rev());
        self.taken.clear();
        // Far more than any band needs. One that has not settled by then fails its check, and is never returned.
        let allowed =
            256 + 32 * self.ahead.len() + ((self.ahead[0].place - self.posts[0].place).real().length() / 16.0) as usize;
        while let Some(&next) = self.ahead.last() {
            let last = self.posts[self.posts.len() - 1];
            if let [.., before, _] = &self.posts[..]
                && !self.leans_on(before, &last, &next)
            {
                self.posts.pop();
                unchanged = unchanged.min(self.posts.len());
            } else if let Some(post) = (self.taken.len() < allowed && self.ahead.len() > beyond)
                .then(|| intruder(self, &last, &next))
                .flatten()
                && self.taken.iter().rev().take(64).filter(|&&place| place == post.place).count() < MAX_RETAKES
            {
                self.taken.push(post.place);
                self.ahead.push(post);
                unchanged = unchanged.min(self.posts.len());
            } else {
                self.posts.extend(self.ahead.pop());
            }
        }
        unchanged
    }

    /// Takes in every corner that is too near to the legs about a post. Gives how many posts at the start are as they
    /// were, and how far along the string the band is now settled.
    pub fn settle(&mut self, walker: &mut Walker, post: usize) -> (usize, f64) {
        let last = self.posts.len() - 1;
        let legs = if last < SHORT { 0..last } else { post - 1..(post + 1).min(last) };
        let (mut corners, station) = (std::mem::take(&mut self.corners), self.posts[legs.end].station);
        let unchanged = self.relax(legs, |band, from, to| band.deepest_intruder(walker, [from, to], &mut corners));
        self.corners = corners;
        (unchanged, station)
    }

    /// How far along the string a post stands.
    pub fn station(&self, post: usize) -> f64 {
        self.posts[post].station
    }

    fn deepest_intruder(
        &self,
        walker: &mut Walker,
        [from, to]: [&Corner; 2],
        corners: &mut WallVertices,
    ) -> Option<Corner> {
        let (heading, radius) = (self.heading(from, to), walker.radius() + CORNER_MARGIN);
        let (start, end) = (self.touch_point(from, heading), self.touch_point(to, heading));
        let (leg, length) = (Capsule::new(start, end, radius + 1.0), heading.dot(end - start));
        corners.clear();
        walker.flood.for_walls(walker.view, from.polygon, &leg, walker.filter().avoided, |wall| {
            for corner in [wall.from, wall.to].into_iter().filter(|&corner| corner != from.place && corner != to.place)
            {
                let offset = corner.real() - start;
                if (0.0..length).contains(&heading.dot(offset)) && heading.cross(offset).abs() <= radius + 1.0 {
                    corners.push((*wall, corner));
                }
            }
        });
        let mut deepest: (f64, Option<Corner>) = (1.0, None);
        for &(wall, corner) in &*corners {
            if deepest.1.is_none_or(|post| post.place != corner)
                && let Some(post) = self.string.post_in_sight(walker, &wall, corner, [from.station, to.station])
            {
                let depth = post.radius - heading.cross(corner.real() - start) * post.side();
                deepest = if depth > deepest.0 { (depth, Some(post)) } else { deepest };
            }
        }
        deepest.1
    }

    /// Calls `emit` with the points of the path at a post that is not the start.
    pub fn points_at(&self, index: usize, mut emit: impl FnMut(Xy)) {
        let post = &self.posts[index];
        let Some(turn) = post.turn else { return emit(post.place) };
        let headings = [self.heading(&self.posts[index - 1], post), self.heading(post, &self.posts[index + 1])];
        let [from, to] = headings.map(|heading| heading.left() * -post.side());
        arc::corners(from, to, turn, post.fit, &mut |point| emit((post.place.real() + point * post.radius).round()));
    }

    /// The gap between an edge that the path met and a post about that leg, if it has no room for the band.
    pub fn gap(&self, walker: &Walker, index: usize, edge: &PlacedEdge) -> Option<Blockage> {
        let near = &self.posts[index.saturating_sub(2)..(index + 2).min(self.posts.len())];
        let gaps = near.iter().filter(|post| post.turn.is_some()).filter_map(|post| {
            let (corner, ends) = (post.place.real(), [edge.from, edge.to].map(Xy::real));
            let foot = corner.nearest_on(ends[0], ends[1]);
            // Of a wall and an avoided area, since two of a kind may well be one and the same side of the way.
            let is_mixed = (post.radius > walker.radius()) != edge.edge.is_wall();
            let width = (foot - corner).length();
            (is_mixed && width > 0.0 && width < 1.02 * post.radius + walker.clearance(edge) + 1.0)
                .then_some((width, Blockage::Gap(Location { polygon: post.polygon, place: post.place }, foot)))
        });
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, gap)| gap)
    }

    /// Has the path follow the circles of a post and the one before it closely. False if it did so already.
    pub fn refine(&mut self, index: usize) -> bool {
        let posts =
            self.posts[index - 1..=index].iter_mut().filter(|post| post.turn.is_some() && post.fit != Fit::Fine);
        posts.map(|post| post.fit = Fit::Fine).count() > 0
    }

    /// Takes in a corner of a wall that the path met on its way to or round a post. False if that cannot help.
    pub fn take_in(&mut self, walker: &mut Walker, index: usize, wall: &PlacedEdge, leg: &Capsule) -> bool {
        let near = index - 1..(index + 2).min(self.posts.len());
        let is_new = |corner: &Xy| {
            leg.contains(corner.real()) && self.posts[near.clone()].iter().all(|post| post.place != *corner)
        };
        let Some(corner) = [wall.from, wall.to].into_iter().find(is_new) else { return false };
        let stations = [self.posts[near.start].station, self.posts[near.end - 1].station];
        let Some(post) = self.string.post_met(walker, wall, corner, stations) else { return false };
        let is_later = index + 1 < self.posts.len() && post.station > self.posts[index].station;
        self.posts.insert(index + usize::from(is_later), post);
        true
    }
}
