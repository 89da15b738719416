//! Which nodes a walker may go between, and how gladly.

use a3dnav::PathNode;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::index::{first_of_nearest, stretched};
use super::widen;

/// What a metre of road and of highway costs. One of pavement costs 1, which the search's estimate relies on.
const ROAD_COST: f64 = 1.25;
const HIGHWAY_COST: f64 = 2.5;
/// The two graphs are joined across less than this many metres, with height counted twice.
const JOIN_REACH: f64 = 20.0;

/// It can be walked both ways.
#[derive(Clone, Copy)]
pub struct Link {
    /// The roads' nodes count first. On a one-way road the traffic runs from the first to the second.
    pub ends: [u32; 2],
    /// Of each metre.
    pub cost: f64,
}

impl Link {
    pub fn beyond(&self, end: u32) -> u32 {
        self.ends[usize::from(self.ends[0] == end)]
    }
}

/// One for each pair of neighbours: on a road, on a path, or from a junction or dead end of either to the other.
pub fn of([roads, paths]: &[Vec<PathNode>; 2]) -> Vec<Link> {
    let graphs = [(0, &roads[..]), (roads.len() as u32, paths)];
    let mut links = Vec::new();
    for (is_road, (first, nodes), others) in [(true, graphs[0], graphs[1]), (false, graphs[1], graphs[0])] {
        let place = |node: &PathNode| stretched(widen(node.position));
        let mut places: Vec<_> = on_land(others).map(|(number, node)| (place(node), number)).collect();
        // Of nodes at one place only the first can be joined, and each of the rest would slow every look-up.
        places.sort_by_key(|(place, _)| place.map(f64::to_bits));
        places.dedup_by_key(|(place, _)| *place);
        let others = RTree::bulk_load(places.into_iter().map(|(place, it)| GeomWithData::new(place, it)).collect());

        for (number, node) in on_land((first, nodes)) {
            for &(target, has_traffic) in &node.links {
                let other = &nodes[target as usize];
                let on_road = if node.is_highway && other.is_highway { HIGHWAY_COST } else { ROAD_COST };
                if !other.is_boat_lane && first + target != number {
                    let cost = if is_road { on_road } else { 1.0 };
                    links.push((Link { ends: [number, first + target], cost }, has_traffic));
                }
            }
            if node.links.len() != 2
                && let Some((other, distance)) = first_of_nearest(&others, place(node))
                && distance < JOIN_REACH
            {
                links.push((Link { ends: [number, other.data], cost: 1.0 }, true));
            }
        }
    }
    let pair = |link: &Link| (link.ends[0].min(link.ends[1]), link.ends[0].max(link.ends[1]));
    links.sort_by_key(|(link, has_traffic)| (pair(link), !has_traffic));
    links.dedup_by_key(|(link, _)| pair(link));
    links.into_iter().map(|(link, _)| link).collect()
}

/// The nodes of a graph that are not for boats, numbered from its first.
fn on_land((first, nodes): (u32, &[PathNode])) -> impl Iterator<Item = (u32, &PathNode)> {
    (first..).zip(nodes).filter(|(_, node)| !node.is_boat_lane)
}

/// By node, the first node of its connected part; and the first of the largest parts.
pub fn parts(links: &[Link], meeting: &[Vec<u32>]) -> (Vec<u32>, u32) {
    let (mut parts, mut largest) = (vec![u32::MAX; meeting.len()], (0, 0));
    for first in 0..meeting.len() as u32 {
        let (mut open, mut size) = (vec![first], 0);
        while let Some(node) = open.pop() {
            if parts[node as usize] == u32::MAX {
                (parts[node as usize], size) = (first, size + 1);
                open.extend(meeting[node as usize].iter().map(|&link| links[link as usize].beyond(node)));
            }
        }
        if size > largest.0 {
            largest = (size, first);
        }
    }
    (parts, largest.1)
}
