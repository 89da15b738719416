//! Loads a rectangle of a mesh file. The tiles at the rectangle's edge are stitched again, as after an edit.

use std::path::Path;

use super::config::Config;
use super::polygon::TileChanges;
use crate::format::{LoadError, open_part};
use crate::mesh::{Coverage, Mesh};
use crate::settings::Settings;

impl Mesh {
    /// Reads only the tiles of a file that touch `[min_x, min_y, max_x, max_y]`, in metres. The result is what a bake
    /// with those [bounds](Settings::bounds) would give. An off-mesh link that leads out of the loaded tiles is never
    /// taken.
    ///
    /// # Errors
    /// Those of [`Mesh::open`], or a rectangle that is the wrong way round or has none of the file's tiles.
    pub fn open_area(path: impl AsRef<Path>, area: [f32; 4]) -> Result<Self, LoadError> {
        let narrowed = |settings: &Settings| Settings { bounds: Some(area), ..settings.clone() };
        narrowed(&Settings::default()).check().map_err(|problem| LoadError::Area(problem.message))?;
        let mesh = open_part(path.as_ref(), &|settings| Coverage::new(&narrowed(settings)))?;
        let wanted = Coverage::new(&narrowed(mesh.settings()));
        let [low, high] = mesh.coverage.clip(wanted.bounds);
        if mesh.surface.tiles().next().is_none() || low.row > high.row || low.column > high.column {
            let [min_x, min_y, max_x, max_y] = area;
            return Err(LoadError::Area(format!("no tile lies between ({min_x}, {min_y}) and ({max_x}, {max_y})")));
        }

        let within = |own: [f32; 4]| std::array::from_fn(|index| area[index].clamp(own[index % 2], own[index % 2 + 2]));
        let settings =
            Settings { bounds: Some(mesh.settings().bounds.map_or(area, within)), ..mesh.settings().clone() };
        let mut coverage = Coverage::new(&settings);
        for &tile in &mesh.coverage.exceptions {
            coverage.set(tile, mesh.coverage.covers(tile) && wanted.covers(tile));
        }
        let part = mesh.restitched(TileChanges::new(), coverage, mesh.bake_version, &Config::new(&settings));
        Ok(Self { settings, ..part.map_err(|error| LoadError::Damaged(error.to_string()))? })
    }
}
