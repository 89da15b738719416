//! Runs the search for moves along each edge of a tile's contours, and converts the results to the lattice.

use super::collision::{Bounds, Collision, Frame, Triangle};
use super::limits::Limits;
use super::probe::{Finding, Probe};
use super::pruning::{drop_if_perch, prune_moves};
use super::section::{Column, Section};
use super::stretch::{Stretch, stretches};
use super::sweep::{Opening, Sweep};
use crate::bake::config::Config;
use crate::bake::contour::{Boundary, ContourEdge, ContourSet, RegionDetail};
use crate::bake::tile_input::TileInput;
use crate::geometry::{HEIGHT_UNITS, Metres, Rect, TILE, Vector, Vector3, Xy, max, min};
use crate::mesh::{CLEARANCE_STEP, DetailTriangle, Hurdle, Move, MoveSection, height_among};

/// The most metres between two sections of an edge.
const SPACING: f64 = 0.8;
/// A shorter edge starts no move.
const MIN_EDGE: f64 = 0.25;
/// A hurdle between level floors belongs to the side that faces this way. It is skewed, since few fences then face
/// exactly across it.
const OWNER_DIRECTION: Vector = Vector::new(0.936, 0.352);

/// The buffers of the search, which one thread reuses from tile to tile.
#[derive(Default)]
pub(in crate::bake) struct MoveFinder {
    collision: Collision,
    near: Vec<Triangle>,
    detail: Vec<DetailTriangle>,
    /// For each section of an edge, its distance along the edge and the mesh's height there.
    stations: Vec<[f64; 2]>,
    section: Section,
    columns: Vec<Column>,
    /// The ledges and fences of an edge, and its gaps.
    samples: [Vec<(f64, Finding)>; 2],
    sweep: Sweep,
}

impl MoveFinder {
    /// The moves that start on a tile's contours. Perches with no move are removed from the contours.
    pub fn find(&mut self, input: &TileInput<'_>, contours: &mut ContourSet, config: &Config) -> Vec<Move> {
        let mut moves = Vec::new();
        if !config.settings.has_moves() || contours.regions.is_empty() {
            return moves;
        }
        self.collision.place(input, config);
        let limits = Limits::new(&config.settings);
        for region in &mut contours.regions {
            let mut own = Vec::new();
            // Ground may end exactly on the tile's border, where only stitching shows the edge to be a wall.
            for edge in region.edges.iter().filter(|edge| !matches!(edge.boundary, Boundary::Portal { .. })) {
                self.search_edge(edge, &region.detail, &limits, config, &mut own);
            }
            prune_moves(&mut own, region, config);
            if own.is_empty() {
                drop_if_perch(region, config);
            }
            moves.append(&mut own);
        }
        moves
    }

    fn search_edge(
        &mut self,
        edge: &ContourEdge,
        detail: &RegionDetail,
        limits: &Limits,
        config: &Config,
        moves: &mut Vec<Move>,
    ) {
        let (metres, whole) = (config.scale.metres(1.0).0, (edge.to - edge.from).real());
        let (frame, length) =
            (Frame { origin: edge.from.real() * metres, along: whole.unit() }, whole.length() * metres);
        if length < MIN_EDGE {
            return;
        }
        let spacing = self.place_stations(edge, detail, length);
        let heights = || self.stations.iter().map(|station| station[1]);
        let (low, high) = (heights().fold(f64::INFINITY, min), heights().fold(f64::NEG_INFINITY, max));
        let (aside, slack) = (limits.max_radius + 0.1, limits.detail_error + 1.0);
        let window = Bounds([
            Vector3::new(-aside, -limits.depth, low - limits.fall() - slack),
            Vector3::new(length + aside, limits.span + limits.depth, high + limits.climb + limits.height + slack),
        ]);
        self.collision.gather(frame, window, &mut self.near);

        let owns_level_hurdles = frame.outwards().dot(OWNER_DIRECTION) > -0.15;
        self.samples.iter_mut().for_each(Vec::clear);
        for &[x, mesh_height] in &self.stations {
            self.section.cut(&self.near, x);
            let probe = Probe { limits, section: &self.section, columns: &mut self.columns, owns_level_hurdles };
            for (samples, finding) in self.samples.iter_mut().zip(probe.run(mesh_height)) {
                samples.extend(finding.map(|finding| (x, finding)));
            }
        }
        for stretch in self.samples.iter().flat_map(|samples| stretches(samples, spacing)) {
            let openings = self.sweep.openings(&stretch, &self.near, limits);
            moves.extend(openings.iter().filter_map(|opening| on_lattice(frame, &stretch, opening, limits, config)));
        }
    }

    /// Spreads the sections over an edge, and returns their spacing.
    fn place_stations(&mut self, edge: &ContourEdge, detail: &RegionDetail, length: f64) -> f64 {
        self.detail.clear();
        if let RegionDetail::Triangles(triangles) = detail {
            let rect = Rect::around([edge.from, edge.to]).widened(1);
            let is_near = |triangle: &&DetailTriangle| Rect::around(triangle.0.map(|it| it.place())).meets(rect);
            self.detail.extend(triangles.iter().filter(is_near));
        }
        let count = ((length / SPACING) as u32 + 1).max(2);
        self.stations.clear();
        self.stations.extend((0..count).map(|index| {
            let fraction = (f64::from(index) + 0.5) / f64::from(count);
            let place = edge.from.real() + (edge.to - edge.from).real() * fraction;
            let z = if self.detail.is_empty() {
                detail.at(place)
            } else {
                height_among(self.detail.iter().copied(), place)
            };
            [length * fraction, z / HEIGHT_UNITS]
        }));
        length / f64::from(count)
    }
}

/// The move over an opening, unless the lattice is too coarse for it.
fn on_lattice(frame: Frame, stretch: &Stretch, opening: &Opening, limits: &Limits, config: &Config) -> Option<Move> {
    let units = |metres: f64| config.scale.units(Metres(metres));
    let clear_length = |metres: f64| (units(metres) + 0.01) as u16 / CLEARANCE_STEP * CLEARANCE_STEP;
    let height = |metres: f64| libm::round(metres * HEIGHT_UNITS) as i32;
    let sections = [0, 1].map(|end| {
        let x = opening.ends[end];
        let Xy { x: east, y: north } = ((frame.origin + frame.along * x) * units(1.0)).round();
        let floors = stretch.floors.map(|floor| height(floor.at(x)));
        MoveSection {
            place: Xy::new(east.clamp(0, TILE), north.clamp(0, TILE)),
            span: units(min(stretch.span.at(x), limits.span)) as u16 + 1,
            room: clear_length(opening.rooms[end]),
            floors,
            crest: height(stretch.crest.at(x)).max(floors[0]).max(floors[1]),
        }
    });
    let setback = if stretch.hurdle == Hurdle::Gap { libm::ceil(units(stretch.setback)) as u16 } else { 0 };
    let depths = opening.depths.map(clear_length);
    let is_directed = (sections[1].place - sections[0].place).real().length() >= 16.0;
    is_directed.then_some(Move {
        hurdle: stretch.hurdle,
        is_climbable: stretch.is_climbable,
        sections,
        setback,
        depths,
    })
}
