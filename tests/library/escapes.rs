//! Paths, reachability, rechecks and nearest targets agree for a walker that starts inside an obstacle.

use a3dnav::{Area, PathStatus};
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};

use crate::seeded_cases::{SEEDS, for_each_yard};
use crate::support::{Scene, Site, Slab, Walker, assert_near, at, at_every_site, plan_length};

fn nearest_target(walker: &Walker, from: DVec3, targets: &[DVec3]) -> Option<usize> {
    let targets: Vec<_> = targets.iter().map(|&target| walker.point(target)).collect();
    walker.ask(|query| query.nearest_target(walker.point(from), &targets))
}

fn queries_agree(walker: &Walker, from: DVec3, to: DVec3) -> Result<()> {
    let (status, points) = walker.path(from, to);
    let arrives = status == PathStatus::Complete;
    ensure!(walker.reachable(from, to) == arrives, "{status:?}, but reachability differs");
    ensure!(nearest_target(walker, from, &[to]).is_some() == arrives, "{status:?}, but the nearest target differs");
    let refused = (0..points.len()).find(|&first| !walker.is_walkable(&points, &[], first));
    ensure!(refused.is_none(), "a new path is not walkable from point {refused:?} of {points:.3?}");
    Ok(())
}

#[test]
fn all_queries_agree_from_inside_a_parked_car() {
    for_each_yard(SEEDS, |case| {
        for _ in 0..12 {
            let (walker, centre) = (case.any_walker(), case.spot());
            let car = walker.block(Slab::new(
                centre.truncate(),
                [2.0, 4.8],
                case.rng.heading(),
                [centre.z - 1.5, centre.z + 0.5],
            ));
            for _ in 0..4 {
                let (from, to) = (centre + case.rng.in_square(1.5).extend(0.0), case.spot());
                queries_agree(&walker, from, to).with_context(|| walker.describe("path", &[from, to]))?;
                case.checked += 1;
            }
            walker.edit(|overlay| overlay.remove(car))?;
        }
        Ok(())
    });
}

#[test]
fn a_route_is_walkable_from_each_of_its_points_inside_the_obstacle() {
    // The kerb gives the route points before it has left the car.
    let scene = Scene::field(20, 6).with_box(at(1, -6, 0), at(20, 6, 0.3));
    at_every_site(|site| {
        let walker = scene.bake(site);
        walker.block(Slab::between(at(-3, -1, 0), at(3, 1, 2)));
        let points = walker.route(at(0, 0, 1), at(15, 0, 1));
        assert!(points[1].x < 3.0, "{points:.2?}");
        queries_agree(&walker, at(0, 0, 1), at(15, 0, 1)).unwrap();
    });
}

#[test]
fn a_walker_wedged_between_a_car_and_a_wall_stays_on_its_own_side() {
    let scene = Scene::field(20, 10).with_box(at(-20, -0.1, 0), at(20, 0.1, 3));
    at_every_site(|site| {
        let (walker, goal) = (scene.bake(site), at(0, -8, 1));
        walker.block(Slab::between(at(-2.4, 0.75, 0), at(2.4, 2.75, 2)));
        for from in [at(0, 1.7, 1), at(0, 0.7, 1)] {
            let (status, points) = walker.path(from, goal);
            assert!(status == PathStatus::Partial && points.iter().all(|point| point.y > 0.0), "{points:.2?}");
            queries_agree(&walker, from, goal).unwrap();
            let end = points[points.len() - 1];
            assert_near(walker.nearest(end).unwrap(), end, 0.01);
        }
    });
}

#[test]
fn a_target_that_lies_back_through_the_obstacle_is_passed_over() {
    // A hairpin, with one obstacle across both of its arms.
    let scene = Scene::field(60, 3).with_box(at(-60, -0.2, 0), at(10, 0.2, 3)).with_box(at(14, -3, 0), at(15, 3, 3));
    at_every_site(|site| {
        let walker = scene.bake(site);
        walker.block(Slab::between(at(-2, -4, 0), at(2, 4, 2)));
        assert_eq!(nearest_target(&walker, at(0, 1.5, 1), &[at(-5, -1.5, 1), at(-55, 1.5, 1)]), Some(1));
    });
}

#[test]
fn many_targets_that_lie_back_through_the_obstacle_cost_no_more_searches_than_one() {
    let scene = Scene::field(60, 3).with_box(at(-60, -0.2, 0), at(10, 0.2, 3)).with_box(at(14, -3, 0), at(15, 3, 3));
    let walker = scene.bake(Site::CENTRE);
    walker.block(Slab::between(at(-2, -4, 0), at(2, 4, 2)));
    let finds_within = |budget, cut_off| {
        let targets: Vec<_> = (0..cut_off).map(|index| at(-5.0 - f64::from(index) / 50.0, -1.5, 1)).collect();
        let (walker, targets) = (walker.with(|it| it.budget = Some(budget)), [vec![at(-55, 1.5, 1)], targets].concat());
        nearest_target(&walker, at(0, 1.5, 1), &targets) == Some(0)
    };
    let enough_for_one = (1..).map(|step| step * 10).find(|&budget| finds_within(budget, 1)).unwrap();
    // Each target is a start of the search, and so takes a node.
    assert!(finds_within(2 * enough_for_one + 200, 200), "{enough_for_one} nodes are enough for one");
}

#[test]
fn a_target_is_not_passed_over_because_a_one_way_link_leads_to_it_from_one_that_is_cut_off() {
    let scene = Scene::field(60, 3).with_box(at(-60, -0.2, 0), at(10, 0.2, 3)).with_box(at(14, -3, 0), at(15, 3, 3));
    let walker = scene.bake(Site::CENTRE);
    walker.block(Slab::between(at(-2, -4, 0), at(2, 4, 2)));
    walker.link(at(-30, -1.5, 0), at(-30, 1.5, 0), |link| link.one_way = true);
    assert_eq!(nearest_target(&walker, at(0, 1.5, 1), &[at(-5, -1.5, 1), at(-55, 1.5, 1)]), Some(1));
}

#[test]
fn a_long_walk_from_inside_an_obstacle_builds_no_paths_between_exits() {
    // The car stands where four clusters meet.
    let walker = Scene::field(400, 400).bake(Site::CENTRE).with_cost(Area::ROAD, 4.0);
    let car = walker.block(Slab::new(DVec2::ZERO, [2.0, 4.8], 30.0, [0.0, 2.0]));
    let (from, to) = (at(0.2, 0.2, 1), at(-390, -380, 1));
    let prepare = || walker.ask(|query| Ok(query.prepare_while(|| true)));
    prepare();
    assert!(walker.reachable(from, to));
    let after_flood = walker.mesh.table_bytes();
    assert!(plan_length(&walker.route(from, to)) < 1.001 * from.distance(to));
    assert_eq!(walker.mesh.table_bytes(), after_flood);
    walker.edit(|overlay| overlay.remove(car)).unwrap();
    prepare();
    assert!(walker.mesh.table_bytes() > after_flood, "the ground without the car had paths to build");
}
