//! Chooses an agent's velocity by sampling: each candidate costs its departure from the preferred velocity, plus the
//! collisions that it leads to, the sooner and deeper the more (Moussaïd, Helbing and Theraulaz, 2011). The speed is
//! then cut to what the gap ahead allows (Tordeux, Chraibi and Seyfried, 2016). Detour's counterpart is
//! `dtObstacleAvoidanceQuery`.

use super::disc::{Class, Disc};
use super::intent::SIDESTEP_SPEED;
use super::neighbours::{Neighbour, VEHICLE_HORIZON};
use crate::crowd::body::MovingBody;
use crate::crowd::ground::{Boundary, WALL_RANGE};
use crate::geometry::{Vector, max, min};

/// The cosine and sine of each angle from the preferred direction that is tried to either side, from 6 to 180 degrees.
const TURNS: [Vector; 9] = [
    Vector::new(0.995, 0.105),
    Vector::new(0.970, 0.242),
    Vector::new(0.906, 0.423),
    Vector::new(0.766, 0.643),
    Vector::new(0.500, 0.866),
    Vector::new(0.087, 0.996),
    Vector::new(-0.423, 0.906),
    Vector::new(-0.866, 0.500),
    Vector::new(-1.0, 0.0),
];
/// The room that an agent would like to leave to another, and to a driving vehicle.
const COMFORT: f64 = 0.08;
const VEHICLE_COMFORT: f64 = 0.4;
/// The weights of a collision with one that the agent gives way to, one that gives way to the agent, and a vehicle.
const WEIGHTS: [f64; 3] = [3.0, 0.6, 15.0];
/// Collisions with agents cost at most this, which is just over a right angle. So an agent in a crush stands or
/// sidesteps, and does not turn back.
const CRUSH: f64 = 1.05;
/// The cost of walking straight into a wall.
const WALL_WEIGHT: f64 = 1.0;
/// The cost of standing for an agent that wants to walk, and of walking for one that wants to stand.
const HALT: f64 = 1.0;
const SIDESTEP: f64 = 0.3;
/// The extra cost of a turn to the left, alone and when others come the opposite way. It makes streams keep right.
const LEFT_BIAS: [f64; 2] = [0.005, 0.12];
/// The pull to the right on an agent that meets a stream. With no other cost, the agent bears 27 degrees right.
const KEEP_RIGHT: f64 = 0.5;
/// The weight of a change from the last tick's choice.
const INERTIA: f64 = 0.3;
/// The share of its speed by which an agent's swerve changes in a tick.
const AGILITY: f64 = 0.22;
/// The seconds in which an agent would close the gap to the one ahead, and the gap that it leaves.
const REACTION: f64 = 0.25;
const FOLLOWING_GAP: f64 = 0.03;
/// Those who wait for a passage leave this gap, so that those who come out can get through them.
const WAITING_GAP: f64 = 0.4;
/// An agent does not brake for another that it would only graze by this much.
const GRAZE: f64 = 0.1;
/// The speed at which an agent walks into one that has to give way, unless half its own is lower.
const PUSHING_SPEED: f64 = 0.8;

/// A disc that the agent may collide with.
#[derive(Clone, Copy, Debug)]
struct Hazard {
    offset: Vector,
    velocity: Vector,
    /// The distance between the centres at which the cost begins.
    reach: f64,
    weight: f64,
    horizon: f64,
}

impl Hazard {
    fn new(offset: Vector, velocity: Vector, reach: f64, weight: f64, horizon: f64) -> Self {
        // Keeping the present distance costs nothing, however small that is.
        Self { offset, velocity, reach: min(reach, offset.length()), weight, horizon }
    }

    #[inline]
    fn cost(&self, velocity: Vector) -> f64 {
        let closing = velocity - self.velocity;
        let approach = self.offset.dot(closing);
        if approach <= 0.0 {
            return 0.0;
        }
        let time = min(approach / closing.length_squared(), self.horizon);
        let miss = (self.offset - closing * time).length_squared();
        if miss < self.reach * self.reach { self.weight * (self.reach - miss.sqrt()) / (0.4 + 1.5 * time) } else { 0.0 }
    }
}

