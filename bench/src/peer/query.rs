//! Detour's answers to the four questions.

use std::cell::RefCell;
use std::ptr::null_mut;

use a3dnav::Point;
use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use recastnavigation_sys::*;

use super::owned::Owned;
use super::{Vector, to_game, to_recast};
use crate::contender::{Contender, plan_distance};

const SEARCH_NODES: i32 = 65_535;
/// Room for polygons in a corridor, and for corners in a path.
const LONGEST_PATH: i32 = 2048;
const REACH: Vector = [3.0, 6.0, 3.0];
/// Detour picks from whole polygons that touch the circle, so 3DAndreas tries this often for a point inside it.
const RANDOM_TRIES: usize = 16;

thread_local! {
    /// Detour's source of random numbers is a bare function, with nowhere to keep a state.
    static RANDOM: RefCell<Pcg32> = RefCell::new(Pcg32::seed_from_u64(0));
}

extern "C" fn next_random() -> f32 {
    RANDOM.with_borrow_mut(Rng::random)
}

pub struct Peer {
    /// Points into the mesh, so it comes first and is dropped first.
    query: Owned<dtNavMeshQuery>,
    mesh: Owned<dtNavMesh>,
    filter: dtQueryFilter,
    corridor: Vec<dtPolyRef>,
    corners: Vec<Vector>,
}

impl Peer {
    pub fn new(mesh: Owned<dtNavMesh>) -> Result<Self> {
        // SAFETY: the constructor and its own destructor. The mesh is kept for as long as the query.
        let (query, filter) = unsafe {
            let query = Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
            ensure!((*query.get()).init(mesh.get(), SEARCH_NODES) == DT_SUCCESS, "Detour has no room for its nodes");
            (query, dtQueryFilter::new())
        };
        let room = LONGEST_PATH as usize;
        Ok(Self { query, mesh, filter, corridor: vec![0; room], corners: vec![[0.0; 3]; room] })
    }

    fn detour(&self) -> &dtNavMeshQuery {
        // SAFETY: it is live, and its constant methods write only to the node pools that it points at.
        unsafe { &*self.query.get() }
    }

    pub(super) fn mesh(&self) -> *mut dtNavMesh {
        self.mesh.get()
    }

    pub(super) fn snap(&self, point: Point) -> Option<(dtPolyRef, Vector)> {
        let (point, mut polygon, mut ground) = (to_recast(point), 0, [0.0; 3]);
        // SAFETY: every vector has three floats.
        unsafe {
            self.detour().findNearestPoly(
                point.as_ptr(),
                REACH.as_ptr(),
                &self.filter,
                &mut polygon,
                ground.as_mut_ptr(),
            );
        }
        (polygon != 0).then_some((polygon, ground))
    }
}

impl Contender for Peer {
    fn nearest(&mut self, point: Point) -> Option<Point> {
        self.snap(point).map(|(_, ground)| to_game(ground))
    }

    fn random(&mut self, centre: Point, distance: f32, seed: u64) -> Option<Point> {
        RANDOM.set(Pcg32::seed_from_u64(seed));
        let (start, centre) = self.snap(centre)?;
        (0..RANDOM_TRIES).find_map(|_| {
            let (mut polygon, mut point) = (0, [0.0; 3]);
            // SAFETY: every vector has three floats.
            let status = unsafe {
                let (centre, point, random) = (centre.as_ptr(), point.as_mut_ptr(), Some(next_random as _));
                self.detour().findRandomPointAroundCircle(
                    start,
                    centre,
                    distance,
                    &self.filter,
                    random,
                    &mut polygon,
                    point,
                )
            };
            let inside = plan_distance(to_game(point), to_game(centre)) <= distance;
            (status & DT_SUCCESS != 0 && inside).then(|| to_game(point))
        })
    }

    /// Does less than ours, which also snaps the end to see that it is on the floor reached.
    fn ray(&mut self, from: Point, to: Point) -> Option<Point> {
        let Some((first, start)) = self.snap(from) else { return Some(from) };
        let (end, corridor) = (to_recast(to), self.corridor.as_mut_ptr());
        let (mut fraction, mut normal, mut crossed) = (0.0, [0.0; 3], 0);
        // SAFETY: every vector has three floats, and the corridor has the room stated.
        unsafe {
            self.detour().raycast(
                first,
                start.as_ptr(),
                end.as_ptr(),
                &self.filter,
                &mut fraction,
                normal.as_mut_ptr(),
                corridor,
                &mut crossed,
                LONGEST_PATH,
            );
        }
        if fraction > 1.0 {
            return None;
        }
        let mut stop = [0, 1, 2].map(|axis| start[axis] + (end[axis] - start[axis]) * fraction);
        let (last, mut height) = (self.corridor[..crossed as usize].last().copied().unwrap_or(first), stop[1]);
        // SAFETY: the vector has three floats. On failure the height is left as it was.
        unsafe { self.detour().getPolyHeight(last, stop.as_ptr(), &mut height) };
        stop[1] = height;
        Some(to_game(stop))
    }

    fn path(&mut self, from: Point, to: Point) -> Option<f32> {
        let ((first, start), (last, goal)) = (self.snap(from)?, self.snap(to)?);
        let (start, goal) = (start.as_ptr(), goal.as_ptr());
        let (corridor, corners) = (self.corridor.as_mut_ptr(), self.corners.as_mut_ptr().cast());
        let (mut polygons, mut count) = (0, 0);
        // SAFETY: every vector has three floats, both buffers have the room stated, and the null outputs are optional.
        let status = unsafe {
            let detour = self.detour();
            detour.findPath(first, last, start, goal, &self.filter, corridor, &mut polygons, LONGEST_PATH)
                | detour.findStraightPath(
                    start,
                    goal,
                    corridor,
                    polygons,
                    corners,
                    null_mut(),
                    null_mut(),
                    &mut count,
                    LONGEST_PATH,
                    0,
                )
        };
        let legs = self.corners[..count as usize].windows(2);
        (status & (DT_FAILURE | DT_PARTIAL_RESULT | DT_BUFFER_TOO_SMALL) == 0)
            .then(|| legs.map(|leg| plan_distance(to_game(leg[0]), to_game(leg[1]))).sum())
    }
}
