//! Cuts the sheets of a tile into convex polygons, by merging triangles across the longest edges first.

use std::ops::Range;

use spade::Triangulation as _;
use spade::handles::FixedDirectedEdgeHandle;

use super::outline::{Boundary, OutlineEdge, TileOutline};
use super::pinches::Cuts;
use super::triangulation::Triangulation;
use crate::disjoint_sets::DisjointSets;
use crate::geometry::{Xy, cross};
use crate::mesh::{OPEN, Tile, TileCoord, Width};

/// Merging stops at this many corners. Every visit to a polygon reads them all.
const MAX_CORNERS: u32 = 24;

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
        patch.add_sheet(number, &Triangulation::new(&sheet.edges, |_| 0)?)?;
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
        let mut triangulation = Triangulation::new(&outline, |_| 0)?;
        for piece in cuts.pieces.iter().filter(|piece| piece.sheet == sheet) {
            triangulation.add_pinch(piece.ends, piece.width);
        }
        patch.add_sheet(sheet, &triangulation)?;
    }
    Ok(patch)
}

impl Patch {
    fn add_sheet(&mut self, sheet: u32, triangulation: &Triangulation) -> Result<(), String> {
        let cdt = &triangulation.cdt;
        let inside = triangulation.inside()?;
        let mut edges: Vec<_> = inside.iter().flat_map(|&face| cdt.face(face).adjacent_edges()).collect();
        let place = |edge: FixedDirectedEdgeHandle| cdt.directed_edge(edge).from().data().place;
        // The ring of each polygon, by edge: the one before, and the one after.
        let mut rings: Vec<_> = cdt.directed_edges().map(|edge| [edge.prev().fix(), edge.next().fix()]).collect();
        let mut merged = DisjointSets::new(cdt.num_all_faces());
        let mut corner_counts = vec![3; cdt.num_all_faces()];
        let mut is_gone = vec![false; cdt.num_undirected_edges()];

        let is_loose = |edge: &&spade::handles::DirectedEdgeHandle<'_, _, _, _, _>| {
            !edge.is_constraint_edge() && place(edge.fix()) < place(edge.rev().fix())
        };
        let mut loose: Vec<_> = edges.iter().filter(is_loose).copied().collect();
        loose.sort_by_cached_key(|edge| {
            let (from, to) = (place(edge.fix()), place(edge.rev().fix()));
            (-(to - from).dot(to - from), from, to)
        });
        for edge in loose {
            let ([before, after], [twin_before, twin_after]) = (rings[edge.index()], rings[edge.rev().index()]);
            let joints = [(before, twin_after), (twin_before, after)];
            let stays_convex = joints.iter().all(|&(arriving, leaving)| {
                let [a, b, c] = [arriving, leaving, leaving.rev()].map(place);
                cross(a, b, c) > 0 || (cross(a, b, c) == 0 && (b - a).dot(c - b) > 0)
            });
            let [left, right] = [edge, edge.rev()].map(|edge| merged.root(edge.face().index() as u32));
            let corners = corner_counts[left as usize] + corner_counts[right as usize] - 2;
            if stays_convex && corners <= MAX_CORNERS {
                for (arriving, leaving) in joints {
                    rings[arriving.index()][1] = leaving;
                    rings[leaving.index()][0] = arriving;
                }
                corner_counts[merged.join(left, right) as usize] = corners;
                is_gone[edge.as_undirected().index()] = true;
            }
        }

        // Each polygon starts at its least corner, and they follow in that order, whatever the triangulator's.
        edges.retain(|edge| !is_gone[edge.as_undirected().index()]);
        edges.sort_by_cached_key(|edge| (place(edge.fix()), place(edge.rev().fix())));
        let mut numbers = vec![None; cdt.num_all_faces()];
        let mut starts = Vec::new();
        for edge in edges {
            numbers[merged.root(edge.face().index() as u32) as usize].get_or_insert_with(|| {
                starts.push(edge.fix());
                (self.polygons.len() + starts.len() - 1) as u32
            });
        }
        for start in starts {
            let first = self.edges.len();
            for edge in
                std::iter::successors(Some(start), |edge| Some(rings[edge.index()][1]).filter(|&next| next != start))
            {
                let handle = cdt.directed_edge(edge);
                let beyond = || numbers[merged.root(handle.rev().face().index() as u32) as usize].map(Across::Polygon);
                let across =
                    handle.data().map(Across::Outline).or_else(beyond).ok_or("a polygon borders on nothing")?;
                let width = handle.as_undirected().data().data().unwrap_or(OPEN);
                self.edges.push(PatchEdge { from: place(edge), to: place(edge.rev()), across, width });
            }
            self.polygons.push(PatchPolygon { sheet, edges: first..self.edges.len() });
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
