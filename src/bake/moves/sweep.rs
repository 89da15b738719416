//! Sweeps the walker's body over a stretch, and keeps the parts where it meets nothing.
//!
//! The body rises behind one brink to just above the crest, crosses, and comes down behind the other. Swept along the
//! whole stretch, that makes three convex volumes, to which each face is clipped (Sutherland and Hodgman, 1974). What is
//! left of a face blocks an interval of the stretch. The clear width and depth are kept, so the result serves any radius.

use super::collision::{Surface, Triangle};
use super::limits::{LANDING, Limits};
use super::stretch::{Line, Stretch};
use crate::geometry::{Vector3, max, min};
use crate::mesh::{BRINK_MARGIN, CREST_CLEARANCE, Hurdle};
use crate::settings::JUMP_RISE;

/// What lies nearer to a brink than this blocks the move. What lies farther limits the walker's radius.
const MIN_DEPTH: f64 = 0.9;
const MARGIN: f64 = BRINK_MARGIN;
/// A shorter stretch has too uncertain a direction.
const MIN_LENGTH: f64 = 0.2;

/// A part of a stretch over which the body meets nothing.
pub(super) struct Opening {
    pub ends: [f64; 2],
    /// How far the clear space runs on beyond each end.
    pub rooms: [f64; 2],
    /// How far the clear space runs back from the near and the far brink.
    pub depths: [f64; 2],
}

/// The points whose dot product with `normal` is at least `offset`.
#[derive(Clone, Copy)]
struct HalfSpace {
    normal: Vector3,
    offset: f64,
}

impl HalfSpace {
    /// The points whose Y, or whose Z, lies between two lines.
    fn between(axis: Vector3, [low, high]: [Line; 2]) -> [Self; 2] {
        [(low, 1.0), (high, -1.0)].map(|(line, sign)| Self {
            normal: Vector3 { x: -line.slope, ..axis } * sign,
            offset: line.at_start * sign,
        })
    }

    #[inline]
    fn depth(&self, point: Vector3) -> f64 {
        self.normal.dot(point) - self.offset
    }
}

/// A convex volume that is endless along the edge.
struct Volume([[HalfSpace; 2]; 2]);

impl Volume {
    fn new(y: [Line; 2], z: [Line; 2]) -> Self {
        Self([HalfSpace::between(Vector3::new(0.0, 0.0, 1.0), z), HalfSpace::between(Vector3::new(0.0, 1.0, 0.0), y)])
    }

    /// The least and greatest X of the part of a triangle within the volume, and the least `measure` of that part.
    #[inline]
    fn clip(&self, triangle: &[Vector3; 3], measure: impl Fn(Vector3) -> f64) -> Option<([f64; 2], f64)> {
        let sides = self.0.as_flattened();
        if sides.iter().any(|side| triangle.iter().all(|&corner| side.depth(corner) <= 0.0)) {
            return None;
        }
        // Each side adds at most one corner to a convex polygon, and rounding may dent that polygon.
        let (mut corners, mut count) = ([triangle[0]; 16], 3);
        corners[..3].copy_from_slice(triangle);
        for side in sides {
            let (before, mut kept) = (corners, 0);
            for (index, &from) in before[..count].iter().enumerate() {
                let to = before[(index + 1) % count];
                let (here, there) = (side.depth(from), side.depth(to));
                let cut = ((here > 0.0) != (there > 0.0)).then(|| from + (to - from) * (here / (here - there)));
                for corner in (here > 0.0).then_some(from).into_iter().chain(cut) {
                    corners[kept] = corner;
                    kept += 1;
                }
            }
            count = kept;
        }
        let least = |measure: &dyn Fn(Vector3) -> f64| corners[..count].iter().map(|&it| measure(it)).reduce(min);
        Some(([least(&|corner| corner.x)?, -least(&|corner| -corner.x)?], least(&measure)?))
    }
}

