//! Parses `nodes0.dat` to `nodes63.dat`, the graphs of roads and pedestrian paths. Each file covers a square of the
//! map.

use a3dnav::Point;
use a3dnav::scenery::Position;
use a3dnav_mapping::binary::FileSlice;
use anyhow::{Result, ensure};

use crate::world_db::{Link, Node};

pub const SQUARES: usize = 64;
/// The number of unused entries that end each of a file's lists of link targets, lengths and crossings.
const SPARE_LINKS: u64 = 192;
const STEPS_PER_METRE: f32 = 8.0;

/// The number of a square, and an index into its nodes or roads.
type Address = (usize, usize);

struct GameNode {
    position: Position,
    width: u8,
    flags: u32,
    links: std::ops::Range<usize>,
}

struct GameLink {
    target: Address,
    road: Address,
    crossing: u8,
}

/// A stretch of road between two nodes.
struct Road {
    direction: [f32; 2],
    /// The number of lanes along `direction`, and against it.
    lanes: [u8; 2],
}

/// The game's two path graphs, in the order in which a file lists their nodes.
#[derive(Clone, Copy)]
enum Graph {
    Vehicles,
    Pedestrians,
}

#[derive(Default)]
pub struct Square {
    /// The nodes of each [`Graph`].
    nodes: [Vec<GameNode>; 2],
    roads: Vec<Road>,
    links: Vec<GameLink>,
}

pub fn parse(mut file: FileSlice<'_>) -> Result<Square> {
    let header = file.take(20, "the header")?;
    let [all, vehicle, pedestrian, roads, links] = [0, 4, 8, 12, 16].map(|at| header.u32(at));
    ensure!(
        vehicle.checked_add(pedestrian) == Some(all),
        "at byte {}: {vehicle} nodes for vehicles and {pedestrian} for pedestrians do not make {all}",
        header.offset
    );
    let node = |record: FileSlice<'_>| {
        let (first, flags) = (usize::from(record.u16(16)), record.u32(24));
        let owned = if flags & 15 == 0 { 0..0 } else { first..first + (flags & 15) as usize };
        ensure!(
            owned.end <= links as usize,
            "at byte {}: a node uses link {} of {links}",
            record.offset,
            owned.end - 1
        );
        Ok(GameNode { position: record.fixed_point(8, STEPS_PER_METRE), width: record.bytes[22], flags, links: owned })
    };
    let mut nodes = |count| file.table(count, 28, "nodes")?.map(node).collect::<Result<_>>();
    let mut square = Square { nodes: [nodes(vehicle)?, nodes(pedestrian)?], ..Square::default() };
    square.roads.extend(file.table(roads, 14, "stretches of road")?.map(|record| Road {
        direction: [8, 9].map(|at| record.bytes[at].cast_signed().into()),
        lanes: [0, 3].map(|shift| record.bytes[11] >> shift & 7),
    }));
    if links > 0 {
        let targets = file.table(links, 4, "links")?;
        file.take(4 * SPARE_LINKS, "the spare links")?;
        let roads = file.table(links, 2, "roads of links")?;
        file.take(u64::from(links) + SPARE_LINKS, "the lengths of links")?;
        let crossings = file.table(links, 1, "crossings")?;
        square.links.extend(targets.zip(roads).zip(crossings).map(|((target, road), crossing)| GameLink {
            target: (target.u16(0).into(), target.u16(2).into()),
            road: ((road.u16(0) >> 10).into(), (road.u16(0) & 1023).into()),
            crossing: crossing.bytes[0] & 3,
        }));
    }
    Ok(square)
}

/// Joins the squares into the road graph and the pedestrian graph. Also returns the number of links dropped because
/// their target is not a node of the same graph.
pub fn join(squares: &[Square]) -> ([Vec<Node>; 2], usize) {
    let mut dropped = 0;
    let graphs = [Graph::Vehicles, Graph::Pedestrians].map(|kind| {
        let sizes = squares.iter().map(|square| square.nodes[kind as usize].len());
        let firsts: Vec<_> = sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect();
        let follow = |from: Position, link: &GameLink| {
            let square = squares.get(link.target.0)?;
            let index = match kind {
                Graph::Vehicles => link.target.1,
                Graph::Pedestrians => link.target.1.checked_sub(square.nodes[Graph::Vehicles as usize].len())?,
            };
            let to = square.nodes[kind as usize].get(index)?.position;
            let (lanes, flags) = match kind {
                Graph::Vehicles => (lanes(squares, link.road, from, to), 0),
                Graph::Pedestrians => (1, link.crossing),
            };
            let (target, length) = ((firsts[link.target.0] + index) as u32, Point::from(from).distance(to.into()));
            Some(Link { target, length, lanes, flags })
        };
        let mut graph = Vec::new();
        for square in squares {
            for &GameNode { position, width, flags, links: ref owned } in &square.nodes[kind as usize] {
                let links: Vec<_> =
                    square.links[owned.clone()].iter().filter_map(|link| follow(position, link)).collect();
                dropped += owned.len() - links.len();
                let [highway, switched_off, boats] = [13, 5, 7].map(|bit| (flags >> bit & 1) as u8);
                graph.push(Node { position, flags: highway | switched_off << 1 | boats << 2, width, links });
            }
        }
        graph
    });
    (graphs, dropped)
}

/// The number of lanes of a road in the direction from `from` to `to`. A missing or laneless road counts as 1.
fn lanes(squares: &[Square], (square, index): Address, from: Position, to: Position) -> u8 {
    match squares.get(square).and_then(|square| square.roads.get(index)) {
        None | Some(Road { lanes: [0, 0], .. }) => 1,
        Some(Road { direction: [x, y], lanes }) => {
            lanes[usize::from(x * (to[0] - from[0]) + y * (to[1] - from[1]) < 0.0)]
        }
    }
}
