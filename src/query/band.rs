//! The string, widened to the walker: a rubber band round circles about the corners of walls.
//!
//! The string says on which side each corner is passed. The band starts with the string's own bends, takes in the
//! corners that its legs come too near, and lets go of those that it no longer leans on. Corners of avoided or
//! dearer ground have circles too, of next to no radius.

use super::arc::{self, Fit};
use super::funnel::Bend;
use super::walker::{Spot, Walker};
use crate::geometry::{Capsule, Vector, Xy};
use crate::mesh::{PlacedEdge, PolygonId, Terrain, Turn};

/// The circles are this much wider than the walker. One unit absorbs the rounding of the path's points, and a corner
/// may reach into the other without bending the band.
const SPARE: f64 = 2.0;

/// A corner that the band goes round, or one of its ends.
#[derive(Clone, Copy, Debug)]
struct Post {
    place: Xy,
    polygon: PolygonId,
    /// None for an end.
    turn: Option<Turn>,
    radius: f64,
    /// How far along the string it stands, counted in the string's legs.
    station: f64,
    fit: Fit,
}

impl Post {
    /// 1 when it stands left of the band, -1 when right, 0 when on it.
    fn side(&self) -> f64 {
        self.turn.map_or(0.0, Turn::sign)
    }

    /// How far left of the band it stands.
    fn offset(&self) -> f64 {
        self.side() * self.radius
    }
}

#[derive(Debug, Default)]
pub(super) struct Band {
    string: Vec<Post>,
    posts: Vec<Post>,
    /// The posts not yet reached while settling, last first.
    ahead: Vec<Post>,
    /// The polygons of the corridor, and the first of them that each leg of the string runs through.
    polygons: Vec<PolygonId>,
    firsts: Vec<usize>,
    corners: Corners,
}

/// The corners near a leg, each with its edge.
type Corners = Vec<(PlacedEdge, Xy)>;

/// The radius of the circle about a vertex of a polygon.
fn radius_at(walker: &Walker<'_>, polygon: PolygonId, vertex: Xy) -> f64 {
    let may_be_open = walker.is_weighing || walker.gauge.avoided != 0;
    SPARE + if may_be_open && walker.surface.wall_ending_at(polygon, vertex).is_none() { 1.0 } else { walker.radius }
}

impl Band {
    pub fn lay(&mut self, walker: &Walker<'_>, [start, goal]: [Spot; 2], bends: &[Bend], corridor: &[PlacedEdge]) {
        self.polygons.clear();
        self.polygons.extend(corridor.iter().map(|portal| portal.polygon).chain([goal.polygon]));
        self.firsts.clear();
        self.firsts.extend([0].into_iter().chain(bends.iter().map(|bend| bend.portal)).chain([corridor.len()]));
        let bends = bends.iter().map(|bend| (bend.place, corridor[bend.portal].polygon, Some(bend.turn)));
        let all =
            [(start.place, start.polygon, None)].into_iter().chain(bends).chain([(goal.place, goal.polygon, None)]);
        self.string.clear();
        self.string.extend((0..).zip(all).map(|(station, (place, polygon, turn))| Post {
            place,
            polygon,
            turn,
            radius: turn.map_or(0.0, |_| radius_at(walker, polygon, place)),
            station: f64::from(station),
            fit: Fit::Coarse,
        }));
        self.posts.clone_from(&self.string);
        self.relax(|_, _, _| None);
    }

    /// How many posts there are, the two ends included.
    pub fn len(&self) -> usize {
        self.posts.len()
    }

    /// The direction of the leg that leaves one post and arrives at another.
    fn heading(&self, from: &Post, to: &Post) -> Vector {
        let between = (to.place - from.place).real();
        let across = to.offset() - from.offset();
        // An end may stand inside the circle, by its spare width. The leg then sets off square to the corner.
        let along = (between.length_squared() - across * across).max(0.0).sqrt();
        (between * along - between.left() * across).unit()
    }

