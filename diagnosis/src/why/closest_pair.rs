//! Finds the closest pair of points between two sets of polygons, by branch and bound over a pair of R-trees.
//!
//! The result is approximate: walls are sampled, and slopes are searched by pattern search.

use a3dnav::Point;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeNode, RTreeObject};

use crate::bounded_polygon::BoundedPolygon;
use crate::geometry::{distance_2d, lerp};

/// Metres between the samples along a wall.
const SPACING: f32 = 0.2;
/// Pairs whose distances differ by less than this many metres are tied, as they are all along a wall.
const TIE: f32 = 0.05;
/// Breaks ties: the weight of each metre from the walk's start to the pair, and from the pair to the goal.
const DETOUR_WEIGHT: f32 = 0.002;
/// The least improvement, in metres, for which the pattern search takes a step.
const MIN_IMPROVEMENT: f32 = 0.002;

type Node = RTreeNode<GeomWithData<Rectangle<[f32; 3]>, usize>>;

/// Returns one point from each set of polygons. `known` is any such pair, which gives the first upper bound. `ends` are
/// the start and goal of the walk.
pub fn nearest(sides: &[Vec<BoundedPolygon<'_>>; 2], known: [Point; 2], ends: [Point; 2]) -> [Point; 2] {
    let mut search = Search { sides, least: known[0].distance(known[1]), pairs: vec![known] };
    let bounds = sides.each_ref().map(|side| side.iter().fold(AABB::new_empty(), |all, it| all.merged(&envelope(it))));
    // One set is often most of the map and the other a room, so only polygons near the other set go into a tree.
    let [here, there] = [0, 1].map(|side| {
        let boxes = sides[side].iter().map(envelope).enumerate();
        let near = boxes.filter(|(_, own)| gap(own, &bounds[1 - side]) <= search.least + TIE);
        RTree::bulk_load(near.map(|(index, own)| GeomWithData::new(Rectangle::from_aabb(own), index)).collect())
    });
    search.descend(here.root().children(), there.root().children());

    let score = |&[a, b]: &[Point; 2]| a.distance(b) + DETOUR_WEIGHT * (ends[0].distance(a) + b.distance(ends[1]));
    let ties = search.pairs.into_iter().filter(|[a, b]| a.distance(*b) <= search.least + TIE);
    ties.min_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(known)
}

struct Search<'a> {
    sides: &'a [Vec<BoundedPolygon<'a>>; 2],
    /// The least distance found so far.
    least: f32,
    /// The candidates. Each was within [`TIE`] of the least distance when it was found.
    pairs: Vec<[Point; 2]>,
}

impl Search<'_> {
    fn descend(&mut self, here: &[Node], there: &[Node]) {
        let pairs = here.iter().flat_map(|a| there.iter().map(move |b| (gap(&a.envelope(), &b.envelope()), a, b)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (gap, a, b) in pairs {
            match (a, b) {
                _ if gap > self.least + TIE => break,
                (RTreeNode::Leaf(a), RTreeNode::Leaf(b)) => {
                    (0..2).for_each(|side| self.try_walls([a.data, b.data], side));
                    self.try_slopes([a.data, b.data]);
                }
                _ => self.descend(children_or_self(a), children_or_self(b)),
            }
        }
    }

    /// Searches the interiors of two polygons, since sloping ground may be closest at a hilltop, far from any wall.
    fn try_slopes(&mut self, indexes: [usize; 2]) {
        let polygons = [0, 1].map(|side| self.sides[side][indexes[side]]);
        if polygons.iter().all(|bounded| bounded.max[2] - bounded.min[2] <= TIE) {
            return;
        }
        let mut pair = [lerp([polygons[0].min, polygons[0].max].map(Point::from), 0.5); 2];
        for side in [1, 0, 1, 0] {
            pair[side] = closest_by_pattern_search(&polygons[side], pair[1 - side]);
        }
        self.consider(pair);
    }

    fn consider(&mut self, pair @ [a, b]: [Point; 2]) {
        if a.distance(b) <= self.least + TIE {
            self.least = self.least.min(a.distance(b));
            self.pairs.push(pair);
        }
    }

    /// Samples the walls of the polygon of one `side`. Level ground is always closest at a wall of one set or the
    /// other, even where one lies above the other.
    fn try_walls(&mut self, indexes: [usize; 2], side: usize) {
        let [own, other] = [side, 1 - side].map(|side| self.sides[side][indexes[side]]);
        let (project, bounds) = (other.projection(), envelope(&other));
        for wall @ [from, to] in own.polygon.walls() {
            let steps = (from.distance(to) / SPACING).ceil().max(1.0);
            for Point { x, y, .. } in (0..=steps as u32).map(|step| lerp(wall, step as f32 / steps)) {
                let column = AABB::from_corners([x, y, own.min[2]], [x, y, own.max[2]]);
                if gap(&column, &bounds) > self.least + TIE {
                    continue;
                }
                let point = Point::new(x, y, own.polygon.height_at(x, y));
                let mut pair = [point, project(point)];
                pair.rotate_left(side);
                self.consider(pair);
            }
        }
    }
}

/// The point of a polygon closest to `target` in 3D. Starts at the closest point in plan, tries steps in eight
/// directions, and halves the step whenever none improves.
fn closest_by_pattern_search(bounded: &BoundedPolygon<'_>, target: Point) -> Point {
    let project = bounded.projection();
    let (mut best, mut stride) = (project(target), distance_2d(bounded.min.into(), bounded.max.into()) / 2.0);
    while stride > SPACING / 2.0 {
        let steps = [[1.0, 0.0], [0.7, 0.7], [0.0, 1.0], [-0.7, 0.7]].into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]);
        let tries = steps.map(|[x, y]| project(Point::new(best.x + stride * x, best.y + stride * y, 0.0)));
        match tries.min_by(|a, b| a.distance(target).total_cmp(&b.distance(target))) {
            Some(nearer) if nearer.distance(target) < best.distance(target) - MIN_IMPROVEMENT => best = nearer,
            _ => stride /= 2.0,
        }
    }
    best
}

fn children_or_self(node: &Node) -> &[Node] {
    match node {
        RTreeNode::Parent(parent) => parent.children(),
        RTreeNode::Leaf(_) => std::slice::from_ref(node),
    }
}

fn envelope(bounded: &BoundedPolygon<'_>) -> AABB<[f32; 3]> {
    AABB::from_corners(bounded.min, bounded.max)
}

/// The distance between two boxes.
fn gap(a: &AABB<[f32; 3]>, b: &AABB<[f32; 3]>) -> f32 {
    let apart = |axis: usize| (a.lower()[axis] - b.upper()[axis]).max(b.lower()[axis] - a.upper()[axis]).max(0.0);
    (0..3).map(|axis| apart(axis) * apart(axis)).sum::<f32>().sqrt()
}
