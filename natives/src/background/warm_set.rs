//! Chooses the profiles and virtual worlds whose search tables are kept prepared, and when each is prepared.
//!
//! Time is a parameter here: a `Duration` since the plugin started.

use std::sync::Arc;
use std::time::Duration;

use a3dnav::Profile;

use super::allowance::Allowance;

const MAX_PROFILES: usize = 16;
/// For each profile. Worlds share their tables wherever they have nothing of their own, so a world costs little.
const MAX_WORLDS: usize = 64;
/// A profile that has been used keeps its place for this long. Otherwise more profiles than there are places would
/// evict each other's tables in turn.
const TENURE: Duration = Duration::from_secs(30);
/// A profile is prepared no sooner than this after it was made or last prepared, which merges a burst of changes.
const INTERVAL: Duration = Duration::from_millis(100);
/// The overlay has settled once it has gone this long with no edit.
const SETTLING_TIME: Duration = Duration::from_millis(500);

/// Why a profile is prepared. Each reason has its own allowance, so that endless edits delay neither a new profile nor
/// the pass that follows the last edit.
#[derive(Clone, Copy)]
enum Reason {
    NewProfile,
    Settled,
    StillChanging,
}

/// The burst of each reason's allowance, in seconds.
const BURSTS: [u64; 3] = [20, 4, 1];

#[derive(Clone, Copy, PartialEq)]
enum Tables {
    Missing,
    Stale,
    /// Prepared, or being prepared.
    Current,
}

/// Stands for all the profiles that have the same tables.
struct Entry {
    profile: Arc<Profile>,
    /// The last used first.
    worlds: Vec<i32>,
    /// `None` until a script searches with the profile.
    last_use: Option<Duration>,
    /// When the entry was made, or its last pass began.
    last_pass: Duration,
    tables: Tables,
}

/// One pass over the map, for a profile in each of some worlds.
pub struct Pass {
    pub profile: Profile,
    pub worlds: Vec<i32>,
}

pub struct WarmSet {
    /// The last used first, and then those that have never been used.
    entries: Vec<Entry>,
    capacity: usize,
    now: Duration,
    last_edit: Duration,
    allowances: [Allowance; 3],
    running: Option<Reason>,
}

fn have_same_tables(a: &Arc<Profile>, b: &Arc<Profile>) -> bool {
    Arc::ptr_eq(a, b) || (a.radius == b.radius && a.links == b.links && a.areas == b.areas)
}

impl Entry {
    fn outdate(&mut self) {
        if self.tables == Tables::Current {
            self.tables = Tables::Stale;
        }
    }

    /// Whether the profile was changed or destroyed before any search used it.
    fn is_abandoned(&self) -> bool {
        self.last_use.is_none() && Arc::strong_count(&self.profile) == 1
    }
}

