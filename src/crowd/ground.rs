//! The mesh as agents meet it: where each stands, the walls near it, and its swept moves. Detour's counterparts are
//! `dtLocalBoundary` and `dtPathCorridor::movePosition`.

use super::position::Position;
use crate::geometry::{Capsule, HEIGHT_UNITS, Metres, Point, Scale, Vector};
use crate::mesh::Location;
use crate::overlay::Overlay;
use crate::query::{Profile, Query, Scratch, Tools, Walker, slide};

/// How far beyond an agent's radius its walls are known, at the least.
pub(super) const WALL_RANGE: f64 = 1.0;
/// The walls are gathered again once the agent has moved this far.
const WALL_SLACK: f64 = 0.5;
/// A position on a leg is found on the mesh within this reach. Over a kerb, a leg may be a step from the surface.
const LEG_REACH: f32 = 0.25;
/// An agent that snaps farther than this in plan has no room where it is, as when a gate has shut on it.
const SNAP_TOLERANCE: f64 = 0.02;

/// An edge that an agent's centre keeps `clearance` from. The ground lies to its left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boundary {
    pub ends: [Vector; 2],
    pub clearance: f64,
}

/// What an agent remembers of the mesh, so that a step snaps nothing. It is only valid for the overlay it came from.
#[derive(Clone, Debug, Default)]
pub(super) struct Footing {
    location: Option<Location>,
    /// Where the boundaries were gathered.
    centre: Option<Position>,
    pub boundaries: Vec<Boundary>,
}

impl Footing {
    pub fn forget(&mut self) {
        (self.location, self.centre) = (None, None);
    }

    /// Notes that the agent has moved without a sweep.
    pub fn lose_location(&mut self) {
        self.location = None;
    }
}

/// The overlay that agents walk on, and the memory for its queries.
#[derive(Debug)]
pub(super) struct Ground {
    pub overlay: Overlay,
    pub scratch: Scratch,
}

pub(super) fn to_lattice(scale: Scale, place: Vector) -> Vector {
    place * scale.units(Metres(1.0))
}

pub(super) fn to_metres(scale: Scale, place: Vector) -> Vector {
    place * scale.metres(1.0).0
}

/// The location of a position that has room for the walker.
pub(super) fn locate(walker: &mut Walker, tools: &mut Tools, position: Position) -> Option<Location> {
    let scale = walker.mesh.scale;
    let location = tools.snapper.snap_within(walker, position.point(), LEG_REACH)?;
    ((to_metres(scale, location.place.real()) - position.plan).length() <= SNAP_TOLERANCE).then_some(location)
}

impl Ground {
    /// `None` if the profile does not suit the mesh.
    pub fn query(&mut self, profile: &Profile) -> Option<Query<'_>> {
        self.overlay.query(profile, &mut self.scratch).ok()
    }

    /// Where a walker that is put at `point` stands. An obstacle that holds the point does not move the walker.
    pub fn stand(&mut self, profile: &Profile, point: Point) -> Position {
        let start = self.query(profile).and_then(|mut query| query.start_of_walk(point));
        start.unwrap_or(point).into()
    }

    /// Brings a footing up to date. False if the agent is off the mesh or inside an obstacle.
    pub fn survey(&mut self, profile: &Profile, position: Position, footing: &mut Footing) -> bool {
        let is_fresh = footing.centre.is_some_and(|centre| centre.distance(position) <= WALL_SLACK);
        if is_fresh && footing.location.is_some() {
            return true;
        }
        let Some(mut query) = self.query(profile) else { return false };
        query.with_walker(|walker, tools| {
            footing.location = footing.location.or_else(|| locate(walker, tools, position));
            if let Some(location) = footing.location.filter(|_| !is_fresh) {
                footing.centre = Some(position);
                gather_boundaries(walker, location, &mut footing.boundaries);
            }
        });
        footing.location.is_some()
    }

    /// Sweeps a surveyed agent to `to`, sliding along walls. Returns where the agent would be, and its footing there.
    pub fn sweep(&mut self, profile: &Profile, footing: &Footing, to: Vector) -> Option<(Position, Foothold)> {
        let start = footing.location?;
        Some(self.query(profile)?.with_walker(|walker, _| {
            let scale = walker.mesh.scale;
            let goal = to_lattice(scale, to);
            let end = walker.walk(start, goal.round()).unwrap_or_else(|_| slide(walker, start, goal));
            // Keeping what the lattice rounds away lets steps of a few millimetres add up.
            let plan = if end.place == goal.round() { to } else { to_metres(scale, end.place.real()) };
            (Position { plan, z: walker.height(end) / HEIGHT_UNITS }, Foothold(end))
        }))
    }

    /// Where a straight walk from `from` ends, if it reaches `to`.
    pub fn walk(&mut self, profile: &Profile, from: Position, to: Vector) -> Option<Position> {
        self.query(profile)?.with_walker(|walker, tools| {
            let start = tools.snapper.snap(walker, from.point())?;
            let end = walker.walk(start, to_lattice(walker.mesh.scale, to).round()).ok()?;
            Some(walker.point(end).into())
        })
    }
}

/// The end of a sweep, which an agent may or may not go on to take.
pub(super) struct Foothold(Location);

impl Foothold {
    pub fn take(self, footing: &mut Footing) {
        footing.location = Some(self.0);
    }
}

fn gather_boundaries(walker: &mut Walker, centre: Location, boundaries: &mut Vec<Boundary>) {
    let (scale, radius, avoided) = (walker.mesh.scale, walker.radius(), walker.filter().avoided);
    let disc = Capsule::disc(centre.place.real(), radius + scale.units(Metres(WALL_RANGE + WALL_SLACK)));
    boundaries.clear();
    walker.flood.for_walls(walker.view, centre.polygon, &disc, avoided, |edge| {
        // Two units more than a sweep needs leave room for rounding to the lattice.
        let clearance = scale.metres(if edge.edge.is_wall() { radius } else { 1.0 } + 2.0).0;
        boundaries.push(Boundary { ends: [edge.from, edge.to].map(|end| to_metres(scale, end.real())), clearance });
    });
}
