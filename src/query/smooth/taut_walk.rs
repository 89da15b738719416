//! The shortest walk through some portals: pulls the string, offsets it by the radius, sweeps each leg, and repairs the
//! offset where a sweep hits a wall.

use super::funnel::{Funnel, append};
use super::radius_offset::OffsetPath;
use super::waypoints::{Checkpoint, Waypoints};
use crate::geometry::Capsule;
use crate::mesh::{Location, PlacedEdge};
use crate::query::walker::Walker;

/// How many corners may be inserted after failed sweeps, beyond one for each corner of the path. Such corners are near
/// only to an arc.
const EXTRA_REPAIRS: usize = 8;

/// The portals have turned out to have no room for the walker.
#[derive(Clone, Copy, Debug)]
pub(super) struct NoRoom;

#[derive(Debug, Default)]
pub(super) struct TautWalk {
    pub funnel: Funnel,
    /// The portals that the string crosses.
    portals: Vec<PlacedEdge>,
    offset_path: OffsetPath,
    /// The state of the waypoints at the start of the last walk, and on leaving each of its corners.
    pub checkpoints: Vec<Checkpoint>,
}

impl TautWalk {
    /// Extends `out` through `portals` to `goal`.
    pub fn walk(
        &mut self,
        walker: &mut Walker,
        out: &mut Waypoints,
        portals: &[PlacedEdge],
        goal: Location,
    ) -> Result<(), NoRoom> {
        self.portals.clear();
        portals.iter().for_each(|portal| append(&mut self.portals, portal));
        self.funnel.tighten(walker, [out.end().place, goal.place], &mut self.portals);
        if walker.profile.simplify {
            return self.follow_offset_path(walker, out, goal);
        }
        out.add_midpoints(walker, &self.portals, goal);
        Ok(())
    }

    /// Adds the legs of the offset path, and repairs that path where a sweep hits a wall. Most legs need no repair.
    fn follow_offset_path(&mut self, walker: &mut Walker, out: &mut Waypoints, goal: Location) -> Result<(), NoRoom> {
        self.offset_path.build(walker, [out.end(), goal], &self.funnel.bends, &self.portals);
        self.checkpoints.clear();
        self.checkpoints.push(out.checkpoint());
        let (mut repairs, mut resolved_to) = (self.offset_path.len() + EXTRA_REPAIRS, -1.0);
        while self.checkpoints.len() < self.offset_path.len() && !out.has_covered_lookahead() {
            let corner = self.checkpoints.len();
            let floor = (corner + 1 == self.offset_path.len()).then_some(goal.polygon);
            let mut failure = None;
            self.offset_path.points_at(corner, |place| {
                if failure.is_none() {
                    failure = out.extend(walker, place, floor).err().map(|error| (error.edge(), place));
                }
            });
            let Some((blocker, place)) = failure else {
                self.checkpoints.push(out.checkpoint());
                continue;
            };

            let is_resolved = self.offset_path.progress(corner) <= resolved_to;
            if is_resolved && self.offset_path.refine(corner) {
                self.checkpoints.truncate((corner - 1).max(1));
            } else {
                let leg = Capsule::new(
                    out.end().place.real(),
                    place.real(),
                    blocker.map_or(1.0, |edge| walker.clearance(&edge)),
                );
                if is_resolved {
                    repairs = repairs.checked_sub(1).ok_or(NoRoom)?;
                    blocker.filter(|wall| self.offset_path.insert_corner(walker, corner, wall, &leg)).ok_or(NoRoom)?;
                }
                let (unchanged, progress) = self.offset_path.resolve_penetrations(walker, corner);
                resolved_to = progress.max(resolved_to);
                // The waypoints at a corner depend on the next corner too.
                self.checkpoints.truncate((unchanged.min(corner) - 1).max(1));
            }
            out.rewind(self.checkpoints[self.checkpoints.len() - 1]);
        }
        Ok(())
    }
}
