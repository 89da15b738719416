//! Finds out why a walk fails, by asking what would have to be different for it to succeed.

mod approach;
mod barriers;
mod ends;
mod hindrance;
mod islands;
mod narrows;
mod report;
mod walker;

use std::cell::OnceCell;

use a3dnav::{Mesh, PathStatus, Point, Ray};
use anyhow::{Context, Result};
pub use report::{Finding, Report, Topic};
use walker::{Walker, Way};

use crate::language::{Scene, Walk};
use crate::patch::Patch;

pub struct Examiner<'a> {
    mesh: &'a Mesh,
    /// Listed when a failure first needs them.
    patches: OnceCell<Vec<Patch<'a>>>,
}

impl<'a> Examiner<'a> {
    pub fn new(mesh: &'a Mesh) -> Self {
        Self { mesh, patches: OnceCell::new() }
    }

    fn patches(&self) -> &[Patch<'a>] {
        self.patches.get_or_init(|| Patch::all(self.mesh).collect())
    }

    /// The scene must lie over this examiner's mesh.
    pub fn examine(&self, scene: &Scene, walk: &Walk) -> Result<Report> {
        let mut walker = Walker::new(scene.overlay.clone(), walk.profile.clone());
        let asked = walker.way([walk.from, walk.to])?;
        (walker.profile.budget, walker.profile.max_points) = (None, None);
        let is_cut_short = matches!(asked.status, PathStatus::OverBudget | PathStatus::Truncated);
        let way = if is_cut_short { walker.way([walk.from, walk.to])? } else { asked.clone() };

        let mut report = Report::new(asked.status);
        let start = way.points.first().copied();
        let start = if way.status == PathStatus::GoalOffMesh { walker.query()?.nearest(walk.from)? } else { start };
        let goal = walker.query()?.nearest(walk.to)?;
        for (name, given, snapped) in [("start", walk.from, start), ("goal", walk.to, goal)] {
            match snapped {
                Some(snapped) => report.notes.extend(ends::moved(self.mesh, name, given, snapped)),
                None if name == "start" && way.status != PathStatus::StartOffMesh => {}
                None => report.findings.extend(ends::off_mesh(self, scene, &walk.profile, name, given)?),
            }
        }
        if let Some(ends) = start.zip(goal).map(<[Point; 2]>::from) {
            let last = *way.points.last().context("a path between two places on the mesh has no points")?;
            if way.status == PathStatus::Complete {
                report.findings.extend(cut_short(&mut walker, walk, &asked, &way)?);
                report.findings.extend(too_long(&mut walker, walk, &way, ends)?);
            } else {
                let left = last.distance(ends[1]);
                report.notes.push(format!("The walker gets as far as {last}, {left:.2} m from the goal."));
                match barriers::find(scene, &walk.profile, ends)? {
                    Some((findings, note)) => {
                        report.findings.extend(findings);
                        report.notes.splice(..0, note);
                    }
                    None => report.findings.push(islands::explain(self, scene, &walk.profile, ends, last)?),
                }
            }
        }
        report.notes.extend(way.links.iter().map(|crossing| {
            let [from, to] = way.leg(crossing.from);
            format!("It takes link {} from {from} to {to}.", crossing.link.0)
        }));
        (report.length, report.points) = (way.length, way.points);
        Ok(report)
    }
}

/// What the walk's own limits did to a `way` that is complete without them.
fn cut_short(walker: &mut Walker, walk: &Walk, asked: &Way, way: &Way) -> Result<Vec<Finding>> {
    let mut texts = Vec::new();
    if let Some(budget) = walk.profile.budget.filter(|_| asked.status != PathStatus::Complete) {
        let mut enough = budget;
        loop {
            walker.profile.budget = Some(enough);
            if enough == u32::MAX || walker.way([walk.from, walk.to])?.status == PathStatus::Complete {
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
    if let Some(most) = walk.profile.max_points.filter(|&most| (most as usize) < way.points.len()) {
        texts.push(format!("There is a way, but it has {} points, more than max_points={most}.", way.points.len()));
    }
    Ok(texts.into_iter().map(|text| Finding::new(Topic::Way, text)).collect())
}

fn too_long(walker: &mut Walker, walk: &Walk, way: &Way, [start, goal]: [Point; 2]) -> Result<Option<Finding>> {
    let Some(most) = walk.max_length.filter(|&most| way.length > most) else { return Ok(None) };
    let text = format!("There is a way, but it is {:.2} m long, more than max_length={most}.", way.length);
    Ok(Some(match walker.query()?.ray(start, goal)? {
        Ray::Clear => Finding::new(Topic::Way, text),
        Ray::Blocked(stop) => {
            Finding::new(Topic::Way, format!("{text} A straight walk stops at {stop}.")).pin(stop, "stopped")
        }
    }))
}
