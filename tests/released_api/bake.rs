//! Baking, and the baked mesh.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::io;
use std::path::Path;

use a3dnav::{
    Area, BakeError, BakedTile, Baker, EditError, Id, Island, Link, LoadError, Mesh, MeshEdit, Point, PolygonView,
    Profile, Progress, Query, QueryError, Scratch, Setting, Settings, SettingsProblem, Statistics, TileCoord, World,
};

use crate::AutoTraits;

fn settings() {
    implements!(Settings: AutoTraits + Clone + Debug + PartialEq + Default);
    fields!(Settings {
        cell: f32,
        height: f32,
        step: f32,
        slope: f32,
        max_radius: f32,
        margin: f32,
        detail_distance: f32,
        detail_error: f32,
        simplify_error: f32,
        simplify_length: f32,
        region: u32,
        areas: bool,
        bounds: Option<[f32; 4]>
    });
    let _: fn(&Settings, TileCoord) -> [f32; 4] = Settings::read_by;
    let _: fn(&Settings) -> Result<Vec<SettingsProblem>, SettingsProblem> = Settings::check;
    fn tiles_reading(settings: &Settings, area: [f32; 4]) -> impl Iterator<Item = TileCoord> + use<> {
        settings.tiles_reading(area)
    }
}

fn setting() {
    implements!(Setting: AutoTraits + Copy + Debug + Eq);
    let _: Setting = Setting::Cell;
    let _: Setting = Setting::Height;
    let _: Setting = Setting::Step;
    let _: Setting = Setting::Slope;
    let _: Setting = Setting::MaxRadius;
    let _: Setting = Setting::Margin;
    let _: Setting = Setting::Detail;
    let _: Setting = Setting::Simplify;
    let _: Setting = Setting::Region;
    let _: Setting = Setting::Bounds;
}

fn settings_problem() {
    implements!(SettingsProblem: AutoTraits + Clone + Eq + Error);
    fields!(SettingsProblem { setting: Setting, message: String });
}

