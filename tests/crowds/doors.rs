//! Agents that go through doors, and so from one virtual world to another.

use a3dnav::{AgentState, Body, CrowdEvent, Failure, Id, Order, Outline};
use anyhow::Result;
use glam::DVec3;

use crate::scenes::SITE;
use crate::support::throng::Throng;
use crate::support::{Scene, assert_near, at};

const SHOP: DVec3 = DVec3::new(0.0, 0.0, 500.0);
const WEST: DVec3 = DVec3::new(-20.0, 0.0, 0.0);
const EAST: DVec3 = DVec3::new(20.0, 0.0, 0.0);
const LEADER: Id = Id(9000);

/// A street with a door at each end, into these worlds of one shop.
fn street(worlds: [i32; 2]) -> Throng {
    let throng = Throng::new(&Scene::field(25, 5).with_box(SHOP - at(6, 6, 1), SHOP + at(6, 6, 0)), SITE);
    for (end, world) in [WEST, EAST].into_iter().zip(worlds) {
        throng.walker.door(end, SHOP, |link| {
            let door = link.door.as_mut().unwrap();
            (link.world, door.world, door.interiors) = (0, world, [0, 6]);
        });
    }
    throng
}

fn put_leader(throng: &mut Throng, place: DVec3, world: i32) {
    let mut body = Body::new(throng.walker.point(place), Outline::Disc(0.35));
    body.world = world;
    throng.crowd.set_body(LEADER, body).unwrap();
}

fn add_follower(throng: &mut Throng, place: DVec3) -> Id {
    let id = throng.add(place, |settings| settings.speed = 5.0);
    throng.order(id, Order::Chase { target: LEADER, range: 2.0 });
    id
}

fn whereabouts(throng: &Throng, id: Id) -> (AgentState, i32, Option<i32>) {
    let report = throng.report(id);
    (report.state, report.world, report.interior)
}

#[test]
fn followers_go_after_their_leader_into_its_world_and_out_again() {
    let mut throng = street([7, 8]);
    put_leader(&mut throng, EAST, 0);
    let followers = [-3, 0, 3].map(|y| add_follower(&mut throng, at(-10, y, 0)));
    throng.run(1.0);
    // The world changes at once, and the position when the player's client has obeyed.
    put_leader(&mut throng, EAST, 8);
    throng.run(0.5);
    put_leader(&mut throng, SHOP + at(4, 0, 0), 8);
    throng.run(15.0);
    assert_eq!(followers.map(|id| whereabouts(&throng, id)), [(AgentState::Arrived, 8, Some(6)); 3]);
    put_leader(&mut throng, at(0, 0, 0), 0);
    throng.run(15.0);
    assert_eq!(followers.map(|id| whereabouts(&throng, id)), [(AgentState::Arrived, 0, Some(0)); 3]);
    assert!(followers.iter().all(|&id| throng.track(id).all(|place| place.x > -11.0)));
}

#[test]
fn a_follower_leaves_one_shop_to_enter_another() {
    let mut throng = street([7, 8]);
    put_leader(&mut throng, SHOP + at(4, 0, 0), 7);
    let id = add_follower(&mut throng, at(0, 0, 0));
    throng.run(10.0);
    assert_eq!(whereabouts(&throng, id), (AgentState::Arrived, 7, Some(6)));
    put_leader(&mut throng, SHOP + at(4, 0, 0), 8);
    throng.run(15.0);
    assert_eq!(whereabouts(&throng, id), (AgentState::Arrived, 8, Some(6)));
    assert_eq!(throng.events.iter().filter(|it| matches!(it.2, CrowdEvent::Link { .. })).count(), 3);
}

#[test]
fn an_agent_leaves_by_the_door_that_it_came_in_by() -> Result<()> {
    let mut throng = street([a3dnav::ALL_WORLDS; 2]);
    let id = throng.add(at(-15, 0, 0), |settings| (settings.speed, settings.profile.doors) = (5.0, true));
    for goal in [SHOP + at(4, 0, 0), at(18, 3, 0)] {
        throng.go(id, goal);
        throng.finish(20.0)?;
        assert_near(throng.position(id), goal, 0.3);
    }
    let back_outside = throng.track(id).skip_while(|place| place.z < 1.0).find(|place| place.z < 1.0);
    assert_near(back_outside.unwrap(), WEST, 0.3);
    Ok(())
}

#[test]
fn a_leader_in_a_world_that_no_door_leads_to_is_lost_at_once() {
    let mut throng = street([7, 8]);
    put_leader(&mut throng, EAST, 0);
    let id = add_follower(&mut throng, at(-10, 0, 0));
    throng.run(1.0);
    put_leader(&mut throng, EAST, 9);
    throng.run(0.3);
    assert_eq!(throng.times_of(id, CrowdEvent::Failed(Failure::TargetInOtherWorld)).len(), 1);
}
