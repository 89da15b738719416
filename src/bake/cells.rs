//! The stages that see cells, which take one tile from its faces to its outlines and heights.

use super::faces::Faces;
use super::floors::Floors;
use super::jobs::Job;
use super::joints::Joints;
use super::outline::{Sheet, TileOutline};
use super::raster::Raster;
use super::rules::Rules;
use super::squares::Squares;
use super::undersides::UndersideMap;
use super::water::DeepWater;
use super::{heights, obstruct, sheets, simplify, trace, trim, volumes, water};

/// Their large arrays, which one thread reuses from tile to tile.
pub(super) struct Workspace {
    faces: Faces,
    undersides: UndersideMap,
    raster: Raster,
    water: Vec<DeepWater>,
    joints: Joints,
    open: Vec<Squares>,
    floors: Floors,
    rims: Vec<trace::Rim>,
}

impl Workspace {
    pub fn new(rules: &Rules) -> Self {
        let (faces, undersides, raster, water, joints, open, rims) = Default::default();
        Self { faces, undersides, raster, water, joints, open, floors: Floors::new(rules), rims }
    }

    pub fn outline(&mut self, job: &Job<'_>, rules: &Rules) -> Result<TileOutline, String> {
        let Self { faces, undersides, raster, water, joints, open, floors, rims } = self;
        faces.place(job, rules);
        raster.draw(faces, rules);
        if raster.strips.is_empty() {
            return Ok(TileOutline { coord: job.coord, sheets: Vec::new() });
        }
        water::pour(raster, faces, rules, water);
        volumes::mark(raster, job, rules);
        obstruct::apply(raster, water, faces, undersides, rules);
        joints.find(raster, rules);
        trim::open_squares(raster, joints, rules, open);
        floors.gather(raster, joints, open);

        let partition = sheets::partition(floors, rules);
        let edges = simplify::outlines(&trace::rings(floors, rims, rules), partition.len(), floors, rules);
        let sheets = (0..).zip(partition).zip(edges).map(|((number, extent), edges)| {
            let heights = heights::fit(floors, number, &extent, &edges, rules)?;
            Ok(Sheet { area: extent.area, edges, heights })
        });
        let mut sheets: Vec<Sheet> = sheets.collect::<Result<_, String>>()?;
        if sheets.iter().all(|sheet| sheet.edges.is_empty()) {
            sheets.clear();
        }
        Ok(TileOutline { coord: job.coord, sheets })
    }
}
