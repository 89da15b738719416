//! A server's own mapping: the objects that it adds to the game's, and those that it removes.

pub mod map;
pub mod models;
mod mta;
mod pawn;
mod report;
pub mod sources;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::{Path, PathBuf};

use a3dnav::{Database, DatabaseOptions, Mobility, ModelId, Placement, Pose, World};
use anyhow::{Context, Result};

use map::{ANY, CustomModel, Map, Removal, is_in_world};
pub use report::Report;
use report::{Hollow, Place};

pub struct Mapping {
    maps: Vec<(PathBuf, Map)>,
    /// Those that were named, where the files of models may lie.
    folders: Vec<PathBuf>,
    virtual_world: i32,
    report: Report,
}

/// A model in the world, or why it has no collision.
type Stored = Result<(ModelId, Mobility), String>;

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
        report.idle_removals = report.removals;
        let folders = paths.iter().filter(|path| path.is_dir()).cloned().collect();
        Ok(Self { maps, folders, virtual_world, report })
    }

    /// Removals never touch the maps' own objects, as in the game.
    pub fn remove_from(&mut self, database: &mut Database) {
        let removals: Vec<_> = self.maps.iter().flat_map(|(_, map)| &map.removals).collect();
        let mut by_model: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, removal) in removals.iter().enumerate() {
            for model in removal.lod_model.into_iter().chain([removal.model]) {
                by_model.entry(model).or_default().push(index);
            }
        }
        let mut is_idle = vec![true; removals.len()];
        database.retain_placements(|placement| {
            let candidates = [placement.model, ANY].into_iter().filter_map(|model| by_model.get(&model)).flatten();
            let matches = candidates.filter(|&&index| reaches(removals[index], placement));
            let is_kept = matches.map(|&index| is_idle[index] = false).count() == 0;
            self.report.removed += usize::from(!is_kept);
            is_kept
        });
        self.report.idle_removals = is_idle.iter().filter(|&&is_idle| is_idle).count();
    }

    /// The game's models come from `database`.
    pub fn place(self, world: &mut World, database: Option<&Database>, options: &DatabaseOptions) -> Result<Report> {
        let Self { maps, folders, virtual_world, mut report } = self;
        let custom = custom_models(&maps, &mut report);
        let store = |world: &mut World, id: i32| -> Result<Stored> {
            let found = match (custom.get(&id), database) {
                (Some((file, model)), _) if !is_in_world(&model.worlds, virtual_world) => {
                    Err(format!("{} adds it to another virtual world only", Place::new(file, model.line)))
                }
                (Some((file, model)), _) => {
                    models::collision(&model.file, file, &folders)?.map(|found| (found.to_model(), Mobility::Fixed))
                }
                (None, _) if id < 0 => Err("no AddSimpleModel that could be read adds it".to_owned()),
                (None, None) => Err("the input holds none of the game's models".to_owned()),
                (None, Some(database)) => (database.model(id).map(|(model, mobility)| (model.clone(), mobility)))
                    .ok_or_else(|| "the input has none for it".to_owned()),
            };
            Ok(match found {
                Ok((model, mobility)) => Ok((world.add_model(model)?, mobility)),
                Err(reason) => Err(reason),
            })
        };

        let mut stored = BTreeMap::new();
        for (file, object) in maps.iter().flat_map(|(file, map)| map.objects.iter().map(move |object| (file, object))) {
            let place = || Place::new(file, object.line);
            if !is_in_world(&object.worlds, virtual_world) {
                report.leave_out(1, "they are in another virtual world than --map-world");
                continue;
            }
            let blame = || format!("{}: model {}", place(), object.model);
            match match stored.entry(object.model) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(store(world, object.model).with_context(blame)?),
            } {
                Err(reason) => {
                    let hollow = || Hollow { first: place(), objects: 0, reason: reason.clone() };
                    report.hollow.entry(object.model).or_insert_with(hollow).objects += 1;
                }
                Ok((_, Mobility::Door)) if !options.keep_doors => report.leave_out(1, "they are doors that swing"),
                Ok((_, Mobility::Loose)) if options.omit_loose => report.leave_out(1, "they are loose"),
                Ok((model, _)) => match world.place(*model, Pose::with_angles(object.position, object.angles)) {
                    Ok(()) => report.placed += 1,
                    Err(error) => report.unreadable.push((place(), error.to_string())),
                },
            }
        }
        Ok(report)
    }
}

fn reaches(removal: &Removal, placement: &Placement) -> bool {
    let is_in_interior =
        removal.interior == ANY || placement.interior.is_none_or(|it| i32::from(it) == removal.interior);
    is_in_interior && removal.centre.distance(placement.position) <= removal.radius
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
