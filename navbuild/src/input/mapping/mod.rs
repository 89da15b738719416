//! A server's own mapping: the objects that it adds to the game's, and those that it removes.

mod custom_models;
mod ipl;
mod mta;
mod report;
mod saved_state;
mod selection;
pub mod sources;
mod suspects;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use a3dnav::scenery::{EVERYWHERE, Object, Omission, Scenery, Template, meet};
use a3dnav_mapping::map::{self, Map, is_in_world};
pub use a3dnav_mapping::models;
use anyhow::{Context, Result};

use super::Options;
use custom_models::CustomModels;
pub use report::Report;
use report::{FileCounts, Group, SourceLine};
use selection::MapFile;

pub struct Mapping<'a> {
    maps: Vec<(MapFile, Map)>,
    options: &'a Options,
}

impl<'a> Mapping<'a> {
    pub fn read(options: &'a Options) -> Result<Self> {
        Ok(Self { maps: sources::read(&options.maps, &options.excluded)?, options })
    }

    pub fn apply_to(self, scenery: &mut Scenery) -> Result<Report> {
        let mut report = Report { suspects: suspects::backups(&self.maps), ..Report::default() };
        let count_removed = |scenery: &Scenery| scenery.removed().iter().filter(|&&is_removed| is_removed).count();
        let removed_before = count_removed(scenery);
        for (_, map) in &self.maps {
            for (index, removal) in map.removals.iter().enumerate() {
                let later = map.restorals.iter().filter(|&&(earlier, _)| earlier > index).map(|restoral| restoral.1);
                let matches = removal.buildings().filter(|&it| scenery.remove_except(it, later.clone())).count();
                report.unmatched_removals += usize::from(matches == 0);
            }
        }
        report.removed = count_removed(scenery) - removed_before;

        let custom = CustomModels::new(&self.maps, self.options, &mut report);
        let mut placer = Placer { scenery, options: self.options, custom, templates: BTreeMap::new(), report };
        self.maps.iter().try_for_each(|(file, map)| placer.place_all(file, map))?;
        Ok(placer.report)
    }
}

/// Adds objects to the scenery, and counts what becomes of each.
struct Placer<'a> {
    scenery: &'a mut Scenery,
    options: &'a Options,
    custom: CustomModels<'a>,
    /// Each model that has been asked for, or the reason why it has no collision.
    templates: BTreeMap<i32, Result<Template, String>>,
    report: Report,
}

impl Placer<'_> {
    fn place_all(&mut self, file: &MapFile, map: &Map) -> Result<()> {
        let place = |(line, text): &(usize, String)| (SourceLine::new(&file.path, *line), text.clone());
        let unreadable_before = self.report.unreadable.len();
        let mut placed = Vec::new();
        for object in &map.objects {
            placed.extend(self.place(object, SourceLine::new(&file.path, object.line))?.then_some(object));
        }
        let report = &mut self.report;
        let refused = report.unreadable.len() - unreadable_before;
        report.files.push(FileCounts {
            path: file.path.clone(),
            objects: map.objects.len() - refused + map.attached + map.moving + map.non_colliding + map.lods,
            placed: placed.len(),
            removals: map.removals.len(),
            models: map.models.len(),
            unreadable: map.unreadable.len() + refused,
        });
        report.leave_out(map.attached, "they are attached to something");
        report.leave_out(map.moving, "they were moving when the state was saved");
        report.leave_out(map.non_colliding, "their collisions are switched off");
        report.leave_out(map.lods, "they are LODs");
        report.unreadable.extend(map.unreadable.iter().map(place));
        report.notices.extend(map.notices.iter().map(place));
        placed.retain(|object| object.moved_as.is_some());
        report.suspects.extend(suspects::moved(&placed).as_ref().map(place));
        Ok(())
    }

    /// Returns whether the object is placed.
    fn place(&mut self, object: &map::Object, line: SourceLine) -> Result<bool> {
        let &map::Object { model, position, angles, .. } = object;
        let reason = if !is_in_world(&object.worlds, self.options.map_world) {
            "they are in another virtual world than --map-world"
        } else if object.moved_as.is_some() && self.options.omit_moved {
            "a script moves them"
        } else {
            let template = match self.template(model).with_context(|| format!("{line}: model {model}"))? {
                Ok(template) => template,
                Err(reason) => {
                    let first =
                        || Group { first: line, text: format!("model {model} has no collision: {reason}"), count: 0 };
                    self.report.missing_collision.entry(model).or_insert_with(first).count += 1;
                    return Ok(false);
                }
            };
            let object = Object { model, position, angles };
            let is_inside = self
                .scenery
                .prop(object, template)
                .map(|prop| meet(prop.footprint, self.options.within.unwrap_or(EVERYWHERE)));
            self.report.outside += usize::from(is_inside == Ok(false));
            match is_inside.and_then(|is_inside| if is_inside { self.scenery.place(object) } else { Ok(()) }) {
                Ok(()) => return Ok(true),
                Err(Omission::Refused(error)) => {
                    self.report.unreadable.push((line, error.to_string()));
                    return Ok(false);
                }
                Err(Omission::Door) => "they are doors that swing",
                Err(Omission::Loose) => "they are loose",
                Err(Omission::Hollow) => unreachable!("the scenery has the template"),
            }
        };
        self.report.leave_out(1, reason);
        Ok(false)
    }

    /// Finds a model, and adds it to the scenery if it is a custom one. The inner error says why it has no collision.
    fn template(&mut self, id: i32) -> Result<Result<Template, String>> {
        let entry = match self.templates.entry(id) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(entry) => entry,
        };
        let template = match self.custom.read(id)? {
            Some(custom) => custom.inspect(|template| self.scenery.define(id, template.clone())),
            None if id < 0 => Err("no AddSimpleModel that could be read adds it".to_owned()),
            None if !self.scenery.has_database() => Err("the input holds none of the game's models".to_owned()),
            None => self.scenery.template(id).ok_or_else(|| "the input has none for it".to_owned()),
        };
        Ok(entry.insert(template).clone())
    }
}
