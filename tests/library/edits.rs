//! The guarantees, after random series of edits to the obstacles on random scenes.

use a3dnav::{ALL_WORLDS, Id, Overlay, PathStatus, Scratch, Shape};
use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::seeded_cases::{DETAIL_ERROR, SEEDS, SEEDS_WITH_A_RASTER, SeededCase, for_each_yard};
use crate::support::oracle::checks::{self, TRUE_SLACK};
use crate::support::oracle::{Baked, Obstacle, Obstructed, Raster};
use crate::support::{QueryMix, TILE, Walker, at, plan_length, to_point};

/// How much larger than its shape an obstacle may be, plus the most that rounding may take from a gap.
const SPARE: f64 = 0.012;

/// A shape over some floor. Many stand on a tile's border, or against the previous shape, and many are square to the
/// grid.
fn any_shape(case: &mut SeededCase, last: Option<Shape>) -> Shape {
    loop {
        let mut centre = case.spot();
        let rng = &mut case.rng;
        if let Some(Shape::Box { centre: last, .. } | Shape::Cylinder { centre: last, .. }) =
            last.filter(|_| rng.chance(0.4))
        {
            centre = at(last.x, last.y, last.z) + rng.in_square(2.0).round().extend(0.0);
        } else if rng.chance(0.3) {
            centre.x = (centre.x / TILE).round() * TILE + *rng.pick(&[0.0, 0.5, -0.5, 0.497, 1.3]);
        }
        let [any, thin, long] = [0.2..3.0, 0.01..0.3, 3.0..12.0].map(|range| rng.within(range) as f32);
        let (centre, turned) = (to_point(centre), rng.heading() as f32);
        let shape = match rng.below(4) {
            0 => Shape::Cylinder { centre, radius: *rng.pick(&[thin, any / 2.0]), height: 1.0 },
            _ => {
                let size = [*rng.pick(&[1.0, any, long]), *rng.pick(&[1.0, any, thin]), 1.0];
                Shape::Box { centre, size, heading: *rng.pick(&[0.0, 45.0, turned, turned]) }
            }
        };
        if !Obstacle::new(shape, SPARE).is_doubtful(&case.baked) {
            return shape;
        }
    }
}

/// Makes, moves, switches and destroys obstacles in worlds 0 and 1, with a query now and then. Returns the remaining
/// obstacles, and the shapes that world 0 ends with.
pub fn edit_at_random(case: &mut SeededCase) -> Result<(Vec<Id>, Vec<Shape>)> {
    let (mut live, mut last): (Vec<(Id, i32)>, _) = (Vec::new(), None);
    for _ in 0..20 + case.rng.below(100) {
        let shape = any_shape(case, last);
        last = Some(shape);
        let (rng, mut overlay) = (&mut case.rng, case.walker.overlay.borrow_mut());
        let (world, chosen) = (*rng.pick(&[ALL_WORLDS, 0, 0, 1]), rng.below(live.len() as u32) as usize);
        match if live.is_empty() { 0 } else { rng.below(10) } {
            0..6 => live.push((overlay.add_obstacle(shape, world)?, world)),
            6 => overlay.reshape(live[chosen].0, shape)?,
            7 | 8 => overlay.set_enabled(live[chosen].0, rng.chance(0.5))?,
            _ => overlay.remove(live.swap_remove(chosen).0)?,
        }
        drop(overlay);
        if case.rng.chance(0.2) {
            case.walker.path(case.spot(), case.spot());
        }
    }
    let overlay = case.walker.overlay.borrow();
    let present = live.iter().filter(|&&(id, world)| world != 1 && overlay.is_enabled(id) == Some(true));
    Ok((live.iter().map(|&(id, _)| id).collect(), present.filter_map(|&(id, _)| overlay.shape(id)).collect()))
}

pub fn obstructed<'a>(baked: &'a Baked<'a>, shapes: &[Shape], spare: f64) -> Obstructed<'a, Baked<'a>> {
    Obstructed::new(baked, shapes.iter().map(|&shape| Obstacle::new(shape, spare)).collect())
}

