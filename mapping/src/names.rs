//! Resolves paths as Windows does: ignoring case, and with either kind of slash.

use std::fs;
use std::path::{Path, PathBuf};

/// Resolves `name` inside `folder`. For each component an exact match wins, then the first match in sorted order.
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
