//! Obstacles, case by case.

use a3dnav::{ALL_WORLDS, EditError, Id, PathStatus, Point, Shape};
use glam::{DVec2, DVec3};

use crate::support::{Scene, Site, Slab, Walker, assert_near, at, at_every_site, direction, plan_length};

const WEST: DVec3 = DVec3::new(-18.0, 0.0, 1.0);
const EAST: DVec3 = DVec3::new(18.0, 0.0, 1.0);

fn lane() -> Scene {
    Scene::field(20, 3)
}

fn gate() -> Slab {
    Slab::between(at(-0.1, -4, 0), at(0.1, 4, 3))
}

fn kept_from(slab: &Slab, points: &[DVec3]) -> f64 {
    points.windows(2).map(|leg| slab.distance_to([leg[0].truncate(), leg[1].truncate()])).fold(99.0, f64::min)
}

#[test]
fn a_crate_blocks_its_own_shape_and_no_more() {
    let box_ = Slab::new(DVec2::ZERO, [1.5, 1.5], 30.0, [0.0, 1.5]);
    at_every_site(|site| {
        let walker = lane().bake(site);
        let id = walker.block(box_);
        for radius in [0.0, 0.35, 0.7] {
            let kept = kept_from(&box_, &walker.with_radius(radius).route(WEST, EAST));
            assert!((radius..radius + 0.025).contains(&kept), "{kept} m for a radius of {radius}");
        }
        assert!(walker.stop(WEST, EAST).is_some() && !walker.with_radius(1.0).arrives(WEST, EAST));
        assert!(kept_from(&box_, &[walker.snap(at(0.2, 0, 1)); 2]) >= 0.35);
        walker
            .edit(|overlay| overlay.reshape(id, walker.shape(Slab { centre: DVec2::new(0.0, 2.0), ..box_ })))
            .unwrap();
        assert_eq!(walker.route(WEST, EAST).len(), 2);
    });
}

#[test]
fn a_gate_shuts_one_world_and_the_floors_that_it_reaches() {
    let scene = lane().with_box(at(-20, -3, 2.8), at(20, 3, 3)).with_box(at(-20, -3, -3), at(20, 3, -2.9));
    at_every_site(|site| {
        let (open, up) = (scene.bake(site), DVec3::Z);
        let (shut, id) = (open.in_world(7), open.edit(|overlay| overlay.add_obstacle(open.shape(gate()), 7)).unwrap());
        assert!(open.arrives(WEST, EAST) && !shut.arrives(WEST, EAST));
        assert!([3.0, -2.9].iter().all(|&z| shut.arrives(WEST + up * z, EAST + up * z)));
        assert_near(*shut.path(WEST, EAST).1.last().unwrap(), at(-0.47, 0, 0), 0.02);
        assert!((0..200).all(|seed| shut.random(at(-2, 0, 1), 0.0..=30.0, seed).is_some_and(|point| point.x < -0.4)));
        for is_on in [false, true, true, false] {
            shut.edit(|overlay| overlay.set_enabled(id, is_on)).unwrap();
            assert_eq!(shut.arrives(WEST, EAST), !is_on);
        }
    });
}

#[test]
fn a_beam_over_a_ramp_blocks_only_where_a_walker_would_hit_it() {
    let scene = Scene::default().with([Slab::ramp(at(-20, -6, 0), at(20, 6, 10))]);
    at_every_site(|site| {
        // The ramp comes within 1.8 m of the obstacle's underside at x = -3.2, and rises above its top at x = 8.
        let walker = scene.bake(site);
        walker.block(Slab::between(at(-15, -1, 6), at(15, 1, 7)));
        for (x, is_clear) in [(-12.0, true), (-4.2, true), (-2.5, false), (7.0, false), (9.0, true)] {
            let [from, to] = [-4, 4].map(|y| at(x, y, 6.0 + x / 4.0));
            assert_eq!(walker.stop(from, to).is_none(), is_clear, "at x = {x}");
        }
    });
}

