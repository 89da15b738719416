//! Which of many targets is nearest on foot.
//!
//! A* runs backwards, from all the targets at once. The search then has a single goal, as for a path, and a node costs
//! the same however many targets there are.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::scratch::Tools;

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
            searches.look_from(walker, start.polygon);
            searches.budget = walker.profile.budget.unwrap_or(u32::MAX);
            locations.clear();
            indices.clear();
            // The last target goes first, since the searches prefer the later of two equals.
            for (index, &target) in targets.iter().enumerate().rev() {
                if let Some(location) = snapper.snap(walker, target)
                    && searches.reaches(walker, location.polygon)
                {
                    locations.push(location);
                    indices.push(index);
                }
            }
            searches.nearest_target(walker, start, locations).map(|nearest| indices[nearest])
        }))
    }
}
