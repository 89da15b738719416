//! Our crowd beside DetourCrowd: the same agents, with the same goals, in the same quarters of the city.

use std::sync::Arc;

use a3dnav::{AgentSettings, Id, Mesh, Order, Point};
use anyhow::Result;

use crate::contender::{Contender, plan_distance};
use crate::measure::{Timing, once};
use crate::ours::Ours;
use crate::peer::{Peer, PeerCrowd};
use crate::report::{Table, judged};
use crate::scene::Scene;
use crate::targets;
use crate::workload::{MIDDLING, Workload};

pub const RADIUS: f32 = 0.35;
pub const SPEED: f32 = 3.0;
const COUNTS: [usize; 3] = [100, 500, 1000];
/// The agents are strewn over a square of this many metres, at each of so many sites.
const SIDE: f32 = 200.0;
const SITES: usize = 3;
/// DetourCrowd too spreads a burst of searches over many updates.
const SEARCHES_IN_A_TICK: usize = 32;
const SECONDS: u32 = 60;
/// An errand is done this near to its goal. A member of a horde has arrived this near to its target.
const ARRIVAL: [f32; 2] = [1.0, 15.0];
/// Two agents overlap when their centres are nearer than this.
const OVERLAP: f32 = 2.0 * RADIUS - 0.1;

/// What both crowds can do. Agents are numbered from 0.
pub trait Crowd {
    fn send(&mut self, agent: usize, goal: Point) -> Result<()>;
    fn step(&mut self, tenths: u32) -> Result<()>;
    fn positions(&self) -> Vec<Point>;
}

impl Crowd for a3dnav::Crowd {
    fn send(&mut self, agent: usize, goal: Point) -> Result<()> {
        Ok(self.give_order(Id(agent as u32), Order::Go(goal))?)
    }

    fn step(&mut self, tenths: u32) -> Result<()> {
        Ok(self.step(tenths as f32 / 10.0).map(drop)?)
    }

