//! Where paths lead, how short they are, and how far they keep from walls.

use crate::support::oracle::checks::{TRUE_SLACK, keeps_clear};
use crate::support::oracle::{Ambiguity, Baked, Truth, VisibilityGraph};
use crate::support::random_scenes::{suburb, yard};
use crate::support::{Rng, Scene, Site, Slab, TILE, assert_near, at, at_every_site, direction, plan_length};
use a3dnav::PathStatus;
use glam::{DVec2, DVec3};

/// A field 70 m wide, crossed by walls 2.5 m apart that leave a way round at alternate ends.
fn switchbacks(walls: i32) -> (Scene, [DVec3; 2]) {
    let half = f64::from(walls + 1) * 1.25;
    let wall = |index: i32| {
        let centre = DVec2::new(if index % 2 == 0 { 2.5 } else { -2.5 }, f64::from(index) * 2.5 - half);
        Slab::new(centre, [70.0, 0.15], 0.0, [0.0, 2.5])
    };
    (Scene::field(35, half).with((1..=walls).map(wall)), [at(0, 1.25 - half, 1), at(0, half - 1.25, 1)])
}

/// The headings of the doors that the default walker cannot pass. Each door is the only way across its own platform.
fn shut_doors(site: Site, width: f64, headings: impl Iterator<Item = f64>) -> Vec<f64> {
    let raft = Scene::field(3, 3).with_box(at(-0.1, -3, 0), at(0.1, -width / 2.0, 3));
    let raft = raft.with_box(at(-0.1, width / 2.0, 0), at(0.1, 3, 3));
    let mut rng = Rng::new(12);
    // A third of a tile apart, so that doors fall on borders and on corners.
    let place = |(heading, index): (f64, i32)| Site {
        origin: at(index % 8, index / 8, 0) * TILE / 3.0 + rng.in_square(0.7).extend(0.0),
        heading,
    };
    let places: Vec<_> = headings.zip(0..).map(place).collect();
    let walker = Scene::default().with(places.iter().flat_map(|&place| raft.moved_to(place).slabs)).bake(site);
    let is_shut = |place: &&Site| !walker.arrives(place.to_world(at(-2, 1.5, 1)), place.to_world(at(2, -0.5, 1)));
    places.iter().filter(is_shut).map(|place| place.heading).collect()
}

#[test]
fn an_open_avenue_is_one_leg_however_the_mesh_is_cut_beside_it() {
    let mut rng = Rng::new(3);
    let trees = (0..120).map(|_| Slab::new(rng.in_square(55.0) * DVec2::new(1.0, 0.4), [0.5, 0.5], 0.0, [0.0, 4.0]));
    let scene = Scene::field(60, 25).with(trees.filter(|tree| tree.centre.y.abs() > 1.3));
    at_every_site(|site| assert_eq!(scene.bake(site).route(at(-58, 0, 1), at(58, 0, 1)).len(), 2));
}

#[test]
fn tile_borders_and_corners_bend_and_block_nothing() {
    let walker = Scene::field(2.2 * TILE, 2.2 * TILE).bake(Site::CENTRE);
    let corners: Vec<_> = (-2..=2).flat_map(|x| (-2..=2).map(move |y| at(x, y, 0) * TILE)).collect();
    for walker in [0.0, 0.35, 1.0].map(|radius| walker.with_radius(radius)) {
        for (&from, &to) in corners.iter().flat_map(|from| corners.iter().map(move |to| (from, to))) {
            assert_eq!(walker.route(from, to).len(), if from == to { 1 } else { 2 }, "from {from} to {to}");
            assert_eq!(walker.stop(from, to), None, "from {from} to {to}");
        }
    }
}

