//! Which of many targets is nearest on foot.

use super::context::Query;
use crate::geometry::Point;
use crate::query::error::{QueryError, finite};
use crate::query::path::PathStatus;
use crate::query::scratch::Tools;
use crate::query::walker::Walker;

impl Query<'_> {
    /// The index of the target that is nearest to `from` on foot, found in one search. Targets that are off the mesh or
    /// unreachable are skipped, and of two at one place the first wins. Returns `None` if the profile's budget runs
    /// out.
    ///
    /// Paths are compared by their cost before smoothing, so a slightly costlier path may win.
    ///
    /// An obstacle that contains `from` adds nothing to any cost, but the target is one that [`Query::path`] reaches.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn nearest_target(&mut self, from: Point, targets: &[Point]) -> Result<Option<usize>, QueryError> {
        finite(&[from]).and(finite(targets))?;
        self.scratch.tools.searches.budget = self.profile.budget.unwrap_or(u32::MAX);
        let ((from, enclosing), mut cut_off) = (self.enclosed_start(from), Vec::new());
        loop {
            let candidates = targets.iter().copied().enumerate().filter(|(index, _)| !cut_off.contains(index));
            let nearest =
                self.with_walker_ignoring(&enclosing, |walker, tools| search(walker, tools, from, candidates));
            let Some(index) = nearest.filter(|_| !enclosing.is_empty()) else { return Ok(nearest) };
            // The way to that target may lead back into an obstacle that the walker has left.
            match self.plan_escape([from, targets[index]], &enclosing) {
                PathStatus::Complete => return Ok(nearest),
                PathStatus::OverBudget => return Ok(None),
                _ => cut_off.push(index),
            }
        }
    }
}

/// The index of the nearest of some targets, each of which comes with its index.
fn search(
    walker: &mut Walker,
    tools: &mut Tools,
    from: Point,
    targets: impl DoubleEndedIterator<Item = (usize, Point)>,
) -> Option<usize> {
    let Tools { snapper, searches, targets: (locations, indices), .. } = tools;
    let start = snapper.snap(walker, from)?;
    searches.look_from(walker, start.polygon);
    locations.clear();
    indices.clear();
    // The last target goes first, since the searches prefer the later of two equals.
    for (index, target) in targets.rev() {
        if let Some(location) = snapper.snap(walker, target)
            && searches.reaches(walker, location.polygon).ok()?
        {
            locations.push(location);
            indices.push(index);
        }
    }
    searches.nearest_target(walker, start, locations).map(|nearest| indices[nearest])
}
