//! Counts and warnings about the maps: what was placed, removed and left out.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// A file and a line number in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine(PathBuf, usize);

impl SourceLine {
    pub fn new(file: &Path, line: usize) -> Self {
        Self(file.to_owned(), line)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.0.display(), self.1)
    }
}

/// A model that was placed but has no collision.
#[derive(Debug)]
pub struct MissingCollision {
    /// The first object that uses the model.
    pub first: SourceLine,
    pub objects: usize,
    pub reason: String,
}

#[derive(Debug, Default)]
pub struct Report {
    pub files: usize,
    pub placed: usize,
    /// The number of objects left out for each reason other than missing collision.
    pub left_out: BTreeMap<&'static str, usize>,
    pub missing_collision: BTreeMap<i32, MissingCollision>,
    pub removals: usize,
    /// Removals that matched no placement.
    pub unmatched_removals: usize,
    /// Placements that were removed.
    pub removed: usize,
    pub unreadable: Vec<(SourceLine, String)>,
    pub notices: Vec<(SourceLine, String)>,
}

impl Report {
    pub fn leave_out(&mut self, count: usize, reason: &'static str) {
        if count > 0 {
            *self.left_out.entry(reason).or_default() += count;
        }
    }

    /// The number of objects read, whether placed or left out.
    pub fn objects(&self) -> usize {
        self.placed + self.left_out.values().sum::<usize>() + self.without_collision()
    }

    fn without_collision(&self) -> usize {
        self.missing_collision.values().map(|model| model.objects).sum()
    }

    /// Logs the warnings and then the totals, so that a long list cannot scroll the totals out of sight.
    pub fn log(&self) {
        let missing_collision =
            self.missing_collision.iter().map(|(id, MissingCollision { first, objects, reason })| {
                (first.clone(), format!("model {id} has no collision: {reason}{}", and_more(*objects)))
            });
        let unreadable = self.unreadable.iter().map(|(place, reason)| (place.clone(), format!("not read: {reason}")));
        for mut list in [self.notices.clone(), missing_collision.collect(), unreadable.collect()] {
            list.sort();
            list.iter().for_each(|(place, text)| log::warn!("{place}: {text}"));
        }
        log::info!("Map files read: {}", self.files);
        log::info!("Objects placed: {} of {}", self.placed, self.objects());
        let missing_collision =
            (!self.missing_collision.is_empty()).then(|| ("their model has no collision", self.without_collision()));
        for (reason, count) in self.left_out.iter().map(|(&reason, &count)| (reason, count)).chain(missing_collision) {
            log::info!("Objects left out because {reason}: {count}");
        }
        if self.removals > 0 {
            log::info!("Placements removed: {}, by {} removals", self.removed, self.removals);
        }
        if self.unmatched_removals > 0 {
            log::info!("Removals that matched nothing, which is normal for LODs: {}", self.unmatched_removals);
        }
        if !self.unreadable.is_empty() {
            log::warn!("Calls not read: {}", self.unreadable.len());
        }
    }
}

/// The suffix for a message that names only the first of `count` occurrences.
pub fn and_more(count: usize) -> String {
    if count > 1 { format!(" (and at {} more)", count - 1) } else { String::new() }
}
