//! Agents that climb, vault, drop and jump.

use std::sync::Arc;

use a3dnav::{AgentSettings, AgentState, Blocker, CrowdEvent, Field, Id, LinkKind, Order, Outline, Scratch};
use anyhow::Result;
use glam::DVec2;

use crate::scenes::{SITE, block};
use crate::support::throng::Throng;
use crate::support::{Rng, Scene, Slab, assert_near, at};

fn agile(settings: &mut AgentSettings) {
    let moves = &mut settings.profile.moves;
    (moves.climb, moves.drop, moves.jump) = (2.5, 6.0, 3.0);
}

/// From west to east: a fence, a terrace, and a chasm.
fn course() -> Scene {
    let banks = [Slab::between(at(-20, -6, -1), at(9, 6, 0)), Slab::between(at(11, -6, -1), at(24, 6, 0))];
    Scene::default().with(banks).with_box(at(-8.05, -6, 0), at(-7.95, 6, 1.1)).with_box(at(-3, -6, 0), at(3, 6, 1.6))
}

fn kinds_taken(throng: &Throng, id: Id) -> Vec<LinkKind> {
    let kind = |&(_, agent, event): &(f64, Id, CrowdEvent)| match event {
        CrowdEvent::Link { kind, .. } if agent == id => Some(kind),
        _ => None,
    };
    throng.events.iter().filter_map(kind).collect()
}

#[test]
fn an_agent_makes_each_move_in_the_time_announced_and_outside_the_geometry() -> Result<()> {
    let (scene, goal) = (course(), at(18, 0, 0));
    let mut throng = Throng::new(&scene, SITE);
    let id = throng.add(at(-14, 0, 0), agile);
    throng.go(id, goal);
    throng.finish(40.0)?;
    assert_near(throng.position(id), goal, 0.3);
    assert_eq!(kinds_taken(&throng, id), [LinkKind::Vault, LinkKind::Climb, LinkKind::Drop, LinkKind::Jump]);

    let takeoffs = throng.events.iter().filter_map(|it| match it.2 {
        CrowdEvent::Takeoff { seconds, .. } => Some(seconds),
        _ => None,
    });
    let flights = throng.tracks[&id].chunk_by(|a, b| a.crossing == b.crossing).filter(|it| it[0].crossing.is_some());
    let times: Vec<_> = takeoffs.zip(flights.map(|flight| flight.len() as f32 * 0.05)).collect();
    assert!(times.len() == 4 && times.iter().all(|(told, taken)| (told - taken).abs() < 0.15), "{times:?}");
    for place in throng.track(id) {
        let holds = |slab: &&Slab| slab.distance_to([place.truncate(); 2]) < 0.2 && place.z < slab.top[0] - 0.1;
        assert!(scene.slabs.iter().find(holds).is_none(), "the agent is inside a slab at {place:.2}");
    }
    throng.check()
}

#[test]
fn a_crowd_passes_the_course_both_ways() -> Result<()> {
    let (mut throng, rng) = (Throng::new(&course(), SITE), &mut Rng::new(2));
    for (start, goal) in [(-14.0, 18.0), (16.0, -16.0)] {
        for (start, goal) in block(12, start, 1.0, rng).into_iter().zip(block(12, goal, 1.5, rng)) {
            let id = throng.add(start, agile);
            throng.go(id, goal);
        }
    }
    throng.finish(90.0)?;
    throng.check()
}

#[test]
fn a_window_is_vaulted_by_one_at_a_time() -> Result<()> {
    let jambs = [-1.0, 1.0].map(|side| Slab::between(at(-0.05, side * 0.55, 0), at(0.05, side * 9.0, 9)));
    let scene = Scene::field(14, 9).with_box(at(-0.05, -9, 0), at(0.05, 9, 1)).with(jambs);
    let (mut throng, rng) = (Throng::new(&scene, SITE), &mut Rng::new(3));
    for (start, goal) in block(10, -5.0, 1.0, rng).into_iter().zip(block(10, 8.0, 1.5, rng)) {
        let id = throng.add(start, agile);
        throng.go(id, goal);
    }
    throng.finish(60.0)?;
    for tick in 0..throng.tracks.values().next().unwrap().len() {
        assert!(throng.tracks.values().filter(|track| track[tick].crossing.is_some()).count() <= 1, "at tick {tick}");
    }
    throng.check()
}

