//! Tells the kind of each map file from its content, and parses it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::PathBuf;

use a3dnav_diagnosis::state;
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::map::Map;
use a3dnav_mapping::pawn::{self, Declarations};
use a3dnav_mapping::text;
use anyhow::{Context, Result, ensure};

use super::selection::{self, MapFile};
use super::{ipl, mta, saved_state};
use crate::input::files;
use crate::input::game::ipl as game_ipl;

const MAX_BYTES: usize = 64 << 20;
const NOT_A_MAP: &str = "it is neither Pawn source, a map of MTA nor an IPL, nor a saved state";

/// The bytes of a file, as far as they can be told apart before parsing.
enum Content<'a> {
    Text(Cow<'a, str>),
    /// Text but for its NUL characters, and the error that says so.
    TextWithNuls(Cow<'a, str>, anyhow::Error),
    BinaryIpl,
    OtherBinary,
}

impl<'a> Content<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self> {
        // Models, textures and compiled scripts start with small 32-bit numbers. They can add up to gigabytes, so they
        // are skipped unread, as is anything else that is too large for a map and is not text.
        let start = |length: usize| &bytes[..bytes.len().min(length)];
        let is_ipl = game_ipl::is_binary(bytes);
        let is_too_large = bytes.len() > MAX_BYTES;
        if !is_ipl
            && (start(64).windows(3).any(|it| it == [0; 3]) || is_too_large && text::from_file(start(4096)).is_err())
        {
            return Ok(Self::OtherBinary);
        }
        ensure!(!is_too_large, "it has {} bytes, and the limit for a map is 64 MiB", bytes.len());
        if is_ipl {
            return Ok(Self::BinaryIpl);
        }
        let text = text::decode(bytes);
        Ok(match text::refuse_nuls(&text) {
            Ok(()) => Self::Text(text),
            Err(reason) => Self::TextWithNuls(text, reason),
        })
    }
}

/// Parses a text that stands alone. `None` for XML that has nothing to do with mapping.
pub fn parse(text: &str) -> Result<Option<Map>> {
    parse_with(text, pawn::parse)
}

fn is_pawn(text: &str) -> bool {
    !mta::is_xml(text) && !state::has_signature(text) && !game_ipl::is_text(text)
}

fn parse_with(text: &str, parse_pawn: impl FnOnce(&str) -> Result<Map>) -> Result<Option<Map>> {
    if is_pawn(text) {
        parse_pawn(text).map(Some)
    } else if state::has_signature(text) {
        saved_state::parse(text).map(Some)
    } else if mta::is_xml(text) {
        Ok(mta::parse(text)?.or_else(|| Some(pawn::report_lookalikes(text)).filter(|map| *map != Map::default())))
    } else {
        Ok(Some(ipl::to_map(game_ipl::text(text)?)))
    }
}

/// A file in a folder that is no map gives an empty map, since folders hold all kinds. A named one is an error.
fn parse_file(file: &MapFile, bytes: &[u8], declarations: &Declarations) -> Result<Map> {
    let map = match Content::of(bytes)? {
        // A server's folder holds the sources of the same objects, and a state may be out of date.
        Content::Text(text) if !file.is_named && state::has_signature(&text) => {
            log::info!("{} is a saved state, which is read only if --map names it", file.path.display());
            None
        }
        Content::Text(text) => {
            parse_with(&text, |text| pawn::parse_among(declarations, &file.path.to_string_lossy(), text))?
        }
        Content::BinaryIpl => Some(ipl::to_map(game_ipl::in_archive(FileSlice::of_file(bytes))?)),
        Content::TextWithNuls(_, reason) if file.is_named => return Err(reason.context(NOT_A_MAP)),
        // Nothing is taken from such a file, but one that has mapping between its NULs was meant as a map.
        Content::TextWithNuls(text, reason) => {
            let found = parse(&text.replace('\0', "")).ok().flatten();
            found.filter(|map| map.objects.len() + map.removals.len() + map.models.len() > 0).map(|_| {
                let line = text::lines(&text).find(|(_, line)| line.contains('\0')).map_or(1, |(number, _)| number);
                Map { unreadable: vec![(line, format!("the whole file, since {reason}"))], ..Map::default() }
            })
        }
        Content::OtherBinary => None,
    };
    if file.is_named { map.context(NOT_A_MAP) } else { Ok(map.unwrap_or_default()) }
}

/// Reads each file that contains any mapping. A damaged file in a folder gives a map that reports the damage at line 0.
pub fn read(paths: &[PathBuf], excluded: &[String]) -> Result<Vec<(MapFile, Map)>> {
    let (files, mut declarations) = (selection::list(paths, excluded)?, Declarations::default());
    let mut roots_with_globals = BTreeSet::new();
    for file in &files {
        // The second reading meets the same errors, and reports them.
        let has_globals = files::read(&file.path, |bytes| match Content::of(bytes)? {
            Content::Text(text) if is_pawn(&text) => declarations.add(&file.path.to_string_lossy(), &text),
            _ => Ok(false),
        });
        if has_globals.unwrap_or(false) {
            roots_with_globals.extend(file.roots.iter().copied());
        }
    }
    let mut maps = Vec::new();
    for file in files {
        let map = match files::read(&file.path, |bytes| parse_file(&file, bytes, &declarations)) {
            Err(error) if !file.is_named => {
                // The first cause only names the file.
                let causes = Vec::from_iter(error.chain().skip(1).map(ToString::to_string)).join(": ");
                Map { unreadable: vec![(0, format!("the whole file: {causes}"))], ..Map::default() }
            }
            read => read?,
        };
        if map != Map::default() {
            maps.push((file, map));
        }
    }
    // A path may be given only for the constants that the others use.
    let mut useful = if maps.is_empty() { BTreeSet::new() } else { roots_with_globals };
    useful.extend(maps.iter().flat_map(|(file, _)| &file.roots));
    for (_, path) in paths.iter().enumerate().filter(|(root, _)| !useful.contains(root)) {
        log::warn!("{} holds no objects, removals or models", path.display());
    }
    Ok(maps)
}
