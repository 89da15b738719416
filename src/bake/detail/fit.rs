//! Fits triangles to the heights of a region by greedy insertion: the worst point is added to a constrained Delaunay
//! triangulation until all are within tolerance (Garland and Heckbert, "Fast Polygonal Approximation of Terrains and
//! Height Fields", 1995).

use std::collections::BinaryHeap;

use spade::Triangulation as _;

use super::height_patch::{HeightPatch, STEP_REACH};
use super::step_tops::{StepTop, step_tops_in_rows};
use crate::bake::config::{Config, ERROR_SHARE_AT_PORTALS, ERROR_SHARE_AT_SAMPLES};
use crate::bake::contour::{Boundary, ContourEdge, ContourTriangulation, RegionDetail, double_area, triangulate};
use crate::bake::grid::cell_at;
use crate::bake::region::RegionExtent;
use crate::bake::region_id::RegionId;
use crate::bake::voxel::CompactHeightfield;
use crate::geometry::{CELL, Face, Rect, Vertex, Xy};
use crate::mesh::{DetailTriangle, DetailVertex};

/// A region whose heights differ by no more than this many height units, 2 cm, is level.
const MAX_LEVEL_RANGE: i32 = 5;

/// The width of the largest hole that detail triangles may cover, in cells.
const MAX_COVERED_HOLE: i32 = 32;

/// Builds the detail mesh of one region, given its simplified contour edges.
pub(crate) fn build_region_detail(
    compact: &CompactHeightfield,
    step_tops: &[StepTop],
    region: RegionId,
    extent: &RegionExtent,
    edges: &[ContourEdge],
    config: &Config,
) -> Result<RegionDetail, String> {
    if edges.is_empty() || extent.high - extent.low <= MAX_LEVEL_RANGE {
        return Ok(RegionDetail::Level(i32::midpoint(extent.low, extent.high)));
    }
    let patch = HeightPatch::new(compact, step_tops, region, extent, config);
    let (mut refined, mut hole_samples) = (Vec::with_capacity(edges.len()), Vec::new());
    for contour in edges.chunk_by(|edge, next| edge.to == next.from) {
        if !patch.try_cover_hole(contour, &mut hole_samples) {
            refined.extend(contour.iter().flat_map(|edge| edge.through(patch.edge_vertices(edge))));
        }
    }
    // Added edge vertices are rounded to the lattice, which in rare cases moves an edge across a nearby vertex. The
    // unrefined contours are always valid, and the cells beside them still get their own vertices.
    patch
        .triangulate(&refined, hole_samples)
        .or_else(|_| patch.triangulate(edges, Vec::new()))
        .map(RegionDetail::Triangles)
}

/// Divides an edge into intervals of about two cells. Returns their count, and a function from 0..=count to the place.
fn edge_samples(edge: &ContourEdge) -> (usize, impl Fn(usize) -> Xy) {
    let (from, whole) = (edge.from.real(), (edge.to - edge.from).real());
    let count = (whole.length() as usize / (2 * CELL as usize)).max(1);
    (count, move |step| (from + whole * (step as f64 / count as f64)).round())
}

