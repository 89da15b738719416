//! The collision for `sight` queries, which is read at the first of them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use a3dnav::scenery::{Prop, Scenery};
use a3dnav::sight::{Instance, Occluders, Sight};
use a3dnav::{Database, Id, Point};
use a3dnav_diagnosis::Scene;
use anyhow::{Context, Result, anyhow};
use navbuild::input::files;

use crate::live_scenery::LiveScenery;

#[derive(Default)]
pub struct LazySight {
    /// The `world.db` or `.cadb` that the mesh was baked from.
    pub database: Option<PathBuf>,
    loaded: Option<Loaded>,
}

/// With the objects and removals of the mesh's `--map`, and of a saved state.
pub struct Loaded {
    sight: Sight,
    /// The objects that move, by the obstacles that enclose them.
    moving: BTreeMap<Id, Instance>,
}

impl Loaded {
    pub fn first_hit(&self, ends: [Point; 2], world: i32, scene: &Scene) -> Result<Option<Point>> {
        Ok(self.sight.first_hit(ends, world, &scene.overlay, |id| self.moving.get(&id))?)
    }
}

impl LazySight {
    pub fn get(&mut self, scene: &Scene) -> Result<&Loaded> {
        let loaded = self.loaded.take().map_or_else(|| self.read(scene), Ok)?;
        Ok(self.loaded.insert(loaded))
    }

    fn read(&self, scene: &Scene) -> Result<Loaded> {
        let missing = || anyhow!("sight needs --database, with the world.db or .cadb that the mesh was baked from");
        let path = self.database.as_deref().ok_or_else(missing)?;
        let database = Arc::new(files::read(path, |bytes| Ok(Database::from_bytes(bytes)?))?);
        let scenery = Scenery::of_mesh(database, scene.base.origin())
            .context("the mesh's record of its mapping cannot be read")?;
        let LiveScenery { removed, still, moving } = LiveScenery::new(&scenery, &scene.mapping);
        let mut occluders = Occluders::new(&scenery);
        let mut sight = Sight::new(occluders.group(scenery.placed(&removed)));
        for (world, props) in still {
            let placed = props.into_iter().map(|prop| (prop.template, prop.object.pose()));
            sight.objects.insert(world, Arc::new(occluders.group(placed)));
        }
        let instance = |(id, prop): (Id, Prop)| {
            (id, Instance { occluder: occluders.get(&prop.template), pose: prop.object.pose() })
        };
        Ok(Loaded { sight, moving: moving.into_iter().map(instance).collect() })
    }
}