fn baker<'a>() {
    implements!(Baker<'a>: Send + Sync + Unpin);
    let _: fn(&'a World, &'a Settings) -> Baker<'a> = Baker::new;
    let _: fn(Baker<'a>, usize) -> Baker<'a> = Baker::threads;
    let _: fn(Baker<'a>, &'a (dyn Fn(Progress) + Sync)) -> Baker<'a> = Baker::on_progress;
    let _: fn(Baker<'a>, &'a Mesh) -> Baker<'a> = Baker::keeping;
    let _: fn(Baker<'a>) -> Result<Mesh, BakeError> = Baker::run;
    let _: fn(&Baker<'a>, &[TileCoord]) -> Result<Vec<u64>, BakeError> = Baker::keys;
    let _: fn(&Baker<'a>, &[TileCoord]) -> Result<Vec<BakedTile>, BakeError> = Baker::tiles;
}

fn progress() {
    implements!(Progress: AutoTraits + Copy + Debug);
    fields!(Progress { done: usize, total: usize });
}

fn bake_error() {
    implements!(BakeError: AutoTraits + Error + From<SettingsProblem>);
    let _: fn(SettingsProblem) -> BakeError = BakeError::Settings;
    let _: fn(BakeError) -> Option<(i32, i32, f64, f64, String)> = |error| match error {
        BakeError::Tile { column, row, x, y, reason, .. } => Some((column, row, x, y, reason)),
        _ => None,
    };
    let _: fn(u64) -> BakeError = BakeError::TooLarge;
    let _: fn(String) -> BakeError = BakeError::Threads;
}

fn baked_tile() {
    implements!(BakedTile: AutoTraits + Clone + Debug);
    let _: fn(&BakedTile) -> TileCoord = BakedTile::coord;
    let _: fn(&BakedTile) -> u64 = BakedTile::key;
    let _: fn(&BakedTile) -> Vec<u8> = BakedTile::to_bytes;
    let _: fn(&[u8]) -> Result<BakedTile, LoadError> = BakedTile::from_bytes;
}

fn tile_coord() {
    implements!(TileCoord: AutoTraits + Copy + Debug + Ord + Hash);
    fields!(TileCoord { row: i32, column: i32 });
    let _ = TileCoord { row: 0, column: 0 };
}

fn mesh_edit<'a>() {
    implements!(MeshEdit<'a>: Send + Sync + Unpin + Debug);
    let _: fn(&mut MeshEdit<'a>, BakedTile) = MeshEdit::load;
    let _: fn(&mut MeshEdit<'a>, TileCoord) = MeshEdit::unload;
    let _: fn(MeshEdit<'a>) -> Result<Mesh, BakeError> = MeshEdit::finish;
}

fn mesh() {
    implements!(Mesh: Send + Sync + Unpin + Debug);
    let _: fn(&Mesh, TileCoord) -> Option<BakedTile> = Mesh::tile;
    let _: fn(&Mesh) -> MeshEdit<'_> = Mesh::edit;
    let _: fn(&[u8]) -> bool = Mesh::has_signature;
    let _: fn(&[u8]) -> Result<Mesh, LoadError> = Mesh::from_bytes;
    let _: fn(&Mesh) -> Vec<u8> = Mesh::to_bytes;
    let _: fn(&Mesh) = Mesh::catch_up;
    let _: fn(&Mesh) -> Statistics = Mesh::statistics;
    let _: fn(&Mesh) -> Vec<Island> = Mesh::islands;
    let _: fn(&Mesh) -> &Settings = Mesh::settings;
    let _: fn(&mut Mesh, Link) -> Result<Id, EditError> = Mesh::add_link;
    let _: for<'a> fn(&'a Mesh, &Profile, &'a mut Scratch) -> Result<Query<'a>, QueryError> = Mesh::query;
    fn open_area(path: impl AsRef<Path>, area: [f32; 4]) -> Result<Mesh, LoadError> {
        Mesh::open_area(path, area)
    }
    fn open(path: impl AsRef<Path>) -> Result<Mesh, LoadError> {
        Mesh::open(path)
    }
    fn polygons(mesh: &Mesh) -> impl Iterator<Item = PolygonView<'_>> {
        mesh.polygons()
    }
    fn links(mesh: &Mesh) -> impl ExactSizeIterator<Item = (Id, Link)> {
        mesh.links()
    }
}

fn load_error() {
    implements!(LoadError: Send + Sync + Unpin + Error + From<io::Error>);
    let _: fn(io::Error) -> LoadError = LoadError::Io;
    let _: LoadError = LoadError::NotAMesh;
    let _: fn(u32) -> LoadError = LoadError::Version;
    let _: fn(String) -> LoadError = LoadError::Damaged;
    let _: fn(String) -> LoadError = LoadError::Area;
}

fn statistics() {
    implements!(Statistics: AutoTraits + Copy + Debug);
    fields!(Statistics {
        tiles: usize,
        polygons: usize,
        culled_polygons: usize,
        height_triangles: usize,
        memory: usize
    });
}

fn island() {
    implements!(Island: AutoTraits + Clone + Debug);
    fields!(Island { size: f64, polygons: usize, runs_on: bool, min: Point, max: Point });
}

fn polygon_view<'a>() {
    implements!(PolygonView<'a>: Send + Sync + Unpin + Copy);
    let _: fn(PolygonView<'a>) -> Area = PolygonView::area;
    let _: fn(PolygonView<'a>) -> f64 = PolygonView::size;
    let _: fn(PolygonView<'a>, f32, f32) -> f32 = PolygonView::height_at;
    let _: fn(PolygonView<'a>) -> [f32; 2] = PolygonView::heights;
    let _: fn(PolygonView<'a>, f32) -> u64 = PolygonView::territory;
    fn corners<'a>(polygon: PolygonView<'a>) -> impl Iterator<Item = Point> + 'a {
        polygon.corners()
    }
    fn walls<'a>(polygon: PolygonView<'a>) -> impl Iterator<Item = [Point; 2]> + 'a {
        polygon.walls()
    }
}
