//! Finds files by the names that Windows programs give them.

use std::fs;
use std::path::{Path, PathBuf};

/// What `name` means inside `folder`, with either kind of slash and in any case. An exact match wins, then the first.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    name.split(['/', '\\']).filter(|part| !part.is_empty()).try_fold(folder.to_owned(), |folder, part| {
        let exact = folder.join(part);
        if exact.exists() {
            return Some(exact);
        }
        let listed = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { &folder }).ok()?;
        let names = listed.flatten().map(|entry| entry.file_name());
        Some(folder.join(names.filter(|name| name.eq_ignore_ascii_case(part)).min()?))
    })
}
