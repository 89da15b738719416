//! Lines of sight, judged by brute force on random scenes.

mod brute_force;
#[expect(dead_code, reason = "the library's tests use the rest")]
#[path = "../support/rng.rs"]
mod rng;

use std::sync::Arc;

use a3dnav::scenery::{Collision, Object, Scenery, Template};
use a3dnav::sight::{Instance, Occluders, Sight};
use a3dnav::{ALL_WORLDS, Baker, Database, DatabaseOptions, Overlay, Point, Settings, Shape, World};
use xxhash_rust::xxh3::Xxh3;

use self::rng::{Rng, seeds};

const GLASS: u8 = 2;

/// A `world.db` with three surfaces and nothing else. The last is see-through.
fn database() -> Arc<Database> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let surfaces = [0, 0b101, 0b010].map(|flags| [vec![0, 0], words(&[0, 0, flags])].concat());
    Database::from_bytes([b"PHDB".to_vec(), words(&[1, 3, 0, 0, 0]), surfaces.concat()].concat()).unwrap().into()
}

fn scenery_of(models: &[Collision], objects: &[Object]) -> Scenery {
    let mut scenery = Scenery::new(Some(database()), DatabaseOptions::default());
    (0..).zip(models).for_each(|(id, model)| scenery.define(id, Template::custom(model.clone()).unwrap()));
    objects.iter().for_each(|&object| scenery.place(object).unwrap());
    scenery
}

fn sight_of(models: &[Collision], objects: &[Object]) -> Sight {
    let scenery = scenery_of(models, objects);
    Sight::new(Occluders::new(&scenery).group(scenery.placed(scenery.removed())))
}

fn bare_overlay() -> Overlay {
    let mut world = World::new();
    world.add(block([0.0; 3], [9.0, 9.0, 1.0], 0).to_model()).unwrap();
    Overlay::new(Baker::new(&world, &Settings::default()).threads(1).run().unwrap())
}

fn block(least: [f32; 3], greatest: [f32; 3], surface: u8) -> Collision {
    Collision { boxes: vec![([least, greatest], surface)], ..Collision::default() }
}

fn at_origin(model: i32) -> Object {
    Object { model, position: Point::default(), angles: [0.0; 3] }
}

fn stop(sight: &Sight, overlay: &Overlay, from: [f32; 3], to: [f32; 3]) -> Option<[f32; 3]> {
    sight.first_hit([from.into(), to.into()], 0, overlay, |_| None).unwrap().map(Into::into)
}

fn near(rng: &mut Rng, centre: [f32; 3], half: f64) -> [f32; 3] {
    centre.map(|at| at + rng.within(-half..half) as f32)
}

fn random_model(rng: &mut Rng) -> Collision {
    let mut model = Collision::default();
    for _ in 0..=rng.below(120) {
        let (centre, surface) = (near(rng, [0.0; 3], 8.0), rng.below(3) as u8);
        match rng.below(10) {
            0 => model.spheres.push((centre, rng.within(0.1..2.0) as f32, surface)),
            1 => model.boxes.push(([centre, near(rng, centre, 3.0)], surface)),
            _ => model.faces.push(([(); 3].map(|()| near(rng, centre, 4.0)), surface)),
        }
    }
    model
}

struct Scene {
    models: Vec<Collision>,
    objects: Vec<Object>,
    lines: Vec<[Point; 2]>,
}

/// Odd seeds lie at the edge of the world. Some lines are level, some upright, and some come from afar.
fn random_scene(seed: u64) -> Scene {
    let (rng, centre) = (&mut Rng::new(seed), [(seed % 2) as f32 * 19_000.0, 0.0, 0.0]);
    let models = (0..6).map(|_| random_model(rng)).collect();
    let object = |index| Object {
        model: index % 6,
        position: near(rng, centre, 40.0).into(),
        angles: if index % 3 == 0 { [0.0; 3] } else { near(rng, [0.0; 3], 180.0) },
    };
    let objects = (0..60).map(object).collect();
    let line = |index: usize| {
        let ([x, y, z], to) = (near(rng, centre, 45.0), near(rng, centre, 45.0));
        let from = [[x, y, z], [x, y, to[2]], [to[0], to[1], z], [x - 9000.0, y, z]][index % 4];
        [from, to].map(Point::from)
    };
    Scene { models, objects, lines: (0..800).map(line).collect() }
}

fn answers(scene: &Scene, overlay: &Overlay) -> Vec<Option<Point>> {
    let sight = sight_of(&scene.models, &scene.objects);
    scene.lines.iter().map(|&line| sight.first_hit(line, 0, overlay, |_| None).unwrap()).collect()
}

#[test]
fn every_line_stops_where_brute_force_stops_it() {
    let overlay = bare_overlay();
    for seed in seeds(4) {
        let scene = random_scene(seed);
        let shapes = brute_force::Shapes::new(&scene.models, &scene.objects, GLASS);
        let found = answers(&scene, &overlay);
        for (&line, found) in scene.lines.iter().zip(&found) {
            let expected = shapes.first_hit(line);
            let agree = found.zip(expected).map_or(*found == expected, |(a, b)| a.distance(b) < 0.005);
            assert!(agree, "seed {seed}, {line:?}: {found:?} and not {expected:?}");
        }
        assert!((100..700).contains(&found.iter().flatten().count()), "seed {seed} has too few of one answer");
    }
}

