//! Timing. The two sides take turns and the fastest round counts, so that other load hurts neither.

use std::hint::black_box;
use std::time::Instant;

use a3dnav::Point;
use anyhow::Result;
use cpu_time::ProcessTime;

use crate::contender::{Contender, Size};
use crate::ours::Ours;
use crate::peer::Peer;
use crate::scene::Scene;
use crate::workload::{SHORT, WANDER, Workload};

/// Everything measured on one scene. Each pair is ours, then the peer's.
pub struct Comparison {
    pub scene: String,
    pub triangles: usize,
    /// Processor seconds. Ours includes `preparing`.
    pub baking: [f64; 2],
    pub preparing: f64,
    pub sizes: [Size; 2],
    pub timings: Vec<Timing>,
    /// The mean of our length over the peer's, on the walks that both finish.
    pub length_ratio: f64,
    /// Walks that only the other side finishes.
    pub unfinished: [usize; 2],
}

/// Seconds for one kind of query.
pub struct Timing {
    pub query: String,
    pub median: [f64; 2],
    pub percentile_99: [f64; 2],
}

#[derive(Clone, Copy)]
enum Question {
    Nearest(Point),
    Random(Point, u64),
    Ray([Point; 2]),
    Path([Point; 2]),
}

pub fn compare(scene: &Scene, queries: usize, rounds: usize, seed: u64) -> Result<Comparison> {
    let mut fastest = [f64::INFINITY; 3];
    let mut bake_both = || -> Result<_> {
        on_the_clock(&mut fastest[0], || scene.prepare_again())?;
        Ok((on_the_clock(&mut fastest[1], || Ours::bake(scene))?, on_the_clock(&mut fastest[2], || Peer::bake(scene))?))
    };
    for _ in 1..rounds {
        bake_both()?;
    }
    let (mut ours, mut peer) = bake_both()?;
    let [preparing, our_bake, peer_bake] = fastest;

    let workload = Workload::draw(scene, &mut ours, &mut peer, queries, seed)?;
    let (timings, walks) = (time_kinds(&workload, &mut ours, &mut peer, rounds), workload.walks);

    let lengths: Vec<_> = walks.iter().map(|&[from, to]| [ours.path(from, to), peer.path(from, to)]).collect();
    // Under a metre, the ratio would measure where the ends were snapped to.
    let ratios: Vec<_> =
        lengths.iter().filter_map(|&[ours, peer]| Some(f64::from(ours? / peer.filter(|&peer| peer >= 1.0)?))).collect();
    Ok(Comparison {
        scene: scene.name.clone(),
        triangles: scene.triangles.len(),
        baking: [preparing + our_bake, peer_bake],
        preparing,
        sizes: [ours.size(), peer.size()],
        timings,
        length_ratio: ratios.iter().sum::<f64>() / ratios.len() as f64,
        unfinished: [0, 1].map(|side| lengths.iter().filter(|pair| pair[side].is_none()).count()),
    })
}

/// Times each kind of query on two sides.
pub fn time_kinds(workload: &Workload, ours: &mut Ours, peer: &mut impl Contender, rounds: usize) -> Vec<Timing> {
    let Workload { spots, walks, cut_off } = workload;
    let kinds: [(_, Vec<_>); 5] = [
        ("Nearest point".into(), spots.iter().copied().map(Question::Nearest).collect()),
        (
            format!("Random point within {WANDER} m"),
            spots.iter().zip(0..).map(|(&centre, seed)| Question::Random(centre, seed)).collect(),
        ),
        (format!("Ray up to {SHORT} m"), walks.iter().copied().map(Question::Ray).collect()),
        (format!("Path up to {SHORT} m"), walks.iter().copied().map(Question::Path).collect()),
        ("Path to a cut-off goal".into(), cut_off.iter().copied().map(Question::Path).collect()),
    ];
    kinds
        .into_iter()
        .filter(|(_, questions)| !questions.is_empty())
        .map(|(query, questions)| time_both(query, &questions, ours, peer, rounds))
        .collect()
}

/// Of seconds that are in order.
pub fn percentile(seconds: &[f64], percent: usize) -> f64 {
    seconds[(seconds.len() * percent).div_ceil(100) - 1]
}

fn on_the_clock<T>(fastest: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = ProcessTime::now();
    let result = black_box(work());
    *fastest = fastest.min(start.elapsed().as_secs_f64());
    result
}

fn time_both(
    query: String,
    questions: &[Question],
    ours: &mut Ours,
    peer: &mut impl Contender,
    rounds: usize,
) -> Timing {
    let mut seconds = [(); 2].map(|()| vec![f64::INFINITY; questions.len()]);
    // Whole passes alternate. Repeating one query at once would time it with its own data in the cache.
    for _ in 0..rounds {
        time_one_pass(ours, questions, &mut seconds[0]);
        time_one_pass(peer, questions, &mut seconds[1]);
    }
    seconds.iter_mut().for_each(|side| side.sort_by(f64::total_cmp));
    let percentile = |percent: usize| seconds.each_ref().map(|side| percentile(side, percent));
    Timing { query, median: percentile(50), percentile_99: percentile(99) }
}

fn time_one_pass(contender: &mut impl Contender, questions: &[Question], fastest: &mut [f64]) {
    for (&question, fastest) in questions.iter().zip(fastest) {
        let start = Instant::now();
        match black_box(question) {
            Question::Nearest(point) => _ = black_box(contender.nearest(point)),
            Question::Random(centre, seed) => _ = black_box(contender.random(centre, WANDER, seed)),
            Question::Ray([from, to]) => _ = black_box(contender.ray(from, to)),
            Question::Path([from, to]) => _ = black_box(contender.path(from, to)),
        }
        *fastest = fastest.min(start.elapsed().as_secs_f64());
    }
}
