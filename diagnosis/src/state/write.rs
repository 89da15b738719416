//! Writes a scene as a saved state.

use std::io::Write;
use std::sync::atomic::Ordering;

use a3dnav::{ALL_WORLDS, Id, Overlay, PlainMember, Profile};
use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::record::Record;
use super::{VERSION, fingerprint};
use crate::mapping::{Mapping, Removal, ScriptObject};
use crate::scene::Scene;
use crate::walk::profile_options;

/// `profiles` are the scripts' own, by handle. `area` is the part of the mesh that has been loaded, unless all has.
pub fn write<'a>(
    scene: &Scene,
    profiles: impl Iterator<Item = (i32, &'a Profile)>,
    area: Option<[f32; 4]>,
    out: &mut impl Write,
) -> Result<()> {
    let header = Record::Header { version: VERSION, mesh: fingerprint(&scene.base), area };
    let profiles = profiles.map(|(id, profile)| {
        let options = profile_options(profile).into_iter().map(|(key, value)| format!("{key}={value}"));
        Record::Profile { id, options: Vec::from_iter(options).join(" ") }
    });
    let body = profiles.chain(members(&scene.overlay)).chain(mapping(&scene.mapping)).chain(tiles(scene));
    for record in [header].into_iter().chain(body).chain([Record::End]) {
        ensure!(!scene.is_cancelled.load(Ordering::Relaxed), "the work was cancelled");
        serde_json::to_writer(&mut *out, &record)?;
        out.write_all(b"\n")?;
    }
    Ok(out.flush()?)
}

fn members(overlay: &Overlay) -> impl Iterator<Item = Record> {
    overlay.members().into_iter().filter_map(|(Id(id), member, enabled)| match member {
        _ if id > Id::BAKED => (!enabled).then_some(Record::DisabledLink { id }),
        PlainMember::Obstacle(shape, world) => Some(Record::Obstacle { id, enabled, world, shape: shape.into() }),
        PlainMember::Volume(shape, area, world) => {
            Some(Record::Volume { id, enabled, world, area: area.number(), shape: shape.into() })
        }
        PlainMember::Link(link) => Some(Record::Link { id, enabled, link: link.into() }),
    })
}

fn mapping(mapping: &Mapping) -> impl Iterator<Item = Record> {
    let bounds = mapping.model_bounds.iter().map(|(&model, &[least, greatest])| Record::ModelBounds {
        model,
        least: least.into(),
        greatest: greatest.into(),
    });
    let files = (mapping.model_files.iter()).map(|(&model, (file, worlds))| Record::ModelFile {
        model,
        file: file.clone(),
        worlds: worlds.clone(),
    });
    let objects = mapping.objects.iter().map(|&ScriptObject { name, object, world, obstacle }| Record::Object {
        name,
        world,
        obstacle: obstacle.map(|id| id.0),
        pose: object.into(),
    });
    let removals = mapping.removals.iter().map(|&Removal { buildings, restores }| Record::Removal {
        model: buildings.model,
        centre: buildings.centre.into(),
        radius: buildings.radius,
        restores,
    });
    let withdrawn = mapping.withdrawn.iter().map(|&object| Record::Withdrawn(object.into()));
    bounds.chain(files).chain(objects).chain(withdrawn).chain(removals)
}

fn tiles(scene: &Scene) -> impl Iterator<Item = Record> {
    let common = scene.overlay.mesh();
    let own = scene.overlay.world_meshes().map(move |(world, mesh)| (world, mesh.tiles_edited_from(common)));
    [(ALL_WORLDS, common.tiles_edited_from(&scene.base))].into_iter().chain(own).flat_map(|(world, tiles)| {
        tiles.into_iter().map(move |tile| Record::Tile { world, bytes: BASE64_STANDARD.encode(tile.to_bytes()) })
    })
}
