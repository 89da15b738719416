//! Strolling, patrolling, fleeing and escorting.

use a3dnav::{AgentState, Area, CrowdEvent, Failure, Order, Outline, Threat};
use anyhow::Result;
use glam::DVec2;

use crate::scenes::{SITE, block, divided_field};
use crate::support::throng::{TICK, Throng};
use crate::support::{Rng, Scene, Slab, assert_near, at};

#[test]
fn strollers_keep_their_goals_to_the_given_areas() -> Result<()> {
    let pavement = Slab { area: Area::PAVEMENT, ..Slab::between(at(-20, 4, 0), at(20, 7, 0.1)) };
    let mut throng = Throng::new(&Scene::field(22, 11).with([pavement]), SITE);
    let stroll = |areas| Order::Wander {
        centre: Scene::default().bake(SITE).point(at(0, 0, 0)),
        radius: 15.0,
        rest: 2.0,
        areas,
    };
    let ids: Vec<_> =
        block(17, -5.0, 1.0, &mut Rng::new(1)).into_iter().map(|place| throng.add(place, |_| ())).collect();
    let order = stroll(vec![Area::PAVEMENT]);
    ids[1..].iter().for_each(|&id| throng.order(id, order.clone()));
    throng.order(ids[0], stroll(vec![Area::SAND]));
    throng.run(60.0);
    assert_eq!(throng.times_of(ids[0], CrowdEvent::Failed(Failure::GoalOffMesh)).len(), 1);
    for &id in &ids[1..] {
        let times = throng.times_of(id, CrowdEvent::Arrived);
        assert!(times.len() >= 3);
        for place in times.iter().map(|time| throng.track(id).nth((time / TICK).round() as usize - 1).unwrap()) {
            assert!((3.0..8.0).contains(&place.y) && place.length() < 16.0, "{place}");
        }
    }
    throng.check()
}

#[test]
fn a_patrol_visits_its_stops_in_turn_and_changes_speed_with_no_search() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let (stops, id) = ([at(-5, 5, 0), at(5, 5, 0), at(5, -5, 0)], throng.add(at(-5, 0, 0), |_| ()));
    throng.order(id, Order::Patrol { stops: stops.map(|stop| throng.walker.point(stop)).into(), rest: 1.0 });
    throng.run(1.0);
    let mut settings = throng.settings[&id].clone();
    settings.speed = 5.0;
    throng.crowd.configure_agent(id, &settings).unwrap();
    throng.tick();
    assert!((DVec2::from(throng.report(id).velocity.map(f64::from)).length() - 5.0).abs() < 0.01);
    assert_eq!(throng.crowd.search_count(), 1);
    throng.run(20.0);
    let times = throng.times_of(id, CrowdEvent::Arrived);
    assert!(times.len() >= 5);
    for (number, tick) in times.iter().map(|time| (time / TICK).round() as usize).enumerate() {
        assert_eq!(throng.tracks[&id][tick - 1].stop, Some(number % 3));
        throng.track(id).skip(tick).take(18).for_each(|place| assert_near(place, stops[number % 3], 0.02));
    }
}

#[test]
fn an_agent_flees_through_a_door_rests_and_flees_again() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let threat = throng.add_body(at(-7, 1, 1), Outline::Disc(0.35), DVec2::ZERO);
    let id = throng.add(at(-3, 2, 0), |settings| settings.speed = 5.0);
    throng.order(id, Order::Flee { threat: Threat::Target(threat), distance: 16.0 });
    throng.finish(10.0)?;
    assert!(throng.position(id).distance(at(-7, 1, 1)) >= 16.0);
    assert!(throng.track(id).all(|place| place.distance(at(-7, 1, 1)) > 4.0));
    let near = throng.position(id) - at(5, 0, 0);
    throng.set_body(threat, near, Outline::Disc(0.35), DVec2::ZERO);
    throng.run(10.0);
    assert!(throng.position(id).distance(near) >= 16.0 && throng.times_of(id, CrowdEvent::Arrived).len() == 2);
    Ok(())
}

#[test]
fn an_agent_that_cannot_flee_far_enough_is_blocked_in_a_far_corner() {
    let mut throng = Throng::new(&Scene::field(6, 4), SITE);
    let id = throng.add(at(1, 1, 0), |_| ());
    throng.order(id, Order::Flee { threat: Threat::Place(throng.walker.point(at(-2, 0, 0))), distance: 30.0 });
    throng.run(30.0);
    assert!(throng.report(id).state == AgentState::Blocked && throng.position(id).distance(at(-2, 0, 0)) > 7.0);
}

#[test]
fn escorts_keep_their_places_at_the_leaders_pace_and_follow_through_a_door() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let leader = throng.send(at(-18, 0, 0), at(14, 0, 0));
    let squad = [[1.5, -1.0], [-1.5, -1.0], [0.0, -2.5]].map(|offset @ [right, ahead]: [f32; 2]| {
        let id = throng.add(at(ahead - 19.0, -right, 0), |settings| settings.speed = 5.64);
        throng.order(id, Order::Escort { leader, offset });
        (id, at(ahead, -right, 0))
    });
    throng.run(4.0);
    for _ in 0..60 {
        throng.tick();
        for (id, offset) in squad {
            assert_near(throng.position(id), throng.position(leader) + offset, 0.3);
            assert!((DVec2::from(throng.report(id).velocity.map(f64::from)).length() - 1.55).abs() < 0.2);
        }
    }
    throng.run(20.0);
    throng.finish(1.0)?;
    squad.iter().for_each(|&(id, offset)| assert_near(throng.position(id), at(14, 0, 0) + offset, 1.0));
    throng.check()
}

#[test]
fn a_limit_on_searches_spreads_a_burst_of_orders_over_ticks() {
    let mut throng = Throng::new(&Scene::field(22, 11), SITE);
    throng.crowd.limit_searches(3);
    block(8, -9.0, 2.0, &mut Rng::new(1)).into_iter().for_each(|place| _ = throng.send(place, place + at(15, 0, 0)));
    let counts = [(); 4].map(|()| (throng.tick(), throng.crowd.search_count()).1);
    assert_eq!(counts, [3, 6, 8, 8]);
}
