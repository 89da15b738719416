//! Turns polygons into triangles for the page.
//!
//! Coarse ground is a fan over each polygon's corners. Fine ground also has the walls and edges, and follows the mesh's
//! surface by adaptive subdivision. Whether an edge is split depends on that edge alone, so neighbours leave no cracks.

use a3dnav::{Point, PolygonView};
use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::chunk::Geometry;
use super::reach::Reach;
use super::survey::SurveyedPolygon;
use a3dnav_diagnosis::geometry::{distance_2d, edges, lerp};

/// Metres that a fine triangle may stray from the surface.
const TOLERANCE: f32 = 0.12;
/// No shorter edge is split, in metres.
const MIN_SPLIT: f32 = 1.0;
/// Metres between the samples at which an edge is compared with the surface.
const SAMPLE_SPACING: f32 = 4.0;
/// The most times that a triangle is split. Only a bound on the work: the edges stop splitting far sooner.
const MAX_DEPTH: u32 = 16;
/// Metres that a skirt hangs below an edge. Skirts make a floor look like a slab, and close the risers of kerbs.
const SKIRT_HEIGHT: f32 = 0.3;

// A vertex's tag holds its area in the low five bits, then these flags, and its island from the ninth bit up.
const REACHED: u32 = 1 << 5;
const SKIRT: u32 = 1 << 6;
/// A skirt that leads down to other ground.
const RISER: u32 = 1 << 7;
const ISLAND_SHIFT: u32 = 8;

pub fn encode(chunks: &[Vec<SurveyedPolygon<'_>>], is_fine: bool, mut reach: Option<Reach>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for polygons in chunks {
        let mut geometry = Geometry::default();
        let all_edges = if is_fine { edge_keys(polygons) } else { FxHashSet::default() };
        for &SurveyedPolygon { polygon, corners, island } in polygons {
            let ([low, high], tag) = (polygon.heights(), u32::from(polygon.area().number()) | island << ISLAND_SHIFT);
            let subdivides = is_fine && high - low > TOLERANCE;
            let (vertices, splits) = Default::default();
            let mut mesher = Mesher { polygon, subdivides, geometry: &mut geometry, tag, vertices, splits };
            match &mut reach {
                None => mesher.add_face(corners),
                Some(reach) => {
                    let mut pieces = reach.pieces(polygon, corners)?;
                    // The outline takes the last piece's tag, so it counts as reached if any piece is.
                    pieces.sort_by_key(|piece| piece.1);
                    for (piece, is_reached) in pieces {
                        mesher.retag(if is_reached { tag | REACHED } else { tag });
                        mesher.add_face(&piece);
                    }
                }
            }
            if is_fine {
                mesher.add_outline(corners, &all_edges);
            }
        }
        geometry.write(&mut bytes);
    }
    Ok(bytes)
}

type EdgeKey = [[u32; 3]; 2];

fn edge_key(edge: [Point; 2]) -> EdgeKey {
    edge.map(|end| <[f32; 3]>::from(end).map(f32::to_bits))
}

fn edge_keys(polygons: &[SurveyedPolygon<'_>]) -> FxHashSet<EdgeKey> {
    polygons.iter().flat_map(|surveyed| edges(surveyed.corners)).map(edge_key).collect()
}

/// What an edge of a polygon is to the polygon beyond it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Border {
    Wall,
    /// The other polygon has the edge at other heights, or lies in another chunk.
    Step,
    Flush,
}

/// Adds one polygon to a chunk's geometry.
struct Mesher<'a> {
    polygon: PolygonView<'a>,
    subdivides: bool,
    geometry: &'a mut Geometry,
    tag: u32,
    /// The vertices with the present tag, by the bits of their X and Y.
    vertices: FxHashMap<[u32; 2], u32>,
    /// The results of [`Mesher::split`], which is asked about most edges several times.
    splits: FxHashMap<EdgeKey, Option<Point>>,
}

