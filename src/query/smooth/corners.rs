//! The corners that a path goes round. The taut path decides on which side each corner is passed.

use super::arc::Fit;
use super::funnel::Bend;
use crate::geometry::{Vector, Xy};
use crate::mesh::{Location, PlacedEdge, PolygonGraph, PolygonId, Turn};
use crate::query::walker::Walker;

/// A corner's circle is this many lattice units wider than the walker. One unit absorbs the rounding of the waypoints,
/// and a corner may penetrate the other unit without bending the path.
pub(crate) const CORNER_MARGIN: f64 = 2.0;

/// A corner that the offset path goes round, or one of the path's two ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub place: Xy,
    pub polygon: PolygonId,
    /// `None` for an end of the path.
    pub turn: Option<Turn>,
    /// The radius of the circle that the path goes round. It is tiny for a corner of an avoided area.
    pub radius: f64,
    /// How far along the taut path the corner lies: a leg's index plus a fraction of that leg.
    pub progress: f64,
    pub fit: Fit,
}

impl Corner {
    fn new(walker: &Walker, Location { polygon, place }: Location, turn: Option<Turn>, progress: f64) -> Self {
        let may_be_open = turn.is_some() && walker.filter().avoided != 0;
        let is_open = may_be_open && walker.view.wall_ending_at(polygon, place).is_none();
        let (clearance, fit) = if is_open { (1.0, Fit::Mitre) } else { (walker.radius(), Fit::Coarse) };
        Self { place, polygon, turn, radius: clearance + CORNER_MARGIN, progress, fit }
    }

    /// 1 when the corner is left of the path, -1 when it is right of the path, and 0 for an end.
    pub fn side(&self) -> f64 {
        self.turn.map_or(0.0, Turn::sign)
    }

    /// Whether this corner's circle contains that of another on the same side of the path, as a wall's may contain that
    /// of an avoided area. The two circles have no common tangent, and the inner one cannot support the path.
    pub fn encloses(&self, other: &Self) -> bool {
        let spare = self.radius - other.radius;
        (self.turn.is_some() && self.turn == other.turn && spare >= 0.0)
            && (other.place - self.place).real().length_squared() <= spare * spare
    }

    /// The signed distance from the offset path to the corner, positive to the left.
    pub fn offset(&self) -> f64 {
        self.side() * self.radius
    }
}

/// The shortest line through a corridor for a walker with no width.
#[derive(Debug, Default)]
pub(crate) struct TautPath {
    pub corners: Vec<Corner>,
    /// The polygons of the corridor.
    polygons: Vec<PolygonId>,
    /// For each corner, the index in `polygons` where the leg that leaves the corner starts.
    first_polygons: Vec<usize>,
}

impl TautPath {
    pub fn build(&mut self, walker: &Walker, [start, goal]: [Location; 2], bends: &[Bend], corridor: &[PlacedEdge]) {
        self.polygons.clear();
        self.polygons.extend(corridor.iter().map(|portal| portal.polygon).chain([goal.polygon]));
        self.first_polygons.clear();
        self.first_polygons.extend([0].into_iter().chain(bends.iter().map(|bend| bend.portal)).chain([corridor.len()]));
        let bends = bends
            .iter()
            .map(|bend| (Location { polygon: corridor[bend.portal].polygon, place: bend.place }, Some(bend.turn)));
        let all = [(start, None)].into_iter().chain(bends).chain([(goal, None)]);
        self.corners.clear();
        self.corners.extend(
            (0..).zip(all).map(|(progress, (location, turn))| Corner::new(walker, location, turn, f64::from(progress))),
        );
    }

    fn nearest_point(&self, leg: usize, vertex: Xy) -> Vector {
        vertex.real().nearest_on(self.corners[leg].place.real(), self.corners[leg + 1].place.real())
    }

    /// The nearest leg to `vertex` that ranks after `tried`, among the legs in or next to a range of progress. Returns
    /// its rank: the bits of its squared distance, and its index.
    fn next_nearest(
        &self,
        vertex: Xy,
        [earliest, latest]: [f64; 2],
        tried: Option<(u64, usize)>,
    ) -> Option<(u64, usize)> {
        let legs = (earliest as usize).saturating_sub(1)..(latest as usize + 2).min(self.corners.len() - 1);
        let ranks = legs.map(|leg| ((self.nearest_point(leg, vertex) - vertex.real()).length_squared().to_bits(), leg));
        ranks.filter(|&rank| Some(rank) > tried).min()
    }

