//! Each kind of query, in yards with obstacles, volumes and off-mesh links.

use std::sync::{Arc, LazyLock};

use a3dnav::{ALL_WORLDS, Area, Field, Link, Mesh, Overlay, PathStatus, Point, Profile, Scratch, Settings};
use a3dnav::{Shape, StepEnd};

use crate::support::random_scenes::{spot_over, yard};
use crate::support::{QueryMix, Rng, Scene, to_point};
use crate::transcript::{OwnedPath, Transcript, stop_of, xyz};

static YARDS: LazyLock<[(Scene, Arc<Mesh>); 2]> = LazyLock::new(|| {
    [11, 12].map(yard).map(|scene| {
        let mesh = Arc::new(scene.to_mesh(&Settings::default()));
        (scene, mesh)
    })
});

/// One random input for a query.
struct Sample<'a> {
    scene: &'a Scene,
    overlay: &'a Overlay,
    profile: Profile,
    from: Point,
    to: Point,
    rng: &'a mut Rng,
    scratch: &'a mut Scratch,
}

/// Calls `ask` with `count` samples in each yard, and returns what it recorded.
fn sample(seed: u64, count: u32, mut ask: impl FnMut(Sample<'_>, &mut Transcript)) -> Transcript {
    let (rng, scratch, mut transcript) = (&mut Rng::new(seed), &mut Scratch::new(), Transcript::default());
    for (scene, mesh) in YARDS.iter() {
        let mut overlay = Overlay::new(Arc::clone(mesh));
        QueryMix::new(scene, 0).populate(scene, &mut overlay);
        for index in 0..count {
            let mut profile = Profile::default();
            profile.radius = *rng.pick(&[0.0, 0.2, 0.35, 0.35, 0.62, 1.0]);
            profile.world = i32::from(rng.chance(0.7));
            if index % 3 == 2 {
                profile.areas.set_cost(Area::GRASS, *rng.pick(&[0.3, 2.5])).unwrap();
                profile.areas.set_avoided(Area::SAND, rng.chance(0.5));
            }
            let [mut from, to] = [(); 2].map(|()| to_point(spot_over(scene, rng)));
            // Too high to be snapped.
            from.z += if index % 20 == 19 { 30.0 } else { 0.0 };
            ask(Sample { scene, overlay: &overlay, profile, from, to, rng, scratch }, &mut transcript);
        }
    }
    transcript
}

/// A copy of `overlay` with one to three obstacles that all contain `point`.
fn with_obstacles_over(overlay: &Overlay, point: Point, rng: &mut Rng) -> Overlay {
    let mut overlay = overlay.clone();
    for _ in 0..=rng.below(3) {
        let offset = rng.in_square(0.3).as_vec2();
        let centre = Point::new(point.x + offset.x, point.y + offset.y, point.z);
        let (size, heading) = ([rng.within(1.0..14.0) as f32, rng.within(1.0..3.0) as f32, 3.0], rng.heading());
        let shape = match rng.below(3) {
            0 => Shape::Cylinder { centre, radius: size[1], height: 3.0 },
            _ => Shape::Box { centre, size, heading: heading as f32 },
        };
        overlay.add_obstacle(shape, ALL_WORLDS).unwrap();
    }
    overlay
}

#[test]
fn answers_from_inside_obstacles_have_their_pinned_hashes() {
    let transcript = sample(1, 150, |Sample { overlay, profile, from, to, rng, scratch, .. }, transcript| {
        let start = overlay.query(&profile, scratch).unwrap().nearest(from).unwrap();
        let from = start.map_or(from, |start| Point { z: start.z + 1.0, ..start });
        let overlay = with_obstacles_over(overlay, from, rng);
        let mut query = overlay.query(&profile, scratch).unwrap();
        let path = OwnedPath::find(&mut query, from, to);
        let (ray, is_reachable) = (stop_of(query.ray(from, to).unwrap()), query.reachable(from, to).unwrap());
        transcript.record_path("paths", &path);
        transcript.record_links("links", &path, &overlay);
        transcript.record("rays", ray);
        transcript.record("reachability", is_reachable);
        transcript.record("slides", query.slide(from, [to.x, to.y]).unwrap().map(xyz));
        transcript.record("targets", query.nearest_target(from, &[to, Point { x: from.x, ..to }]).unwrap());
        transcript.record("rechecks", [0, 1].map(|first| query.is_walkable(&path.points, &path.links, first).unwrap()));

        // Snapping moves a point out of an obstacle, whereas a path starts where the walker stands.
        let outside = query.nearest(from).unwrap();
        let is_inside = path.points.first().is_some_and(|&it| outside.is_none_or(|out| out.distance(it) > 0.3));
        transcript.count("complete from inside", is_inside && path.status == PathStatus::Complete && is_reachable);
        transcript.count("partial from inside", is_inside && path.status == PathStatus::Partial && !is_reachable);
        transcript.count("link from inside", is_inside && !path.links.is_empty());
        transcript.count("clear from inside", is_inside && ray.is_none());
        transcript.count("blocked from inside", is_inside && ray.is_some());
    });
    transcript.check(&[
        ("links", 0x13f6bf07e94408d4),
        ("paths", 0x524044d74d07a039),
        ("rays", 0x757abb77b5c72fa7),
        ("reachability", 0xf9a21bcc7527b5a9),
        ("rechecks", 0x03a3778d075b5e37),
        ("slides", 0x3704e6db0cdad69e),
        ("targets", 0xa02dc799bcbbfac8),
    ]);
}

#[test]
fn slides_have_their_pinned_hash() {
    let transcript = sample(2, 400, |Sample { overlay, profile, from, rng, scratch, .. }, transcript| {
        let offset = rng.in_square(6.0).as_vec2();
        let to = Point::new(from.x + offset.x, from.y + offset.y, from.z);
        let mut query = overlay.query(&profile, scratch).unwrap();
        let (end, stop) = (query.slide(from, [to.x, to.y]).unwrap(), stop_of(query.ray(from, to).unwrap()));
        transcript.record("slides", end.map(xyz));
        transcript.count("off the mesh", end.is_none());
        transcript.count("unobstructed", end.is_some() && stop.is_none());
        transcript.count("along a wall", end.zip(stop).is_some_and(|(end, stop)| end.distance(stop.into()) > 0.5));
    });
    transcript.check(&[("slides", 0x8ee7d4b1687432b1)]);
}

#[test]
fn nearest_targets_have_their_pinned_hash() {
    let transcript = sample(3, 200, |Sample { scene, overlay, mut profile, from, rng, scratch, .. }, transcript| {
        let targets: Vec<_> = (0..=rng.below(8)).map(|_| to_point(spot_over(scene, rng))).collect();
        profile.budget = rng.chance(0.1).then_some(8);
        let found = overlay.query(&profile, scratch).unwrap().nearest_target(from, &targets).unwrap();
        let is_nearest = |index: usize| targets.iter().all(|it| it.distance(from) >= targets[index].distance(from));
        transcript.record("targets", found);
        transcript.count("none", found.is_none());
        transcript.count("the nearest in a straight line", found.is_some_and(is_nearest));
        transcript.count("another", found.is_some_and(|index| !is_nearest(index)));
    });
    transcript.check(&[("targets", 0xf6a144cf5a1b77f8)]);
}

#[test]
fn nearest_walls_and_areas_have_their_pinned_hashes() {
    let transcript = sample(4, 400, |Sample { overlay, profile, from, rng, scratch, .. }, transcript| {
        let range = *rng.pick(&[0.5, 2.0, 40.0]);
        let mut query = overlay.query(&profile, scratch).unwrap();
        let (wall, area) = (query.nearest_wall(from, range).unwrap(), query.area(from).unwrap());
        let mut query = overlay.mesh().query(&profile, scratch).unwrap();
        let (baked_wall, baked_area) = (query.nearest_wall(from, range).unwrap(), query.area(from).unwrap());
        transcript.record("walls", wall.map(|wall| (xyz(wall.point), wall.distance)));
        transcript.record("areas", area.map(Area::number));
        transcript.count("no wall in range", area.is_some() && wall.is_none());
        transcript.count("a baked wall", wall.is_some() && wall == baked_wall);
        transcript.count("the wall of an obstacle or a volume", wall.is_some() && wall != baked_wall);
        transcript.count("the area of a volume", area.is_some() && area != baked_area);
    });
    transcript.check(&[("areas", 0x7862967b1d8479b8), ("walls", 0xdbd67310cbfe2706)]);
}

#[test]
fn rechecks_of_paths_have_their_pinned_hash() {
    let transcript = sample(5, 200, |Sample { overlay, mut profile, from, to, rng, scratch, .. }, transcript| {
        profile.simplify = rng.chance(0.8);
        let path = OwnedPath::find(&mut overlay.query(&profile, scratch).unwrap(), from, to);
        if path.points.is_empty() {
            return;
        }
        let (mut changed, offset) = (overlay.clone(), rng.in_square(1.2).as_vec2());
        if let Some(crossing) = path.links.first() {
            changed.set_enabled(crossing.link, false).unwrap();
        } else {
            let near = rng.pick(&path.points);
            let centre = Point::new(near.x + offset.x, near.y + offset.y, near.z + 1.0);
            changed.add_obstacle(Shape::Cylinder { centre, radius: 0.4, height: 2.0 }, ALL_WORLDS).unwrap();
        }
        let [before, after] = [overlay, &changed].map(|overlay| {
            let mut query = overlay.query(&profile, scratch).unwrap();
            let firsts = 0..path.points.len();
            firsts.map(|first| query.is_walkable(&path.points, &path.links, first).unwrap()).collect::<Vec<_>>()
        });
        transcript.record("rechecks", [&before, &after]);
        transcript.count("still walkable", after[0]);
        transcript.count("blocked by an obstacle", before[0] && !after[0] && path.links.is_empty());
        transcript.count("blocked by a disabled link", before[0] && !after[0] && !path.links.is_empty());
        transcript.count("blocked only behind the walker", !after[0] && after[..after.len() - 1].contains(&true));
    });
    transcript.check(&[("rechecks", 0x361ff2743dc81dbd)]);
}

#[test]
fn paths_and_field_steps_by_off_mesh_links_have_their_pinned_hashes() {
    let transcript = sample(6, 120, |Sample { scene, overlay, mut profile, from, to, rng, scratch }, transcript| {
        let mut overlay = overlay.clone();
        for _ in 0..6 {
            let mut link = Link::new(to_point(spot_over(scene, rng)), to_point(spot_over(scene, rng)));
            (link.cost, link.one_way) = (*rng.pick(&[0.05, 0.5, 1.0]), rng.chance(0.5));
            transcript.record("links that find ground", overlay.add_link(link).is_ok());
        }
        profile.links = rng.chance(0.9);
        let path = OwnedPath::find(&mut overlay.query(&profile, scratch).unwrap(), from, to);
        transcript.record_path("paths", &path);
        transcript.record_links("links", &path, &overlay);
        transcript.count("no link", path.status == PathStatus::Complete && path.links.is_empty());
        transcript.count("one link", path.links.len() == 1);
        transcript.count("several links", path.links.len() > 1);

        let field = Field::new(&overlay, &profile, &[to], 60.0, scratch).unwrap();
        let step = field.step(path.links.first().map_or(from, |it| path.points[it.from]), 4.0, scratch).unwrap();
        transcript.record("steps", (field.range(), step.map(|step| (xyz(step.point), step.target, step.distance))));
        transcript.count("a step to a link", step.is_some_and(|step| matches!(step.end, StepEnd::Link { .. })));
    });
    transcript.check(&[
        ("links", 0x514d6a1959750b6c),
        ("links that find ground", 0x1eb1542c82502ab3),
        ("paths", 0x703ebe33b62eb4b3),
        ("steps", 0x5102d34b2ef7efd2),
    ]);
}

#[test]
fn unsmoothed_truncated_and_over_budget_paths_have_their_pinned_hashes() {
    let transcript = sample(7, 100, |Sample { overlay, profile, from, to, rng, scratch, .. }, transcript| {
        let mut profiles = [(); 4].map(|()| profile.clone());
        profiles[0].simplify = false;
        profiles[1].max_points = Some(1 + rng.below(6));
        profiles[2].budget = Some(rng.below(40));
        profiles[3].reach = *rng.pick(&[0.0, 0.6, 20.0]);
        for (kind, profile) in ["unsmoothed", "truncated", "over budget", "other reach"].into_iter().zip(profiles) {
            let path = OwnedPath::find(&mut overlay.query(&profile, scratch).unwrap(), from, to);
            transcript.record_path(kind, &path);
            transcript.record_links(kind, &path, overlay);
            transcript.count("unsmoothed", !profile.simplify && path.points.len() > 2);
            transcript.count("truncated", path.status == PathStatus::Truncated);
            transcript.count("over budget", path.status == PathStatus::OverBudget);
            transcript.count("goal off the mesh", path.status == PathStatus::GoalOffMesh);
        }
    });
    transcript.check(&[
        ("other reach", 0xb367e963b9bd5ce2),
        ("over budget", 0xff2e10e90739ca32),
        ("truncated", 0x50a35dc5fe1b7986),
        ("unsmoothed", 0xe6281a7c0580d560),
    ]);
}
