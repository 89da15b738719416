//! Doors and corridors.

use a3dnav::{CrowdEvent, Id};
use anyhow::Result;

use crate::scenes::{SITE, block, divided_field};
use crate::support::throng::{TICK, Throng};
use crate::support::{Rng, Scene, Site, Slab, at, at_every_site, seeds};

/// Sends a block of agents through the wall from each of the given sides.
fn cross(throng: &mut Throng, sides: &[f64], count: u32, wall: f64, rng: &mut Rng) {
    for side in sides {
        let goals = block(count, -side * (wall / 2.0 + 11.0), 1.5, rng);
        for (start, goal) in block(count, side * (wall / 2.0 + 2.5), 1.0, rng).into_iter().zip(goals) {
            throng.send(start, goal);
        }
    }
}

/// When an agent crosses the middle of the wall.
fn crossing_time(throng: &Throng, id: Id) -> f64 {
    let side = throng.track(id).next().unwrap().x.signum();
    throng.track(id).position(|place| place.x * side < 0.0).unwrap() as f64 * TICK
}

/// Persons a second through the wall.
fn flow(throng: &Throng) -> f64 {
    let times: Vec<_> = throng.tracks.keys().map(|&id| crossing_time(throng, id)).collect();
    let [first, last] = [f64::min, f64::max].map(|pick| times.iter().copied().reduce(pick).unwrap());
    (times.len() - 1) as f64 / (last - first)
}

#[test]
fn a_door_passes_a_crowd_one_way_and_both() {
    at_every_site(|site| {
        let walker = divided_field(0.3, 1.2).bake(site);
        for (sides, count, least) in [(&[-1.0][..], 48, 1.6), (&[-1.0, 1.0], 24, 1.3)] {
            let mut throng = Throng::on(walker.clone(), site);
            cross(&mut throng, sides, count, 0.3, &mut Rng::new(3));
            throng.finish(80.0).and_then(|_| throng.check()).unwrap();
            assert!(flow(&throng) >= least && throng.jitter() < 1.0, "{}, {}", flow(&throng), throng.jitter());
        }
    });
}

