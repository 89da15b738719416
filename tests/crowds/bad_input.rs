//! Calls that a crowd refuses, and extremes that it takes.

use a3dnav::{AgentSettings, Body, Crowd, CrowdError, CrowdEvent, Failure, Id, Order, Outline, Point, Threat};
use glam::DVec2;

use crate::scenes::{SITE, divided_field};
use crate::support::throng::Throng;
use crate::support::{Rng, Site, at};

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), Site::CENTRE);
    let (id, here, far) = (throng.send(at(-5, 0, 0), at(5, 0, 0)), Point::default(), Point::new(0.0, f32::NAN, 0.0));
    let with = |change: fn(&mut AgentSettings)| {
        let mut settings = AgentSettings::default();
        change(&mut settings);
        settings
    };
    let crowd = &mut throng.crowd;
    let refusals: [(Result<(), CrowdError>, &str); 13] = [
        (crowd.add_agent(id, here, &with(|_| ())), "the id 1 is in use"),
        (crowd.add_agent(Id(2), far, &with(|_| ())), "the point (0.00, NaN, 0.00) is not within"),
        (crowd.add_agent(Id(2), here, &with(|it| it.speed = 0.0)), "the speed must be from 0.1 to 1000, not 0"),
        (crowd.configure_agent(id, &with(|it| it.profile.radius = 3.0)), "the radius must be from 0 to 1 m"),
        (crowd.give_order(Id(2), Order::Stop), "there is no agent 2"),
        (crowd.give_order(id, Order::Chase { target: id, range: 1.0 }), "there is no body or other agent 1"),
        (crowd.give_order(id, Order::ChaseByField { field: Id(5), range: -1.0 }), "the range must be from 0"),
        (
            crowd.give_order(id, Order::Patrol { stops: vec![here], rest: 0.0 }),
            "the number of stops must be from 2 to 1024",
        ),
        (crowd.give_order(id, Order::Flee { threat: Threat::Place(far), distance: 5.0 }), "the point"),
        (crowd.set_body(id, Body::new(here, Outline::Disc(1.0))), "the id 1 is in use"),
        (crowd.set_body(Id(2), Body::new(here, Outline::Box([1.0, f32::INFINITY]))), "the size must be"),
        (crowd.remove(Id(2)), "there is no agent, body or field 2"),
        (crowd.step(f32::NAN).map(drop), "the seconds of a step must be from 0 to 600, not NaN"),
    ];
    for (result, message) in refusals {
        assert!(result.unwrap_err().to_string().starts_with(message), "{result:?}");
    }
    throng.finish(7.0).unwrap();
    assert_eq!(throng.times_of(id, CrowdEvent::Arrived).len(), 1);
}

#[test]
fn an_order_fails_without_ground_at_either_end() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let ids = [throng.send(at(-5, 0, 50), at(5, 0, 0)), throng.send(at(-5, 0, 0), at(5, 0, 50))];
    throng.tick();
    let events: Vec<_> = throng.events.iter().map(|it| (it.1, it.2)).collect();
    assert_eq!(
        events,
        [(ids[0], CrowdEvent::Failed(Failure::StartOffMesh)), (ids[1], CrowdEvent::Failed(Failure::GoalOffMesh))]
    );
}

#[test]
fn a_crowd_is_refused_beyond_its_limit() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let mut add =
        |number: usize| throng.crowd.set_body(Id(number as u32), Body::new(Point::default(), Outline::Disc(0.3)));
    assert!((0..Crowd::MAX_MEMBERS).all(|number| add(number).is_ok()) && add(0).is_ok());
    assert_eq!(add(Crowd::MAX_MEMBERS), Err(CrowdError::TooMany { things: "bodies", limit: Crowd::MAX_MEMBERS }));
}

#[test]
fn steps_of_any_length_add_up_to_the_same_walk() {
    let walker = divided_field(0.3, 1.2).bake(SITE);
    let ends = [(1, 3.0), (30, 0.1), (300, 0.01), (40, 0.075)].map(|(count, seconds)| {
        let mut throng = Throng::on(walker.clone(), SITE);
        let id = throng.send(at(-3, 3, 0), at(5, 3, 0));
        (0..count).for_each(|_| _ = throng.crowd.step(seconds).unwrap());
        throng.report(id).position
    });
    assert!(ends.iter().all(|&end| end == ends[0]), "{ends:?}");
}

#[test]
fn any_mix_of_calls_with_extreme_values_keeps_agents_on_their_side_of_a_wall() {
    let walker = divided_field(0.3, 0.0).bake(SITE);
    for seed in crate::support::seeds(6) {
        let (mut throng, rng) = (Throng::on(walker.clone(), SITE), &mut Rng::new(seed));
        let spot = |rng: &mut Rng| (rng.in_square(3.0) - DVec2::new(4.0, 0.0)).extend(0.0);
        let settings = |rng: &mut Rng, it: &mut AgentSettings| {
            (it.speed, it.profile.radius) = (*rng.pick(&[0.1, 1.55, 9.0, 1000.0]), *rng.pick(&[0.0, 0.35, 1.0]));
            (it.avoids, it.holds_ground, it.priority) =
                (rng.chance(0.8), rng.chance(0.2), *rng.pick(&[i32::MIN, 0, i32::MAX]));
        };
        let mut ids: Vec<_> = (0..24).map(|_| throng.add(spot(rng), |it| settings(rng, it))).collect();
        let outlines = [Outline::Disc(0.0), Outline::Disc(50.0), Outline::Box([0.01, 100.0]), Outline::Box([2.0, 5.0])];
        ids.extend(outlines.map(|outline| throng.add_body(spot(rng), outline, DVec2::ZERO)));
        for _ in 0..1500 {
            let (id, other, number) = (*rng.pick(&ids), *rng.pick(&ids), *rng.pick(&[0.0, 1.0, 3.0, 100.0]));
            let place = throng.walker.point(spot(rng) + at(*rng.pick(&[0, 8]), 0, 0));
            let order = match rng.below(9) {
                0 => Order::Chase { target: other, range: number },
                1 => Order::Escort { leader: other, offset: [number, -number] },
                2 => Order::Wander { centre: place, radius: number, rest: 0.0, areas: Vec::new() },
                3 => Order::Patrol { stops: vec![place; 2], rest: 0.0 },
                4 => Order::Flee { threat: Threat::Target(other), distance: number },
                5 if throng.crowd.body(id).is_some() => {
                    let speed = *rng.pick(&[0.0, 3.0, 600.0]);
                    throng.set_body(id, spot(rng), *rng.pick(&outlines), rng.in_square(1.0) * speed);
                    continue;
                }
                6 => {
                    _ = throng.crowd.pause_agent(id, rng.chance(0.3));
                    continue;
                }
                7 => Order::Stop,
                _ => Order::Go(place),
            };
            _ = throng.crowd.give_order(id, order);
            throng.tick();
        }
        for &id in throng.tracks.keys() {
            assert!(
                throng.track(id).all(|place| place.x < -0.14 && place.is_finite()),
                "A3DNAV_SEEDS={seed}: agent {id}"
            );
        }
    }
}
