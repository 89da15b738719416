//! Natives that explain walks and orders, give an agent's route, and save the state.

use super::bodies::read_body_id;
use super::mapping::MAX_NAME_CELLS;
use super::profiles::read_profile;
use crate::abi::{Arguments, Cell};
use crate::diagnosis::{Inquiry, Question, Request, Snapshot, StateFile, question_about};
use crate::memory::Purpose;
use crate::plugin::Plugin;
use crate::script::{Callback, INVALID_HANDLE, NativeError, finite};

/// Reads the callback, which ends the arguments, and queues the work.
fn submit(
    plugin: &mut Plugin,
    arguments: &mut Arguments,
    native: &'static str,
    inquiry: impl FnOnce(&mut Plugin) -> Inquiry,
) -> Result<bool, NativeError> {
    let (request, budget) =
        (Request { native, callback: Callback::read_optional(arguments)? }, plugin.budget().clone());
    budget.check(Purpose::SearchRequest)?;
    plugin.inquiries.check_room()?;
    let snapshot = Snapshot {
        overlay: plugin.mesh.snapshot()?,
        base: plugin.mesh.base().ok_or(NativeError::NoMesh)?,
        mapping: plugin.mapping.snapshot(),
        moving_objects: plugin.moving_obstacles.objects(),
    };
    let inquiry = inquiry(plugin);
    plugin.inquiries.submit(arguments.script(), request, (inquiry, snapshot), budget).map(|()| true)
}

pub fn explain_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let (from, to) = (finite(arguments.point()?)?, finite(arguments.point()?)?);
    let profile = read_profile(plugin, arguments)?.to_profile();
    plugin.mesh.query(&profile)?;
    let question = Question { opening: Vec::new(), from, goals: vec![to], profile, takes_own_doors: false };
    submit(plugin, arguments, "A3D_ExplainWalk", |_| Inquiry::Explain(question.into()))
}

pub fn explain_order(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let body = read_body_id(arguments)?;
    submit(plugin, arguments, "A3D_ExplainWalkOrder", |plugin| {
        Inquiry::Explain(question_about(&mut plugin.crowd, body).into())
    })
}

pub fn order_route(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let body = read_body_id(arguments)?;
    plugin.mesh.overlay()?;
    let route = plugin.crowd.agent_of(body).and_then(|(agent, _)| agent.route());
    route.map_or(Ok(INVALID_HANDLE), |route| plugin.routes.insert(arguments.script(), route))
}

pub fn save_state(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    let path = StateFile::path_of(&arguments.string(MAX_NAME_CELLS)?.text())?;
    submit(plugin, arguments, "A3D_SaveWalkState", |plugin| {
        let profiles = plugin.profiles.iter().map(|(handle, _, profile)| (handle, profile.clone())).collect();
        Inquiry::Save(StateFile { path, profiles, area: plugin.mapping.loaded_area() })
    })
}
