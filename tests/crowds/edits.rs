//! Agents among obstacles that come and go.

use a3dnav::{AgentState, Blocker, CrowdEvent, Failure, Overlay};
use anyhow::Result;

use crate::scenes::{SITE, block, divided_field};
use crate::support::throng::Throng;
use crate::support::{Rng, Scene, Slab, at};

fn gate() -> Slab {
    Slab::between(at(-0.1, -1, 0), at(0.1, 1, 2))
}

#[test]
fn a_crowd_waits_at_the_gate_that_cuts_it_off_and_names_it() -> Result<()> {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    // The crate is the first obstacle on the way, and the place nearest to the goals is behind the wall from them.
    throng.walker.block(Slab::between(at(-5, -2, 0), at(-4, 2, 1)));
    let gate = throng.walker.block(gate());
    let starts = block(16, -9.0, 1.0, &mut Rng::new(2));
    let ids: Vec<_> = starts.iter().map(|start| throng.send(*start, at(-start.x - 6.0, start.y + 6.0, 0))).collect();
    throng.run(20.0);
    for &id in &ids {
        assert_eq!(throng.report(id).blocker, Some(Blocker::Obstacle(gate)));
        assert!(throng.position(id).length() < 4.0, "{}", throng.position(id));
    }
    throng.walker.edit(|overlay| overlay.set_enabled(gate, false))?;
    throng.run(0.4);
    assert!(ids.iter().all(|&id| throng.report(id).state == AgentState::Walking));
    throng.finish(30.0)?;
    throng.check()
}

#[test]
fn a_gate_that_shuts_in_an_agents_face_stops_it_until_its_patience_ends() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let id = throng.add(at(-8, 0, 0), |settings| (settings.speed, settings.patience) = (9.0, Some(2.0)));
    throng.go(id, at(8, 0, 0));
    throng.run(0.8);
    let gate = throng.walker.block(gate());
    throng.run(5.0);
    let [blocked, failed] = [CrowdEvent::Blocked(Some(Blocker::Obstacle(gate))), CrowdEvent::Failed(Failure::NoWay)];
    assert!((throng.times_of(id, failed)[0] - throng.times_of(id, blocked)[0] - 2.0).abs() < 0.11);
    assert!(throng.track(id).all(|place| place.x < -0.44));
}

#[test]
fn an_agent_walks_out_of_an_obstacle_that_is_put_on_it() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(12, 6), SITE);
    let ids = [throng.send(at(-5, 0, 0), at(9, 0, 0)), throng.send(at(-5, 0.8, 0), at(9, 2, 0))];
    throng.run(2.0);
    throng.walker.block(Slab::between(at(-4, -2, 0), at(0, 2, 2)));
    throng.finish(10.0)?;
    assert!(ids.iter().all(|&id| throng.position(id).x > 8.9));
    throng.check()
}

#[test]
fn only_the_agents_whose_way_an_edit_touches_search_again() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(40, 30), SITE);
    for (y, world) in [(-20, 0), (0, 0), (20, 0), (0, 7)] {
        let id = throng.add(at(-35, y, 0), |settings| settings.profile.world = world);
        throng.go(id, at(35, y, 0));
    }
    let mut searches_after = |edit: &dyn Fn(&mut Overlay)| {
        let before = throng.crowd.search_count();
        throng.walker.edit(edit);
        throng.run(5.0);
        throng.crowd.search_count() - before
    };
    assert_eq!(searches_after(&|_| ()), 4);
    let shape = |low, high| Scene::default().bake(SITE).shape(Slab::between(low, high));
    let [aside, behind, across] =
        [(at(0, 8, 0), at(2, 12, 2)), (at(-36, -2, 0), at(-34, 2, 2)), (at(25, -8, 0), at(26, 8, 2))]
            .map(|(low, high)| shape(low, high));
    assert_eq!(
        searches_after(&|overlay| [aside, behind].into_iter().for_each(|it| _ = overlay.add_obstacle(it, -1))),
        0
    );
    let fence = a3dnav::Id(7);
    assert_eq!(searches_after(&|overlay| assert_eq!(overlay.add_obstacle(across, 0), Ok(fence))), 1);
    assert_eq!(searches_after(&|overlay| overlay.remove(fence).unwrap()), 1, "it takes the short cut");
    throng.finish(30.0).map(drop)
}

#[test]
fn a_gate_is_noticed_among_more_edits_than_an_overlay_remembers() {
    let mut throng = Throng::new(&divided_field(0.3, 1.2), SITE);
    let id = throng.send(at(-5, 0, 0), at(5, 0, 0));
    throng.run(1.0);
    let (gate, other) = (throng.walker.block(gate()), throng.walker.block(Slab::between(at(9, 9, 0), at(10, 10, 1))));
    (0..3000).for_each(|count| throng.walker.edit(|overlay| overlay.set_enabled(other, count % 2 == 1)).unwrap());
    throng.run(5.0);
    assert_eq!(throng.report(id).blocker, Some(Blocker::Obstacle(gate)));
}

#[test]
fn agents_outlast_a_change_of_mesh() -> Result<()> {
    let mut throng = Throng::new(&Scene::field(22, 11), SITE);
    let id = throng.send(at(-9, 8, 0), at(9, 8, 0));
    let wide = throng.add(at(-9, -8, 0), |settings| settings.profile.radius = 0.9);
    throng.go(wide, at(9, -8, 0));
    throng.run(2.0);
    let other = divided_field(0.3, 1.2).bake_with(SITE, |settings| (settings.cell, settings.max_radius) = (0.15, 0.5));
    throng.walker.edit(|overlay| overlay.set_meshes(other.mesh, Default::default()))?;
    throng.finish(20.0)?;
    assert!(throng.track(id).any(|place| place.length() < 0.5), "it takes the door");
    assert_eq!(throng.times_of(wide, CrowdEvent::Failed(Failure::Profile)).len(), 1);
    Ok(())
}
