//! The town's road and pedestrian graphs, which the plugin routes along on a server that has no mesh.

use super::builder::Position;
use super::land::{PLAIN, RIVER_X};
use crate::world_db::{Link, Node};

/// The road graph, and then the pedestrian graph.
pub fn graphs() -> [Vec<Node>; 2] {
    let level = |x, y| [x, y, PLAIN];
    let crossroads = level(-28.0, 0.0);
    let over_the_bridge = [level(8.0, 0.0), [RIVER_X, 0.0, PLAIN + 1.5], level(32.0, 0.0), level(76.0, 0.0)];
    let main_street = [&[level(-70.0, 0.0), crossroads], &over_the_bridge[..]].concat();
    let pavements = [[-70.0, -33.25], [6.0, -22.75]]
        .map(|[end, corner]| [level(end, 5.25), level(corner, 5.25), level(corner, 50.0)]);
    [graph(&[&main_street, &[crossroads, level(-28.0, 50.0)]]), graph(&[&pavements[0], &pavements[1]])]
}

/// Builds a graph from two-way polylines. Points with equal positions become one node.
fn graph(lines: &[&[Position]]) -> Vec<Node> {
    let mut nodes: Vec<Node> = Vec::new();
    for segment in lines.iter().flat_map(|line| line.windows(2)) {
        let length = a3dnav::Point::from(segment[0]).distance(segment[1].into());
        let [a, b] = [segment[0], segment[1]].map(|position| {
            nodes.iter().position(|node| node.position == position).unwrap_or_else(|| {
                nodes.push(Node { position, flags: 0, width: 0, links: Vec::new() });
                nodes.len() - 1
            })
        });
        for (from, to) in [(a, b), (b, a)] {
            nodes[from].links.push(Link { target: to as u32, length, lanes: 1, flags: 0 });
        }
    }
    nodes
}
