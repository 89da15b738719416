//! What a bake costs. Each runs in a process of its own, so that its peak of memory is its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use a3dnav::{Baker, Model, World};
use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::measure::fastest;
use crate::peer::{self, Partition, Recast, Soup};
use crate::scene::Scene;
use crate::{memory, ours};

/// A bake is repeated only until it has taken so many seconds in all.
const PATIENCE: f64 = 5.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Side {
    Ours { threads: usize },
    Peer(Partition),
}

#[derive(Serialize, Deserialize)]
pub struct Bake {
    pub side: Side,
    pub input: PathBuf,
    pub output: PathBuf,
    pub has_areas: bool,
    pub rounds: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    /// Processor seconds, from the input in memory to the file written.
    pub processor: f64,
    /// Seconds on the clock, for the same.
    pub elapsed: f64,
    /// Processor seconds besides, that we spend on each model as it is added to a world, such as finding its solids.
    pub preparing: f64,
    /// The most bytes of the whole process, which holds the input as a world, or for Recast as placed triangles.
    pub peak: Option<f64>,
    /// Of those, the bytes that were not held before the bake began.
    pub growth: Option<f64>,
}

impl Bake {
    /// Has another process call [`Bake::run_here`].
    pub fn run(&self) -> Result<Cost> {
        let mut command = Command::new(std::env::current_exe()?);
        let child = command.arg("--bake").arg(serde_json::to_string(self)?).stderr(Stdio::inherit()).output()?;
        ensure!(child.status.success(), "the bake of {} ended with {}", self.input.display(), child.status);
        Ok(serde_json::from_slice(&child.stdout)?)
    }

    /// Runs it, and notes its cost beside its output for [`kept_cost`].
    pub fn run_and_keep(&self) -> Result<Cost> {
        let cost = self.run()?;
        std::fs::write(note_beside(&self.output), serde_json::to_string(&cost)?)?;
        Ok(cost)
    }

    pub fn run_here(&self) -> Result<Cost> {
        let start = ProcessTime::now();
        let world = Scene::read(&self.input)?.world;
        let reading = start.elapsed().as_secs_f64();
        match self.side {
            Side::Ours { threads } => {
                let settings = ours::settings(self.has_areas);
                let cost = self.repeat(|| {
                    Ok(std::fs::write(&self.output, Baker::new(&world, &settings).threads(threads).run()?.to_bytes())?)
                })?;
                // A reader prepares models while it parses, where that cannot be timed alone. Both are upper bounds.
                Ok(Cost { preparing: reading.min(fastest(1, || prepare_as_one_model(&world))?), ..cost })
            }
            Side::Peer(partition) => {
                let soup = Soup::new(&world, self.has_areas);
                drop(world);
                self.repeat(|| peer::file::write(&self.output, &Recast::new(&soup, partition)?.tiles()?))
            }
        }
    }

    /// The memory of the first round, and the times of the fastest.
    fn repeat(&self, bake: impl Fn() -> Result<()>) -> Result<Cost> {
        let timed = || -> Result<_> {
            let (processor, clock) = (ProcessTime::now(), Instant::now());
            bake()?;
            Ok([processor.elapsed(), clock.elapsed()].map(|time| time.as_secs_f64()))
        };
        let before = memory::settle();
        let [mut processor, mut elapsed] = timed()?;
        let (peak, before) = memory::peak().zip(before).unzip();
        for _ in 1..self.rounds.min((PATIENCE / processor) as usize) {
            let again = timed()?;
            (processor, elapsed) = (processor.min(again[0]), elapsed.min(again[1]));
        }
        let growth = peak.zip(before).map(|(peak, before)| peak - before);
        Ok(Cost { processor, elapsed, preparing: 0.0, peak, growth })
    }
}

/// What an earlier run measured, if it finished this mesh.
pub fn kept_cost(mesh: &Path) -> Option<Cost> {
    serde_json::from_slice(&std::fs::read(note_beside(mesh)).ok()?).ok().filter(|_| mesh.exists())
}

fn note_beside(mesh: &Path) -> PathBuf {
    mesh.with_added_extension("json")
}

/// The very work of preparing an OBJ, and more than that of a world that places a model many times.
fn prepare_as_one_model(world: &World) -> Result<World> {
    let (mut model, mut whole) = (Model::new(), World::new());
    world.triangles().for_each(|(corners, area)| model.add_triangle(corners, area));
    whole.add(model)?;
    Ok(whole)
}
