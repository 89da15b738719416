//! Chooses the placements that a player collides with, from the text IPLs and the binary streams named after them.

use std::collections::BTreeSet;
use std::fmt::Display;

use a3dnav_mapping::text::decode;
use anyhow::Result;

use super::folder::{ArchivedFile, Folder};
use super::ide::SCENERY_DISTANCE;
use super::ipl::{self, Instance, Row};
use super::lists::FileKind;
use super::{Definitions, samp, warn_of_rows};
use crate::input::files;
use crate::world_db::Placement;

/// The most models that one warning names.
const MAX_NAMES: usize = 30;

/// Where an instance comes from, which decides whether it has collision.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    TextRow,
    /// A text row that another placement names as its low-detail version.
    Lod,
    Stream,
}

pub fn read(
    folder: &Folder,
    definitions: &Definitions,
    has_collision: impl Fn(u16) -> bool,
    keep_distant: bool,
) -> Result<Vec<Placement>> {
    let instances = instances(folder)?;
    let lod_models: BTreeSet<_> = instances.iter().filter(|it| it.1 == Origin::Lod).map(|it| it.0.model).collect();
    let (mut placements, mut undefined, mut distant) = (Vec::new(), Vec::new(), Vec::new());
    let (mut lods, mut hollow) = (0, 0);
    for (Instance { model: id, interior, position, inverse_rotation, .. }, origin) in instances {
        let Some((&model, definition)) = u16::try_from(id).ok().and_then(|id| definitions.get_key_value(&id)) else {
            undefined.push(id);
            continue;
        };
        let is_distant = origin == Origin::TextRow && definition.is_scenery;
        let may_be_ground = has_collision(model) && !lod_models.contains(&id);
        if origin == Origin::Lod || is_distant && !(keep_distant && may_be_ground) {
            lods += 1;
            distant.extend((is_distant && may_be_ground).then_some(&definition.name));
        } else if has_collision(model) {
            placements.push(Placement { model, interior, position, inverse_rotation });
        } else {
            hollow += 1;
        }
    }
    log::info!("Placements left out as LODs and distant scenery: {lods}");
    log::info!("Placements of models with no collision: {}", hollow + undefined.len());
    if !distant.is_empty() {
        log::warn!(
            "Placements left out because their models are drawn from beyond {SCENERY_DISTANCE} m, though they have \
             collision and are nobody's LOD (--keep distant keeps them): {}",
            count_and_name(&distant)
        );
    }
    if !undefined.is_empty() {
        log::warn!("Placements left out because no IDE defines their models: {}", count_and_name(&undefined));
    }
    Ok(placements)
}

/// Takes the model of each placement.
fn count_and_name<T: Ord + Display>(models: &[T]) -> String {
    let different = BTreeSet::from_iter(models);
    let names: Vec<_> = different.iter().take(MAX_NAMES).map(ToString::to_string).collect();
    let more =
        if different.len() > MAX_NAMES { format!(" and {} more", different.len() - MAX_NAMES) } else { String::new() };
    format!("{}, of {}{more}", models.len(), names.join(", "))
}

/// The IPLs of missions belong to no text IPL, so none is loaded but the one that SA-MP switches on.
fn instances(folder: &Folder) -> Result<Vec<(Instance, Origin)>> {
    let mut instances = Vec::new();
    for path in folder.listed(FileKind::Placements) {
        let rows = readable(files::read_text(path, ipl::text)?, &path.display().to_string());
        let prefix =
            [&path.file_stem().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase()[..], b"_stream"].concat();
        let mut streamed = Vec::new();
        for file in folder.archived.iter().filter(|it| it.name().starts_with(&prefix) && it.name().ends_with(b".ipl")) {
            streamed.extend(in_archive(file)?);
        }

        let mut origins = vec![Origin::TextRow; rows.len()];
        let mut out_of_range = 0;
        for row in rows.iter().flatten().chain(&streamed).filter_map(|instance| instance.lod_row) {
            origins.get_mut(row as usize).map_or_else(|| out_of_range += 1, |origin| *origin = Origin::Lod);
        }
        if out_of_range > 0 {
            log::warn!("{}: placements that name a LOD beyond its {} rows: {out_of_range}", path.display(), rows.len());
        }
        instances.extend(rows.into_iter().zip(origins).filter_map(|(row, origin)| Some((row?, origin))));
        instances.extend(streamed.into_iter().map(|instance| (instance, Origin::Stream)));
    }
    if let Some(factory) = folder.archived.iter().find(|file| file.name() == samp::FACTORY_IPL) {
        instances.retain(|(instance, _)| instance.model != samp::RUIN);
        instances.extend(in_archive(factory)?.map(|instance| (instance, Origin::Stream)));
    }
    Ok(instances)
}

fn in_archive(file: &ArchivedFile) -> Result<impl Iterator<Item = Instance>> {
    Ok(readable(file.read(ipl::in_archive)?, &decode(file.name())).into_iter().flatten())
}

/// Warns of the rows that cannot be read, and leaves `None` in their places.
fn readable(rows: Vec<Row>, file: &str) -> Vec<Option<Instance>> {
    let mut skipped = Vec::new();
    let instance = |Row { line, instance }| instance.map_err(|reason| skipped.push((line, reason))).ok();
    let instances = rows.into_iter().map(instance).collect();
    warn_of_rows(file, "places nothing", &skipped);
    instances
}