#[test]
fn a_walker_caught_inside_walks_out_and_not_back_in() {
    // A hairpin, with one obstacle across both of its arms.
    let scene = Scene::field(20, 3).with_box(at(-20, -0.2, 0), at(10, 0.2, 3));
    at_every_site(|site| {
        let (walker, inside) = (scene.bake(site), at(0, 1.5, 1));
        walker.block(Slab::between(at(-2, -4, 0), at(2, 4, 2)));
        for goal in [at(-15, 1.5, 1), at(6, -1.5, 1), at(1, 1.5, 1)] {
            let points = walker.route(inside, goal);
            assert_near(points[0], inside.with_z(0.0), 0.01);
            assert!(walker.reachable(inside, goal) && walker.is_walkable(&points, &[], 0));
        }
        assert_eq!(walker.stop(inside, at(-15, 1.5, 1)), None);
        let (status, points) = walker.path(inside, at(-15, -1.5, 1));
        assert!(status == PathStatus::Partial && !walker.reachable(inside, at(-15, -1.5, 1)));
        assert!(points.iter().all(|point| point.y > 0.0 || point.x > 2.3), "{points:.2?}");
        assert!(!walker.arrives(at(-3, 1.5, 1), at(6, 1.5, 1)), "only those inside are let through");
    });
}

#[test]
fn a_walker_caught_in_a_long_wall_leaves_by_the_side_that_leads_to_its_goal() {
    let walker = Scene::field(38, 38).bake(Site::CENTRE);
    walker.block(Slab::between(at(-45, -0.5, 0), at(45, 0.5, 2)));
    walker.block(Slab::between(at(-8.5, -1.5, 0), at(-7.5, 19.5, 2)));
    assert!(walker.arrives(at(-18, 0, 1), at(2, 2, 1)));
}

#[test]
fn a_beam_between_two_slopes_leaves_the_dip_under_it_open() {
    let scene = Scene::terrain(16, |place| (place.x.abs() - 5.0).max(0.0) * 0.3);
    at_every_site(|site| {
        let walker = scene.bake(site);
        walker.block(Slab::between(at(-15, -1, 3), at(15, 1, 3.4)));
        assert_eq!([0, 13].map(|x| walker.stop(at(x, -4, 1.5), at(x, 4, 1.5)).is_some()), [false, true]);
    });
}

#[test]
fn random_points_fill_a_small_pen() {
    let walker = Scene::field(30, 30).bake(Site::CENTRE);
    for heading in [0.0, 90.0, 180.0, 270.0] {
        walker.block(Slab::new(direction(heading) * 0.8, [0.2, 1.8], heading, [0.0, 2.0]));
    }
    assert!(
        (0..100).all(|seed| walker.random(DVec3::Z, 0.2..=19.0, seed).is_some_and(|it| it.abs().max_element() < 0.36))
    );
}

#[test]
fn a_goal_in_a_sealed_yard_is_found_out_long_before_the_map_is_searched() {
    let poles = (0..900)
        .map(|index| Slab::new(at(index % 30 * 4 - 58, index / 30 * 4 - 58, 0).truncate(), [0.5; 2], 20.0, [0.0, 9.0]));
    let walker = Scene::field(64, 64).with(poles).bake(Site::CENTRE).with(|profile| profile.budget = Some(600));
    for (low, high) in [((-5, -5), (5, -4)), ((-5, 4), (5, 5)), ((-5, -5), (-4, 5)), ((4, -5), (5, 5))] {
        walker.block(Slab::between(at(low.0, low.1, 0), at(high.0, high.1, 2)));
    }
    assert!(walker.mesh.statistics().polygons > 900, "{:?}", walker.mesh.statistics());
    let (status, points) = walker.path(at(-12, 0, 1), at(-1, 0, 1));
    assert_eq!(status, PathStatus::Partial);
    assert_near(points[points.len() - 1], at(-5.37, 0, 0), 0.02);
    assert_near(*walker.path(at(0, 0, 1), at(60, 0, 1)).1.last().unwrap(), at(3.63, 0, 0), 0.02);
}

