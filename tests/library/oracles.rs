//! The oracles give known answers, and reject wrong ones. A true scene stands in for the mesh, so no bake is involved.

use crate::support::oracle::checks::{self, Cast};
use crate::support::oracle::{Ambiguity, Ground, Node, Raster, Truth, VisibilityGraph};
use crate::support::random_scenes::yard;
use crate::support::{Scene, Slab, at};
use glam::DVec3;

/// A field cut in two along X = 0 by a wall 0.2 m thick, with a door 1 m wide at the origin and a deck over the east.
fn two_rooms() -> Scene {
    Scene::field(5, 4)
        .with_box(at(-0.1, -4, 0), at(0.1, -0.5, 2))
        .with_box(at(-0.1, 0.5, 0), at(0.1, 4, 2))
        .with_box(at(2, -2, 2.8), at(5, 2, 3))
}

fn truth(scene: &Scene) -> Truth {
    Truth::new(scene, Ambiguity::IsStep)
}

fn node_at(raster: &Raster, position: DVec3) -> Node {
    let distance = |node: &&Node| (node.position.distance(position) * 1e6) as u64;
    *raster.around(position.truncate(), 0.1).min_by_key(distance).unwrap()
}

#[test]
fn the_truth_has_walls_and_ledges_on_their_own_floors_and_none_at_a_kerb() {
    let truth = truth(&two_rooms().with_box(at(-3, -1, 0), at(-2, 1, 0.3)).with_box(at(-4, -3, 1.5), at(-2, -2.5, 2)));
    for (position, clearance) in [
        (at(0, 0, 0), 0.5),
        (at(2.2, 0, 3), 0.2),
        (at(2.2, 0, 0), 1.5),
        (at(-1.9, 0, 0), 1.5),
        (at(-3, -2.2, 0), 0.3),
        (at(-4.9, 2, 0), 0.1),
    ] {
        assert!((truth.walls().clearance(position) - clearance).abs() < 1e-9, "at {position}");
    }
}

#[test]
fn the_side_of_a_ramp_is_a_step_then_in_doubt_then_a_wall() {
    let scene = Scene::field(9, 4).with([Slab::ramp(at(0, 0, 0), at(8, 3, 2))]);
    let is_wall = |ambiguity, x: f64| Truth::new(&scene, ambiguity).walls().clearance(at(x, 0, 0)) < 1e-6;
    assert_eq!([1.0, 1.8, 2.6].map(|x| is_wall(Ambiguity::IsStep, x)), [false, false, true]);
    assert_eq!([1.0, 1.8, 2.6].map(|x| is_wall(Ambiguity::IsWall, x)), [false, true, true]);
}

#[test]
fn a_leg_that_grazes_or_crosses_a_wall_is_caught_between_its_ends() {
    let truth = truth(&two_rooms());
    let passes = |y: f64, radius| checks::keeps_clear(&truth, &[at(-3, y, 0), at(3, y, 0)], radius, 0.005).is_ok();
    assert!(passes(0.15, 0.35));
    assert!(!passes(0.16, 0.35));
    assert!(passes(0.5, 0.0));
    assert!(!passes(0.6, 0.0));
    assert!(checks::keeps_clear(&truth, &[at(2.2, 0, 3)], 0.35, 0.005).is_err());
}

#[test]
fn a_leg_that_leaves_the_surface_is_caught() {
    let truth = truth(&Scene::field(9, 4).with([Slab::ramp(at(0, -2, 0), at(8, 2, 2))]));
    assert!(checks::follows(&truth, &[at(-2, 0, 0), at(0, 0, 0), at(4, 0, 1)], 0.1).is_ok());
    assert!(checks::follows(&truth, &[at(-2, 0, 0), at(4, 0, 1)], 0.1).is_err());
    assert!(checks::follows(&truth, &[at(-2, 0, 0), at(-10, 0, 0)], 0.1).is_err());
}

#[test]
fn the_raster_measures_a_door_closely_and_never_too_wide() {
    crate::support::at_every_site(|site| {
        let raster = Raster::new(&truth(&two_rooms().moved_to(site)));
        let [west, east, deck] =
            [at(-3, 2, 0), at(3, 0, 0), at(3, 0, 3)].map(|spot| node_at(&raster, site.to_world(spot)));
        let door = raster.widest_between(&west, &east);
        assert!((0.47..=0.5).contains(&door), "{door}");
        assert_eq!(raster.widest_between(&east, &deck), 0.0);
    });
}

#[test]
fn the_raster_does_not_leak_through_a_wall_thinner_than_its_spacing() {
    let raster =
        Raster::new(&truth(&Scene::field(3, 3).with([Slab::new([0.0; 2].into(), [0.001, 12.0], 20.0, [0.0, 2.0])])));
    assert_eq!(raster.widest_between(&node_at(&raster, at(-2, 0, 0)), &node_at(&raster, at(2, 0, 0))), 0.0);
}

