//! A token bucket of working time, which lets a burst of work run at once but limits its share of a core.

use std::time::Duration;

/// The share of a core that work may use for ever.
const SHARE: f64 = 0.1;

pub struct Allowance {
    /// In seconds. It is negative after a job that took longer than was left.
    left: f64,
    burst: f64,
}

impl Allowance {
    pub fn new(burst: Duration) -> Self {
        Self { left: burst.as_secs_f64(), burst: burst.as_secs_f64() }
    }

    pub fn refill(&mut self, elapsed: Duration) {
        self.left = (self.left + SHARE * elapsed.as_secs_f64()).min(self.burst);
    }

    pub fn spend(&mut self, time: Duration) {
        self.left -= time.as_secs_f64();
    }

    pub fn has_time(&self) -> bool {
        self.left > 0.0
    }
}
