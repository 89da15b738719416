//! Costs, avoided areas and volumes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use a3dnav::{Area, Baker, PathStatus, Profile, QueryError, Settings};
use anyhow::{Context, ensure};
use glam::{DVec2, DVec3};

use crate::seeded_cases::{SEEDS, for_each_yard};
use crate::support::oracle::plane::{is_inside, pieces};
use crate::support::{Rng, Scene, Site, Slab, Walker, assert_near, at, at_every_site, plan_length};

fn patch(area: Area, [west, south, east, north]: [i32; 4]) -> Slab {
    Slab { area, ..Slab::between(at(west, south, -1), at(east, north, 0)) }
}

fn street() -> [Slab; 3] {
    [
        patch(Area::PAVEMENT, [-5, -1, 45, 2]),
        patch(Area::ROAD, [-5, 2, 45, 12]),
        patch(Area::PAVEMENT, [-5, 12, 45, 15]),
    ]
}

fn paid(points: &[DVec3], cost: impl Fn(DVec2) -> f64) -> f64 {
    let strides = points.windows(2).flat_map(|leg| pieces([leg[0], leg[1]], 0.02));
    strides.map(|[a, b]| (b - a).truncate().length() * cost(a.midpoint(b).truncate())).sum()
}

#[test]
fn a_dear_road_is_crossed_by_snells_law() {
    at_every_site(|site| {
        let walker = Scene::default().with_box(at(-5, -1, -1), at(45, 15, 0)).bake(site).with_cost(Area::ROAD, 4.0);
        walker.mark(street()[1]);
        let points = walker.route(at(0, 1, 1), at(40, 13, 1));
        let cost = paid(&points, |place| if (2.0..12.0).contains(&place.y) { 4.0 } else { 1.0 });
        // Ten metres of road at asin(1/4) to its normal, and the rest on the pavements.
        assert!((78.7..79.1).contains(&cost) && points.len() <= 5, "{cost} for {points:.2?}");
    });
}

#[test]
fn a_walk_along_a_dear_road_moves_over_to_the_pavement_and_back() {
    at_every_site(|site| {
        let walker = Scene::default().with(street()).bake(site);
        for walker in [walker.with_cost(Area::ROAD, 3.0), walker.with_cost(Area::PAVEMENT, 1.0 / 3.0)] {
            let points = walker.route(at(5, 4, 1), at(25, 4, 1));
            assert!(paid(&points, |place| if place.y > 2.4 { 3.0 } else { 1.0 }) < 32.5, "{points:.2?}");
        }
        assert_eq!(walker.with_cost(Area::GRASS, 0.1).route(at(5, 4, 1), at(25, 4, 1)).len(), 2);
    });
}

/// The least cost over a grid of quarter metres, with steps in 32 directions.
fn cheapest_on_a_grid(from: DVec2, to: DVec2, cost: impl Fn(DVec2) -> f64) -> f64 {
    const SIDE: i32 = 201;
    let place = |node: i32| DVec2::new((node % SIDE).into(), (node / SIDE).into()) / 4.0 - 25.0;
    let node = |place: DVec2| ((place + 25.0) * 4.0).round().as_ivec2().dot([1, SIDE].into());
    let costs: Vec<f64> = (0..SIDE * SIDE).map(|node| cost(place(node))).collect();
    let is_new = |&(x, y): &(i32, i32)| [2, 3].iter().all(|factor| x % factor != 0 || y % factor != 0);
    let steps: Vec<_> = (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y))).filter(is_new).collect();
    let (mut open, mut is_done) = (BinaryHeap::from([Reverse((0, node(from)))]), vec![false; costs.len()]);
    while let Some(Reverse((paid, here))) = open.pop() {
        if here == node(to) {
            return f64::from_bits(paid);
        } else if std::mem::replace(&mut is_done[here as usize], true) {
            continue;
        }
        for &(x, y) in steps
            .iter()
            .filter(|&&(x, y)| (0..SIDE).contains(&(here % SIDE + x)) && (0..SIDE).contains(&(here / SIDE + y)))
        {
            let passed = [0.125, 0.375, 0.625, 0.875].map(|share| DVec2::new(x.into(), y.into()) * share);
            let rate: f64 =
                passed.iter().map(|it| costs[(here + it.round().as_ivec2().dot([1, SIDE].into())) as usize]).sum();
            let there = here + x + y * SIDE;
            if !is_done[there as usize] {
                open.push(Reverse((
                    (f64::from_bits(paid) + rate / 16.0 * f64::from(x * x + y * y).sqrt()).to_bits(),
                    there,
                )));
            }
        }
    }
    unreachable!("the grid is connected")
}

