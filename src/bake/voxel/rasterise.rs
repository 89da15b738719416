//! Rasterises walkable faces into the heightfield, a strip at a time. Recast's counterparts are `rcRasterizeTriangles`
//! and `rcAddSpan`.

use super::faces::TileFaces;
use super::heightfield::{Heightfield, NO_STRIP, SpanStrip};
use super::plane::FacePlane;
use super::scan_conversion::{ScanConverter, SlotCoverage};
use crate::area::Area;
use crate::bake::config::Config;
use crate::bake::grid::{CellMask, STRIP_CELLS, Slot, SquareMask, cell_indices, cell_mask, first_and_last};
use crate::geometry::Xy;

/// Faces within this many height units count as equally high. Of two such faces, the one that covers more of a cell
/// gives the span its area. Otherwise the higher face does.
const LEVEL_THRESHOLD: i32 = 8;

/// One face, rasterised within one slot.
struct FaceStrip {
    coverage: SlotCoverage,
    z: [i32; STRIP_CELLS],
    low: i32,
    high: i32,
    /// How far the face falls from the centre of a cell to its lowest corner.
    fall: i32,
    area: Area,
}

/// Ground in a single cell. The masks hold squares of that cell only.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CellSpan {
    pub cell: Xy,
    pub z: i32,
    /// How far the ground reaches below `z`.
    pub depth: i32,
    pub area: Area,
    pub touched: SquareMask,
    pub covered: SquareMask,
}

impl Heightfield {
    /// Replaces the contents with the spans of a tile's walkable faces. Fails if they make too many floors.
    pub fn rasterise(&mut self, faces: &TileFaces, config: &Config) -> Result<(), String> {
        self.heads.clear();
        self.heads.resize(config.grid.slot_count(), NO_STRIP);
        self.strips.clear();
        self.low = i32::MAX;
        for face in faces.walkable_faces() {
            let Some(scan) = ScanConverter::new(face.corners.map(|corner| corner.plan), &config.grid) else { continue };
            let plane = FacePlane::new(face.corners);
            let (fixed_point, fall) = (plane.fixed_point(), plane.fall().min(SpanStrip::MAX_DEPTH));
            self.low = self.low.min(plane.low);
            scan.run::<true>(|coverage| {
                let cells = coverage.touched.cells();
                let [first, last] = first_and_last(cells);
                let z = fixed_point.at_centres(coverage.slot, [first, last]);
                let (low, high) = (z[first].min(z[last]), z[first].max(z[last]));
                self.add(&FaceStrip { coverage, z, low, high, fall, area: face.area }, cells, config);
            });
            self.check_size()?;
        }
        self.check_floors()
    }

    /// Adds ground to one cell, as a face that lies only in that cell would.
    pub(super) fn add_span(&mut self, span: &CellSpan, config: &Config) {
        let &CellSpan { cell, z, depth, area, touched, covered } = span;
        let (coverage, fall) =
            (SlotCoverage { slot: Slot::holding(cell), touched, covered }, depth.min(SpanStrip::MAX_DEPTH));
        self.low = self.low.min(z);
        self.add(&FaceStrip { coverage, z: [z; STRIP_CELLS], low: z, high: z, fall, area }, touched.cells(), config);
    }

