//! The faces of a tile, placed on its grid and sorted by what they do to a walker.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use super::grid::Grid;
use super::jobs::Job;
use super::plane::{Corner, height_range};
use super::rules::Rules;
use super::scan::Scan;
use super::squares::SQUARE;
use crate::area::Area;
use crate::geometry::{HEIGHT_UNITS, Metres, Vector};

/// A face whose normal is nearer the horizontal than this, as a squared sine, is upright.
const UPRIGHT: f64 = 1e-10;

/// What lies under a face. A convex solid is just its upper faces, each reaching down to its underside.
#[derive(Clone)]
pub(super) enum Underside {
    /// Nothing: it is a loose face.
    None,
    /// A solid whose lower faces are all at this height.
    Level(i32),
    /// A solid with these of [`Faces::lower`], and its lowest point.
    Faces(Range<usize>, i32),
}

pub(super) struct PlacedFace {
    pub corners: [Corner; 3],
    pub underside: Underside,
}

impl PlacedFace {
    #[inline]
    pub fn scan(&self, grid: &Grid) -> Option<Scan> {
        Scan::new(self.corners.map(|corner| corner.plan), grid)
    }
}

pub(super) struct GroundFace {
    pub corners: [Corner; 3],
    pub area: Area,
}

impl GroundFace {
    /// The highest first, and otherwise by what they are, so that the order of the input is forgotten.
    fn rank(&self) -> (i32, u64) {
        let numbers =
            self.corners.map(|Corner { plan, z }| [plan.x, plan.y, z].map(|number| (number + 0.0).to_le_bytes()));
        let hash = xxh3_64(numbers.as_flattened().as_flattened());
        (-height_range(&self.corners)[1], hash ^ u64::from(self.area.number()))
    }
}

#[derive(Default)]
pub(super) struct Faces {
    /// Those that can be stood on.
    ground: Vec<GroundFace>,
    /// Their ranks and numbers, in order.
    order: Vec<((i32, u64), u32)>,
    /// Those that may be in the way, other than by being a floor overhead.
    pub obstacles: Vec<PlacedFace>,
    pub water: Vec<PlacedFace>,
    /// The lower faces of solids that have no level base.
    pub lower: Vec<PlacedFace>,
    /// Of the part in hand: each face, 1 if it faces upwards and -1 if downwards, and its area if it is ground.
    part: Vec<([Corner; 3], i8, Option<Area>)>,
}

impl Faces {
    pub fn place(&mut self, job: &Job<'_>, rules: &Rules) {
        self.ground.clear();
        self.obstacles.clear();
        self.water.clear();
        self.lower.clear();
        let origin = job.coord.origin().real();
        let on_grid = |[x, y, z]: [f64; 3]| {
            let plan = Vector::new(rules.scale.units(Metres(x)), rules.scale.units(Metres(y))) - origin;
            Corner { plan: plan * (1.0 / f64::from(SQUARE)), z: z * HEIGHT_UNITS }
        };
        for &(part, pose) in &job.parts {
            self.part.clear();
            self.part.extend(part.faces.iter().map(|face| {
                let corners @ [a, b, c] = face.corners.map(|corner| pose.apply(corner));
                let [u, v] = [b, c].map(|corner| [corner[0] - a[0], corner[1] - a[1], corner[2] - a[2]]);
                let [x, y, z] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
                let (rise, whole) = (z * z, x * x + y * y + z * z);
                let facing = i8::from(rise > UPRIGHT * whole) * if z > 0.0 { 1 } else { -1 };
                let walkable = face.walkable && facing > 0 && rise >= rules.slope_cosine_squared * whole;
                (corners.map(on_grid), facing, walkable.then_some(rules.kept(face.area)))
            }));
            // A box with no width has only upright faces, and no inside.
            let is_solid = part.solid && self.part.iter().any(|face| face.1 > 0);
            let underside = if is_solid { self.underside() } else { Underside::None };
            for &(corners, _, area) in self.part.iter().filter(|face| !is_solid || face.1 > 0) {
                self.ground.extend(area.map(|area| GroundFace { corners, area }));
                if is_solid || area.is_none() {
                    self.obstacles.push(PlacedFace { corners, underside: underside.clone() });
                }
            }
        }
        self.order.clear();
        self.order.extend(self.ground.iter().map(GroundFace::rank).zip(0..));
        self.order.sort_unstable();
        self.water.extend(job.water.iter().map(|triangle| {
            let corners = triangle.map(|corner| on_grid(<[f32; 3]>::from(corner).map(f64::from)));
            PlacedFace { corners, underside: Underside::None }
        }));
    }

    pub fn ground(&self) -> impl Iterator<Item = &GroundFace> {
        self.order.iter().map(|&(_, number)| &self.ground[number as usize])
    }

    fn underside(&mut self) -> Underside {
        let lowest = self.part.iter().map(|face| height_range(&face.0)[0]).fold(i32::MAX, i32::min);
        let lower = self.part.iter().filter(|face| face.1 < 0);
        if lower.clone().all(|face| height_range(&face.0)[1] <= lowest + 1) {
            return Underside::Level(lowest);
        }
        let first = self.lower.len();
        self.lower.extend(lower.map(|face| PlacedFace { corners: face.0, underside: Underside::None }));
        Underside::Faces(first..self.lower.len(), lowest)
    }
}
