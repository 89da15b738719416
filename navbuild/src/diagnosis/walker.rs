//! A walker whose profile and surroundings can be changed, to see what comes of it.

use a3dnav::{Crossing, Overlay, PathStatus, Point, Profile, Query, Scratch};
use anyhow::Result;

use crate::patch::between;

/// Metres to which places are found, and by which radii differ.
pub const CENTIMETRE: f32 = 0.01;
/// Metres within which a point of one walker's path snaps for another. A leg may be 0.1 m off the ground.
pub const NUDGE: f32 = 0.1;

pub struct Walker {
    pub overlay: Overlay,
    pub profile: Profile,
    scratch: Scratch,
}

/// A path that outlives the next query.
#[derive(Clone)]
pub struct Way {
    pub status: PathStatus,
    pub points: Vec<Point>,
    pub links: Vec<Crossing>,
    pub length: f32,
}

/// Where a walker can follow another's path no farther.
pub enum Frontier {
    Ground(Point),
    Link([Point; 2]),
}

impl Walker {
    pub fn new(overlay: Overlay, profile: Profile) -> Self {
        Self { overlay, profile, scratch: Scratch::new() }
    }

    pub fn query(&mut self) -> Result<Query<'_>> {
        Ok(self.overlay.query(&self.profile, &mut self.scratch)?)
    }

    pub fn way(&mut self, [from, to]: [Point; 2]) -> Result<Way> {
        let mut query = self.query()?;
        let path = query.path(from, to)?;
        Ok(Way { status: path.status, points: path.points.to_vec(), links: path.links.to_vec(), length: path.length() })
    }

    /// The path has the last word, since that is what a script gets. The test before it is far quicker to say no.
    pub fn arrives(&mut self, ends @ [from, to]: [Point; 2]) -> Result<bool> {
        Ok(self.query()?.reachable(from, to)? && self.way(ends)?.status == PathStatus::Complete)
    }

    /// For a way to a goal that this walker cannot reach. None if it has no leg.
    pub fn frontier(&mut self, way: &Way) -> Result<Option<Frontier>> {
        let [start, _, ..] = way.points[..] else { return Ok(None) };
        self.profile.reach = NUDGE;
        let mut is_cut_off = |point| Ok(!self.query()?.reachable(start, point)?);
        let number = first_where(0, way.points.len() - 1, |index| is_cut_off(way.points[index]))? - 1;
        let leg @ [from, to] = way.leg(number);
        if way.links.iter().any(|crossing| crossing.from == number) {
            return Ok(Some(Frontier::Link(leg)));
        }
        let steps = (from.distance(to) / CENTIMETRE).ceil().max(1.0);
        let at = |step: usize| between(leg, step as f32 / steps);
        let last = at(first_where(0, steps as usize, |step| is_cut_off(at(step)))? - 1);
        Ok(Some(Frontier::Ground(self.query()?.nearest(last)?.unwrap_or(last))))
    }

    /// Takes on the greatest radius in whole centimetres that passes a test, which 0 passes and `too_wide` does not.
    pub fn shrink(&mut self, too_wide: f32, mut passes: impl FnMut(&mut Self) -> Result<bool>) -> Result<f32> {
        let metres = |centimetres: usize| (centimetres as f32 / 100.0).min(too_wide);
        let least_failing = first_where(0, (too_wide * 100.0).ceil() as usize, |centimetres| {
            self.profile.radius = metres(centimetres);
            Ok(!passes(self)?)
        })?;
        self.profile.radius = metres(least_failing.saturating_sub(1));
        Ok(self.profile.radius)
    }
}

impl Way {
    pub fn leg(&self, number: usize) -> [Point; 2] {
        [self.points[number], self.points[number + 1]]
    }
}

/// A number at which a test starts to hold, given that it does not at `low` and does at `high`.
pub fn first_where(mut low: usize, mut high: usize, mut holds: impl FnMut(usize) -> Result<bool>) -> Result<usize> {
    while low + 1 < high {
        let middle = low.midpoint(high);
        *if holds(middle)? { &mut high } else { &mut low } = middle;
    }
    Ok(high)
}
