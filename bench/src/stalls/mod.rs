//! The worst query in each situation that scripts bring about, and what preparing for that situation costs.
//!
//! Each round opens the mesh anew, so that no query is timed with tables that an earlier round of it has built.

mod request;
mod situations;

use anyhow::Result;

use self::request::Outcome;
use self::situations::Situation;
use crate::measure::{Timing, once};
use crate::meshes::Bakery;
use crate::ours::Ours;
use crate::places::Places;
use crate::report::{Table, megabytes, microseconds};
use crate::{Options, Row, memory, targets};

/// Each round prepares a whole map, so there are no more than these.
const MOST_ROUNDS: usize = 2;

/// `unit` is D, in seconds.
pub fn measure(bakery: &Bakery, places: &Places, unit: f64, options: &Options) -> Result<()> {
    let mut table =
        Table::new(&["After prepare", "Asked", "Succeed", "Give up", "Median, µs", "99th", "Worst", "Worst, in D"]);
    let is_wanted = |situation: &Situation| options.situation.as_ref().is_none_or(|text| situation.name.contains(text));
    let mut preparations = Vec::new();
    for mut situation in situations::all(places).into_iter().filter(is_wanted) {
        situation.series.retain(|(_, requests)| options.wants(Row::Stalls) && !requests.is_empty());
        let mut round = play(bakery, &situation)?;
        for _ in 1..options.rounds.get().min(MOST_ROUNDS) {
            round.keep_faster(&play(bakery, &situation)?);
        }
        for ((series, requests), answers) in situation.series.iter().zip(&round.answers) {
            let name = format!("{}: {series}", situation.name);
            let count = |outcome| answers.iter().filter(|answer| answer.0 == outcome).count() as f64;
            let timing = Timing::of(answers.iter().map(|answer| answer.1).collect());
            let counts = [answers.len() as f64, count(Outcome::Success), count(Outcome::GaveUp)];
            table.judged_row(&name, [counts, microseconds(timing)].as_flattened(), timing.worst / unit, targets::STALL);
            if targets::STALL.is_missed_by(timing.worst / unit)
                && let Some(slowest) = answers.iter().position(|answer| answer.1 == timing.worst)
            {
                eprintln!("The slowest is {:?}", requests[slowest]);
            }
        }
        preparations.push((situation.name, round.tables, round.preparing));
    }
    let mut table = Table::new(&["Preparing the whole map", "Memory, MB", "Processor seconds"]);
    for (name, bytes, seconds) in preparations.into_iter().filter(|_| options.wants(Row::Prepare)) {
        table.judged_row(&name, &[megabytes(bytes)], seconds, targets::PREPARE);
    }
    Ok(())
}

struct Round {
    /// Seconds, for all the situation's worlds.
    preparing: f64,
    /// The bytes that preparing left allocated.
    tables: Option<f64>,
    /// For each series, the outcome and the seconds of each request.
    answers: Vec<Vec<(Outcome, f64)>>,
}

impl Round {
    fn keep_faster(&mut self, other: &Self) {
        self.preparing = self.preparing.min(other.preparing);
        for (answer, other) in self.answers.iter_mut().flatten().zip(other.answers.iter().flatten()) {
            answer.1 = answer.1.min(other.1);
        }
    }
}

fn play(bakery: &Bakery, situation: &Situation) -> Result<Round> {
    let mut ours = Ours { profile: situation.profile.clone(), ..Ours::new(&bakery.reopen()?) };
    for &(shape, world) in &situation.obstacles {
        ours.overlay.add_obstacle(shape, world)?;
    }
    for &link in &situation.links {
        ours.overlay.add_link(link)?;
    }
    let prepare_each_world = || {
        for world in situation.worlds.clone() {
            ours.profile.world = world;
            ours.prepare();
        }
    };
    let (((), preparing), tables) = memory::weigh(|| once(prepare_each_world));
    let answers = situation.series.iter().map(|(_, requests)| {
        let in_turn = requests.iter().zip(situation.worlds.clone().cycle()).map(|(request, world)| {
            ours.profile.world = world;
            once(|| request.put_to(&mut ours.query()))
        });
        in_turn.collect()
    });
    Ok(Round { preparing, tables, answers: answers.collect() })
}
