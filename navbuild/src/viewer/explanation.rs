//! The report of `navbuild why`, with its places apart from its words.

use a3dnav_diagnosis::why::Diagnoser;
use a3dnav_diagnosis::{Scene, Walk};
use anyhow::Result;
use serde::Serialize;

#[derive(Serialize)]
pub struct Explanation {
    findings: Vec<Finding>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Finding {
    text: String,
    pins: Vec<Pin>,
    /// The path that would be taken without this problem. May be empty.
    blocked_path: Vec<[f32; 3]>,
}

#[derive(Serialize)]
struct Pin {
    point: [f32; 3],
    label: String,
}

pub fn of(scene: &Scene, walk: &Walk) -> Result<Explanation> {
    let report = Diagnoser::new(&scene.overlay).diagnose(scene, walk)?;
    let findings = report.findings.into_iter().map(|finding| Finding {
        text: finding.text,
        pins: finding.pins.into_iter().map(|(point, label)| Pin { point: point.into(), label }).collect(),
        blocked_path: finding.blocked_path.into_iter().map(Into::into).collect(),
    });
    Ok(Explanation { findings: findings.collect(), notes: report.notes })
}
