//! A server's own mapping: the objects that it adds to the game's, and those that it removes.

mod mta;
mod report;
pub mod sources;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use a3dnav::scenery::{Object, Omission, Scenery, Template};
pub use a3dnav_mapping::models;
use a3dnav_mapping::{map, pawn};
use anyhow::{Context, Result};

use super::files;
use map::{CustomModel, Map, is_in_world};
use models::Lack;
pub use report::Report;
use report::{Hollow, Place};

pub struct Mapping {
    maps: Vec<(PathBuf, Map)>,
    /// Those that were named, where the files of models may lie.
    folders: Vec<PathBuf>,
    virtual_world: i32,
    report: Report,
}

impl Mapping {
    pub fn read(paths: &[PathBuf], virtual_world: i32) -> Result<Self> {
        let maps = sources::read(paths)?;
        let mut report = Report { files: maps.len(), ..Report::default() };
        for (file, map) in &maps {
            report.removals += map.removals.len();
            report.leave_out(map.attached, "they are attached to something");
            report.leave_out(map.intangible, "their collisions are switched off");
            report.unreadable.extend(map.unreadable.iter().map(|(line, why)| (Place::new(file, *line), why.clone())));
            for (text, &(line, count)) in &map.notices {
                report.notices.push((Place::new(file, line), format!("{text}{}", report::more(count))));
            }
        }
        let folders = paths.iter().filter(|path| path.is_dir()).cloned().collect();
        Ok(Self { maps, folders, virtual_world, report })
    }

    pub fn apply_to(self, scenery: &mut Scenery) -> Result<Report> {
        let Self { maps, folders, virtual_world, mut report } = self;
        for removal in maps.iter().flat_map(|(_, map)| &map.removals) {
            let matches = removal.buildings().filter(|&buildings| scenery.remove(buildings)).count();
            report.idle_removals += usize::from(matches == 0);
        }
        report.removed = scenery.removed().iter().filter(|&&is_removed| is_removed).count();

        let custom = custom_models(&maps, &mut report);
        // Gives the reason why a model has no collision, if it has none.
        let define = |scenery: &mut Scenery, id: i32| -> Result<Option<String>> {
            Ok(match custom.get(&id) {
                Some((file, model)) if !is_in_world(&model.worlds, virtual_world) => {
                    Some(format!("{} adds it to another virtual world only", Place::new(file, model.line)))
                }
                Some((file, model)) => {
                    read_model(&model.file, file, &folders)?.map(|template| scenery.define(id, template)).err()
                }
                None if id < 0 => Some("no AddSimpleModel that could be read adds it".to_owned()),
                None if !scenery.has_database() => Some("the input holds none of the game's models".to_owned()),
                None => scenery.template(id).is_none().then(|| "the input has none for it".to_owned()),
            })
        };

        let mut lacks = BTreeMap::new();
        for (file, object) in maps.iter().flat_map(|(file, map)| map.objects.iter().map(move |object| (file, object))) {
            let &map::Object { line, model, position, angles, ref worlds } = object;
            let place = || Place::new(file, line);
            if !is_in_world(worlds, virtual_world) {
                report.leave_out(1, "they are in another virtual world than --map-world");
                continue;
            }
            let blame = || format!("{}: model {model}", place());
            let lack = match lacks.entry(model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(define(scenery, model).with_context(blame)?),
            };
            match if lack.is_some() { Err(Omission::Hollow) } else { scenery.place(Object { model, position, angles }) }
            {
                Ok(()) => report.placed += 1,
                Err(Omission::Hollow) => {
                    let hollow = || Hollow { first: place(), objects: 0, reason: lack.clone().unwrap_or_default() };
                    report.hollow.entry(model).or_insert_with(hollow).objects += 1;
                }
                Err(Omission::Door) => report.leave_out(1, "they are doors that swing"),
                Err(Omission::Loose) => report.leave_out(1, "they are loose"),
                Err(Omission::Refused(error)) => report.unreadable.push((place(), error.to_string())),
            }
        }
        Ok(report)
    }
}

/// The model in the file `name`, or why it has no collision. An error is a damaged file.
///
/// The name starts at the folder of the file that adds the model, at one of `folders`, or at the server's `models`.
fn read_model(name: &str, added_in: &Path, folders: &[PathBuf]) -> Result<Result<Template, String>> {
    let source = std::path::absolute(added_in)?;
    let servers = source.ancestors().skip(1).filter_map(|folder| files::find(folder, "models"));
    let folders = added_in.parent().into_iter().chain(folders.iter().map(PathBuf::as_path)).map(Path::to_owned);
    Ok(match models::collision(name, folders.chain(servers), |path| files::read(path, models::parse))? {
        Ok(collision) => Ok(Template::custom(collision)?),
        Err(Lack::NoFile) => Err(format!("its file {name} was not found; name the folder of models with --map")),
        Err(Lack::NoShapes(reason)) => Err(reason),
    })
}

/// By id, each with the file that adds it. Of two with one id, the first counts.
fn custom_models<'a>(maps: &'a [(PathBuf, Map)], report: &mut Report) -> BTreeMap<i32, (&'a Path, &'a CustomModel)> {
    let mut models = BTreeMap::new();
    for (file, map) in maps {
        for model in &map.models {
            let &mut (first_file, first) = models.entry(model.id).or_insert((file.as_path(), model));
            if first.file != model.file {
                let notice = format!("model {} is taken from {} instead", model.id, Place::new(first_file, first.line));
                report.notices.push((Place::new(file, model.line), notice));
            }
        }
    }
    models
}
