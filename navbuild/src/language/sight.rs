//! The collision for `sight` queries, which is read at the first of them.

use std::path::PathBuf;
use std::sync::Arc;

use a3dnav::scenery::Scenery;
use a3dnav::sight::{Occluders, Sight};
use a3dnav::{Database, DatabaseOptions, Mesh};
use anyhow::{Context, Result, anyhow};
use navbuild::input::files;

#[derive(Default)]
pub struct LazySight {
    /// The `world.db` or `.cadb` that the mesh was baked from.
    pub database: Option<PathBuf>,
    sight: Option<Sight>,
}

impl LazySight {
    /// With the objects and removals of the mesh's `--map`.
    pub fn get(&mut self, mesh: &Mesh) -> Result<&Sight> {
        let sight = self.sight.take().map_or_else(|| self.read(mesh), Ok)?;
        Ok(self.sight.insert(sight))
    }

    fn read(&self, mesh: &Mesh) -> Result<Sight> {
        let missing = || anyhow!("sight needs --database, with the world.db or .cadb that the mesh was baked from");
        let path = self.database.as_deref().ok_or_else(missing)?;
        let database = Arc::new(files::read(path, |bytes| Ok(Database::from_bytes(bytes)?))?);
        let scenery = match mesh.origin() {
            [] => Scenery::new(Some(database), DatabaseOptions::default()),
            origin => {
                Scenery::from_origin(database, origin).context("the mesh's record of its mapping cannot be read")?
            }
        };
        Ok(Sight::new(Occluders::new(&scenery).group(scenery.placed(scenery.removed()))))
    }
}