#[test]
fn only_chasers_who_climb_reach_a_target_on_a_crate() -> Result<()> {
    let (scene, top) = (Scene::field(12, 12).with_box(at(-1, -1, 0), at(1, 1, 1.8)), at(0, 0, 1.8));
    for by_field in [false, true] {
        let mut throng = Throng::new(&scene, SITE);
        let (climber, walker) = (throng.add(at(-8, 0, 0), agile), throng.add(at(8, 0, 0), |_| ()));
        let target = throng.add_body(top, Outline::Disc(0.3), DVec2::ZERO);
        throng.order(walker, Order::Chase { target, range: 1.0 });
        let (overlay, profile) = (throng.walker.overlay.borrow().clone(), &throng.settings[&climber].profile);
        let field = Field::new(&overlay, profile, &[throng.walker.point(top)], 50.0, &mut Scratch::new())?;
        throng.crowd.set_field(Id(9000), Arc::new(field), &[target])?;
        let orders = [Order::Chase { target, range: 1.0 }, Order::ChaseByField { field: Id(9000), range: 1.0 }];
        throng.order(climber, orders[usize::from(by_field)].clone());
        throng.run(15.0);
        assert_eq!(kinds_taken(&throng, climber), [LinkKind::Climb], "by field: {by_field}");
        assert_eq!(throng.report(climber).state, AgentState::Arrived);
        let places = [climber, walker].map(|id| throng.position(id));
        assert!(places[0].z > 1.7 && places[1].z < 0.1, "{places:.2?}");
    }
    Ok(())
}

#[test]
fn a_body_that_fills_the_only_landing_is_caught_or_named() {
    let top = at(0, 0, 1.8);
    let mut throng = Throng::new(&Scene::field(12, 12).with_box(at(-0.55, -0.55, 0), at(0.55, 0.55, 1.8)), SITE);
    let (id, target) = (throng.add(at(-4, 0, 0), agile), throng.add_body(top, Outline::Disc(0.35), DVec2::ZERO));
    throng.order(id, Order::Chase { target, range: 1.0 });
    throng.run(10.0);
    assert_eq!((throng.report(id).state, throng.times_of(id, CrowdEvent::Arrived).len()), (AgentState::Arrived, 1));

    let jambs = [-1.0, 1.0].map(|side| Slab::between(at(-0.05, side * 0.5, 0), at(0.05, side * 9.0, 9)));
    let mut throng = Throng::new(&Scene::field(9, 9).with_box(at(-0.05, -9, 0), at(0.05, 9, 1)).with(jambs), SITE);
    let (id, body) =
        (throng.add(at(-4, 0, 0), agile), throng.add_body(at(0.6, 0, 0), Outline::Disc(0.35), DVec2::ZERO));
    throng.go(id, at(6, 0, 0));
    throng.run(10.0);
    assert_eq!((throng.report(id).state, throng.report(id).blocker), (AgentState::Blocked, Some(Blocker::Body(body))));
    throng.set_body(body, at(4, 6, 0), Outline::Disc(0.35), DVec2::ZERO);
    throng.run(10.0);
    assert_near(throng.position(id), at(6, 0, 0), 0.1);
}

#[test]
fn an_agent_plans_again_when_an_obstacle_shuts_its_move() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(12, 9).with_box(at(-0.05, -9, 0), at(0.05, 9, 1)), SITE);
    let id = throng.add(at(-8, 0, 0), agile);
    throng.go(id, at(8, 0, 0));
    throng.run(1.0);
    throng.walker.block(Slab::between(at(-0.02, -10, 2), at(0.02, 4, 3)));
    throng.finish(30.0)?;
    assert!(throng.track(id).all(|place| place.x.abs() > 0.3 || place.y > 4.3));
    assert_near(throng.position(id), at(8, 0, 0), 0.3);
    Ok(())
}
