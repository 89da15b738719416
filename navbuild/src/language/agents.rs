//! The crowd of the query language. Its agents and bodies take their ids from the overlay's series.

use std::collections::BTreeMap;

use a3dnav::{
    AgentReport, AgentSettings, AgentState, Blocker, Body, Crowd, CrowdError, CrowdEvent, Failure, Id, Overlay, Scratch,
};
use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::agent_request::AgentRequest;
use super::edit::Edit;

#[derive(Serialize)]
pub struct AgentFields {
    id: u32,
    point: [f32; 3],
    state: &'static str,
    /// Only an agent that has passed a door has these two fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    world: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    interior: Option<i32>,
    /// Only a blocked agent has this field, which may be null.
    #[serde(skip_serializing_if = "Option::is_none")]
    blocker: Option<Option<u32>>,
    /// Why an idle agent's last order has failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<&'static str>,
}

pub struct Agents {
    crowd: Crowd,
    settings: BTreeMap<Id, AgentSettings>,
    failures: BTreeMap<Id, Failure>,
    /// Ids stay in this list after removal.
    bodies: Vec<Id>,
}

impl Agents {
    pub fn new(overlay: &Overlay) -> Self {
        Self { crowd: Crowd::new(overlay), settings: BTreeMap::new(), failures: BTreeMap::new(), bodies: Vec::new() }
    }

    /// Returns the id of the agent or body that the request adds, if any.
    pub fn apply(&mut self, request: AgentRequest, overlay: &mut Overlay) -> Result<Option<Id>> {
        self.crowd.set_overlay(overlay);
        // A line that is refused takes no id.
        let id = overlay.clone().reserve_id();
        match request {
            AgentRequest::Agent(point, settings) => {
                // The bare mesh is asked, since an agent may start inside an obstacle.
                let (mesh, scratch) = (overlay.mesh_of(settings.profile.world), &mut Scratch::new());
                let ground = mesh.query(&settings.profile, scratch)?.nearest(point)?;
                ensure!(ground.is_some(), "there is no ground within reach of {point}");
                self.crowd.add_agent(id, point, &settings)?;
                self.settings.insert(id, *settings);
            }
            AgentRequest::Body(body) => self.crowd.set_body(id, body).map(|()| self.bodies.push(id))?,
            AgentRequest::Order { agent, order, speed } => {
                let old = self.settings.get_mut(&agent).ok_or(CrowdError::NoAgent(agent))?;
                // A door may have led the agent into another world.
                old.profile.world = self.crowd.agent(agent).map_or(old.profile.world, |report| report.world);
                let mut new = old.clone();
                new.speed = speed.unwrap_or(old.speed);
                self.crowd.configure_agent(agent, &new)?;
                self.crowd
                    .give_order(agent, order)
                    .or_else(|error| self.crowd.configure_agent(agent, old).and(Err(error)))?;
                *old = new;
                self.failures.remove(&agent);
                return Ok(None);
            }
            AgentRequest::Step(seconds) => {
                for &(agent, event) in self.crowd.step(seconds)? {
                    if let CrowdEvent::Failed(failure) = event {
                        self.failures.insert(agent, failure);
                    }
                }
                return Ok(None);
            }
        }
        Ok(Some(overlay.reserve_id()))
    }

    /// Applies an edit if its id is that of an agent or a body, and returns whether that is so.
    pub fn edit(&mut self, edit: Edit, overlay: &Overlay) -> Result<bool> {
        let (Edit::Move { id, .. } | Edit::Remove(id) | Edit::Switch(id, _)) = edit else { return Ok(false) };
        let body = self.crowd.body(id);
        if body.is_none() && !self.settings.contains_key(&id) {
            return Ok(false);
        }
        self.crowd.set_overlay(overlay);
        match (edit, body) {
            (Edit::Move { centre, heading, .. }, Some(mut body)) => {
                (body.position, body.heading) = (centre, heading.unwrap_or(body.heading));
                self.crowd.set_body(id, body)?;
            }
            (Edit::Move { centre, .. }, None) => self.crowd.place_agent(id, centre)?,
            (Edit::Remove(_), _) => {
                self.crowd.remove(id)?;
                self.settings.remove(&id);
                self.failures.remove(&id);
            }
            _ => bail!("{id} is an agent or a body, which cannot be switched"),
        }
        Ok(true)
    }

    /// The agents of a virtual world, each with its radius.
    pub fn in_world(&self, world: i32) -> impl Iterator<Item = (AgentReport, f32)> {
        let agents = self.settings.iter().filter_map(|(&id, it)| Some((self.crowd.agent(id)?, it.profile.radius)));
        agents.filter(move |(report, _)| report.world == world)
    }

    /// The bodies of a virtual world.
    pub fn bodies(&self, world: i32) -> impl Iterator<Item = Body> {
        self.bodies.iter().filter_map(|&id| self.crowd.body(id)).filter(move |body| body.world == world)
    }

    pub fn list(&self) -> Vec<AgentFields> {
        let fields = |AgentReport { id, position, state, blocker, world, interior, .. }| AgentFields {
            id: id.0,
            point: position.into(),
            state: state.name(),
            world: interior.map(|_| world),
            interior,
            blocker: (state == AgentState::Blocked)
                .then(|| blocker.map(|(Blocker::Obstacle(id) | Blocker::Body(id))| id.0)),
            failure: self.failures.get(&id).filter(|_| state == AgentState::Idle).map(|failure| failure.name()),
        };
        self.crowd.agents().map(fields).collect()
    }
}
