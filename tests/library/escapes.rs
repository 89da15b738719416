//! Paths, reachability, rechecks and nearest targets agree for a walker that starts inside an obstacle.

use a3dnav::PathStatus;
use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::seeded_cases::{SEEDS, for_each_yard};
use crate::support::{Scene, Slab, Walker, assert_near, at, at_every_site};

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
