//! The crowd's clock, which keeps real time unless a script sets it.

use std::time::Instant;

use crate::abi::{Cell, ScriptId};

/// A time on the clock, or a duration.
pub type Milliseconds = u64;

/// The library's [`a3dnav::Crowd::TICK`].
pub const TICK: Milliseconds = 50;

pub fn seconds(time: Milliseconds) -> f32 {
    time as f32 / 1000.0
}

enum Source {
    /// The clock showed this time at that instant.
    Real(Milliseconds, Instant),
    /// The script that set the clock last, and the reading that it gave.
    Script(ScriptId, Cell),
}

/// It never runs backwards.
pub struct Clock {
    now: Milliseconds,
    source: Source,
}

impl Clock {
    pub fn new() -> Self {
        Self { now: 0, source: Source::Real(0, Instant::now()) }
    }

    pub fn read(&mut self) -> Milliseconds {
        if let Source::Real(start, instant) = self.source {
            self.now = start + instant.elapsed().as_millis() as Milliseconds;
        }
        self.now
    }

    /// Advances the clock by as much as a script's reading has since its last call. Readings wrap round.
    pub fn set(&mut self, script: ScriptId, reading: Cell) {
        if let Source::Script(setter, last) = self.source
            && setter == script
        {
            self.now += Milliseconds::try_from(reading.wrapping_sub(last)).unwrap_or(0);
        }
        self.read();
        self.source = Source::Script(script, reading);
    }

    /// Returns to real time, if this script has set the clock.
    pub fn remove_script(&mut self, script: ScriptId) {
        if matches!(self.source, Source::Script(setter, _) if setter == script) {
            self.source = Source::Real(self.now, Instant::now());
        }
    }
}