impl Mesher<'_> {
    fn retag(&mut self, tag: u32) {
        if std::mem::replace(&mut self.tag, tag) != tag {
            self.vertices.clear();
        }
    }

    fn vertex(&mut self, point: Point) -> u32 {
        let key = [point.x, point.y].map(f32::to_bits);
        *self.vertices.entry(key).or_insert_with(|| self.geometry.add_vertex(point, self.tag))
    }

    fn add_face(&mut self, corners: &[Point]) {
        if self.subdivides {
            corners[1..].windows(2).for_each(|pair| self.add_triangle([corners[0], pair[0], pair[1]], 0));
            return;
        }
        let first = self.geometry.add_vertex(corners[0], self.tag);
        for (count, &corner) in corners[1..].iter().enumerate() {
            let vertex = self.geometry.add_vertex(corner, self.tag);
            if count > 0 {
                self.geometry.triangles.extend([first, vertex - 1, vertex]);
            }
        }
    }

    fn add_triangle(&mut self, corners @ [a, b, c]: [Point; 3], depth: u32) {
        if depth < MAX_DEPTH {
            let mut turns = [[a, b, c], [b, c, a], [c, a, b]];
            turns.sort_by(|one, other| distance_2d(other[0], other[1]).total_cmp(&distance_2d(one[0], one[1])));
            if let Some(([a, b, c], middle)) = turns.into_iter().find_map(|it| Some((it, self.split([it[0], it[1]])?)))
            {
                self.add_triangle([a, middle, c], depth + 1);
                self.add_triangle([middle, b, c], depth + 1);
                return;
            }
            // A mound may lie wholly inside the triangle.
            let flat = lerp([lerp([a, b], 0.5), c], 1.0 / 3.0);
            let centre = self.on_surface(flat);
            if (centre.z - flat.z).abs() > 2.0 * TOLERANCE && inradius(corners) > MIN_SPLIT {
                edges(&corners).for_each(|[a, b]| self.add_triangle([a, b, centre], depth + 1));
                return;
            }
        }
        let vertices = corners.map(|corner| self.vertex(corner));
        self.geometry.triangles.extend(vertices);
    }

    fn add_outline(&mut self, corners: &[Point], all_edges: &FxHashSet<EdgeKey>) {
        let walls: Vec<_> = self.polygon.walls().collect();
        for edge @ [from, to] in edges(corners) {
            if walls.contains(&edge) {
                self.add_edge(edge, Border::Wall);
            } else if !all_edges.contains(&edge_key([to, from])) {
                self.add_edge(edge, Border::Step);
            } else if (from.x, from.y) < (to.x, to.y) {
                self.add_edge(edge, Border::Flush);
            }
        }
    }

    fn add_edge(&mut self, edge @ [from, to]: [Point; 2], border: Border) {
        if let Some(middle) = self.split(edge) {
            self.add_edge([from, middle], border);
            self.add_edge([middle, to], border);
            return;
        }
        let ends = match border {
            Border::Wall => self.add_skirt(edge, SKIRT),
            Border::Step => self.add_skirt(edge, SKIRT | RISER),
            Border::Flush => edge.map(|end| self.vertex(end)),
        };
        if border == Border::Wall {
            self.geometry.walls.extend(ends);
        } else if (from.x, from.y) < (to.x, to.y) {
            // The neighbour has the same edge the other way round.
            self.geometry.edges.extend(ends);
        }
    }

    /// Returns the skirt's two upper vertices.
    fn add_skirt(&mut self, [from, to]: [Point; 2], flags: u32) -> [u32; 2] {
        let lowered = |point: Point| Point { z: point.z - SKIRT_HEIGHT, ..point };
        let skirt = [from, to, lowered(to), lowered(from)];
        let [a, b, c, d] = skirt.map(|corner| self.geometry.add_vertex(corner, self.tag | flags));
        self.geometry.triangles.extend([a, d, c, a, c, b]);
        [a, b]
    }

    /// The middle of an edge on the surface, if the edge strays from the surface.
    fn split(&mut self, [a, b]: [Point; 2]) -> Option<Point> {
        // The ends are ordered, so that both triangles of an edge take the same samples.
        let (edge, length) = (if (a.x, a.y) < (b.x, b.y) { [a, b] } else { [b, a] }, distance_2d(a, b));
        if !self.subdivides || length < MIN_SPLIT {
            return None;
        } else if let Some(&known) = self.splits.get(&edge_key(edge)) {
            return known;
        }
        let steps = (length / SAMPLE_SPACING) as u32 + 3;
        let mut samples = (1..steps).map(|step| lerp(edge, step as f32 / steps as f32));
        let strays = samples.any(|sample| (self.on_surface(sample).z - sample.z).abs() > TOLERANCE);
        let middle = strays.then(|| self.on_surface(lerp(edge, 0.5)));
        self.splits.insert(edge_key(edge), middle);
        middle
    }

    fn on_surface(&self, point: Point) -> Point {
        Point { z: self.polygon.height_at(point.x, point.y), ..point }
    }
}

/// The radius of the largest circle in a triangle, in plan.
fn inradius([a, b, c]: [Point; 3]) -> f32 {
    let double_area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    double_area.abs() / (distance_2d(a, b) + distance_2d(b, c) + distance_2d(c, a))
}
