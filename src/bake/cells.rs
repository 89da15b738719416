//! The stages that see cells, which take one tile from its faces to its outlines and heights.

use super::calm::Calm;
use super::faces::Faces;
use super::floors::Floors;
use super::heights;
use super::jobs::Job;
use super::joints::Joints;
use super::obstruct;
use super::outline::{Sheet, TileOutline};
use super::raster::Raster;
use super::risers;
use super::rules::Rules;
use super::sheets;
use super::simplify;
use super::squares::Squares;
use super::trace;
use super::trim;
use super::undersides::UndersideMap;
use super::volumes;
use super::water::{self, DeepWater};

/// Their large arrays, which one thread reuses from tile to tile.
pub(super) struct Workspace {
    faces: Faces,
    undersides: UndersideMap,
    raster: Raster,
    water: Vec<DeepWater>,
    calm: Calm,
    joints: Joints,
    open: Vec<Squares>,
    floors: Floors,
    rims: Vec<trace::Rim>,
    risers: Vec<risers::Riser>,
}

impl Workspace {
    pub fn new(rules: &Rules) -> Self {
        let (faces, undersides, raster, water, calm, joints, open, rims, risers) = Default::default();
        Self { faces, undersides, raster, water, calm, joints, open, floors: Floors::new(rules), rims, risers }
    }

    pub fn outline(&mut self, job: &Job<'_>, rules: &Rules) -> Result<TileOutline, String> {
        let Self { faces, undersides, raster, water, calm, joints, open, floors, rims, risers } = self;
        faces.place(job, rules);
        raster.draw(faces, rules);
        water::pour(raster, faces, rules, water);
        volumes::mark(raster, job, rules);
        obstruct::apply(raster, water, faces, undersides, rules);
        if raster.strips.iter().all(|strip| (Squares::of(strip.cells) & !strip.blocked).is_empty()) {
            return Ok(TileOutline { coord: job.coord, sheets: Vec::new() });
        }
        calm.find(raster, rules);
        joints.find(raster, calm, rules);
        trim::open_squares(raster, joints, calm, rules, open);
        floors.gather(raster, joints, calm, open);

        let partition = sheets::partition(floors, rules);
        let edges = simplify::outlines(&trace::rings(floors, rims, rules), partition.len(), floors, rules);
        risers::find(floors, rules, risers);
        let sheets = (0..).zip(partition).zip(edges).map(|((number, extent), edges)| {
            let heights = heights::fit(floors, risers, number, &extent, &edges, rules)?;
            Ok(Sheet { area: extent.area, edges, heights })
        });
        let mut sheets: Vec<Sheet> = sheets.collect::<Result<_, String>>()?;
        if sheets.iter().all(|sheet| sheet.edges.is_empty()) {
            sheets.clear();
        }
        Ok(TileOutline { coord: job.coord, sheets })
    }
}