#[test]
fn a_wall_of_no_thickness_blocks_on_and_beside_a_tile_border() {
    let sheet = Scene::field(6, 7).with_quad([at(0, -4, 0), at(0, 4, 0), at(0, 4, 2.5), at(0, -4, 2.5)]);
    let (from, to) = (at(-3, 0, 1), at(3, 0, 1));
    for heading in [0.0, 90.0, 180.0, 0.7] {
        for offset in [-0.21, -0.1, -0.01, 0.0, 0.01, 0.1, 0.2] {
            let walker = sheet.bake(Site { origin: at(TILE + offset, offset - TILE, 5), heading });
            for walker in [walker.with_radius(0.0), walker] {
                assert!(walker.stop(from, to).is_some(), "{offset} m off, turned {heading}");
                let length = plan_length(&walker.route(from, to));
                assert!((9.99..11.8).contains(&length), "{length} m, {offset} m off, turned {heading}");
            }
        }
    }
}

#[test]
fn a_roof_is_reached_by_its_stairs_and_not_without() {
    let house = Scene::field(16, 10).with_box(at(0, -4, 0), at(8, 4, 3.4));
    let with_stairs = house.clone().with(Slab::stairs(at(-5.1, 2, 0), at(0, 3.5, 3.4), 17));
    let (street, roof) = (at(12, -6, 1), at(6, -2, 4.4));
    at_every_site(|site| {
        assert!(!house.bake(site).arrives(street, roof));
        let points = with_stairs.bake(site).route(street, roof);
        assert!(points.iter().any(|point| point.x < -4.0), "{points:?}");
        assert_near(points[points.len() - 1], roof - DVec3::Z, 0.5);
    });
}

#[test]
fn a_balcony_and_its_railing_do_not_narrow_the_street_below() {
    let scene = Scene::field(10, 1.6).with_box(at(-4, 0, 2.6), at(4, 4, 2.8)).with_box(at(-4, 0, 2.8), at(4, 0.1, 4));
    at_every_site(|site| assert_eq!(scene.bake(site).with_radius(1.0).route(at(-8, 0, 1), at(8, 0, 1)).len(), 2));
}

#[test]
fn a_helix_is_climbed_turn_by_turn() {
    let on_helix =
        |radius: f64, degrees: i32| (direction(degrees.into()) * radius).extend(f64::from(degrees) / 360.0 * 2.7);
    let helix = (0..1080).step_by(10).fold(Scene::default(), |scene, angle| {
        scene.with_quad([
            on_helix(4.0, angle),
            on_helix(7.0, angle),
            on_helix(7.0, angle + 10),
            on_helix(4.0, angle + 10),
        ])
    });
    at_every_site(|site| {
        let points = helix.bake(site).route(on_helix(4.8, 30), on_helix(4.8, 1050));
        let turned: f64 = points.windows(2).map(|leg| leg[0].truncate().angle_to(leg[1].truncate()).to_degrees()).sum();
        assert!((turned - 1020.0).abs() < 2.0, "it turns {turned} degrees");
        // The path keeps close to the well, so it is no longer than the arc through its ends.
        assert!(plan_length(&points) < 4.8 * 1020_f64.to_radians(), "{} m", plan_length(&points));
    });
}

#[test]
fn a_path_to_a_cut_off_goal_ends_on_the_bank_facing_it() {
    let scene = Scene::field(12, 6).with_box(at(4, 9, -1), at(10, 15, 0));
    let (start, goal, sky) = (at(-9, -3, 1), at(7, 12, 1), at(0, 0, 90));
    at_every_site(|site| {
        let walker = scene.bake(site);
        let (status, points) = walker.path(start, goal);
        assert_eq!(status, PathStatus::Partial);
        let left = points[points.len() - 1].distance(goal - DVec3::Z);
        assert!((6.345..6.8).contains(&left), "{points:?}");
        assert_eq!(walker.path(start, sky), (PathStatus::GoalOffMesh, Vec::new()));
        assert_eq!(walker.path(sky, goal), (PathStatus::StartOffMesh, Vec::new()));
    });
}

#[test]
fn a_path_has_no_limit_on_its_length_or_its_corners() {
    let (scene, [from, to]) = switchbacks(170);
    at_every_site(|site| {
        let points = scene.bake(site).route(from, to);
        let lanes = plan_length(&points) / 170.0;
        assert!((65.0..68.5).contains(&lanes), "{lanes} m for each wall");
    });
}

