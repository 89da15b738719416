//! Which of many targets is nearest on foot.
//!
//! The search runs backwards, from all of the targets at once. It then has one goal to aim at, as that of a path has,
//! and each node costs the same however many targets there are.

use super::search::Outcome;
use super::walker::Spot;
use super::{Query, QueryError, Tools, finite};
use crate::Point;

#[derive(Debug, Default)]
pub(super) struct Targets {
    /// Those that may be reached, the last first, since the search prefers the later of two equals.
    spots: Vec<Spot>,
    indices: Vec<usize>,
}

impl Query<'_> {
    /// The index of the target that is nearest to `from` on foot, found in one search. Targets that are off the mesh or
    /// cut off are passed over, and of two at one place the first wins. There is none if the profile's budget runs out.
    ///
    /// Ways are compared by their cost, before they are pulled taut, so one that is a little dearer than another may win.
    ///
    /// An obstacle that holds `from` is ignored all the way.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn nearest_target(&mut self, from: Point, targets: &[Point]) -> Result<Option<usize>, QueryError> {
        finite(&[from]).and(finite(targets))?;
        let holders = self.holders(from);
        Ok(self.with_walker(self.without(&holders).as_ref(), |walker, tools| {
            let start = tools.snap(walker, from)?;
            let Tools { snapper, planner, targets: Targets { spots, indices }, .. } = tools;
            let search = &mut planner.search;
            search.start(walker, start.polygon, walker.profile.budget);
            spots.clear();
            indices.clear();
            for (index, &target) in targets.iter().enumerate().rev() {
                let spot = snapper.snap(walker, target, walker.profile.reach);
                if let Some(spot) = spot.filter(|spot| search.prospect.may_reach(walker, spot.polygon)) {
                    spots.push(spot);
                    indices.push(index);
                }
            }
            walker.is_backwards = true;
            search.start(walker, spots.first()?.polygon, walker.profile.budget);
            search.aim(walker, spots, start);
            matches!(search.run(walker, spots, start), Outcome::Found).then(|| indices[search.corridor.origin])
        }))
    }
}
