//! Points, areas, and the geometry that a bake reads.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use a3dnav::{
    Area, Database, DatabaseError, DatabaseOptions, DatabaseReport, EditError, Material, Mobility, Model, ModelId,
    PathNode, Placement, Point, Pose, Shape, World, WorldError,
};

use crate::AutoTraits;

fn point() {
    implements!(Point: AutoTraits + Copy + Debug + Default + PartialEq + From<[f32; 3]> + Display);
    fields!(Point { x: f32, y: f32, z: f32 });
    let _: fn(f32, f32, f32) -> Point = Point::new;
    let _: fn(Point, Point) -> f32 = Point::distance;
    let _: fn(Point) -> bool = Point::is_finite;
    let _: fn(Point) -> bool = Point::is_within_extent;
    let _: fn(&[Point]) -> f32 = Point::length_along;
    let _ = Point { x: 0.0, y: 0.0, z: 0.0 };
    const _: Point = Point::new(0.0, 0.0, 0.0);
    implements!([f32; 3]: From<Point>);
}

fn area() {
    implements!(Area: AutoTraits + Copy + Debug + Default + Ord + Hash + Display);
    let _: Area = Area::DEFAULT;
    let _: Area = Area::ROAD;
    let _: Area = Area::PAVEMENT;
    let _: Area = Area::GRASS;
    let _: Area = Area::DIRT;
    let _: Area = Area::SAND;
    let _: Area = Area::ROCK;
    let _: Area = Area::STAIRS;
    let _: Area = Area::RAILWAY;
    let _: Area = Area::WATER;
    let _: usize = Area::COUNT;
    let _: fn(u8) -> Option<Area> = Area::from_number;
    let _: fn(&str) -> Option<Area> = Area::from_name;
    let _: fn(Area) -> u8 = Area::number;
}

fn material() {
    implements!(Material: AutoTraits + Copy + Debug + Eq + From<Area>);
    let _: fn(u8) -> Material = Material::of_game_surface;
}

fn model() {
    implements!(Model: AutoTraits + Clone + Debug + Default);
    let _: fn() -> Model = Model::new;
    fn add_triangle(model: &mut Model, corners: [Point; 3], material: impl Into<Material>) {
        model.add_triangle(corners, material)
    }
    fn add_box(model: &mut Model, min: Point, max: Point, material: impl Into<Material>) {
        model.add_box(min, max, material)
    }
    fn add_sphere(model: &mut Model, centre: Point, radius: f32, material: impl Into<Material>) {
        model.add_sphere(centre, radius, material)
    }
}

fn model_id() {
    implements!(ModelId: AutoTraits + Copy + Debug + Eq);
}

fn pose() {
    implements!(Pose: AutoTraits + Copy + Debug + PartialEq);
    let _: Pose = Pose::IDENTITY;
    let _: fn(Point, f32) -> Pose = Pose::with_heading;
    let _: fn(Point, [f32; 3]) -> Pose = Pose::with_angles;
    let _: fn(Point, [f32; 4]) -> Pose = Pose::with_quaternion;
}

fn world() {
    implements!(World: AutoTraits + Debug + Default);
    let _: u64 = World::MAX_FACES;
    let _: fn() -> World = World::new;
    let _: fn(&mut World, Model) -> Result<ModelId, WorldError> = World::add_model;
    let _: fn(&mut World, ModelId, Pose) -> Result<(), WorldError> = World::place;
    let _: fn(&mut World, Model) -> Result<(), WorldError> = World::add;
    let _: fn(&mut World, [Point; 3]) -> Result<(), WorldError> = World::add_water;
    let _: fn(&mut World, Shape, Area) -> Result<(), EditError> = World::add_volume;
    let _: fn(&World) -> &[[Point; 3]] = World::water;
    fn triangles(world: &World) -> impl Iterator<Item = ([Point; 3], Area)> {
        world.triangles()
    }
}

fn world_error() {
    implements!(WorldError: AutoTraits + Copy + PartialEq + Error);
    let _: fn(&'static str, Point) -> WorldError = |what, point| WorldError::NotFinite { what, point };
    let _: fn(&'static str, Point) -> WorldError = |what, corner| WorldError::BeyondExtent { what, corner };
    let _: fn(Point, f32) -> WorldError = |centre, radius| WorldError::Radius { centre, radius };
    let _: fn(Point) -> WorldError = WorldError::Rotation;
    let _: WorldError = WorldError::UnknownModel;
    let _: fn(u64) -> WorldError = WorldError::TooManyFaces;
}

fn database() {
    implements!(Database: AutoTraits + Debug);
    let _: fn(&[u8]) -> bool = Database::has_signature;
    let _: fn(&[u8]) -> Result<[Vec<PathNode>; 2], DatabaseError> = Database::path_graphs;
    let _: fn(&Database, i32) -> Option<(Model, Mobility)> = Database::model;
    let _: fn(&Database) -> bool = Database::has_water;
    let _: fn(&mut Database, Vec<[Point; 3]>) -> Result<(), WorldError> = Database::set_water;
    let _: fn(&Database, &DatabaseOptions) -> Result<(World, DatabaseReport), DatabaseError> = Database::to_world;
    fn from_bytes<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Result<Database, DatabaseError> {
        Database::from_bytes(bytes)
    }
    fn retain_placements(database: &mut Database, keep: impl FnMut(&Placement) -> bool) {
        database.retain_placements(keep)
    }
}

fn database_options() {
    implements!(DatabaseOptions: AutoTraits + Clone + Debug + Default + Eq);
    fields!(DatabaseOptions { keep_doors: bool, keep_road_blocks: bool, omit_loose: bool });
}

fn database_report() {
    implements!(DatabaseReport: AutoTraits + Clone + Debug + Default + Eq);
    fields!(DatabaseReport { placed: usize, doors: usize, road_blocks: usize, loose: usize, without_model: usize });
}

fn database_error() {
    implements!(DatabaseError: AutoTraits + Clone + Eq + Error);
    fields!(DatabaseError { record: String, offset: usize, reason: String });
}

fn mobility() {
    implements!(Mobility: AutoTraits + Copy + Debug + Eq);
    let _: Mobility = Mobility::Fixed;
    let _: Mobility = Mobility::Door;
    let _: Mobility = Mobility::Loose;
}

fn path_node() {
    implements!(PathNode: AutoTraits + Clone + Debug + PartialEq);
    fields!(PathNode { position: Point, is_highway: bool, is_boat_lane: bool, links: Vec<(u32, bool)> });
}

fn placement() {
    implements!(Placement: AutoTraits + Clone + Debug);
    fields!(Placement { model: i32, position: Point, interior: Option<u8> });
}
