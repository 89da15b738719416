//! The guarantees of moves, on random scenes.

use a3dnav::{LinkKind, PathStatus, Scratch, Settings};
use anyhow::ensure;
use glam::DVec3;

use crate::edits::edit_at_random;
use crate::seeded_cases::{SEEDS, for_each_yard, seeds};
use crate::support::oracle::flights;
use crate::support::random_scenes::{causeways, spot_over};
use crate::support::{Rng, Scene, Site, Slab, Walker, direction, plan_length, to_point};

#[test]
fn no_move_touches_the_geometry_or_exceeds_the_walkers_limits() {
    for_each_yard(SEEDS, |case| {
        let views: Vec<_> = case.walker.mesh.moves().collect();
        for _ in 0..150 {
            let limits = [2.5, 6.0, 3.0].map(|most| case.rng.within(0.0..1.5).min(1.0) as f32 * most);
            let mut walker = case.any_walker().moving(limits[0], limits[1], limits[2]);
            for kind in LinkKind::MOVES {
                walker.profile.moves.set_cost(kind, 0.0)?;
            }
            // Ends on the two sides of a move make a path that is likely to take one.
            let (view, share) = (case.rng.pick(&views), case.rng.within(0.0..1.0));
            let mut ends = [view.from, view.to].map(|ends| ends.map(|it| Site::CENTRE.to_local(it)));
            ends.rotate_left(case.rng.below(2) as usize);
            let [from, to] = ends.map(|[a, b]| a.lerp(b, share) + case.rng.in_square(1.0).extend(0.0));
            let (_, points) = walker.path(from, to);
            for crossing in walker.crossings(from, to) {
                let (ends, apex) = ([0, 1].map(|end| points[crossing.from + end]), crossing.apex().unwrap().into());
                let verdict = flights::is_clear(case.scene, ends, apex, walker.radius())
                    .and_then(|()| flights::is_within(case.scene, crossing.kind, ends, limits.map(f64::from)));
                verdict.map_err(|it| it.context(format!("{} {limits:?}", walker.describe("path", &[from, to]))))?;
                case.checked += 1;
            }
        }
        Ok(())
    });
}

