//! The ground of a scene of slabs, with no cells and no mesh.

use glam::{DVec2, DVec3};

use super::buckets::Buckets;
use super::plane::{bounds, is_inside, pieces};
use super::{Ground, Walls};
use crate::support::{Scene, Slab, direction};

const HEIGHT: f64 = 1.8;
const STEP: f64 = 0.45;
/// Far above the rounding of `f64`, and far below any feature of a scene.
const EPSILON: f64 = 1e-6;
/// Edges beside a slope are checked in pieces of this length.
const FINE_PIECE: f64 = 0.1;
/// A cell of 0.2 m has one height, so the height of a slope is known only to its rise across the cell's diagonal.
const CELL_DIAGONAL: f64 = 0.283;

/// The side of a ramp turns from a step into a ledge at a place that no bake knows exactly. This says how to treat
/// the stretch that could be either.
#[derive(Clone, Copy)]
pub enum Ambiguity {
    /// For asking whether the mesh lets a walker go where it must not.
    IsStep,
    /// For asking whether the mesh keeps a walker from where it may go.
    IsWall,
}

pub struct Truth {
    solids: Solids,
    walls: Walls,
}

impl Truth {
    pub fn new(scene: &Scene, ambiguity: Ambiguity) -> Self {
        let solids = Solids::new(&scene.slabs);
        let edges: Vec<_> = scene.slabs.iter().flat_map(Slab::edges).collect();
        let mut walls = Vec::new();
        for &edge in &edges {
            let slopes = |slab: &Slab| slab.top[0] != slab.top[1] && slab.distance_to(edge) < EPSILON;
            let longest = if scene.slabs.iter().any(slopes) { FINE_PIECE } else { Walls::PIECE };
            for stretch in cut_by(edge, &edges).windows(2) {
                for piece in pieces([stretch[0].extend(0.0), stretch[1].extend(0.0)], longest) {
                    solids.find_walls(piece.map(DVec3::truncate), ambiguity, &mut walls);
                }
            }
        }
        Self { solids, walls: Walls::new(walls) }
    }
}

impl Ground for Truth {
    fn floors(&self, place: DVec2, heights: &mut Vec<f64>) {
        heights.clear();
        self.solids.each_floor(place, |height, _| heights.push(height));
    }

    fn walls(&self) -> &Walls {
        &self.walls
    }
}

/// The ends of an edge and the places where other edges meet it, in order. The floors beside the edge do not change
/// between two such places.
fn cut_by([a, b]: [DVec2; 2], edges: &[[DVec2; 2]]) -> Vec<DVec2> {
    let mut fractions = vec![0.0, 1.0];
    for &[c, d] in edges {
        let turn = (b - a).perp_dot(d - c);
        let (along, across) = ((c - a).perp_dot(d - c) / turn, (c - a).perp_dot(b - a) / turn);
        if turn.abs() > EPSILON && (0.0..1.0).contains(&along) && (-EPSILON..1.0 + EPSILON).contains(&across) {
            fractions.push(along);
        }
    }
    fractions.sort_by(f64::total_cmp);
    fractions.dedup_by(|later, earlier| (*later - *earlier) * a.distance(b) < 10.0 * EPSILON);
    fractions.into_iter().map(|fraction| a.lerp(b, fraction)).collect()
}

struct Solid {
    slab: Slab,
    outline: [DVec2; 4],
    /// The rise of the solid's top for each metre east and north.
    gradient: DVec2,
}

impl Solid {
    fn top_at(&self, place: DVec2) -> f64 {
        (self.slab.top[0] + self.slab.top[1]) / 2.0 + self.gradient.dot(place - self.slab.centre)
    }
}

struct Solids {
    solids: Vec<Solid>,
    buckets: Buckets,
}

impl Solids {
    fn new(slabs: &[Slab]) -> Self {
        let solid = |&slab: &Slab| Solid {
            slab,
            outline: slab.corners(),
            gradient: direction(slab.heading) * (slab.top[1] - slab.top[0]) / slab.size.x,
        };
        let boxes: Vec<_> = slabs.iter().map(|slab| bounds(slab.corners())).collect();
        Self { solids: slabs.iter().map(solid).collect(), buckets: Buckets::new(&boxes, 0.0) }
    }

    /// Reports the height and the incline of each top that has headroom.
    fn each_floor(&self, place: DVec2, mut report: impl FnMut(f64, f64)) {
        let near = || self.buckets.near(place).iter().map(|&index| &self.solids[index]);
        for floor in near().filter(|solid| is_inside(place, &solid.outline)) {
            let height = floor.top_at(place);
            let in_the_way = |other: &Solid| {
                other.slab.bottom < height + HEIGHT
                    && other.top_at(place) > height + EPSILON
                    && is_inside(place, &other.outline)
            };
            if !near().any(in_the_way) {
                report(height, floor.slab.incline);
            }
        }
    }

    /// A piece of an edge is a wall to each floor beside it that has no floor within a step on the other side.
    fn find_walls(&self, [a, b]: [DVec2; 2], ambiguity: Ambiguity, walls: &mut Vec<[DVec3; 2]>) {
        let [left, right] = [EPSILON, -EPSILON].map(|offset| {
            let mut floors = Vec::new();
            let beside = a.midpoint(b) + (b - a).normalize().perp() * offset;
            self.each_floor(beside, |height, incline| floors.push((height, incline)));
            floors
        });
        let is_step = |(here, one_incline): (f64, f64), (there, other_incline): (f64, f64)| {
            let blur = 0.025 + one_incline.max(other_incline) * (CELL_DIAGONAL + FINE_PIECE / 2.0);
            (here - there).abs() <= if matches!(ambiguity, Ambiguity::IsStep) { STEP + blur } else { STEP - blur }
        };
        for (near, far) in [(&left, &right), (&right, &left)] {
            let bounded = near.iter().filter(|&&here| !far.iter().any(|&there| is_step(here, there)));
            walls.extend(bounded.map(|&(height, _)| [a.extend(height), b.extend(height)]));
        }
    }
}
