//! The models that a server adds with `AddSimpleModel`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use a3dnav::scenery::Template;
use a3dnav_mapping::map::{CustomModel, Map, is_in_world};
use a3dnav_mapping::models::{self, NoCollision};
use a3dnav_mapping::names;
use anyhow::Result;

use super::report::{Report, SourceLine};
use super::selection::MapFile;
use crate::input::{Options, files};

pub struct CustomModels<'a> {
    /// Each model with the file that adds it.
    by_id: BTreeMap<i32, (&'a MapFile, &'a CustomModel)>,
    /// The folders given with `--map`, which are also searched for model files.
    folders: Vec<&'a PathBuf>,
    virtual_world: i32,
}

impl<'a> CustomModels<'a> {
    /// If two models have one id, the first wins.
    pub fn new(maps: &'a [(MapFile, Map)], options: &'a Options, report: &mut Report) -> Self {
        let mut by_id = BTreeMap::new();
        for (file, model) in maps.iter().flat_map(|(file, map)| map.models.iter().map(move |model| (file, model))) {
            let &mut (first_file, first) = by_id.entry(model.id).or_insert((file, model));
            if first.file != model.file {
                let first = SourceLine::new(&first_file.path, first.line);
                let notice = format!("model {} is taken from {first} instead", model.id);
                report.notices.push((SourceLine::new(&file.path, model.line), notice));
            }
        }
        let folders = options.maps.iter().filter(|path| path.is_dir()).collect();
        Self { by_id, folders, virtual_world: options.map_world }
    }

    /// `None` if no map adds the model. The inner error says why the model has no collision.
    ///
    /// A damaged file is an error only if `--map` names the file that adds the model, and not just its folder.
    pub fn read(&self, id: i32) -> Result<Option<Result<Template, String>>> {
        let Some(&(file, model)) = self.by_id.get(&id) else { return Ok(None) };
        if !is_in_world(&model.worlds, self.virtual_world) {
            let place = SourceLine::new(&file.path, model.line);
            return Ok(Some(Err(format!("{place} adds it to another virtual world only"))));
        }
        match self.read_file(&model.file, &file.path) {
            Err(error) if !file.is_named => Ok(Some(Err(format!("{error:#}")))),
            read => read.map(Some),
        }
    }

    /// `name` is looked up in the folder of `added_in`, then in the maps' folders, then in any `models` folder above
    /// `added_in`.
    fn read_file(&self, name: &str, added_in: &Path) -> Result<Result<Template, String>> {
        let source = std::path::absolute(added_in)?;
        let servers = source.ancestors().skip(1).filter_map(|folder| names::find(folder, "models"));
        let folders = added_in.parent().map(Path::to_owned).into_iter().chain(self.folders.iter().copied().cloned());
        Ok(match models::collision(name, folders.chain(servers), |path| files::read(path, models::parse))? {
            Ok(collision) => Ok(Template::custom(collision)?),
            Err(NoCollision::NoFile) => {
                Err(format!("its file {name} was not found; name the folder of models with --map"))
            }
            Err(NoCollision::NoShapes(reason)) => Err(reason),
        })
    }
}
