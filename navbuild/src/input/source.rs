//! Identifies the kind of an input file from its content, and parses the file.

use a3dnav::detour::DetourMesh;
use a3dnav::{Database, Mesh, Model, Point};
use a3dnav_mapping::text;
use anyhow::{Result, anyhow, ensure};

use super::axis::Up;
use super::mapping::sources;
use super::options::{KINDS, Options};
use super::pnav::{self, Layers, Pnav};
use super::{detour, obj};
use crate::world_db;

/// The contents of an input, before the mapping is applied.
pub enum Source {
    /// A database, and the triangles of its water that are pools.
    Database(Database, Vec<[Point; 3]>),
    Obj(Model),
    Pnav(Pnav),
    Detour(DetourMesh),
}

impl Source {
    pub fn parse(bytes: &[u8], options: &Options) -> Result<Self> {
        ensure!(!bytes.is_empty(), "the file is empty");
        if Database::has_signature(bytes) {
            return Ok(Self::Database(Database::from_bytes(bytes)?, world_db::pools(bytes)));
        } else if DetourMesh::has_signature(bytes) {
            return Ok(Self::Detour(DetourMesh::from_bytes(bytes)?));
        }
        ensure!(!Mesh::has_signature(bytes), "it is a baked navigation mesh; {KINDS}");
        let text = text::from_file(bytes).map_err(|reason| {
            anyhow!("it is binary data of an unknown kind; {KINDS}. If it is OBJ or .pnav, then {reason}")
        })?;
        let up = options.up.unwrap_or(Up::Y);
        if pnav::is_pnav(&text) {
            return Ok(Self::Pnav(pnav::parse(&text, up, options.layers.unwrap_or(Layers::ALL))?));
        }
        obj::parse(&text, up).map(Self::Obj).map_err(|error| match sources::parse(&text) {
            Ok(Some(map)) if !map.objects.is_empty() => anyhow!("it is a map, which is named with --map; {KINDS}"),
            _ => error,
        })
    }

    /// Refuses the options that have no effect on this kind of input.
    pub fn check(&self, options: &Options) -> Result<()> {
        let is_game = matches!(self, Self::Database(..));
        ensure!(!is_game || options.up != Some(Up::Y), "the game's collision always has Z up, so leave out --up y");
        ensure!(
            matches!(self, Self::Pnav(_)) || options.layers.is_none(),
            "only a .pnav has layers, so leave out --layers"
        );
        if let Self::Detour(_) = self { detour::check(options) } else { Ok(()) }
    }
}
