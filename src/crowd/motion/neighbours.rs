//! Who is near whom. An agent that stands with nobody moving near it is asleep, and has no neighbours.

use std::ops::Range;

use super::disc::{Class, Disc};
use super::grid::{Grid, square};
use crate::crowd::agent::Agent;
use crate::crowd::context::Context;
use crate::geometry::Vector;
use crate::member::Id;

/// Six equal discs can touch one, so this many include all that an agent can reach in a tick.
const MAX_NEIGHBOURS: usize = 10;
/// An agent sees others that it would reach in this many seconds, within the limits of [`SIGHT`].
const SIGHT_TIME: f64 = 1.7;
const SIGHT: [f64; 2] = [2.0, 5.0];
/// An agent that is awake wakes those that are this near, since it may be pushed into them.
pub(super) const TOUCHING: f64 = 0.15;
/// The seconds ahead for which a driving vehicle is dodged.
pub(super) const VEHICLE_HORIZON: f64 = 3.0;
/// Agents this near to a vehicle or to its way take notice of it, but no farther along that way than the second.
const VEHICLE_RANGE: [f64; 2] = [5.0, 150.0];

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbour {
    pub index: usize,
    /// The room between the two discs.
    pub gap: f64,
    /// The unit vector towards the neighbour.
    pub towards: Vector,
    /// Whether the neighbour stands for the same goal as the agent, and so makes no way for the agent.
    pub is_rival: bool,
}

#[derive(Debug, Default)]
pub(super) struct Neighbours {
    lists: Vec<Neighbour>,
    /// For each agent, its part of `lists`, nearest first. `None` for an agent that is asleep.
    ranges: Vec<Option<Range<usize>>>,
    /// The index of an agent and the id of a vehicle near it. Sorted.
    vehicles: Vec<(usize, Id)>,
}

impl Neighbours {
    pub fn of(&self, agent: usize) -> &[Neighbour] {
        self.ranges[agent].clone().map_or(&[], |range| &self.lists[range])
    }

    pub fn is_awake(&self, index: usize) -> bool {
        self.ranges.get(index).is_some_and(Option::is_some)
    }

    pub fn agent_count(&self) -> usize {
        self.ranges.len()
    }

    /// Whether an agent stands for the goal that a neighbour is going to, and so makes no way for that neighbour.
    pub fn is_rival_of(&self, agent: usize, neighbour: &Neighbour) -> bool {
        self.is_awake(neighbour.index)
            && self.of(neighbour.index).iter().any(|back| back.index == agent && back.is_rival)
    }

    pub fn vehicles_near(&self, agent: usize) -> impl Iterator<Item = Id> {
        let first = self.vehicles.partition_point(|entry| entry.0 < agent);
        self.vehicles[first..].iter().take_while(move |entry| entry.0 == agent).map(|entry| entry.1)
    }

    pub fn vehicles(&self) -> &[(usize, Id)] {
        &self.vehicles
    }

    pub fn find(&mut self, agents: &[Agent], discs: &[Disc], grid: &Grid, context: &Context) {
        self.lists.clear();
        self.ranges.clear();
        self.ranges.resize(agents.len(), None);
        let is_moving = |disc: &Disc| disc.velocity != Vector::default() || disc.preferred != Vector::default();
        let is_stirring = |index: usize| {
            is_moving(&discs[index]) || agents.get(index).is_some_and(|it| it.is_restless || it.retreat.is_some())
        };
        let mut waking = self.find_vehicles(agents.len(), discs, grid, context);
        waking.extend((0..discs.len()).filter(|&index| {
            is_stirring(index) || discs[index].class < Class::Waiting && discs[index].class != Class::Fixed
        }));
        waking.extend((agents.len()..discs.len()).filter(|&body| !is_moving(&discs[body])));
        while let Some(index) = waking.pop() {
            if self.is_awake(index) {
                continue;
            }
            let first = self.lists.len();
            self.gather(index, agents, discs, grid);
            let reach = if is_stirring(index) {
                f64::INFINITY
            } else if index < agents.len() {
                TOUCHING
            } else {
                0.0
            };
            let woken = self.lists[first..].iter().filter(|it| it.index < agents.len() && it.gap < reach);
            waking.extend(woken.map(|it| it.index).filter(|&other| self.ranges[other].is_none()));
            if let Some(range) = self.ranges.get_mut(index) {
                *range = Some(first..self.lists.len());
            }
        }
    }

