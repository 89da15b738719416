//! Loads collision from the database and from the server's custom models. Each file is read when it is first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;
use std::path::Path;

use a3dnav::scenery::{Omission, Prop, Scenery, Template};
use a3dnav::{ALL_WORLDS, Mesh};
use a3dnav_mapping::map::is_in_world;
use a3dnav_mapping::models::{self, NoCollision};
use a3dnav_mapping::{names, pawn, text};
use anyhow::{Context, Result, bail};

use super::config::RebakeConfig;
use super::database::DatabaseFile;
use super::edits::{ModelFile, PlacedObject};
use crate::loading::read_file;

const MAX_MODEL_FILE_SIZE: u64 = 32 << 20;
const MAX_ART_CONFIG_SIZE: u64 = 4 << 20;
/// The most faces of all loaded custom models together. That many take 80 MB.
const MAX_CUSTOM_FACES: u64 = 2_000_000;
/// The widest object, in metres along X or Y. The faces of the game's own models lie within 256 m of their origins.
const MAX_OBJECT_WIDTH: f32 = 2000.0;

/// Why an object is left out of the mesh. Each reason is logged once per model.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SkipReason {
    /// The model has no collision in the object's virtual world.
    NoCollision,
    /// The model has collision, but the object cannot be baked: it is too wide, for example.
    Refused,
}

#[derive(Default)]
pub struct CollisionLoader {
    pub database: DatabaseFile,
    has_read_art_config: bool,
    /// The files of the custom models, by model id.
    files: BTreeMap<i32, ModelFile>,
    /// The custom models that have been read, by id: each one's collision, or the reason why it has none.
    custom: BTreeMap<i32, Result<Template, String>>,
    /// The total of the faces in `custom`.
    custom_faces: u64,
    /// The pairs of a model id and a reason that have been logged.
    logged: BTreeSet<(i32, SkipReason)>,
}

impl CollisionLoader {
    /// Rebuilds the scenery that a mesh was baked from. Whether the database matches is checked later, tile by tile.
    pub fn scenery(&mut self, mesh: &Mesh, config: &RebakeConfig) -> Result<Scenery> {
        Scenery::of_mesh(self.database.get(config)?, mesh.origin())
            .context("the mesh's record of its mapping cannot be read; bake it again with this release of navbuild")
    }

    /// The virtual worlds that have a model. `None` if they all do.
    pub fn worlds_of(&self, model: i32) -> Option<&[i32]> {
        self.files.get(&model).map(|file| &file.worlds[..])
    }

    /// Sets the file of a custom model. The file is read again when it is next needed, even if its name is unchanged.
    pub fn add_model(&mut self, id: i32, file: ModelFile) {
        self.files.insert(id, file);
        self.custom_faces -= self.custom.remove(&id).and_then(Result::ok).map_or(0, |template| template.faces());
    }

    /// Returns an object's virtual world and its prop, or `None` if the object is left out of the mesh.
    pub fn prop(&mut self, placed: PlacedObject, scenery: &Scenery, config: &RebakeConfig) -> Option<(i32, Prop)> {
        let PlacedObject { object, mut world, .. } = placed;
        let model = object.model;
        let template = self.template(model, scenery, &config.models_folder).and_then(|template| {
            let found = world_with_model(world, self.worlds_of(model));
            world = found.ok_or_else(|| format!("world {world} does not have it"))?;
            Ok(template)
        });
        let is_wide = |[west, south, east, north]: [f32; 4]| (east - west).max(north - south) > MAX_OBJECT_WIDTH;
        let (kind, reason) = match template.map(|template| scenery.prop(object, template)) {
            Ok(Ok(prop)) if is_wide(prop.footprint) => {
                (SkipReason::Refused, format!("it is over {MAX_OBJECT_WIDTH} m wide"))
            }
            Ok(Ok(prop)) => return Some((world, prop)),
            Ok(Err(Omission::Refused(error))) => (SkipReason::Refused, error.to_string()),
            // The object is a door or a loose object, and the mesh was baked without those. That is not logged.
            Ok(Err(_)) => return None,
            Err(reason) => (SkipReason::NoCollision, reason),
        };
        if self.logged.insert((model, kind)) {
            match kind {
                SkipReason::NoCollision => {
                    log::warn!("model {model} has no collision, so its objects block nothing: {reason}")
                }
                SkipReason::Refused => {
                    log::warn!("the object of model {model} at {} is left out: {reason}", object.position)
                }
            }
        }
        None
    }

    /// Returns a model's collision, or the reason why it has none. A negative id is a custom model.
    pub fn template(&mut self, id: i32, scenery: &Scenery, folder: &Path) -> Result<Template, String> {
        if id < 0 && !std::mem::replace(&mut self.has_read_art_config, true) {
            self.read_art_config(folder).unwrap_or_else(|error| log::warn!("{error:#}"));
        }
        let Some(file) = self.files.get(&id) else {
            return scenery.template(id).ok_or_else(|| match id {
                ..0 => format!("neither the artconfig.txt in {} nor A3D_AddWalkModel adds it", folder.display()),
                _ => format!("{} has none for it", self.database.name()),
            });
        };
        let read = || {
            let template = read_model(&file.name, folder).map_err(|error| format!("{error:#}"))?;
            if self.custom_faces + template.faces() > MAX_CUSTOM_FACES {
                return Err(format!("the server's own models may have {MAX_CUSTOM_FACES} faces in all"));
            }
            self.custom_faces += template.faces();
            Ok(template)
        };
        self.custom.entry(id).or_insert_with(read).clone()
    }

    /// Adds the custom models of `artconfig.txt`, except those that a script has already added.
    fn read_art_config(&mut self, folder: &Path) -> Result<()> {
        let Some(path) = names::find(folder, "artconfig.txt") else { return Ok(()) };
        let context = || format!("cannot read {}", path.display());
        let bytes = read_file(&path, MAX_ART_CONFIG_SIZE).with_context(context)?;
        let map = text::from_file(&bytes).and_then(|text| pawn::parse(&text));
        let map = map.with_context(context)?;
        if let Some((line, reason)) = map.unreadable.first() {
            log::warn!(
                "calls in {} not read: {}. The first is in line {line}: {reason}",
                path.display(),
                map.unreadable.len()
            );
        }
        for model in map.models.into_iter().filter(|model| model.id < 0) {
            self.files.entry(model.id).or_insert(ModelFile { name: model.file, worlds: model.worlds });
        }
        Ok(())
    }
}

/// The virtual world in which an object blocks, given those that have its model. An object of all worlds whose custom
/// model is in only one world is put in that world.
pub fn world_with_model(world: i32, worlds_of_model: Option<&[i32]>) -> Option<i32> {
    match worlds_of_model {
        Some(&[only]) if world == ALL_WORLDS => Some(only),
        Some(worlds) if !is_in_world(worlds, world) => None,
        _ => Some(world),
    }
}

fn read_model(name: &str, folder: &Path) -> Result<Template> {
    let read = |path: &Path| {
        let parsed = read_file(path, MAX_MODEL_FILE_SIZE).map_err(Into::into).and_then(|bytes| models::parse(&bytes));
        parsed.with_context(|| format!("cannot read {}", path.display()))
    };
    match models::collision(name, iter::once(folder.to_owned()), read)? {
        Ok(collision) => Ok(Template::custom(collision)?),
        Err(NoCollision::NoFile) => bail!("there is no {name} in {}", folder.display()),
        Err(NoCollision::NoShapes(reason)) => bail!(reason),
    }
}
