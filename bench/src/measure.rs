//! Timing. The sides take turns and the fastest round counts, so that other load hurts neither.

use std::hint::black_box;
use std::time::{Duration, Instant};

use a3dnav::Point;
use anyhow::Result;
use cpu_time::{ProcessTime, ThreadTime};

use crate::contender::Contender;

/// How far from its centre a random point may lie.
pub const WANDER: f32 = 30.0;
/// A query that took this long may have been put off its core, and is slow enough to bear a dearer clock that knows.
const LONG: Duration = Duration::from_micros(300);

#[derive(Clone, Copy)]
pub enum Question {
    Nearest(Point),
    Random(Point, u64),
    Ray([Point; 2]),
    Path([Point; 2]),
}

impl Question {
    fn put_to(self, contender: &mut dyn Contender) {
        match black_box(self) {
            Self::Nearest(point) => _ = black_box(contender.nearest(point)),
            Self::Random(centre, seed) => _ = black_box(contender.random(centre, WANDER, seed)),
            Self::Ray([from, to]) => _ = black_box(contender.ray(from, to)),
            Self::Path([from, to]) => _ = black_box(contender.path(from, to)),
        }
    }
}

pub fn paths(pairs: &[[Point; 2]]) -> Vec<Question> {
    pairs.iter().copied().map(Question::Path).collect()
}

/// Seconds.
#[derive(Clone, Copy)]
pub struct Timing {
    pub median: f64,
    pub percentile_99: f64,
    pub worst: f64,
}

impl Timing {
    /// Of at least one time.
    pub fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let [median, percentile_99, worst] =
            [50, 99, 100].map(|percent| seconds[(seconds.len() * percent).div_ceil(100) - 1]);
        Self { median, percentile_99, worst }
    }
}

/// Puts the same questions to each side.
pub fn time<const N: usize>(questions: &[Question], mut sides: [&mut dyn Contender; N], rounds: usize) -> [Timing; N] {
    let mut times = [(); N].map(|()| vec![Duration::MAX; questions.len()]);
    // Whole passes alternate. Repeating one query at once would time it with its own data in the cache.
    for round in 0..rounds {
        for (side, times) in sides.iter_mut().zip(&mut times) {
            for (&question, fastest) in questions.iter().zip(times) {
                let processor = (round == 0 || *fastest > LONG).then(ThreadTime::now);
                let start = Instant::now();
                question.put_to(*side);
                let elapsed = start.elapsed();
                *fastest = elapsed.min(*fastest).min(processor.map_or(elapsed, |start| start.elapsed()));
            }
        }
    }
    times.map(|times| Timing::of(times.iter().map(Duration::as_secs_f64).collect()))
}

/// The result of work that cannot be repeated as it is, and the processor seconds that it took.
pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The fewest processor seconds that some work takes, not counting the dropping of its result.
pub fn fastest<T>(rounds: usize, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    (0..rounds).try_fold(f64::INFINITY, |fastest, _| {
        let start = ProcessTime::now();
        let _result = black_box(work()?);
        Ok(fastest.min(start.elapsed().as_secs_f64()))
    })
}
