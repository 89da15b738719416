//! Reads the folder of GTA San Andreas by the rules of the game and of SA-MP's client.

pub mod doors;
mod folder;
pub mod ide;
pub mod img;
pub mod ipl;
pub mod lists;
pub mod paths;
mod placements;
mod rows;
pub mod samp;
pub mod tables;

use std::collections::BTreeMap;
use std::path::Path;

use a3dnav::scenery::Collision;
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::col;
use a3dnav_mapping::text::quoted;
use anyhow::{Result, ensure};

use super::files;
use crate::world_db::{Node, WorldDb};
use folder::Folder;
use ide::Definition;
use lists::FileKind;

const OBJECTS: &str = "data/object.dat";
const WATER: &str = "data/water.dat";
const SURFACES: &str = "data/surfinfo.dat";

type Definitions = BTreeMap<u16, Definition>;

/// How much of the game to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Collision, placements and water, which are all that a bake needs.
    Geometry,
    /// Also the surface table and the path graphs, which a saved `world.db` must have.
    Everything,
}

/// Reads the game's folder as a database. `keep_distant` keeps the models that the game takes for distant scenery.
pub fn read(root: &Path, scope: Scope, keep_distant: bool) -> Result<WorldDb> {
    let tables = [OBJECTS, WATER, SURFACES];
    let folder = Folder::open(root, if scope == Scope::Everything { &tables } else { &tables[..2] })?;
    let mut definitions = Definitions::new();
    for path in folder.listed(FileKind::Definitions) {
        let file = files::read_text(path, ide::parse)?;
        warn_of_rows(&path.display().to_string(), "defines no model", &file.skipped);
        definitions.extend(file.definitions);
    }
    let mut game = WorldDb::default();
    let dynamics = files::read_text(&folder.require(OBJECTS)?, tables::dynamics)?;
    for (id, collision) in collisions(&folder, &definitions)? {
        game.models.insert(id, (collision, dynamics.get(&definitions[&id].name).copied()));
    }
    log::info!("Models with collision: {} of {}", game.models.len(), definitions.len());

    game.placements = placements::read(&folder, &definitions, |id| game.models.contains_key(&id), keep_distant)?;
    (game.water, game.pools) = files::read_text(&folder.require(WATER)?, tables::water)?;
    if scope == Scope::Everything {
        game.surfaces = files::read_text(&folder.require(SURFACES)?, tables::surfaces)?;
        game.graphs = graphs(&folder)?;
    }
    Ok(game)
}

/// The collision of each model id. If a model has two, SA-MP's replacement or else the one loaded later wins.
fn collisions(folder: &Folder, definitions: &Definitions) -> Result<BTreeMap<u16, Collision>> {
    let by_name: BTreeMap<_, _> = definitions.iter().map(|(&id, definition)| (&definition.name, id)).collect();
    let (mut collisions, mut of_samp) = (BTreeMap::new(), BTreeMap::new());
    let mut add = |entries: Vec<col::Entry<'_>>| {
        for entry in entries {
            let id_matches = definitions.get(&entry.id).is_some_and(|definition| definition.name == entry.name);
            // Every letter of a Windows code page decodes to U+FFFD, so different names can become equal.
            let is_ambiguous = entry.name.contains(char::REPLACEMENT_CHARACTER)
                && definitions.values().filter(|definition| definition.name == entry.name).count() > 1;
            ensure!(
                id_matches || !is_ambiguous,
                "the name {} is not UTF-8, and fits several models; keep to Latin letters",
                quoted(&entry.name)
            );
            if let Some(id) = if id_matches { Some(entry.id) } else { by_name.get(&entry.name).copied() } {
                collisions.insert(id, entry.collision()?);
            }
            if let Some(id) = samp::replaced_model(&entry.name).filter(|id| definitions.contains_key(id)) {
                of_samp.insert(id, entry.collision()?);
            }
        }
        Ok(())
    };
    for path in folder.listed(FileKind::Collision) {
        files::read(path, |bytes| add(col::in_file(FileSlice::of_file(bytes))?))?;
    }
    for archived in folder.archived.iter().filter(|archived| archived.name().ends_with(b".col")) {
        archived.read(|entry| add(col::in_archive(entry)?))?;
    }
    collisions.append(&mut of_samp);
    collisions.retain(|_, collision| !collision.is_empty());
    Ok(collisions)
}

/// Warns of the rows of a file that were skipped, each with its line and the reason.
fn warn_of_rows(file: &str, effect: &str, rows: &[(usize, anyhow::Error)]) {
    const MAX_LINES: usize = 5;
    for (line, reason) in rows.iter().take(MAX_LINES) {
        log::warn!("{file}:{line}: this row {effect}: {reason:#}");
    }
    if rows.len() > MAX_LINES {
        log::warn!("{file}: more such rows: {}", rows.len() - MAX_LINES);
    }
}

fn graphs(folder: &Folder) -> Result<[Vec<Node>; 2]> {
    let (mut squares, mut missing) = (Vec::new(), 0);
    for name in (0..paths::SQUARES).map(|number| format!("nodes{number}.dat")) {
        squares.push(
            if let Some(archived) = folder.archived.iter().find(|archived| archived.name() == name.as_bytes()) {
                archived.read(paths::parse)?
            } else if let Some(path) = folder.find(&format!("data/paths/{name}")) {
                files::read(&path, |bytes| paths::parse(FileSlice::of_file(bytes)))?
            } else {
                missing += 1;
                paths::Square::default()
            },
        );
    }
    let (graphs, dropped) = paths::join(&squares);
    if missing > 0 {
        log::warn!("Files missing of nodes0.dat to nodes63.dat, whose squares get no paths: {missing}");
    }
    if dropped > 0 {
        log::warn!("Path links left out because they lead to no node: {dropped}");
    }
    log::info!("Path nodes: {} for vehicles, {} for pedestrians", graphs[0].len(), graphs[1].len());
    Ok(graphs)
}
