//! Parses `default.dat` and `gta.dat`, which list the other files that the game loads.

use anyhow::Result;

use super::rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Archive,
    Definitions,
    Collision,
    Placements,
}

/// Returns the kind, line number and path of each listed file. Paths are relative to the game's folder.
pub fn parse(text: &str) -> Result<Vec<(FileKind, usize, String)>> {
    // Each keyword has the index of the field where its path starts. COLFILE has a number before the path.
    const KEYWORDS: [(&str, FileKind, usize); 4] = [
        ("IMG", FileKind::Archive, 1),
        ("IDE", FileKind::Definitions, 1),
        ("COLFILE", FileKind::Collision, 2),
        ("IPL", FileKind::Placements, 1),
    ];
    let (mut files, mut ended) = (Vec::new(), false);
    rows::for_each(text, |row| {
        ended |= row.starts_with("EXIT");
        if let Some(&(_, kind, first)) = KEYWORDS.iter().find(|keyword| !ended && row.starts_with(keyword.0)) {
            row.text(first)?;
            files.push((kind, row.line, row.fields[first..].join(" ")));
        }
        Ok(())
    })?;
    Ok(files)
}
