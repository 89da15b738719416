//! Reads the markers of the text IPLs' `enex` sections, and pairs them into doors as the game does.

use std::path::Path;

use a3dnav::{Door, Link, Point};
use anyhow::{Result, ensure};

use super::folder::text_placements;
use super::{rows, warn_of_rows};
use crate::input::files;

/// A marker with this flag pairs with the first marker of the same name that lacks the flag.
const SEEKS_PARTNER: u32 = 4;
/// A marker with no partner leads to its own exit. An exit this many metres away or less is only where players come out.
const LEAST_TELEPORT: f32 = 10.0;

#[derive(Clone, Debug)]
struct Marker {
    position: Point,
    /// Where a player appears who comes out at this marker.
    exit: Point,
    interior: i32,
    seeks_partner: bool,
    /// In lower case.
    name: String,
}

/// The doors of the game's folder.
pub fn read(root: &Path) -> Result<Vec<Link>> {
    ensure!(root.is_dir(), "cannot read doors from {}: it is no folder", root.display());
    let mut markers = Vec::new();
    for path in &text_placements(root)? {
        let mut skipped = Vec::new();
        files::read_text(path, |text| {
            rows::in_sections(text, &["enex"], |_, row| {
                parse_row(row).map_or_else(|reason| skipped.push((row.line, reason)), |marker| markers.push(marker));
                Ok(())
            })
        })?;
        warn_of_rows(&path.display().to_string(), "marks no door", &skipped);
    }
    Ok(pair(&markers))
}

fn parse_row(row: &rows::Row<'_>) -> Result<Marker> {
    // The name is quoted, and may hold spaces. Four numbers follow it.
    let count = row.fields.len();
    ensure!(count >= 18, "a marker has 18 fields, but this has {count}");
    let name = row.fields[13..count - 4].join(" ");
    ensure!(name.len() >= 2 && name.starts_with('"') && name.ends_with('"'), "field 14 is not a name in quotes");
    Ok(Marker {
        position: row.floats(0)?.into(),
        exit: row.floats(7)?.into(),
        interior: row.integer(11)?,
        seeks_partner: row.integer::<u32>(12)? & SEEKS_PARTNER != 0,
        name: name.to_ascii_lowercase(),
    })
}

fn pair(markers: &[Marker]) -> Vec<Link> {
    let partner_of = |marker: &Marker| {
        markers.iter().position(|other| marker.seeks_partner && !other.seeks_partner && other.name == marker.name)
    };
    let partners: Vec<_> = markers.iter().map(partner_of).collect();
    let doors = markers.iter().zip(&partners).enumerate().filter_map(|(index, (marker, partner))| {
        let door = |from, to, interiors| {
            let mut door = Door::default();
            door.interiors = interiors;
            Link::door(from, to, door)
        };
        let Some(other) = partner.map(|partner| &markers[partner]) else {
            let mut teleport = door(marker.position, marker.exit, [marker.interior; 2]);
            teleport.one_way = true;
            let is_far = marker.position.distance(marker.exit) > LEAST_TELEPORT;
            return (is_far && !partners.contains(&Some(index))).then_some(teleport);
        };
        let [outer, inner] =
            if other.interior == 0 && marker.interior != 0 { [other, marker] } else { [marker, other] };
        Some(door(outer.exit, inner.exit, [outer.interior, inner.interior]))
    });
    doors.collect()
}
