//! Reads a saved state, and lays it over a mesh.

use std::collections::BTreeMap;
use std::sync::Arc;

use a3dnav::scenery::{ANY, Buildings};
use a3dnav::{ALL_WORLDS, Area, BakedTile, Id, Mesh, PlainMember};
use a3dnav_mapping::text;
use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::record::Record;
use super::{VERSION, fingerprint, has_signature};
use crate::mapping::{Mapping, Removal, ScriptObject};
use crate::scene::Scene;

/// The plugin's own limits. A world's mesh takes milliseconds to put together.
const MAX_WORLDS: usize = 2000;
const MAX_TILES: usize = 50_000;

/// Each `usize` is the number of a line.
#[derive(Default)]
pub struct State {
    fingerprint: String,
    /// The part of the mesh that the server had loaded, unless it had all.
    pub area: Option<[f32; 4]>,
    /// The options of each profile, by its handle.
    pub profiles: BTreeMap<i32, (usize, String)>,
    pub mapping: Mapping,
    /// Those of `mapping.objects`.
    pub object_lines: Vec<usize>,
    /// Those of `mapping.model_files`, by model.
    pub model_lines: BTreeMap<i32, usize>,
    members: BTreeMap<Id, (usize, PlainMember, bool)>,
    disabled_links: Vec<Id>,
    /// In Base64, by virtual world. A bake has no use for them, and so takes a state of any release.
    tiles: BTreeMap<i32, Vec<(usize, String)>>,
}

impl State {
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(has_signature(text), "it is not a state that A3D_SaveWalkState has written");
        let (mut state, mut has_ended) = (Self::default(), false);
        let mut lines = text::lines(text).filter(|(_, line)| !line.trim().is_empty()).peekable();
        while let Some((number, line)) = lines.next() {
            let record = match serde_json::from_str(line) {
                Err(error) if error.is_eof() && lines.peek().is_none() => break,
                // The parser's own place counts from the start of the line.
                Err(error) => Err(anyhow!("{}", error.to_string().replace(" at line 1 column", ", at column"))),
                Ok(_) if has_ended => Err(anyhow!("the state has ended before this line")),
                Ok(record) => Ok(record),
            };
            has_ended = matches!(record, Ok(Record::End));
            record.and_then(|record| state.add(number, record)).with_context(|| format!("line {number}"))?;
        }
        ensure!(has_ended, "it has been cut short: its last line is not \"end\"");
        let tile_count: usize = state.tiles.values().map(Vec::len).sum();
        ensure!(tile_count <= MAX_TILES, "it has {tile_count} tiles, and may have {MAX_TILES}");
        ensure!(state.tiles.len() <= MAX_WORLDS + 1, "it has tiles of more than {MAX_WORLDS} virtual worlds");
        Ok(state)
    }

    fn add(&mut self, line: usize, record: Record) -> Result<()> {
        let mapping = &mut self.mapping;
        match record {
            Record::Header { version: VERSION, mesh, area } => (self.fingerprint, self.area) = (mesh, area),
            Record::Header { version, .. } => bail!("it has version {version}, and this release reads {VERSION}"),
            Record::Profile { id, options } => _ = self.profiles.insert(id, (line, options)),
            Record::Obstacle { id, enabled, world, shape } => {
                self.add_member(id, (line, PlainMember::Obstacle(shape.into(), world), enabled))?;
            }
            Record::Volume { id, enabled, world, area, shape } => {
                let area = Area::from_number(area).with_context(|| format!("{area} is not an area"))?;
                self.add_member(id, (line, PlainMember::Volume(shape.into(), area, world), enabled))?;
            }
            Record::Link { id, enabled, link } => {
                self.add_member(id, (line, PlainMember::Link(link.into()), enabled))?
            }
            Record::DisabledLink { id } => self.disabled_links.push(Id(id)),
            Record::ModelBounds { model, least, greatest } => {
                mapping.model_bounds.insert(model, [least.into(), greatest.into()]);
            }
            Record::ModelFile { model, file, worlds } => {
                mapping.model_files.insert(model, (file, worlds));
                self.model_lines.insert(model, line);
            }
            Record::Object { name, world, obstacle, pose } => {
                mapping.objects.push(ScriptObject { name, object: pose.into(), world, obstacle: obstacle.map(Id) });
                self.object_lines.push(line);
            }
            Record::Withdrawn(pose) => mapping.withdrawn.push(pose.into()),
            Record::Removal { model, centre, radius, restores } => {
                let buildings = Buildings { model, centre: centre.into(), radius, interior: ANY };
                ensure!(buildings.centre.is_finite() && radius.is_finite(), "the removal's sphere is not finite");
                mapping.removals.push(Removal { buildings, restores });
            }
            Record::Tile { world, bytes } => self.tiles.entry(world).or_default().push((line, bytes)),
            Record::End => {}
        }
        Ok(())
    }

    fn add_member(&mut self, id: u32, member: (usize, PlainMember, bool)) -> Result<()> {
        ensure!((1..=Id::BAKED).contains(&id), "an id is from 1 to {}, not {id}", Id::BAKED);
        self.members.insert(Id(id), member).map_or(Ok(()), |(line, ..)| bail!("line {line} has the id {id} too"))
    }

    /// Whether the server had loaded this very mesh.
    pub fn was_saved_on(&self, mesh: &Mesh) -> bool {
        self.fingerprint == fingerprint(mesh)
    }

    pub fn has_tiles(&self) -> bool {
        !self.tiles.is_empty()
    }

    /// Drops the rebaked tiles, which fit only the mesh that they were baked into.
    pub fn drop_tiles(&mut self) {
        self.tiles.clear();
    }

    pub fn into_scene(mut self, mesh: Mesh) -> Result<Scene> {
        let mut scene = Scene { mapping: Arc::new(self.mapping), ..Scene::new(mesh) };
        let common = with_tiles(&scene.base, &self.tiles.remove(&ALL_WORLDS).unwrap_or_default())?;
        let worlds = self.tiles.iter().map(|(&world, tiles)| Ok((world, with_tiles(&common, tiles)?)));
        scene.overlay.set_meshes(Arc::clone(&common), worlds.collect::<Result<_>>()?)?;
        for (id, (line, member, is_enabled)) in self.members {
            scene.overlay.restore(id, member, is_enabled).with_context(|| format!("line {line}"))?;
        }
        // Only another mesh can lack one of these links.
        self.disabled_links.into_iter().for_each(|id| _ = scene.overlay.set_enabled(id, false));
        Ok(scene)
    }
}

fn with_tiles(mesh: &Arc<Mesh>, tiles: &[(usize, String)]) -> Result<Arc<Mesh>> {
    if tiles.is_empty() {
        return Ok(Arc::clone(mesh));
    }
    let mut edit = mesh.edit();
    for (line, text) in tiles {
        let read = || anyhow::Ok(BakedTile::from_bytes(&BASE64_STANDARD.decode(text)?)?);
        let context = || format!("line {line}: the tile is damaged, or the plugin is of another release than navbuild");
        edit.load(read().with_context(context)?);
    }
    Ok(Arc::new(edit.finish()?))
}
