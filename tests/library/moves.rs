//! Climbs, vaults, drops and jumps, one scene at a time.

use a3dnav::LinkKind::{Climb, Drop, Jump, Vault};
use a3dnav::{Area, Baker, Field, LinkKind, Material, Mesh, Model, QueryError, Scratch, Settings, StepEnd};
use glam::DVec3;

use crate::support::{Scene, Site, Slab, Walker, assert_near, at, at_every_site, to_point};

const WEST: DVec3 = DVec3::new(-4.0, 0.0, 0.0);
const EAST: DVec3 = DVec3::new(4.0, 0.0, 0.0);

/// The kinds of the links of a path, or `None` if the path does not arrive.
fn kinds(walker: &Walker, from: DVec3, to: DVec3) -> Option<Vec<LinkKind>> {
    walker.arrives(from, to).then(|| walker.crossings(from, to).iter().map(|it| it.kind).collect())
}

/// Ground that rises by `height` at the Y axis.
fn terrace(height: f64) -> Scene {
    Scene::field(8, 8).with_box(at(0, -8, -1), at(8, 8, height))
}

fn fence(height: f64) -> Scene {
    Scene::field(8, 8).with_box(at(-0.05, -8, -1), at(0.05, 8, height))
}

/// Two banks, of which the eastern is higher by `rise`.
fn gap(width: f64, rise: f64) -> Scene {
    let west = Slab::between(at(-8, -8, -1), at(-width / 2.0, 8, 0));
    Scene::default().with([west, Slab::between(at(width / 2.0, -8, -1), at(8, 8, rise))])
}

#[test]
fn a_ledge_is_climbed_and_dropped_from_within_the_walkers_limits() {
    at_every_site(|site| {
        for height in [0.55, 1.2, 2.4] {
            let (walker, top) = (terrace(height).bake(site), EAST.with_z(height));
            let [over, under] = [height as f32 + 0.05, height as f32 - 0.08];
            assert_eq!(kinds(&walker.moving(over, 0.0, 0.0), WEST, top), Some(vec![Climb]), "{height} m");
            assert_eq!(kinds(&walker.moving(0.0, over, 0.0), top, WEST), Some(vec![Drop]), "{height} m");
            assert_eq!(kinds(&walker.moving(under, 6.0, 3.0), WEST, top), None, "{height} m");
            assert_eq!(kinds(&walker.moving(2.5, under, 3.0), top, WEST), None, "{height} m");
            assert_eq!([kinds(&walker, WEST, top), kinds(&walker, top, WEST)], [None, None], "{height} m");
        }
    });
}

#[test]
fn a_ledge_too_high_to_climb_leads_only_down() {
    at_every_site(|site| {
        let (walker, top) = (terrace(5.0).bake(site).agile(), EAST.with_z(5.0));
        assert_eq!([kinds(&walker, top, WEST), kinds(&walker, WEST, top)], [Some(vec![Drop]), None]);
        assert_eq!(kinds(&terrace(6.3).bake(site).agile(), EAST.with_z(6.3), WEST), None);
    });
}

#[test]
fn a_fence_is_vaulted_both_ways_and_the_feet_clear_its_top() {
    at_every_site(|site| {
        let walker = fence(1.1).bake(site);
        for [from, to] in [[WEST, EAST], [EAST, WEST]] {
            assert_eq!(kinds(&walker.moving(1.2, 0.0, 0.0), from, to), Some(vec![Vault]));
            assert_eq!(kinds(&walker.moving(1.0, 6.0, 3.0), from, to), None);
            let apex = f64::from(walker.agile().crossings(from, to)[0].apex().unwrap()) - site.origin.z;
            assert!((1.1..1.35).contains(&apex), "the apex is at {apex}");
        }
    });
}

#[test]
fn a_jump_needs_the_reach_for_its_gap_and_for_its_rise_or_fall() {
    at_every_site(|site| {
        let level = gap(2.0, 0.0).bake(site);
        assert_eq!(kinds(&level.moving(0.0, 0.0, 2.1), WEST, EAST), Some(vec![Jump]));
        assert_eq!(kinds(&level.moving(2.5, 6.0, 1.9), WEST, EAST), None);
        let (uneven, top) = (gap(2.0, 1.0).bake(site), EAST.with_z(1.0));
        let (climber, dropper) = (uneven.moving(1.1, 0.0, 2.1), uneven.moving(0.0, 1.1, 2.1));
        assert_eq!([kinds(&climber, WEST, top), kinds(&climber, top, WEST)], [Some(vec![Jump]), None]);
        assert_eq!([kinds(&dropper, WEST, top), kinds(&dropper, top, WEST)], [None, Some(vec![Jump])]);
        assert_eq!(kinds(&gap(3.3, 0.0).bake(site).agile(), WEST, EAST), None);
    });
}

