//! `navbuild check`.

use std::path::PathBuf;

use a3dnav_diagnosis::why::Diagnoser;
use anyhow::{Context, Result, ensure};

use super::state::StateOption;
use super::stdout::print;
use crate::language::lists::{self, CheckLine};

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// A text file with a walk on each line: path X Y Z X Y Z, any options of that query, and max_length=METRES
    walks: PathBuf,
    #[command(flatten)]
    state: StateOption,
}

pub fn run(Arguments { mesh, walks, state }: &Arguments) -> Result<()> {
    let (mut scene, profiles) = state.open(mesh)?;
    let (check_lines, file) = (lists::read_check_lines(walks, &profiles)?, walks.display());
    let count = check_lines.iter().filter(|(_, check_line)| matches!(check_line, CheckLine::Walk(..))).count();
    ensure!(count > 0, "{file} has no walk to check; one is written: path X Y Z X Y Z");
    let meshes = scene.overlay.clone();
    let mut diagnoser = Diagnoser::new(&meshes);
    // A closed pipe ends the program with status 0, so a print error is returned only if no walk has failed.
    let (mut failures, mut printed) = (0, Ok(()));
    for (line, check_line) in check_lines {
        let place = || format!("{file}, line {line}");
        match check_line {
            CheckLine::Edit(edit) => drop(edit.apply(&mut scene.overlay).with_context(place)?),
            CheckLine::Walk(walk, text) => {
                let report = diagnoser.diagnose(&scene, &walk).with_context(place)?;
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
