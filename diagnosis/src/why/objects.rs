//! Names the scripts' obstacles, objects and removals that are in a walker's way.
//!
//! A mesh does not record which object made a wall. So the walk is tried on the mesh as it was read from its file, and
//! the objects are judged by their bounding boxes at the place where that way is now cut.

use std::sync::Arc;

use a3dnav::{Id, Point, Profile, Shape};
use anyhow::Result;

use super::probe::{OwnedPath, PATH_SNAP_REACH, Probe};
use super::report::{Finding, Topic};
use super::restrictions::Restrictions;
use crate::geometry::{Solid, lerp};
use crate::mapping::ScriptObject;
use crate::scene::{Scene, is_in};

/// Metres between the samples of a path.
const SPACING: f32 = 0.1;
/// The search for the last sample that can be reached first tries only one in this many.
const COARSE_STEP: usize = 50;
/// Metres beyond the walker's radius within which an object is at a place. A wall of the mesh stands back by less.
const NEARNESS: f32 = 0.5;
/// Metres by which an end may snap elsewhere without the mapping, and still be the same end.
const SAME_END: f32 = 1.0;
/// No more objects are named at one place.
const MAX_NAMED: usize = 3;

/// An obstacle as the subject of a sentence in lower case, which ends in a clause between commas.
pub fn name_obstacle(scene: &Scene, id: Id, shape: Shape) -> String {
    match scene.mapping.objects.iter().find(|object| object.obstacle == Some(id)) {
        Some(object) => format!("{object}, which moves as obstacle {id}"),
        None => format!("obstacle {id}, whose centre is {}", Solid::of(shape).centre),
    }
}

pub fn capitalised(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}

/// Explains a walk that is cut off, if it succeeds without the scripts' mapping.
pub fn explain(scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<Finding>> {
    if !scene.is_rebaked(profile.world) {
        return Ok(None);
    }
    let mut rebaked = Restrictions::new(scene, profile).probe_without(&[])?;
    let mut bare = Probe::new(scene, rebaked.profile.clone());
    bare.overlay = scene.overlay.over(Arc::clone(&scene.base));
    if !bare.arrives(ends)? {
        return Ok(None);
    }
    let path = bare.path(ends)?;
    // An end that lies on an object snaps to the ground below once the object is gone.
    let bare_ends = [0, path.points.len() - 1].map(|index| path.points[index]);
    if bare_ends.into_iter().zip(ends).any(|(bare_end, end)| bare_end.distance(end) > SAME_END) {
        return Ok(None);
    }
    let place = last_reached(&mut rebaked, ends[0], &path)?;
    let finding = match objects_at(scene, profile, place).split_first() {
        Some((first, others)) => {
            let text = capitalised(format!("{first}, shuts the way at {place}.{}", also_there(others, "Also")));
            Finding::new(Topic::Path, text).pin(place, first.name.to_string())
        }
        None => Finding::new(Topic::Path, describe_removal(scene, place)).pin(place, "stopped"),
    };
    Ok(Some(Finding { blocked_path: path.points, ..finding }))
}

/// Adds the names of the objects that stand at the places of a finding.
pub fn name_those_at(scene: &Scene, profile: &Profile, mut finding: Finding) -> Finding {
    let objects = finding.pins.iter().map(|pin| objects_at(scene, profile, pin.0)).find(|found| !found.is_empty());
    finding.text += &also_there(&objects.unwrap_or_default(), "Right");
    finding
}

fn also_there(objects: &[ScriptObject], first_word: &str) -> String {
    let first_words = std::iter::once(first_word).chain(std::iter::repeat("Also"));
    objects.iter().zip(first_words).map(|(object, word)| format!("\n{word} there stands {object}.")).collect()
}

fn describe_removal(scene: &Scene, place: Point) -> String {
    let removals = scene.mapping.removals.iter().map(|removal| removal.buildings);
    let nearest = removals.min_by(|a, b| a.centre.distance(place).total_cmp(&b.centre.distance(place)));
    let suspect = nearest.map(|it| format!(" The nearest removal is of model {} at {}.", it.model, it.centre));
    let suspect = suspect.unwrap_or_default();
    format!("The walk succeeds without the scripts' objects and removals. With them, its way ends at {place}.{suspect}")
}

/// The last place along a path that a probe can reach from `start`. The path may also pass through objects that can be
/// walked round, so bisection would not find it.
fn last_reached(probe: &mut Probe, start: Point, path: &OwnedPath) -> Result<Point> {
    let mut samples = Vec::new();
    for number in 0..path.points.len() - 1 {
        let segment @ [from, to] = path.segment(number);
        let is_link = path.links.iter().any(|crossing| crossing.from == number);
        let count = if is_link { 1.0 } else { (from.distance(to) / SPACING).ceil() };
        samples.extend((0..count as u32).map(|step| lerp(segment, step as f32 / count)));
    }
    probe.profile.reach = PATH_SNAP_REACH;
    // A sample inside an object tells nothing of those beyond, so only one on the ground narrows the search.
    let mut end = samples.len();
    for index in (0..samples.len()).step_by(COARSE_STEP).rev() {
        let mut query = probe.query()?;
        if query.reachable(start, samples[index])? {
            break;
        } else if query.nearest(samples[index])?.is_some() {
            end = index;
        }
    }
    for &sample in samples[..end].iter().rev() {
        if probe.query()?.reachable(start, sample)? {
            return Ok(sample);
        }
    }
    Ok(start)
}

/// The baked objects whose boxes a walker at a place nearly touches. The smallest come first, since the box of a hall
/// holds all that stands in the hall.
fn objects_at(scene: &Scene, profile: &Profile, place: Point) -> Vec<ScriptObject> {
    let (mapping, settings) = (&scene.mapping, scene.base.settings());
    let baked = mapping.objects.iter().filter(|it| it.obstacle.is_none() && is_in(it.world, profile.world));
    let touched = baked.filter_map(|&object| {
        let bounds @ [least, greatest] = *mapping.model_bounds.get(&object.object.model)?;
        let solid = Solid::of(object.object.obstacle(bounds));
        let is_touched = solid.spans([place.z + settings.step, place.z + settings.height])
            && solid.gap_to(place) <= profile.radius + NEARNESS;
        is_touched.then_some((least.distance(greatest), object))
    });
    let mut touched: Vec<_> = touched.collect();
    touched.sort_by(|a, b| a.0.total_cmp(&b.0));
    touched.into_iter().map(|(_, object)| object).take(MAX_NAMED).collect()
}
