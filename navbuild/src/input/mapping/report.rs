//! Counts and warnings about the maps: what was placed, removed and left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

/// Without `--verbose`, the most lines for warnings of one kind.
const MAX_LINES_OF_KIND: usize = 10;

/// A file and a line number in it. Line 0 stands for the whole file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceLine(PathBuf, usize);

impl SourceLine {
    pub fn new(file: &Path, line: usize) -> Self {
        Self(file.to_owned(), line)
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.display())?;
        if self.1 > 0 { write!(out, ":{}", self.1) } else { Ok(()) }
    }
}

/// What one file held.
#[derive(Debug)]
pub struct FileCounts {
    pub path: PathBuf,
    /// The objects that were read, whether placed or left out.
    pub objects: usize,
    pub placed: usize,
    pub removals: usize,
    pub models: usize,
    pub unreadable: usize,
}

impl fmt::Display for FileCounts {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, objects, placed, removals, models, unreadable } = self;
        write!(out, "{}: objects {placed} of {objects}", path.display())?;
        let others = [("removals", removals), ("custom models", models), ("not read", unreadable)];
        others.iter().filter(|it| *it.1 > 0).try_for_each(|(what, count)| write!(out, ", {what} {count}"))
    }
}

/// A warning that stands for itself and its repeats.
#[derive(Debug)]
pub struct Group {
    pub first: SourceLine,
    pub text: String,
    pub count: usize,
}

#[derive(Debug, Default)]
pub struct Report {
    pub files: Vec<FileCounts>,
    /// The number of objects left out for each reason other than missing collision.
    pub left_out: BTreeMap<&'static str, usize>,
    /// The objects of each model that has no collision.
    pub missing_collision: BTreeMap<i32, Group>,
    /// Placed objects that reach no tile of `--area`.
    pub outside: usize,
    /// Removals that matched no placement.
    pub unmatched_removals: usize,
    /// Placements that were removed.
    pub removed: usize,
    pub unreadable: Vec<(SourceLine, String)>,
    pub notices: Vec<(SourceLine, String)>,
    /// Warnings of which a file has at most one of each kind, and which are always shown.
    pub suspects: Vec<(SourceLine, String)>,
}

impl Report {
    pub fn leave_out(&mut self, count: usize, reason: &'static str) {
        if count > 0 {
            *self.left_out.entry(reason).or_default() += count;
        }
    }

    /// The number of objects read, whether placed or left out.
    pub fn objects(&self) -> usize {
        self.files.iter().map(|file| file.objects).sum()
    }

    pub fn removals(&self) -> usize {
        self.files.iter().map(|file| file.removals).sum()
    }

    /// Logs the files, the warnings and then the totals, so that a long list cannot scroll the totals out of sight.
    pub fn log(&self, is_verbose: bool) {
        self.files.iter().for_each(|file| log::info!("{file}"));
        let notices = group(&self.notices, |text| (!is_verbose).then(|| text.to_owned()));
        let unreadable = group(&self.unreadable, |text| (!is_verbose).then(|| kind(text)));
        let max_lines = if is_verbose { usize::MAX } else { MAX_LINES_OF_KIND };
        log_groups(self.missing_collision.values(), "", max_lines);
        log_groups(unreadable.iter(), "not read: ", max_lines);
        log_groups(notices.iter(), "", max_lines);
        self.suspects.iter().for_each(|(place, text)| log::warn!("{place}: {text}"));
        self.log_totals();
    }

    fn log_totals(&self) {
        log::info!("Map files read: {}", self.files.len());
        log::info!("Objects placed: {} of {}", self.files.iter().map(|it| it.placed).sum::<usize>(), self.objects());
        if self.outside > 0 {
            log::info!("Objects placed outside --area, which the mesh does not store: {}", self.outside);
        }
        let hollow: usize = self.missing_collision.values().map(|model| model.count).sum();
        let hollow = (hollow > 0).then_some(("their model has no collision", hollow));
        for (reason, count) in self.left_out.iter().map(|(&reason, &count)| (reason, count)).chain(hollow) {
            log::info!("Objects left out because {reason}: {count}");
        }
        if self.removals() > 0 {
            log::info!("Placements removed: {}, by {} removals", self.removed, self.removals());
        }
        if self.unmatched_removals > 0 {
            log::info!("Removals that matched nothing, which is normal for LODs: {}", self.unmatched_removals);
        }
        if !self.unreadable.is_empty() {
            log::warn!("Calls not read: {}", self.unreadable.len());
        }
    }
}

/// A message without the numbers, file names and quoted text that differ between its repeats.
fn kind(text: &str) -> String {
    let is_plain =
        |word: &&str| word.trim_end_matches([',', ':', ';']).chars().all(|it| it.is_alphabetic() || it == '_');
    text.split(' ').filter(is_plain).collect()
}

/// Groups the warnings of each file that have the same key. A warning with no key stands alone.
fn group(warnings: &[(SourceLine, String)], key: impl Fn(&str) -> Option<String>) -> Vec<Group> {
    let mut sorted: Vec<_> = warnings.iter().collect();
    sorted.sort();
    let mut groups = BTreeMap::new();
    for (index, (place, text)) in sorted.into_iter().enumerate() {
        let first = || Group { first: place.clone(), text: text.clone(), count: 0 };
        groups.entry((&place.0, key(text).ok_or(index))).or_insert_with(first).count += 1;
    }
    groups.into_values().collect()
}

/// Logs the largest groups of each kind, and the count of the rest.
fn log_groups<'a>(groups: impl Iterator<Item = &'a Group>, prefix: &str, max_lines: usize) {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    groups.for_each(|group| kinds.entry(kind(&group.text)).or_default().push(group));
    for mut groups in kinds.into_values() {
        groups.sort_by_key(|group| (Reverse(group.count), &group.first));
        let rest = groups.split_off(groups.len().min(max_lines));
        groups.sort_by_key(|group| &group.first);
        for Group { first, text, count } in groups {
            let more = if *count > 1 { format!(" (and at {} more)", count - 1) } else { String::new() };
            log::warn!("{first}: {prefix}{text}{more}");
        }
        if !rest.is_empty() {
            let count: usize = rest.iter().map(|group| group.count).sum();
            log::warn!("... and the like at {count} more places, which --verbose lists");
        }
    }
}
