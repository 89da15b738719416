//! Gathers a burst of edits into one rebake.

use std::mem;
use std::time::{Duration, Instant};

/// A burst has ended when there has been no edit for this long.
const PAUSE: Duration = Duration::from_millis(100);
/// Edits that never pause are baked after this long.
const LONGEST: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Gathering {
    /// Whether there has been an edit since the last tick. Natives only set this, and so need not read the clock.
    has_new_edit: bool,
    /// The ticks that saw the burst's first edit and its latest.
    burst: Option<[Instant; 2]>,
}

impl Gathering {
    pub fn note_edit(&mut self) {
        self.has_new_edit = true;
    }

    /// Call this on every tick. It is true once for each burst.
    pub fn has_ended(&mut self, now: Instant) -> bool {
        if mem::take(&mut self.has_new_edit) {
            self.burst.get_or_insert([now; 2])[1] = now;
        }
        self.burst.take_if(|[first, latest]| now - *latest >= PAUSE || now - *first >= LONGEST).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times at which bursts end, in 3 s of ticks with an edit before each tick up to `last_edit`.
    fn ends(last_edit: u64) -> Vec<u64> {
        let (start, mut gathering) = (Instant::now(), Gathering::default());
        let tick = |&time: &u64| {
            if time <= last_edit {
                gathering.note_edit();
            }
            gathering.has_ended(start + Duration::from_millis(time))
        };
        (0..3000).step_by(5).filter(tick).collect()
    }

    #[test]
    fn a_burst_ends_at_its_first_pause_and_endless_edits_end_one_every_second() {
        assert_eq!(ends(300), [400]);
        assert_eq!(ends(3000), [1000, 2005]);
    }
}
