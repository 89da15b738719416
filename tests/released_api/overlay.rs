//! Obstacles, volumes and off-mesh links.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::sync::Arc;

use a3dnav::{Area, EditError, Id, Link, Mesh, Overlay, Point, Profile, Query, QueryError, Scratch, Shape};

use crate::AutoTraits;

fn overlay() {
    implements!(Overlay: Send + Sync + Unpin + Clone + Debug);
    let _: fn(&Overlay) -> &Mesh = Overlay::mesh;
    let _: fn(&Overlay, i32) -> &Mesh = Overlay::mesh_of;
    let _: fn(&mut Overlay, Arc<Mesh>, BTreeMap<i32, Arc<Mesh>>) -> Result<(), EditError> = Overlay::set_meshes;
    let _: usize = Overlay::MAX_MEMBERS;
    let _: for<'a> fn(&'a Overlay, &Profile, &'a mut Scratch) -> Result<Query<'a>, QueryError> = Overlay::query;
    let _: fn(&mut Overlay, Shape, i32) -> Result<Id, EditError> = Overlay::add_obstacle;
    let _: fn(&mut Overlay, Shape, Area, i32) -> Result<Id, EditError> = Overlay::add_volume;
    let _: fn(&mut Overlay, Link) -> Result<Id, EditError> = Overlay::add_link;
    let _: fn(&mut Overlay, Id, Shape) -> Result<(), EditError> = Overlay::reshape;
    let _: fn(&mut Overlay, Id, bool) -> Result<(), EditError> = Overlay::set_enabled;
    let _: fn(&mut Overlay, Id) -> Result<(), EditError> = Overlay::remove;
    let _: fn(&Overlay, Id) -> Option<bool> = Overlay::is_enabled;
    let _: fn(&Overlay, Id) -> Option<Shape> = Overlay::shape;
    let _: fn(&Overlay, Id) -> Option<Link> = Overlay::link;
    fn new(mesh: impl Into<Arc<Mesh>>) -> Overlay {
        Overlay::new(mesh)
    }
}

fn id() {
    implements!(Id: AutoTraits + Copy + Debug + Ord + Hash + Display);
    let _: u32 = Id::BAKED;
    fields!(Id { 0: u32 });
    let _: fn(u32) -> Id = Id;
}

fn shape() {
    implements!(Shape: AutoTraits + Copy + Debug + PartialEq);
    let _: fn(Point, [f32; 3], f32) -> Shape = |centre, size, heading| Shape::Box { centre, size, heading };
    let _: fn(Point, f32, f32) -> Shape = |centre, radius, height| Shape::Cylinder { centre, radius, height };
    let _: f32 = Shape::MAX_WIDTH;
    let _: fn(Shape, Point, Option<f32>) -> Shape = Shape::moved_to;
}

fn link() {
    implements!(Link: AutoTraits + Copy + Debug + PartialEq);
    fields!(Link { from: Point, to: Point, one_way: bool, cost: f32, world: i32 });
    let _: fn(Point, Point) -> Link = Link::new;
}

fn edit_error() {
    implements!(EditError: AutoTraits + Copy + PartialEq + Error);
    let _: fn(Point) -> EditError = EditError::Place;
    let _: fn(EditError) -> Option<(&'static str, f32, f32)> = |error| match error {
        EditError::Size { what, value, most, .. } => Some((what, value, most)),
        _ => None,
    };
    let _: fn(f32) -> EditError = EditError::Heading;
    let _: fn(f32) -> EditError = EditError::Cost;
    let _: fn(EditError) -> Option<(&'static str, Point, f32)> = |error| match error {
        EditError::NoGround { which, point, reach, .. } => Some((which, point, reach)),
        _ => None,
    };
    let _: fn(Id) -> EditError = EditError::Unknown;
    let _: fn(Id) -> EditError = EditError::NotAShape;
    let _: EditError = EditError::TooMany;
    let _: EditError = EditError::Crowded;
    let _: fn(i32) -> EditError = EditError::OtherSettings;
}
