//! The nearest point.

use crate::support::{Scene, Slab, assert_near, at, at_every_site};
use glam::DVec2;

#[test]
fn the_floor_underfoot_wins_over_a_nearer_one_overhead() {
    let scene = Scene::field(8, 8).with_box(at(-8, -8, 2.05), at(8, 8, 2.2));
    at_every_site(|site| {
        let walker = scene.bake(site);
        for (asked, floor) in [(-0.4, 0.0), (1.0, 0.0), (1.7, 0.0), (1.85, 2.2), (3.2, 2.2), (6.0, 2.2), (-3.0, 0.0)] {
            assert_near(walker.snap(at(-2, 3, asked)), at(-2, 3, floor), 0.02);
        }
    });
}

#[test]
fn a_pedestrian_against_a_wall_is_not_lifted_to_the_floor_above() {
    let scene = Scene::field(8, 8).with_box(at(0, -8, 0), at(0.3, 8, 2)).with_box(at(-8, -8, 2), at(8, 8, 2.1));
    at_every_site(|site| {
        let ground = scene.bake(site).with_radius(1.0).snap(at(-0.05, 0, 1));
        assert!(ground.z.abs() < 0.02 && (-1.45..=-0.995).contains(&ground.x), "{ground}");
    });
}

#[test]
fn snapping_looks_as_far_as_its_reach_and_no_farther() {
    // The bounding box of this slanting strip contains every query point, though the strip is far from most of them.
    let scene = Scene::default().with([Slab::new(DVec2::ZERO, [30.0, 4.0], 45.0, [-1.0, 0.0])]);
    let beside = |metres: f64| (DVec2::new(1.0, -1.0).normalize() * (2.0 + metres)).extend(1.0);
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert!(walker.nearest(beside(2.2)).is_some());
        assert_eq!(walker.nearest(beside(2.7)), None, "the radius puts the nearest place 3.05 m away");
        assert_near(walker.with_reach(9.0).snap(beside(8.0)), beside(-0.55).with_z(0.0), 0.6);
        for (height, is_found) in [(5.9, true), (6.1, false), (-5.9, true), (-6.1, false)] {
            assert_eq!(walker.nearest(at(0, 0, height)).is_some(), is_found, "from {height} m");
        }
    });
}

#[test]
fn a_place_too_narrow_for_the_walker_is_passed_over() {
    let alley = Scene::field(10, 6).with_box(at(0, -6, 0), at(10, -0.6, 9)).with_box(at(0, 0.6, 0), at(10, 6, 9));
    at_every_site(|site| {
        let walker = alley.bake(site);
        assert_near(walker.snap(at(1, 0, 1)), at(1, 0, 0), 0.02);
        assert!(walker.with_radius(0.8).snap(at(1, 0, 1)).x <= 0.0);
        assert_eq!(walker.with_radius(0.8).nearest(at(6, 0, 1)), None);
    });
}
