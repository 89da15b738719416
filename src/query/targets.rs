//! Which of many targets is nearest on foot.
//!
//! The search runs backwards, from all of the targets at once. It then has one goal to aim at, as that of a path has,
//! and each node costs the same however many targets there are.

use super::search::{Outcome, Search};
use super::walker::Spot;
use super::{Query, QueryError};
use crate::Point;
use crate::mesh::PlacedEdge;

#[derive(Debug, Default)]
pub(super) struct Targets {
    /// Those that can be reached, the last first, since the search prefers the later of two equals.
    spots: Vec<Spot>,
    indices: Vec<usize>,
    search: Search,
    corridor: Vec<PlacedEdge>,
}

impl Query<'_> {
    /// The index of the target that is nearest to `from` on foot, found in one search. Targets that are off the mesh or
    /// cut off are passed over, and of two at one place the first wins. There is none if the profile's budget runs out.
    ///
    /// Ways are compared in plan, before they are pulled taut, so one that is a little longer than another may win.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn nearest_target(&mut self, from: Point, targets: &[Point]) -> Result<Option<usize>, QueryError> {
        let start = self.snap(from)?;
        let home = start.map(|start| self.walker.territory(start.polygon));
        self.targets.spots.clear();
        self.targets.indices.clear();
        for (index, &target) in targets.iter().enumerate().rev() {
            if let Some(spot) = self.snap(target)?.filter(|spot| Some(self.walker.territory(spot.polygon)) == home) {
                self.targets.spots.push(spot);
                self.targets.indices.push(index);
            }
        }
        let Targets { spots, indices, search, corridor } = &mut *self.targets;
        let Some(start) = start.filter(|_| !spots.is_empty()) else { return Ok(None) };
        let outcome = search.run_from(&self.walker, spots, start, &[], self.budget.unwrap_or(u32::MAX), corridor);
        Ok(matches!(outcome, Outcome::Found).then(|| indices[search.origin]))
    }
}
