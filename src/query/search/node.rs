//! A node of A*: one way into a polygon, and the costs onwards from there.

use super::portal_crossing::refracted;
use super::window::{PortalWindow, StringTree};
use crate::geometry::Vector;
use crate::mesh::PolygonId;

/// How a node is reached from its parent's polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Via {
    /// The node is a start, and has no parent.
    Start,
    /// The edge with this number.
    Edge(u8),
    /// The link end with this number in the search's list of link ends.
    Link(u32),
    /// The last leg, to the goal within the parent's polygon.
    Goal,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The window into the polygon `into`, from ground that costs `rate`.
    pub window: PortalWindow,
    pub rate: f64,
    /// The point of the portal on the cheapest line to the goal.
    pub place: Vector,
    /// The g-score: the cost from the start to `place`.
    pub cost: f64,
    pub parent: u32,
    pub via: Via,
    pub into: PolygonId,
}

impl Node {
    /// A node that has crossed no portal, and stands at one place of a polygon.
    pub fn standing(tree: &mut StringTree, place: Vector, cost: f64, parent: u32, via: Via, into: PolygonId) -> Self {
        Self { window: tree.open(place, cost), rate: 0.0, place, cost, parent, via, into }
    }

    /// Whether the cost changes at the node's portal, given the cost of the node's polygon.
    #[inline(always)]
    fn refracts(&self, rate: f64) -> bool {
        rate != self.rate && matches!(self.via, Via::Edge(_))
    }

    /// The cost from the start to a place of the node's polygon, whose ground costs `rate`.
    #[inline(always)]
    pub fn cost_to(&self, tree: &StringTree, place: Vector, rate: f64) -> f64 {
        if !self.refracts(rate) {
            return tree.cost_to(self.window, place, rate);
        }
        let (root, cost) = crossing(tree, self.window, place, [self.rate, rate]);
        cost + rate * (place - root).length()
    }

    /// The window of the way on through another portal, the point of that portal on the cheapest line to `goal`, and the
    /// cost to that point. The costs are those of the node's polygon, of the polygon beyond, and of the cheapest ground.
    #[inline(always)]
    pub fn through(
        &self,
        tree: &mut StringTree,
        ends: [Vector; 2],
        goal: Vector,
        [rate, beyond, cheapest]: [f64; 3],
    ) -> (PortalWindow, Vector, f64) {
        let mut window = self.window;
        if self.refracts(rate) {
            // The strings start afresh where the line to the next portal is refracted.
            let root_from =
                |from| crossing(tree, window, refracted(from, ends, goal, [rate, beyond]), [self.rate, rate]);
            let first = root_from(self.place);
            // Costlier ground magnifies a poor choice, so the choice is made again from the first.
            let (root, cost) = if rate > self.rate { root_from(first.0) } else { first };
            window = tree.open(root, cost);
        }
        let window = tree.through(window, ends, rate);
        let (place, cost) = crossing(tree, window, goal, [rate, cheapest]);
        (window, place, cost)
    }

    /// Whether another node of the same polygon, whose ground costs `rate`, reaches this node's place and both ends of
    /// its portal for at most `slack` more.
    #[inline]
    pub fn is_dominated_by(&self, tree: &StringTree, other: &Self, rate: f64, slack: f64) -> bool {
        let is_beaten = |place, cost| other.cost_to(tree, place, rate) <= cost + slack;
        is_beaten(self.place, self.cost)
            && self.window.ends.into_iter().all(|end| is_beaten(tree[end].place, tree[end].cost))
    }
}

/// Where the cheapest line from a window to `to` crosses the window's portal, and the cost to there. `rates` are the
/// costs before and after the portal.
#[inline(always)]
fn crossing(tree: &StringTree, window: PortalWindow, to: Vector, rates: [f64; 2]) -> (Vector, f64) {
    let (ends, mut root) = (window.ends.map(|end| tree[end].place), window.apex);
    loop {
        let place = refracted(tree[root].place, ends, to, rates);
        match tree.root_before(window, place) {
            later if later > root => root = later,
            before => return (place, tree[before].cost_to(place, rates[0])),
        }
    }
}
