//! Which of many targets is nearest on foot.

use std::sync::Arc;

use super::context::Query;
use crate::geometry::Point;
use crate::overlay::PlacedShape;
use crate::query::error::{QueryError, finite};
use crate::query::scratch::Tools;
use crate::query::walker::Walker;

impl Query<'_> {
    /// The index of the target that is nearest to `from` on foot, found in one search. Targets that are off the mesh or
    /// unreachable are skipped, and of two at one place the first wins. Returns `None` if the profile's budget runs
    /// out.
    ///
    /// Paths are compared by their cost before smoothing, so a slightly costlier path may win. None leads through a
    /// door.
    ///
    /// An obstacle that contains `from` adds nothing to any cost, but the target is one that [`Query::path`] reaches.
    ///
    /// # Errors
    /// A point is not finite.
    pub fn nearest_target(&mut self, from: Point, targets: &[Point]) -> Result<Option<usize>, QueryError> {
        finite(&[from]).and(finite(targets))?;
        self.renew_budget();
        Ok(self.nearest_on_foot(from, targets))
    }

    /// [`Query::nearest_target`], within the budget that is left.
    pub(super) fn nearest_on_foot(&mut self, from: Point, targets: &[Point]) -> Option<usize> {
        let (from, enclosing) = self.enclosed_start(from);
        let all = targets.iter().copied().enumerate();
        if enclosing.is_empty() {
            return self.with_walker(|walker, tools| search(walker, tools, from, all));
        }
        self.nearest_from_inside(from, all.collect(), &enclosing)
    }

    /// The way to the target that is nearest with the `enclosing` obstacles ignored may lead back into one that the
    /// walker has left. The search is then repeated, once for each piece of ground that is cut off in that way.
    fn nearest_from_inside(
        &mut self,
        from: Point,
        mut targets: Vec<(usize, Point)>,
        enclosing: &[Arc<PlacedShape>],
    ) -> Option<usize> {
        loop {
            let nearest = self.with_walker_ignoring(enclosing, |walker, tools| {
                search(walker, tools, from, targets.iter().copied())
            })?;
            let (_, target) = targets.remove(targets.partition_point(|&(index, _)| index < nearest));
            if self.can_reach([from, target], enclosing)? {
                return Some(nearest);
            }
            self.drop_targets_joined_to(target, &mut targets, enclosing);
        }
    }

    /// Drops the targets that lie clear of the `enclosing` obstacles, and are joined to `cut_off` on foot among them.
    fn drop_targets_joined_to(
        &mut self,
        cut_off: Point,
        targets: &mut Vec<(usize, Point)>,
        enclosing: &[Arc<PlacedShape>],
    ) {
        let points = || [cut_off].into_iter().chain(targets.iter().map(|&(_, target)| target));
        let unhindered: Vec<_> = self.with_walker_ignoring(enclosing, |walker, tools| {
            points().map(|point| tools.snapper.snap(walker, point).map(|it| walker.point(it))).collect()
        });
        self.with_walker(|walker, Tools { snapper, searches, .. }| {
            let mut unhindered = unhindered.into_iter();
            // An obstacle moves a target that lies in it to its side, where the target may be joined to anything.
            let mut locate = |walker: &mut Walker, point| {
                let unhindered = unhindered.next().flatten();
                snapper.snap(walker, point).filter(|&it| Some(walker.point(it)) == unhindered)
            };
            let Some(start) = locate(walker, cut_off) else { return };
            searches.look_from(walker, start.polygon);
            // A link may lead only one way, so what lies beyond one need not be cut off.
            searches.reachability.forbid_links();
            targets.retain(|&(_, target)| {
                locate(walker, target).is_none_or(|it| searches.reaches(walker, it.polygon) != Ok(true))
            });
        });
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
