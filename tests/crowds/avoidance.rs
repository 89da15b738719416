//! Agents among each other and among bodies, in the open.

use a3dnav::{AgentState, Blocker, CrowdEvent, Outline};
use anyhow::Result;
use glam::DVec2;

use crate::scenes::{SITE, block, divided_field};
use crate::support::throng::{TICK, Throng};
use crate::support::{Rng, Scene, Slab, assert_near, at, direction, plan_length};

const CAR: Outline = Outline::Box([2.0, 5.0]);

#[test]
fn a_lone_agent_walks_its_path_at_its_speed_with_one_search() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let (from, to) = (at(-3, 9, 0), at(4, 8, 0));
    let id = throng.add(from, |settings| settings.speed = 9.0);
    throng.go(id, to);
    let due = plan_length(&throng.walker.route(from, to)) / 9.0;
    assert!((throng.finish(5.0)? - due).abs() <= TICK);
    assert_near(throng.position(id), to, 0.01);
    assert_eq!(throng.crowd.search_count(), 1);
    throng.check()
}

#[test]
fn a_ring_of_agents_swaps_sides_at_a_walk_and_at_a_sprint() -> Result<()> {
    let walker = Scene::field(20, 20).bake(SITE);
    for speed in [1.55, 9.27] {
        let mut throng = Throng::on(walker.clone(), SITE);
        for place in (0..72).map(|number| (direction(5.0 * f64::from(number)) * 15.0).extend(0.0)) {
            let id = throng.add(place, |settings| settings.speed = speed);
            throng.go(id, -place);
        }
        throng.finish(2.5 * 30.0 / f64::from(speed))?;
        throng.check()?;
    }
    Ok(())
}

#[test]
fn the_lower_priority_yields() -> Result<()> {
    let walker = Scene::field(12, 6).bake(SITE);
    for priorities in [[0, 1], [1, 0]] {
        let mut throng = Throng::on(walker.clone(), SITE);
        let swerves = [(-8, priorities[0]), (8, priorities[1])].map(|(x, priority)| {
            let id = throng.add(at(x, 0, 0), |settings| settings.priority = priority);
            throng.go(id, at(-x, 0, 0));
            id
        });
        throng.finish(15.0)?;
        let swerves = swerves.map(|id| throng.track(id).map(|place| place.y.abs()).fold(0.0, f64::max));
        let [low, high] = if priorities[0] == 0 { swerves } else { [swerves[1], swerves[0]] };
        assert!(high < 0.1 && low > 0.6, "{high} and {low}");
        throng.check()?;
    }
    Ok(())
}

#[test]
fn other_floors_other_worlds_and_no_avoidance_make_no_swerve() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(12, 4).with_box(at(-12, -4, 2.4), at(12, 4, 2.6)), SITE);
    let ids = [(-9, 0.0, 0), (9, 2.6, 0), (9, 0.0, 3), (-9, 0.0, 5), (9, 0.0, 5)].map(|(x, z, world)| {
        let id = throng.add(at(x, 0, z), |settings| (settings.profile.world, settings.avoids) = (world, world != 5));
        throng.go(id, at(-x, 0, z));
        id
    });
    throng.finish(12.0)?;
    assert!(ids.iter().all(|&id| throng.track(id).all(|place| place.y.abs() < 0.01)));
    Ok(())
}

#[test]
fn all_who_are_sent_to_one_place_gather_round_it_and_come_to_rest() -> Result<()> {
    let walker = Scene::field(25, 12).bake(SITE);
    for (seed, count, speed, spread) in [(0, 30, 1.55, 3.3), (1, 30, 5.64, 3.3), (2, 100, 1.55, 6.0)] {
        let mut throng = Throng::on(walker.clone(), SITE);
        for place in block(count, -8.0, 1.0, &mut Rng::new(seed)) {
            let id = throng.add(place, |settings| settings.speed = speed);
            throng.go(id, at(10, 0, 0));
        }
        throng.finish(40.0)?;
        throng.run(2.0);
        let farthest = throng.tracks.keys().map(|&id| throng.position(id).distance(at(10, 0, 0))).fold(0.0, f64::max);
        assert!(farthest < spread, "{count} spread over {farthest} m");
        assert!(throng.crowd.agents().all(|report| report.velocity == [0.0; 2]));
        throng.check()?;
    }
    Ok(())
}

#[test]
fn agents_that_are_put_on_one_point_spread_out() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let ids = [(); 60].map(|()| throng.add(at(-1, 5, 0), |_| ()));
    throng.run(15.0);
    throng.tracks.clear();
    throng.run(1.0);
    throng.check().unwrap();
    assert!(ids.iter().all(|&id| throng.position(id).x < 0.0 && throng.report(id).velocity == [0.0; 2]));
}

#[test]
fn walking_and_idle_agents_dodge_a_car() -> Result<()> {
    let walker = Scene::field(12, 60).bake(SITE);
    for speed in [4.0, 12.0, 25.0] {
        let mut throng = Throng::on(walker.clone(), SITE);
        // Each walker would be in the car's way just as the car gets there.
        for y in (0..6).map(|number| 2.0 * f64::from(number)) {
            throng.send(at(-1.55 * (4.0 + y / speed), y, 0), at(9, y, 0));
            throng.add(at(0.3 * y / 2.0 - 0.8, y + 14.0, 0), |_| ());
        }
        throng.add_body(at(0, -4.0 * speed, 0.8), CAR, DVec2::new(0.0, speed));
        throng.run(20.0);
        throng.finish(1.0)?;
        for &id in throng.tracks.keys() {
            for (tick, place) in (1..).zip(throng.track(id)) {
                let car =
                    Slab::new(DVec2::new(0.0, speed * (f64::from(tick) * TICK - 4.0)), [2.0, 5.0], 0.0, [0.0, 1.0]);
                assert!(car.distance_to([place.truncate(); 2]) > 0.3, "at {speed} m/s, agent {id} is hit at {place}");
            }
        }
        throng.check()?;
    }
    Ok(())
}

#[test]
fn a_row_of_parked_cars_is_walked_round() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(15, 15), SITE);
    let cars = [-5.2, 0.0, 5.2].map(|y| Slab::new(DVec2::new(0.0, y), [2.0, 5.0], 0.0, [0.0, 1.0]));
    cars.iter().for_each(|car| _ = throng.add_body(car.centre.extend(0.8), CAR, DVec2::ZERO));
    let id = throng.send(at(-10, 2.6, 0), at(10, 2.6, 0));
    throng.finish(20.0)?;
    assert!(throng.track(id).all(|place| cars.iter().all(|car| car.distance_to([place.truncate(); 2]) > 0.34)));
    assert_eq!(throng.walker.route(at(-10, 2.6, 0), at(10, 2.6, 0)).len(), 2, "no path sees them");
    Ok(())
}

#[test]
fn a_car_that_is_parked_across_the_only_door_is_named_until_it_leaves() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let (car, id) = (throng.add_body(at(-1.3, 0, 0.8), CAR, DVec2::ZERO), throng.send(at(-10, 1, 0), at(8, 0, 0)));
    throng.run(100.0);
    assert_eq!(throng.times_of(id, CrowdEvent::Blocked(Some(Blocker::Body(car)))).len(), 1);
    assert_eq!(throng.report(id).state, AgentState::Blocked);
    throng.set_body(car, at(-1.3, 0, 0.8), CAR, DVec2::new(0.0, 8.0));
    throng.finish(12.0)?;
    throng.check()
}
