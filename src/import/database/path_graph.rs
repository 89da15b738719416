//! The game's graphs of roads and of pedestrian paths, which end a `world.db` of version 2.

use crate::geometry::Point;
use crate::import::records::{DatabaseError, Records};

/// The most nodes, and the most links, of one graph. The game's larger graph has under a tenth as many.
const MAX_RECORDS: u32 = 1_000_000;
const HIGHWAY: u8 = 1;
const BOAT_LANE: u8 = 4;

/// A node of the game's roads or of its pedestrian paths.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathNode {
    /// The node's position, which is near the ground but not exactly on it.
    pub position: Point,
    /// Whether the node lies on a highway.
    pub is_highway: bool,
    /// Whether the node lies on the water, for boats.
    pub is_boat_lane: bool,
    /// The index of each neighbour in the same graph, and whether traffic goes that way.
    pub links: Vec<(u32, bool)>,
}

/// Reads the graph of roads, and then the graph of pedestrian paths.
pub(super) fn read_both(file: &mut Records) -> Result<[Vec<PathNode>; 2], DatabaseError> {
    Ok([read(file, "the road graph")?, read(file, "the pedestrian graph")?])
}

fn read(file: &mut Records, name: &'static str) -> Result<Vec<PathNode>, DatabaseError> {
    file.begin(name, None);
    let mut counts = file.fields(8)?;
    let (node_count, link_count) = (counts.u32(), counts.u32());
    if node_count.max(link_count) > MAX_RECORDS {
        let reason = format!("it has {node_count} nodes and {link_count} links; the limit of each is {MAX_RECORDS}");
        return Err(file.error(reason));
    }
    let nodes: Vec<_> = file.list(node_count.into(), 14, "nodes")?.map(|mut node| (node.point(), node.u8())).collect();
    if let Some(node) = nodes.iter().position(|(position, _)| !position.is_finite()) {
        return Err(file.error(format!("the position of node {node} is not finite")));
    }
    let table: Vec<_> = file.list(u64::from(node_count) + 1, 4, "link table entries")?.map(|mut it| it.u32()).collect();
    if table.first() != Some(&0) || table.last() != Some(&link_count) || !table.is_sorted() {
        return Err(file.error(format!("its link table does not rise from 0 to its {link_count} links")));
    }
    let mut links = Vec::new();
    for (number, mut link) in file.list(link_count.into(), 10, "links")?.enumerate() {
        let (target, [length], lanes) = (link.u32(), link.floats(), link.u8());
        if target >= node_count {
            return Err(file.error(format!("link {number} leads to node {target}, but there are {node_count}")));
        }
        if !length.is_finite() {
            return Err(file.error(format!("link {number} is {length} m long")));
        }
        links.push((target, lanes > 0));
    }
    let nodes = nodes.into_iter().zip(table.windows(2)).map(|((position, flags), own)| PathNode {
        position,
        is_highway: flags & HIGHWAY != 0,
        is_boat_lane: flags & BOAT_LANE != 0,
        links: links[own[0] as usize..own[1] as usize].into(),
    });
    Ok(nodes.collect())
}
