//! The faces of a tile, placed on its grid and sorted by what they do to a walker.

use std::ops::Range;

use super::jobs::Job;
use super::mask::SQUARE;
use super::plane::{Corner, Plane, height_range};
use super::rules::Rules;
use super::scan::Scan;
use crate::Area;
use crate::geometry::{CELL, HEIGHT_UNITS, Vector, Xy};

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
    pub fn scan(&self, side: i32) -> Option<Scan> {
        Scan::new(self.corners.map(|corner| corner.plan), side)
    }
}

#[derive(Default)]
pub(super) struct Faces {
    /// Those that can be stood on.
    pub ground: Vec<(PlacedFace, Area)>,
    /// Those that are only in the way.
    pub obstacles: Vec<PlacedFace>,
    pub water: Vec<PlacedFace>,
    /// The lower faces of solids that have no level base.
    lower: Vec<PlacedFace>,
    /// Of the part in hand: each face, 1 if it faces upwards and -1 if downwards, and its area if it is ground.
    part: Vec<([Corner; 3], i8, Option<Area>)>,
}

impl Faces {
    pub fn place(&mut self, job: &Job<'_>, rules: &Rules) {
        self.ground.clear();
        self.obstacles.clear();
        self.water.clear();
        self.lower.clear();
        let origin = (job.coord.origin() - Xy::new(rules.margin * CELL, rules.margin * CELL)).real();
        let on_grid = |[x, y, z]: [f64; 3]| {
            let plan = Vector::new(rules.scale.units(x), rules.scale.units(y)) - origin;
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
                (corners.map(on_grid), facing, walkable.then_some(face.area))
            }));
            // A box with no width has only upright faces, and no inside.
            let is_solid = part.solid && self.part.iter().any(|face| face.1 > 0);
            let underside = if is_solid { self.underside() } else { Underside::None };
            for &(corners, _, area) in self.part.iter().filter(|face| !is_solid || face.1 > 0) {
                let face = PlacedFace { corners, underside: underside.clone() };
                match area {
                    Some(area) => self.ground.push((face, area)),
                    None => self.obstacles.push(face),
                }
            }
        }
        self.water.extend(job.water.iter().map(|triangle| {
            let corners = triangle.map(|corner| on_grid(<[f32; 3]>::from(corner).map(f64::from)));
            PlacedFace { corners, underside: Underside::None }
        }));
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

/// The heights of one solid's underside, by cell. The faces of a solid come together, so one at a time is enough.
#[derive(Default)]
pub(super) struct UndersideMap {
    /// The first of the lower faces that are drawn.
    drawn: Option<usize>,
    /// Counts the solids drawn, so that nothing needs clearing between them.
    stamp: u64,
    cells: Vec<(u64, i32)>,
}

impl UndersideMap {
    pub fn forget(&mut self) {
        self.drawn = None;
    }

    /// Makes ready for [`UndersideMap::bottom`] under a face.
    pub fn prepare(&mut self, face: &PlacedFace, faces: &Faces, side: i32) {
        let Underside::Faces(lower, _) = &face.underside else { return };
        if self.drawn.replace(lower.start) == Some(lower.start) {
            return;
        }
        self.stamp += 1;
        self.cells.resize(side.pow(2) as usize, (0, 0));
        for (face, scan) in faces.lower[lower.clone()].iter().filter_map(|face| Some((face, face.scan(side)?))) {
            let plane = Plane::new(face.corners);
            scan.run(|row, columns, mask| {
                for column in columns {
                    let ([bottom, _], cell) =
                        (plane.range(column, row, mask), &mut self.cells[(row * side + column) as usize]);
                    *cell = (self.stamp, if cell.0 == self.stamp { cell.1.min(bottom) } else { bottom });
                }
            });
        }
    }

    /// How far down a face reaches in a cell where it comes down to `own` itself.
    #[inline]
    pub fn bottom(&self, face: &PlacedFace, cell: usize, own: i32) -> i32 {
        match face.underside {
            Underside::None => own,
            Underside::Faces(..) if self.cells[cell].0 == self.stamp => self.cells[cell].1.min(own),
            Underside::Level(lowest) | Underside::Faces(_, lowest) => lowest,
        }
    }
}
