//! Paths of the hierarchical search are about as cheap as those of the plain search over polygons.

use std::collections::BTreeMap;
use std::sync::Arc;

use a3dnav::{ALL_WORLDS, Area, Baker, Link, Mesh, Overlay, PathStatus, Point, Profile, Scratch, Settings, Shape};
use glam::{DVec2, Vec3};

use crate::seeded_cases::seeds;
use crate::support::random_scenes::{causeways, spot_over};
use crate::support::{Rng, Scene, to_point};

/// Metres between the samples of the ground's area along a leg.
const SAMPLE_SPACING: f32 = 0.1;

/// Finds a path and measures its cost: its length, weighted by the costs of its links and of the areas under it.
fn cost_of(overlay: &Overlay, profile: &Profile, scratch: &mut Scratch, [from, to]: [Point; 2]) -> (PathStatus, f32) {
    let mut query = overlay.query(profile, scratch).unwrap();
    let path = query.path(from, to).unwrap();
    let (status, points, links) = (path.status, path.points.to_vec(), path.links.to_vec());
    assert!(query.is_walkable(&points, &links, 0).unwrap(), "{from} to {to}");
    let has_costs = (0..=u8::MAX).filter_map(Area::from_number).any(|area| profile.areas.cost(area) != 1.0);
    let mut mean_area_cost = |from: Point, to: Point| {
        let count = if has_costs { (from.distance(to) / SAMPLE_SPACING) as u32 + 1 } else { return 1.0 };
        let [from, to] = [from, to].map(|end| Vec3::from(<[f32; 3]>::from(end)));
        let samples = (0..count).map(|index| from.lerp(to, (index as f32 + 0.5) / count as f32).to_array());
        let costs = samples.map(|sample| profile.areas.cost(query.area(sample.into()).unwrap().unwrap()));
        costs.sum::<f32>() / count as f32
    };
    let legs = points.windows(2).enumerate().map(|(leg, ends)| {
        let link = links.iter().find(|link| link.from == leg).map(|link| overlay.link(link.link).unwrap());
        ends[0].distance(ends[1]) * link.map_or_else(|| mean_area_cost(ends[0], ends[1]), |link| link.cost)
    });
    (status, legs.sum())
}

/// Compares the two searches, and returns how many paths differ in cost at all.
fn compare(scene: &Scene, overlay: &Overlay, profile: &Profile, rng: &mut Rng, case: &str) -> usize {
    let (mut hierarchical, mut plain, mut ratios) = (Scratch::new(), Scratch::for_plain_searches(), Vec::new());
    for _ in 0..25 {
        let ends @ [from, to] = [(); 2].map(|()| to_point(spot_over(scene, rng)));
        let [(status, cost), (wanted, least)] =
            [&mut hierarchical, &mut plain].map(|it| cost_of(overlay, profile, it, ends));
        assert_eq!(status, wanted, "{case}: {from} to {to}");
        let is_reachable = overlay.query(profile, &mut hierarchical).unwrap().reachable(from, to).unwrap();
        assert_eq!(is_reachable, status == PathStatus::Complete, "{case}: {from} to {to}");
        assert!(cost <= 1.05 * least + 20.0, "{case}: {from} to {to} costs {cost}, not {least}");
        ratios.extend((least > 0.0).then_some(cost / least));
    }
    let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
    assert!(mean < 1.01, "{case}: {mean}");
    ratios.iter().filter(|&&ratio| ratio != 1.0).count()
}

