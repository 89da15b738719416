//! The labels of a search over portals. A window is the funnel of taut strings (Lee and Preparata, 1984) from the start
//! to one portal, so it gives the exact length to any place beyond the portal, where Detour's search adds up the
//! distances between midpoints. The strings of all the windows of one search form a tree.

use crate::geometry::Vector;

/// Three places are in line if their cross product is at most this. A root at a change of cost lies on a portal only to
/// within rounding, and a string along that portal must not seem to bend round the portal's end.
const IN_LINE: f64 = 0.01;

/// Names a root. A root's id is greater than its parent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RootId(u32);

/// A place where strings start or bend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub place: Vector,
    /// The cost of the way to `place`.
    pub cost: f64,
    parent: RootId,
}

impl Root {
    /// The cost of the way straight on to a place, over ground that costs `rate`.
    #[inline(always)]
    pub fn cost_to(&self, place: Vector, rate: f64) -> f64 {
        self.cost + rate * (place - self.place).length()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PortalWindow {
    /// The last root that the strings to both ends share.
    pub apex: RootId,
    /// The left and right ends of the portal.
    pub ends: [RootId; 2],
}

#[derive(Debug, Default)]
pub(crate) struct StringTree(Vec<Root>);

impl std::ops::Index<RootId> for StringTree {
    type Output = Root;

    #[inline(always)]
    fn index(&self, id: RootId) -> &Root {
        &self.0[id.0 as usize]
    }
}

impl StringTree {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn add(&mut self, root: Root) -> RootId {
        self.0.push(root);
        RootId(self.0.len() as u32 - 1)
    }

    /// Starts strings afresh at a place. The window sees all round.
    #[inline(always)]
    pub fn open(&mut self, place: Vector, cost: f64) -> PortalWindow {
        let apex = self.add(Root { place, cost, parent: RootId(0) });
        PortalWindow { apex, ends: [apex; 2] }
    }

    /// The last root on one side of a window that the string to a place goes round, unless that side hides nothing.
    #[inline(always)]
    fn hiding(&self, window: PortalWindow, side: usize, place: Vector) -> Option<RootId> {
        let mut id = window.ends[side];
        while id > window.apex {
            let root = &self[id];
            if (root.place - self[root.parent].place).cross(place - root.place) * [1.0, -1.0][side] > IN_LINE {
                return Some(id);
            }
            id = root.parent;
        }
        None
    }

    /// The last root of the string to a place on or beyond a window's portal.
    #[inline(always)]
    pub fn root_before(&self, window: PortalWindow, place: Vector) -> RootId {
        self.hiding(window, 0, place).or_else(|| self.hiding(window, 1, place)).unwrap_or(window.apex)
    }

    /// The cost of the string to a place on or beyond a window's portal, over ground that costs `rate`.
    #[inline(always)]
    pub fn cost_to(&self, window: PortalWindow, place: Vector, rate: f64) -> f64 {
        self[self.root_before(window, place)].cost_to(place, rate)
    }

    /// The window on to a next portal of the same convex polygon, which has these left and right `ends`.
    #[inline(always)]
    pub fn through(&mut self, window: PortalWindow, ends: [Vector; 2], rate: f64) -> PortalWindow {
        let mut next = window;
        for (side, place) in ends.into_iter().enumerate() {
            if place != self[window.ends[side]].place {
                let parent = self.hiding(window, side, place).unwrap_or_else(|| {
                    // The funnel closes where a string to one side bends round the other side.
                    let opposite = self.hiding(window, 1 - side, place);
                    next.apex = opposite.unwrap_or(next.apex);
                    opposite.unwrap_or(window.apex)
                });
                next.ends[side] = self.add(Root { place, cost: self[parent].cost_to(place, rate), parent });
            }
        }
        next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_goes_round_every_corner_of_a_curved_wall() {
        let wall = [(0.0, 10.0), (-3.0, 14.0), (-7.0, 17.0), (-12.0, 17.0)].map(|(x, y)| Vector::new(x, y));
        let (mut tree, far_side, goal) = (StringTree::default(), Vector::new(30.0, 60.0), Vector::new(-24.0, 12.0));
        let start = tree.open(Vector::new(0.0, 0.0), 1.0);
        let window = wall.into_iter().fold(start, |window, corner| tree.through(window, [corner, far_side], 2.0));
        assert_eq!(tree.cost_to(window, goal, 2.0), 1.0 + 2.0 * (10.0 + 5.0 + 5.0 + 5.0 + 13.0));
        assert_eq!(tree.cost_to(window, Vector::new(0.0, 40.0), 2.0), 1.0 + 2.0 * 40.0);
    }

    #[test]
    fn a_string_along_its_own_portal_does_not_bend() {
        let ends @ [left, right] = [Vector::new(-4339.0, 3921.0), Vector::new(-2698.0, 9697.0)];
        let [root, place] = [[0.23, 0.81], [0.71, 0.13]].map(|shares| shares.map(|it| left + (right - left) * it));
        for (root, place) in root.into_iter().flat_map(|root| place.map(|place| (root, place))) {
            let mut tree = StringTree::default();
            let start = tree.open(root, 0.0);
            let window = tree.through(start, ends, 1.0);
            assert_eq!(tree.cost_to(window, place, 1.0), (place - root).length());
        }
    }
}
