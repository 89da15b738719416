//! Chasing a body, one by one and by a field.

use std::sync::Arc;

use a3dnav::{AgentState, CrowdEvent, Failure, Field, Id, Order, Outline, Profile, Scratch, StepEnd};
use anyhow::Result;
use glam::{DVec2, DVec3};

use crate::scenes::{SITE, block, divided_field};
use crate::support::throng::Throng;
use crate::support::{Rng, Scene, Slab, at};

const PERSON: Outline = Outline::Disc(0.35);
const FIELD: Id = Id(9000);

fn field(throng: &Throng, targets: &[DVec3], range: f32) -> Field {
    let points: Vec<_> = targets.iter().map(|&target| throng.walker.point(target)).collect();
    Field::new(&throng.walker.overlay.borrow(), &Profile::default(), &points, range, &mut Scratch::new()).unwrap()
}

/// The targets have the ids from 0.
fn set_field(throng: &mut Throng, targets: &[DVec3], range: f32) {
    let ids: Vec<_> = (0..targets.len() as u32).map(Id).collect();
    throng.crowd.set_field(FIELD, Arc::new(field(throng, targets, range)), &ids).unwrap();
}

/// Runs a test once with chasers that search for themselves, and once with chasers that share a field.
fn both_ways(scene: &Scene, prey: DVec3, test: impl Fn(&mut Throng, Order) -> Result<()>) -> Result<()> {
    let walker = scene.bake(SITE);
    let mut throng = Throng::on(walker.clone(), SITE);
    let target = throng.add_body(prey, PERSON, DVec2::ZERO);
    test(&mut throng, Order::Chase { target, range: 1.5 })?;
    let mut throng = Throng::on(walker, SITE);
    set_field(&mut throng, &[prey], 100.0);
    test(&mut throng, Order::ChaseByField { field: FIELD, range: 1.5 })
}

fn horde(throng: &mut Throng, count: u32, order: &Order) -> Vec<Id> {
    let places = block(count, -9.0, 1.0, &mut Rng::new(1));
    let ids: Vec<_> = places.into_iter().map(|place| throng.add(place, |settings| settings.speed = 4.0)).collect();
    ids.iter().for_each(|&id| throng.order(id, order.clone()));
    ids
}

#[test]
fn a_horde_comes_through_a_door_and_surrounds_its_prey() -> Result<()> {
    let prey = at(9, 3, 1);
    both_ways(&divided_field(0.3, 1.2), prey, |throng, order| {
        let ids = horde(throng, 40, &order);
        throng.run(30.0);
        let offset = |id| (throng.position(id) - prey).truncate();
        let mut bearings: Vec<_> =
            ids.iter().map(|&id| offset(id)).filter(|it| it.length() < 1.7).map(DVec2::to_angle).collect();
        bearings.sort_by(f64::total_cmp);
        bearings.push(bearings[0] + std::f64::consts::TAU);
        assert!(bearings.len() > 9 && bearings.windows(2).all(|pair| pair[1] - pair[0] < 1.3), "{bearings:.1?}");
        for id in ids {
            assert!(offset(id).length() < 6.0, "agent {id} is {} m off", offset(id).length());
            assert!(
                offset(id).length() < 2.1 || throng.times_of(id, CrowdEvent::Arrived).is_empty(),
                "{id} is out of range"
            );
        }
        throng.check()
    })
}

#[test]
fn chasers_close_in_on_a_platform_and_report_that_they_are_blocked() -> Result<()> {
    both_ways(&Scene::field(22, 11).with_box(at(5, -2, 0), at(9, 2, 0.6)), at(7, 0, 1.6), |throng, order| {
        let ids = horde(throng, 16, &order);
        throng.run(15.0);
        for id in ids {
            assert_eq!(throng.report(id).state, AgentState::Blocked);
            assert!(throng.position(id).distance(at(7, 0, 0)) < 6.0);
            assert!(throng.times_of(id, CrowdEvent::Arrived).is_empty());
        }
        throng.check()
    })
}

