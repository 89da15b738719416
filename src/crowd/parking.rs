//! Parked vehicles, which become obstacles of the crowd's own overlay once a walking agent comes near.
//!
//! Avoidance alone would lead into the corner between two cars. Carving only the vehicles that agents meet keeps the
//! rest of the map on the tiles and tables that the caller's overlay has.

use std::collections::BTreeMap;

use super::body::MovingBody;
use super::clock::{Ticks, ticks};
use super::report::Blocker;
use crate::member::{Id, Shape};
use crate::overlay::Overlay;

/// A vehicle is parked once it has stood for this long.
const PARKING_TIME: Ticks = ticks(1.0);
/// A vehicle stops being an obstacle when no agent with an order has been near it for this long.
const MEMORY: Ticks = ticks(60.0);

#[derive(Clone, Copy, Debug)]
struct Parked {
    /// The obstacle's id, which is above those of baked links.
    obstacle: Id,
    shape: Shape,
    world: i32,
    met_at: Ticks,
}

/// The vehicles that are obstacles, by the ids of their bodies.
#[derive(Debug, Default)]
pub(super) struct Parking {
    vehicles: BTreeMap<Id, Parked>,
    count: u32,
}

impl Parking {
    /// Notes that an agent with an order is near a vehicle.
    pub fn meet(&mut self, id: Id, vehicle: &MovingBody, now: Ticks, overlay: &mut Overlay) {
        if let Some(parked) = self.vehicles.get_mut(&id) {
            parked.met_at = now;
        } else if let Some((_, shape)) = vehicle.rest().filter(|&(since, _)| now >= since + PARKING_TIME) {
            self.count = (self.count + 1) % Id::BAKED;
            let parked = Parked { obstacle: Id(u32::MAX - self.count), shape, world: vehicle.world(), met_at: now };
            parked.add_to(overlay);
            self.vehicles.insert(id, parked);
        }
    }

    /// Removes the obstacles of the vehicles that have left.
    pub fn release(&mut self, bodies: &BTreeMap<Id, MovingBody>, overlay: &mut Overlay) {
        self.remove_where(overlay, |id, parked| {
            let place = bodies.get(id).and_then(|body| Some((body.world(), body.rest()?.1)));
            place != Some((parked.world, parked.shape))
        });
    }

    /// Removes the obstacles of the vehicles that nobody meets any more. Returns whether there were any.
    pub fn forget(&mut self, now: Ticks, overlay: &mut Overlay) -> bool {
        self.remove_where(overlay, |_, parked| now >= parked.met_at + MEMORY) > 0
    }

    fn remove_where(&mut self, overlay: &mut Overlay, test: impl Fn(&Id, &Parked) -> bool) -> usize {
        let removed = self.vehicles.extract_if(.., |id, parked| test(id, parked));
        removed.map(|(_, parked)| overlay.remove(parked.obstacle)).count()
    }

    /// The caller's overlay with the parked vehicles.
    pub fn lay_over(&self, bare: &Overlay) -> Overlay {
        let mut overlay = bare.clone();
        self.vehicles.values().for_each(|parked| parked.add_to(&mut overlay));
        overlay
    }

    /// What an obstacle of the crowd's overlay is to the caller.
    pub fn blocker(&self, obstacle: Id) -> Blocker {
        let vehicle = self.vehicles.iter().find(|(_, parked)| parked.obstacle == obstacle);
        vehicle.map_or(Blocker::Obstacle(obstacle), |(&body, _)| Blocker::Body(body))
    }
}

impl Parked {
    /// A vehicle that the overlay refuses, on a tile that is full of shapes, is left to avoidance.
    fn add_to(&self, overlay: &mut Overlay) {
        _ = overlay.add_obstacle_as(self.obstacle, self.shape, self.world);
    }
}
