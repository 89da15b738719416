//! A bounding volume hierarchy, built by the binned surface area heuristic (Wald, 2007).
//!
//! Its boxes have 16 bits to a coordinate and its leaves several items, so it takes about 6 bytes an item. A tree with
//! a node of floats for each face would take several times the memory of the collision itself.

use super::line::Line;
use crate::geometry::{max, min};
use crate::world::bounds_of;

/// The least and the greatest corner of a box.
pub(super) type Bounds = [[f32; 3]; 2];

const BINS: usize = 16;
/// From this depth on a node is split at its median, which bounds the depth for any input.
const MAX_HEURISTIC_DEPTH: usize = 32;
/// A median halves the items, and they are fewer than 2^[`INDEX_BITS`].
const MAX_DEPTH: usize = MAX_HEURISTIC_DEPTH + INDEX_BITS as usize;
const INDEX_BITS: u32 = 28;
/// The steps of the grid across the tree's bounds. One more lies on each side, for boxes that are rounded outwards.
const STEPS: f64 = u16::MAX as f64 - 4.0;
/// In metres. The grid of a flat tree has this thickness.
const LEAST_EXTENT: f64 = 1.0;

#[derive(Clone, Copy, Default)]
struct Node {
    /// On the tree's grid.
    bounds: [[u16; 3]; 2],
    /// The low [`INDEX_BITS`] hold the index of a leaf's first item, or of the first of two children. The rest count
    /// a leaf's items, and are 0 otherwise.
    contents: u32,
}

pub(super) struct Tree {
    /// The root is first. Empty if there are no items.
    nodes: Box<[Node]>,
    /// The grid's origin in metres, and its steps in a metre.
    origin: [f64; 3],
    scale: [f64; 3],
}

impl Tree {
    /// Reorders the items so that those of a leaf are consecutive. A leaf has at most `leaf_size`, which is below 16.
    pub fn new<T>(items: &mut [(Bounds, T)], leaf_size: usize) -> Self {
        assert!(items.len() < 1 << (INDEX_BITS - 1), "no database or mapping has so many of anything");
        let [least, greatest] = around(items).map(|corner| corner.map(f64::from));
        let scale = [0, 1, 2].map(|axis| STEPS / (greatest[axis] - least[axis]).max(LEAST_EXTENT));
        let origin = [0, 1, 2].map(|axis| least[axis] - 2.0 / scale[axis]);
        let mut tree = Self { nodes: Box::default(), origin, scale };
        if items.is_empty() {
            return tree;
        }
        let (mut nodes, mut pending) = (vec![Node::default()], vec![(0, 0..items.len(), 0)]);
        while let Some((node, range, depth)) = pending.pop() {
            let own = &mut items[range.clone()];
            nodes[node].bounds = tree.round_outwards(around(own));
            if own.len() <= leaf_size {
                nodes[node].contents = (own.len() as u32) << INDEX_BITS | range.start as u32;
                continue;
            }
            let (middle, child) = (range.start + split(own, leaf_size, depth < MAX_HEURISTIC_DEPTH), nodes.len());
            nodes[node].contents = child as u32;
            nodes.extend([Node::default(); 2]);
            pending.extend([(child + 1, middle..range.end, depth + 1), (child, range.start..middle, depth + 1)]);
        }
        tree.nodes = nodes.into();
        tree
    }

    fn on_grid(&self, position: [f64; 3]) -> [f64; 3] {
        [0, 1, 2].map(|axis| (position[axis] - self.origin[axis]) * self.scale[axis])
    }

    /// Leaves at least half a step to spare, which is far more than any rounding of a line.
    fn round_outwards(&self, bounds: Bounds) -> [[u16; 3]; 2] {
        let [least, greatest] = bounds.map(|corner| self.on_grid(corner.map(f64::from)));
        [least.map(|at| (at - 0.5) as u16), greatest.map(|at| (at + 1.5) as u16)]
    }

    /// The least of `nearest` and the items' hits. `hit` takes an item's index and the nearest hit so far.
    #[inline]
    pub fn nearest_hit(&self, line: &Line, mut nearest: f64, mut hit: impl FnMut(usize, f64) -> f64) -> f64 {
        let (start, span) = (self.on_grid(line.start.into()), <[f64; 3]>::from(line.span));
        // A huge slope stands in for an infinite one, whose product with 0 would be no number.
        let slopes = [0, 1, 2].map(|axis| (1.0 / (span[axis] * self.scale[axis])).clamp(-1e100, 1e100));
        let entry = |node: &Node, nearest: f64| {
            let [mut enters, mut leaves] = [0.0, nearest];
            for axis in 0..3 {
                let [a, b] = node.bounds.map(|corner| (f64::from(corner[axis]) - start[axis]) * slopes[axis]);
                (enters, leaves) = (max(enters, min(a, b)), min(leaves, max(a, b)));
            }
            (enters <= leaves).then_some(enters)
        };
        let Some(mut node) = self.nodes.first().filter(|root| entry(root, nearest).is_some()) else { return nearest };
        let (mut postponed, mut count) = ([0_u32; MAX_DEPTH], 0);
        loop {
            let (items, first) = ((node.contents >> INDEX_BITS) as usize, (node.contents % (1 << INDEX_BITS)) as usize);
            if items == 0 {
                let entries = [first, first + 1].map(|child| entry(&self.nodes[child], nearest));
                let nearer = match entries {
                    [Some(a), Some(b)] => {
                        postponed[count] = (first + usize::from(a <= b)) as u32;
                        count += 1;
                        Some(usize::from(a > b))
                    }
                    _ => entries.iter().position(Option::is_some),
                };
                if let Some(nearer) = nearer {
                    node = &self.nodes[first + nearer];
                    continue;
                }
            }
            nearest = (first..first + items).fold(nearest, |nearest, item| min(nearest, hit(item, nearest)));
            let next =
                postponed[..count].iter().rposition(|&index| entry(&self.nodes[index as usize], nearest).is_some());
            let Some(next) = next else { return nearest };
            (node, count) = (&self.nodes[postponed[next] as usize], next);
        }
    }
}

