//! Puts an agent's order and state into words, and finds the walk that the order calls for.

use a3dnav::{AgentState, Blocker, Failure, Id, Order, Profile, Threat};

use super::explanation::Question;
use crate::crowd::{Agent, BodyName, FIRST_VEHICLE, SharedCrowd, Status, field_handle};

/// `body` need not have an agent.
pub fn question_about(crowd: &mut SharedCrowd, body: Id) -> Question {
    let (from, goals, profile, takes_own_doors) = Default::default();
    let mut question = Question { opening: Vec::new(), from, goals, profile, takes_own_doors };
    let name = if body.0 < FIRST_VEHICLE { format!("NPC {body}") } else { BodyName(body).to_string() };
    let subject_world = crowd.agent_of(body).and_then(|(agent, _)| agent.subject()).and_then(|id| crowd.world_of(id));
    let Some((agent, now)) = crowd.agent_of(body) else {
        question.opening.push(format!("No script has given {name} an order, or its agent has been destroyed."));
        return question;
    };
    (question.from, question.profile) = (agent.pose(now).0, Profile::clone(&agent.conduct().profile));
    question.profile.world = agent.world();
    let order = match (agent.order(), agent.last_failure()) {
        (Some(order), _) => {
            question.opening.extend([format!("The order of {name} is to {}.", purpose(order)), progress(agent, order)]);
            order
        }
        (None, Some((order, failure))) => {
            question.opening.push(format!(
                "The last order of {name}, to {}, has failed: {}.",
                purpose(order),
                cause(*failure)
            ));
            order
        }
        (None, None) => {
            question.opening.push(format!("There is no order for {name}. Its last one has ended, or was stopped."));
            return question;
        }
    };
    let failure = agent.last_failure().map(|failed| failed.1);
    question.takes_own_doors = order.follows();
    question.goals = match order {
        _ if matches!(failure, Some(Failure::TargetGone | Failure::TargetInOtherWorld | Failure::Profile)) => {
            Vec::new()
        }
        _ if let Some(world) = subject_world.filter(|&world| world != agent.world()) => {
            question.opening.push(format!("It is in virtual world {}, and its target in {world}.", agent.world()));
            Vec::new()
        }
        Order::Flee { .. } => Vec::new(),
        &Order::Go(goal) => vec![goal],
        Order::Patrol { stops, .. } if failure == Some(Failure::GoalOffMesh) => stops.clone(),
        &Order::Wander { centre, .. } if failure.is_some() => vec![centre],
        _ => Vec::from_iter(agent.last_goal()),
    };
    question
}

fn purpose(order: &Order) -> String {
    match *order {
        Order::Go(goal) => format!("go to {goal}"),
        Order::Chase { target, .. } => format!("follow {}", BodyName(target)),
        Order::ChaseByField { field, .. } => format!("chase the targets of field {}", field_handle(field)),
        Order::Escort { leader, .. } => format!("escort {}", BodyName(leader)),
        Order::Wander { centre, radius, .. } => format!("stroll within {radius} m of {centre}"),
        Order::Patrol { ref stops, .. } => format!("patrol {} stops", stops.len()),
        Order::Flee { threat: Threat::Place(place), .. } => format!("flee from {place}"),
        Order::Flee { threat: Threat::Target(target), .. } => format!("flee from {}", BodyName(target)),
        _ => "stand".to_owned(),
    }
}

fn progress(agent: &Agent, order: &Order) -> String {
    let Status { state, target, blocker } = agent.status();
    let text = match (state, order) {
        (AgentState::Paused, _) => "A script has paused it.",
        (AgentState::Link, _) => "It is crossing a link, or waits for room at the far end of one.",
        (_, Order::ChaseByField { .. }) if target.is_none() => {
            "The field has no target within its range, or has not been updated yet."
        }
        (AgentState::Arrived, Order::Flee { .. }) => "It is far enough away.",
        (AgentState::Arrived, _) => "It rests where it was to go, or as near as others allow.",
        (AgentState::Blocked, _) if let Some(Blocker::Body(body)) = blocker => {
            return format!("It is blocked by {}.", BodyName(body));
        }
        (AgentState::Blocked, Order::Flee { .. }) => "It is cornered.",
        (AgentState::Blocked, _) => "It has come as near as it can, and waits for a way to open.",
        _ if agent.is_moving() => "It is on its way.",
        _ if agent.route().is_some() => "It has a way, but others hold it up, or it waits its turn at a narrow place.",
        _ => "It is about to search for its way.",
    };
    text.to_owned()
}

fn cause(failure: Failure) -> &'static str {
    match failure {
        Failure::NoWay => "it was blocked for longer than its patience",
        Failure::StartOffMesh => "there was no ground near it",
        Failure::GoalOffMesh => "there was no ground near the goal, or none of the wanted areas",
        Failure::TargetGone => "its target or field is gone",
        Failure::TargetInOtherWorld => "its target went to another virtual world, and no door leads there",
        _ => "its profile is gone or does not suit the mesh, or the log says why",
    }
}
