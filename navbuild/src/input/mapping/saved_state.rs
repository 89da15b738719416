//! Reads the objects and removals of a server's saved state as a map.

use std::collections::BTreeMap;

use a3dnav::scenery::Buildings;
use a3dnav_diagnosis::state::State;
use a3dnav_mapping::map::{CustomModel, Map, Object, Removal};
use anyhow::Result;

pub fn parse(text: &str) -> Result<Map> {
    let State { mapping, object_lines, model_lines, .. } = State::parse(text)?;
    let mut map = Map::default();
    // An object of several virtual worlds has a line for each.
    let mut indices = BTreeMap::new();
    for (saved, line) in mapping.objects.into_iter().zip(object_lines) {
        if saved.obstacle.is_some() {
            map.moving += 1;
            continue;
        }
        let a3dnav::scenery::Object { model, position, angles } = saved.object;
        let index = *indices.entry(saved.name).or_insert_with(|| {
            map.objects.push(Object { line, model, position, angles, worlds: Vec::new(), moved_as: None });
            map.objects.len() - 1
        });
        map.objects[index].worlds.push(saved.world);
    }
    for saved in mapping.removals {
        let buildings @ Buildings { model, centre, radius, interior } = saved.buildings;
        if saved.restores {
            map.restorals.push((map.removals.len(), buildings));
        } else {
            map.removals.push(Removal { model, lod_model: None, centre, radius, interior });
        }
    }
    let models = mapping.model_files.into_iter().zip(model_lines.into_values());
    map.models = models.map(|((id, (file, worlds)), line)| CustomModel { line, id, file, worlds }).collect();
    Ok(map)
}
