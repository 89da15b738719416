//! The rows about queries.

use a3dnav::Point;

use crate::contender::Contender;
use crate::measure::{Question, Timing, WANDER, paths, time};
use crate::ours::Ours;
use crate::peer::Peer;
use crate::report::Table;
use crate::workload::{LONG, MIDDLING, SHORT, Workload};
use crate::{Options, Row};

/// Detour takes a thousand times as long over a long path, so there are this many times fewer.
const RARITY_OF_LONG: usize = 10;

/// Long paths, and Detour's time for them.
pub struct LongWalks {
    pub pairs: Vec<[Point; 2]>,
    pub peer: Timing,
}

/// Prints the tables. There are long walks if they were measured.
pub fn compare(workload: &Workload, ours: &mut Ours, peer: &mut Peer, options: &Options) -> Option<LongWalks> {
    let (count, rounds) = (options.queries.get(), options.rounds.get());
    let mut table = Table::of_timings("Query", ["a3dnav", "Detour"]);
    let mut row = |name: &str, questions: Vec<Question>, ours: &mut Ours, peer: &mut Peer| {
        let timings = (!questions.is_empty()).then(|| time(&questions, [ours, peer], rounds))?;
        table.timings(name, timings);
        Some(timings)
    };
    let spots = workload.spots(count, ours, peer);
    if options.wants(Row::Nearest) {
        row("Nearest point", spots.iter().copied().map(Question::Nearest).collect(), ours, peer);
    }
    if options.wants(Row::Random) {
        let questions = spots.iter().zip(0..).map(|(&centre, seed)| Question::Random(centre, seed)).collect();
        row(&format!("Random point within {WANDER} m"), questions, ours, peer);
    }
    if options.wants(Row::Ray) {
        let questions = workload.walks(&SHORT, count, ours, peer).into_iter().map(Question::Ray).collect();
        row(&format!("Ray {}", SHORT.name), questions, ours, peer);
    }

    let (mut outcomes, mut cut_offs, mut long) = (Vec::new(), Vec::new(), None);
    let spans = [
        (Row::Short, SHORT, count),
        (Row::Middling, MIDDLING, count),
        (Row::Long, LONG, count.div_ceil(RARITY_OF_LONG)),
    ];
    for (kind, span, count) in spans {
        if !(options.wants(kind) || kind == Row::Long && options.wants(Row::InPlay)) {
            continue;
        }
        let (name, pairs) = (format!("Path {}", span.name), workload.walks(&span, count, ours, peer));
        let Some([reachable, theirs]) = row(&name, paths(&pairs), ours, peer) else { continue };
        if options.wants(Row::CutOff) {
            // Detour floods as far as its nodes last for these, however near the goal is.
            let starts = &pairs[..pairs.len().min(options.queries.get().div_ceil(RARITY_OF_LONG))];
            let questions = paths(&workload.cut_off(&span, starts, ours, peer));
            let timings = row(&format!("{name} to a cut-off goal"), questions, ours, peer);
            cut_offs.extend(timings.map(|[cut_off, _]| (name.clone(), [cut_off, reachable])));
        }
        outcomes.push((name, outcome(&pairs, ours, peer)));
        if kind == Row::Long {
            long = Some(LongWalks { pairs, peer: theirs });
        }
    }

    let mut table = Table::of_timings("a3dnav alone", ["To a cut-off goal", "To a reachable one"]);
    cut_offs.into_iter().for_each(|(name, timings)| table.timings(&name, timings));
    let mut table =
        Table::new(&["Paths", "Asked", "a3dnav leaves unfinished", "Detour does", "Length in plan, mean ratio"]);
    outcomes.into_iter().for_each(|(name, figures)| table.row(&name, &figures));
    long
}

/// How many paths there are, how many each side leaves unfinished, and the mean of our length over the peer's.
fn outcome(pairs: &[[Point; 2]], ours: &mut Ours, peer: &mut Peer) -> [f64; 4] {
    let lengths: Vec<_> = pairs.iter().map(|&[from, to]| [ours.path(from, to), peer.path(from, to)]).collect();
    // Under a metre, the ratio would measure where the ends were snapped to.
    let ratios: Vec<_> =
        lengths.iter().filter_map(|&[ours, peer]| Some(f64::from(ours? / peer.filter(|&peer| peer >= 1.0)?))).collect();
    let [ours, peer] = [0, 1].map(|side| lengths.iter().filter(|pair| pair[side].is_none()).count() as f64);
    [pairs.len() as f64, ours, peer, ratios.iter().sum::<f64>() / ratios.len() as f64]
}
