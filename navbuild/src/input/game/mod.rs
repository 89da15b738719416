//! Reads the folder of GTA San Andreas by the rules of the game and of SA-MP's client.

mod folder;
pub mod ide;
pub mod img;
pub mod ipl;
pub mod lists;
pub mod paths;
mod rows;
pub mod tables;

use std::collections::BTreeMap;
use std::path::Path;

use a3dnav::scenery::Collision;
use a3dnav_mapping::binary::FileSlice;
use a3dnav_mapping::col;
use a3dnav_mapping::text::quoted;
use anyhow::{Result, ensure};

use super::files;
use crate::world_db::{Node, Placement, WorldDb};
use folder::Folder;
use ide::Definition;
use ipl::Instance;
use lists::FileKind;

type Definitions = BTreeMap<u16, Definition>;

/// How much of the game to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Collision, placements and water, which are all that a bake needs.
    Geometry,
    /// Also the surface table and the path graphs, which a saved `world.db` must have.
    Everything,
}

/// Reads the game's folder as a database.
pub fn read(root: &Path, scope: Scope) -> Result<WorldDb> {
    let folder = Folder::open(root)?;
    let mut definitions = Definitions::new();
    for path in folder.listed(FileKind::Definitions) {
        let file = files::read_text(path, ide::parse)?;
        for (line, reason) in file.skipped {
            log::warn!("{}:{line}: this row defines no model: {reason:#}", path.display());
        }
        definitions.extend(file.definitions);
    }
    let mut game = WorldDb::default();
    let dynamics = files::read_text(&folder.require("data/object.dat")?, tables::dynamics)?;
    for (id, collision) in collisions(&folder, &definitions)? {
        game.models.insert(id, (collision, dynamics.get(&definitions[&id].name).copied()));
    }
    log::info!("Models with collision: {} of {}", game.models.len(), definitions.len());

    let instances = instances(&folder, &definitions)?;
    game.placements.extend(instances.iter().filter_map(
        |&Instance { model, interior, position, inverse_rotation, .. }| {
            let model = model.try_into().ok().filter(|id| game.models.contains_key(id))?;
            Some(Placement { model, interior, position, inverse_rotation })
        },
    ));
    log::info!("Placements of models with no collision: {}", instances.len() - game.placements.len());

    game.water = files::read_text(&folder.require("data/water.dat")?, tables::water)?;
    if scope == Scope::Everything {
        game.surfaces = files::read_text(&folder.require("data/surfinfo.dat")?, tables::surfaces)?;
        game.graphs = graphs(&folder)?;
    }
    Ok(game)
}

/// The collision of each model id. If a model has two, the one loaded later wins.
fn collisions(folder: &Folder, definitions: &Definitions) -> Result<BTreeMap<u16, Collision>> {
    let by_name: BTreeMap<_, _> = definitions.iter().map(|(&id, definition)| (&definition.name, id)).collect();
    let mut collisions = BTreeMap::new();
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
        }
        Ok(())
    };
    for path in folder.listed(FileKind::Collision) {
        files::read(path, |bytes| add(col::in_file(FileSlice::of_file(bytes))?))?;
    }
    for archived in folder.archived.iter().filter(|archived| archived.name().ends_with(b".col")) {
        archived.read(|entry| add(col::in_archive(entry)?))?;
    }
    collisions.retain(|_, collision| !collision.is_empty());
    Ok(collisions)
}

/// The placements of each text IPL and of the binary streams named after it, without LODs and distant scenery.
///
/// The IPLs of missions belong to no text IPL, so they are never loaded.
fn instances(folder: &Folder, definitions: &Definitions) -> Result<Vec<Instance>> {
    let is_scenery =
        |id: i32| u16::try_from(id).ok().and_then(|id| definitions.get(&id)).is_some_and(|it| it.is_scenery);
    let (mut instances, mut lod_count) = (Vec::new(), 0);
    for path in folder.listed(FileKind::Placements) {
        let rows = files::read_text(path, ipl::text)?;
        let prefix =
            [&path.file_stem().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase()[..], b"_stream"].concat();
        let mut streamed = Vec::new();
        for archived in
            folder.archived.iter().filter(|it| it.name().starts_with(&prefix) && it.name().ends_with(b".ipl"))
        {
            streamed.extend(archived.read(ipl::in_archive)?);
        }

        let mut is_kept: Vec<_> = rows.iter().map(|row| !is_scenery(row.model)).collect();
        let mut out_of_range = 0;
        for row in rows.iter().chain(&streamed).filter_map(|instance| instance.lod_row) {
            is_kept.get_mut(row as usize).map_or_else(|| out_of_range += 1, |is_kept| *is_kept = false);
        }
        if out_of_range > 0 {
            log::warn!("{}: placements that name a LOD beyond its {} rows: {out_of_range}", path.display(), rows.len());
        }
        lod_count += is_kept.iter().filter(|&&is_kept| !is_kept).count();
        instances.extend(rows.into_iter().zip(is_kept).filter_map(|(row, is_kept)| is_kept.then_some(row)));
        instances.extend(streamed);
    }
    log::info!("Placements left out as LODs and distant scenery: {lod_count}");
    Ok(instances)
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
