//! The game's pedestrian paths, joined to its roads as 3DAndreas joins them. Walks keep to these when there is no mesh.

mod index;
mod links;
mod search;

use a3dnav::{PathNode, Point};

use self::index::{Anchor, LinkIndex};
use self::links::Link;
pub use self::search::Search;

/// A point this near to the one before it, on every axis, is left out of a route.
const SAME_POINT: f32 = 0.01;

/// Metres along each axis.
type Position = [f64; 3];

pub fn widen(point: Point) -> Position {
    <[f32; 3]>::from(point).map(f64::from)
}

fn narrow(position: Position) -> Point {
    position.map(|value| value as f32).into()
}

fn distance(a: Position, b: Position) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

pub struct Network {
    positions: Vec<Position>,
    links: Vec<Link>,
    /// By node, the numbers of its links.
    meeting: Vec<Vec<u32>>,
    /// By node, the first node of its connected part.
    parts: Vec<u32>,
    /// The part with the most nodes.
    main_part: u32,
    everywhere: LinkIndex,
    in_main_part: LinkIndex,
}

impl Network {
    /// None if there is no link to walk along.
    pub fn new(graphs: &[Vec<PathNode>; 2]) -> Option<Self> {
        let positions: Vec<_> = graphs.iter().flatten().map(|node| widen(node.position)).collect();
        let links = links::of(graphs);
        let mut meeting = vec![Vec::new(); positions.len()];
        for (number, link) in (0..).zip(&links) {
            link.ends.iter().for_each(|&end| meeting[end as usize].push(number));
        }
        let (parts, main_part) = links::parts(&links, &meeting);
        let everywhere = LinkIndex::new(&links, &positions, |_| true);
        let in_main_part = LinkIndex::new(&links, &positions, |link| parts[link.ends[0] as usize] == main_part);
        (!links.is_empty()).then_some(Self { positions, links, meeting, parts, main_part, everywhere, in_main_part })
    }

    pub fn link_count(&self) -> usize {
        self.links.len()
    }

    /// The nearest point on a link, with height counted twice, and the link's heading.
    pub fn nearest(&self, point: Point, reach: f32) -> Option<(Point, f32)> {
        let anchor = self.everywhere.nearest(point, reach)?;
        let [from, to] = self.ends(anchor).map(|end| self.positions[end as usize]);
        let heading = libm::atan2(from[0] - to[0], to[1] - from[1]).to_degrees();
        Some((narrow(anchor.position), (heading + 360.0) as f32 % 360.0))
    }

    /// The index of the target with the cheapest way from `from`, and the points of that way.
    ///
    /// The game's paths fall into many small parts. Ends that lie in different ones are moved to the main part.
    pub fn route(
        &self,
        search: &mut Search,
        from: Point,
        targets: &[Point],
        reach: f32,
    ) -> Option<(usize, Vec<Point>)> {
        let nearest = self.everywhere.nearest(from, reach)?;
        let moved = (self.part(nearest) != self.main_part).then(|| self.in_main_part.nearest(from, reach)).flatten();
        let (target, way) = [nearest].into_iter().chain(moved).find_map(|start| {
            let index = if self.part(start) == self.main_part { &self.in_main_part } else { &self.everywhere };
            let anchors = targets
                .iter()
                .map(|&target| index.nearest(target, reach).filter(|&anchor| self.part(anchor) == self.part(start)));
            search.run(self, start, &anchors.collect::<Vec<_>>())
        })?;
        let mut points: Vec<Point> = way.into_iter().map(narrow).collect();
        points.dedup_by(|a, b| [a.x - b.x, a.y - b.y, a.z - b.z].iter().all(|gap| gap.abs() <= SAME_POINT));
        Some((target, points))
    }

    fn ends(&self, anchor: Anchor) -> [u32; 2] {
        self.links[anchor.link as usize].ends
    }

    fn part(&self, anchor: Anchor) -> u32 {
        self.parts[self.ends(anchor)[0] as usize]
    }
}
