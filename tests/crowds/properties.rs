//! On random scenes of three storeys, every agent with a way arrives, none breaches a wall, and none overlaps another.

use a3dnav::{AgentState, Blocker, Id};
use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::support::random_scenes::{spot_over, yard};
use crate::support::tenement::tenement;
use crate::support::throng::Throng;
use crate::support::{Rng, Scene, Site, for_each_seed};

/// Whether an agent can get to no place that has room for another agent on either side of it.
fn is_shut_in(throng: &Throng, id: Id) -> bool {
    let radius = throng.settings[&id].profile.radius;
    let walker = throng.walker.with_radius(radius.into());
    let mut places = (0..500).filter_map(|seed| walker.random(throng.position(id), 0.0..=30.0, seed));
    places.all(|place| walker.ask(|query| query.nearest_wall(walker.point(place), radius + 1.0)).is_some())
}

/// Sends agents of many widths and speeds between random places, no two of which are near each other.
fn all_arrive(scene: &Scene, count: usize, rng: &mut Rng) -> Result<()> {
    let mut throng = Throng::new(scene, Site::CENTRE);
    let mut walks: Vec<[DVec3; 2]> = Vec::new();
    let mut ids = Vec::new();
    for _ in 0..30 * count {
        let (radius, speed) = (*rng.pick(&[0.35, 0.35, 0.35, 0.25, 0.45]), *rng.pick(&[1.55, 1.55, 3.0, 5.64]));
        let walker = throng.walker.with_radius(radius);
        let [Some(from), Some(to)] = [(); 2].map(|()| walker.nearest(spot_over(scene, rng))) else { continue };
        let is_apart = walks.iter().all(|other| other[0].distance(from) > 1.6 && other[1].distance(to) > 1.6);
        if walks.len() < count && is_apart && walker.arrives(from, to) {
            walks.push([from, to]);
            ids.push(throng.add(from, |settings| (settings.profile.radius, settings.speed) = (radius as f32, speed)));
            throng.go(ids[ids.len() - 1], to);
        }
    }
    ensure!(walks.len() > count / 2, "only {} walks were found", walks.len());
    throng.finish_with(400.0, |throng| {
        // An agent that is shut into a narrow place may leave no room to pass. A script would have to take it away.
        let blockers: Vec<_> = throng.crowd.agents().filter_map(|agent| agent.blocker).collect();
        for blocker in blockers {
            if let Blocker::Body(id) = blocker
                && throng.crowd.agent(id).is_some()
                && is_shut_in(throng, id)
            {
                throng.crowd.remove(id).unwrap();
            }
        }
    })?;
    println!("{:.0} s, jitter {:.2}", throng.seconds, throng.jitter());
    for (id, [_, goal]) in ids.iter().zip(walks) {
        let tick = throng.tracks[id]
            .iter()
            .position(|report| report.state == AgentState::Arrived)
            .context("an order fails")?;
        let miss = |id: &Id| Site::CENTRE.to_local(throng.tracks[id][tick].position).distance(goal);
        let is_taken = ids.iter().any(|other| other != id && tick < throng.tracks[other].len() && miss(other) < 0.9);
        ensure!(miss(id) < 0.06 || is_taken && miss(id) < 1.8, "agent {id} arrives {:.2} m from its goal", miss(id));
    }
    throng.check()
}

#[test]
fn all_arrive_in_a_block_of_flats() {
    for_each_seed(8, |seed| all_arrive(&tenement(seed), 80, &mut Rng::new(!seed)));
}

#[test]
fn all_arrive_in_a_cluttered_yard() {
    for_each_seed(8, |seed| all_arrive(&yard(seed), 50, &mut Rng::new(!seed)));
}
