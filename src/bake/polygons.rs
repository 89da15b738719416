//! The convex polygons of a tile: first a draft, and then with the pinches among their edges.

use std::ops::Range;

use super::outline::{Boundary, ContourTriangulation, OutlineEdge, TileOutline, triangulate};
use super::pinches::Cuts;
use crate::geometry::{HalfEdge, Partition, Width, Xy};
use crate::mesh::{Tile, TileCoord};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Across {
    Outline(Boundary),
    /// Another polygon of the same sheet.
    Polygon(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PatchEdge {
    pub from: Xy,
    pub to: Xy,
    pub across: Across,
    pub width: Width,
}

pub(super) struct PatchPolygon {
    pub sheet: u32,
    pub edges: Range<usize>,
}

/// The polygons of a tile, sheet by sheet, before they are linked to those of other sheets.
pub(super) struct Patch {
    pub coord: TileCoord,
    pub polygons: Vec<PatchPolygon>,
    pub edges: Vec<PatchEdge>,
}

/// The polygons of the outlines alone, on which the pinches are found.
pub(super) fn draft(tile: &TileOutline) -> Result<Patch, String> {
    let mut patch = Patch { coord: tile.coord, polygons: Vec::new(), edges: Vec::new() };
    for (number, sheet) in (0..).zip(&tile.sheets).filter(|(_, sheet)| !sheet.edges.is_empty()) {
        patch.add_sheet(number, &triangulate(&sheet.edges, |_| 0)?)?;
    }
    Ok(patch)
}

/// The polygons of a draft's outlines with the pinches among their edges.
pub(super) fn cut(draft: Patch, cuts: &Cuts) -> Result<Patch, String> {
    if cuts.splits.is_empty() && cuts.pieces.is_empty() {
        return Ok(draft);
    }
    let mut patch = Patch { coord: draft.coord, polygons: Vec::new(), edges: Vec::new() };
    for polygons in draft.polygons.chunk_by(|a, b| a.sheet == b.sheet) {
        let sheet = polygons[0].sheet;
        let mut outline = Vec::new();
        for index in polygons.iter().flat_map(|polygon| polygon.edges.clone()) {
            if let PatchEdge { from, to, across: Across::Outline(boundary), .. } = draft.edges[index] {
                outline.extend(OutlineEdge { from, to, boundary }.through(cuts.splits_of(index)));
            }
        }
        let mut triangulation = triangulate(&outline, |_| 0)?;
        for piece in cuts.pieces.iter().filter(|piece| piece.sheet == sheet) {
            triangulation.add_pinch(piece.ends, piece.width);
        }
        patch.add_sheet(sheet, &triangulation)?;
    }
    Ok(patch)
}

impl Patch {
    fn add_sheet(&mut self, sheet: u32, triangulation: &ContourTriangulation) -> Result<(), String> {
        let partition = Partition::new(triangulation)?;
        let ((firsts, numbers), earlier) = (partition.polygons(), self.polygons.len());
        let polygon_of = |edge: usize| numbers[edge].map(|number| Across::Polygon((earlier + number) as u32));
        for first in firsts {
            let start = self.edges.len();
            for edge in partition.ring(first) {
                let HalfEdge { from, boundary, width, .. } = partition.edges[edge];
                let across =
                    boundary.map(Across::Outline).or(polygon_of(edge ^ 1)).ok_or("a polygon borders on nothing")?;
                self.edges.push(PatchEdge { from, to: partition.to(edge), across, width });
            }
            self.polygons.push(PatchPolygon { sheet, edges: start..self.edges.len() });
        }
        if self.polygons.len() > Tile::MAX_POLYGONS {
            return Err(format!(
                "it has more than the {} polygons that a tile can hold; use smaller cells",
                Tile::MAX_POLYGONS
            ));
        }
        Ok(())
    }
}