fn compare_in_every_case(seed: u64) {
    let (mut scene, rng, settings) = (causeways(seed), &mut Rng::new(seed), Settings::default());
    let mesh = Arc::new(Mesh::from_bytes(&scene.to_mesh(&settings).to_bytes()).unwrap());
    let (mut overlay, mut profile, mut different) = (Overlay::new(Arc::clone(&mesh)), Profile::default(), 0);
    for radius in [0.1, 0.35, 1.0] {
        profile.radius = radius;
        different += compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, radius {radius}"));
    }
    assert!(different > 0, "seed {seed}: no path came from the hierarchical search");

    profile.radius = 0.5;
    for _ in 0..40 {
        let (centre, heading) = (to_point(spot_over(&scene, rng)), rng.heading() as f32);
        overlay.add_obstacle(Shape::Box { centre, size: [40.0, 0.3, 3.0], heading }, ALL_WORLDS).unwrap();
    }
    compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, obstacles"));
    for (cost, case) in [(1.0, "links"), (0.05, "teleports")] {
        for index in 0..8 {
            let mut link = Link::new(to_point(spot_over(&scene, rng)), to_point(spot_over(&scene, rng)));
            (link.cost, link.one_way) = (cost, index % 2 == 0);
            // An end of the link may find no ground.
            _ = overlay.add_link(link);
        }
        compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, {case}"));
        profile.links = false;
        compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, {case} off"));
        profile.links = true;
    }

    let gone = scene.slabs.remove(rng.below(60) as usize);
    let [min, max] = [-1.0, 1.0].map(|sign| (gone.centre + sign * DVec2::splat(gone.size.length())).as_vec2());
    let touched: Vec<_> = settings.tiles_reading([min.x, min.y, max.x, max.y]).collect();
    let mut edit = mesh.edit();
    Baker::new(&scene.to_world(), &settings).tiles(&touched).unwrap().into_iter().for_each(|tile| edit.load(tile));
    overlay.set_meshes(Arc::new(edit.finish().unwrap()), BTreeMap::new()).unwrap();
    compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, rebaked"));
    assert!(overlay.mesh().to_bytes() == scene.to_mesh(&settings).to_bytes(), "seed {seed}");

    profile.areas.set_avoided(Area::SAND, true);
    compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, avoiding"));
    // So high that the cheapest path crosses the least sand, and length only breaks ties.
    profile.areas.set_avoided(Area::SAND, false);
    profile.areas.set_cost(Area::SAND, 100.0).unwrap();
    compare(&scene, &overlay, &profile, rng, &format!("seed {seed}, costs"));
}

/// A quarter of the causeways are of sand here. In the scene as generated, few paths meet any.
#[test]
fn long_paths_cost_as_little_as_those_of_the_plain_search_where_much_ground_has_a_cost() {
    for seed in seeds(1) {
        let (mut scene, rng) = (causeways(seed), &mut Rng::new(seed));
        scene.slabs.iter_mut().take(100).step_by(4).for_each(|causeway| causeway.area = Area::SAND);
        let (overlay, scratch) = (Overlay::new(scene.to_mesh(&Settings::default())), &mut Scratch::new());
        let mut different = 0;
        for cost in [0.5, 1.3, 3.0, 100.0] {
            let (mut profile, case) = (Profile::default(), format!("seed {seed}, sand at {cost}"));
            profile.areas.set_cost(Area::SAND, cost).unwrap();
            different += compare(&scene, &overlay, &profile, rng, &case);
            let mut trips = (0..25).map(|_| [(); 2].map(|()| to_point(spot_over(&scene, rng))));
            let is_affected = |ends| {
                let [weighted, length] =
                    [&profile, &Profile::default()].map(|it| cost_of(&overlay, it, scratch, ends).1);
                (weighted - length).abs() > 20.0
            };
            assert!(trips.any(is_affected), "{case}: the cost affects no path");
        }
        assert!(different > 0, "seed {seed}: no path came from the hierarchical search");
    }
}

#[test]
fn long_paths_match_the_plain_search_under_any_radius_costs_obstacles_links_and_rebakes() {
    seeds(1).for_each(compare_in_every_case);
}

/// An entrance is split by a fence with seed 4, and by a pinch with seed 21. With seed 16, the path leaves a cluster
/// and re-enters it.
#[test]
fn a_path_is_found_where_an_entrance_of_a_cluster_is_split() {
    [4, 16, 21].into_iter().for_each(compare_in_every_case);
}

#[test]
fn a_rectangle_of_a_file_is_the_bake_of_that_rectangle() {
    let (scene, folder, mut settings) = (causeways(7), tempfile::tempdir().unwrap(), Settings::default());
    let (path, rectangle) = (folder.path().join("navmesh.db"), [-700.0, -700.0, 400.0, 500.0]);
    std::fs::write(&path, scene.to_mesh(&settings).to_bytes()).unwrap();
    settings.bounds = Some(rectangle);
    assert!(Mesh::open_area(&path, rectangle).unwrap().to_bytes() == scene.to_mesh(&settings).to_bytes());
}
