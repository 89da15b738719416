//! `navbuild check`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::{open_mesh, print};
use crate::diagnosis::Examiner;
use crate::language::Scene;
use crate::language::lists::{self, Errand};

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// A text file with a walk on each line: path X Y Z X Y Z, any options of that query, and max_length=METRES
    walks: PathBuf,
}

pub fn run(Arguments { mesh, walks }: &Arguments) -> Result<()> {
    let (errands, file) = (lists::read_errands(walks)?, walks.display());
    let count = errands.iter().filter(|(_, errand)| matches!(errand, Errand::Walk(..))).count();
    ensure!(count > 0, "{file} has no walk to check; one is written: path X Y Z X Y Z");
    let mesh = Arc::new(open_mesh(mesh)?);
    let (mut scene, examiner) = (Scene::new(Arc::clone(&mesh)), Examiner::new(&mesh));
    // A reader that stops early must not turn a failure into a success, so that is told last.
    let (mut failures, mut printed) = (0, Ok(()));
    for (line, errand) in errands {
        let place = || format!("{file}, line {line}");
        match errand {
            Errand::Edit(edit) => drop(scene.apply(edit).with_context(place)?),
            Errand::Walk(walk, text) => {
                let report = examiner.examine(&scene, &walk).with_context(place)?;
                if !report.succeeds() {
                    failures += 1;
                    let reasons = report.to_string().replace('\n', "\n  ");
                    printed = printed.and_then(|()| print(format_args!("{}: {text}\n  {reasons}", place())));
                }
            }
        }
    }
    ensure!(failures == 0, "walks that fail: {failures} of {count}");
    printed.and_then(|()| print(format_args!("Walks that succeed: {count} of {count}")))
}