/// Whether obstacles push a walker at `from` through a baked wall or off its floor, to `start`. Such a walker counts as inside them.
fn is_wedged(walker: &Walker, baked: &Baked, from: DVec3, start: DVec3) -> bool {
    let unhindered = walker.mesh.query(&walker.profile, &mut Scratch::new()).unwrap().nearest(to_point(from)).unwrap();
    unhindered.map(|it| [at(it.x, it.y, it.z), start]).is_some_and(|push| {
        (push[0].z - push[1].z).abs() > plan_length(&push) + DETAIL_ERROR
            || checks::keeps_clear(baked, &push, 0.002, 0.0).and(checks::follows(baked, &push, DETAIL_ERROR)).is_err()
    })
}

#[test]
fn every_answer_keeps_the_radius_from_obstacles_and_walls() {
    for_each_yard(SEEDS, |case| {
        let ((_, shapes), baked) = (edit_at_random(case)?, Baked::new(&case.walker.mesh));
        let (ground, generous) = (obstructed(&baked, &shapes, 0.0), obstructed(&baked, &shapes, SPARE));
        for seed in 0..60 {
            let (walker, from, to) = (case.any_walker(), case.spot(), case.spot());
            let is_held = |z: f64| generous.obstacles.iter().any(|it| it.holds(from.with_z(from.z + z)));
            let clear = |points: &[DVec3]| {
                checks::keeps_clear(&ground, points, walker.radius(), TRUE_SLACK + baked.rounding)?;
                checks::follows(&ground, points, 0.1 + TRUE_SLACK)
            };
            let check = || {
                clear(walker.nearest(from).as_slice()).context("nearest")?;
                let drawn = walker.random(from, 0.0..=12.0, seed);
                clear(drawn.as_slice()).context("random")?;
                let Some(start) = walker.nearest(from).filter(|_| !(-7..=7).map(f64::from).any(is_held)) else {
                    return Ok(());
                };
                ensure!(drawn.is_some_and(|drawn| walker.arrives(start, drawn)), "{drawn:?} cannot be reached");
                if is_wedged(&walker, &baked, from, start) {
                    return Ok(());
                }
                clear(walker.stop(from, to).as_slice()).context("ray")?;
                let (status, points) = walker.path(from, to);
                ensure!(
                    walker.reachable(from, to) == (status == PathStatus::Complete),
                    "{status:?}, but reachability differs"
                );
                ensure!(walker.is_walkable(&points, &[], 0), "a new path is not walkable");
                clear(&points)
            };
            check().with_context(|| walker.describe("path", &[from, to]))?;
            case.checked += 1;
        }
        Ok(())
    });
}

#[test]
fn no_path_is_missed_that_the_obstacles_leave_room_for() {
    for_each_yard(2 * SEEDS_WITH_A_RASTER, |case| {
        let ((_, shapes), baked) = (edit_at_random(case)?, Baked::new(&case.walker.mesh));
        let raster = Raster::new(&obstructed(&baked, &shapes, SPARE));
        // A wall may be bent by the rounding of an obstacle's crossing.
        case.find_tightest_paths(&raster, &raster.roomy(0.05, 0.0), 0.003)
    });
}

#[test]
fn answers_depend_on_the_obstacles_that_are_there_and_not_on_those_that_were() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let queries = QueryMix::new(case.scene, 60);
        let answers = |overlay: &Overlay| queries.run(overlay, &mut Scratch::new());
        let first = case.walker.edit(|overlay| answers(overlay));
        let (ids, _) = edit_at_random(case)?;
        let mut overlay = case.walker.overlay.borrow_mut();
        let (snapshot, edited) = (overlay.clone(), answers(&overlay));
        ensure!(edited != first, "the obstacles changed nothing");
        ids.into_iter().try_for_each(|id| overlay.remove(id))?;
        ensure!(answers(&overlay) == first, "removing them all did not restore the first answers");
        ensure!(answers(&snapshot) == edited, "a snapshot changed with its original");
        case.checked += 1;
        Ok(())
    });
}