#[derive(Default)]
pub(super) struct Sweep {
    /// The intervals along the edge that faces block.
    blocked: Vec<[f64; 2]>,
    /// The faces that only limit the radius: their interval, the brink that they lie behind, and how far.
    overhead: Vec<([f64; 2], usize, f64)>,
}

impl Sweep {
    pub fn openings(&mut self, stretch: &Stretch, triangles: &[Triangle], limits: &Limits) -> Vec<Opening> {
        let [first, last] = stretch.ends;
        let room = limits.max_radius + MARGIN;
        self.find_contacts(stretch, triangles, limits, [first - room, last + room]);
        self.blocked.push([last + room; 2]);
        self.blocked.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut openings, mut clear_from) = (Vec::new(), first - room);
        for &[start, end] in &self.blocked {
            let clear = [clear_from + MARGIN, start - MARGIN];
            let ends = [max(clear[0], first), min(clear[1], last)];
            clear_from = max(clear_from, end);
            if ends[1] - ends[0] >= MIN_LENGTH && clear[1] - clear[0] >= min(LANDING, 2.0 * limits.max_radius) {
                let mut depths = [limits.depth; 2];
                for &(_, brink, depth) in self.overhead.iter().filter(|(x, ..)| x[0] < clear[1] && x[1] > clear[0]) {
                    depths[brink] = min(depths[brink], depth - MARGIN);
                }
                openings.push(Opening { ends, rooms: [ends[0] - clear[0], clear[1] - ends[1]], depths });
            }
        }
        openings
    }

    fn find_contacts(&mut self, stretch: &Stretch, triangles: &[Triangle], limits: &Limits, [first, last]: [f64; 2]) {
        self.blocked.clear();
        self.overhead.clear();
        let brinks = [Line { at_start: -MARGIN, slope: 0.0 }, stretch.span.plus(MARGIN)];
        let feet = stretch.crest.plus(f64::from(CREST_CLEARANCE));
        let arch = if stretch.hurdle == Hurdle::Gap { JUMP_RISE.into() } else { 0.0 };
        let head = feet.plus(limits.height + arch);
        let over = Volume::new(brinks, [feet, head]);
        let behind = |brink: usize, depth: f64, above_floor: f64| {
            let y = if brink == 0 { [brinks[0].plus(-depth), brinks[0]] } else { [brinks[1], brinks[1].plus(depth)] };
            Volume::new(y, [stretch.floors[brink].plus(above_floor), head])
        };
        // The mesh itself keeps a standing walker clear, so beyond the least depth only what is overhead counts. A floor
        // may slope up behind a brink, so floors count from higher up than walls.
        let shafts = [0, 1].map(|brink| {
            let close = [limits.step + MARGIN, max(MIN_DEPTH, limits.step) + MARGIN];
            let close = close.map(|above| behind(brink, min(MIN_DEPTH, limits.depth), min(above, limits.height)));
            (close, behind(brink, limits.depth, limits.height))
        });
        let near = triangles.iter().filter(|it| it.bounds.0[0].x < last && it.bounds.0[1].x > first);
        for Triangle { corners, surface, .. } in near.filter(|triangle| triangle.surface != Surface::Deep) {
            let is_floor = usize::from(*surface == Surface::Floor);
            let contacts = [&over, &shafts[0].0[is_floor], &shafts[1].0[is_floor]].map(|it| it.clip(corners, |_| 0.0));
            self.blocked.extend(contacts.into_iter().flatten().map(|(x, _)| x).filter(|x| x[0] < last && x[1] > first));
            for (brink, (_, overhead)) in shafts.iter().enumerate() {
                let depth = |corner: Vector3| (corner.y - brinks[brink].at(corner.x)).abs() + MARGIN;
                // A nearer part of the face is blocked, and says nothing of the openings beside that part.
                let contact = overhead.clip(corners, depth).map(|(x, depth)| (x, brink, max(depth, MIN_DEPTH)));
                self.overhead.extend(contact);
            }
        }
    }
}
