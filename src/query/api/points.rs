//! The public queries about one place: snapping, its area, the nearest wall, and random points around it.

use std::ops::RangeInclusive;

use super::context::Query;
use crate::area::Area;
use crate::geometry::Point;
use crate::mesh::PolygonGraph;
use crate::query::error::{QueryError, finite};
use crate::query::profile::Profile;
use crate::query::spatial::{Wall, nearest_wall, snapped_point};

impl Query<'_> {
    /// Snaps a point to where the walker can stand, within the profile's reach. A floor from the walker's height below
    /// the point to a step above it is underfoot, and wins; otherwise the nearest does.
    ///
    /// # Errors
    /// The point is not finite.
    #[doc(alias("snap", "find_nearest_poly"))]
    pub fn nearest(&mut self, point: Point) -> Result<Option<Point>, QueryError> {
        finite(&[point])?;
        Ok(self.with_walker(|walker, tools| {
            tools.snapper.snap(walker, point).map(|location| snapped_point(walker, location, point))
        }))
    }

    /// Where a walk from a finite `point` starts: the snapped point, with the obstacles that enclose it ignored.
    pub(crate) fn start_of_walk(&mut self, point: Point) -> Option<Point> {
        let enclosing = self.obstacles_enclosing(point);
        self.snap_ignoring(&enclosing, point)
    }

    /// A point that can be reached from `centre`, drawn uniformly from the ground whose distance in plan from the
    /// snapped centre lies in `distances`. The same `seed` gives the same point.
    ///
    /// Returns `None` only when the centre is off the mesh, or when the least distance is above 0 and no such ground is
    /// found.
    ///
    /// # Errors
    /// The centre or the distances are not finite, or the distances are negative or the wrong way round.
    #[doc(alias = "find_random_point_around_circle")]
    pub fn random(
        &mut self,
        centre: Point,
        distances: RangeInclusive<f32>,
        seed: u64,
    ) -> Result<Option<Point>, QueryError> {
        let (min, max) = distances.into_inner();
        if !(max.is_finite() && (0.0..=max).contains(&min)) {
            return Err(QueryError::Distances { min, max });
        }
        finite(&[centre])?;
        Ok(self.with_walker(|walker, tools| {
            let centre = tools.snapper.snap(walker, centre)?;
            tools.searches.budget = u32::MAX;
            tools.searches.look_from(walker, centre.polygon);
            let drawn = tools.sampler.draw(walker, &mut tools.searches, centre, [min, max], seed)?;
            Some(walker.point(drawn))
        }))
    }

    /// The kind of ground where `point` snaps to, volumes included.
    ///
    /// # Errors
    /// The point is not finite.
    pub fn area(&mut self, point: Point) -> Result<Option<Area>, QueryError> {
        finite(&[point])?;
        Ok(self.with_walker(|walker, tools| {
            Some(walker.view.polygon(tools.snapper.snap(walker, point)?.polygon).1.area())
        }))
    }

    /// The nearest wall, ledge, obstacle or avoided area on the floor of `point`, if there is one within `range`
    /// metres. The point is snapped as if the walker had no width, so the distance may be less than the walker's
    /// radius.
    ///
    /// # Errors
    /// The point is not finite, or the range is not finite and 0 or more.
    #[doc(alias = "find_distance_to_wall")]
    pub fn nearest_wall(&mut self, point: Point, range: f32) -> Result<Option<Wall>, QueryError> {
        finite(&[point])?;
        if !(0.0..f32::INFINITY).contains(&range) {
            return Err(QueryError::Reach(range));
        }
        Ok(self.with_profile(Profile { radius: 0.0, ..self.profile.clone() }).with_walker(|walker, tools| {
            let (scale, centre) = (walker.mesh.scale, tools.snapper.snap(walker, point)?);
            let (distance, polygon, place) = nearest_wall(walker, centre, scale.units(range))?;
            let point = scale.point(place, walker.view.height(polygon, place));
            Some(Wall { point, distance: scale.metres(distance).to_f32() })
        }))
    }
}
