//! Transforms the faces of a tile to its grid, and classifies them as walkable, blocking or water. Recast's counterpart
//! is `rcMarkWalkableTriangles`.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::plane::{GridVertex, height_range};
use super::scan_conversion::ScanConverter;
use super::sea_bed::Sea;
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::{Grid, SQUARE};
use crate::bake::tile_input::TileInput;
use crate::geometry::{HEIGHT_UNITS, Metres, Vector};

/// A face is upright if the squared sine of its normal's angle to the horizontal is at most this.
const UPRIGHT: f64 = 1e-10;

/// Which way the normal of a face points.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Facing {
    Up,
    Sideways,
    Down,
}

/// A face of the part that is being placed.
struct PartFace {
    corners: [GridVertex; 3],
    facing: Facing,
    /// `None` unless the face looks up, and its material can be walked on.
    area: Option<Area>,
    is_steep: bool,
}

/// What lies under a face. A convex solid is represented by its upper faces, each extended down to the solid's
/// underside.
#[derive(Clone)]
pub(super) enum Underside {
    /// Nothing: the face belongs to no solid.
    None,
    /// A solid whose lower faces are all at this height.
    Level(i32),
    /// A solid with a range of [`TileFaces::lower`] as its lower faces, and the height of its lowest point.
    Sloped { lower: Range<usize>, lowest: i32 },
}

pub(super) struct PlacedFace {
    pub corners: [GridVertex; 3],
    pub underside: Underside,
}

impl PlacedFace {
    #[inline]
    pub fn scan(&self, grid: &Grid) -> Option<ScanConverter> {
        ScanConverter::new(self.corners.map(|corner| corner.plan), grid)
    }
}

/// A face that looks up, and whose material can be walked on.
pub(super) struct GroundFace {
    pub corners: [GridVertex; 3],
    pub area: Area,
}

impl GroundFace {
    /// Sorts the highest face first and breaks ties by a hash, so that the order of the input has no effect.
    fn sort_key(&self) -> (i32, u64) {
        let numbers =
            self.corners.map(|GridVertex { plan, z }| [plan.x, plan.y, z].map(|index| (index + 0.0).to_le_bytes()));
        let hash = xxh3_64(numbers.as_flattened().as_flattened());
        (-height_range(&self.corners)[1], hash ^ u64::from(self.area.number()))
    }
}

#[derive(Default)]
pub(crate) struct TileFaces {
    /// The faces that a walker can stand on.
    pub(super) walkable: Vec<GroundFace>,
    /// The sort key and index of each walkable face, sorted.
    order: Vec<((i32, u64), u32)>,
    /// The faces that only their slope keeps a walker from standing on.
    pub(super) steep: Vec<GroundFace>,
    /// The faces that may block a walker. Loose walkable faces are left out: the low-height filter handles them as
    /// ceilings.
    pub(super) blocking: Vec<PlacedFace>,
    /// Each face of the water, and whether it is a pool's.
    pub(super) water: Vec<(PlacedFace, bool)>,
    /// The lower faces of solids that have no level base.
    pub(super) lower: Vec<PlacedFace>,
    /// Scratch space for the faces of one part.
    part: Vec<PartFace>,
}

impl TileFaces {
    /// Replaces the contents with the faces of one tile.
    pub fn place(&mut self, input: &TileInput<'_>, config: &Config) {
        self.walkable.clear();
        self.steep.clear();
        self.blocking.clear();
        self.water.clear();
        self.lower.clear();
        let origin = input.coord.origin().real();
        let on_grid = |[x, y, z]: [f64; 3]| {
            let plan = Vector::new(config.scale.units(Metres(x)), config.scale.units(Metres(y))) - origin;
            GridVertex { plan: plan * (1.0 / f64::from(SQUARE)), z: z * HEIGHT_UNITS }
        };
        for &(part, pose) in &input.parts {
            self.part.clear();
            self.part.extend(part.faces.iter().map(|face| {
                let corners @ [a, b, c] = face.corners.map(|corner| pose.apply(corner));
                let [u, v] = [b, c].map(|corner| [corner[0] - a[0], corner[1] - a[1], corner[2] - a[2]]);
                let [x, y, z] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
                let (z_squared, length_squared) = (z * z, x * x + y * y + z * z);
                let facing = match (z_squared > UPRIGHT * length_squared, z > 0.0) {
                    (false, _) => Facing::Sideways,
                    (true, true) => Facing::Up,
                    (true, false) => Facing::Down,
                };
                PartFace {
                    corners: corners.map(on_grid),
                    facing,
                    area: (face.walkable && facing == Facing::Up).then_some(config.effective_area(face.area)),
                    is_steep: z_squared < config.slope_cosine_squared * length_squared,
                }
            }));
            // A box with no width has only upright faces, and no inside.
            let is_solid = part.solid && self.part.iter().any(|face| face.facing == Facing::Up);
            let underside = if is_solid { self.underside() } else { Underside::None };
            for &PartFace { corners, area, is_steep, .. } in
                self.part.iter().filter(|face| !is_solid || face.facing == Facing::Up)
            {
                let list = if is_steep { &mut self.steep } else { &mut self.walkable };
                list.extend(area.map(|area| GroundFace { corners, area }));
                if is_solid || is_steep || area.is_none() {
                    self.blocking.push(PlacedFace { corners, underside: underside.clone() });
                }
            }
        }
        self.water.extend(input.water.iter().map(|&(triangle, is_pool)| {
            let corners = triangle.map(|corner| on_grid(<[f32; 3]>::from(corner).map(f64::from)));
            (PlacedFace { corners, underside: Underside::None }, is_pool)
        }));
        if let Some(sea) = self.sea(config) {
            self.walkable.retain(|face| !sea.is_open_bed(&face.corners, config));
        }
        self.order.clear();
        self.order.extend(self.walkable.iter().map(GroundFace::sort_key).zip(0..));
        self.order.sort_unstable();
    }

    fn sea(&self, config: &Config) -> Option<Sea> {
        // A pool does not drown what lies far beneath it.
        let water = self.water.iter().filter(|(_, is_pool)| !is_pool).map(|(face, _)| face.corners);
        let loose = self.walkable.iter().map(|face| (face.corners, height_range(&face.corners)[0]));
        let blocking = self.blocking.iter().map(|face| match face.underside {
            Underside::None => (face.corners, height_range(&face.corners)[0]),
            Underside::Level(lowest) | Underside::Sloped { lowest, .. } => (face.corners, lowest),
        });
        Sea::new(water.collect(), loose.chain(blocking), config)
    }

    pub(super) fn walkable_faces(&self) -> impl Iterator<Item = &GroundFace> {
        self.order.iter().map(|&(_, index)| &self.walkable[index as usize])
    }

    /// The underside of the solid in `part`. The lower faces of a sloped underside are added to `lower`.
    fn underside(&mut self) -> Underside {
        let lowest = self.part.iter().map(|face| height_range(&face.corners)[0]).fold(i32::MAX, i32::min);
        let lower = self.part.iter().filter(|face| face.facing == Facing::Down);
        if lower.clone().all(|face| height_range(&face.corners)[1] <= lowest + 1) {
            return Underside::Level(lowest);
        }
        let first = self.lower.len();
        self.lower.extend(lower.map(|face| PlacedFace { corners: face.corners, underside: Underside::None }));
        Underside::Sloped { lower: first..self.lower.len(), lowest }
    }
}
