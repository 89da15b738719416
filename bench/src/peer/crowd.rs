//! DetourCrowd, with the settings that RecastDemo starts with: every steering option but separation, and the best of its
//! four qualities of avoidance.

use std::ptr::null_mut;

use a3dnav::Point;
use anyhow::{Context, Result, ensure};
use recastnavigation_sys::*;

use super::owned::Owned;
use super::query::Peer;
use super::to_game;
use crate::crowds::{Crowd, RADIUS, SPEED};

const UPDATES_A_SECOND: u32 = 30;
/// Anticipate turns, avoid obstacles, optimise visibility and optimise topology.
const UPDATE_FLAGS: u8 = 1 | 2 | 8 | 16;

pub struct PeerCrowd<'a> {
    crowd: Owned<dtCrowd>,
    /// Owns the mesh that the crowd points into.
    peer: &'a Peer,
}

impl<'a> PeerCrowd<'a> {
    pub fn new(peer: &'a Peer, starts: &[Point]) -> Result<Self> {
        let settings = dtCrowdAgentParams {
            radius: RADIUS,
            height: 1.8,
            maxAcceleration: 8.0,
            maxSpeed: SPEED,
            collisionQueryRange: 12.0 * RADIUS,
            pathOptimizationRange: 30.0 * RADIUS,
            separationWeight: 2.0,
            updateFlags: UPDATE_FLAGS,
            obstacleAvoidanceType: 0,
            queryFilterType: 0,
            userData: null_mut(),
        };
        // SAFETY: the constructor and its own destructor. The mesh outlives the crowd, and every vector has three floats.
        unsafe {
            let owned = Owned::new(dtAllocCrowd(), dtFreeCrowd);
            let crowd = &mut *owned.get();
            ensure!(crowd.init(starts.len() as i32, RADIUS, peer.mesh()), "DetourCrowd has no room for its agents");
            let usual = *crowd.getObstacleAvoidanceParams(0);
            let best = dtObstacleAvoidanceParams {
                velBias: 0.5,
                adaptiveDivs: 7,
                adaptiveRings: 3,
                adaptiveDepth: 3,
                ..usual
            };
            crowd.setObstacleAvoidanceParams(0, &best);
            for &start in starts {
                let (_, ground) = peer.snap(start).context("an agent is off Detour's mesh")?;
                ensure!(crowd.addAgent(ground.as_ptr(), &settings) >= 0, "DetourCrowd refuses an agent");
            }
            Ok(Self { crowd: owned, peer })
        }
    }
}

impl Crowd for PeerCrowd<'_> {
    fn send(&mut self, agent: usize, goal: Point) -> Result<()> {
        let (polygon, ground) = self.peer.snap(goal).context("a goal is off Detour's mesh")?;
        // SAFETY: the crowd is live and checks the index, and the vector has three floats.
        let is_known = unsafe { (*self.crowd.get()).requestMoveTarget(agent as i32, polygon, ground.as_ptr()) };
        ensure!(is_known, "no such agent");
        Ok(())
    }

    fn step(&mut self, tenths: u32) -> Result<()> {
        for _ in 0..tenths * UPDATES_A_SECOND / 10 {
            // SAFETY: the crowd is live, and the record for debugging is optional.
            unsafe { (*self.crowd.get()).update(1.0 / UPDATES_A_SECOND as f32, null_mut()) };
        }
        Ok(())
    }

    fn positions(&self) -> Vec<Point> {
        // SAFETY: the crowd is live, and has as many agents as it has room for.
        unsafe {
            let crowd = &mut *self.crowd.get();
            (0..crowd.getAgentCount()).map(|agent| to_game((*crowd.getAgent(agent)).npos)).collect()
        }
    }
}
