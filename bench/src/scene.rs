//! The geometry that both sides bake.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use a3dnav::{Point, World};
use anyhow::Result;

pub struct Scene {
    pub name: String,
    pub file: PathBuf,
    pub world: World,
}

impl Scene {
    pub fn read(file: &Path) -> Result<Self> {
        let world = navbuild::input::read(file, &Default::default())?;
        Ok(Self { name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(), file: file.into(), world })
    }

    /// Tells it from any other scene.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let bits = |corners: [Point; 3]| corners.map(|corner| <[f32; 3]>::from(corner).map(f32::to_bits));
        self.world.triangles().for_each(|(corners, area)| (bits(corners), area).hash(&mut hasher));
        self.world.water().iter().for_each(|&corners| bits(corners).hash(&mut hasher));
        hasher.finish()
    }
}