#[test]
fn a_hole_a_wrong_height_and_a_wall_too_far_back_are_caught() {
    let field = Scene::field(4, 4);
    let open = Raster::new(&truth(&field)).roomy(0.4, 10.0);
    let holed = truth(&field.clone().with_box(at(1, 1, 0), at(1.1, 1.1, 2)));
    assert!(checks::lies_under(&truth(&Scene::field(3.65, 3.65)), &open, 0.5).is_ok());
    assert!(checks::lies_under(&holed, &open, 0.5).is_err());
    assert!(checks::lies_under(&truth(&field.clone().with_box(at(1, 1, 0), at(2, 2, 0.3))), &open, 0.25).is_err());

    let stands_back = |mesh: &Truth| checks::stands_back_at_most(mesh, &truth(&field), 0.4).is_ok();
    assert!(stands_back(&truth(&Scene::field(3.65, 3.65))));
    assert!(!stands_back(&truth(&Scene::field(3.65, 3.55))));
    assert!(!stands_back(&holed));
}

#[test]
fn a_snap_that_is_too_far_missing_or_on_the_wrong_floor_is_caught() {
    let raster = Raster::new(&truth(&two_rooms()));
    let accepts = |asked, answer| checks::is_best_snap(&raster, asked, answer, 0.35, 3.0).is_ok();
    assert!(accepts(at(-6, 0, 1), Some(at(-4.65, 0, 0))));
    assert!(!accepts(at(-6, 0, 1), Some(at(-4.45, 0, 0))));
    assert!(!accepts(at(-6, 0, 1), None));
    assert!(accepts(at(-8, 0, 1), None));
    assert!(!accepts(at(-8, 0, 1), Some(at(-4.65, 0, 0))));

    let under_deck = node_at(&raster, at(3.5, 0, 0)).position;
    assert!(accepts(under_deck.with_z(1.7), Some(under_deck)));
    assert!(!accepts(under_deck.with_z(1.7), Some(under_deck.with_z(3.0))));
    assert!(!accepts(under_deck.with_z(2.2), Some(under_deck)));
}

#[test]
fn a_partial_path_that_gives_up_early_is_caught() {
    let raster = Raster::new(&truth(&two_rooms()));
    let start = node_at(&raster, at(-3, 0, 0));
    let accepts = |end, radius| checks::ends_nearest(&raster, &start, at(2, 3, 0), end, radius).is_ok();
    assert!(accepts(at(-0.7, 3, 0), 0.6));
    assert!(!accepts(at(-0.85, 3, 0), 0.6));
    assert!(!accepts(at(-0.45, 3, 0), 0.35));
}

#[test]
fn a_ray_that_stops_early_late_aside_or_not_at_all_is_caught() {
    let truth = truth(&two_rooms());
    let accepts = |y: f64, end_height: f64, stop| {
        let end = at(3, y, end_height);
        let cast = Cast { start: at(-3, y, 0), end: end.truncate(), end_floor: Some(end), stop, radius: 0.35 };
        checks::is_true_ray(&truth, &cast, 0.005).is_ok()
    };
    assert!(accepts(3.0, 0.0, Some(at(-0.45, 3, 0))));
    for wrong in [None, Some(at(-0.55, 3, 0)), Some(at(-0.4, 3, 0)), Some(at(-0.45, 2.9, 0))] {
        assert!(!accepts(3.0, 0.0, wrong), "{wrong:?}");
    }
    assert!(accepts(0.0, 0.0, None) && !accepts(0.0, 0.0, Some(at(3, 0, 0))));
    assert!(!accepts(0.0, 3.0, None) && accepts(0.0, 3.0, Some(at(3, 0, 0))));
}

#[test]
fn the_shortest_way_round_a_fence_is_two_lines_and_a_half_circle() {
    let fence = [Slab::between(at(-20, 0, 0), at(0, 0.001, 2))];
    let length = VisibilityGraph::new(&fence, 1.0).length([-5.0, 1.002].into(), [-5.0, -1.001].into());
    assert!((0.0..0.03).contains(&(length - 10.0 - std::f64::consts::PI)), "{length}");
}

#[test]
fn random_yards_have_ways_up_to_the_third_storey() {
    let is_climbed = |seed| {
        let scene = yard(seed);
        let raster = Raster::new(&Truth::new(&scene, Ambiguity::IsWall));
        let ground = scene.slabs[0].top[0];
        let on_storey = |heights: std::ops::Range<f64>| {
            raster.nodes.iter().step_by(997).filter(move |node| heights.contains(&(node.position.z - ground)))
        };
        on_storey(5.2..6.3).any(|top| on_storey(-0.1..0.1).any(|foot| raster.widest_between(top, foot) > 0.35))
    };
    assert!((0..6).any(is_climbed));
}