#[test]
fn no_move_passes_under_a_beam_or_through_a_pane() {
    at_every_site(|site| {
        let under_a_beam = fence(1.1).with_box(at(-0.05, -8, 2.4), at(0.05, 8, 9));
        assert_eq!(kinds(&under_a_beam.bake(site).agile(), WEST, EAST), None);
        let pane = [at(0, -9, -3), at(0, 9, -3), at(0, 9, 9), at(0, -9, 9)];
        let walker = gap(2.0, 0.0).with_quad(pane).bake(site).agile();
        assert_eq!([kinds(&walker, WEST, EAST), kinds(&walker, EAST, WEST)], [None, None]);
    });
}

#[test]
fn a_window_admits_only_the_walkers_that_fit() {
    at_every_site(|site| {
        let jambs = [-1.0, 1.0].map(|side| Slab::between(at(-0.05, side * 0.6, 0), at(0.05, side * 8.0, 9)));
        let walker = fence(1.0).with(jambs).bake(site).agile();
        assert_eq!(kinds(&walker, at(-4, 5, 0), at(4, 5, 0)), Some(vec![Vault]));
        assert_eq!(kinds(&walker.with_radius(0.65), WEST, EAST), None);
    });
}

#[test]
fn no_drop_ends_in_deep_water() {
    for (depth, expected) in [(0.3, Some(vec![Drop])), (2.5, None)] {
        let walker = terrace(3.0).with_water(at(-8, -8, depth), at(0, 8, depth)).bake(Site::CENTRE).agile();
        let arrives = walker.nearest(WEST).is_some();
        assert_eq!(arrives.then(|| kinds(&walker, EAST.with_z(3.0), WEST)).flatten(), expected);
        assert_eq!(walker.mesh.moves().next().is_some(), expected.is_some());
    }
}

#[test]
fn glass_is_dropped_from_but_not_climbed() {
    const GLASS: u8 = 45;
    let (mut world, mut model) = (Scene::field(8, 8).to_world(), Model::new());
    model.add_box(to_point(at(0, -8, 0)), to_point(at(8, 8, 1.5)), Material::of_game_surface(GLASS));
    world.add(model).unwrap();
    let walker = Walker::new(Baker::new(&world, &Settings::default()).run().unwrap(), Site::CENTRE).agile();
    let top = EAST.with_z(1.5);
    assert_eq!([kinds(&walker, top, WEST), kinds(&walker, WEST, top)], [Some(vec![Drop]), None]);
}

#[test]
fn a_perch_is_ground_only_for_a_climber() {
    at_every_site(|site| {
        let (walker, top) =
            (Scene::field(8, 8).with_box(at(-0.6, -0.6, 0), at(0.6, 0.6, 1.2)).bake(site), at(0, 0, 1.2));
        assert_near(walker.agile().snap(top), top, 0.06);
        assert_eq!(kinds(&walker.agile(), WEST, top), Some(vec![Climb]));
        assert_eq!(kinds(&walker.agile(), top, WEST), Some(vec![Drop]));
        assert!(walker.snap(top).z < 0.1 && walker.moving(0.0, 6.0, 3.0).snap(top).z < 0.1);
    });
}

#[test]
fn the_cost_of_a_vault_decides_between_it_and_a_detour() {
    let walker = Scene::field(8, 12).with_box(at(-0.05, -6, -1), at(0.05, 6, 1.1)).bake(Site::CENTRE).agile();
    assert_eq!(kinds(&walker, WEST, EAST), Some(vec![Vault]));
    assert_eq!(kinds(&walker, at(-4, 4, 0), at(4, 4, 0)), Some(vec![]));
    let reluctant = walker.with(|profile| profile.moves.set_cost(Vault, 10.0).unwrap());
    assert_eq!(kinds(&reluctant, WEST, EAST), Some(vec![]));
}

