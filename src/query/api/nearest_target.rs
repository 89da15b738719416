//! Which of many targets is nearest on foot.
//!
//! A* runs backwards, from all the targets at once. The search then has a single goal, as for a path, and a node costs
//! the same however many targets there are.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::scratch::Tools;
use crate::query::search::Outcome;
use crate::query::walker::Direction;

impl Query<'_> {
    /// The index of the target that is nearest to `from` on foot, found in one search. Targets that are off the mesh or
    /// unreachable are skipped, and of two at one place the first wins. Returns `None` if the profile's budget runs
    /// out.
    ///
    /// Paths are compared by their cost before smoothing, so a slightly costlier path may win.
    ///
    /// An obstacle that contains `from` is ignored all the way.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn nearest_target(&mut self, from: Point, targets: &[Point]) -> Result<Option<usize>, QueryError> {
        finite(&[from]).and(finite(targets))?;
        let enclosing = self.obstacles_enclosing(from);
        Ok(self.with_walker_ignoring(&enclosing, |walker, tools| {
            let start = tools.snapper.snap(walker, from)?;
            let Tools { snapper, searches, targets: (locations, indices), .. } = tools;
            let search = &mut searches.astar;
            search.start(walker, start.polygon, Direction::Forward, walker.profile.budget);
            locations.clear();
            indices.clear();
            // The last target goes first, since A* prefers the later of two equal starts.
            for (index, &target) in targets.iter().enumerate().rev() {
                let location = snapper.snap(walker, target);
                if let Some(location) =
                    location.filter(|location| search.reachability.may_reach(walker, location.polygon))
                {
                    locations.push(location);
                    indices.push(index);
                }
            }

            search.start(walker, locations.first()?.polygon, Direction::Backward, walker.profile.budget);
            search.aim(walker, locations, start);
            matches!(search.run(walker, locations, start), Outcome::Found).then(|| indices[search.origin()])
        }))
    }
}