    fn touch_point(&self, post: &Post, heading: Vector) -> Vector {
        post.place.real() - heading.left() * post.offset()
    }

    /// Whether the band would come too near to `post` if it went straight from `before` to `after`.
    fn leans_on(&self, before: &Post, post: &Post, after: &Post) -> bool {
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

    /// Goes along the band, letting go of slack posts and taking in those that `intruder` finds on each leg.
    fn relax(&mut self, mut intruder: impl FnMut(&Self, &Post, &Post) -> Option<Post>) {
        self.ahead.clear();
        self.ahead.extend(self.posts.drain(1..).rev());
        // Far more than any band needs. One that has not settled by then fails its check, and is never returned.
        let mut allowed =
            256 + 32 * self.ahead.len() + ((self.ahead[0].place - self.posts[0].place).real().length() / 16.0) as usize;
        while let Some(&next) = self.ahead.last() {
            let last = self.posts[self.posts.len() - 1];
            if let [.., before, _] = &self.posts[..]
                && !self.leans_on(before, &last, &next)
            {
                self.posts.pop();
            } else if let Some(post) = (allowed > 0).then(|| intruder(self, &last, &next)).flatten() {
                allowed -= 1;
                self.ahead.push(post);
            } else {
                self.posts.extend(self.ahead.pop());
            }
        }
    }

    /// Takes in every corner that is too near to a leg.
    pub fn settle(&mut self, walker: &mut Walker<'_>) {
        let mut corners = std::mem::take(&mut self.corners);
        self.relax(|band, from, to| band.deepest_intruder(walker, [from, to], &mut corners));
        self.corners = corners;
    }

    fn deepest_intruder(&self, walker: &mut Walker<'_>, [from, to]: [&Post; 2], corners: &mut Corners) -> Option<Post> {
        let (heading, radius) = (self.heading(from, to), walker.radius + SPARE);
        let (start, end) = (self.touch_point(from, heading), self.touch_point(to, heading));
        let (leg, length) = (Capsule::new(start, end, radius + 1.0), heading.dot(end - start));
        corners.clear();
        walker.flood.for_walls(walker.surface, from.polygon, &leg, walker.gauge.avoided, |wall| {
            for corner in [wall.from, wall.to].into_iter().filter(|&corner| corner != from.place && corner != to.place)
            {
                let offset = corner.real() - start;
                if (0.0..length).contains(&heading.dot(offset)) && heading.cross(offset).abs() <= radius + 1.0 {
                    corners.push((*wall, corner));
                }
            }
        });
        let mut deepest: (f64, Option<Post>) = (1.0, None);
        for &(wall, corner) in &*corners {
            if deepest.1.is_none_or(|post| post.place != corner)
                && let Some(post) = self.post_at(walker, &wall, corner, [from.station, to.station])
            {
                let depth = post.radius - heading.cross(corner.real() - start) * post.side();
                deepest = if depth > deepest.0 { (depth, Some(post)) } else { deepest };
            }
        }
        deepest.1
    }

    /// The nearest leg of the string, about those between two stations, that is in sight of an end of a wall.
    ///
    /// A flood that goes round a corner may come to another floor, and on a winding stair the string lies over itself.
    fn leg_beside(
        &self,
        walker: &mut Walker<'_>,
        wall: &PlacedEdge,
        corner: Xy,
        [earliest, latest]: [f64; 2],
    ) -> Option<usize> {
        let legs = (earliest as usize).saturating_sub(1)..(latest as usize + 2).min(self.string.len() - 1);
        let foot =
            |leg: usize| corner.real().nearest_on(self.string[leg].place.real(), self.string[leg + 1].place.real());
        let mut tried = None;
        loop {
            let ranks = legs.clone().map(|leg| ((foot(leg) - corner.real()).length_squared().to_bits(), leg));
            let rank @ (_, leg) = ranks.filter(|&rank| Some(rank) > tried).min()?;
            let polygons = &self.polygons[self.firsts[leg]..=self.firsts[leg + 1]];
            if polygons.contains(&wall.polygon) {
                return Some(leg);
            }
            walker.flood.for_walls(
                walker.surface,
                wall.polygon,
                &Capsule::new(corner.real(), foot(leg), 1.0),
                0,
                |_| (),
            );
            if polygons.iter().any(|&polygon| walker.flood.reached(polygon)) {
                return Some(leg);
            }
            tried = Some(rank);
        }
    }

    /// The post for an end of a wall, on the side where the string passes it between two stations.
    fn post_at(
        &self,
        walker: &mut Walker<'_>,
        wall: &PlacedEdge,
        corner: Xy,
        stations @ [earliest, latest]: [f64; 2],
    ) -> Option<Post> {
        let leg = self.leg_beside(walker, wall, corner, stations)?;
        let fraction = corner.real().fraction_along(self.string[leg].place.real(), self.string[leg + 1].place.real());

        let (from, along) = (self.string[leg].place, self.string[leg + 1].place - self.string[leg].place);
        let bend = (fraction == 0.0 || fraction == 1.0).then(|| &self.string[leg + fraction as usize]);
        let turn = match bend.and_then(|bend| Some((bend.place, bend.turn?))) {
            Some((place, turn)) if place == corner => turn,
            // Only what is outside a bend can be nearest to its very tip.
            Some((_, turn)) => turn.opposite(),
            None => {
                // A corner on the string is on the side of its wall, and a wall along it has its ground on the left.
                let other = if corner == wall.from { wall.to } else { wall.from };
                let sides = [along.cross(corner - from), along.cross(other - from), -along.dot(wall.to - wall.from)];
                if sides.into_iter().find(|&side| side != 0) > Some(0) { Turn::Anticlockwise } else { Turn::Clockwise }
            }
        };
        let station = (leg as f64 + fraction).clamp(earliest, latest);
        let radius = radius_at(walker, wall.polygon, corner);
        Some(Post { place: corner, polygon: wall.polygon, turn: Some(turn), radius, station, fit: Fit::Coarse })
    }

    /// Calls `emit` with the points of the path at a post that is not the start.
    pub fn points_at(&self, index: usize, mut emit: impl FnMut(Xy)) {
        let post = &self.posts[index];
        let Some(turn) = post.turn else { return emit(post.place) };
        let headings = [self.heading(&self.posts[index - 1], post), self.heading(post, &self.posts[index + 1])];
        let [from, to] = headings.map(|heading| heading.left() * -post.side());
        arc::corners(from, to, turn, post.fit, &mut |point| emit((post.place.real() + point * post.radius).round()));
    }

    /// Has the path follow the circles of a post and the one before it closely. False if it did so already.
    pub fn refine(&mut self, index: usize) -> bool {
        let posts =
            self.posts[index - 1..=index].iter_mut().filter(|post| post.turn.is_some() && post.fit == Fit::Coarse);
        posts.map(|post| post.fit = Fit::Fine).count() > 0
    }

    /// Takes in a corner of a wall that the path met on its way to or round a post. False if that cannot help.
    pub fn take_in(&mut self, walker: &mut Walker<'_>, index: usize, wall: &PlacedEdge, leg: &Capsule) -> bool {
        let near = index - 1..(index + 2).min(self.posts.len());
        let is_new = |corner: &Xy| {
            leg.contains(corner.real()) && self.posts[near.clone()].iter().all(|post| post.place != *corner)
        };
        let Some(corner) = [wall.from, wall.to].into_iter().find(is_new) else { return false };
        let stations = [self.posts[near.start].station, self.posts[near.end - 1].station];
        let Some(post) = self.post_at(walker, wall, corner, stations) else { return false };
        let is_later = index + 1 < self.posts.len() && post.station > self.posts[index].station;
        self.posts.insert(index + usize::from(is_later), post);
        true
    }
}
