//! The faces of a tile, placed on its grid and sorted by what they do to a walker.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::plane::{GridVertex, height_range};
use super::scan_conversion::ScanConverter;
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::{Grid, SQUARE};
use crate::bake::tile_input::TileInput;
use crate::geometry::{HEIGHT_UNITS, Metres, Vector};

/// A face whose normal is nearer the horizontal than this, as a squared sine, is upright.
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
    /// `None` unless the face is walkable.
    area: Option<Area>,
}

/// What lies under a face. A convex solid is just its upper faces, each reaching down to its underside.
#[derive(Clone)]
pub(super) enum Underside {
    /// Nothing: it is a loose face.
    None,
    /// A solid whose lower faces are all at this height.
    Level(i32),
    /// A solid with these of [`TileFaces::lower`], and its lowest point.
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

pub(super) struct WalkableFace {
    pub corners: [GridVertex; 3],
    pub area: Area,
}

impl WalkableFace {
    /// The highest first, and otherwise by what they are, so that the order of the input is forgotten.
    fn sort_key(&self) -> (i32, u64) {
        let numbers =
            self.corners.map(|GridVertex { plan, z }| [plan.x, plan.y, z].map(|number| (number + 0.0).to_le_bytes()));
        let hash = xxh3_64(numbers.as_flattened().as_flattened());
        (-height_range(&self.corners)[1], hash ^ u64::from(self.area.number()))
    }
}

#[derive(Default)]
pub(crate) struct TileFaces {
    /// Those that can be stood on.
    walkable_faces: Vec<WalkableFace>,
    /// Their ranks and numbers, in order.
    order: Vec<((i32, u64), u32)>,
    /// Those that may be in the way, other than by being a floor overhead.
    pub(super) blocking: Vec<PlacedFace>,
    pub(super) water: Vec<PlacedFace>,
    /// The lower faces of solids that have no level base.
    pub(super) lower: Vec<PlacedFace>,
    /// Of the part in hand: each face, 1 if it faces upwards and -1 if downwards, and its area if it is ground.
    part: Vec<PartFace>,
}

impl TileFaces {
    pub fn place(&mut self, input: &TileInput<'_>, config: &Config) {
        self.walkable_faces.clear();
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
                let walkable =
                    face.walkable && facing == Facing::Up && z_squared >= config.slope_cosine_squared * length_squared;
                PartFace {
                    corners: corners.map(on_grid),
                    facing,
                    area: walkable.then_some(config.effective_area(face.area)),
                }
            }));
            // A box with no width has only upright faces, and no inside.
            let is_solid = part.solid && self.part.iter().any(|face| face.facing == Facing::Up);
            let underside = if is_solid { self.underside() } else { Underside::None };
            for &PartFace { corners, area, .. } in
                self.part.iter().filter(|face| !is_solid || face.facing == Facing::Up)
            {
                self.walkable_faces.extend(area.map(|area| WalkableFace { corners, area }));
                if is_solid || area.is_none() {
                    self.blocking.push(PlacedFace { corners, underside: underside.clone() });
                }
            }
        }
        self.order.clear();
        self.order.extend(self.walkable_faces.iter().map(WalkableFace::sort_key).zip(0..));
        self.order.sort_unstable();
        self.water.extend(input.water.iter().map(|triangle| {
            let corners = triangle.map(|corner| on_grid(<[f32; 3]>::from(corner).map(f64::from)));
            PlacedFace { corners, underside: Underside::None }
        }));
    }

    pub(super) fn walkable_faces(&self) -> impl Iterator<Item = &WalkableFace> {
        self.order.iter().map(|&(_, number)| &self.walkable_faces[number as usize])
    }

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
