//! Seeded random numbers that do not depend on the width of `usize`.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use glam::DVec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{RngCore, SeedableRng};

pub struct Rng(Pcg32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.within(0.0..f64::from(count)) as u32
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.within(0.0..1.0) < probability
    }

    /// A place at most `half` from the origin along each axis.
    pub fn in_square(&mut self, half: f64) -> DVec2 {
        DVec2::new(self.within(-half..half), self.within(-half..half))
    }

    pub fn heading(&mut self) -> f64 {
        self.within(0.0..360.0)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len() as u32) as usize]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

/// The seeds of a property: those that `A3DNAV_SEEDS` names, or else the usual number of them.
pub fn seeds(usual: u64) -> Range<u64> {
    let Ok(text) = std::env::var("A3DNAV_SEEDS") else { return 0..usual };
    let number = |text: &str| text.parse::<u64>().expect("A3DNAV_SEEDS is a number, or a range such as 0..500");
    text.split_once("..").map_or_else(|| number(&text)..number(&text) + 1, |(first, end)| number(first)..number(end))
}

/// Runs a property on its [`seeds`]. Goes on after a failure, so that a long run lists every bad seed.
pub fn for_each_seed(usual: u64, mut property: impl FnMut(u64) -> Result<()>) {
    let fault = |seed| {
        let result = catch_unwind(AssertUnwindSafe(|| property(seed))).unwrap_or_else(|panic| {
            Err(anyhow!("{}", panic.downcast_ref::<String>().map_or("a panic", String::as_str)))
        });
        result.err().map(|fault| format!("A3DNAV_SEEDS={seed}: {fault:#}"))
    };
    let faults: Vec<_> = seeds(usual).filter_map(fault).collect();
    assert!(faults.is_empty(), "{} of the seeds {:?} fail:\n{}", faults.len(), seeds(usual), faults.join("\n"));
}
