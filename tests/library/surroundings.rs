//! Sliding along walls, the nearest wall, and the area underfoot.

use a3dnav::Area;
use anyhow::{Context, ensure};
use glam::DVec3;

use crate::seeded_cases::{SEEDS, for_each_yard};
use crate::support::oracle::Ground;
use crate::support::{Scene, Site, Slab, Walker, assert_near, at, to_point};

fn slide(walker: &Walker, from: DVec3, to: DVec3) -> Option<DVec3> {
    walker.ask(|query| query.slide(to_point(from), [to.x as f32, to.y as f32])).map(|end| at(end.x, end.y, end.z))
}

#[test]
fn a_slide_keeps_the_part_of_a_move_that_runs_along_the_wall() {
    let walker = Scene::field(20, 20).bake(Site::CENTRE);
    walker.block(Slab::between(at(2, -10, 0), at(3, 10, 2)));
    walker.block(Slab::between(at(-10, 8, 0), at(3, 9, 2)));
    let end = |x: f64, y: f64| slide(&walker, at(0, 0, 1), at(x, y, 0)).unwrap();
    assert_near(end(1.0, 1.0), at(1, 1, 0), 0.01);
    assert_near(end(6.0, 0.0), at(1.65, 0, 0), 0.03);
    assert_near(end(6.0, -4.0), at(1.65, -4, 0), 0.03);
    assert_near(end(9.0, 15.0), at(1.65, 7.65, 0), 0.03);
    assert_near(end(3e38, 3e38), at(1.65, 7.65, 0), 0.03);
    assert_near(slide(&walker, at(2.5, 0, 1), at(5, 0, 0)).unwrap(), at(5, 0, 0), 0.01);
    assert_eq!(slide(&walker, at(0, 0, 50), at(1, 1, 0)), None);
}

#[test]
fn many_small_slides_get_along_a_wall_and_round_a_pillar() {
    let walker = Scene::field(20, 20).bake(Site::CENTRE);
    let pillar = a3dnav::Shape::Cylinder { centre: to_point(at(0, 0, 1)), radius: 2.0, height: 2.0 };
    walker.edit(|overlay| overlay.add_obstacle(pillar, 0).unwrap());
    let push = |from, by: DVec3| (0..200).fold(from, |here, _| slide(&walker, here, here + by).unwrap());
    assert!(push(at(-4, 1, 0), at(0.1, 0, 0)).x > 10.0);
    assert!((push(at(-15, 19, 0), at(0.1, 0.1, 0)).x - 5.0).abs() < 0.2);
}

#[test]
fn a_slide_ends_where_the_walker_can_stand_and_no_farther_from_its_aim_than_a_ray() {
    for_each_yard(SEEDS / 2, |case| {
        for _ in 0..150 {
            let (walker, from) = (case.any_walker(), case.spot());
            let to = from + case.rng.in_square(6.0).extend(0.0);
            let Some(end) = slide(&walker, from, to) else { continue };
            let check = || {
                let [slid, cast] = [end, walker.stop(from, to).unwrap_or(to)].map(|it| (it - to).truncate().length());
                ensure!(slid <= cast + 0.03, "it ends {slid:.3} m from its aim, and a ray {cast:.3} m");
                ensure!(walker.reachable(from, end), "{end:.3} cannot be reached");
                case.check_standing(&walker, Some(end))
            };
            check().with_context(|| walker.describe("slide", &[from, to]))?;
            case.checked += 1;
        }
        Ok(())
    });
}

#[test]
fn the_nearest_wall_is_the_nearest_of_that_floor() {
    for_each_yard(SEEDS / 2, |case| {
        for _ in 0..200 {
            let Some(centre) = case.walker.with_radius(0.0).nearest(case.spot()) else { continue };
            let wall = case.walker.ask(|query| query.nearest_wall(to_point(centre), 500.0)).context("no wall")?;
            let (distance, point) = (f64::from(wall.distance), at(wall.point.x, wall.point.y, wall.point.z));
            let room = case.baked.walls().clearance(centre);
            ensure!((distance.min(1.0) - room.min(1.0)).abs() < 0.01, "{distance} m from {centre:.3}, not {room} m");
            ensure!(case.baked.walls().clearance(point) < 0.01, "{point:.3} is on no wall");
            ensure!(((point - centre).truncate().length() - distance).abs() < 0.01, "{point:.3} is not that far");
            case.checked += 1;
        }
        Ok(())
    });
}

#[test]
fn volumes_give_the_area_and_are_walls_to_those_who_avoid_them() {
    let walker = Scene::field(20, 20).bake(Site::CENTRE);
    walker.mark(Slab { area: Area::SAND, ..Slab::between(at(6, -5, -1), at(9, 5, 1)) });
    let area = |position| walker.ask(|query| query.area(to_point(position)));
    assert_eq!([at(7, 0, 1), at(5, 0, 1), at(7, 0, 50)].map(area), [Some(Area::SAND), Some(Area::DEFAULT), None]);
    let distance = |walker: &Walker, range| {
        walker.ask(|query| query.nearest_wall(to_point(at(1, 0, 1)), range)).map(|wall| wall.distance.round())
    };
    assert_eq!([18.0, 30.0].map(|range| distance(&walker, range)), [None, Some(19.0)]);
    assert_eq!(distance(&walker.avoiding(Area::SAND), 30.0), Some(5.0));
}