/// What one agent has to avoid. The lists are reused from agent to agent.
#[derive(Debug, Default)]
pub(super) struct Avoidance {
    people: Vec<Hazard>,
    vehicles: Vec<Hazard>,
    has_oncoming: bool,
}

impl Avoidance {
    /// Lists the hazards. Those in the agent's own queue are none, since the queue keeps its members apart.
    pub fn look<'a>(
        &mut self,
        own: &Disc,
        others: impl Iterator<Item = (&'a Neighbour, &'a Disc)>,
        vehicles: impl Iterator<Item = &'a MovingBody>,
    ) {
        self.people.clear();
        self.vehicles.clear();
        self.has_oncoming = false;
        for (neighbour, other) in others.filter(|(_, other)| !own.shares_queue(other)) {
            let gives_way = own.gives_way_to(other) || (neighbour.is_rival && !own.presses_on);
            if own.class == Class::Waiting && other.class >= Class::Waiting
                || own.class == Class::Standing && !gives_way
            {
                continue;
            }
            if !gives_way && other.class == Class::Walking && other.priority < own.priority {
                continue;
            }
            let (offset, reach) = (other.position.plan - own.position.plan, own.radius + other.radius + COMFORT);
            self.people.push(Hazard::new(offset, other.velocity, reach, WEIGHTS[usize::from(!gives_way)], own.horizon));
            self.has_oncoming |= offset.dot(own.preferred) > 0.0 && other.velocity.dot(own.preferred) < -0.5;
        }
        for vehicle in vehicles {
            // A row of discs stands for the vehicle.
            let ([back, front], radius) = vehicle.capsule();
            let count = ((front - back).length() / max(radius, 0.5)).ceil().min(16.0);
            self.vehicles.extend((0..=count as u32).map(|number| {
                let offset = back + (front - back) * (f64::from(number) / max(count, 1.0)) - own.position.plan;
                Hazard::new(
                    offset,
                    vehicle.velocity,
                    own.radius + radius + VEHICLE_COMFORT,
                    WEIGHTS[2],
                    VEHICLE_HORIZON,
                )
            }));
        }
    }

    /// What the collisions of a velocity cost.
    #[inline]
    pub fn danger(&self, velocity: Vector) -> f64 {
        let people = self.people.iter().map(|hazard| hazard.cost(velocity)).sum();
        min(people, CRUSH) + self.vehicles.iter().map(|hazard| hazard.cost(velocity)).fold(0.0, max)
    }

    /// The cheapest velocity. `swerve` is how the last tick's choice differed from the preferred velocity, and `danger`
    /// is that of the preferred velocity.
    pub fn choose(
        &self,
        own: &Disc,
        swerve: Vector,
        danger: f64,
        keeps_right: bool,
        boundaries: &[Boundary],
    ) -> Vector {
        let wanted = own.preferred.length();
        let speed = if self.vehicles.is_empty() {
            if keeps_right || own.is_backing_off { wanted } else { max(wanted, min(own.max_speed, SIDESTEP_SPEED)) }
        } else {
            own.max_speed
        };
        let is_standing = wanted < speed / 4.0;
        // A standing agent looks first to the side from which it is least threatened.
        let ahead = if is_standing { self.approach().left() } else { own.preferred * (1.0 / wanted) };
        let last = own.preferred + swerve;
        let inertia = |velocity: Vector| INERTIA * (velocity - last).length_squared() / (2.0 * speed * speed);
        // A route keeps clear of walls, but a retreat may lead into one.
        let wall = if own.is_backing_off { obstruction(own.position.plan, own.preferred, boundaries) } else { 0.0 };
        let mut best = (danger + inertia(own.preferred) + WALL_WEIGHT * wall, own.preferred);
        let mut consider = |velocity: Vector, departure: f64| {
            let mut cost = departure + inertia(velocity);
            if cost < best.0 {
                cost += self.danger(velocity);
            }
            if cost < best.0 {
                cost += WALL_WEIGHT * obstruction(own.position.plan, velocity, boundaries);
            }
            if cost < best.0 {
                best = (cost, velocity);
            }
        };
        let bias = LEFT_BIAS[usize::from(self.has_oncoming)];
        for turn in TURNS {
            for (side, bias) in [(-1.0, 0.0), (1.0, bias)] {
                let pull = if keeps_right { KEEP_RIGHT * side * turn.y } else { 0.0 };
                let departure = if is_standing { SIDESTEP } else { 1.0 - turn.x + bias + pull };
                consider((ahead * turn.x + ahead.left() * (side * turn.y)) * speed, departure);
            }
        }
        if !self.vehicles.is_empty() && !is_standing {
            consider(own.preferred * 0.5, HALT / 4.0);
            consider(Vector::default(), HALT / 2.0);
        }
        best.1
    }

    /// The direction from which the worst hazard to a standing agent comes.
    fn approach(&self) -> Vector {
        let costs = self.people.iter().chain(&self.vehicles).map(|it| (it.cost(Vector::default()), it.velocity));
        costs.fold((0.0, Vector::default()), |worst, next| if next.0 > worst.0 { next } else { worst }).1.unit()
    }
}

