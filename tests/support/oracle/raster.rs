//! A distance raster over every floor, and the widest disc that can get from one of its nodes to another.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::plane::bounds;
use super::{Ground, SAME_FLOOR, Walls};

/// Not a multiple of anything in a mesh, so nodes meet walls at every offset.
const SPACING: f64 = 0.0473;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub position: DVec3,
    /// Metres to the nearest wall of the node's floor, up to [`Walls::FAR`].
    pub clearance: f64,
    index: u32,
}

/// The raster is conservative: a disc that it lets through does get through.
pub struct Raster {
    pub nodes: Vec<Node>,
    low: DVec2,
    size: [usize; 2],
    /// Where each column's nodes start, row after row, and then where the last ends.
    starts: Vec<u32>,
    /// A forest in which a node and its parent are joined for discs up to this radius. Radii fall towards a root.
    parents: Vec<(u32, f64)>,
}

impl Raster {
    pub fn new(ground: &impl Ground) -> Self {
        let [low, high] = bounds(ground.walls().segments.as_flattened().iter().map(|end| end.truncate()));
        let low = low - SPACING / 3.0;
        let size = ((high - low) / SPACING).to_array().map(|last| last as usize + 1);
        let (mut nodes, mut starts, mut heights) = (Vec::new(), vec![0], Vec::new());
        for row in 0..size[1] {
            for column in 0..size[0] {
                // Rounded to `f32`, so that a query can give exactly this position.
                let place = (low + DVec2::new(column as f64, row as f64) * SPACING).as_vec2().as_dvec2();
                ground.floors(place, &mut heights);
                for &height in &heights {
                    nodes.push(Node {
                        position: place.extend(height),
                        clearance: Walls::FAR,
                        index: nodes.len() as u32,
                    });
                }
                starts.push(nodes.len() as u32);
            }
        }
        let mut raster = Self { nodes, low, size, starts, parents: Vec::new() };
        ground.walls().segments.iter().for_each(|&wall| raster.measure_from(wall));
        raster.join_widest_first();
        raster
    }

    /// The nodes of every floor within `distance` of a place along each axis, and a few more.
    pub fn around(&self, place: DVec2, distance: f64) -> impl Iterator<Item = &Node> {
        self.rows([place - distance, place + distance]).flat_map(|row| &self.nodes[row])
    }

    /// The largest radius with which a disc gets from one node to the other, or 0.
    pub fn widest_between(&self, from: &Node, to: &Node) -> f64 {
        let (mut ends, mut radius) = ([from.index, to.index], from.clearance.min(to.clearance));
        while ends[0] != ends[1] {
            let [first, second] = ends.map(|end| self.parents[end as usize]);
            let (side, (parent, joined)) = if first.1 >= second.1 { (0, first) } else { (1, second) };
            if joined <= 0.0 {
                return 0.0;
            }
            (ends[side], radius) = (parent, radius.min(joined));
        }
        radius
    }

    /// The nodes from which the centre of a disc of this radius can roam over more than `size` square metres.
    pub fn roomy(&self, radius: f64, size: f64) -> Vec<Node> {
        let fitting = || self.nodes.iter().filter(|node| node.clearance >= radius);
        let mut counts = vec![0_u32; self.nodes.len()];
        fitting().for_each(|node| counts[self.root(node.index, radius)] += 1);
        fitting()
            .filter(|node| f64::from(counts[self.root(node.index, radius)]) * SPACING * SPACING > size)
            .copied()
            .collect()
    }

    fn root(&self, mut node: u32, radius: f64) -> usize {
        while self.parents[node as usize].1 >= radius {
            node = self.parents[node as usize].0;
        }
        node as usize
    }

    /// The nodes of each row of a rectangle, widened to the nearest columns.
    fn rows(&self, corners: [DVec2; 2]) -> impl Iterator<Item = Range<usize>> {
        let [columns, rows] = self.size;
        let [first, last] = corners.map(|corner| (corner - self.low) / SPACING + 0.5);
        let (west, east) = ((first.x as usize).min(columns), (last.x as usize + 1).min(columns));
        (first.y as usize..(last.y as usize + 1).min(rows))
            .map(move |row| self.starts[row * columns + west] as usize..self.starts[row * columns + east] as usize)
    }

    fn measure_from(&mut self, [a, b]: [DVec3; 2]) {
        let [low, high] = bounds([a.truncate(), b.truncate()]);
        let (run, rows) = (b - a, self.rows([low - Walls::FAR, high + Walls::FAR]).collect::<Vec<_>>());
        let scale = 1.0 / run.truncate().length_squared().max(f64::MIN_POSITIVE);
        for row in rows {
            for node in &mut self.nodes[row] {
                let offset = node.position - a;
                let apart = offset - run * ((offset.x * run.x + offset.y * run.y) * scale).clamp(0.0, 1.0);
                let squared = apart.x * apart.x + apart.y * apart.y;
                if squared < node.clearance * node.clearance && apart.z.abs() <= SAME_FLOOR {
                    node.clearance = squared.sqrt();
                }
            }
        }
    }

    /// Kruskal's algorithm, without path compression, because later queries read the radius of each union.
    fn join_widest_first(&mut self) {
        let mut order: Vec<_> =
            self.nodes.iter().map(|node| ((Walls::FAR - node.clearance).to_bits(), node.index)).collect();
        order.sort_unstable();
        self.parents = self.nodes.iter().map(|node| (node.index, 0.0)).collect();
        // The size of each root's set, or 0 for a node that has not been processed yet.
        let mut members = vec![0_u32; self.nodes.len()];
        // Two nodes that clear a wall by c, and lie d apart, have a line between them that clears it by
        // sqrt(c² - d²/4). The longest d is a diagonal, with 3 mm for rounding.
        let sag = (SPACING * std::f64::consts::SQRT_2 + 0.003).powi(2) / 4.0;
        for (_, index) in order {
            let Node { position, clearance, .. } = self.nodes[index as usize];
            if clearance * clearance <= sag {
                break;
            }
            let radius = (clearance * clearance - sag).sqrt();
            members[index as usize] = 1;
            let place = position.truncate();
            let mut rows = self.rows([place - SPACING, place + SPACING]);
            let rows: [_; 3] = std::array::from_fn(move |_| rows.next().unwrap_or_default());
            for other in rows.into_iter().flatten() {
                if members[other] > 0 && (self.nodes[other].position.z - position.z).abs() <= SAME_FLOOR {
                    let (a, b) = (self.root(index, radius), self.root(other as u32, radius));
                    if a != b {
                        let (small, large) = if members[a] < members[b] { (a, b) } else { (b, a) };
                        self.parents[small] = (large as u32, radius);
                        members[large] += members[small];
                    }
                }
            }
        }
    }
}