#[test]
fn a_move_is_taken_where_the_straight_line_meets_it() {
    at_every_site(|site| {
        let walker = fence(1.1).bake(site).agile();
        for y in [-5.3, 0.4, 3.1] {
            let points = walker.route(at(-4, y, 0), at(4, y, 0));
            assert!(points.iter().all(|point| (point.y - y).abs() < 0.5), "{points:.2?}");
        }
    });
}

#[test]
fn an_obstacle_shuts_the_moves_in_its_way_and_no_others() {
    at_every_site(|site| {
        let walker = fence(1.1).bake(site).agile();
        let (points, links) = (walker.route(WEST, EAST), walker.crossings(WEST, EAST));
        assert!(walker.is_walkable(&points, &links, 0));
        // Wire above the fence, which leaves the ground as it is.
        let wire = |north| Slab::between(at(-0.02, -9, 2.0), at(0.02, north, 3.0));
        let most = walker.block(wire(4.0));
        assert!(!walker.is_walkable(&points, &links, 0));
        let from = walker.crossings(WEST, EAST)[0].from;
        assert!(walker.route(WEST, EAST)[from].y > 4.3);
        let all = walker.block(wire(9.0));
        assert_eq!(kinds(&walker, WEST, EAST), None);
        [most, all].into_iter().for_each(|id| walker.edit(|overlay| overlay.remove(id).unwrap()));
        assert_eq!(walker.route(WEST, EAST), points);
    });
}

#[test]
fn an_avoided_area_is_not_landed_on() {
    let sand = Slab { area: Area::SAND, ..Slab::between(at(0, -8, -1), at(2.5, 8, 1.2)) };
    let walker = Scene::field(8, 8).with([sand]).bake(Site::CENTRE).agile();
    assert_eq!(kinds(&walker, WEST, at(6, 0, 0)), Some(vec![Climb, Drop]));
    assert_eq!(kinds(&walker.avoiding(Area::SAND), WEST, at(6, 0, 0)), None);
}

#[test]
fn random_points_and_fields_obey_the_profile() {
    let (walker, top) = (terrace(1.2).bake(Site::CENTRE), EAST.with_z(1.2));
    let goes_up = |walker: &Walker| (0..40).any(|seed| walker.random(WEST, 0.0..=12.0, seed).unwrap().z > 1.0);
    assert!(goes_up(&walker.agile()) && !goes_up(&walker) && !goes_up(&walker.moving(0.0, 6.0, 3.0)));

    let step = |walker: &Walker| {
        let scratch = &mut Scratch::new();
        let field = Field::new(&walker.overlay.borrow(), &walker.profile, &[to_point(top)], 50.0, scratch).unwrap();
        field.step(to_point(WEST), 20.0, scratch).unwrap().map(|step| step.end)
    };
    let Some(StepEnd::Link { link, exit, .. }) = step(&walker.agile()) else { panic!("the field takes no move") };
    assert_eq!((link.move_kind(), exit.z > 1.0), (Some(Climb), true));
    assert_eq!(step(&walker.moving(1.0, 6.0, 3.0)), None);
}

#[test]
fn a_limit_beyond_the_bakes_is_refused_and_0_bakes_no_moves() {
    let walker = terrace(1.2).bake_with(Site::CENTRE, |settings| settings.climb = 1.0);
    assert_eq!(kinds(&walker.moving(1.0, 6.0, 3.0), WEST, EAST.with_z(1.2)), None);
    for climb in [1.5, -1.0, f32::NAN] {
        let error = walker.mesh.query(&walker.moving(climb, 0.0, 0.0).profile, &mut Scratch::new()).err();
        assert!(matches!(error, Some(QueryError::MoveLimit { kind: Climb, max: 1.0, .. })), "{error:?}");
    }
    let none = terrace(1.2).bake_with(Site::CENTRE, |it| (it.climb, it.drop, it.jump) = (0.0, 0.0, 0.0));
    assert_eq!(none.mesh.moves().count(), 0);
}

#[test]
fn moves_survive_the_file() {
    let mesh = crate::support::random_scenes::yard(5).to_mesh(&Settings::default());
    let (moves, read) = (mesh.moves().collect::<Vec<_>>(), Mesh::from_bytes(&mesh.to_bytes()).unwrap());
    assert!(moves.len() > 10);
    assert_eq!(read.moves().collect::<Vec<_>>(), moves);
}