impl WarmSet {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            capacity: MAX_PROFILES,
            now: Duration::ZERO,
            last_edit: Duration::ZERO,
            allowances: BURSTS.map(|seconds| Allowance::new(Duration::from_secs(seconds))),
            running: None,
        }
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.allowances.iter_mut().for_each(|allowance| allowance.refill(now - self.now));
        self.now = now;
    }

    /// Starts afresh on another mesh, which has room for the tables of `capacity` profiles.
    pub fn reset(&mut self, capacity: usize) {
        self.capacity = capacity.min(MAX_PROFILES);
        self.entries.retain(|entry| !entry.is_abandoned());
        self.entries.truncate(self.capacity);
        self.entries.iter_mut().for_each(|entry| entry.tables = Tables::Missing);
    }

    /// Notes that the overlay or the ground has changed.
    pub fn record_edit(&mut self) {
        self.last_edit = self.now;
        self.outdate_all();
    }

    pub fn outdate_all(&mut self) {
        self.entries.iter_mut().for_each(Entry::outdate);
    }

    /// Notes a search. Its profile takes the place of one that has not been used lately, if there is such a one.
    pub fn record_use(&mut self, profile: &Arc<Profile>, world: i32) {
        let Some(index) = self.find(profile).or_else(|| self.add(profile)).or_else(|| self.replace_idle(profile))
        else {
            return;
        };
        self.entries[..=index].rotate_right(1);
        let entry = &mut self.entries[0];
        entry.last_use = Some(self.now);
        if let Some(index) = entry.worlds.iter().position(|&known| known == world) {
            entry.worlds[..=index].rotate_right(1);
        } else {
            entry.worlds.truncate(MAX_WORLDS - 1);
            entry.worlds.insert(0, world);
            entry.outdate();
        }
    }

    /// Notes a profile and a world that a script is likely to search with. They take only places that are free.
    pub fn expect(&mut self, profile: &Arc<Profile>, world: i32) {
        let Some(index) = self.find(profile).or_else(|| self.add(profile)) else { return };
        let entry = &mut self.entries[index];
        if entry.is_abandoned() {
            entry.profile = Arc::clone(profile);
        }
        if entry.worlds.len() < MAX_WORLDS && !entry.worlds.contains(&world) {
            entry.worlds.push(world);
            entry.outdate();
        }
    }

    fn find(&self, profile: &Arc<Profile>) -> Option<usize> {
        self.entries.iter().position(|entry| have_same_tables(&entry.profile, profile))
    }

    /// Returns the index of a new entry, unless there is no room.
    fn add(&mut self, profile: &Arc<Profile>) -> Option<usize> {
        self.entries.retain(|entry| !entry.is_abandoned());
        (self.entries.len() < self.capacity).then(|| {
            let (profile, last_pass) = (Arc::clone(profile), self.now);
            self.entries.push(Entry {
                profile,
                worlds: Vec::new(),
                last_use: None,
                last_pass,
                tables: Tables::Missing,
            });
            self.entries.len() - 1
        })
    }

    fn replace_idle(&mut self, profile: &Arc<Profile>) -> Option<usize> {
        self.entries.pop_if(|entry| entry.last_use.is_none_or(|last_use| self.now - last_use >= TENURE))?;
        self.add(profile)
    }

    /// The profiles that await a pass, and the one whose pass is running. `is_edited` tells of an unrecorded edit.
    pub fn unprepared_count(&self, is_edited: bool) -> usize {
        let entries = self.entries.iter().filter(|entry| !entry.is_abandoned());
        let waiting = entries.filter(|entry| is_edited || entry.tables != Tables::Current).count();
        waiting.max(self.running.is_some().into())
    }

    /// Starts the pass that is due, unless one is running: a new profile's, or else the one that has waited longest.
    pub fn start_pass(&mut self) -> Option<Pass> {
        if self.running.is_some() {
            return None;
        }
        let has_settled = self.now - self.last_edit >= SETTLING_TIME;
        let reason_for = |entry: &Entry| match entry.tables {
            Tables::Missing => Reason::NewProfile,
            _ if has_settled => Reason::Settled,
            _ => Reason::StillChanging,
        };
        let due = self.entries.iter_mut().filter(|entry| {
            entry.tables != Tables::Current
                && !entry.is_abandoned()
                && self.now - entry.last_pass >= INTERVAL
                && self.allowances[reason_for(entry) as usize].has_time()
        });
        let entry = due.min_by_key(|entry| (entry.tables == Tables::Stale).then_some(entry.last_pass))?;
        self.running = Some(reason_for(entry));
        (entry.tables, entry.last_pass) = (Tables::Current, self.now);
        Some(Pass { profile: Profile::clone(&entry.profile), worlds: entry.worlds.clone() })
    }

    /// Ends the running pass, which took `time`. Returns whether it was the first pass of its profile.
    pub fn end_pass(&mut self, time: Duration) -> bool {
        let reason = self.running.take().inspect(|&reason| self.allowances[reason as usize].spend(time));
        matches!(reason, Some(Reason::NewProfile))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TICK: Duration = Duration::from_millis(5);
    const PASS: Duration = Duration::from_secs(1);

    fn profile(centimetres: u8) -> Arc<Profile> {
        let mut profile = Profile::default();
        profile.radius = f32::from(centimetres) / 100.0;
        Arc::new(profile)
    }

    /// Simulates some seconds in which every pass takes one. Returns the radius of each pass, in centimetres.
    fn simulate(set: &mut WarmSet, seconds: u64, mut each_tick: impl FnMut(&mut WarmSet)) -> Vec<u8> {
        let (end, mut passes) = (set.now + Duration::from_secs(seconds), Vec::new());
        while set.now < end {
            each_tick(set);
            set.advance_to(set.now + TICK);
            if let Some(pass) = set.start_pass() {
                passes.push((pass.profile.radius * 100.0).round() as u8);
                set.advance_to(set.now + PASS);
                set.end_pass(PASS);
            }
        }
        passes
    }

    #[test]
    fn endless_edits_get_a_tenth_of_a_core_in_turns_and_delay_no_other_pass() {
        let mut set = WarmSet::new();
        [10, 20].into_iter().for_each(|radius| set.record_use(&profile(radius), 0));
        assert_eq!(simulate(&mut set, 10, |_| ()), [20, 10]);
        let passes = simulate(&mut set, 595, WarmSet::record_edit);
        assert!((59..=62).contains(&passes.len()) && passes.windows(2).all(|pair| pair[0] != pair[1]), "{passes:?}");

        set.record_use(&profile(30), 0);
        assert_eq!(simulate(&mut set, 1, WarmSet::record_edit), [30]);
        set.record_edit();
        assert_eq!((simulate(&mut set, 4, |_| ()).len(), set.unprepared_count(false)), (3, 0));
    }

    #[test]
    fn more_profiles_than_fit_do_not_evict_each_other_until_one_falls_idle() {
        let (mut set, profiles) = (WarmSet::new(), [10, 20, 30].map(profile));
        set.reset(2);
        let use_from = |first: usize| {
            let used = &profiles[first..];
            move |set: &mut WarmSet| used.iter().for_each(|profile| set.record_use(profile, 0))
        };
        assert_eq!(simulate(&mut set, 100, use_from(0)), [20, 10]);
        assert_eq!(simulate(&mut set, 100, use_from(1)), [30]);
    }

    #[test]
    fn a_profile_that_is_being_set_up_is_prepared_only_as_it_ends() {
        let (mut set, mut held) = (WarmSet::new(), profile(0));
        for radius in 1..=50 {
            held = profile(radius);
            set.expect(&held, 0);
        }
        assert_eq!(simulate(&mut set, 10, |_| ()), [50]);
        drop(held);
        assert_eq!(simulate(&mut set, 10, WarmSet::record_edit), [0; 0]);
    }

    #[test]
    fn the_worlds_that_were_searched_last_are_kept_before_those_that_were_only_edited() {
        let (mut set, walker) = (WarmSet::new(), profile(35));
        (0..1000).for_each(|world| set.record_use(&walker, world));
        set.expect(&walker, 5000);
        set.advance_to(INTERVAL);
        assert_eq!(set.start_pass().unwrap().worlds, Vec::from_iter((936..1000).rev()));
    }
}