    fn positions(&self) -> Vec<Point> {
        self.agents().map(|agent| agent.position).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Scenario {
    /// Each agent goes from one random place to the next.
    Errands,
    /// All go to one of three places.
    Horde,
}

#[derive(Default)]
struct Tally {
    /// The processor seconds of each tenth of a second.
    times: Vec<f64>,
    arrivals: usize,
    /// How many agents overlapped another, and how many were looked at, summed over each second.
    overlaps: [usize; 2],
}

/// Prints nothing for a crowd that the scene is too small to hold.
pub fn measure(scene: &Scene, mesh: &Arc<Mesh>, workload: &Workload, peer: &mut Peer, most: usize) -> Result<()> {
    let (mut ours, mut sites) = (Ours::new(mesh), Vec::new());
    let mut counts = COUNTS.map(|count| count.min(most)).to_vec();
    counts.dedup();
    let largest = counts[counts.len() - 1];
    for [centre, _] in workload.walks(&MIDDLING, 4 * SITES, &mut ours, peer) {
        let [x, y] = [centre.x, centre.y].map(|middle| middle - SIDE / 2.0);
        let mut spots: Vec<Point> = Vec::new();
        for spot in
            Workload::new(&scene.world, Some([x, y, x + SIDE, y + SIDE]), 1)?.spots(5 * largest, &mut ours, peer)
        {
            let is_wanted = (x..x + SIDE).contains(&spot.x) && (y..y + SIDE).contains(&spot.y) && spots.len() < largest;
            let is_apart = || spots.iter().all(|other| other.distance(spot) > 1.5);
            if is_wanted && is_apart() && ours.query().reachable(centre, spot)? && peer.path(centre, spot).is_some() {
                spots.push(spot);
            }
        }
        sites.extend((spots.len() == largest).then_some((centre, spots)));
        if sites.len() == SITES {
            break;
        }
    }
    let columns = ["a3dnav, ms a second", "Worst tenth", "DetourCrowd", "Worst tenth", "Ratio"];
    let counted = ["Arrivals", "DetourCrowd's", "Overlapping, %", "DetourCrowd's"];
    let mut table = Table::new(&[&["Crowd"][..], &columns, &counted].concat());
    for (scenario, is_packed, name) in [
        (Scenario::Errands, false, "on errands"),
        (Scenario::Errands, true, "on errands, as dense as the most"),
        (Scenario::Horde, false, "in three hordes"),
    ] {
        for count in counts.iter().copied().filter(|&count| !sites.is_empty() && (!is_packed || count < largest)) {
            let mut tallies = [Tally::default(), Tally::default()];
            for (centre, spots) in &sites {
                let spots = &if is_packed { nearest(spots, *centre, count) } else { spots.clone() };
                let (mut crowd, mut settings) = (a3dnav::Crowd::new(&ours.overlay), AgentSettings::default());
                (settings.profile.radius, settings.speed) = (RADIUS, SPEED);
                crowd.limit_searches(SEARCHES_IN_A_TICK);
                (0..).zip(&spots[..count]).try_for_each(|(id, &start)| crowd.add_agent(Id(id), start, &settings))?;
                run(&mut crowd, scenario, spots, &mut tallies[0])?;
                run(&mut PeerCrowd::new(peer, &spots[..count])?, scenario, spots, &mut tallies[1])?;
            }
            let [(our_time, our_worst), (their_time, their_worst)] =
                tallies.each_ref().map(|Tally { times, .. }| {
                    (1e4 * times.iter().sum::<f64>() / times.len() as f64, 1e3 * Timing::of(times.clone()).worst)
                });
            let times = [our_time, our_worst, their_time, their_worst].map(|time| format!("{time:.1}"));
            let arrivals = tallies.each_ref().map(|tally| tally.arrivals.to_string());
            let overlaps =
                tallies.map(|Tally { overlaps: [some, all], .. }| format!("{:.2}", 100.0 * some as f64 / all as f64));
            let cells = times
                .into_iter()
                .chain([judged(our_time / their_time, targets::CROWD)])
                .chain(arrivals)
                .chain(overlaps);
            table.cells(&format!("{count} {name}"), cells);
        }
    }
    Ok(())
}

/// The spots nearest to a centre, in their order.
fn nearest(spots: &[Point], centre: Point, count: usize) -> Vec<Point> {
    let mut indices: Vec<_> = (0..spots.len()).collect();
    indices.sort_by(|&a, &b| plan_distance(spots[a], centre).total_cmp(&plan_distance(spots[b], centre)));
    indices[..count].sort_unstable();
    indices[..count].iter().map(|&index| spots[index]).collect()
}

fn run(crowd: &mut dyn Crowd, scenario: Scenario, spots: &[Point], tally: &mut Tally) -> Result<()> {
    let goal = |agent: usize, errand: usize| match scenario {
        Scenario::Errands => spots[(agent + 1 + 97 * errand + spots.len() / 2) % spots.len()],
        Scenario::Horde => spots[agent % 3],
    };
    let is_within = |range: f32, a: Point, b: Point| plan_distance(a, b) < range && (a.z - b.z).abs() < range.max(2.0);
    let mut errands = vec![0; crowd.positions().len()];
    let mut due: Vec<_> = (0..errands.len()).collect();
    for tenth in 1..=10 * SECONDS {
        let (result, seconds) = once(|| {
            due.drain(..).try_for_each(|agent| crowd.send(agent, goal(agent, errands[agent])))?;
            crowd.step(1)
        });
        result?;
        tally.times.push(seconds);
        let mut positions = crowd.positions();
        let there =
            |range| (0..positions.len()).filter(|&it| is_within(range, positions[it], goal(it, errands[it]))).collect();
        match scenario {
            Scenario::Errands => due = there(ARRIVAL[0]),
            Scenario::Horde if tenth == 10 * SECONDS => due = there(ARRIVAL[1]),
            Scenario::Horde => {}
        }
        tally.arrivals += due.len();
        due.iter().for_each(|&agent| errands[agent] += 1);
        if tenth % 10 == 0 {
            positions.sort_by(|a, b| a.x.total_cmp(&b.x));
            let overlaps = |&(index, own): &(usize, &Point)| {
                let is_near = |other: &&Point| (other.x - own.x).abs() < OVERLAP;
                let mut near = positions[..index]
                    .iter()
                    .rev()
                    .take_while(is_near)
                    .chain(positions[index + 1..].iter().take_while(is_near));
                near.any(|&other| plan_distance(*own, other) < OVERLAP && (own.z - other.z).abs() < 1.0)
            };
            tally.overlaps[0] += positions.iter().enumerate().filter(overlaps).count();
            tally.overlaps[1] += positions.len();
        }
    }
    Ok(())
}