    /// Merges a face into the slot's spans where possible. The remaining cells go to a strip at about the same height
    /// that has room for them, or else to a new strip.
    #[inline]
    fn add(&mut self, face_strip: &FaceStrip, mut cells: CellMask, config: &Config) {
        let (slot, near) =
            (config.grid.index(face_strip.coverage.slot), config.walkable_climb + config.walkable_height / 2);
        let (mut target, mut number) = (None, self.heads[slot] as usize);
        while let Some(strip) = self.strips.get_mut(number).filter(|it| it.lowest_onwards - face_strip.high <= near) {
            if face_strip.low - strip.high <= near && strip.low - face_strip.high <= near {
                cells &= !strip.merge(face_strip, cells, config.walkable_climb);
                target = target.or((cells & strip.cells == 0).then_some(number));
            }
            number = strip.next as usize;
        }
        match target {
            _ if cells == 0 => {}
            Some(target) => {
                self.strips[target].fill(face_strip, cells);
                let (mut number, end) = (self.heads[slot], self.strips[target].next);
                while number != end {
                    let strip = &mut self.strips[number as usize];
                    (strip.lowest_onwards, number) = (strip.lowest_onwards.min(face_strip.low), strip.next);
                }
            }
            None => {
                let &FaceStrip { coverage: SlotCoverage { slot: place, touched, covered }, z, low, high, fall, area } =
                    face_strip;
                let next = std::mem::replace(&mut self.heads[slot], self.strips.len() as u32);
                let lowest_onwards = self.strips.get(next as usize).map_or(low, |next| next.lowest_onwards.min(low));
                self.strips.push(SpanStrip {
                    slot: place,
                    cells,
                    low,
                    high,
                    next,
                    lowest_onwards,
                    touched: touched & SquareMask::of(cells),
                    covered: covered & SquareMask::of(cells),
                    blocked: SquareMask::NONE,
                    foot: SquareMask::NONE,
                    foot_drop: [0; STRIP_CELLS],
                    z,
                    depth: [fall as u8; STRIP_CELLS],
                    areas: [area; STRIP_CELLS],
                });
            }
        }
    }
}

impl SpanStrip {
    /// Merges a face into the spans that are within `climb` of the face, and returns the cells of those spans.
    #[inline]
    fn merge(&mut self, face_strip: &FaceStrip, cells: CellMask, climb: i32) -> CellMask {
        let mut merged = 0;
        for index in cell_indices(cells & self.cells) {
            let (old, new) = (self.z[index], face_strip.z[index]);
            if (new - old).abs() > climb {
                continue;
            }
            if face_strip.area != self.areas[index] {
                let share = |squares: SquareMask| (squares & SquareMask::of(cell_mask(index))).count();
                let has_more =
                    || (share(face_strip.coverage.covered), face_strip.area) > (share(self.covered), self.areas[index]);
                if new > old + LEVEL_THRESHOLD || (new >= old - LEVEL_THRESHOLD && has_more()) {
                    self.areas[index] = face_strip.area;
                }
            }
            if (new - old).abs() > LEVEL_THRESHOLD || !self.foot.is_empty() {
                self.merge_foot(face_strip, index);
            }
            let (top, bottom) = (old.max(new), self.bottom(index).min(new - face_strip.fall));
            (self.z[index], self.depth[index]) = (top, (top - bottom).min(Self::MAX_DEPTH) as u8);
            self.high = self.high.max(top);
            merged |= cell_mask(index);
        }
        self.cover(face_strip, merged);
        merged
    }

    /// Updates the foot of one cell for a face that is about to be merged into its span.
    fn merge_foot(&mut self, face_strip: &FaceStrip, index: usize) {
        let (cell, rise) = (SquareMask::of(cell_mask(index)), face_strip.z[index] - self.z[index]);
        let (old, new) = (self.touched & cell, face_strip.coverage.touched & cell);
        let (mut foot, mut drop) = (self.foot & cell, i32::from(self.foot_drop[index]));
        if rise > LEVEL_THRESHOLD {
            (foot, drop) = (old & !new, rise);
        } else if rise >= -LEVEL_THRESHOLD {
            foot &= !new;
        } else if !(new & (foot | !old)).is_empty() {
            drop = if foot.is_empty() { -rise } else { drop.min(-rise) };
            foot |= new & !old;
        }
        (self.foot, self.foot_drop[index]) = (self.foot & !cell | foot, drop.min(u8::MAX.into()) as u8);
    }

    /// Makes new spans from a face, in cells where the strip has none.
    #[inline]
    fn fill(&mut self, face_strip: &FaceStrip, cells: CellMask) {
        for index in cell_indices(cells) {
            (self.z[index], self.depth[index], self.areas[index]) =
                (face_strip.z[index], face_strip.fall as u8, face_strip.area);
        }
        (self.low, self.high) = (self.low.min(face_strip.low), self.high.max(face_strip.high));
        self.cells |= cells;
        self.cover(face_strip, cells);
    }

    #[inline]
    fn cover(&mut self, face_strip: &FaceStrip, cells: CellMask) {
        self.touched |= face_strip.coverage.touched & SquareMask::of(cells);
        self.covered |= face_strip.coverage.covered & SquareMask::of(cells);
    }
}
