//! The public [`Field`].

use super::path_map::PathMap;
use super::propagate;
use super::step::{self, Step, StepEnd, Walk};
use super::stride::{plan_distance, within_stride};
use crate::geometry::Point;
use crate::overlay::Overlay;
use crate::query::error::{MAX_FIELD_RANGE, MAX_FIELD_TARGETS, MIN_STRIDE, QueryError, finite};
use crate::query::path::PathStatus;
use crate::query::profile::Profile;
use crate::query::scratch::Scratch;

/// A chase field: the paths to the nearest of some targets, from all the ground within a range of them.
///
/// A field keeps a snapshot of its overlay and never changes. When targets have moved or gates have shut, make another
/// field, on any thread, while this one stays in use.
///
/// ```
/// use a3dnav::{Area, Baker, Field, Model, Overlay, Point, Profile, Scratch, Settings, StepEnd, World};
///
/// let mut lane = Model::new();
/// lane.add_box(Point::new(0.0, -2.0, -1.0), Point::new(60.0, 2.0, 0.0), Area::ROAD);
/// let mut world = World::new();
/// world.add(lane)?;
/// let overlay = Overlay::new(Baker::new(&world, &Settings::default()).run()?);
///
/// let (players, scratch) = ([Point::new(1.0, 0.0, 1.0), Point::new(59.0, 0.0, 1.0)], &mut Scratch::new());
/// let field = Field::new(&overlay, &Profile::default(), &players, 100.0, scratch)?;
/// let step = field.step(Point::new(40.0, 0.0, 1.0), 5.0, scratch)?.unwrap();
/// assert_eq!((step.target, step.end, step.point.x.round(), step.distance.round()), (1, StepEnd::OnTheWay, 45.0, 19.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("flow_field", "shortest_path_map"))]
#[derive(Debug)]
pub struct Field {
    overlay: Overlay,
    profile: Profile,
    targets: Vec<Point>,
    range: f32,
    map: PathMap,
}

impl Field {
    /// The most targets.
    pub const MAX_TARGETS: usize = MAX_FIELD_TARGETS;
    /// The longest range.
    pub const MAX_RANGE: f32 = MAX_FIELD_RANGE;
    /// The shortest stride, in metres.
    pub const MIN_STRIDE: f32 = MIN_STRIDE;

    /// Searches outwards from `targets`, skipping those that are off the mesh. `range` bounds the cost of a walk: its
    /// metres in plan, times the costs of the profile and of links. The profile's `budget`, `max_points` and `simplify`
    /// are not used.
    ///
    /// # Errors
    /// A target is not finite, or their number, the range or a value of the profile is out of range.
    pub fn new(
        overlay: &Overlay,
        profile: &Profile,
        targets: &[Point],
        range: f32,
        scratch: &mut Scratch,
    ) -> Result<Self, QueryError> {
        let field = Self::new_while(overlay, profile, targets, range, scratch, || true)?;
        Ok(field.unwrap_or_else(|| unreachable!("nothing stops the search")))
    }

    /// [`Field::new`], but asks `proceed` before each step of the search whether to go on. Returns `None` as soon as
    /// the answer is no.
    ///
    /// # Errors
    /// As for [`Field::new`].
    pub fn new_while(
        overlay: &Overlay,
        profile: &Profile,
        targets: &[Point],
        range: f32,
        scratch: &mut Scratch,
        mut proceed: impl FnMut() -> bool,
    ) -> Result<Option<Self>, QueryError> {
        finite(targets)?;
        if targets.len() > Self::MAX_TARGETS {
            return Err(QueryError::Targets(targets.len()));
        } else if !(range > 0.0 && range <= Self::MAX_RANGE) {
            return Err(QueryError::Range(range));
        }
        let (profile, scale) = (Profile { simplify: true, ..profile.clone() }, overlay.mesh().scale);
        let mut is_stopped = false;
        let mut proceed = || {
            is_stopped = is_stopped || !proceed();
            !is_stopped
        };
        let (mut map, cut_at) = overlay.query(&profile, scratch)?.with_walker(|walker, tools| {
            let targets = targets.iter().take_while(|_| proceed());
            let locations: Vec<_> = targets.map(|&target| tools.snapper.snap(walker, target)).collect();
            propagate::build_map(
                walker,
                &mut tools.searches.hierarchy.tables,
                &locations,
                scale.units(range),
                &mut proceed,
            )
        });
        if is_stopped {
            return Ok(None);
        }
        map.shrink_to_fit();
        let range = cut_at.map_or(range, |cost| scale.metres(cost).to_f32());
        Ok(Some(Self { overlay: overlay.clone(), profile, targets: targets.to_vec(), range, map }))
    }

