//! Agents on off-mesh links.

use a3dnav::{AgentState, CrowdEvent};
use anyhow::Result;

use crate::scenes::{SITE, block};
use crate::support::throng::Throng;
use crate::support::{Rng, Scene, assert_near, at};

/// Two banks with a gap between them along the Y axis.
fn banks(gap: f64) -> Scene {
    [-1.0, 1.0].into_iter().fold(Scene::default(), |scene, side| {
        scene.with_box(at(side * gap / 2.0, -9, -1), at(side * (gap / 2.0 + 18.0), 9, 0))
    })
}

#[test]
fn crowds_share_a_leap_and_a_teleport_both_ways() -> Result<()> {
    for gap in [3.0, 30.0] {
        let (mut throng, rng) = (Throng::new(&banks(gap), SITE), &mut Rng::new(4));
        throng.walker.link(at(-gap / 2.0 - 1.0, 0, 0), at(gap / 2.0 + 1.0, 0, 0), |_| ());
        for side in [-1.0, 1.0] {
            for (start, goal) in block(12, side * (gap / 2.0 + 5.0), 1.0, rng).into_iter().zip(block(
                12,
                -side * (gap / 2.0 + 12.0),
                1.5,
                rng,
            )) {
                throng.send(start, goal);
            }
        }
        throng.finish(70.0)?;
        assert_eq!(throng.events.iter().filter(|it| matches!(it.2, CrowdEvent::Link { .. })).count(), 24);
        // An agent is reported as on its link for the tick before a teleport, so the checks of speed skip that move.
        throng.check()?;
    }
    Ok(())
}

#[test]
fn an_agent_can_wait_for_leave_and_be_taken_over_at_a_link() -> Result<()> {
    let mut throng = Throng::new(&banks(3.0), SITE);
    let link = throng.walker.link(at(-2.5, 0, 0), at(2.5, 0, 0), |_| ());
    let id = throng.add(at(-5, 0, 0), |settings| settings.waits_at_links = true);
    throng.go(id, at(6, 0, 0));
    throng.run(5.0);
    let [(_, _, CrowdEvent::Link { link: announced, exit, .. })] = throng.events[..] else {
        panic!("{:?}", throng.events)
    };
    assert_eq!((announced, throng.report(id).state), (link, AgentState::Link));
    assert_near(SITE.to_local(exit), at(2.5, 0, 0), 0.02);
    assert_near(throng.position(id), at(-2.5, 0, 0), 0.02);

    throng.crowd.take_link(id)?;
    throng.run(1.5);
    assert!(throng.position(id).x.abs() < 0.5, "it is over the gap");
    throng.crowd.pause_agent(id, true)?;
    assert_near(throng.position(id), at(2.5, 0, 0), 0.02);
    throng.crowd.place_agent(id, throng.walker.point(at(4, 4, 1)))?;
    throng.run(2.0);
    assert_near(throng.position(id), at(4, 4, 0), 0.02);
    throng.crowd.pause_agent(id, false)?;
    throng.finish(4.0).map(drop)
}

#[test]
fn a_link_that_is_shut_is_not_taken_until_it_opens() -> Result<()> {
    let mut throng = Throng::new(&banks(3.0), SITE);
    let link = throng.walker.link(at(-2.5, 0, 0), at(2.5, 0, 0), |_| ());
    let id = throng.send(at(-9, 0, 0), at(6, 0, 0));
    throng.run(1.0);
    throng.walker.edit(|overlay| overlay.set_enabled(link, false))?;
    throng.run(8.0);
    assert!(throng.report(id).state == AgentState::Blocked && throng.position(id).x < 0.0);
    throng.walker.edit(|overlay| overlay.set_enabled(link, true))?;
    throng.finish(8.0).map(drop)
}