#[test]
fn paths_over_a_patchwork_cost_about_what_a_fine_grid_finds() {
    let (mut rng, mut ratios) = (Rng::new(8), Vec::new());
    for _ in 0..10 {
        let walker = Scene::field(45, 45).bake(Site::random(&mut rng));
        let prices = [(Area::GRASS, 2.0), (Area::ROAD, 5.0), (Area::PAVEMENT, 0.4)];
        let patches: Vec<_> = (0..12)
            .map(|_| {
                let (size, &(area, price)) = ([rng.within(8.0..40.0), rng.within(2.0..10.0)], rng.pick(&prices));
                let slab = Slab { area, ..Slab::new(rng.in_square(20.0), size, rng.heading(), [-1.0, 1.0]) };
                walker.mark(slab);
                (slab.corners(), f64::from(price))
            })
            .collect();
        let walker = prices.iter().fold(walker, |walker, &(area, price)| walker.with_cost(area, price));
        let cost =
            |place| patches.iter().rev().find(|(corners, _)| is_inside(place, corners)).map_or(1.0, |patch| patch.1);
        // A line along a patch's border has the lower of the two costs.
        let lenient = |place| {
            [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y].map(|it| cost(place + it * 0.04)).into_iter().fold(9.0, f64::min)
        };
        for _ in 0..6 {
            let [from, to] = [(); 2].map(|()| rng.in_square(24.0).round());
            let points = walker.route(from.extend(1.0), to.extend(1.0));
            ratios.push(paid(&points, lenient) / cheapest_on_a_grid(from, to, cost));
        }
    }
    let (mean, worst) = (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().copied().fold(0.0, f64::max));
    println!("mean {mean:.3}, worst {worst:.3}");
    assert!((0.95..1.02).contains(&mean) && worst < 1.15, "{ratios:.2?}");
}

#[test]
fn an_avoided_area_binds_every_query() {
    at_every_site(|site| {
        let walker = Scene::field(20, 10).bake(site).avoiding(Area::GRASS);
        let lawn = walker.mark(patch(Area::GRASS, [-4, -12, 4, 6]));
        let (from, to) = (at(-10, 0, 1), at(10, 0, 1));
        assert!((plan_length(&walker.route(from, to)) - (8.0 + 12.0 * 2.0_f64.sqrt())).abs() < 0.06);
        assert_near(walker.snap(at(-3, 0, 1)), at(-4, 0, 0), 0.02);
        assert_near(walker.stop(from, to).unwrap(), at(-4, 0, 0), 0.02);
        assert_eq!(walker.path(at(0, 0, 1), to).0, PathStatus::StartOffMesh);
        assert!(
            (0..300)
                .map(|seed| walker.random(from, 0.0..=30.0, seed).unwrap())
                .all(|it| it.x.abs() > 3.99 || it.y > 5.99)
        );

        // What is left beside the ledge has room for a thin walker's centre, and none for that of a wide one.
        walker
            .edit(|overlay| overlay.reshape(lawn, walker.shape(Slab::between(at(-4, -12, -1), at(4, 9.2, 0)))))
            .unwrap();
        assert!(walker.arrives(from, to) && !walker.with_radius(1.0).arrives(from, to));
        assert!((0..50).all(|seed| walker.with_radius(1.0).random(from, 0.0..=30.0, seed).unwrap().x < 0.0));
    });
}

#[test]
fn among_obstacles_and_avoided_areas_a_way_that_is_found_is_found_backwards_too() {
    let (field, mut rng, mut arrivals) = (Scene::field(20, 20), Rng::new(2), 0);
    for round in 0..40 {
        let walker = field.bake(Site::CENTRE).avoiding(Area::WATER);
        for index in 0..30 {
            let size = [rng.within(1.0..12.0), rng.within(0.5..3.0)];
            let slab = Slab { area: Area::WATER, ..Slab::new(rng.in_square(18.0), size, rng.heading(), [0.0, 2.0]) };
            _ = if index % 2 == 0 { walker.block(slab) } else { walker.mark(slab) };
        }
        for _ in 0..30 {
            let [Some(from), Some(to)] = [(); 2].map(|()| walker.nearest(rng.in_square(19.0).extend(1.0))) else {
                continue;
            };
            assert_eq!(walker.arrives(from, to), walker.arrives(to, from), "round {round}, from {from} to {to}");
            arrivals += u32::from(walker.arrives(from, to));
        }
    }
    assert!(arrivals > 500);
}

