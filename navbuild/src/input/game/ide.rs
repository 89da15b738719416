//! Parses IDE files, which give each model id a name and a draw distance.

use std::collections::BTreeMap;

use anyhow::{Error, Result};

use super::rows::{self, Row};

/// The game treats a model with a longer draw distance, in metres, as distant scenery that has no collision.
pub const SCENERY_DISTANCE: f32 = 300.0;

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
    /// The line and the reason of each row that defines nothing. Working mods have such rows, to reserve ids.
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
        // An older form of row has the number of draw distances before the distances themselves.
        "objs" | "tobj" if row.floats::<1>(3)?[0] < 4.0 && row.fields.len() > 5 => row.floats(4)?,
        "objs" | "tobj" => row.floats(3)?,
        "anim" => row.floats(4)?,
        _ => [0.0],
    };
    Ok((id, Definition { name, is_scenery: distance > SCENERY_DISTANCE }))
}
