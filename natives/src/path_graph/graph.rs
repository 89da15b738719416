//! An undirected graph with weighted edges, and its connected components.

use crate::position::Position;

/// A straight segment between two nodes, which can be walked both ways.
#[derive(Clone, Copy)]
pub struct Edge {
    /// Node numbers. On a one-way road the traffic runs from the first to the second.
    pub ends: [u32; 2],
    pub cost_per_metre: f64,
}

impl Edge {
    fn other_end(&self, end: u32) -> u32 {
        self.ends[usize::from(self.ends[0] == end)]
    }
}

/// A position on an edge.
#[derive(Clone, Copy)]
pub struct EdgePoint {
    pub edge: u32,
    pub position: Position,
}

pub struct Graph {
    /// The position of each node.
    pub positions: Vec<Position>,
    pub edges: Vec<Edge>,
    /// For each node, the numbers of the edges that end there.
    pub incident_edges: Vec<Vec<u32>>,
}

/// A graph's connected components. A component is identified by its lowest node number.
pub struct Components {
    pub of_node: Vec<u32>,
    /// The component with the most nodes. The lowest wins a tie.
    pub largest: u32,
}

impl Graph {
    pub fn new(positions: Vec<Position>, edges: Vec<Edge>) -> Self {
        let mut incident_edges = vec![Vec::new(); positions.len()];
        for (number, edge) in (0..).zip(&edges) {
            edge.ends.iter().for_each(|&end| incident_edges[end as usize].push(number));
        }
        Self { positions, edges, incident_edges }
    }

    pub fn edge(&self, number: u32) -> &Edge {
        &self.edges[number as usize]
    }

    /// Labels the components by depth-first search.
    pub fn components(&self) -> Components {
        const UNVISITED: u32 = u32::MAX;
        let (mut of_node, mut largest, mut largest_size) = (vec![UNVISITED; self.positions.len()], 0, 0);
        for first in 0..self.positions.len() as u32 {
            let (mut open, mut size) = (vec![first], 0);
            while let Some(node) = open.pop() {
                if of_node[node as usize] == UNVISITED {
                    (of_node[node as usize], size) = (first, size + 1);
                    open.extend(self.incident_edges[node as usize].iter().map(|&edge| self.edge(edge).other_end(node)));
                }
            }
            if size > largest_size {
                (largest, largest_size) = (first, size);
            }
        }
        Components { of_node, largest }
    }
}
