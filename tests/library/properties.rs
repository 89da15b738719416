//! The guarantees, on random scenes.

use a3dnav::PathStatus;
use anyhow::{Context, ensure};

use crate::seeded_cases::{DETAIL_ERROR, MAX_RADIUS, SEEDS, SEEDS_WITH_A_RASTER, for_each_yard, snap_to_themselves};
use crate::support::Site;
use crate::support::oracle::checks::{self, Cast, LEAST_ISLAND, STAND_BACK, TRUE_SLACK, room_for};
use crate::support::oracle::{Ambiguity, Baked, Raster, Truth};
use crate::support::random_scenes::yard;

#[test]
fn no_leg_comes_nearer_a_true_wall_or_ledge_than_its_radius() {
    for_each_yard(SEEDS, |case| {
        let truth = Truth::new(case.scene, Ambiguity::IsStep);
        case.each_path(|_, walker, _, _, points| checks::keeps_clear(&truth, points, walker.radius(), TRUE_SLACK))
    });
}

#[test]
fn legs_clear_the_baked_walls_and_follow_the_surface() {
    for_each_yard(SEEDS, |case| case.each_path(|case, walker, _, _, points| case.check_legs(walker, points)));
}

#[test]
fn the_points_of_a_path_snap_to_themselves() {
    for_each_yard(SEEDS, |case| case.each_path(|_, walker, _, _, points| snap_to_themselves(walker, points)));
}

#[test]
fn a_status_agrees_with_snapping_with_reachability_and_with_the_way_back() {
    for_each_yard(SEEDS, |case| {
        case.each_path(|_, walker, [from, to], status, points| {
            let (start, goal, is_reachable) = (walker.nearest(from), walker.nearest(to), walker.reachable(from, to));
            let expected = match (start, goal) {
                (None, _) => PathStatus::StartOffMesh,
                (_, None) => PathStatus::GoalOffMesh,
                _ if is_reachable => PathStatus::Complete,
                _ => PathStatus::Partial,
            };
            ensure!(status == expected, "{status:?}, but snapping and reachability say {expected:?}");
            ensure!(is_reachable == (status == PathStatus::Complete), "{status:?}, but reachable");
            ensure!(is_reachable == walker.reachable(to, from), "reachable one way only");
            ensure!(points.first().copied() == goal.and(start), "it starts at {:?}, not {start:?}", points.first());
            ensure!(!is_reachable || points.last().copied() == goal, "it ends at {:?}, not {goal:?}", points.last());
            ensure!(points.windows(2).all(|leg| leg[0] != leg[1]), "a point is repeated in {points:?}");
            Ok(())
        })
    });
}

#[test]
fn no_path_is_missed_that_the_true_scene_has_room_for() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let raster = Raster::new(&Truth::new(case.scene, Ambiguity::IsWall));
        case.find_tightest_paths(&raster, &raster.roomy(STAND_BACK + room_for(0.0), LEAST_ISLAND), STAND_BACK)
    });
}

#[test]
fn no_path_is_missed_that_the_baked_walls_leave_room_for() {
    for_each_yard(2 * SEEDS_WITH_A_RASTER, |case| {
        let raster = Raster::new(&case.baked);
        // With both ends in the open, the passages between them decide the widest radius.
        [0.05, 1.05].into_iter().try_for_each(|room| case.find_tightest_paths(&raster, &raster.roomy(room, 0.0), 0.0))
    });
}

#[test]
fn the_mesh_has_no_hole() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let open = Raster::new(&Truth::new(case.scene, Ambiguity::IsWall)).roomy(STAND_BACK + TRUE_SLACK, LEAST_ISLAND);
        case.checked += open.len() as u32;
        checks::lies_under(&case.baked, &open, DETAIL_ERROR)
    });
}

#[test]
fn the_mesh_lies_on_true_ground_within_the_detail_error() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let nodes = Raster::new(&case.baked).nodes;
        case.checked += nodes.len() as u32;
        checks::lies_under(&Truth::new(case.scene, Ambiguity::IsStep), &nodes, DETAIL_ERROR)
    });
}

#[test]
fn a_seam_that_strays_beside_the_second_stair_stays_near_the_ground() {
    let scene = yard(30);
    let walker = scene.bake(Site::CENTRE);
    let nodes = Raster::new(&Baked::new(&walker.mesh)).nodes;
    checks::lies_under(&Truth::new(&scene, Ambiguity::IsStep), &nodes, DETAIL_ERROR).unwrap();
}