/// How much of a short walk in the direction of `velocity` the nearest wall in the way takes, from 0 to 1.
fn obstruction(place: Vector, velocity: Vector, boundaries: &[Boundary]) -> f64 {
    let direction = velocity.unit();
    let mut free = WALL_RANGE;
    for &Boundary { ends: [from, to], clearance } in boundaries {
        let (along, offset) = (to - from, place - from);
        if along.cross(offset) <= 0.0 {
            continue;
        }
        // The wall's nearest point stands for its corners, and its line for the rest.
        let corner = place.nearest_on(from, to) - place;
        let (forward, across) = (corner.dot(direction), corner.cross(direction).abs());
        if forward > 0.0 && across < 0.8 * clearance {
            free = min(free, forward - (clearance * clearance - across * across).sqrt());
        }
        let closing = -along.cross(direction);
        if closing > 0.0 {
            let distance = max(along.cross(offset) - 0.8 * clearance * along.length(), 0.0) / closing;
            if (0.0..=along.length_squared()).contains(&along.dot(offset + direction * distance)) {
                free = min(free, distance);
            }
        }
    }
    1.0 - max(free, 0.0) / WALL_RANGE
}

/// The swerve after one more tick of turning towards `wanted`.
pub(super) fn turn_towards(swerve: Vector, wanted: Vector, own: &Disc) -> Vector {
    let (change, most) = (wanted - swerve, AGILITY * max(own.preferred.length(), min(own.max_speed, SIDESTEP_SPEED)));
    if change.length_squared() <= most * most { wanted } else { swerve + change.unit() * most }
}

/// The share of `velocity` that the gaps ahead allow, and whether a member of the agent's own queue sets that share.
pub(super) fn allowed_share<'a>(
    own: &Disc,
    velocity: Vector,
    others: impl Iterator<Item = (&'a Neighbour, &'a Disc)>,
) -> (f64, bool) {
    let speed = velocity.length();
    let (direction, mut allowed) = (velocity.unit(), (speed, false));
    for (neighbour, other) in others {
        let (cosine, reach) = (neighbour.towards.dot(direction), own.radius + other.radius);
        let across = neighbour.towards.cross(direction).abs() * (neighbour.gap + reach);
        if cosine <= 0.0 || across >= reach - GRAZE {
            continue;
        }
        let is_waiting = own.class == Class::Waiting && other.class == Class::Waiting && own.stride != Some(0.0);
        let gap = neighbour.gap - if is_waiting && velocity == own.preferred { WAITING_GAP } else { FOLLOWING_GAP };
        let mut limit = max(max(other.velocity.dot(neighbour.towards), 0.0) + gap / REACTION, 0.0) / cosine;
        if other.gives_way_to(own) && (own.presses_on || !neighbour.is_rival) && !is_waiting {
            limit = max(limit, min(PUSHING_SPEED, own.max_speed / 2.0));
        }
        if limit < allowed.0 {
            allowed = (limit, own.shares_queue(other) && other.rank < own.rank);
        }
    }
    (if speed > 0.0 { allowed.0 / speed } else { 1.0 }, allowed.1)
}