fn around<T>(items: &[(Bounds, T)]) -> Bounds {
    bounds_of(items.iter().flat_map(|item| item.0))
}

/// Twice the middle of a box along an axis.
fn middle([least, greatest]: &Bounds, axis: usize) -> f64 {
    f64::from(least[axis]) + f64::from(greatest[axis])
}

/// Some items, for the heuristic.
#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: usize,
}

impl Bin {
    const EMPTY: Self = Self { bounds: [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]], count: 0 };

    fn joined(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.bounds, other.bounds);
        let bounds = [[0, 1, 2].map(|axis| a[axis].min(c[axis])), [0, 1, 2].map(|axis| b[axis].max(d[axis]))];
        Self { bounds, count: self.count + other.count }
    }

    /// Counts leaves and not items, which favours full leaves and so saves nodes.
    fn cost(self, leaf_size: usize) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| f64::from(self.bounds[1][axis]) - f64::from(self.bounds[0][axis]));
        (x * y + y * z + z * x) * self.count.div_ceil(leaf_size) as f64
    }
}

/// Reorders two or more items into two parts, and returns the count of the first. Neither is empty.
fn split<T>(items: &mut [(Bounds, T)], leaf_size: usize, uses_heuristic: bool) -> usize {
    let candidates =
        (0..3).filter(|_| uses_heuristic).filter_map(|axis| Some((axis, best_cut(items, axis, leaf_size)?)));
    let best = candidates.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
    let (axis, count) = best.map_or((0, items.len() / 2), |(axis, (_, count))| (axis, count));
    items.select_nth_unstable_by(count, |a, b| middle(&a.0, axis).total_cmp(&middle(&b.0, axis)));
    count
}

/// The cost of the cheapest cut across an axis, and the count of the items before that cut.
fn best_cut<T>(items: &[(Bounds, T)], axis: usize, leaf_size: usize) -> Option<(f64, usize)> {
    let middles = items.iter().map(|item| middle(&item.0, axis));
    let (least, greatest) = (middles.clone().reduce(min)?, middles.reduce(max)?);
    let mut bins = [Bin::EMPTY; BINS];
    for &(bounds, _) in items {
        let index = (((middle(&bounds, axis) - least) / (greatest - least) * BINS as f64) as usize).min(BINS - 1);
        bins[index] = bins[index].joined(Bin { bounds, count: 1 });
    }
    let mut from_bin = bins;
    (1..BINS).rev().for_each(|index| from_bin[index - 1] = bins[index - 1].joined(from_bin[index]));
    let up_to_bin = bins.iter().scan(Bin::EMPTY, |sum, &bin| {
        *sum = sum.joined(bin);
        Some(*sum)
    });
    let cuts = up_to_bin.zip(&from_bin[1..]).filter(|(before, after)| before.count > 0 && after.count > 0);
    cuts.map(|(before, after)| (before.cost(leaf_size) + after.cost(leaf_size), before.count))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Vector3;
    use crate::sight::line::MISS;

    fn cube(x: f32, half: f32) -> (Bounds, ()) {
        ([[x - half, -half, -half], [x + half, half, half]], ())
    }

    /// The items that are tested by a line along Y, which hits none.
    fn tested(items: &mut [(Bounds, ())], x: f64) -> usize {
        let line = Line { start: Vector3::new(x, -1e4, 0.0), span: Vector3::new(0.0, 2e4, 0.0), first: 0.0 };
        let mut count = 0;
        Tree::new(items, 4).nearest_hit(&line, 1.0, |_, _| {
            count += 1;
            MISS
        });
        count
    }

    #[test]
    fn a_line_across_a_long_row_tests_one_leaf() {
        let mut row: Vec<_> = (0..10_000).map(|index| cube(index as f32, 0.25)).collect();
        assert!((1..=4).contains(&tested(&mut row, 777.0)));
    }

    #[test]
    fn items_that_coincide_or_nest_overflow_no_stack() {
        let mut heap = vec![cube(0.0, 1.0); 100_000];
        assert_eq!(tested(&mut heap, 0.0), heap.len());
        let halves = std::iter::successors(Some(1e-30), |half| Some(half * 1.05_f32)).take_while(|&half| half < 1e30);
        let mut nest: Vec<_> = halves.map(|half| cube(half / 2.0, half)).collect();
        assert_eq!(tested(&mut nest, 0.0), nest.len());
    }
}