#[test]
fn a_budget_ends_a_search_with_the_best_path_so_far() {
    let (scene, [from, to]) = switchbacks(20);
    at_every_site(|site| {
        let walker = scene.bake(site);
        let (status, points) = walker.with(|profile| profile.budget = Some(15)).path(from, to);
        assert_eq!(status, PathStatus::OverBudget);
        assert!(points[points.len() - 1].distance(to) < points[0].distance(to), "{points:?}");
        keeps_clear(&Truth::new(&scene, Ambiguity::IsStep), &points, 0.35, TRUE_SLACK).unwrap();
        assert_eq!(walker.with(|profile| profile.budget = Some(100_000)).route(from, to), walker.route(from, to));
    });
}

#[test]
fn each_walker_takes_the_first_gate_that_it_fits() {
    // The gaps are 1.2, 2.4 and 4.2 m wide, each farther north than the last.
    let pier = |south: f64, north: f64| Slab::between(at(-0.2, south, 0), at(0.2, north, 3));
    let scene = Scene::field(9, 15).with([pier(-15.0, -12.0), pier(-10.8, -4.0), pier(-1.6, 6.0), pier(10.2, 15.0)]);
    let (from, to) = (at(-5, -11.4, 1), at(5, -11.4, 1));
    at_every_site(|site| {
        let walker = scene.bake_with(site, |settings| settings.max_radius = 2.2);
        for (radius, gate) in [(0.0, -12.0..-10.8), (0.35, -12.0..-10.8), (0.61, -4.0..-1.6), (1.21, 6.0..10.2)] {
            let points = walker.with_radius(radius).route(from, to);
            let farthest = points.iter().map(|point| point.y).fold(f64::MIN, f64::max);
            assert!(gate.contains(&farthest), "radius {radius}: {points:?}");
        }
        assert!(!walker.with_radius(2.11).arrives(from, to));
    });
}

#[test]
fn a_hairpin_round_a_thin_wall_keeps_the_whole_radius_and_little_more() {
    let scene = Scene::field(10, 6).with_box(at(-10, -0.02, 0), at(4, 0.02, 2.5));
    let truth = Truth::new(&scene, Ambiguity::IsStep);
    at_every_site(|site| {
        let walker = scene.bake(site);
        for radius in [0.0, 0.07, 0.35, 0.55, 1.0] {
            let points = walker.with_radius(radius).route(at(-2, 1.5, 1), at(-2, -1.5, 1));
            keeps_clear(&truth, &points, radius, TRUE_SLACK).unwrap();
            assert!(points.iter().all(|point| point.x <= 4.45 + 1.04 * radius), "radius {radius}: {points:?}");
        }
    });
}

#[test]
fn paths_through_a_suburb_keep_their_radius_and_are_nearly_the_shortest() {
    let scene = suburb(5, 80.0);
    let truth = Truth::new(&scene, Ambiguity::IsStep);
    let mut rng = Rng::new(6);
    for radius in [0.35, 1.0] {
        let graph = VisibilityGraph::new(&scene.slabs[1..], radius);
        let mut excess = Vec::new();
        at_every_site(|site| {
            let walker = scene.bake(site).with_radius(radius);
            let pairs = std::iter::repeat_with(|| [(); 2].map(|()| rng.in_square(77.0)));
            let is_open = |place: DVec2| graph.is_clear([place; 2]);
            for [from, to] in pairs.filter(|&[a, b]| a.distance(b) > 50.0 && is_open(a) && is_open(b)).take(100) {
                let points = walker.route(from.extend(1.0), to.extend(1.0));
                keeps_clear(&truth, &points, radius, TRUE_SLACK).unwrap();
                excess.push(plan_length(&points) / graph.length(from, to) - 1.0);
            }
        });
        excess.sort_by(f64::total_cmp);
        let (mean, percentile_95) = (excess.iter().sum::<f64>() / excess.len() as f64, excess[excess.len() * 95 / 100]);
        println!("radius {radius}: too long by {mean:.4} on average, and {percentile_95:.4} at the 95th percentile");
        assert!(mean <= 0.007 && percentile_95 <= 0.02);
    }
}

