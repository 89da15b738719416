//! What became of the maps.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place(PathBuf, usize);

impl Place {
    pub fn new(file: &Path, line: usize) -> Self {
        Self(file.to_owned(), line)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.0.display(), self.1)
    }
}

/// A model that was placed but has no collision.
#[derive(Debug)]
pub struct Hollow {
    pub first: Place,
    pub objects: usize,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Report {
    pub files: usize,
    pub placed: usize,
    /// How many objects were left out for each reason, besides a lack of collision.
    pub left_out: BTreeMap<&'static str, usize>,
    pub hollow: BTreeMap<i32, Hollow>,
    pub removals: usize,
    /// Removals that matched no placement.
    pub idle_removals: usize,
    /// Placements that were removed.
    pub removed: usize,
    pub unreadable: Vec<(Place, String)>,
    pub notices: Vec<(Place, String)>,
}

impl Report {
    pub fn leave_out(&mut self, count: usize, reason: &'static str) {
        if count > 0 {
            *self.left_out.entry(reason).or_default() += count;
        }
    }

    /// Those that were read, whether placed or left out.
    pub fn objects(&self) -> usize {
        self.placed + self.left_out.values().sum::<usize>() + self.without_collision()
    }

    fn without_collision(&self) -> usize {
        self.hollow.values().map(|model| model.objects).sum()
    }

    /// The totals come last, where a long list cannot push them out of sight.
    pub fn log(&self) {
        let hollow = self.hollow.iter().map(|(id, Hollow { first, objects, reason })| {
            (first.clone(), format!("model {id} has no collision: {reason}{}", more(*objects)))
        });
        let unreadable = self.unreadable.iter().map(|(place, reason)| (place.clone(), format!("not read: {reason}")));
        for mut list in [self.notices.clone(), hollow.collect(), unreadable.collect()] {
            list.sort();
            list.iter().for_each(|(place, text)| log::warn!("{place}: {text}"));
        }
        log::info!("Map files read: {}", self.files);
        log::info!("Objects placed: {} of {}", self.placed, self.objects());
        let hollow = (!self.hollow.is_empty()).then(|| ("their model has no collision", self.without_collision()));
        for (reason, count) in self.left_out.iter().map(|(&reason, &count)| (reason, count)).chain(hollow) {
            log::info!("Objects left out because {reason}: {count}");
        }
        if self.removals > 0 {
            log::info!("Placements removed: {}, by {} removals", self.removed, self.removals);
        }
        if self.idle_removals > 0 {
            log::info!("Removals that matched nothing, which is normal for LODs: {}", self.idle_removals);
        }
        if !self.unreadable.is_empty() {
            log::warn!("Calls not read: {}", self.unreadable.len());
        }
    }
}

/// Ends a message about the first of `count` places.
pub fn more(count: usize) -> String {
    if count > 1 { format!(" (and at {} more)", count - 1) } else { String::new() }
}
