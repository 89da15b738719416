//! A server's own mapping: the objects that it adds to the game's, and those that it removes.

mod mta;
mod report;
pub mod sources;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use a3dnav::scenery::{Object, Omission, Scenery, Template};
use a3dnav_mapping::map::{self, CustomModel, Map, is_in_world};
pub use a3dnav_mapping::models;
use a3dnav_mapping::models::NoCollision;
use a3dnav_mapping::names;
use anyhow::{Context, Result};

use super::files;
pub use report::Report;
use report::{MissingCollision, SourceLine};

pub struct Mapping {
    maps: Vec<(PathBuf, Map)>,
    /// The folders given with `--map`, which are also searched for model files.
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
            report.leave_out(map.non_colliding, "their collisions are switched off");
            report
                .unreadable
                .extend(map.unreadable.iter().map(|(line, why)| (SourceLine::new(file, *line), why.clone())));
            for (text, &(line, count)) in &map.notices {
                report.notices.push((SourceLine::new(file, line), format!("{text}{}", report::and_more(count))));
            }
        }
        let folders = paths.iter().filter(|path| path.is_dir()).cloned().collect();
        Ok(Self { maps, folders, virtual_world, report })
    }

    pub fn apply_to(self, scenery: &mut Scenery) -> Result<Report> {
        let Self { maps, folders, virtual_world, mut report } = self;
        for removal in maps.iter().flat_map(|(_, map)| &map.removals) {
            let matches = removal.buildings().filter(|&buildings| scenery.remove(buildings)).count();
            report.unmatched_removals += usize::from(matches == 0);
        }
        report.removed = scenery.removed().iter().filter(|&&is_removed| is_removed).count();

        let custom = custom_models(&maps, &mut report);
        // Adds a custom model to the scenery if needed. Returns the reason if the model has no collision.
        let define = |scenery: &mut Scenery, id: i32| -> Result<Option<String>> {
            Ok(match custom.get(&id) {
                Some((file, model)) if !is_in_world(&model.worlds, virtual_world) => {
                    Some(format!("{} adds it to another virtual world only", SourceLine::new(file, model.line)))
                }
                Some((file, model)) => {
                    read_model(&model.file, file, &folders)?.map(|template| scenery.define(id, template)).err()
                }
                None if id < 0 => Some("no AddSimpleModel that could be read adds it".to_owned()),
                None if !scenery.has_database() => Some("the input holds none of the game's models".to_owned()),
                None => scenery.template(id).is_none().then(|| "the input has none for it".to_owned()),
            })
        };

        let mut missing_reasons = BTreeMap::new();
        for (file, object) in maps.iter().flat_map(|(file, map)| map.objects.iter().map(move |object| (file, object))) {
            let &map::Object { line, model, position, angles, ref worlds } = object;
            let place = || SourceLine::new(file, line);
            if !is_in_world(worlds, virtual_world) {
                report.leave_out(1, "they are in another virtual world than --map-world");
                continue;
            }
            let context = || format!("{}: model {model}", place());
            let missing_reason = match missing_reasons.entry(model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(define(scenery, model).with_context(context)?),
            };
            let placed = match missing_reason {
                Some(_) => Err(Omission::Hollow),
                None => scenery.place(Object { model, position, angles }),
            };
            match placed {
                Ok(()) => report.placed += 1,
                Err(Omission::Hollow) => {
                    let missing_collision = || MissingCollision {
                        first: place(),
                        objects: 0,
                        reason: missing_reason.clone().unwrap_or_default(),
                    };
                    report.missing_collision.entry(model).or_insert_with(missing_collision).objects += 1;
                }
                Err(Omission::Door) => report.leave_out(1, "they are doors that swing"),
                Err(Omission::Loose) => report.leave_out(1, "they are loose"),
                Err(Omission::Refused(error)) => report.unreadable.push((place(), error.to_string())),
            }
        }
        Ok(report)
    }
}

/// Reads the model in the file `name`. The inner error says why it has no collision; the outer means a damaged file.
///
/// `name` is looked up in the folder of `added_in`, then in `folders`, then in any `models` folder above `added_in`.
fn read_model(name: &str, added_in: &Path, folders: &[PathBuf]) -> Result<Result<Template, String>> {
    let source = std::path::absolute(added_in)?;
    let servers = source.ancestors().skip(1).filter_map(|folder| names::find(folder, "models"));
    let folders = added_in.parent().into_iter().chain(folders.iter().map(PathBuf::as_path)).map(Path::to_owned);
    Ok(match models::collision(name, folders.chain(servers), |path| files::read(path, models::parse))? {
        Ok(collision) => Ok(Template::custom(collision)?),
        Err(NoCollision::NoFile) => Err(format!("its file {name} was not found; name the folder of models with --map")),
        Err(NoCollision::NoShapes(reason)) => Err(reason),
    })
}

/// The custom models by id, each with the file that adds it. If two have one id, the first wins.
fn custom_models<'a>(maps: &'a [(PathBuf, Map)], report: &mut Report) -> BTreeMap<i32, (&'a Path, &'a CustomModel)> {
    let mut models = BTreeMap::new();
    for (file, map) in maps {
        for model in &map.models {
            let &mut (first_file, first) = models.entry(model.id).or_insert((file.as_path(), model));
            if first.file != model.file {
                let notice =
                    format!("model {} is taken from {} instead", model.id, SourceLine::new(first_file, first.line));
                report.notices.push((SourceLine::new(file, model.line), notice));
            }
        }
    }
    models
}
