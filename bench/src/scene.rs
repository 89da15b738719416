//! The geometry that both sides bake.

use std::path::Path;

use a3dnav::{Area, Model, Point, World};
use anyhow::Result;

pub struct Scene {
    pub name: String,
    pub world: World,
    /// The faces of `world`, placed. Recast knows nothing of water, so it bakes the sea bed of a world that has any.
    pub triangles: Vec<([Point; 3], Area)>,
}

impl Scene {
    pub fn read(file: &Path) -> Result<Self> {
        let world = navbuild::input::read(file, &Default::default())?;
        Ok(Self::new(file.file_name().unwrap_or_default().to_string_lossy().into_owned(), world))
    }

    pub fn town(blocks: u16) -> Result<Self> {
        Ok(Self::new(format!("town of {blocks} x {blocks} blocks"), crate::town::generate(blocks)?))
    }

    fn new(name: String, world: World) -> Self {
        Self { name, triangles: world.triangles().collect(), world }
    }

    /// Repeats the work that a world does on a model as it is added, such as finding its solids.
    ///
    /// A reader does this while it parses, where it cannot be timed alone, yet it belongs to our bake. This is that
    /// very work for an OBJ, and more than it for a world that places a model many times.
    pub fn prepare_again(&self) -> Result<World> {
        let mut model = Model::new();
        for &(corners, area) in &self.triangles {
            model.add_triangle(corners, area);
        }
        let mut world = World::new();
        world.add(model)?;
        Ok(world)
    }
}
