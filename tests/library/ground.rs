//! What counts as ground.

use crate::support::oracle::plane::pieces;
use crate::support::{Rng, Scene, Site, Slab, TILE, assert_near, at, at_every_site, direction, plan_length};
use a3dnav::Area;
use a3dnav::Settings;
use glam::{DVec2, DVec3};

/// Whether each of several lanes can be walked from end to end. They stand apart and at slightly different heights,
/// so that each meets the cells and the lattice differently. `from` and `to` are in the coordinates of `lane`.
fn open_lanes(site: Site, lane: &Scene, [from, to]: [DVec3; 2]) -> Vec<bool> {
    let places = (0..5).map(|index| Site { origin: at(0.037, 9.043, 0.0413) * f64::from(index), heading: 0.0 });
    let mut scene = Scene::default();
    for moved in places.clone().map(|place| lane.moved_to(place)) {
        scene.slabs.extend(moved.slabs);
    }
    let walker = scene.bake(site);
    places.map(|place| walker.arrives(place.to_world(from), place.to_world(to))).collect()
}

#[test]
fn level_ground_is_found_at_its_true_height() {
    at_every_site(|site| {
        for height in [0.004, 0.19, -7.613] {
            let walker = Scene::default().with_box(at(-6, -6, -9), at(6, 6, height)).bake(site);
            assert_near(walker.snap(at(2.5, -1, height + 1.0)), at(2.5, -1, height), 0.02);
        }
    });
}

#[test]
fn interiors_high_in_the_sky_keep_their_heights() {
    let floors = [-17_000.0, -90.0, 0.0, 819.3, 1640.0, 3277.0, 18_000.0];
    let scene = Scene::default().with(floors.map(|floor| Slab::between(at(-5, -5, floor - 0.3), at(5, 5, floor))));
    at_every_site(|site| {
        let walker = scene.bake(site);
        for floor in floors {
            assert_near(walker.snap(at(1, 1, floor + 1.0)), at(1, 1, floor), 0.03);
        }
    });
}

#[test]
fn a_solid_has_ground_on_top_and_none_inside() {
    let block = Slab::new(DVec2::ZERO, [9.0, 9.0], 20.0, [-0.6, 7.5]);
    let (as_box, mut as_faces, mut ball) =
        (Scene::field(12, 12).with([block]), Scene::field(12, 12), Scene::field(12, 12));
    as_faces.faces = block.faces();
    ball.spheres.push((at(0, 0, 0), 7.5));
    at_every_site(|site| {
        for scene in [&as_box, &as_faces, &ball] {
            let walker = scene.bake(site);
            assert_eq!(walker.nearest(at(0, 0, 0.5)), None);
            assert_near(walker.snap(at(0, 0, 8.5)), at(0, 0, 7.5), 0.5);
        }
    });
}

#[test]
fn a_closed_room_faces_inwards_and_keeps_its_floor() {
    let shell = Slab::between(at(-4, -3, 950), at(4, 3, 953));
    let room = Scene { faces: shell.faces().into_iter().map(|[a, b, c]| [b, a, c]).collect(), ..Scene::default() };
    at_every_site(|site| {
        let walker = room.bake(site);
        assert_near(walker.snap(at(1, 1, 951)), at(1, 1, 950), 0.02);
        assert_eq!(walker.mesh.islands().len(), 1, "the back of the ceiling is no floor");
    });
}

#[test]
fn an_island_is_measured_whole_when_tiles_cut_it() {
    // An island needs 10.24 square metres to be kept. Each quarter of the larger island is well under that.
    for (side, is_kept) in [(2.9, false), (4.2, true)] {
        for heading in [0.0, 28.0] {
            for centre in [at(10, 10, 0), at(TILE, 10, 0), at(-TILE, 2.0 * TILE, 0), at(TILE + 1.3, 0.4 - TILE, 0)] {
                let walker = Scene::field(side / 2.0, side / 2.0).bake(Site { origin: centre, heading });
                assert_eq!(walker.nearest(at(0, 0, 1)).is_some(), is_kept, "{side} m at {centre}, turned {heading}");
                assert_eq!(walker.mesh.islands().len(), usize::from(is_kept));
            }
        }
    }
}

