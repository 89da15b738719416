//! A walker who asks again after each stride arrives, whatever the stride, the costs and the obstacles.

use a3dnav::{Area, PathStatus};
use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};

use crate::support::random_scenes::{causeways, spot_over, suburb};
use crate::support::{Rng, Scene, Site, Slab, Walker, at, at_every_site, for_each_seed, plan_length};

/// The point of a path that lies `stride` metres on in plan.
fn advance(points: &[DVec3], mut stride: f64) -> DVec3 {
    for leg in points.windows(2) {
        let length = plan_length(leg);
        if stride < length {
            return leg[0].lerp(leg[1], stride / length);
        }
        stride -= length;
    }
    points[points.len() - 1]
}

/// Walks to a goal, asking again after each stride. Returns false if there is no way at all.
fn keeps_asking(walker: &Walker, [from, to]: [DVec3; 2], stride: f64) -> Result<bool> {
    let (PathStatus::Complete, mut points) = walker.path(from, to) else { return Ok(false) };
    let allowed = 1.5 * plan_length(&points) + 5.0;
    for _ in 0..=(allowed / stride) as u32 {
        let position = advance(&points, stride);
        let (status, next) = walker.path(position, to);
        ensure!(status == PathStatus::Complete, "{status:?}: {}", walker.describe("path", &[position, to]));
        points = next;
    }
    ensure!(
        plan_length(&points) < 0.05,
        "strides of {stride} m circle at {}",
        walker.describe("path", &[points[0], to])
    );
    Ok(true)
}

fn patch(area: Area, slab: Slab) -> Slab {
    Slab { area, bottom: -1.0, top: [1.0; 2], ..slab }
}

/// Roads and lawns at any angle among buildings, with poles at the kerbs and parked cars.
fn town(seed: u64, rng: &mut Rng) -> (Scene, Walker) {
    let scene = suburb(seed, 45.0);
    let walker = scene.bake(Site::CENTRE);
    for area in [Area::GRASS, Area::GRASS, Area::GRASS, Area::ROAD, Area::ROAD, Area::ROAD] {
        let size = if area == Area::ROAD { [90.0, rng.within(4.0..10.0)] } else { [20.0, 14.0] };
        let slab = patch(area, Slab::new(rng.in_square(30.0), size, rng.heading(), [0.0, 1.0]));
        walker.mark(slab);
        let [a, b, ..] = slab.corners();
        for _ in 0..3 {
            let kerb = a.lerp(b, rng.within(0.0..1.0)) + rng.in_square(0.6);
            walker.block(Slab::new(kerb, *rng.pick(&[[0.3, 0.3], [2.0, 4.8]]), rng.heading(), [0.0, 2.0]));
        }
    }
    (scene, walker)
}

fn walks_in_a_town(seed: u64) -> Result<()> {
    let (rng, mut walks) = (&mut Rng::new(seed), 0);
    let (scene, walker) = town(seed, rng);
    for _ in 0..20 {
        let [road, grass] = *rng.pick(&[[1.0, 1.0], [4.0, 2.0], [4.0, 2.0], [0.5, 3.0], [20.0, 1.2]]);
        let walker =
            walker.with_radius(*rng.pick(&[0.2, 0.35, 0.6])).with_cost(Area::ROAD, road).with_cost(Area::GRASS, grass);
        let (ends, stride) = ([(); 2].map(|()| spot_over(&scene, rng)), *rng.pick(&[0.15, 0.5, 2.0, 7.0]));
        walks += u32::from(keeps_asking(&walker, ends, stride)?);
    }
    ensure!(walks > 0, "no goal can be reached");
    Ok(())
}

#[test]
fn asking_again_makes_progress_in_a_town_with_costs_and_obstacles() {
    for_each_seed(4, walks_in_a_town);
}

#[test]
fn asking_again_makes_progress_where_two_ways_cost_nearly_the_same() {
    // Either side of a post, a start on a border, the two searches, a corner of a road, and a wide road.
    for seed in [569, 1085, 1660, 284, 1705, 212, 1788, 1488, 1954, 19, 527, 875, 1034, 1419] {
        walks_in_a_town(seed).unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
    }
}

#[test]
fn asking_again_makes_progress_over_many_clusters() {
    for_each_seed(1, |seed| {
        let (mut scene, rng) = (causeways(seed), &mut Rng::new(seed));
        scene.slabs.iter_mut().take(100).step_by(4).for_each(|causeway| causeway.area = Area::SAND);
        let (walker, mut walks) = (scene.bake(Site::CENTRE), 0);
        for cost in [1.0, 1.3, 3.0].repeat(3) {
            let (walker, ends) = (walker.with_cost(Area::SAND, cost), [(); 2].map(|()| spot_over(&scene, rng)));
            walks += u32::from(keeps_asking(&walker, ends, 5.0)?);
        }
        ensure!(walks > 0, "no goal can be reached");
        Ok(())
    });
}

/// Metres of a path that lie north of `y`.
fn length_north_of(points: &[DVec3], y: f64) -> f64 {
    let step = 0.05;
    (0..(plan_length(points) / step) as u32).filter(|&count| advance(points, f64::from(count) * step).y > y).count()
        as f64
        * step
}

#[test]
fn a_walker_pushed_into_the_road_by_a_lamp_post_steps_back_at_once() {
    // The only way past the post is on its road side.
    let scene = Scene::field(50, 8).with_box(at(-0.2, -8, 0), at(0.2, -0.15, 3));
    at_every_site(|site| {
        let walker = scene.bake(site).with_cost(Area::ROAD, 4.0);
        walker.mark(patch(Area::ROAD, Slab::between(at(-50, 0, 0), at(50, 8, 1))));
        let points = walker.route(at(-45, -0.1, 1), at(45, -0.1, 1));
        assert!(length_north_of(&points, 0.0) < 3.0, "{points:.2?}");
    });
}

#[test]
fn a_strip_of_cheap_ground_with_no_room_on_it_lures_nobody() {
    let scene = Scene::field(50, 8).with_box(at(-50, 6, 0), at(50, 8, 3));
    at_every_site(|site| {
        let walker = scene.bake(site).with_radius(0.9).with_cost(Area::ROAD, 4.0);
        walker.mark(patch(Area::ROAD, Slab::new(DVec2::new(0.0, -2.4), [110.0, 15.6], 0.0, [0.0, 1.0])));
        let points = walker.route(at(-45, -2, 1), at(45, -2, 1));
        assert!(plan_length(&points) < 90.1, "{points:.2?}");
    });
}
