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

pub(in crate::crowd) fn grant_rights(agents: &mut [Agent], now: Ticks) {
    let (mut held, mut applicants) = (BTreeSet::new(), Vec::new());
    for (index, agent) in agents.iter_mut().enumerate() {
        let remaining = agent.remaining();
        let Some(passage) = &mut agent.passage else { continue };
        if agent.headway.stalls >= MOST_STALLS
            && remaining > passage.entry
            && !matches!(passage.right, Right::Opposed(_))
        {
            passage.right = Right::Unopposed;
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

    // For each lane that is waited for, the priority below which agents are not admitted the other way.
    let mut claims: BTreeMap<Lane, i64> = BTreeMap::new();
    for (Reverse(priority), since, index, distance) in applicants {
        let range = ADMISSION_RANGE + ADMISSION_TIME * agents[index].speed();
        let Some(passage) = &mut agents[index].passage else { continue };
        let is_opposed = passage
            .lanes
            .iter()
            .map(|lane| lane.opposite())
            .any(|lane| held.contains(&lane) || claims.get(&lane).is_some_and(|&claim| claim > priority.into()));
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
        // An agent that is already inside is in the way of the other direction, so its wait is soon too long.
        let claim = i64::from(priority) + i64::from(!is_opposed || distance <= 0.0 || now >= since + LONGEST_WAIT);
        for &lane in &passage.lanes {
            claims.entry(lane).and_modify(|known| *known = claim.max(*known)).or_insert(claim);
        }
    }
}
