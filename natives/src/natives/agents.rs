//! Natives for agents: their settings, positions, states, events and steering.

use std::sync::Arc;

use a3dnav::{AgentState, Blocker, CrowdError, CrowdEvent, Failure, Id, Point};

use super::bodies::read_body_id;
use super::profiles::{DEFAULT_PROFILE, profile};
use crate::abi::{Arguments, Cell, IntoCell};
use crate::crowd::{Conduct, Event, FIRST_VEHICLE, Move, Status};
use crate::memory::Purpose;
use crate::plugin::Plugin;
use crate::script::{INVALID_HANDLE, NativeError};

/// The first member of each of the include's enums `A3D_AGENT`, `A3D_EVENT` and `A3D_STEER`.
pub const NONE: Cell = 0;
const NO_BODY: Cell = -1;
const NO_TARGET: Cell = Cell::MIN;
/// The library's range, in metres a second.
const SPEEDS: [f32; 2] = [0.1, 1000.0];

fn read_place(arguments: &mut Arguments) -> Result<Point, NativeError> {
    let point = arguments.point()?;
    if point.is_within_extent() { Ok(point) } else { Err(CrowdError::Place(point).into()) }
}

pub fn create(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (id, place, world) = (read_body_id(arguments)?, read_place(arguments)?, arguments.optional().unwrap_or(0));
    plugin.mesh.overlay()?;
    plugin.budget().check(Purpose::SearchRequest)?;
    let conduct = Conduct::new(Arc::clone(&plugin.default_profile));
    plugin.crowd.create(arguments.script(), id, conduct, place, world)
}

pub fn destroy(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.crowd.destroy(arguments.integer()?)?;
    Ok(true)
}

pub fn is_valid(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.crowd.exists(arguments.integer()?))
}

pub fn configure(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, speed, profile_handle) = (arguments.integer()?, arguments.float()?, arguments.integer()?);
    let [least, most] = SPEEDS;
    if !(least..=most).contains(&speed) {
        return Err(CrowdError::Value { what: "the speed", value: speed, least, most }.into());
    }
    let conduct = Conduct {
        profile: Arc::clone(profile(plugin, profile_handle)?),
        profile_handle: (profile_handle != DEFAULT_PROFILE).then_some(profile_handle),
        speed,
        patience: arguments.integer()?.try_into().ok(),
        priority: arguments.integer()?,
        avoids: arguments.boolean()?,
        holds_ground: arguments.boolean()?,
    };
    plugin.crowd.agent(handle)?.0.configure(conduct);
    Ok(true)
}

pub fn set_position(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.mesh.overlay()?;
    let (agent, now) = plugin.crowd.agent(arguments.integer()?)?;
    agent.place(read_place(arguments)?, arguments.optional().unwrap_or(0), now);
    Ok(true)
}

pub fn position(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, point_output, heading_output) = (arguments.integer()?, arguments.point_output()?, arguments.output()?);
    let (agent, now) = plugin.crowd.agent(handle)?;
    let (point, heading) = agent.pose(now);
    point_output.set(point);
    heading_output.set(heading);
    Ok(true)
}

pub fn world(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (handle, world_output, interior_output) = (arguments.integer()?, arguments.output()?, arguments.output()?);
    let (agent, _) = plugin.crowd.agent(handle)?;
    world_output.set(agent.world());
    interior_output.set(agent.interior().unwrap_or(0));
    Ok(true)
}

/// Returns a member of `A3D_AGENT`.
pub fn state(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let handle = arguments.integer()?;
    let (target_output, obstacle_output, body_output) = (arguments.output()?, arguments.output()?, arguments.output()?);
    let Status { state, target, blocker } = plugin.crowd.agent(handle)?.0.status();
    target_output.set(target.unwrap_or(NO_TARGET));
    obstacle_output.set(if let Some(Blocker::Obstacle(id)) = blocker { id.into_cell() } else { INVALID_HANDLE });
    body_output.set(if let Some(Blocker::Body(id)) = blocker { id.into_cell() } else { NO_BODY });
    Ok(match state {
        AgentState::Idle => 1,
        AgentState::Link => 3,
        AgentState::Arrived => 4,
        AgentState::Blocked => 5,
        AgentState::Paused => 6,
        _ => 2,
    })
}

/// Returns a member of `A3D_EVENT`.
pub fn next_event(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (agent_output, body_output) = (arguments.output()?, arguments.output()?);
    let (link_output, exit_output) = (arguments.output()?, arguments.point_output()?);
    let ids = if arguments.boolean()? { Id(0)..Id(FIRST_VEHICLE) } else { Id(FIRST_VEHICLE)..Id(u32::MAX) };
    let time_output = arguments.output()?;
    let Some((handle, id, event)) = plugin.crowd.next_event(arguments.script(), ids) else { return Ok(NONE) };
    agent_output.set(handle);
    body_output.set(id);
    let event = match event {
        Event::Stale => return Ok(1),
        Event::Entered => return Ok(12),
        Event::Crowd(event) => event,
    };
    Ok(match event {
        CrowdEvent::Arrived => 2,
        CrowdEvent::Blocked(_) => 3,
        CrowdEvent::Link { link, exit, .. } => {
            link_output.set(link);
            exit_output.set(exit);
            4
        }
        CrowdEvent::Failed(Failure::NoWay) => 5,
        CrowdEvent::Failed(Failure::StartOffMesh) => 6,
        CrowdEvent::Failed(Failure::GoalOffMesh) => 7,
        CrowdEvent::Failed(Failure::TargetGone) => 8,
        CrowdEvent::Failed(Failure::TargetInOtherWorld) => 9,
        CrowdEvent::Takeoff { link, seconds } => {
            link_output.set(link);
            time_output.set((seconds * 1000.0) as Cell);
            11
        }
        _ => 10,
    })
}

/// Returns a member of `A3D_STEER`.
pub fn steer(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    plugin.mesh.overlay()?;
    let (handle, seen, world) = (arguments.integer()?, read_place(arguments)?, arguments.integer()?);
    let (from_output, to_output) = (arguments.point_output()?, arguments.point_output()?);
    let (speed_output, has_stopped) = (arguments.output()?, arguments.boolean()?);
    Ok(match plugin.crowd.steer(handle, seen, world, has_stopped)? {
        Move::Keep => 1,
        Move::Walk { from, to, speed } => {
            from_output.set(from);
            to_output.set(to);
            speed_output.set(speed);
            2
        }
        Move::Stand(place) => {
            from_output.set(place);
            3
        }
        Move::Astray => 4,
    })
}

pub fn set_clock(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.crowd.set_clock(arguments.script(), arguments.integer()?);
    plugin.update_crowd();
    Ok(!plugin.crowd.is_stepping())
}
