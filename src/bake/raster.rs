//! The geometry of a tile, cut into cells.

use super::jobs::Job;
use super::mask::{Mask, SQUARE};
use super::rules::Rules;
use super::scan::{Corner, Sample, scan};
use crate::geometry::{CELL, HEIGHT_UNITS, Vector, Xy};
use crate::world::Part;
use crate::{Area, Pose};

/// A face whose normal is nearer the horizontal than this, as a squared sine, is upright.
const UPRIGHT: f64 = 1e-10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Matter {
    /// A surface that can be stood on.
    Ground(Area),
    Solid,
    Water,
}

/// What one face leaves in one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fragment {
    pub bottom: i32,
    pub top: i32,
    /// Where the feet are, for ground; otherwise the top.
    pub level: i32,
    pub mask: Mask,
    pub matter: Matter,
    /// One more than the index of the cell's next fragment, or 0.
    next: u32,
}

#[derive(Default)]
pub(super) struct Raster {
    side: i32,
    /// For each cell, one more than the index of its first fragment, or 0.
    heads: Vec<u32>,
    fragments: Vec<Fragment>,
    /// For each cell, the number of the last solid that lay over it, and that solid's lowest point there.
    undersides: Vec<(u32, i32)>,
    solids: u32,
    faces: Vec<PlacedFace>,
}

#[derive(Clone, Copy)]
struct PlacedFace {
    corners: [Corner; 3],
    matter: Matter,
    /// 1 when it faces upwards, -1 when downwards, 0 when it is upright.
    facing: i8,
}

impl Raster {
    pub fn fragments(&self, cell: usize) -> impl Iterator<Item = &Fragment> {
        let at = |link: u32| self.fragments.get((link as usize).wrapping_sub(1));
        std::iter::successors(at(self.heads[cell]), move |fragment| at(fragment.next))
    }

    pub fn draw(&mut self, job: &Job<'_>, rules: &Rules) {
        self.side = rules.grid_side();
        self.heads.clear();
        self.heads.resize(self.side.pow(2) as usize, 0);
        self.fragments.clear();

        let origin = (job.coord.origin() - Xy::new(rules.margin * CELL, rules.margin * CELL)).real();
        let on_grid = |[x, y, z]: [f64; 3]| {
            let plan = Vector::new(rules.scale.units(x), rules.scale.units(y)) - origin;
            Corner { plan: plan * (1.0 / f64::from(SQUARE)), z: z * HEIGHT_UNITS }
        };
        let mut faces = std::mem::take(&mut self.faces);
        for &(part, pose) in &job.parts {
            faces.clear();
            faces.extend(place(part, pose, rules, on_grid));
            // A box with no width has only upright faces, and no inside.
            if part.solid && faces.iter().any(|face| face.facing > 0) {
                self.draw_solid(&faces);
            } else {
                faces.iter().for_each(|face| self.draw_face(face, |_, sample| sample.bottom));
            }
        }
        self.faces = faces;
        for triangle in &job.water {
            let corners = triangle.map(|corner| on_grid(<[f32; 3]>::from(corner).map(f64::from)));
            self.draw_face(&PlacedFace { corners, matter: Matter::Water, facing: 1 }, |_, sample| sample.bottom);
        }
    }

    /// A convex solid is its upper faces, each reaching down to its underside.
    fn draw_solid(&mut self, faces: &[PlacedFace]) {
        let heights = |facing: Option<i8>| {
            let chosen = faces.iter().filter(move |face| facing.is_none_or(|facing| face.facing == facing));
            chosen.flat_map(|face| face.corners).map(|corner| corner.z)
        };
        let lowest = heights(None).fold(f64::INFINITY, f64::min);
        let base = libm::round(lowest) as i32;
        let upper = faces.iter().filter(|face| face.facing > 0);
        if heights(Some(-1)).all(|z| z - lowest < 1.0) {
            return upper.for_each(|face| self.draw_face(face, |_, _| base));
        }

        let mut undersides = std::mem::take(&mut self.undersides);
        undersides.resize(self.heads.len(), (0, 0));
        self.solids += 1;
        let solid = self.solids;
        for face in faces.iter().filter(|face| face.facing < 0) {
            scan(face.corners, self.side, |cell, sample| {
                let (owner, bottom) = undersides[cell];
                undersides[cell] = (solid, if owner == solid { bottom.min(sample.bottom) } else { sample.bottom });
            });
        }
        for face in upper {
            self.draw_face(face, |cell, sample| match undersides[cell] {
                (owner, bottom) if owner == solid => bottom.min(sample.bottom),
                _ => base,
            });
        }
        self.undersides = undersides;
    }

    fn draw_face(&mut self, face: &PlacedFace, bottom: impl Fn(usize, &Sample) -> i32) {
        let matter = face.matter;
        scan(face.corners, self.side, |cell, sample| {
            let Sample { mask, top, centre, .. } = sample;
            let level = if matter == Matter::Solid { top } else { centre };
            let next = std::mem::replace(&mut self.heads[cell], self.fragments.len() as u32 + 1);
            self.fragments.push(Fragment { bottom: bottom(cell, &sample), top, level, mask, matter, next });
        });
    }
}

fn place(
    part: &Part,
    pose: &Pose,
    rules: &Rules,
    on_grid: impl Fn([f64; 3]) -> Corner,
) -> impl Iterator<Item = PlacedFace> {
    part.faces.iter().map(move |face| {
        let corners @ [a, b, c] = face.corners.map(|corner| pose.apply(corner));
        let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
        let [x, y, z] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        let (rise, whole) = (z * z, x * x + y * y + z * z);
        let facing = if rise <= UPRIGHT * whole { 0 } else { z.signum() as i8 };
        let walkable = face.walkable && facing > 0 && rise >= rules.slope_cosine_squared * whole;
        let matter = if walkable { Matter::Ground(face.area) } else { Matter::Solid };
        PlacedFace { corners: corners.map(&on_grid), matter, facing }
    })
}