#[test]
fn opposed_crowds_get_through_a_gap_of_any_width_and_length() {
    let mut faults = Vec::new();
    for seed in seeds(12) {
        let rng = &mut Rng::new(seed);
        let (length, width) = (*rng.pick(&[0.2, 3.0, 8.0, 20.0]), rng.within(1.0..4.0));
        let site = Site::random(rng);
        let mut throng = Throng::new(&divided_field(length, width), site);
        cross(&mut throng, &[-1.0, 1.0], 32, length, rng);
        let result = throng.finish(130.0).and_then(|_| throng.check());
        println!("seed {seed}: {length} by {width:.2} m, {:.0} s, jitter {:.2}", throng.seconds, throng.jitter());
        faults.extend(result.err().map(|fault| format!("A3DNAV_SEEDS={seed}, {length} by {width:.2} m: {fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn two_streams_in_a_wide_corridor_take_little_longer_than_one() {
    let walker = divided_field(20.0, 3.5).bake(SITE);
    for seed in seeds(4) {
        let [one, two] = [&[-1.0][..], &[-1.0, 1.0]].map(|sides| {
            let mut throng = Throng::on(walker.clone(), SITE);
            cross(&mut throng, sides, 32, 20.0, &mut Rng::new(seed));
            throng.finish(100.0).unwrap()
        });
        println!("{one:.0} s and {two:.0} s");
        assert!(two < 1.7 * one, "A3DNAV_SEEDS={seed}: {one:.0} s and {two:.0} s");
    }
}

#[test]
fn one_waits_outside_a_long_passage_while_another_comes_through() -> Result<()> {
    let mut throng = Throng::new(&divided_field(16.0, 1.2), SITE);
    let [first, second] = [throng.send(at(-9, 0, 0), at(15, 0, 0)), throng.send(at(14, 0, 0), at(-15, 0, 0))];
    throng.finish(35.0)?;
    let is_inside = |id| throng.track(id).map(|place| place.x.abs() < 8.0);
    assert!(!is_inside(first).zip(is_inside(second)).any(|(a, b)| a && b));
    throng.check()
}

#[test]
fn all_who_wait_for_a_long_passage_go_in_one_turn() -> Result<()> {
    // A slow agent holds the passage, while others come to its two ends alternately.
    let mut throng = Throng::new(&divided_field(20.0, 1.2), SITE);
    let slow = throng.add(at(-11, 0, 0), |settings| settings.speed = 0.4);
    throng.go(slow, at(25, 0, 0));
    let sides = [1.0, -1.0].repeat(6);
    let rows = || (0..).zip(&sides).map(|(number, &side)| (side, f64::from(number) - 5.5));
    let ids: Vec<_> = rows().map(|(side, y)| throng.add(at(side * 15.0, y, 0), |_| ())).collect();
    for (&id, (side, y)) in ids.iter().zip(rows()) {
        throng.go(id, at(-side * 22.0, y, 0));
        throng.run(if id == ids[0] { 11.0 } else { 2.0 });
    }
    throng.finish(300.0)?;
    let mut crossings: Vec<_> = ids.iter().map(|&id| crossing_time(&throng, id)).zip(sides).collect();
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(crossings.chunk_by(|a, b| a.1 == b.1).count(), 2, "{crossings:.0?}");
    throng.check()
}

#[test]
fn a_door_between_obstacles_has_a_queue_too() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(22, 11), SITE);
    for side in [-1.0, 1.0] {
        throng.walker.block(Slab::between(at(-0.15, side * 0.6, 0), at(0.15, side * 12.0, 3)));
    }
    cross(&mut throng, &[-1.0, 1.0], 24, 0.3, &mut Rng::new(5));
    throng.finish(80.0)?;
    assert!(flow(&throng) >= 1.3, "{}", flow(&throng));
    throng.check()
}

#[test]
fn an_endless_stream_lets_one_through_the_other_way_and_a_higher_priority_sooner() -> Result<()> {
    let walker = divided_field(0.3, 1.2).bake(SITE);
    let wait = |priority| {
        let mut throng = Throng::on(walker.clone(), SITE);
        cross(&mut throng, &[-1.0], 56, 0.3, &mut Rng::new(8));
        let lone = throng.add(at(6, 4, 0), |settings| settings.priority = priority);
        throng.go(lone, at(-3, 9, 0));
        throng.finish(90.0).and_then(|_| throng.check()).map(|()| crossing_time(&throng, lone))
    };
    let (plain, preferred) = (wait(0)?, wait(1)?);
    assert!(plain < 20.0 && preferred < plain - 5.0, "{plain} s and {preferred} s");
    Ok(())
}

#[test]
fn idle_agents_in_a_corridor_make_way() -> Result<()> {
    let mut throng = Throng::new(&divided_field(8.0, 1.2), SITE);
    (-1..2).for_each(|number| _ = throng.add(at(2 * number, 0, 0), |_| ()));
    let walker = throng.send(at(-8, 1, 0), at(12, 0, 0));
    throng.finish(25.0)?;
    assert_eq!(throng.times_of(walker, CrowdEvent::Arrived).len(), 1);
    throng.check()
}

#[test]
fn an_idle_agent_that_is_too_wide_for_the_gap_ahead_leaves_a_long_corridor_against_the_stream() -> Result<()> {
    // The corridor narrows to 0.9 m at its eastern end.
    let scene = [-1.0, 1.0]
        .into_iter()
        .fold(divided_field(14.0, 1.5), |scene, side| scene.with_box(at(6.5, side * 0.47, 0), at(7, side, 3)));
    let mut throng = Throng::new(&scene, SITE);
    throng.add(at(4, 0, 0), |settings| settings.profile.radius = 0.5);
    for row in -2..2 {
        let thin = throng.add(at(-10, row, 0), |settings| settings.profile.radius = 0.3);
        throng.go(thin, at(12, 2 * row, 0));
    }
    throng.finish(90.0)?;
    assert_eq!(throng.events.iter().filter(|it| it.2 == CrowdEvent::Arrived).count(), 4);
    throng.check()
}

#[test]
fn an_idle_agent_that_walls_leave_no_room_to_pass_is_named_as_the_blocker() -> Result<()> {
    // The corridor narrows to 0.9 m at both ends, so the wide agent cannot leave it.
    let corners = [(-4.0, -1.0), (-4.0, 1.0), (3.5, -1.0), (3.5, 1.0)];
    let scene = corners
        .into_iter()
        .fold(divided_field(8.0, 1.5), |scene, (x, side)| scene.with_box(at(x, side * 0.47, 0), at(x + 0.5, side, 3)));
    let mut throng = Throng::new(&scene, SITE);
    let plug = throng.add(at(0, 0, 0), |settings| settings.profile.radius = 0.5);
    let thin = throng.add(at(-8, 0, 0), |settings| settings.profile.radius = 0.3);
    throng.go(thin, at(8, 0, 0));
    throng.run(90.0);
    let times = throng.times_of(thin, CrowdEvent::Blocked(Some(a3dnav::Blocker::Body(plug))));
    assert!(matches!(times[..], [time] if time < 60.0), "{times:?}");
    throng.crowd.remove(plug)?;
    throng.finish(20.0)?;
    throng.check()
}

#[test]
fn one_who_holds_its_ground_in_a_door_is_named_and_not_moved() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let guard = throng.add(at(0, 0, 0), |settings| settings.holds_ground = true);
    let (post, walker) = (throng.position(guard), throng.send(at(-5, 1, 0), at(5, 0, 0)));
    throng.run(15.0);
    assert_eq!(throng.position(guard), post);
    assert_eq!(throng.times_of(walker, CrowdEvent::Blocked(Some(a3dnav::Blocker::Body(guard)))).len(), 1);
    throng.go(guard, at(3, 5, 0));
    throng.finish(10.0)?;
    throng.check()
}
