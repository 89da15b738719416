//! Adds *bevels* to the ground: faces that are too steep to walk on, but that a walker steps over, such as those of a
//! sloping kerb or a gutter. Recast's counterpart is `rcFilterLowHangingWalkableObstacles`.
//!
//! A steep face is a bevel in a cell if there is ground close by both up and down its slope, and the two grounds and
//! the face all lie within one climb. Only true ground counts, so a cliff of many small faces is never climbed.

use super::faces::{GroundFace, TileFaces};
use super::heightfield::{Heightfield, SpanStrip};
use super::plane::FacePlane;
use super::rasterise::CellSpan;
use super::scan_conversion::{ScanConverter, SlotCoverage};
use super::storeys::Storeys;
use crate::bake::config::Config;
use crate::bake::grid::{CELL_SQUARES, SQUARE, Slot, SquareMask, cell_indices, cell_mask, index_in_strip};
use crate::geometry::{Vector, Xy, min};

/// Makes ground of the bevels among a tile's steep faces, and leaves `storeys` as the index of the result.
pub(crate) fn rasterise_bevels(
    heightfield: &mut Heightfield,
    storeys: &mut Storeys,
    faces: &TileFaces,
    config: &Config,
) {
    storeys.index(heightfield);
    let mut spans = Vec::new();
    for face in &faces.steep {
        let Some(scan) = ScanConverter::new(face.corners.map(|corner| corner.plan), &config.grid) else { continue };
        if let Some(slope) = SteepFace::new(face, heightfield, storeys, config) {
            scan.run::<true>(|coverage| slope.find_bevels(&coverage, &mut spans));
        }
    }
    // Sorted, so that the order of the input has no effect.
    spans.sort_unstable();
    spans.iter().for_each(|span| heightfield.add_span(span, config));
    if !spans.is_empty() {
        storeys.index(heightfield);
    }
}

struct SteepFace<'a> {
    face: &'a GroundFace,
    plane: FacePlane,
    /// A unit vector in plan.
    uphill: Vector,
    /// The most squares between the two grounds: the width of a gutter that has this slope and is one climb deep.
    reach: i32,
    heightfield: &'a Heightfield,
    storeys: &'a Storeys,
    config: &'a Config,
}

impl<'a> SteepFace<'a> {
    /// `None` if the face rises a whole climb within one square, and so leaves no gap in the ground.
    fn new(
        face: &'a GroundFace,
        heightfield: &'a Heightfield,
        storeys: &'a Storeys,
        config: &'a Config,
    ) -> Option<Self> {
        let plane = FacePlane::new(face.corners);
        let gradient = plane.gradient?;
        let run = f64::from(config.walkable_climb) / gradient.length();
        let reach = min(2.0 * run + 2.0, (config.padding / SQUARE).into()) as i32;
        (run >= 1.0).then(|| Self { face, plane, uphill: gradient.unit(), reach, heightfield, storeys, config })
    }

    /// Appends a span for each cell of a slot in which the face is a bevel.
    fn find_bevels(&self, coverage: &SlotCoverage, spans: &mut Vec<CellSpan>) {
        if !self.may_have_ground_near(coverage.slot) {
            return;
        }
        let climb = self.config.walkable_climb;
        // Ground within a climb of the whole face, as under a kerb that stands on the street.
        let level_strips = self
            .strips_in(coverage.slot)
            .filter(|strip| self.plane.high - climb <= strip.low && strip.high <= self.plane.low + climb);
        let open = level_strips.fold(coverage.touched, |open, strip| open & !strip.touched);
        for index in cell_indices(open.cells()) {
            let (cell, in_cell) = (coverage.slot.cell(index), SquareMask::of(cell_mask(index)));
            let [low, high] = self.plane.exact_range(cell, coverage.touched);
            // The ground must be within a climb of all of the face in this cell.
            let heights = [high - climb, low + climb];
            let own = self.strips_in(coverage.slot).find(|strip| strip.has_span_within(index, heights));
            let open = own.map_or(open, |strip| open & !strip.touched) & in_cell;
            if high - low > climb || open.is_empty() {
                continue;
            }
            let mut starts =
                open.first_and_last_squares().map(|square| coverage.slot.first_square() + square).into_iter();
            if let Some(top) = starts.find_map(|start| self.top_of_step(start, heights)) {
                // A cell that has ground keeps its height and area. No new span is above the top of the step, so none
                // leads on to higher ground.
                let (z, area) =
                    own.map_or((high.min(top), self.face.area), |strip| (strip.z[index], strip.areas[index]));
                let (touched, covered) = (coverage.touched & in_cell, coverage.covered & in_cell);
                spans.push(CellSpan { cell, z, depth: (z - low).max(0), area, touched, covered });
            }
        }
    }

    /// A quick test that rejects most of a cliff.
    fn may_have_ground_near(&self, slot: Slot) -> bool {
        let (rows, cells, climb) = (self.reach / CELL_SQUARES + 1, self.config.grid.cells, self.config.walkable_climb);
        let blocks = [slot.cell(0).x - rows, Slot { block: slot.block + 1, ..slot }.cell(0).x + rows - 1];
        let [west, east] = blocks.map(|x| Slot::holding(Xy::new(x.clamp(cells.min.x, cells.max.x), 0)).block);
        ((slot.row - rows).max(cells.min.y)..=(slot.row + rows).min(cells.max.y)).any(|row| {
            let mut strips = (west..=east).flat_map(|block| self.strips_in(Slot { row, block }));
            strips.any(|strip| strip.low <= self.plane.high + climb && strip.high >= self.plane.low - climb)
        })
    }

    /// The height of the higher of the grounds up and down the slope from a square, if they make a step.
    fn top_of_step(&self, start: Xy, heights: [i32; 2]) -> Option<i32> {
        let (distance, above) = self.first_ground(start, self.uphill, self.reach - 1, heights)?;
        let (_, below) = self.first_ground(start, self.uphill * -1.0, self.reach - distance, heights)?;
        ((above - below).abs() <= self.config.walkable_climb).then_some(above.max(below))
    }

    /// The distance in squares and the height of the first ground along a line that lies within `heights`.
    fn first_ground(&self, start: Xy, direction: Vector, reach: i32, heights: [i32; 2]) -> Option<(i32, i32)> {
        (1..=reach).find_map(|distance| {
            let square = (start.real() + Vector::new(0.5, 0.5) + direction * f64::from(distance)).floor();
            let cell = Xy::new(square.x.div_euclid(CELL_SQUARES), square.y.div_euclid(CELL_SQUARES));
            let index = self.config.grid.cells.contains(cell).then(|| index_in_strip(cell))?;
            let is_ground =
                |strip: &&SpanStrip| strip.touched.holds(square.x, square.y) && strip.has_span_within(index, heights);
            self.strips_in(Slot::holding(cell)).find(is_ground).map(|strip| (distance, strip.z[index]))
        })
    }

    /// The strips of a slot that may have ground within a climb of the face.
    fn strips_in(&self, slot: Slot) -> impl Iterator<Item = &SpanStrip> {
        let heights = [self.plane.low - self.config.walkable_climb, self.plane.high + self.config.walkable_climb];
        self.storeys.within(self.config.grid.index(slot), heights).map(|strip| &self.heightfield.strips[strip])
    }
}
