//! Explains a walk whose ends lie on different islands: what parts the islands, and what would join them.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::{Point, Profile, Scratch, Settings};
use anyhow::{Context, Result};
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use super::cures::{self, Divide};
use super::mesh_polygons::MeshPolygons;
use super::probe::CENTIMETRE;
use super::report::{Finding, Topic};
use super::risers::Riser;
use super::{closest_pair, risers};
use crate::bounded_polygon::BoundedPolygon;
use crate::geometry::distance_2d;
use crate::scene::Scene;

/// Metres by which a snapped point may miss its polygon through rounding.
const ROUNDING: f32 = 0.02;

/// `last` is where the walker's partial path ends.
pub fn explain(
    polygons: &MeshPolygons<'_>,
    scene: &Scene,
    profile: &Profile,
    ends @ [start, goal]: [Point; 2],
    last: Point,
) -> Result<Finding> {
    let (mut point_profile, mut scratch) = (Profile::default(), Scratch::new());
    point_profile.radius = 0.0;
    let mut query = polygons.mesh.query(&point_profile, &mut scratch)?;
    let (mut points, mut are_one_way) = (vec![start, goal], Vec::new());
    for link in scene.active_links(profile.world).filter(|_| profile.links) {
        if let Some(ends) = query.nearest(link.from)?.zip(query.nearest(link.to)?) {
            points.extend(<[Point; 2]>::from(ends));
            are_one_way.push(link.one_way);
        }
    }
    let islands = islands_at(polygons.all(), &points).context("a point on the mesh lies in none of its polygons")?;
    let mut island_links = Vec::new();
    for (ends, is_one_way) in islands[2..].chunks(2).zip(are_one_way) {
        island_links.push([ends[0], ends[1]]);
        island_links.extend((!is_one_way).then_some([ends[1], ends[0]]));
    }
    let mut reached = [
        reachable_islands(islands[0], island_links.iter().copied()),
        reachable_islands(islands[1], island_links.iter().map(|&[a, b]| [b, a])),
    ];
    let mut known = [last, goal];
    if !reached[0].is_disjoint(&reached[1]) {
        // Links join the two islands but cannot be taken, so the islands are compared without any links.
        (reached, known) = ([islands[0], islands[1]].map(|island| BTreeSet::from([island])), ends);
    }
    if islands[0] == islands[1] {
        let text = "The start and the goal lie on one island, but no path is found even for a walker with no width.";
        return Ok(Finding::new(Topic::Width, text.to_owned()).pin(last, "stopped"));
    }

    let ground = reached.each_ref().map(|side| {
        polygons.all().iter().filter(|bounded| side.contains(&bounded.island())).copied().collect::<Vec<_>>()
    });
    let [here, there] = [0, 1].map(|side| {
        let size: f64 = ground[side].iter().map(|bounded| bounded.polygon.size()).sum();
        let linked = if reached[side].len() > 1 { " with those that links join to it" } else { "" };
        format!("{size:.0} square metres{linked}")
    });
    let risers = risers::find(polygons, &reached, profile.radius).unwrap_or_default();
    let divide = Divide { ground: &ground, nearest: closest_pair::nearest(&ground, known, ends), risers: &risers };
    let mut lines = vec![format!(
        "The start and the goal lie on different islands. The start's has {here}, and the goal's {there}."
    )];
    // Where risers lead across, the nearest place is only a wall between the islands.
    if risers.is_empty() {
        lines.push(describe_nearest(divide.nearest, polygons.mesh.settings()));
    }
    lines.extend(cures::list(&divide, scene, profile, ends)?);
    let [near, far] = Riser::highest(&risers).map_or(divide.nearest, |riser| riser.0);
    Ok(Finding::new(Topic::Islands, lines.join("\n")).pin(near, "start's side").pin(far, "goal's side"))
}

/// Tells where two islands come nearest, and guesses what separates them. The mesh records where the ground ends, but
/// not why.
fn describe_nearest([near, far]: [Point; 2], settings: &Settings) -> String {
    let (gap, rise) = (distance_2d(near, far), (far.z - near.z).abs());
    if gap < CENTIMETRE && rise < CENTIMETRE {
        return format!("They touch at {near}, with no width between the walls there for a walker to pass.");
    }
    let Settings { step, slope, height, .. } = *settings;
    let cause = if rise > step && rise > gap * libm::tanf(slope.to_radians()) {
        format!("That is more than the walker's step of {step} m, and steeper than its {slope} degrees.")
    } else {
        format!("Between them is a wall, a hole, deep water, a steep face or less than {height} m of headroom.")
    };
    let change = if far.z - near.z < -0.005 { "drop" } else { "rise" };
    format!("They come nearest at {near} and {far}, with a gap of {gap:.2} m and a {change} of {rise:.2} m.\n{cause}")
}

/// Finds the island under each of `points`, which lie on the mesh, in one pass over the polygons.
fn islands_at(polygons: &[BoundedPolygon<'_>], points: &[Point]) -> Option<Vec<u64>> {
    let places = points.iter().enumerate().map(|(index, point)| GeomWithData::new([point.x, point.y], index));
    let tree = RTree::bulk_load(places.collect());
    let mut found = vec![None::<(f32, u64)>; points.len()];
    for bounded in polygons {
        let [low, high] = [(bounded.min, -ROUNDING), (bounded.max, ROUNDING)].map(|([x, y, _], by)| [x + by, y + by]);
        for place in tree.locate_in_envelope(AABB::from_corners(low, high)) {
            let (point, best) = (points[place.data], &mut found[place.data]);
            let miss = bounded.projection()(point).distance(point);
            if best.is_none_or(|(least, _)| miss < least) {
                *best = Some((miss, bounded.island()));
            }
        }
    }
    found.into_iter().map(|best| Some(best?.1)).collect()
}

/// The islands reachable from `first` over directed links, including `first`, by depth-first search.
fn reachable_islands(first: u64, island_links: impl Iterator<Item = [u64; 2]>) -> BTreeSet<u64> {
    let mut successors = BTreeMap::<_, Vec<_>>::new();
    island_links.for_each(|[from, to]| successors.entry(from).or_default().push(to));
    let (mut reached, mut stack) = (BTreeSet::new(), vec![first]);
    while let Some(island) = stack.pop() {
        reached.insert(island);
        stack.extend(successors.remove(&island).into_iter().flatten());
    }
    reached
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn islands_that_touch_are_not_given_a_gap_and_a_rise_of_nothing() {
        for [gap, rise] in [[0.0, 0.0], [0.004, -0.004], [0.009, 0.0], [0.011, 0.0], [0.0, 0.011]] {
            let text = describe_nearest([Point::default(), Point::new(gap, 0.0, rise)], &Settings::default());
            assert_eq!(text.starts_with("They touch at"), gap.max(rise) < 0.01, "{text}");
            assert!(text.matches("0.00 m").count() < 2, "{text}");
        }
    }
}