#[test]
fn paths_with_moves_keep_the_guarantees_of_walks() {
    for_each_yard(SEEDS, |case| {
        for _ in 0..60 {
            let (walker, [from, to]) = (case.any_walker().agile(), [case.spot(), case.spot()]);
            let ((status, points), links) = (walker.path(from, to), walker.crossings(from, to));
            let query = walker.describe("path", &[from, to]);
            ensure!(walker.reachable(from, to) == (status == PathStatus::Complete), "{status:?}: {query}");
            ensure!(points.is_empty() || walker.is_walkable(&points, &links, 0), "not walkable: {query}");
            let starts = [0].into_iter().chain(links.iter().map(|link| link.from + 1));
            for (start, end) in starts.zip(links.iter().map(|link| link.from + 1).chain([points.len()])) {
                // The oracle knows no perches, which are small and have a move at each end.
                let is_on_ground = |&point: &DVec3| walker.moving(0.0, 0.0, 0.0).nearest(point) == Some(point);
                if points[start..end].first().is_some_and(is_on_ground) {
                    case.check_legs(&walker, &points[start..end]).map_err(|error| error.context(query.clone()))?;
                    case.checked += 1;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn a_walker_with_no_moves_gets_the_answers_of_a_mesh_with_none() {
    for_each_yard(SEEDS, |case| {
        let bare = case.scene.bake_with(Site::CENTRE, |it| (it.climb, it.drop, it.jump) = (0.0, 0.0, 0.0));
        for seed in 0..60 {
            let (walker, [from, to]) = (case.any_walker(), [case.spot(), case.spot()]);
            let answers = |walker: &Walker| (walker.path(from, to), walker.random(from, 0.0..=15.0, seed));
            let expected = answers(&bare.with_radius(walker.radius()));
            ensure!(answers(&walker) == expected, "{}", walker.describe("path", &[from, to]));
            case.checked += 1;
        }
        // Obstacles are cut into the perches too, which may round a corner on another floor differently.
        for shape in edit_at_random(case)?.1 {
            bare.edit(|overlay| overlay.add_obstacle(shape, 0))?;
        }
        for _ in 0..60 {
            let [from, to] = [case.spot(), case.spot()];
            let [(expected, way), (status, points)] = [&bare, case.walker].map(|walker| walker.path(from, to));
            let is_same = status == expected && (plan_length(&points) - plan_length(&way)).abs() < 0.02;
            ensure!(is_same, "{}: {points:.3?} and {way:.3?}", bare.describe("path", &[from, to]));
        }
        Ok(())
    });
}

#[test]
fn at_least_95_in_100_planted_ledges_are_found() {
    let (mut planted, mut missed) = (0, Vec::new());
    for seed in seeds(8) {
        let (rng, mut scene) = (&mut Rng::new(seed), Scene::field(27, 27));
        for index in 0..16 {
            let centre = glam::DVec2::new(f64::from(index % 4) - 1.5, f64::from(index / 4) - 1.5) * 12.0;
            let (size, top) = ([(); 2].map(|()| rng.within(1.2..5.0)), rng.within(0.55..2.45));
            scene.slabs.push(Slab::new(centre + rng.in_square(1.0), size, rng.heading(), [-0.5, top]));
        }
        let mut walker = scene.bake(Site::random(rng)).agile();
        walker.profile.moves.set_cost(LinkKind::Climb, 0.0).unwrap();
        for (slab, side) in scene.slabs[1..].iter().flat_map(|slab| (0..4).map(move |side| (slab, side))) {
            let (outward, half) = (direction(slab.heading + 90.0 * side as f64), slab.size[side % 2] / 2.0);
            let [foot, top] =
                [(1.0, 0.0), (-0.5, slab.top[0])].map(|(out, z)| (slab.centre + outward * (half + out)).extend(z));
            // A way round to another side of the box is longer.
            let is_direct = |from, to| {
                let (status, points) = walker.path(from, to);
                let is_near = |point: &DVec3| (point.truncate() - foot.truncate()).perp_dot(outward).abs() < 0.6;
                status == PathStatus::Complete && walker.crossings(from, to).len() == 1 && points.iter().all(is_near)
            };
            planted += 1;
            missed.extend((!is_direct(foot, top) || !is_direct(top, foot)).then_some((seed, foot)));
        }
    }
    println!("{} of {planted} are missed", missed.len());
    assert!(missed.len() * 20 <= planted, "{missed:.2?}");
}

#[test]
fn long_paths_with_moves_arrive_whenever_the_plain_search_does() {
    for seed in seeds(2) {
        let (mut scene, rng) = (causeways(seed), &mut Rng::new(seed));
        // Low fences across most causeways.
        let is_causeway = |slab: &&Slab| slab.size.x > 60.0 && rng.chance(0.6);
        let fence = |it: &Slab| Slab::new(it.centre, [0.1, it.size.y + 1.0], it.heading, [-1.0, 1.0]);
        let fences: Vec<_> = scene.slabs.iter().filter(is_causeway).map(fence).collect();
        scene.slabs.extend(fences);
        let walker = Walker::new(scene.to_mesh(&Settings::default()), Site::CENTRE).agile();
        let (mut scratches, mut vaults) = ([Scratch::new(), Scratch::for_plain_searches()], 0);
        for _ in 0..100 {
            let [from, to] = [(); 2].map(|()| to_point(spot_over(&scene, rng)));
            let [long, plain] = scratches.each_mut().map(|scratch| {
                let mut query = walker.mesh.query(&walker.profile, scratch).unwrap();
                let path = query.path(from, to).unwrap();
                let extra: f32 = path.links.iter().map(|link| walker.profile.moves.cost(link.kind)).sum();
                (path.status, path.length() + extra, path.links.len())
            });
            assert_eq!(long.0, plain.0, "seed {seed}, from {from:?} to {to:?}");
            assert!(long.0 != PathStatus::Complete || long.1 <= 1.06 * plain.1, "seed {seed}: {long:?}, {plain:?}");
            vaults += long.2;
        }
        assert!(vaults > 100, "seed {seed}: only {vaults} vaults");
    }
}