#[test]
fn the_answers_are_the_same_on_every_target_and_in_any_order_of_the_input() {
    let (mut scene, overlay) = (random_scene(1), bare_overlay());
    let first = answers(&scene, &overlay);
    scene.objects.reverse();
    scene.models.iter_mut().for_each(|model| model.faces.reverse());
    assert_eq!(answers(&scene, &overlay), first);

    let mut hash = Xxh3::new();
    first.iter().flatten().flat_map(|&point| <[f32; 3]>::from(point)).for_each(|at| hash.update(&at.to_le_bytes()));
    assert_eq!(hash.digest(), 9_772_347_506_850_048_838);
}

#[test]
fn no_line_slips_between_the_faces_of_a_wall_too_large_for_one_patch() {
    let corner = |y: u8, z: u8| [5.0, f32::from(y) * 0.1, f32::from(z) * 0.1];
    let cells = (0..110).flat_map(|y| (0..110).map(move |z| (y, z)));
    let faces = cells.clone().flat_map(|(y, z)| {
        [corner(y + 1, z), corner(y, z + 1)].map(|side| ([corner(y, z), side, corner(y + 1, z + 1)], 0))
    });
    let sight = sight_of(&[Collision { faces: faces.collect(), ..Collision::default() }], &[at_origin(0)]);
    let overlay = bare_overlay();
    for [_, y, z] in cells.map(|(y, z)| corner(y, z)) {
        assert_eq!(stop(&sight, &overlay, [0.0; 3], [10.0, 2.0 * y, 2.0 * z]), Some([5.0, y, z]));
    }
}

#[test]
fn a_line_passes_over_a_counter_ends_on_the_floor_and_leaves_the_solid_that_holds_its_start() {
    let models = [block([-9.0, -9.0, -1.0], [9.0, 9.0, 0.0], 0), block([1.0, -2.0, 0.0], [2.0, 2.0, 1.0], 0)];
    let (sight, overlay) = (sight_of(&models, &[at_origin(0), at_origin(1)]), bare_overlay());
    let stop = |from, to| stop(&sight, &overlay, from, to);
    assert_eq!(stop([0.0, 0.0, 1.7], [5.0, 0.0, 1.7]), None);
    assert_eq!(stop([0.0, 0.0, 0.5], [5.0, 0.0, 0.5]), Some([1.0, 0.0, 0.5]));
    assert_eq!(stop([0.0, 0.0, 1.7], [-5.0, 0.0, 0.0]), None);
    assert_eq!(stop([1.5, 0.0, 0.5], [5.0, 0.0, 0.5]), None);
    assert_eq!(stop([1.5, 0.0, 0.5], [1.5, 0.0, 0.5]), None);
}

#[test]
fn obstacles_stop_the_lines_of_their_world_unless_they_are_off_or_stand_for_a_model() {
    let scenery = scenery_of(&[block([-0.5; 3], [0.5; 3], 0), block([-0.5; 3], [0.5; 3], GLASS)], &[]);
    let (sight, mut overlay) = (sight_of(&[], &[]), bare_overlay());
    let centre = Point::new(900.0, 0.0, 0.0);
    let wall = overlay.add_obstacle(Shape::Box { centre, size: [8.0, 2.0, 2.0], heading: 90.0 }, ALL_WORLDS).unwrap();
    overlay.add_obstacle(Shape::Cylinder { centre, radius: 5.0, height: 2.0 }, 7).unwrap();
    overlay.add_volume(Shape::Cylinder { centre, radius: 9.0, height: 9.0 }, a3dnav::Area::ROAD, ALL_WORLDS).unwrap();
    let stop_x = |overlay: &Overlay, world, y, model: Option<&Instance>| {
        let line = [Point::new(0.0, y, 0.0), Point::new(1000.0, y, 0.0)];
        sight.first_hit(line, world, overlay, |_| model).unwrap().map(|point| point.x)
    };
    assert_eq!([0, 7].map(|world| stop_x(&overlay, world, 3.0, None)), [Some(899.0), Some(896.0)]);
    for (id, expected) in [(0, Some(899.5)), (1, None)] {
        let occluder = Occluders::new(&scenery).get(&scenery.template(id).unwrap());
        let model = Instance { occluder, pose: Object { position: centre, ..at_origin(id) }.pose() };
        assert_eq!(stop_x(&overlay, 0, 0.0, Some(&model)), expected);
    }
    overlay.set_enabled(wall, false).unwrap();
    assert_eq!(stop_x(&overlay, 0, 3.0, None), None);
}

#[test]
fn an_end_that_is_not_finite_or_not_in_the_world_is_refused() {
    for x in [f32::NAN, 20_001.0] {
        let line = [Point::default(), Point::new(x, 0.0, 0.0)];
        assert!(sight_of(&[], &[]).first_hit(line, 0, &bare_overlay(), |_| None).is_err());
    }
}