#[test]
fn cracks_between_planks_do_not_part_a_floor() {
    let plank = |index| Slab::new(DVec2::new(f64::from(index) * 0.43, 0.0), [0.4, 9.0], 0.0, [-0.05, 0.0]);
    let pier = Scene::default().with((-20..=20).map(plank));
    at_every_site(|site| {
        let walker = pier.bake(site);
        assert_eq!(walker.stop(at(-7.5, -3, 1), at(7.5, 3, 1)), None);
        assert_eq!(walker.mesh.islands().len(), 1);
    });
}

#[test]
fn outlines_of_thousands_of_corners_leave_no_hole() {
    let tooth = |row: i32, index: i32| {
        Slab::new(at(f64::from(index) * 0.9, row * 4, 0).truncate(), [0.7, 0.7], 45.0, [0.0, 2.5])
    };
    let combs = Scene::field(22, 22).with((-5..=5).flat_map(|row| (-22..=22).map(move |index| tooth(row, index))));
    at_every_site(|site| {
        // With no simplifying, every notch of every tooth stays in the outline.
        for error in [2.0, 0.0] {
            let walker = combs.bake_with(site, |settings| settings.simplify_error = error);
            for y in (-18..=18).step_by(4) {
                assert_eq!(walker.with_radius(0.9).stop(at(-20, y, 1), at(20, y, 1)), None, "the aisle at {y}");
            }
        }
    });
}

#[test]
fn slopes_are_walked_up_to_the_limit_and_no_steeper() {
    at_every_site(|site| {
        for (degrees, is_walked) in [(12.0, true), (37.0, true), (44.5, true), (46.5, false), (70.0, false)] {
            let rise = 4.0 * direction(degrees).y / direction(degrees).x;
            let hill = Slab::ramp(at(0, -2.5, 0), at(4, 2.5, rise));
            let lane = Scene::default().with_box(at(-5, -2.5, -1), at(0, 2.5, 0)).with([hill]);
            let lane = lane.with_box(at(4, -2.5, -1), at(9, 2.5, rise));
            assert_eq!(
                open_lanes(site, &lane, [at(-3, 0, 1), at(7, 0, rise + 1.0)]),
                [is_walked; 5],
                "{degrees} degrees"
            );
        }
    });
}

#[test]
fn steps_are_climbed_up_to_the_limit_and_no_higher() {
    at_every_site(|site| {
        for (rise, is_climbed) in [(0.2, true), (0.43, true), (0.48, false), (0.6, false)] {
            let lane = Scene::field(6, 2.5).with_box(at(0, -2.5, 0), at(6, 2.5, rise));
            assert_eq!(open_lanes(site, &lane, [at(-3, 0, 1), at(3, 0, 1)]), [is_climbed; 5], "a step of {rise} m");
        }
    });
}

#[test]
fn a_beam_is_passed_under_only_with_full_headroom() {
    at_every_site(|site| {
        for (room, is_passed) in [(1.84, true), (1.77, false), (0.6, false)] {
            let lane = Scene::field(6, 2.5).with_box(at(0, -3, room), at(0.06, 3, room + 0.1));
            assert_eq!(open_lanes(site, &lane, [at(-3, 0, 1), at(3, 0, 1)]), [is_passed; 5], "headroom of {room} m");
        }
    });
}

