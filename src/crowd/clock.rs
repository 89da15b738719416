//! A crowd's time, which advances in fixed ticks.

/// A time since the crowd was made, or a duration, in ticks.
pub(super) type Ticks = u64;

/// Seconds in a tick.
pub(super) const TICK: f64 = 0.05;
pub(super) const TICK_MICROSECONDS: u64 = 50_000;

/// The whole number of ticks that is nearest to some seconds.
pub(super) const fn ticks(seconds: f64) -> Ticks {
    (seconds / TICK + 0.5) as Ticks
}
