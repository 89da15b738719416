//! A mistaken query is an error that names the value, and an extreme one is answered.

use crate::support::Scene;
use a3dnav::{Mesh, PathStatus, Point, Profile, QueryError, Ray, Scratch, Settings};

const HERE: Point = Point::new(1.0, 2.0, 1.0);

fn field() -> Mesh {
    Scene::field(10, 10).to_mesh(&Settings::default())
}

#[test]
fn a_radius_or_a_reach_out_of_range_is_named() {
    let mesh = field();
    let refusal = |radius, reach| {
        let mut profile = Profile::default();
        (profile.radius, profile.reach) = (radius, reach);
        mesh.query(&profile, &mut Scratch::new()).err().map(|error| error.to_string())
    };
    assert_eq!((refusal(0.0, 0.0), refusal(1.0, 1e6)), (None, None));
    for radius in [-0.25, 1.01, f32::NAN, f32::INFINITY] {
        let message = refusal(radius, 3.0).unwrap();
        assert!(message.contains("radius") && message.contains(&radius.to_string()), "{message}");
    }
    for reach in [-2.5, f32::NAN] {
        let message = refusal(0.35, reach).unwrap();
        assert!(message.contains("reach") && message.contains(&reach.to_string()), "{message}");
    }
}

#[test]
fn a_point_that_is_not_finite_is_refused_by_every_query_and_the_next_is_answered() {
    let (mesh, mut scratch) = (field(), Scratch::new());
    let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();
    for bad in
        [Point { x: f32::NAN, ..HERE }, Point { y: f32::INFINITY, ..HERE }, Point { z: f32::NEG_INFINITY, ..HERE }]
    {
        let mut errors = vec![query.nearest(bad).err(), query.random(bad, 0.0..=5.0, 1).err()];
        for (from, to) in [(bad, HERE), (HERE, bad)] {
            errors.extend([query.ray(from, to).err(), query.path(from, to).err(), query.reachable(from, to).err()]);
        }
        assert!(errors.iter().all(|error| matches!(error, Some(QueryError::NotFinite(_)))), "{errors:?}");
    }
    assert!(query.nearest(HERE).unwrap().is_some());
}

#[test]
fn distances_that_make_no_ring_are_refused() {
    let (mesh, mut scratch) = (field(), Scratch::new());
    let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();
    for (least, most) in [(0.0, -1.0), (-1.0, 4.0), (5.0, 4.0), (0.0, f32::NAN), (f32::NAN, 4.0)] {
        assert!(query.random(HERE, least..=most, 1).is_err(), "{least} to {most}");
    }
}

#[test]
fn points_far_beyond_the_world_find_no_ground_and_overflow_nothing() {
    let (mesh, mut scratch) = (field(), Scratch::new());
    let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();
    // 2^32 lattice units is where a wrapped coordinate would land on the field again.
    for distance in [30_000.0, 53_687_092.0, 1e20, f32::MAX, f32::MIN] {
        for far in [Point { x: distance, ..HERE }, Point::new(distance, -distance, distance)] {
            assert_eq!(query.nearest(far), Ok(None), "{far}");
            assert_eq!(query.path(HERE, far).unwrap().status, PathStatus::GoalOffMesh, "{far}");
            assert_eq!(query.ray(far, HERE), Ok(Ray::Blocked(far)));
            let ray = query.ray(HERE, far).unwrap();
            assert!(matches!(ray, Ray::Blocked(stop) if (stop.x * distance.signum() > 6.0)), "{ray:?} towards {far}");
        }
    }
}

#[test]
fn the_largest_reach_and_circle_still_find_the_ground() {
    let (mesh, mut scratch, mut profile) = (field(), Scratch::new(), Profile::default());
    profile.reach = f32::MAX;
    let mut query = mesh.query(&profile, &mut scratch).unwrap();
    assert!(query.nearest(Point::new(19_000.0, -19_000.0, 5000.0)).unwrap().is_some_and(|point| point.x > 9.0));
    assert!(query.random(HERE, 0.0..=f32::MAX, 1).unwrap().is_some());
}
