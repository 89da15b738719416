//! A crowd in a scene's own coordinates, with its guarantees checked at every tick.

use std::collections::BTreeMap;

use a3dnav::{AgentReport, AgentSettings, AgentState, Body, Crowd, CrowdEvent, Id, Order, Outline};
use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};

use super::oracle::checks::{follows, keeps_clear};
use super::oracle::{Baked, Ground, SAME_FLOOR};
use super::{Scene, Site, Walker, direction};

pub const TICK: f64 = 0.05;
/// The most that two agents may overlap.
pub const MAX_OVERLAP: f64 = 0.1;

pub struct Throng {
    pub crowd: Crowd,
    pub walker: Walker,
    pub site: Site,
    pub settings: BTreeMap<Id, AgentSettings>,
    /// Each agent's report after each tick, in the world's coordinates.
    pub tracks: BTreeMap<Id, Vec<AgentReport>>,
    /// With the seconds at which each happened.
    pub events: Vec<(f64, Id, CrowdEvent)>,
    pub seconds: f64,
}

impl Throng {
    pub fn new(scene: &Scene, site: Site) -> Self {
        Self::on(scene.bake(site), site)
    }

    pub fn on(walker: Walker, site: Site) -> Self {
        let crowd = Crowd::new(&walker.overlay.borrow());
        Self {
            crowd,
            walker,
            site,
            settings: BTreeMap::new(),
            tracks: BTreeMap::new(),
            events: Vec::new(),
            seconds: 0.0,
        }
    }

    pub fn add(&mut self, position: DVec3, change: impl FnOnce(&mut AgentSettings)) -> Id {
        let (id, mut settings) = (self.walker.edit(|overlay| overlay.reserve_id()), AgentSettings::default());
        change(&mut settings);
        self.crowd.set_overlay(&self.walker.overlay.borrow());
        self.crowd.add_agent(id, self.walker.point(position), &settings).unwrap();
        self.settings.insert(id, settings);
        id
    }

    /// Adds an agent with the default settings, and sends it to a goal.
    pub fn send(&mut self, from: DVec3, to: DVec3) -> Id {
        let id = self.add(from, |_| ());
        self.go(id, to);
        id
    }

    pub fn go(&mut self, id: Id, to: DVec3) {
        self.order(id, Order::Go(self.walker.point(to)));
    }

    pub fn order(&mut self, id: Id, order: Order) {
        self.crowd.give_order(id, order).unwrap();
    }

    pub fn add_body(&mut self, position: DVec3, outline: Outline, velocity: DVec2) -> Id {
        let id = self.walker.edit(|overlay| overlay.reserve_id());
        self.set_body(id, position, outline, velocity);
        id
    }

    /// The length of a box runs along the scene's Y.
    pub fn set_body(&mut self, id: Id, position: DVec3, outline: Outline, velocity: DVec2) {
        let mut body = Body::new(self.walker.point(position), outline);
        body.velocity = direction(self.site.heading).rotate(velocity).as_vec2().to_array();
        body.heading = self.site.heading as f32;
        self.crowd.set_body(id, body).unwrap();
    }

    pub fn report(&self, id: Id) -> AgentReport {
        self.crowd.agent(id).unwrap()
    }

    pub fn position(&self, id: Id) -> DVec3 {
        self.site.to_local(self.report(id).position)
    }

    pub fn track(&self, id: Id) -> impl Iterator<Item = DVec3> {
        self.tracks[&id].iter().map(|report| self.site.to_local(report.position))
    }

    /// The times at which an agent has had an event.
    pub fn times_of(&self, id: Id, event: CrowdEvent) -> Vec<f64> {
        self.events.iter().filter(|it| (it.1, it.2) == (id, event)).map(|it| it.0).collect()
    }

