//! Trial queries on a private copy of the overlay and profile, and bisection over their results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use a3dnav::{Crossing, Overlay, PathStatus, Point, Profile, Query, Scratch};
use anyhow::{Result, ensure};

use crate::geometry::lerp;
use crate::scene::Scene;

/// The resolution, in metres, of the bisections over position and radius.
pub const CENTIMETRE: f32 = 0.01;
/// The reach, in metres, for snapping a point of a path found with another profile. A segment of a path may be 0.1 m
/// off the ground.
pub const PATH_SNAP_REACH: f32 = 0.1;

/// An overlay and a profile that a diagnosis may change freely.
pub struct Probe {
    pub overlay: Overlay,
    pub profile: Profile,
    scratch: Scratch,
    is_cancelled: Arc<AtomicBool>,
}

/// A copy of a path, which stays valid after the next query.
#[derive(Clone)]
pub struct OwnedPath {
    pub status: PathStatus,
    pub points: Vec<Point>,
    pub links: Vec<Crossing>,
    pub length: f32,
}

/// The place at which a probe can no longer follow a path that was found with another profile.
pub enum Blockage {
    /// The last point that the probe reaches.
    Ground(Point),
    /// The ends of a link that the probe cannot take.
    Link([Point; 2]),
}

impl Probe {
    pub fn new(scene: &Scene, profile: Profile) -> Self {
        let mut scratch = Scratch::new();
        scratch.cancel_on(Arc::clone(&scene.is_cancelled));
        Self { overlay: scene.overlay.clone(), profile, scratch, is_cancelled: Arc::clone(&scene.is_cancelled) }
    }

    pub fn query(&mut self) -> Result<Query<'_>> {
        ensure!(!self.is_cancelled.load(Ordering::Relaxed), "the work was cancelled");
        Ok(self.overlay.query(&self.profile, &mut self.scratch)?)
    }

    pub fn path(&mut self, [from, to]: [Point; 2]) -> Result<OwnedPath> {
        let mut query = self.query()?;
        let path = query.path(from, to)?;
        Ok(OwnedPath {
            status: path.status,
            points: path.points.to_vec(),
            links: path.links.to_vec(),
            length: path.length(),
        })
    }

    /// Whether a complete path exists. The path query decides, since that is what a script gets; the reachability test
    /// runs first because it fails far sooner.
    pub fn arrives(&mut self, ends @ [from, to]: [Point; 2]) -> Result<bool> {
        Ok(self.query()?.reachable(from, to)? && self.path(ends)?.status == PathStatus::Complete)
    }

    /// Bisects along `path`, whose goal this probe cannot reach, for the place where the probe is blocked. `None` if
    /// the path has no segment. Leaves the profile's reach at [`PATH_SNAP_REACH`].
    pub fn first_blockage(&mut self, path: &OwnedPath) -> Result<Option<Blockage>> {
        let [start, _, ..] = path.points[..] else { return Ok(None) };
        self.profile.reach = PATH_SNAP_REACH;
        let mut is_cut_off = |point| Ok(!self.query()?.reachable(start, point)?);
        let number = bisect(0, path.points.len() - 1, |index| is_cut_off(path.points[index]))? - 1;
        let segment @ [from, to] = path.segment(number);
        if path.links.iter().any(|crossing| crossing.from == number) {
            return Ok(Some(Blockage::Link(segment)));
        }
        let steps = (from.distance(to) / CENTIMETRE).ceil().max(1.0);
        let at = |step: usize| lerp(segment, step as f32 / steps);
        let last = at(bisect(0, steps as usize, |step| is_cut_off(at(step)))? - 1);
        Ok(Some(Blockage::Ground(self.query()?.nearest(last)?.unwrap_or(last))))
    }

    /// Sets and returns the greatest radius, in whole centimetres, that passes a test. A radius of 0 must pass the test
    /// and `too_wide` must fail it.
    pub fn widest_radius(&mut self, too_wide: f32, mut passes: impl FnMut(&mut Self) -> Result<bool>) -> Result<f32> {
        let metres = |centimetres: usize| (centimetres as f32 / 100.0).min(too_wide);
        let least_failing = bisect(0, (too_wide * 100.0).ceil() as usize, |centimetres| {
            self.profile.radius = metres(centimetres);
            Ok(!passes(self)?)
        })?;
        self.profile.radius = metres(least_failing.saturating_sub(1));
        Ok(self.profile.radius)
    }
}

impl OwnedPath {
    pub fn segment(&self, number: usize) -> [Point; 2] {
        [self.points[number], self.points[number + 1]]
    }
}

/// Finds by bisection a number at which `holds` turns true, given that it is false at `low` and true at `high`.
pub fn bisect(mut low: usize, mut high: usize, mut holds: impl FnMut(usize) -> Result<bool>) -> Result<usize> {
    while low + 1 < high {
        let middle = low.midpoint(high);
        *if holds(middle)? { &mut high } else { &mut low } = middle;
    }
    Ok(high)
}
