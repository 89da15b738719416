//! Whole runs of crowds.

use std::sync::Arc;

use a3dnav::{AgentState, CrowdEvent, Field, Id, Link, Order, Outline, Profile, Scratch, Threat};

use crate::support::random_scenes::{spot_over, yard};
use crate::support::tenement::tenement;
use crate::support::throng::Throng;
use crate::support::{Rng, Site, Slab, to_point};
use crate::transcript::{Transcript, xyz};

#[test]
fn crowds_have_their_pinned_hashes() {
    let mut transcript = Transcript::default();
    for (kind, scene) in [("flats", tenement(1)), ("yard", yard(3))] {
        let (mut throng, rng) = (Throng::new(&scene, Site::CENTRE), &mut Rng::new(7));
        let spot = |rng: &mut Rng| spot_over(&scene, rng);
        for _ in 0..3 {
            // An end may find no ground.
            _ = throng.walker.edit(|overlay| overlay.add_link(Link::new(to_point(spot(rng)), to_point(spot(rng)))));
        }
        let prey = throng.add_body(spot(rng), Outline::Disc(0.35), rng.in_square(0.3));
        throng.add_body(spot(rng), Outline::Box([2.0, 5.0]), rng.in_square(3.0));
        throng.add_body(spot(rng), Outline::Box([2.0, 5.0]), rng.in_square(0.01));
        let (targets, field) = ([(); 2].map(|()| to_point(spot(rng))), Id(9000));
        let made =
            Field::new(&throng.walker.overlay.borrow(), &Profile::default(), &targets, 100.0, &mut Scratch::new());
        throng.crowd.set_field(field, Arc::new(made.unwrap()), &[Id(0), Id(1)]).unwrap();
        for number in 0..96 {
            let (radius, speed) = (*rng.pick(&[0.35, 0.35, 0.25, 0.45]), *rng.pick(&[1.55, 5.64]));
            let id = throng.add(spot(rng), |settings| (settings.profile.radius, settings.speed) = (radius, speed));
            let order = match number % 8 {
                0 => Order::Chase { target: prey, range: 1.5 },
                1 => Order::ChaseByField { field, range: 1.5 },
                2 => Order::Escort { leader: Id(id.0 - 1), offset: [1.0, -1.0] },
                3 => Order::Wander { centre: to_point(spot(rng)), radius: 10.0, rest: 1.0, areas: Vec::new() },
                4 => Order::Patrol { stops: [(); 3].map(|()| to_point(spot(rng))).into(), rest: 0.5 },
                5 => Order::Flee { threat: Threat::Target(prey), distance: 12.0 },
                _ => Order::Go(to_point(spot(rng))),
            };
            throng.order(id, order);
        }
        for _ in 0..8 {
            let place = spot(rng);
            throng.walker.block(Slab::new(place.truncate(), [4.0, 0.2], rng.heading(), [place.z - 1.0, place.z + 1.0]));
            throng.run(5.0);
        }
        for report in throng.tracks.values().flatten() {
            transcript.record(kind, (xyz(report.position), report.state.name()));
            transcript.count("blocked by an obstacle", report.state == AgentState::Blocked && report.blocker.is_some());
        }
        for &(seconds, id, event) in &throng.events {
            transcript.record(kind, (seconds, id.0));
            transcript.count("an arrival", event == CrowdEvent::Arrived);
            transcript.count("a link", matches!(event, CrowdEvent::Link { .. }));
        }
    }
    transcript.check(&[("flats", 0xc4471a5597527d93), ("yard", 0x6d8be26d8e2d2c91)]);
}