#[test]
fn costs_and_avoided_areas_keep_every_guarantee_on_random_scenes() {
    for_each_yard(SEEDS, |case| {
        let lawns: Vec<_> = (0..12)
            .map(|index| {
                let (centre, area) = (case.spot().truncate(), [Area::GRASS, Area::SAND, Area::DIRT][index % 3]);
                let size = [case.rng.within(0.1..9.0), case.rng.within(1.0..5.0)];
                Slab { area, ..Slab::new(centre, size, case.rng.heading(), [-2e4, 2e4]) }
            })
            .collect();
        // The sand is added last, so that it overrides the other volumes.
        lawns
            .iter()
            .filter(|it| it.area != Area::SAND)
            .chain(lawns.iter().filter(|it| it.area == Area::SAND))
            .for_each(|&lawn| _ = case.walker.mark(lawn));
        case.each_path(|case, plain, [from, to], status, _| {
            let with_costs = plain.with_cost(Area::GRASS, 6.0).with_cost(Area::DIRT, 0.2).with_cost(Area::STAIRS, 1.5);
            let (paid_status, points) = with_costs.path(from, to);
            ensure!(paid_status == status, "costs made it {paid_status:?}, not {status:?}");
            case.check_legs(plain, &points).context("with costs")?;
            for walker in [plain.avoiding(Area::SAND), with_costs.avoiding(Area::SAND)] {
                let (_, points) = walker.path(from, to);
                case.check_legs(plain, &points).context("avoiding")?;
                for lawn in
                    lawns.iter().filter(|it| it.area == Area::SAND).map(|it| Slab { size: it.size - 0.02, ..*it })
                {
                    let enters = |leg: &[DVec3]| lawn.distance_to([leg[0].truncate(), leg[1].truncate()]) == 0.0;
                    ensure!(!points.windows(2).any(enters), "it enters the sand at {:.2}", lawn.centre);
                }
            }
            Ok(())
        })
    });
}

#[test]
fn a_bake_marks_volumes_on_the_floors_they_reach_and_can_leave_out_all_other_areas() {
    let scene = Scene::default().with(street()).with_box(at(0, 0, 4), at(20, 10, 4.2));
    let (mut world, user) = (scene.to_world(), Area::from_number(12).unwrap());
    let walker = scene.bake(Site::CENTRE);
    world.add_volume(walker.shape(Slab::new(DVec2::new(10.0, 6.0), [8.0, 5.0], 25.0, [0.5, 1.5])), user).unwrap();
    for (areas, road) in [(true, 460.0), (false, 0.0)] {
        let mut settings = Settings::default();
        settings.areas = areas;
        let walker = Walker::new(Baker::new(&world, &settings).run().unwrap(), Site::CENTRE);
        let size = |area| walker.mesh.polygons().filter(|it| it.area() == area).map(|it| it.size()).sum::<f64>();
        assert!((size(user) - 40.0).abs() < 4.0 && (size(Area::ROAD) - road).abs() < 15.0, "{}", size(user));
        assert_near(walker.avoiding(user).snap(at(10, 6, 5)), at(10, 6, 4.2), 0.01);
    }
}

#[test]
fn a_cost_must_be_finite_and_above_zero_and_may_be_anything_else() {
    let mut areas = Profile::default().areas;
    for cost in [0.0, -1.0, f32::INFINITY] {
        assert_eq!(areas.set_cost(Area::ROAD, cost), Err(QueryError::Cost(cost)));
    }
    assert!(areas.set_cost(Area::ROAD, f32::NAN).is_err() && areas == Profile::default().areas);
    let walker = Scene::default().with(street()).bake(Site::CENTRE);
    for (road, pavement) in [(f32::MAX, 1.0), (f32::MAX, f32::MIN_POSITIVE), (1e-30, 1e30)] {
        let points =
            walker.with_cost(Area::ROAD, road).with_cost(Area::PAVEMENT, pavement).route(at(0, 1, 1), at(40, 13, 1));
        assert!(plan_length(&points) < 75.0, "{points:.2?}");
    }
}

#[test]
fn a_leg_exactly_along_a_kerb_keeps_to_one_side_of_it() {
    let pavement = Slab { area: Area::PAVEMENT, ..Slab::between(at(-20, 0, -1), at(20, 6, 0.35)) };
    let walker = Scene::default().with([patch(Area::ROAD, [-20, -6, 20, 0]), pavement]).bake(Site::CENTRE);
    for x in [-15, 15] {
        let points = walker.route(at(x, 0, 1), at(-x, 0, 1));
        assert!(points.len() == 2 && points.iter().all(|point| point.y == 0.0), "{points:.3?}");
    }
}
