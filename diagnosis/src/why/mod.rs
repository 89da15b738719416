//! Explains why a walk fails, by repeating its query with one condition changed at a time.
//!
//! An end may fail to snap to the mesh (`snapping`). The scripts' mapping may have cut the way (`objects`). Obstacles,
//! avoided areas, links or the radius may block every path (`blocked`). Otherwise the ends lie on different islands
//! (`islands`), which `cures` may join.

mod blocked;
mod bottleneck;
mod closest_pair;
mod cures;
mod islands;
mod mesh_polygons;
mod moves;
mod objects;
mod probe;
mod report;
mod restrictions;
mod risers;
mod snapping;

use a3dnav::{Mesh, Overlay, PathStatus, Point, Profile, Ray};
use anyhow::{Context, Result};

use crate::scene::Scene;
use crate::walk::Walk;
use mesh_polygons::MeshPolygons;
use probe::{OwnedPath, Probe};
use report::Finding;
pub use report::{Report, Topic};
use snapping::End;

pub struct Diagnoser<'a> {
    meshes: &'a Overlay,
    /// Those of the last walk's mesh.
    polygons: MeshPolygons<'a>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(meshes: &'a Overlay) -> Self {
        Self { meshes, polygons: MeshPolygons::new(meshes.mesh()) }
    }

    /// `scene` must lie over this diagnoser's meshes.
    pub fn diagnose(&mut self, scene: &Scene, walk: &Walk) -> Result<Report> {
        let mesh: &Mesh = self.meshes.mesh_of(walk.profile.world);
        if !std::ptr::eq(mesh, self.polygons.mesh) {
            self.polygons = MeshPolygons::new(mesh);
        }
        let mut probe = Probe::new(scene, walk.profile.clone());
        let asked = probe.path([walk.from, walk.to])?;
        (probe.profile.budget, probe.profile.max_points) = (None, None);
        let hit_a_limit = matches!(asked.status, PathStatus::OverBudget | PathStatus::Truncated);
        let path = if hit_a_limit { probe.path([walk.from, walk.to])? } else { asked.clone() };

        let mut report = Report::new(asked.status);
        let start = path.points.first().copied();
        let start = if path.status == PathStatus::GoalOffMesh { probe.query()?.nearest(walk.from)? } else { start };
        let goal = probe.query()?.nearest(walk.to)?;
        for (end, given, snapped) in [(End::Start, walk.from, start), (End::Goal, walk.to, goal)] {
            match snapped {
                Some(snapped) => report.notes.extend(snapping::note_on_far_snap(mesh, end, given, snapped)),
                None if end == End::Start && path.status != PathStatus::StartOffMesh => {}
                None => report.findings.extend(snapping::off_mesh(&self.polygons, scene, &walk.profile, end, given)?),
            }
        }
        if let Some(ends) = start.zip(goal).map(<[Point; 2]>::from) {
            let last = *path.points.last().context("a path between two places on the mesh has no points")?;
            if path.status == PathStatus::Complete {
                report.findings.extend(exceeded_limits(&mut probe, walk, &asked, &path)?);
                report.findings.extend(too_long(&mut probe, walk, &path, ends)?);
            } else {
                let left = last.distance(ends[1]);
                report.notes.push(format!("The walker gets as far as {last}, {left:.2} m from the goal."));
                let (findings, note) = self.explain_cut_off(scene, &walk.profile, ends, last)?;
                report.findings.extend(findings);
                report.notes.splice(..0, note);
            }
        }
        report.notes.extend(path.links.iter().map(|crossing| {
            let [from, to] = path.segment(crossing.from);
            match crossing.kind {
                kind if kind.is_move() => format!("It takes a {} from {from} to {to}.", kind.name()),
                kind => format!("It takes {} {} from {from} to {to}.", kind.name(), crossing.link.0),
            }
        }));
        (report.length, report.points) = (path.length, path.points);
        Ok(report)
    }

    /// The findings, and a note about them all. `last` is where the walker's partial path ends.
    fn explain_cut_off(
        &self,
        scene: &Scene,
        profile: &Profile,
        ends: [Point; 2],
        last: Point,
    ) -> Result<(Vec<Finding>, Option<String>)> {
        if let Some(finding) = objects::explain(scene, profile, ends)? {
            return Ok((vec![finding], None));
        }
        if let Some(found) = blocked::find(scene, profile, ends)? {
            return Ok(found);
        }
        let finding = match moves::explain_perch(scene, profile, ends)? {
            Some(finding) => finding,
            None => islands::explain(&self.polygons, scene, profile, ends, last)?,
        };
        Ok((vec![objects::name_those_at(scene, profile, finding)], None))
    }
}

/// Reports whether the walk's `budget` or `max_points` made it fail. `asked` is the path found with those limits, and
/// `path` the complete path found without them.
fn exceeded_limits(probe: &mut Probe, walk: &Walk, asked: &OwnedPath, path: &OwnedPath) -> Result<Vec<Finding>> {
    let mut texts = Vec::new();
    if let Some(budget) = walk.profile.budget.filter(|_| asked.status != PathStatus::Complete) {
        let mut enough = budget;
        loop {
            probe.profile.budget = Some(enough);
            if enough == u32::MAX || probe.path([walk.from, walk.to])?.status == PathStatus::Complete {
                break;
            }
            enough = enough.saturating_mul(2).max(1);
        }
        if enough > budget {
            texts.push(format!(
                "There is a way, but the search runs out of budget={budget}. A budget of {enough} finds it."
            ));
        }
    }
    if let Some(most) = walk.profile.max_points.filter(|&most| (most as usize) < path.points.len()) {
        texts.push(format!("There is a way, but it has {} points, more than max_points={most}.", path.points.len()));
    }
    Ok(texts.into_iter().map(|text| Finding::new(Topic::Path, text)).collect())
}

/// Reports a complete path that is longer than the walk's `max_length`.
fn too_long(probe: &mut Probe, walk: &Walk, path: &OwnedPath, [start, goal]: [Point; 2]) -> Result<Option<Finding>> {
    let Some(most) = walk.max_length.filter(|&most| path.length > most) else { return Ok(None) };
    let text = format!("There is a way, but it is {:.2} m long, more than max_length={most}.", path.length);
    Ok(Some(match probe.query()?.ray(start, goal)? {
        Ray::Clear => Finding::new(Topic::Path, text),
        Ray::Blocked(stop) => {
            Finding::new(Topic::Path, format!("{text} A straight walk stops at {stop}.")).pin(stop, "stopped")
        }
    }))
}