#[test]
fn a_route_is_walkable_until_something_stands_on_what_is_left_of_it() {
    at_every_site(|site| {
        let walker = lane().with_box(at(-10, -3, 0), at(-9, 1, 3)).with_box(at(9, -3, 0), at(10, 1, 3)).bake(site);
        let points = walker.route(WEST, EAST);
        let past = points.iter().position(|point| point.x > 5.0).unwrap();
        walker.block(Slab::between(at(-1, -2, 0), at(1, 0, 1)));
        assert!(walker.is_walkable(&points, &[], 0));
        walker.block(Slab::between(at(-1, 0, 0), at(1, 1.3, 1)));
        assert!(!walker.is_walkable(&points, &[], 0) && walker.is_walkable(&points, &[], past));
        walker.block(Slab::new(points[past].truncate(), [0.5; 2], 0.0, [0.0, 1.0]));
        assert!(!walker.is_walkable(&points, &[], past));
    });
}

#[test]
fn a_heap_and_a_giant_are_carved_like_any_other() {
    let walker = Scene::field(100, 100).bake(Site::CENTRE);
    for index in 0..400 {
        walker.block(Slab::new(DVec2::from_angle(index.into()) * 0.3, [2.0, 2.0], f64::from(index) * 7.3, [0.0, 1.0]));
    }
    assert!((36.1..36.3).contains(&plan_length(&walker.route(WEST, EAST))));
    walker.block(Slab::new(DVec2::new(10.0, 0.0), [500.0, 0.05], 80.0, [0.0, 1.0]));
    assert!(!walker.arrives(WEST, EAST));
}

#[test]
fn a_bad_edit_names_its_fault_and_changes_nothing() {
    let walker = lane().bake(Site::CENTRE);
    let (id, centre) = (walker.block(gate()), Point::new(0.0, 0.0, 1.0));
    for (shape, complaint) in [
        (Shape::Box { centre: Point::new(f32::NAN, 0.0, 0.0), size: [1.0; 3], heading: 0.0 }, "NaN"),
        (Shape::Box { centre: Point::new(0.0, 3e4, 0.0), size: [1.0; 3], heading: 0.0 }, "20000 m"),
        (
            Shape::Box { centre, size: [1.0, 501.0, 1.0], heading: 0.0 },
            "along Y must be above 0 and at most 500 m, not 501",
        ),
        (Shape::Box { centre, size: [1.0; 3], heading: f32::INFINITY }, "heading"),
        (Shape::Cylinder { centre, radius: 0.0, height: 1.0 }, "radius"),
        (Shape::Cylinder { centre, radius: 1.0, height: -1.0 }, "height"),
    ] {
        let errors = walker.edit(|it| [it.add_obstacle(shape, 0).unwrap_err(), it.reshape(id, shape).unwrap_err()]);
        assert!(errors.iter().all(|error| error.to_string().contains(complaint)), "{errors:?}");
    }
    assert!(!walker.arrives(WEST, EAST));
    walker.edit(|overlay| {
        assert_eq!((overlay.remove(id), overlay.remove(id)), (Ok(()), Err(EditError::Unknown(id))));
        let results: Vec<_> = (0..2049).map(|_| overlay.add_obstacle(walker.shape(gate()), 5)).collect();
        assert_eq!([results[0], results[2047], results[2048]], [Ok(Id(2)), Ok(Id(2049)), Err(EditError::Crowded)]);
    });
}