#[test]
fn doors_of_120_centimetres_and_more_are_open_at_any_angle() {
    at_every_site(|site| {
        for width in [1.2, 1.6] {
            assert_eq!(shut_doors(site, width, (0..48).map(|index| f64::from(index) * 3.75)), [0.0; 0], "{width} m");
        }
    });
}

#[test]
fn doors_of_a_metre_are_open_along_the_axes() {
    at_every_site(|site| {
        assert_eq!(shut_doors(site, 1.0, (0..48).map(|index| f64::from(index) * 90.0 - site.heading)), [0.0; 0])
    });
}

#[test]
fn doors_narrower_than_the_walker_are_shut_at_any_angle() {
    at_every_site(|site| assert_eq!(shut_doors(site, 0.68, (0..48).map(|index| f64::from(index) * 3.75)).len(), 48));
}

/// The path passes the end of a thin wall, and then doubles back behind another. A corner behind the first wall lies in
/// line with a polygon of the last leg.
#[test]
fn a_corner_behind_a_wall_is_not_taken_for_one_that_a_later_leg_passes() {
    let walker = crate::support::random_scenes::yard(768).bake(Site::CENTRE).with_radius(0.45);
    let (status, points) = walker.path(at(4827.094, -18089.082, 1599.883), at(4833.609, -18089.73, 1605.934));
    assert!(status == PathStatus::Partial && plan_length(&points) > 8.0, "{status:?}: {points:?}");
}

#[test]
fn a_corner_that_all_but_touches_a_wall_shuts_the_way() {
    // This yard has a gap of 0.01 mm on the shortest way between these places.
    let walker = yard(2024).bake(Site::CENTRE).with_radius(0.25);
    let points = walker.route(at(-2729.9, 1735, -2467), at(-2729.5, 1739, -2467));
    assert!(points.iter().any(|point| point.x > -2728.0), "{points:.2?}");
}

#[test]
fn a_slot_that_is_too_tight_for_arcs_is_walked_to_its_end() -> anyhow::Result<()> {
    let bent_end = (509, 0.45, [at(-6513.9346, -12188.896, 2462.2266), at(-6513.6313, -12193.466, 2462.2266)]);
    let long_start = (841, 0.35, [at(9681.51, 898.15, 15971.246), at(9680.15, 865.6875, 15971.246)]);
    for (seed, radius, [from, to]) in [bent_end, long_start] {
        let walker = yard(seed).bake(Site::CENTRE).with_radius(radius);
        let (points, baked) = (walker.route(from, to), Baked::new(&walker.mesh));
        assert_near(points[0], from, 0.01);
        assert_near(points[points.len() - 1], to, 0.01);
        keeps_clear(&baked, &points, radius, 0.001 + baked.rounding)?;
    }
    Ok(())
}

#[test]
fn a_path_from_deep_in_a_slot_with_no_room_to_move_starts_at_its_mouth() {
    let walker = yard(2903).bake(Site::CENTRE);
    let points = walker.route(at(-15364.8, 10096.9, -16517.414), at(-15371.5, 10097.5, -16517.414));
    assert_near(points[0], at(-15368.7, 10095.1, -16517.414), 0.2);
}

#[test]
fn no_search_gives_up_at_a_gap_beside_a_sliver_or_at_a_goal_deep_in_a_slot() {
    for (seed, radius, from, to) in [
        (3588, 0.35, at(-48.328, 11.747, 10.188), at(-37.987, 7.569, 10.188)),
        (4998, 0.25, at(-9.569, 37.9, -8.512), at(-0.197, 28.531, -10.191)),
        (3042, 0.45, at(2229.0063, -971.1562, 660.113), at(2216.8313, -976.8844, 665.836)),
    ] {
        let has_way = yard(seed).bake(Site::CENTRE).with_radius(radius).arrives(from, to);
        assert_eq!(has_way, seed == 3042, "seed {seed}");
    }
}