    pub fn tick(&mut self) {
        self.crowd.set_overlay(&self.walker.overlay.borrow());
        self.seconds += TICK;
        let events = self.crowd.step(Crowd::TICK).unwrap();
        self.events.extend(events.iter().map(|&(id, event)| (self.seconds, id, event)));
        self.crowd.agents().for_each(|report| self.tracks.entry(report.id).or_default().push(report));
    }

    pub fn run(&mut self, seconds: f64) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.tick());
    }

    /// Runs until every agent is idle or has arrived, and returns the seconds that this took.
    pub fn finish(&mut self, most: f64) -> Result<f64> {
        self.finish_with(most, |_| ())
    }

    /// The same, with something to do before each tick.
    pub fn finish_with(&mut self, most: f64, mut before_tick: impl FnMut(&mut Self)) -> Result<f64> {
        let start = self.seconds;
        loop {
            before_tick(self);
            self.tick();
            let late: Vec<_> =
                self.crowd.agents().filter(|it| ![AgentState::Idle, AgentState::Arrived].contains(&it.state)).collect();
            let Some(first) = late.first() else { return Ok(self.seconds - start) };
            ensure!(self.seconds - start < most, "{} have not arrived after {most} s, such as {first:?}", late.len());
        }
    }

    /// Checks the whole run: every agent has kept its radius from the baked walls, its speed, and its distance from others.
    /// All agents must have been added before the first tick.
    pub fn check(&self) -> Result<()> {
        let baked = Baked::new(&self.walker.mesh);
        let place = |report: &AgentReport| Site::CENTRE.to_local(report.position);
        let is_afoot = |report: &AgentReport| report.state != AgentState::Link;
        for (id, track) in &self.tracks {
            let (own, radius) = (&self.settings[id], f64::from(self.settings[id].profile.radius));
            for pair in
                track.windows(2).filter(|pair| pair[0].position != pair[1].position && pair.iter().all(is_afoot))
            {
                let ([from, to], slack) = ([&pair[0], &pair[1]].map(place), 0.005 + 2.0 * baked.rounding);
                let (length, clearance) = (from.truncate().distance(to.truncate()), baked.walls().clearance(to));
                ensure!(clearance >= radius - slack, "agent {id} is {clearance:.3} m from a wall at {to:.3}");
                // A straight line between two ticks cuts the corners that the agent has walked round.
                keeps_clear(&baked, &[from, to], (radius - length / 2.0).max(0.0), slack)?;
                ensure!(
                    length <= 1.15 * f64::from(own.speed) * TICK + slack,
                    "agent {id} moves {length:.3} m at {to:.3}"
                );
                follows(&baked, &[to, to], 0.5)?;
            }
            for (other, others) in self.tracks.range(..id) {
                let profile = &self.settings[other].profile;
                let pairs = track
                    .iter()
                    .zip(others)
                    .filter(|pair| profile.world == own.profile.world && is_afoot(pair.0) && is_afoot(pair.1));
                for (a, b) in pairs.map(|(a, b)| (place(a), place(b))).filter(|(a, b)| (a.z - b.z).abs() < SAME_FLOOR) {
                    let overlap = radius + f64::from(profile.radius) - a.truncate().distance(b.truncate());
                    ensure!(overlap < MAX_OVERLAP, "agents {other} and {id} overlap by {overlap:.3} m at {a:.3}");
                }
            }
        }
        Ok(())
    }

    /// How often an agent turns about from one tenth of a second to the next, for each agent and minute.
    pub fn jitter(&self) -> f64 {
        let reversals = |&id: &Id| {
            let places: Vec<_> = self.track(id).step_by(2).map(DVec3::truncate).collect();
            let moves = places.windows(3).map(|it| [it[1] - it[0], it[2] - it[1]]);
            moves.filter(|[a, b]| a.length().min(b.length()) > 0.03 && a.normalize().dot(b.normalize()) < -0.5).count()
        };
        self.tracks.keys().map(reversals).sum::<usize>() as f64 / self.tracks.len() as f64 / (self.seconds / 60.0)
    }
}