    /// The range that the field covers. It is less than was asked for only when the search has reached a limit: 250,000
    /// routes into polygons, which take about 40 MB, or 20 million comparisons between routes.
    pub fn range(&self) -> f32 {
        self.range
    }

    /// The next step of a walker at `from` towards the target that is nearest on foot, at most `stride` metres long in
    /// plan. Returns `None` when the walker is off the mesh, or no target is in range.
    ///
    /// A walker who is well away from any place to stand, as inside an obstacle, is first led to the nearest one.
    ///
    /// # Errors
    /// The point is not finite, or the stride is not finite and at least [`Field::MIN_STRIDE`].
    pub fn step(&self, from: Point, stride: f32, scratch: &mut Scratch) -> Result<Option<Step>, QueryError> {
        finite(&[from])?;
        if !(Self::MIN_STRIDE..f32::INFINITY).contains(&stride) {
            return Err(QueryError::Stride(stride));
        }
        let mut query = self.overlay.query(&self.profile, scratch)?;
        Ok(query.with_walker(|walker, tools| step::take(&self.map, self.range, walker, tools, from, stride)))
    }

    /// [`Field::step`], but a walker that is cut off from every target closes in on the one that is nearest in a straight
    /// line, if that is within the range. Such a step [is cut off](Step::is_cut_off), and takes a search of its own,
    /// which the profile's `budget` bounds.
    ///
    /// # Errors
    /// As for [`Field::step`].
    pub fn step_closer(&self, from: Point, stride: f32, scratch: &mut Scratch) -> Result<Option<Step>, QueryError> {
        let step = self.step(from, stride, scratch)?;
        let Some(target) = step.is_none().then(|| self.nearest_target(from)).flatten() else { return Ok(step) };
        let mut query = self.overlay.query(&self.profile, scratch)?;
        let path = query.path(from, self.targets[target])?;
        if path.status != PathStatus::Partial {
            return Ok(None);
        }
        let link = path.links.first().map(|crossing| (crossing.from, crossing.link));
        let last = link.map_or(path.points.len() - 1, |link| link.0);
        let corner =
            (1..last).find(|&index| plan_distance(path.points[0], path.points[index]) > MIN_STRIDE).unwrap_or(last);
        let point = within_stride(&[path.points[0], path.points[corner]], stride).point();
        let end = match link {
            _ if point != path.points[last] => StepEnd::OnTheWay,
            Some((entry, link)) => StepEnd::Link { link, exit: path.points[entry + 1] },
            None => StepEnd::Target,
        };
        Ok(Some(Step { point, end, target, distance: path.length(), is_cut_off: true }))
    }

    /// The targets, as they were given.
    pub fn targets(&self) -> &[Point] {
        &self.targets
    }

    /// The index of the target that is nearest in a straight line, if that is within the range.
    pub(crate) fn nearest_target(&self, from: Point) -> Option<usize> {
        let distances = self.targets.iter().map(|target| target.distance(from)).enumerate();
        distances.filter(|it| it.1 <= self.range).min_by(|a, b| a.1.total_cmp(&b.1)).map(|nearest| nearest.0)
    }

    /// The whole walk from a finite point to the target that is nearest on foot, or over the first link on the way.
    pub(crate) fn walk(&self, from: Point, scratch: &mut Scratch) -> Option<Walk> {
        let mut query = self.overlay.query(&self.profile, scratch).ok()?;
        query.with_walker(|walker, tools| step::walk(&self.map, self.range, walker, tools, from))
    }

    /// Whether the field was made for this walker on this overlay, so that its walks need no check.
    pub(crate) fn is_for(&self, overlay: &Overlay, profile: &Profile) -> bool {
        self.overlay.is_same_as(overlay) && self.profile == *profile
    }
}
