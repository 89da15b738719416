//! Choosing the nearest of many targets.

use a3dnav::{PathStatus, Point, Profile, QueryError, Scratch, Settings};

use crate::support::random_scenes::{spot_over, suburb, yard};
use crate::support::{Rng, Scene, at, to_point};

#[test]
fn the_way_counts_and_not_the_straight_distance() {
    let wall = Scene::field(20, 20).with_box(at(-0.2, -20, 0), at(0.2, 15, 3));
    let mesh = wall.with_box(at(30, -3, -1), at(36, 3, 0)).to_mesh(&Settings::default());
    let mut scratch = Scratch::new();
    let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();
    let [from, behind_the_wall, far, island, sky] =
        [[-2.0, 0.0, 1.0], [2.0, 0.0, 1.0], [-18.0, -9.0, 1.0], [33.0, 0.0, 1.0], [-2.0, 0.0, 90.0]].map(Point::from);
    assert_eq!(query.nearest_target(from, &[sky, behind_the_wall, far, far, island]), Ok(Some(2)));
    assert_eq!(query.nearest_target(from, &[island, behind_the_wall]), Ok(Some(1)));
    assert_eq!(query.nearest_target(from, &[far, from, from]), Ok(Some(1)));
    for (from, targets) in [(from, &[island, sky][..]), (from, &[]), (sky, &[far, sky])] {
        assert_eq!(query.nearest_target(from, targets), Ok(None));
    }
    let bad = Point::new(f32::INFINITY, 0.0, 0.0);
    assert_eq!(query.nearest_target(from, &[far, bad]), Err(QueryError::NotFinite(bad)));
}

#[test]
fn the_choice_is_as_near_as_the_best_of_a_path_to_each() {
    let (mut rng, mut scratch, mut excesses) = (Rng::new(5), Scratch::new(), Vec::new());
    for scene in [yard(1), yard(2), suburb(3, 70.0)] {
        let mesh = scene.to_mesh(&Settings::default());
        for round in 0..300 {
            let mut profile = Profile::default();
            profile.radius = [0.0, 0.35, 0.8][round % 3];
            let mut query = mesh.query(&profile, &mut scratch).unwrap();
            let [from, targets @ ..] = [(); 7].map(|()| to_point(spot_over(&scene, &mut rng)));
            let lengths = targets.map(|target| {
                let path = query.path(from, target).unwrap();
                let legs = path.points.windows(2).map(|leg| (leg[0].x - leg[1].x).hypot(leg[0].y - leg[1].y));
                (path.status == PathStatus::Complete).then(|| legs.sum::<f32>())
            });
            let best = lengths.into_iter().flatten().reduce(f32::min);
            let chosen = query.nearest_target(from, &targets).unwrap().map(|index| lengths[index].unwrap());
            assert_eq!(chosen.is_some(), best.is_some());
            excesses.extend(chosen.zip(best).map(|(chosen, best)| (chosen - best) / best.max(10.0)));
        }
    }
    let (wrong, worst) =
        (excesses.iter().filter(|&&it| it > 0.0).count(), excesses.iter().copied().fold(0.0, f32::max));
    let summary = format!("{wrong} of {} were not the nearest, by at most {worst}", excesses.len());
    assert!(excesses.len() > 500 && wrong * 25 < excesses.len() && worst < 0.15, "{summary}");
}
