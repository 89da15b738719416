//! Straight walks.

use crate::support::{Scene, Slab, assert_near, at, at_every_site};

#[test]
fn a_ray_stops_a_radius_short_of_a_wall_and_the_walker_can_go_on_from_there() {
    let scene = Scene::field(12, 9).with_box(at(3, -5, 0), at(3.4, 5, 2.5));
    let (from, to) = (at(-8, -2, 1), at(9, 1, 1));
    at_every_site(|site| {
        let walker = scene.bake(site);
        for radius in [0.0, 0.35, 0.9] {
            let walker = walker.with_radius(radius);
            let stop = walker.stop(from, to).unwrap();
            assert!((radius - 0.005..=radius + 0.45).contains(&(3.0 - stop.x)), "{stop} with radius {radius}");
            assert_near(walker.snap(stop), stop, 0.01);
            assert_eq!(walker.stop(stop, from), None);
            assert_near(walker.stop(stop, to).unwrap(), stop, 0.05);
            assert!(walker.arrives(stop, to));
        }
    });
}

#[test]
fn a_pole_beside_the_line_stops_a_wide_walker_only() {
    let scene = Scene::field(8, 8).with_box(at(0, 0.8, 0), at(0.05, 0.85, 3));
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert_eq!(walker.stop(at(-5, 0, 1), at(5, 0, 1)), None);
        assert!(walker.with_radius(0.85).stop(at(-5, 0, 1), at(5, 0, 1)).is_some_and(|stop| stop.x < 0.0));
    });
}

#[test]
fn a_ray_that_ends_on_another_floor_is_blocked_at_its_end() {
    let scene = Scene::field(12, 4).with_box(at(2, -4, 2.9), at(12, 4, 3.1));
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert_eq!(walker.stop(at(-9, 1, 1), at(7, -1, 1)), None);
        assert_near(walker.stop(at(-9, 1, 1), at(7, -1, 4.1)).unwrap(), at(7, -1, 0), 0.03);
        assert_near(walker.stop(at(4, 0, 4.1), at(9, 0, 1)).unwrap(), at(9, 0, 3.1), 0.03);
    });
}

#[test]
fn a_ray_follows_a_hill_whatever_height_its_end_is_given_at() {
    let hill = Scene::default().with([Slab::ramp(at(-15, -3, 0), at(15, 3, 12))]);
    at_every_site(|site| {
        let walker = hill.bake(site);
        for height in [1.8, 8.0, 12.2] {
            assert_eq!(walker.stop(at(-13, 0, 1.8), at(13, 0, height)), None, "to a height of {height}");
        }
    });
}

#[test]
fn a_ray_from_off_the_mesh_is_blocked_where_it_starts() {
    at_every_site(|site| {
        assert_near(Scene::field(5, 5).bake(site).stop(at(0, 0, 40), at(2, 0, 1)).unwrap(), at(0, 0, 40), 0.005);
    });
}