impl HeightPatch<'_> {
    /// Whether the detail mesh may cover a contour and omit its edges, as it may for the hole round a post or a tree on
    /// smooth ground. If so, points along the contour are added to `hole_samples`.
    fn try_cover_hole(&self, contour: &[ContourEdge], hole_samples: &mut Vec<Vertex>) -> bool {
        let Rect { min, max } = Rect::around(contour.iter().map(|edge| edge.from));
        let [low, high] =
            [(min, -1), (max, 1)].map(|(end, sign)| cell_at(end) + Xy::new(STEP_REACH * sign, STEP_REACH * sign));
        let is_small_hole = (max.x - min.x).max(max.y - min.y) <= MAX_COVERED_HOLE * CELL
            && contour[contour.len() - 1].to == contour[0].from
            && contour.iter().all(|edge| edge.boundary == Boundary::Wall)
            && double_area(contour) < 0;
        let is_beside = |step_top: &StepTop| (low.x..=high.x).contains(&step_top.column);
        if !is_small_hole || step_tops_in_rows(self.step_tops, self.region, [low.y, high.y]).iter().any(is_beside) {
            return false;
        }
        let first = hole_samples.len();
        let places = contour.iter().map(edge_samples).flat_map(|(count, place)| (0..count).map(place));
        hole_samples.extend(places.map(|place| Vertex { place, z: self.height(place) }));
        let [low, high] =
            hole_samples[first..].iter().fold([i32::MAX, i32::MIN], |[low, high], it| [low.min(it.z), high.max(it.z)]);
        // A hole with a greater range of heights may be a wall between two levels.
        let is_smooth = f64::from(high - low) <= self.config.detail_max_error;
        hole_samples.truncate(if is_smooth { hole_samples.len() } else { first });
        is_smooth
    }

    /// The places, in order, at which an edge needs vertices to follow the ground: the Douglas-Peucker algorithm on its
    /// heights.
    fn edge_vertices(&self, edge: &ContourEdge) -> Vec<Xy> {
        let tolerance = match edge.boundary {
            Boundary::Wall => self.config.detail_max_error * ERROR_SHARE_AT_SAMPLES,
            // Stitching distinguishes storeys by height, so the error must also be small against the walker's height.
            _ => (self.config.detail_max_error * ERROR_SHARE_AT_PORTALS)
                .min(f64::from(self.config.walkable_height) / 16.0),
        };
        let (count, place) = edge_samples(edge);
        if count < 2 {
            return Vec::new();
        }
        let heights: Vec<f64> = (0..=count).map(|step| self.height(place(step)).into()).collect();
        let (mut vertices, mut intervals) = (Vec::new(), vec![(0, count)]);
        while let Some((first, last)) = intervals.pop() {
            let rate = (heights[last] - heights[first]) / (last - first) as f64;
            let error = |step: usize| (heights[first] + rate * (step - first) as f64 - heights[step]).abs();
            match (first + 1..last).max_by(|&a, &b| error(a).total_cmp(&error(b))) {
                Some(worst) if error(worst) > tolerance => intervals.extend([(worst, last), (first, worst)]),
                _ if last < count => vertices.push(place(last)),
                _ => {}
            }
        }
        vertices
    }

    /// Triangulates the edges and inserts points until no cell is out of tolerance. `hole_samples` have the tolerance
    /// of the sample grid.
    fn triangulate(&self, edges: &[ContourEdge], mut hole_samples: Vec<Vertex>) -> Result<Vec<DetailTriangle>, String> {
        let mut mesh = triangulate(edges, |place| self.height(place))?;
        let places = |mesh: &ContourTriangulation, face| mesh.corners(face).map(|corner| corner.place);
        let candidate = |mesh: &ContourTriangulation, face: Face| {
            self.worst_cell(mesh, face).map(|(excess, place, z)| (excess, place, z, face, places(mesh, face)))
        };
        let add = |mesh: &mut ContourTriangulation, vertex: Vertex, queue: &mut BinaryHeap<_>| {
            // Every triangle that an insertion changes has the new vertex as a corner.
            let vertex = mesh.insert(vertex)?;
            let changed = mesh.cdt.vertex(vertex).out_edges().filter_map(|edge| edge.face().as_inner());
            queue.extend(changed.filter_map(|face| candidate(mesh, face.fix())));
            Ok::<_, String>(())
        };
        let mut queue: BinaryHeap<_> = mesh.inside()?.into_iter().filter_map(|face| candidate(&mesh, face)).collect();
        loop {
            while let Some((_, place, z, face, corners)) = queue.pop() {
                if places(&mesh, face) == corners {
                    add(&mut mesh, Vertex { place, z }, &mut queue)?;
                }
            }
            let mut kept = Vec::with_capacity(hole_samples.len());
            for &sample in &hole_samples {
                let error = mesh.height_within(sample.place).map(|z| (z - f64::from(sample.z)).abs());
                match error.is_some_and(|error| error > ERROR_SHARE_AT_SAMPLES * self.config.detail_max_error) {
                    true => add(&mut mesh, sample, &mut queue)?,
                    false => kept.push(sample),
                }
            }
            if std::mem::replace(&mut hole_samples, kept).len() == hole_samples.len() {
                break;
            }
        }
        let vertex = |Vertex { place, z }| DetailVertex { x: place.x as u16, y: place.y as u16, z };
        Ok(mesh.inside()?.into_iter().map(|face| DetailTriangle(mesh.corners(face).map(vertex))).collect())
    }
}