    /// Appends the nearest discs on the same floor to the lists.
    fn gather(&mut self, index: usize, agents: &[Agent], discs: &[Disc], grid: &Grid) {
        let own = &discs[index];
        let range = own.radius
            + grid.max_radius
            + (SIGHT_TIME * own.velocity.length().max(own.preferred.length())).clamp(SIGHT[0], SIGHT[1]);
        let (mut nearest, mut count) = ([(range * range, usize::MAX); MAX_NEIGHBOURS], 0);
        grid.visit(own.world, square(own.position.plan, range), |other, position| {
            let entry = ((position.plan - own.position.plan).length_squared(), other);
            if entry < nearest[MAX_NEIGHBOURS - 1] && other != index && position.is_level_with(own.position) {
                count = MAX_NEIGHBOURS.min(count + 1);
                let mut place = count - 1;
                while place > 0 && entry < nearest[place - 1] {
                    nearest[place] = nearest[place - 1];
                    place -= 1;
                }
                nearest[place] = entry;
            }
        });
        self.lists.extend(nearest[..count].iter().map(|&(squared, other)| {
            let (offset, distance) = (discs[other].position.plan - own.position.plan, squared.sqrt());
            let towards = if distance > 1e-6 { offset * (1.0 / distance) } else { parting(index, other) };
            let is_rival = discs[other].class == Class::Standing
                && own.class != Class::Standing
                && agents.get(index).is_some_and(|agent| agents[other].stands_for_goal_of(agent));
            Neighbour { index: other, gap: distance - own.radius - discs[other].radius, towards, is_rival }
        }));
    }

    /// Pairs vehicles with the agents near them or near their way. Returns the agents that a vehicle wakes.
    fn find_vehicles(&mut self, agent_count: usize, discs: &[Disc], grid: &Grid, context: &Context) -> Vec<usize> {
        let mut woken = Vec::new();
        self.vehicles.clear();
        for (&id, vehicle) in context.bodies.iter().filter(|(_, body)| body.is_vehicle()) {
            let (from, reach) = (vehicle.position.plan, vehicle.outer_radius() + VEHICLE_RANGE[0]);
            let to =
                from + vehicle.velocity.unit() * (vehicle.velocity.length() * VEHICLE_HORIZON).min(VEHICLE_RANGE[1]);
            let [low, high] = [f64::min, f64::max].map(|pick| Vector::new(pick(from.x, to.x), pick(from.y, to.y)));
            grid.visit(vehicle.world(), [square(low, reach)[0], square(high, reach)[1]], |index, position| {
                if index < agent_count
                    && vehicle.meets_floor_of(position)
                    && position.plan.is_near(from, to, reach * reach)
                {
                    self.vehicles.push((index, id));
                    if vehicle.rest().is_none() || vehicle.distance_to(position.plan).0 < discs[index].radius - TOUCHING
                    {
                        woken.push(index);
                    }
                }
            });
        }
        self.vehicles.sort_unstable();
        woken
    }
}

/// The direction in which one of two discs with the same centre lies from the other. Pairs differ, so a heap spreads.
fn parting(own: usize, other: usize) -> Vector {
    const GOLDEN_ANGLE: f64 = 2.399_963;
    let angle = GOLDEN_ANGLE * own.max(other) as f64;
    Vector::new(libm::cos(angle), libm::sin(angle)) * if own < other { 1.0 } else { -1.0 }
}