#[test]
fn a_hundred_worlds_share_one_mesh_and_coming_and_going_leaves_memory_flat() {
    let walker = Scene::field(200, 200).bake(Site::CENTRE);
    let gates = allocation_counter::measure(|| {
        for world in 0..100 {
            walker.edit(|overlay| overlay.add_obstacle(walker.shape(gate()), world)).unwrap();
        }
    });
    assert!(gates.bytes_current < 100 * 3000, "{gates:?}");
    let churn = |walker: &Walker, count: i32| {
        for index in 0..count {
            let centre = at(index * 37 % 391 - 195, index * 53 % 383 - 190, 1);
            let shape = Shape::Cylinder { centre: walker.point(centre), radius: 0.4, height: 2.0 };
            let world = if index % 50 == 0 { ALL_WORLDS } else { index % 1000 };
            let id = walker.edit(|overlay| overlay.add_obstacle(shape, world)).unwrap();
            if index % 200 == 0 {
                assert!(walker.in_world(world).stop(centre - DVec3::X, centre + DVec3::X).is_some());
            }
            walker.edit(|overlay| overlay.remove(id)).unwrap();
        }
    };
    churn(&walker, 5000);
    let grown = allocation_counter::measure(|| churn(&walker, 100_000)).bytes_current;
    assert!(grown < 100_000, "{grown} bytes");
}

#[test]
fn the_carved_tiles_of_many_worlds_stay_within_the_limit_of_the_tables() {
    const LIMIT: usize = 10_000;
    let walker = lane().bake(Site::CENTRE);
    (0..600).for_each(|world| _ = walker.edit(|overlay| overlay.add_obstacle(walker.shape(gate()), world)).unwrap());
    let kept_by = |worlds: std::ops::Range<i32>| {
        let cast_in_each = || worlds.for_each(|world| assert!(walker.in_world(world).stop(WEST, EAST).is_some()));
        allocation_counter::measure(cast_in_each).bytes_current
    };
    walker.mesh.limit_tables(LIMIT);
    let limited = kept_by(0..300);
    assert!(walker.mesh.table_bytes() < LIMIT + LIMIT / 2, "{} bytes", walker.mesh.table_bytes());
    walker.mesh.limit_tables(usize::MAX);
    let unlimited = kept_by(300..600);
    assert!(3 * limited < unlimited, "{limited} and {unlimited} bytes");
}

fn pebble(index: i32) -> Slab {
    Slab::new(at(5 + index % 40 / 4, index / 40 % 2, 0).truncate(), [0.1; 2], index.into(), [0.0, 1.0])
}

#[test]
fn adding_a_shape_to_a_crowded_tile_copies_none_of_the_others() {
    let walker = lane().bake(Site::CENTRE);
    (0..100).for_each(|world| _ = walker.edit(|overlay| overlay.add_obstacle(walker.shape(pebble(0)), world)).unwrap());
    let [first, second] = [0..1000, 1000..2000]
        .map(|indices| allocation_counter::measure(|| indices.for_each(|it| _ = walker.block(pebble(it)))).bytes_total);
    assert!(second < first + first / 4 && second < 1000 * 2000, "{first} and {second} bytes");
}

#[test]
fn layers_change_no_answer_and_one_is_removed_without_touching_its_members() {
    let [plain, layered] = [(); 2].map(|()| lane().bake(Site::CENTRE));
    let mut ids = Vec::new();
    for index in 0..400 {
        layered.edit(|overlay| overlay.set_layer(index as u8 % 2));
        ids.push([&plain, &layered].map(|walker| walker.block(pebble(index)))[0]);
    }
    let gate = [&plain, &layered].map(|walker| walker.block(gate()))[0];
    let answers = |walker: &Walker| [WEST, at(2, 0, 1)].map(|from| walker.path(from, EAST));
    assert!(answers(&plain) == answers(&layered) && !layered.arrives(WEST, EAST));

    let _snapshot = layered.edit(|overlay| overlay.clone());
    let removal = allocation_counter::measure(|| layered.edit(|overlay| overlay.remove_layer(1)));
    assert_eq!((removal.count_total, removal.count_current), (2, 2), "only the overlay's history gains an entry");
    for &id in ids.iter().skip(1).step_by(2).chain([&gate]) {
        plain.edit(|overlay| overlay.remove(id)).unwrap();
        assert_eq!(layered.edit(|overlay| overlay.remove(id)), Err(EditError::Unknown(id)));
    }
    assert!(answers(&plain) == answers(&layered) && layered.arrives(WEST, EAST));
}
