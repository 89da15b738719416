//! IDE files, which give each model id a name.

use std::collections::BTreeMap;

use anyhow::{Error, Result};

use super::rows::{self, Row};

/// The game takes a model that is drawn from farther than this many metres for scenery, which has no collision.
const SCENERY_DISTANCE: f32 = 300.0;

#[derive(Debug, PartialEq)]
pub struct Definition {
    /// In lower case.
    pub name: String,
    pub is_scenery: bool,
}

#[derive(Default)]
pub struct Ide {
    /// A later definition of an id replaces an earlier one.
    pub definitions: BTreeMap<u16, Definition>,
    /// The rows that define nothing, each with its line and the reason. Working mods have them, to reserve ids.
    pub skipped: Vec<(usize, Error)>,
}

pub fn parse(text: &str) -> Result<Ide> {
    let mut file = Ide::default();
    rows::in_sections(text, &["objs", "tobj", "anim", "weap", "hier"], |section, row| {
        match definition(section, row) {
            Ok(definition) => file.definitions.extend([definition]),
            Err(reason) => file.skipped.push((row.line, reason)),
        }
        Ok(())
    })?;
    Ok(file)
}

fn definition(section: &str, row: &Row<'_>) -> Result<(u16, Definition)> {
    let (id, name) = (row.integer(0)?, row.text(1)?.to_ascii_lowercase());
    let [distance] = match section {
        // An older form of row counts its distances first.
        "objs" | "tobj" if row.floats::<1>(3)?[0] < 4.0 && row.fields.len() > 5 => row.floats(4)?,
        "objs" | "tobj" => row.floats(3)?,
        "anim" => row.floats(4)?,
        _ => [0.0],
    };
    Ok((id, Definition { name, is_scenery: distance > SCENERY_DISTANCE }))
}