#[test]
fn a_chaser_in_the_room_below_has_not_arrived() -> Result<()> {
    // The roof is too small to be ground, so the target snaps to the floor beneath.
    both_ways(&Scene::field(22, 11).with_box(at(4, -1, 2.8), at(6, 1, 3)), at(5, 0, 4), |throng, order| {
        let id = horde(throng, 1, &order)[0];
        throng.run(8.0);
        assert_eq!(throng.events.iter().map(|it| it.2).collect::<Vec<_>>(), [CrowdEvent::Blocked(None)]);
        assert!(throng.position(id).distance(at(5, 0, 0)) < 0.1);
        Ok(())
    })
}

#[test]
fn a_chaser_catches_up_again_and_fails_when_its_target_goes() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let target = throng.add_body(at(-4, 0, 1), PERSON, DVec2::ZERO);
    let id = horde(&mut throng, 1, &Order::Chase { target, range: 2.0 })[0];
    throng.run(3.0);
    throng.set_body(target, at(-4, 0, 1), PERSON, DVec2::new(6.0, 0.0));
    throng.run(3.0);
    throng.set_body(target, at(14, 0, 1), PERSON, DVec2::ZERO);
    throng.run(5.0);
    assert_eq!(throng.times_of(id, CrowdEvent::Arrived).len(), 2);
    assert!((1.5..2.5).contains(&throng.position(id).distance(at(14, 0, 0))));
    throng.crowd.remove(target).unwrap();
    throng.tick();
    assert_eq!(throng.times_of(id, CrowdEvent::Failed(Failure::TargetGone)).len(), 1);
}

#[test]
fn a_field_is_waited_for_leads_to_the_nearest_on_foot_and_keeps_its_range() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let id = throng.add(at(-1, 9, 0), |_| ());
    throng.order(id, Order::ChaseByField { field: FIELD, range: 1.0 });
    throng.run(1.0);
    assert_eq!((throng.events.len(), throng.report(id).state), (0, AgentState::Walking));
    set_field(&mut throng, &[at(2, 9, 0)], 10.0);
    throng.run(1.0);
    assert_eq!((throng.report(id).state, throng.position(id).y.round()), (AgentState::Blocked, 9.0));
    set_field(&mut throng, &[at(2, 9, 0), at(-9, 9, 0)], 10.0);
    throng.run(7.0);
    assert_eq!((throng.report(id).state, throng.report(id).target), (AgentState::Arrived, Some(Id(1))));
}

#[test]
fn a_chaser_stops_at_a_gate_that_its_field_does_not_know_of() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    set_field(&mut throng, &[at(9, 9, 0)], 100.0);
    let gate = throng.walker.block(Slab::between(at(-0.1, -1, 0), at(0.1, 1, 2)));
    let id = horde(&mut throng, 1, &Order::ChaseByField { field: FIELD, range: 1.0 })[0];
    throng.run(5.0);
    assert_eq!(throng.report(id).blocker, Some(a3dnav::Blocker::Obstacle(gate)));
    throng.walker.edit(|overlay| overlay.remove(gate)).unwrap();
    throng.finish(5.0).unwrap();
}

#[test]
fn steps_of_a_field_can_close_in_on_a_target_that_is_cut_off() {
    let throng = Throng::new(&divided_field(0.3, 1.2).with_box(at(5, 4, 0), at(9, 8, 0.6)), SITE);
    let (field, scratch) = (field(&throng, &[at(7, 6, 1.6)], 100.0), &mut Scratch::new());
    let mut point = throng.walker.point(at(-9, 9, 0));
    assert_eq!(field.step(point, 2.0, scratch), Ok(None));
    let has_ended = (0..40).any(|_| {
        let step = field.step_closer(point, 2.0, scratch).unwrap().unwrap();
        let [from, to] = [point, step.point].map(|end| SITE.to_local(end));
        assert!(step.is_cut_off && from.distance(to) < 2.01 && throng.walker.with_radius(0.3).stop(from, to).is_none());
        point = step.point;
        step.end == StepEnd::Target
    });
    assert!(has_ended && SITE.to_local(point).distance(at(7, 6, 0)) < 2.8);
}
