//! Queues. Agents who may go are spaced by their distance from the entry, so that they merge like a zip and never jam
//! in an arch. Agents who must wait keep the way out clear.

use super::right_of_way::QUEUE_RANGE;
use crate::crowd::agent::Agent;
use crate::crowd::passage::{Passage, Right};
use crate::geometry::Vector;

/// Within the first distance of the entry, agents are a whole width apart in their distance from it. Beyond the second
/// they may walk abreast.
const MERGE: [f64; 2] = [0.9, 2.6];
/// The room between two agents in single file.
const FILE_GAP: f64 = 0.08;
/// The seconds in which an agent would close an excess of spacing.
const REACTION: f64 = 0.3;
/// An agent that has stalled for this many periods no longer holds up those behind it in the queue.
const MOST_STALLS: u32 = 3;
/// The least speed of a member of a queue that flows.
const FLOWING: f64 = 0.15;
/// Agents who must wait stop this far from the entry.
const STOP_LINE: f64 = 2.2;
/// The length of the strip before the mouth that is kept clear for those who come out.
const WAY_OUT: f64 = 3.5;
/// The room between those who come out and those who wait beside the way out.
const WAY_OUT_GAP: f64 = 0.3;
/// Those who come to wait stop this far from the way out, so that they need not step back at once.
const WAY_OUT_MARGIN: f64 = 0.25;

/// An agent's part in the queue of its passage.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::crowd) enum Turn {
    /// No passage is near.
    #[default]
    None,
    /// The agent may go, at no more than `limit`. Those who go the same way have the same `queue`, which flows while
    /// any of them gets on.
    Go { queue: usize, distance: f64, limit: f64, is_admitted: bool, is_flowing: bool },
    /// The agent is on its way to a place to wait.
    Approach { distance: f64 },
    /// The agent waits, or steps out of the way in this direction.
    Wait { distance: f64, aside: Option<Vector> },
}

/// Sets each agent's turn.
pub(in crate::crowd) fn take_turns(agents: &[Agent], turns: &mut Vec<Turn>) {
    turns.clear();
    turns.resize(agents.len(), Turn::None);
    let mut going = Vec::new();
    for (index, agent) in agents.iter().enumerate() {
        let Some(passage) = agent.passage.as_ref().filter(|_| agent.is_walking()) else { continue };
        let distance = agent.remaining() - passage.entry;
        match passage.right {
            Right::Opposed(_) => turns[index] = wait(agent, passage, distance),
            _ if distance > QUEUE_RANGE => {}
            _ => going.push((passage.lanes[0], agent.remaining() - passage.first_lane, index, passage)),
        }
    }
    going.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    for (queue, members) in going.chunk_by(|a, b| a.0 == b.0).enumerate() {
        let is_flowing = members.iter().any(|member| agents[member.2].momentum.dot(agents[member.2].course) > FLOWING);
        let mut ahead: Option<(&Agent, f64)> = None;
        for &(_, distance, index, passage) in members {
            // The length from the entry to the first lane.
            let (agent, depth) = (&agents[index], passage.entry - passage.first_lane);
            let is_merging = |&(_, lead): &(&Agent, f64)| lead - depth < MERGE[1] && distance > depth;
            let limit = ahead.filter(is_merging).map_or(f64::INFINITY, |(leader, lead)| {
                let share = ((MERGE[1] - (lead - depth)) / (MERGE[1] - MERGE[0])).min(1.0);
                let spacing = share * (agent.radius() + leader.radius() + FILE_GAP);
                (leader.velocity.dot(leader.course).max(0.0) + (distance - lead - spacing) / REACTION).max(0.0)
            });
            turns[index] =
                Turn::Go { queue, distance, limit, is_admitted: passage.right == Right::Admitted, is_flowing };
            if agent.headway.stalls < MOST_STALLS {
                ahead = Some((agent, distance));
            }
        }
    }
}

fn wait(agent: &Agent, passage: &Passage, distance: f64) -> Turn {
    let (offset, left) = (agent.position.plan - passage.mouth, passage.inward.left());
    let (before, across) = (-offset.dot(passage.inward), offset.dot(left));
    let is_within = |margin: f64| {
        (0.0..WAY_OUT + margin).contains(&before)
            && across.abs() < 2.0 * agent.radius() + WAY_OUT_GAP + margin
            && distance < 2.0 * WAY_OUT
    };
    if is_within(0.0) {
        // An agent near the middle goes to the right, as those who come out do.
        let side = if across > agent.radius() / 2.0 { 1.0 } else { -1.0 };
        Turn::Wait { distance, aside: Some(left * side) }
    } else if distance <= STOP_LINE || is_within(WAY_OUT_MARGIN) {
        Turn::Wait { distance, aside: None }
    } else {
        Turn::Approach { distance }
    }
}
