//! Where collision comes from: the database and the server's own models, each read when first needed.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Instant, SystemTime};
use std::{fs, iter};

use a3dnav::scenery::{Omission, Prop, Scenery, Template};
use a3dnav::{ALL_WORLDS, Database, Mesh};
use a3dnav_mapping::map::is_in_world;
use a3dnav_mapping::models::{self, Lack};
use a3dnav_mapping::{names, pawn, text};
use anyhow::{Context, Result, bail, ensure};

use super::Premises;
use super::ledger::{ModelFile, Placed};
use crate::loader::{MAX_DATABASE_SIZE, read_file};

const MAX_MODEL_FILE_SIZE: u64 = 32 << 20;
const MAX_ART_CONFIG_SIZE: u64 = 4 << 20;
/// Of all the server's own models that are in use. They then take 80 MB.
const MAX_CUSTOM_FACES: u64 = 2_000_000;
/// Metres along X or Y. The faces of a game's model end 256 m from its origin.
const MAX_OBJECT_WIDTH: f32 = 2000.0;

/// A file's path, length and time, by which a new upload is told.
type Stamp = (PathBuf, u64, Option<SystemTime>);

#[derive(Default)]
pub struct Catalogue {
    database: Option<(Stamp, Arc<Database>)>,
    has_read_art_config: bool,
    files: BTreeMap<i32, ModelFile>,
    /// Each that has been read, or why it has no collision.
    custom: BTreeMap<i32, Result<Template, String>>,
    custom_faces: u64,
    /// The models that the log has named, and whether it was for a lack of collision.
    told: BTreeSet<(i32, bool)>,
}

impl Catalogue {
    /// The world that a mesh was baked from, if the database is the right one.
    pub fn scenery(&mut self, mesh: &Mesh, premises: &Premises) -> Result<Scenery> {
        ensure!(
            !mesh.origin().is_empty(),
            "objects and removals need a mesh that navbuild baked from a world.db, a .cadb or the game's folder, and \
             this one was converted or baked from something else"
        );
        Scenery::from_origin(self.database(premises)?, mesh.origin())
            .context("the mesh's record of its mapping cannot be read; bake it again with this release of navbuild")
    }

    pub fn database_name(&self) -> String {
        self.database.as_ref().map(|((path, ..), _)| path.display().to_string()).unwrap_or_default()
    }

    fn database(&mut self, premises: &Premises) -> Result<Arc<Database>> {
        let found = premises.databases.iter().find(|file| file.path.exists());
        let Some(file) = found else {
            let paths: Vec<_> = premises.databases.iter().map(|file| file.path.display().to_string()).collect();
            bail!("there is no {} ({})", paths.join(" or "), premises.databases[0].origin);
        };
        let (start, path) = (Instant::now(), file.path.display());
        let blame = || format!("cannot read {path} ({})", file.origin);
        let metadata = fs::metadata(&file.path).with_context(blame)?;
        let stamp = (file.path.clone(), metadata.len(), metadata.modified().ok());
        // The old one goes before the new one is read.
        self.database.take_if(|(known, _)| *known != stamp);
        if let Some((_, database)) = &self.database {
            return Ok(Arc::clone(database));
        }
        let bytes = read_file(&file.path, MAX_DATABASE_SIZE).with_context(blame)?;
        let database = Arc::new(Database::from_bytes(bytes).with_context(blame)?);
        log::info!("read the collision in {path}: {:.2} MB, {} ms", stamp.1 as f64 / 1e6, start.elapsed().as_millis());
        self.database = Some((stamp, Arc::clone(&database)));
        Ok(database)
    }

    /// Its file is read again, even if it has the same name as before.
    pub fn add(&mut self, id: i32, file: ModelFile) {
        self.files.insert(id, file);
        self.custom_faces -= self.custom.remove(&id).and_then(Result::ok).map_or(0, |template| template.faces());
    }

    /// An object with its collision, and the virtual world that it stands in. Logs why there is none, once a model.
    pub fn prop(&mut self, placed: Placed, scenery: &Scenery, premises: &Premises) -> Option<(i32, Prop)> {
        let Placed { object, mut world } = placed;
        let model = object.model;
        let template = self.template(model, scenery, &premises.models).and_then(|template| {
            match self.files.get(&model).map(|file| &file.worlds[..]) {
                Some(&[only]) if world == ALL_WORLDS => world = only,
                Some(worlds) if !is_in_world(worlds, world) => return Err(format!("world {world} does not have it")),
                _ => {}
            }
            Ok(template)
        });
        let is_wide = |[west, south, east, north]: [f32; 4]| (east - west).max(north - south) > MAX_OBJECT_WIDTH;
        let (is_hollow, reason) = match template.map(|template| scenery.prop(object, template)) {
            Ok(Ok(prop)) if is_wide(prop.footprint) => (false, format!("it is over {MAX_OBJECT_WIDTH} m wide")),
            Ok(Ok(prop)) => return Some((world, prop)),
            Ok(Err(Omission::Refused(error))) => (false, error.to_string()),
            // The mesh was baked without doors, or without loose objects.
            Ok(Err(_)) => return None,
            Err(reason) => (true, reason),
        };
        if self.told.insert((model, is_hollow)) {
            if is_hollow {
                log::warn!("model {model} has no collision, so its objects block nothing: {reason}");
            } else {
                log::warn!("the object of model {model} at {} is left out: {reason}", object.position);
            }
        }
        None
    }

    fn template(&mut self, id: i32, scenery: &Scenery, folder: &Path) -> Result<Template, String> {
        if id < 0 && !std::mem::replace(&mut self.has_read_art_config, true) {
            self.read_art_config(folder).unwrap_or_else(|error| log::warn!("{error:#}"));
        }
        let Some(file) = self.files.get(&id) else {
            return scenery.template(id).ok_or_else(|| match id {
                ..0 => format!("neither the artconfig.txt in {} nor A3D_AddWalkModel adds it", folder.display()),
                _ => format!("{} has none for it", self.database_name()),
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

    fn read_art_config(&mut self, folder: &Path) -> Result<()> {
        let Some(path) = names::find(folder, "artconfig.txt") else { return Ok(()) };
        let blame = || format!("cannot read {}", path.display());
        let bytes = read_file(&path, MAX_ART_CONFIG_SIZE).with_context(blame)?;
        let map = text::from_file(&bytes).and_then(|text| pawn::parse(&text));
        let map = map.with_context(blame)?;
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

fn read_model(name: &str, folder: &Path) -> Result<Template> {
    let read = |path: &Path| {
        let parsed = read_file(path, MAX_MODEL_FILE_SIZE).map_err(Into::into).and_then(|bytes| models::parse(&bytes));
        parsed.with_context(|| format!("cannot read {}", path.display()))
    };
    match models::collision(name, iter::once(folder.to_owned()), read)? {
        Ok(collision) => Ok(Template::custom(collision)?),
        Err(Lack::NoFile) => bail!("there is no {name} in {}", folder.display()),
        Err(Lack::NoShapes(reason)) => bail!(reason),
    }
}
