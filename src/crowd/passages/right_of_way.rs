//! Gives each passage to one direction at a time.
//!
//! An agent is admitted to all the lanes of its passage at once, so no two agents wait for each other's lanes. One
//! direction keeps a passage until its stream ends or the other has waited too long. Then all who have been waiting go
//! before any who come later, because every change of direction wastes the time that the passage takes to clear.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::crowd::agent::Agent;
use crate::crowd::clock::{Ticks, ticks};
use crate::crowd::passage::{Lane, Right};

/// Agents within this distance of a passage queue for it.
pub(super) const QUEUE_RANGE: f64 = 9.0;
/// An agent is admitted within this distance of the entry, plus what it walks in [`ADMISSION_TIME`] seconds.
const ADMISSION_RANGE: f64 = 1.5;
const ADMISSION_TIME: f64 = 0.2;
/// An agent that has waited this long stops further agents from being admitted the other way.
const LONGEST_WAIT: Ticks = ticks(10.0);
/// An agent that has stalled outside its passage for this many periods loses its right, so that the other direction can try.
const MOST_STALLS: u32 = 6;

/// How strongly an agent keeps those of its own priority from being admitted the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// The agent has not waited long, and stops nobody.
    Patient,
    /// The agent stops those who have come since the turn of their direction began.
    Overdue,
    /// The agent's turn has come, or the agent is already inside. It stops everybody.
    Firm,
}

pub(in crate::crowd) fn grant_rights(agents: &mut [Agent], now: Ticks) {
    let (mut held, mut applicants) = (BTreeSet::new(), Vec::new());
    // For each lane whose direction has the turn, when that began.
    let mut turns: BTreeMap<Lane, Ticks> = BTreeMap::new();
    for (index, agent) in agents.iter_mut().enumerate() {
        let remaining = agent.remaining();
        let Some(passage) = &mut agent.passage else { continue };
        if agent.headway.stalls >= MOST_STALLS
            && remaining > passage.entry
            && !matches!(passage.right, Right::Opposed(_))
        {
            passage.right = Right::Unopposed;
        }
        if matches!(passage.right, Right::Admitted | Right::Due(_)) {
            raise(&mut turns, &passage.lanes, passage.turn_began);
        }
        let since = match passage.right {
            Right::Admitted => {
                held.extend(passage.lanes.iter().copied());
                continue;
            }
            Right::Opposed(since) | Right::Due(since) => since,
            Right::Unopposed => now,
        };
        // One that has been pushed out of range keeps its place.
        if remaining - passage.entry <= QUEUE_RANGE || passage.right != Right::Unopposed {
            applicants.push((Reverse(agent.settings.priority), since, index, remaining - passage.entry));
        }
    }
    applicants.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(a.3.total_cmp(&b.3)).then(a.2.cmp(&b.2)));

    // For each lane that is waited for, the strongest claim, with the priority of its agent.
    let mut claims: BTreeMap<Lane, (i32, Claim)> = BTreeMap::new();
    for (Reverse(priority), since, index, distance) in applicants {
        let range = ADMISSION_RANGE + ADMISSION_TIME * agents[index].speed();
        let Some(passage) = &mut agents[index].passage else { continue };
        passage.turn_began = passage.lanes.iter().filter_map(|lane| turns.get(lane).copied()).max().unwrap_or(now);
        let is_of_turn = passage.lanes.iter().any(|lane| turns.contains_key(lane)) && since < passage.turn_began;
        let ignored = (priority, if is_of_turn { Claim::Overdue } else { Claim::Patient });
        let is_opposed = passage
            .lanes
            .iter()
            .map(|lane| lane.opposite())
            .any(|lane| held.contains(&lane) || claims.get(&lane).is_some_and(|&claim| claim > ignored));
        passage.right = match passage.right {
            _ if is_opposed => Right::Opposed(since),
            _ if distance <= range => Right::Admitted,
            Right::Unopposed => continue,
            _ => Right::Due(since),
        };
        if passage.right == Right::Admitted {
            held.extend(passage.lanes.iter().copied());
            continue;
        }
        let claim = match is_opposed && distance > 0.0 {
            false => Claim::Firm,
            true if now >= since + LONGEST_WAIT => Claim::Overdue,
            true => Claim::Patient,
        };
        raise(&mut claims, &passage.lanes, (priority, claim));
    }
}

/// Raises the value of each of some lanes to at least `value`.
fn raise<T: Copy + Ord>(values: &mut BTreeMap<Lane, T>, lanes: &[Lane], value: T) {
    for &lane in lanes {
        values.entry(lane).and_modify(|known| *known = value.max(*known)).or_insert(value);
    }
}
