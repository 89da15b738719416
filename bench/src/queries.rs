//! The rows about queries.

use a3dnav::Point;

use crate::contender::{Contender, plan_distance};
use crate::measure::{Question, WANDER, paths, time};
use crate::ours::Ours;
use crate::peer::Peer;
use crate::report::Table;
use crate::targets::{self, Target};
use crate::workload::{LONG, MIDDLING, SHORT, Workload};
use crate::{Options, Row};

/// Detour takes a thousand times as long over a long path, so there are this many times fewer.
pub const RARITY_OF_LONG: usize = 10;
/// The rows that use the long paths, or Detour's time for them.
const NEED_LONG: [Row; 4] = [Row::Costs, Row::Excess, Row::Stalls, Row::Edits];

/// Long paths that both sides finish, and Detour's time for them.
pub struct LongWalks {
    pub pairs: Vec<[Point; 2]>,
    /// D: Detour's median, in seconds, which is the unit of the targets for worst cases.
    pub unit: f64,
}

/// Prints the tables. There are long walks if they were measured.
pub fn compare(workload: &Workload, ours: &mut Ours, peer: &mut Peer, options: &Options) -> Option<LongWalks> {
    let (count, rounds) = (options.queries.get(), options.rounds.get());
    let mut table = Table::of_timings("Query", ["a3dnav", "Detour"]);
    let mut row = |name: &str, questions: Vec<Question>, targets: &[Target], ours: &mut Ours, peer: &mut Peer| {
        let timings = (!questions.is_empty()).then(|| time(&questions, [ours, peer], rounds))?;
        table.judged_timings(name, timings, targets);
        Some(timings)
    };
    let spots = workload.spots(count, ours, peer);
    if options.wants(Row::Nearest) {
        row("Nearest point", spots.iter().copied().map(Question::Nearest).collect(), &[], ours, peer);
    }
    if options.wants(Row::Random) {
        let questions = spots.iter().zip(0..).map(|(&centre, seed)| Question::Random(centre, seed)).collect();
        row(&format!("Random point within {WANDER} m"), questions, &[], ours, peer);
    }
    if options.wants(Row::Ray) {
        let questions = workload.walks(&SHORT, count, ours, peer).into_iter().map(Question::Ray).collect();
        row(&format!("Ray {}", SHORT.name), questions, &[], ours, peer);
    }

    let (mut outcomes, mut cut_offs, mut long) = (Vec::new(), Vec::new(), None);
    let spans = [
        (Row::Short, SHORT, count, targets::SHORT_PATH),
        (Row::Middling, MIDDLING, count, targets::MIDDLING_PATH),
        (Row::Long, LONG, count.div_ceil(RARITY_OF_LONG), targets::LONG_PATH),
    ];
    for (kind, span, count, targets) in spans {
        if !(options.wants(kind) || kind == Row::Long && NEED_LONG.into_iter().any(|row| options.wants(row))) {
            continue;
        }
        let (name, asked) = (format!("Path {}", span.name), workload.walks(&span, count, ours, peer));
        let lengths: Vec<_> = asked.iter().map(|&[from, to]| [ours.path(from, to), peer.path(from, to)]).collect();
        // A goal that only a3dnav reaches costs Detour all its nodes, which would flatter us at the 99th percentile.
        let finished = asked.iter().zip(&lengths).filter(|(_, lengths)| lengths.iter().all(Option::is_some));
        let pairs: Vec<_> = finished.map(|(&pair, _)| pair).collect();
        let Some([reachable, theirs]) = row(&name, paths(&pairs), &targets, ours, peer) else { continue };
        if options.wants(Row::CutOff) {
            // Detour floods as far as its nodes last for these, however near the goal is.
            let starts = &pairs[..pairs.len().min(options.queries.get().div_ceil(RARITY_OF_LONG))];
            let questions = paths(&workload.cut_off(&span, starts, ours, peer));
            let timings = row(&format!("{name} to a cut-off goal"), questions, &[], ours, peer);
            cut_offs.extend(timings.map(|[cut_off, _]| (name.clone(), [cut_off, reachable])));
        }
        outcomes.push((name, outcome(&asked, &lengths)));
        if kind == Row::Long {
            long = Some(LongWalks { pairs, unit: theirs.median });
        }
    }

    let mut table = Table::of_timings("a3dnav alone", ["To a cut-off goal", "To a reachable one"]);
    cut_offs.into_iter().for_each(|(name, timings)| table.timings(&name, timings));
    let mut table = Table::new(&[
        "Paths",
        "Asked",
        "a3dnav leaves unfinished",
        "Detour does",
        "Length in plan, mean ratio",
        "Ours over the straight line, median",
        "Over twice the straight line, %",
    ]);
    outcomes.into_iter().for_each(|(name, figures)| table.row(&name, &figures));
    long
}

/// How many paths there are, how many each side leaves unfinished, the mean of our length over the peer's, and how
/// roundabout ours are.
fn outcome(pairs: &[[Point; 2]], lengths: &[[Option<f32>; 2]]) -> [f64; 6] {
    // Under a metre, the ratio would measure where the ends were snapped to.
    let ratios: Vec<_> =
        lengths.iter().filter_map(|&[ours, peer]| Some(f64::from(ours? / peer.filter(|&peer| peer >= 1.0)?))).collect();
    let [ours, peer] = [0, 1].map(|side| lengths.iter().filter(|pair| pair[side].is_none()).count() as f64);
    let mut detours: Vec<_> = (lengths.iter().zip(pairs))
        .filter_map(|(&[ours, _], &[from, to])| Some(f64::from(ours? / plan_distance(from, to).max(1.0))))
        .collect();
    detours.sort_by(f64::total_cmp);
    let median = detours.get(detours.len() / 2).copied().unwrap_or(f64::NAN);
    let doubled = 100.0 * detours.iter().filter(|&&detour| detour > 2.0).count() as f64 / detours.len() as f64;
    [pairs.len() as f64, ours, peer, ratios.iter().sum::<f64>() / ratios.len() as f64, median, doubled]
}
