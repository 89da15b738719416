//! Queries and their answers.

use std::error::Error;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use a3dnav::{
    Area, AreaCosts, Crossing, Field, Id, Overlay, Path, PathStatus, Point, Profile, Query, QueryError, Ray, Scratch,
    Step, StepEnd, Wall,
};

use crate::AutoTraits;

fn profile() {
    implements!(Profile: AutoTraits + Clone + Debug + PartialEq + Default);
    fields!(Profile {
        radius: f32,
        reach: f32,
        world: i32,
        areas: AreaCosts,
        links: bool,
        simplify: bool,
        budget: Option<u32>,
        max_points: Option<u32>
    });
}

fn area_costs() {
    implements!(AreaCosts: AutoTraits + Clone + Debug + PartialEq + Default);
    let _: fn(&mut AreaCosts, Area, f32) -> Result<(), QueryError> = AreaCosts::set_cost;
    let _: fn(&AreaCosts, Area) -> f32 = AreaCosts::cost;
    let _: fn(&mut AreaCosts, Area, bool) = AreaCosts::set_avoided;
    let _: fn(&AreaCosts, Area) -> bool = AreaCosts::is_avoided;
}

fn scratch() {
    implements!(Scratch: AutoTraits + Debug + Default);
    let _: fn() -> Scratch = Scratch::new;
}

fn query<'a>() {
    implements!(Query<'a>: Send + Sync + Unpin);
    let _: fn(&mut Query<'a>, &[Point], &[Crossing], usize) -> Result<bool, QueryError> = Query::is_walkable;
    let _: fn(&mut Query<'a>, Point, [f32; 2]) -> Result<Option<Point>, QueryError> = Query::slide;
    let _: fn(&mut Query<'a>, Point) -> Result<Option<Area>, QueryError> = Query::area;
    let _: fn(&mut Query<'a>, Point, f32) -> Result<Option<Wall>, QueryError> = Query::nearest_wall;
    let _: fn(&mut Query<'a>, Point, &[Point]) -> Result<Option<usize>, QueryError> = Query::nearest_target;
    let _: fn(&mut Query<'a>, Point) -> Result<Option<Point>, QueryError> = Query::nearest;
    let _: fn(&mut Query<'a>, Point, RangeInclusive<f32>, u64) -> Result<Option<Point>, QueryError> = Query::random;
    let _: fn(&mut Query<'a>, Point, Point) -> Result<Ray, QueryError> = Query::ray;
    let _: for<'b> fn(&'b mut Query<'a>, Point, Point) -> Result<Path<'b>, QueryError> = Query::path;
    let _: fn(&mut Query<'a>, Point, Point) -> Result<bool, QueryError> = Query::reachable;
}

fn query_error() {
    implements!(QueryError: AutoTraits + Copy + PartialEq + Error);
    let _: fn(Point) -> QueryError = QueryError::NotFinite;
    let _: fn(f32, f32) -> QueryError = |radius, max| QueryError::Radius { radius, max };
    let _: fn(f32) -> QueryError = QueryError::Reach;
    let _: fn(f32, f32) -> QueryError = |min, max| QueryError::Distances { min, max };
    let _: fn(f32) -> QueryError = QueryError::Cost;
    let _: QueryError = QueryError::NoPoints;
    let _: fn(f32) -> QueryError = QueryError::Range;
    let _: fn(usize) -> QueryError = QueryError::Targets;
    let _: fn(f32) -> QueryError = QueryError::Stride;
}

fn path<'a>() {
    implements!(Path<'a>: AutoTraits + Copy + Debug);
    fields!(Path<'a> { status: PathStatus, points: &'a [Point], links: &'a [Crossing] });
    let _: fn(&Path<'a>) -> f32 = Path::length;
}

fn path_status() {
    implements!(PathStatus: AutoTraits + Copy + Debug + Eq);
    let _: PathStatus = PathStatus::Complete;
    let _: PathStatus = PathStatus::Partial;
    let _: PathStatus = PathStatus::StartOffMesh;
    let _: PathStatus = PathStatus::GoalOffMesh;
    let _: PathStatus = PathStatus::OverBudget;
    let _: PathStatus = PathStatus::Truncated;
    let _: fn(PathStatus) -> &'static str = PathStatus::name;
}

fn crossing() {
    implements!(Crossing: AutoTraits + Copy + Debug + Eq);
    fields!(Crossing { link: Id, from: usize });
}

fn ray() {
    implements!(Ray: AutoTraits + Copy + Debug + PartialEq);
    let _: Ray = Ray::Clear;
    let _: fn(Point) -> Ray = Ray::Blocked;
    let _ = |ray: Ray| match ray {
        Ray::Clear | Ray::Blocked(_) => {}
    };
}

fn wall() {
    implements!(Wall: AutoTraits + Copy + Debug + PartialEq);
    fields!(Wall { point: Point, distance: f32 });
}

fn field() {
    implements!(Field: Send + Sync + Unpin + Debug);
    let _: usize = Field::MAX_TARGETS;
    let _: f32 = Field::MAX_RANGE;
    let _: f32 = Field::MIN_STRIDE;
    let _: fn(&Overlay, &Profile, &[Point], f32, &mut Scratch) -> Result<Field, QueryError> = Field::new;
    let _: fn(&Field) -> f32 = Field::range;
    let _: fn(&Field, Point, f32, &mut Scratch) -> Result<Option<Step>, QueryError> = Field::step;
}

fn step() {
    implements!(Step: AutoTraits + Copy + Debug + PartialEq);
    fields!(Step { point: Point, end: StepEnd, target: usize, distance: f32 });
}

fn step_end() {
    implements!(StepEnd: AutoTraits + Copy + Debug + PartialEq);
    let _: StepEnd = StepEnd::OnTheWay;
    let _: StepEnd = StepEnd::Target;
    let _: fn(Id, Point) -> StepEnd = |link, exit| StepEnd::Link { link, exit };
    let _ = |end: StepEnd| match end {
        StepEnd::OnTheWay | StepEnd::Target | StepEnd::Link { .. } => {}
    };
}
