//! `default.dat` and `gta.dat`, which name the other files.

use anyhow::Result;

use super::rows;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Archive,
    Definitions,
    Collision,
    Placements,
}

/// Each file with its line and its name, which starts at the game's folder.
pub fn parse(text: &str) -> Result<Vec<(Kind, usize, String)>> {
    // A number comes between COLFILE and its file.
    const KEYWORDS: [(&str, Kind, usize); 4] = [
        ("IMG", Kind::Archive, 1),
        ("IDE", Kind::Definitions, 1),
        ("COLFILE", Kind::Collision, 2),
        ("IPL", Kind::Placements, 1),
    ];
    let (mut files, mut ended) = (Vec::new(), false);
    rows::each(text, |row| {
        ended |= row.starts_with("EXIT");
        if let Some(&(_, kind, first)) = KEYWORDS.iter().find(|keyword| !ended && row.starts_with(keyword.0)) {
            row.text(first)?;
            files.push((kind, row.line, row.fields[first..].join(" ")));
        }
        Ok(())
    })?;
    Ok(files)
}
