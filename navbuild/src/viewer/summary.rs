//! What the page needs to know of a mesh before it draws any of it.

use std::collections::BTreeMap;

use a3dnav::{Area, LinkKind, Profile};
use a3dnav_diagnosis::profile_options;
use serde::Serialize;

use super::chunk::Chunk;
use super::members::Members;
use super::places::{Place, outdoors_and_interiors};
use super::snapshot::{Contents, Snapshot};
use crate::picture::theme::{self, Colour};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    version: u32,
    name: String,
    /// The virtual world whose mesh this is, or -1 for the mesh of all but `own_worlds`.
    world: i32,
    own_worlds: Vec<i32>,
    /// The options of each profile of a saved state, by its handle.
    profiles: BTreeMap<i32, BTreeMap<String, String>>,
    walker: WalkerLimits,
    chunks: Vec<Chunk>,
    /// `None` without `--world`.
    collision_chunks: Option<Vec<Chunk>>,
    /// `None` if the mesh has no ground.
    outdoors: Option<Place>,
    interiors: Vec<Place>,
    island_count: usize,
    largest_islands: Vec<Place>,
    #[serde(flatten)]
    members: Members,
    /// Every area, by its number.
    areas: Vec<AreaEntry>,
    island_colours: Vec<Colour>,
    height_colours: Vec<Colour>,
}

/// The defaults and limits of the walker's options.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WalkerLimits {
    height: f32,
    radius: f32,
    max_radius: f32,
    max_climb: f32,
    max_drop: f32,
    max_jump: f32,
    move_costs: BTreeMap<&'static str, f32>,
}

#[derive(Serialize)]
struct AreaEntry {
    name: String,
    colour: Colour,
    used: bool,
}

pub fn of(name: &str, snapshot: &Snapshot, world: i32) -> Summary {
    let (Contents { scene, profiles, collision }, ground) = (&snapshot.contents, snapshot.ground(world));
    let (mesh, survey) = (ground.mesh, ground.survey());
    let (settings, (outdoors, interiors)) = (mesh.settings(), outdoors_and_interiors(&survey.islands));
    let areas = (0..).map_while(Area::from_number).zip(survey.has_area);
    let areas = areas.map(|(area, used)| AreaEntry { name: area.to_string(), colour: theme::of_area(area), used });
    let usual = Profile::default();
    let walker = WalkerLimits {
        height: settings.height,
        radius: usual.radius,
        max_radius: settings.max_radius,
        max_climb: settings.climb,
        max_drop: settings.drop,
        max_jump: settings.jump,
        move_costs: LinkKind::MOVES.into_iter().map(|kind| (kind.name(), usual.moves.cost(kind))).collect(),
    };
    Summary {
        version: snapshot.version,
        name: name.to_owned(),
        world: snapshot.ground_world(world),
        own_worlds: scene.overlay.world_meshes().map(|(world, _)| world).collect(),
        profiles: profiles.iter().map(|(&id, profile)| (id, profile_options(profile).into_iter().collect())).collect(),
        walker,
        chunks: survey.chunks.list.clone(),
        collision_chunks: collision.as_ref().map(|collision| collision.0.chunks.list.clone()),
        outdoors,
        interiors,
        island_count: survey.islands.len(),
        largest_islands: survey.islands.iter().take(theme::ISLAND_COLOURS).copied().collect(),
        members: Members::of(scene),
        areas: areas.collect(),
        island_colours: (0..theme::ISLAND_COLOURS).map(theme::of_island).collect(),
        height_colours: theme::RAMP.to_vec(),
    }
}