    /// The corner for a wall's `vertex`, if the taut path passes in sight of the vertex within `progress_range`.
    ///
    /// Nearness in plan is not enough. A flood that goes round a corner may reach another floor, and on a winding stair
    /// the taut path lies over itself.
    pub fn corner_in_sight(
        &self,
        walker: &mut Walker,
        wall: &PlacedEdge,
        vertex: Xy,
        progress_range: [f64; 2],
    ) -> Option<Corner> {
        let mut tried = None;
        loop {
            let rank @ (_, leg) = self.next_nearest(vertex, progress_range, tried)?;
            let (nearest_point, polygons) = (
                self.nearest_point(leg, vertex),
                &self.polygons[self.first_polygons[leg]..=self.first_polygons[leg + 1]],
            );
            let is_nearest = tried.replace(rank).is_none();
            // A leg whose nearest point is one of its ends only moves away from the vertex, and does not pass it a
            // second time.
            let passes =
                is_nearest || self.corners[leg..=leg + 1].iter().all(|corner| corner.place != nearest_point.round());
            let mut is_in_sight = || {
                walker.flood.along(walker.view, wall.polygon, vertex.real(), nearest_point);
                // The line to a farther leg may cross one of that leg's polygons, and then end at a wall.
                let is_end = |polygon| is_nearest || walker.view.holds(polygon, nearest_point.round());
                polygons.iter().any(|&polygon| walker.flood.reached(polygon) && is_end(polygon))
            };
            if passes && ((is_nearest && polygons.contains(&wall.polygon)) || is_in_sight()) {
                return Some(self.corner_beside(leg, walker, wall, vertex, progress_range));
            }
        }
    }

    /// The corner for the `vertex` of a wall that a sweep has hit within `progress_range`, whether in sight or not.
    pub fn corner_hit(
        &self,
        walker: &mut Walker,
        wall: &PlacedEdge,
        vertex: Xy,
        progress_range: [f64; 2],
    ) -> Option<Corner> {
        let (_, nearest) = self.next_nearest(vertex, progress_range, None)?;
        self.corner_in_sight(walker, wall, vertex, progress_range)
            .or_else(|| Some(self.corner_beside(nearest, walker, wall, vertex, progress_range)))
    }

    fn corner_beside(
        &self,
        mut leg: usize,
        walker: &Walker,
        wall: &PlacedEdge,
        vertex: Xy,
        [earliest, latest]: [f64; 2],
    ) -> Corner {
        let fraction_of = |leg: usize| {
            vertex.real().fraction_along(self.corners[leg].place.real(), self.corners[leg + 1].place.real())
        };
        // The legs in range may stop short of the leg that passes the vertex, as among the short legs of a border.
        while fraction_of(leg) == 1.0 && leg + 2 < self.corners.len() && fraction_of(leg + 1) > 0.0 {
            leg += 1;
        }
        while fraction_of(leg) == 0.0 && leg > 0 && fraction_of(leg - 1) < 1.0 {
            leg -= 1;
        }
        let fraction = fraction_of(leg);

        let (from, along) = (self.corners[leg].place, self.corners[leg + 1].place - self.corners[leg].place);
        let bend = (fraction == 0.0 || fraction == 1.0).then(|| &self.corners[leg + fraction as usize]);
        let turn = match bend.and_then(|bend| Some((bend.place, bend.turn?))) {
            Some((place, turn)) if place == vertex => turn,
            // Only a vertex on the outside of a bend can have the bend itself as its nearest point.
            Some((_, turn)) => turn.opposite(),
            None => {
                // A vertex on the taut path takes the side of its wall. If the wall runs along the path too, its
                // direction decides, because a wall has its ground on the left.
                let other = if vertex == wall.from { wall.to } else { wall.from };
                let sides = [along.cross(vertex - from), along.cross(other - from), -along.dot(wall.to - wall.from)];
                if sides.into_iter().find(|&side| side != 0) > Some(0) { Turn::Anticlockwise } else { Turn::Clockwise }
            }
        };
        let progress = (leg as f64 + fraction).clamp(earliest, latest);
        Corner::new(walker, Location { polygon: wall.polygon, place: vertex }, Some(turn), progress)
    }
}