#[test]
fn a_walker_wades_until_the_water_is_a_metre_deep() {
    let beach =
        Scene::default().with([Slab::ramp(at(-16, -5, 2), at(24, 5, -3))]).with_water(at(-20, -9, 0), at(30, 9, 0));
    at_every_site(|site| {
        let walker = beach.bake(site);
        let stop = walker.stop(at(-12, 0, 2.5), at(20, 0, -1.5)).unwrap();
        // The depth is 1 m at X = 8. A height is known to 12.5 mm, which is 0.1 m of this beach.
        assert!((7.0..=7.75).contains(&stop.x), "{stop}");
        let is_wet = |area: Area| walker.mesh.polygons().any(|polygon| polygon.area() == area);
        assert!(is_wet(Area::WATER) && is_wet(Area::DEFAULT));
    });
}

#[test]
fn water_reaches_down_to_the_first_solid_and_no_farther() {
    let scene = Scene::field(10, 10).with_box(at(-7, -7, 11), at(7, 7, 11.4)).with_water(at(-7, -7, 13), at(7, 7, 13));
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert_eq!(walker.nearest(at(0, 0, 12.4)), None);
        assert_eq!(walker.stop(at(-4, -4, 1), at(4, 4, 1)), None);
    });
}

#[test]
fn a_bridge_stays_dry_over_deep_water() {
    let scene = Scene::field(10, 10).with_box(at(-9, -2, 8), at(9, 2, 8.3)).with_water(at(-12, -12, 3), at(12, 12, 3));
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert_eq!(walker.stop(at(-8, 0, 9), at(8, 0, 9)), None);
        assert_eq!(walker.nearest(at(0, 0, 1)), None, "the bed under the bridge is as deep as the rest");
    });
}

#[test]
fn a_path_hugs_rolling_ground_and_stays_straight_in_plan() {
    let height = |place: DVec2| 1.4 * libm::sin(place.x / 4.0 + 1.0) + 1.1 * libm::cos(place.y / 3.5);
    let downs = Scene::terrain(24, height);
    at_every_site(|site| {
        for (distance, error) in [(4.0, 0.5), (1.5, 0.2)] {
            let walker =
                downs.bake_with(site, |settings| (settings.detail_distance, settings.detail_error) = (distance, error));
            let mut rng = Rng::new(8);
            for _ in 0..25 {
                let [from, to] = [(); 2].map(|()| rng.in_square(22.0)).map(|place| place.extend(height(place) + 1.0));
                let points = walker.route(from, to);
                assert!(plan_length(&points) <= plan_length(&[from, to]) + 0.05, "{points:?}");
                for [position, _] in points.windows(2).flat_map(|leg| pieces([leg[0], leg[1]], 0.25)) {
                    // A leg may stray 0.1 m from the mesh, and the faces 0.03 m from the formula.
                    let stray = (position.z - height(position.truncate())).abs();
                    assert!(stray <= f64::from(error) + 0.13, "{stray} m at {position}, with an error of {error}");
                }
            }
        }
    });
}

#[test]
fn posts_cost_few_height_triangles_and_the_ground_beside_them_keeps_its_height() {
    let height = |place: DVec2| 1.1 * libm::sin(place.x / 6.0) * libm::cos(place.y / 5.0);
    let posts: Vec<DVec2> =
        (0..100).map(|number| DVec2::new(f64::from(number % 10), f64::from(number / 10)) * 4.0 - 18.0).collect();
    let bare = Scene::terrain(24, height);
    let wood = posts
        .iter()
        .fold(bare.clone(), |wood, post| wood.with_box((post - 0.3).extend(-3.0), (post + 0.3).extend(9.0)));
    let [without, mesh] = [bare, wood].map(|scene| scene.to_mesh(&Settings::default()));
    // Cutting a post out of the detail mesh would add six triangles.
    let counts = [&without, &mesh].map(|mesh| mesh.statistics().height_triangles);
    assert!(counts[1] < counts[0] + 2 * posts.len(), "{counts:?}");
    for corner in mesh.polygons().flat_map(|polygon| polygon.corners()) {
        let stray = f64::from(corner.z) - height(DVec2::new(corner.x.into(), corner.y.into()));
        assert!(stray.abs() < 0.25, "{stray} m at {corner:?}");
    }
}
