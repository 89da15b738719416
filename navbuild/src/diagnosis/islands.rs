//! Ends that nothing joins.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::{Link, Point, Profile, Scratch, Settings};
use anyhow::{Context, Result};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::hindrance::Hindrances;
use super::{Examiner, Finding, Topic, approach};
use crate::language::Scene;
use crate::patch::{Patch, across};

/// Metres by which a snapped point may miss its polygon through rounding.
const ROUNDING: f32 = 0.02;

/// `last` is where the walker's partial path ends.
pub fn explain(
    examiner: &Examiner<'_>,
    scene: &Scene,
    profile: &Profile,
    ends @ [start, goal]: [Point; 2],
    last: Point,
) -> Result<Finding> {
    let (mut bare, mut scratch) = (Profile::default(), Scratch::new());
    bare.radius = 0.0;
    let mut query = examiner.mesh.query(&bare, &mut scratch)?;
    let (mut points, mut are_one_way) = (vec![start, goal], Vec::new());
    for (_, link) in scene.links().filter(|&link| profile.links && scene.offers(link, profile.world)) {
        if let Some(ends) = query.nearest(link.from)?.zip(query.nearest(link.to)?) {
            points.extend(<[Point; 2]>::from(ends));
            are_one_way.push(link.one_way);
        }
    }
    let islands =
        islands_at(examiner.patches(), &points).context("a point on the mesh lies in none of its polygons")?;
    let mut hops = Vec::new();
    for (ends, is_one_way) in islands[2..].chunks(2).zip(are_one_way) {
        hops.push([ends[0], ends[1]]);
        hops.extend((!is_one_way).then_some([ends[1], ends[0]]));
    }
    let mut sides = [spread(islands[0], hops.iter().copied()), spread(islands[1], hops.iter().map(|&[a, b]| [b, a]))];
    let mut known = [last, goal];
    if !sides[0].is_disjoint(&sides[1]) {
        // A link between them cannot be taken.
        (sides, known) = ([islands[0], islands[1]].map(|island| BTreeSet::from([island])), ends);
    }
    if islands[0] == islands[1] {
        let text = "The start and the goal lie on one island, but no path is found even for a walker with no width.";
        return Ok(Finding::new(Topic::Width, text.to_owned()).pin(last, "stopped"));
    }

    let ground = sides.each_ref().map(|side| {
        examiner.patches().iter().filter(|patch| side.contains(&patch.island())).copied().collect::<Vec<_>>()
    });
    let [here, there] = [0, 1].map(|side| {
        let size: f64 = ground[side].iter().map(|patch| patch.polygon.size()).sum();
        let linked = if sides[side].len() > 1 { " with those that links join to it" } else { "" };
        format!("{size:.0} square metres{linked}")
    });
    let [near, far] = approach::nearest(&ground, known, ends);
    let (gap, rise, settings) = (across(near, far), far.z - near.z, examiner.mesh.settings());
    let mut text = format!(
        "The start and the goal lie on different islands. The start's has {here}, and the goal's {there}.\n\
         They come nearest at {near} and {far}, with a gap of {gap:.2} m and a {} of {:.2} m.\n\
         {}",
        if rise < -0.005 { "drop" } else { "rise" },
        rise.abs(),
        cause(settings, gap, rise.abs())
    );
    if let Some(link) = remedy(scene, profile, ends, [near, far])? {
        text += &format!("\nWith this link the walk succeeds: {link}");
    }
    if let Some(bounds @ [west, south, east, north]) = settings.bounds
        && ground.iter().all(|side| side.iter().any(|patch| reaches_beyond(patch, bounds)))
    {
        text += &format!("\nBoth reach the edge of --area {west} {south} {east} {north}, and may meet beyond it.");
    }
    Ok(Finding::new(Topic::Islands, text).pin(near, "start's side").pin(far, "goal's side"))
}

/// The line of a link between two places, if the walker would then arrive. It is tried with its numbers as printed.
fn remedy(scene: &Scene, profile: &Profile, ends: [Point; 2], places: [Point; 2]) -> Result<Option<String>> {
    let [from, to] = places.map(|place| <[f32; 3]>::from(place).map(|metres| (metres * 100.0).round() / 100.0));
    let mut walker = Hindrances::new(scene, profile).walker_without(&[])?;
    let helps = walker.overlay.add_link(Link::new(from.into(), to.into())).is_ok() && walker.arrives(ends)?;
    Ok(helps.then(|| from.iter().chain(&to).fold("link".to_owned(), |line, metres| format!("{line} {metres}"))))
}

/// The mesh knows only where the ground ends, and not what ends it.
fn cause(settings: &Settings, gap: f32, rise: f32) -> String {
    let Settings { step, slope, height, .. } = *settings;
    if rise > step && rise > gap * libm::tanf(slope.to_radians()) {
        format!("That is more than the walker's step of {step} m, and steeper than its {slope} degrees.")
    } else {
        format!("Between them is a wall, a hole, deep water, a steep face or less than {height} m of headroom.")
    }
}

fn reaches_beyond(patch: &Patch<'_>, [west, south, east, north]: [f32; 4]) -> bool {
    patch.min[0] <= west || patch.min[1] <= south || patch.max[0] >= east || patch.max[1] >= north
}

/// The island under each of some points on the mesh, in one pass over it.
fn islands_at(patches: &[Patch<'_>], points: &[Point]) -> Option<Vec<u64>> {
    let places = points.iter().enumerate().map(|(index, point)| GeomWithData::new([point.x, point.y], index));
    let tree = RTree::bulk_load(places.collect());
    let mut found = vec![None::<(f32, u64)>; points.len()];
    for patch in patches {
        let [low, high] = [(patch.min, -ROUNDING), (patch.max, ROUNDING)].map(|([x, y, _], by)| [x + by, y + by]);
        for place in tree.locate_in_envelope(AABB::from_corners(low, high)) {
            let (point, best) = (points[place.data], &mut found[place.data]);
            let miss = patch.projection()(point).distance(point);
            if best.is_none_or(|(least, _)| miss < least) {
                *best = Some((miss, patch.island()));
            }
        }
    }
    found.into_iter().map(|best| Some(best?.1)).collect()
}

/// An island and all that hops lead to from it.
fn spread(first: u64, hops: impl Iterator<Item = [u64; 2]>) -> BTreeSet<u64> {
    let mut onward = BTreeMap::<_, Vec<_>>::new();
    hops.for_each(|[from, to]| onward.entry(from).or_default().push(to));
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![first]);
    while let Some(island) = waiting.pop() {
        reached.insert(island);
        waiting.extend(onward.remove(&island).into_iter().flatten());
    }
    reached
}