#[test]
fn outlines_stand_back_no_more_than_allowed() {
    for_each_yard(SEEDS, |case| {
        case.checked += case.walker.mesh.polygons().flat_map(|polygon| polygon.walls()).count() as u32;
        checks::stands_back_at_most(&case.baked, &Truth::new(case.scene, Ambiguity::IsWall), STAND_BACK + TRUE_SLACK)
    });
}

#[test]
fn the_nearest_point_is_the_nearest() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let raster = Raster::new(&case.baked);
        for _ in 0..300 {
            let aside = if case.rng.chance(0.5) { case.rng.in_square(3.0) } else { Default::default() };
            let up = if case.rng.chance(0.5) { case.rng.within(-7.0..7.0) } else { 1.0 };
            let asked = case.node(&raster.nodes).position + aside.extend(up);
            let reach = *case.rng.pick(&[0.3, 1.0, 3.0, 3.0, 6.0]);
            let walker = case.any_walker().with_reach(reach);
            let answer = walker.nearest(asked);
            checks::is_best_snap(&raster, asked, answer, walker.radius(), reach.into())
                .and_then(|()| case.check_standing(&walker, answer))
                .with_context(|| walker.describe("nearest", &[asked]))?;
            case.checked += u32::from(answer.is_some());
        }
        Ok(())
    });
}

#[test]
fn a_partial_path_ends_at_the_reachable_point_nearest_its_goal() {
    for_each_yard(SEEDS_WITH_A_RASTER, |case| {
        let raster = Raster::new(&case.baked);
        let open = raster.roomy(room_for(MAX_RADIUS), 0.0);
        for _ in 0..100 {
            let (walker, start, to) = (case.any_walker(), case.node(&open), case.spot());
            if let (PathStatus::Partial, points) = walker.path(start.position, to) {
                checks::ends_nearest(&raster, &start, walker.snap(to), points[points.len() - 1], walker.radius())
                    .with_context(|| walker.describe("path", &[start.position, to]))?;
                case.checked += 1;
            }
        }
        Ok(())
    });
}

#[test]
fn a_ray_stops_where_the_walker_would() {
    for_each_yard(SEEDS, |case| {
        for _ in 0..150 {
            let (walker, from) = (case.any_walker(), case.spot());
            let nearby = from + case.rng.in_square(5.0).extend(case.rng.within(-3.0..3.0));
            let to = if case.rng.chance(0.5) { nearby } else { case.spot() };
            let (stop, radius) = (walker.stop(from, to), walker.radius());
            let check = || {
                let Some(start) = walker.nearest(from) else {
                    ensure!(stop.is_some_and(|stop| stop.distance(from) < 0.01), "off the mesh, it gives {stop:?}");
                    return Ok(());
                };
                let cast = Cast { start, end: to.truncate(), end_floor: walker.nearest(to), stop, radius };
                // A clear ray ends at the lattice point nearest to its goal. That point is not returned, so allow for
                // the offset.
                let aim = if stop.is_none() { 0.009 } else { 0.0 };
                checks::is_true_ray(&case.baked, &cast, case.baked_slack() + aim)?;
                case.check_standing(&walker, stop)
            };
            check().with_context(|| walker.describe("ray", &[from, to]))?;
            case.checked += 1;
        }
        Ok(())
    });
}

#[test]
fn a_random_point_lies_in_its_ring_and_can_be_walked_to() {
    for_each_yard(SEEDS, |case| {
        for seed in 0..60 {
            let (walker, asked) = (case.any_walker(), case.spot());
            let most = *case.rng.pick(&[0.0, 0.05, 1.0, 6.0, 30.0, 5000.0]);
            let least = if case.rng.chance(0.25) { most * case.rng.within(0.0..0.9) } else { 0.0 };
            let draw = || walker.random(asked, least as f32..=most as f32, seed);
            let (centre, answer) = (walker.nearest(asked), draw());
            let check = || {
                let (Some(centre), Some(point)) = (centre, answer) else {
                    ensure!(answer.is_none() && (centre.is_none() || least > 0.0), "{answer:?} from {centre:?}");
                    return Ok(());
                };
                let away = (point - centre).truncate().length();
                ensure!((least - TRUE_SLACK..=most + TRUE_SLACK).contains(&away), "{point:.3} is {away:.4} m away");
                ensure!(walker.path(centre, point).0 == PathStatus::Complete, "{point:.4} cannot be reached");
                ensure!(draw() == answer, "the seed gave two points");
                case.check_standing(&walker, answer)
            };
            check().with_context(|| {
                format!("{}, {least} to {most} m, seed {seed}", walker.describe("random", &[asked]))
            })?;
            case.checked += u32::from(answer.is_some());
        }
        Ok(())
    });
}
