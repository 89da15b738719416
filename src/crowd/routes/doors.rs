//! The next door on an agent's way.

use crate::crowd::agent::Agent;
use crate::crowd::ground::Ground;
use crate::member::{Id, Link};
use crate::query::{DoorSearch, DoorStep, Place, Profile, Query, Worlds};

/// One agent's queries in any world.
struct AgentWorlds<'a> {
    ground: &'a mut Ground,
    profile: Profile,
}

impl Worlds for AgentWorlds<'_> {
    fn query(&mut self, world: i32) -> Option<Query<'_>> {
        self.profile.world = world;
        self.ground.query(&self.profile)
    }
}

/// The doors that an agent takes. One that follows somebody takes those that are not baked, whatever its profile says.
pub(in crate::crowd) fn doors_of<'a>(agent: &Agent, ground: &'a Ground) -> impl Iterator<Item = (Id, Link)> + use<'a> {
    let follows = agent.task.as_ref().is_some_and(|task| task.order.follows());
    let takes_all = agent.settings.profile.doors;
    let doors = (takes_all || follows).then(|| ground.overlay.link_index().doors());
    doors.into_iter().flatten().take_while(move |(id, _)| takes_all || id.0 <= Id::BAKED)
}

/// The first door of the way to a place, if the way needs one.
pub(super) fn next_door(agent: &Agent, goal: Place, ground: &mut Ground) -> Option<DoorStep> {
    doors_of(agent, ground).next()?;
    let from = Place { point: agent.position.point(), world: agent.world() };
    let profile = agent.profile_without_doors();
    let mut query = ground.query(&profile)?;
    if from.world == goal.world && query.reachable(from.point, goal.point) == Ok(true) {
        return None;
    }
    query.renew_budget();
    let doors: Vec<_> = doors_of(agent, ground).collect();
    let mut search =
        DoorSearch { worlds: &mut AgentWorlds { ground, profile }, doors: &doors, entered: &agent.entered };
    search.route(from, goal)?.first().copied()
}
