//! The corners that a path goes round, and on which side of it each one stands. The string settles that.

use super::arc::Fit;
use super::funnel::Bend;
use crate::geometry::{Vector, Xy};
use crate::mesh::{PlacedEdge, PolygonGraph, PolygonId, Turn};
use crate::query::walker::{Location, Walker};

/// The circles are this much wider than the walker. One unit absorbs the rounding of the path's points, and a corner
/// may reach into the other without bending the band.
pub(crate) const CORNER_MARGIN: f64 = 2.0;

/// A corner that the band goes round, or one of its ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub place: Xy,
    pub polygon: PolygonId,
    /// None for an end.
    pub turn: Option<Turn>,
    /// That of its circle: next to none, for a corner of avoided ground.
    pub radius: f64,
    /// How far along the string it stands, counted in the string's legs.
    pub station: f64,
    pub fit: Fit,
}

impl Corner {
    fn new(walker: &Walker, Location { polygon, place }: Location, turn: Option<Turn>, station: f64) -> Self {
        let may_be_open = turn.is_some() && walker.filter().avoided != 0;
        let is_open = may_be_open && walker.view.wall_ending_at(polygon, place).is_none();
        let (clearance, fit) = if is_open { (1.0, Fit::Mitre) } else { (walker.radius(), Fit::Coarse) };
        Self { place, polygon, turn, radius: clearance + CORNER_MARGIN, station, fit }
    }

    /// 1 when it stands left of the band, -1 when right, 0 when on it.
    pub fn side(&self) -> f64 {
        self.turn.map_or(0.0, Turn::sign)
    }

    /// How far left of the band it stands.
    pub fn offset(&self) -> f64 {
        self.side() * self.radius
    }
}

/// The shortest line through a corridor for a walker with no width.
#[derive(Debug, Default)]
pub(crate) struct TautPath {
    pub posts: Vec<Corner>,
    /// The polygons of the corridor, and the first of them that each leg runs through.
    polygons: Vec<PolygonId>,
    firsts: Vec<usize>,
}

impl TautPath {
    pub fn lay(&mut self, walker: &Walker, [start, goal]: [Location; 2], bends: &[Bend], corridor: &[PlacedEdge]) {
        self.polygons.clear();
        self.polygons.extend(corridor.iter().map(|portal| portal.polygon).chain([goal.polygon]));
        self.firsts.clear();
        self.firsts.extend([0].into_iter().chain(bends.iter().map(|bend| bend.portal)).chain([corridor.len()]));
        let bends = bends
            .iter()
            .map(|bend| (Location { polygon: corridor[bend.portal].polygon, place: bend.place }, Some(bend.turn)));
        let all = [(start, None)].into_iter().chain(bends).chain([(goal, None)]);
        self.posts.clear();
        self.posts.extend(
            (0..).zip(all).map(|(station, (location, turn))| Corner::new(walker, location, turn, f64::from(station))),
        );
    }

    fn foot(&self, leg: usize, corner: Xy) -> Vector {
        corner.real().nearest_on(self.posts[leg].place.real(), self.posts[leg + 1].place.real())
    }

    /// The nearest leg to a corner, among those about two stations, that is farther than the one `tried`.
    fn next_nearest(
        &self,
        corner: Xy,
        [earliest, latest]: [f64; 2],
        tried: Option<(u64, usize)>,
    ) -> Option<(u64, usize)> {
        let legs = (earliest as usize).saturating_sub(1)..(latest as usize + 2).min(self.posts.len() - 1);
        let ranks = legs.map(|leg| ((self.foot(leg, corner) - corner.real()).length_squared().to_bits(), leg));
        ranks.filter(|&rank| Some(rank) > tried).min()
    }

    /// The post for an end of a wall, if the string passes in sight of it between two stations.
    ///
    /// A flood that goes round a corner may come to another floor, and on a winding stair the string lies over itself.
    pub fn post_in_sight(
        &self,
        walker: &mut Walker,
        wall: &PlacedEdge,
        corner: Xy,
        stations: [f64; 2],
    ) -> Option<Corner> {
        let mut tried = None;
        loop {
            let rank @ (_, leg) = self.next_nearest(corner, stations, tried)?;
            let (foot, polygons) = (self.foot(leg, corner), &self.polygons[self.firsts[leg]..=self.firsts[leg + 1]]);
            // Where the string only draws away from the corner, it does not pass it again.
            let passes = tried.replace(rank).is_none()
                || self.posts[leg..=leg + 1].iter().all(|post| post.place != foot.round());
            let mut is_in_sight = || {
                walker.flood.along(walker.view, wall.polygon, corner.real(), foot);
                polygons.iter().any(|&polygon| walker.flood.reached(polygon))
            };
            if passes && (polygons.contains(&wall.polygon) || is_in_sight()) {
                return Some(self.post_beside(leg, walker, wall, corner, stations));
            }
        }
    }

    /// The post for an end of a wall that the walker has run into between two stations, in sight or not.
    pub fn post_met(&self, walker: &mut Walker, wall: &PlacedEdge, corner: Xy, stations: [f64; 2]) -> Option<Corner> {
        let (_, nearest) = self.next_nearest(corner, stations, None)?;
        self.post_in_sight(walker, wall, corner, stations)
            .or_else(|| Some(self.post_beside(nearest, walker, wall, corner, stations)))
    }

    fn post_beside(
        &self,
        leg: usize,
        walker: &Walker,
        wall: &PlacedEdge,
        corner: Xy,
        [earliest, latest]: [f64; 2],
    ) -> Corner {
        let fraction = corner.real().fraction_along(self.posts[leg].place.real(), self.posts[leg + 1].place.real());

        let (from, along) = (self.posts[leg].place, self.posts[leg + 1].place - self.posts[leg].place);
        let bend = (fraction == 0.0 || fraction == 1.0).then(|| &self.posts[leg + fraction as usize]);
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
        Corner::new(walker, Location { polygon: wall.polygon, place: corner }, Some(turn), station)
    }
}
