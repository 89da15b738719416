//! Fits triangles to the heights of a sheet, adding the worst point first until none is off by too much.

use std::collections::BinaryHeap;

use spade::Triangulation as _;

use super::floors::{Floor, Floors};
use super::grid::{Slot, cell_at};
use super::outline::{Boundary, ContourTriangulation, Heights, OutlineEdge, triangulate};
use super::risers::{self, Riser};
use super::rules::Rules;
use super::sheets::Extent;
use super::squares::{Cells, STRIP, members};
use crate::geometry::{CELL, Face, Rect, TILE, Vertex, Xy, min};
use crate::mesh::{DetailTriangle, DetailVertex, Side};

/// A sheet whose heights differ by no more than this, 2 cm, is level.
const LEVEL: i32 = 5;

/// Cells are compared so many at a time.
const LANES: usize = 8;

// Shares of the height error.
/// At any cell's centre. The rest is left for the ground between centres.
pub(super) const AT_CELLS: f64 = 0.6;
/// At the height samples, and along walls.
const AT_SAMPLES: f64 = 1.0 / 3.0;
/// Along an edge that another sheet shares, so that the two surfaces nearly meet.
const AT_PORTALS: f64 = 1.0 / 6.0;

/// A riser holds down the outline within this many cells of it.
const NEAR_A_RISER: i32 = 2;
/// Cells across the largest hole that triangles run on over.
const SMALL_HOLE: i32 = 32;

pub(super) fn fit(
    floors: &Floors,
    risers: &[Riser],
    sheet: u32,
    extent: &Extent,
    edges: &[OutlineEdge],
    rules: &Rules,
) -> Result<Heights, String> {
    if edges.is_empty() || extent.high - extent.low <= LEVEL {
        return Ok(Heights::Level(i32::midpoint(extent.low, extent.high)));
    }
    let ground = Ground::new(floors, risers, sheet, extent, rules);
    let (mut refined, mut marks) = (Vec::with_capacity(edges.len()), Vec::new());
    for ring in edges.chunk_by(|edge, next| edge.to == next.from) {
        if !ground.spans(ring, &mut marks) {
            refined.extend(ring.iter().flat_map(|edge| edge.through(ground.bends(edge))));
        }
    }
    // Bends are rounded to the lattice, which once in a long while takes an edge across a corner that it nearly
    // touches. The outline as it was is always sound, and the cells beside it still get their own vertices.
    ground.triangulate(&refined, marks).or_else(|_| ground.triangulate(edges, Vec::new())).map(Heights::Triangles)
}

/// Places along an edge, about two cells apart: how many steps there are, and the place after each.
fn steps(edge: &OutlineEdge) -> (usize, impl Fn(usize) -> Xy) {
    let (from, whole) = (edge.from.real(), (edge.to - edge.from).real());
    let count = (whole.length() as usize / (2 * CELL as usize)).max(1);
    (count, move |step| (from + whole * (step as f64 / count as f64)).round())
}

struct Ground<'a> {
    floors: &'a Floors,
    risers: &'a [Riser],
    sheet: u32,
    rules: &'a Rules,
    low: i32,
    cells: Rect,
    /// Row by row, the height above `low` of each of `cells`; NaN, which is never off, for those not wholly open.
    /// [`LANES`] more follow, so that the last can be read like the rest.
    whole_cells: Vec<f32>,
}

fn centre_of(cell: Xy) -> Xy {
    Xy::new(cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2)
}

impl<'a> Ground<'a> {
    fn new(floors: &'a Floors, risers: &'a [Riser], sheet: u32, extent: &Extent, rules: &'a Rules) -> Self {
        let (cells, low) = (extent.cells, extent.low);
        let mut ground = Self {
            floors,
            risers,
            sheet,
            rules,
            low,
            cells,
            whole_cells: vec![f32::NAN; cells.lattice_points() as usize + LANES],
        };
        for row in cells.min.y..=cells.max.y {
            let [west, east] = [cells.min.x, cells.max.x].map(|x| floors.grid.index(Slot::holding(Xy::new(x, row))));
            for run in floors.runs[floors.in_slots(west..east + 1)].iter().filter(|run| run.sheet == sheet) {
                if run.whole == Cells::MAX {
                    let first = ground.index(run.slot.cell(0));
                    let cells = &mut ground.whole_cells[first..][..STRIP];
                    cells.iter_mut().zip(&run.z).for_each(|(cell, z)| *cell = (z - low) as f32);
                    continue;
                }
                for member in members(run.whole) {
                    let index = ground.index(run.slot.cell(member));
                    ground.whole_cells[index] = (run.z[member] - low) as f32;
                }
            }
        }
        ground
    }

    fn index(&self, cell: Xy) -> usize {
        ((cell.y - self.cells.min.y) * (self.cells.max.x - self.cells.min.x + 1) + cell.x - self.cells.min.x) as usize
    }

    /// The height at a place on the outline, carried there from the sheet's nearest cell.
    fn height(&self, place: Xy) -> i32 {
        let home = cell_at(Xy::new(place.x.min(TILE - 1), place.y.min(TILE - 1)));
        let nearest = |reach: i32| {
            let cells = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| home + Xy::new(x, y)));
            let floors = cells.filter_map(|cell| self.floors.of_sheet(self.sheet, cell));
            floors.min_by_key(|floor| (centre_of(floor.cell) - place).real().length_squared() as i64)
        };
        // A simplified seam strays into the other sheet's cells, by 32 at the most.
        let Some(floor) =
            self.floors.of_sheet(self.sheet, home).or_else(|| [1, 2, 4, 8, 34].into_iter().find_map(nearest))
        else {
            return self.low;
        };
        let offset = place - centre_of(floor.cell);
        let [x, y] = [offset.x, offset.y].map(|units| units.clamp(-2 * CELL, 2 * CELL));
        self.held_down(home, floor.z() + (self.rise(floor, Side::East) * x + self.rise(floor, Side::North) * y) / CELL)
    }

    /// Brings a height on the outline near enough to the foot of a riser beside it, if half the error does that.
    fn held_down(&self, cell: Xy, z: i32) -> i32 {
        let [room, most] = [1.0 - AT_PORTALS, 0.5].map(|share| (share * self.rules.height_error) as i32);
        let near = risers::in_rows(self.risers, self.sheet, [cell.y - NEAR_A_RISER, cell.y + NEAR_A_RISER]);
        let ceilings =
            near.iter().filter(|riser| (riser.column - cell.x).abs() <= NEAR_A_RISER).map(|riser| riser.foot + room);
        ceilings.filter(|ceiling| z - ceiling <= most).fold(z, i32::min)
    }

    /// The rise across a cell: the lesser of two, and none where they disagree, so that a step is no slope.
    fn rise(&self, floor: Floor<'a>, side: Side) -> i32 {
        let [next, previous] = [side, side.opposite()].map(|side| self.floors.beside(floor, side));
        let beyond = |next: Option<Floor<'a>>, side: Side| Some(self.floors.beside(next?, side)?.z() - next?.z());
        let ahead =
            next.map(|next| next.z() - floor.z()).or_else(|| beyond(previous, side.opposite()).map(|fall| -fall));
        let behind = previous.map(|previous| floor.z() - previous.z()).or_else(|| beyond(next, side));
        match (ahead, behind) {
            (Some(a), Some(b)) if a > 0 && b > 0 => a.min(b),
            (Some(a), Some(b)) if a < 0 && b < 0 => a.max(b),
            _ => 0,
        }
    }

    /// Whether triangles may run on over a ring, as they may over the hole round a post or a tree on smooth ground.
    /// Its heights are then added to the marks.
    fn spans(&self, ring: &[OutlineEdge], marks: &mut Vec<Vertex>) -> bool {
        let Rect { min, max } = Rect::around(ring.iter().map(|edge| edge.from));
        let [low, high] =
            [(min, -1), (max, 1)].map(|(end, sign)| cell_at(end) + Xy::new(NEAR_A_RISER * sign, NEAR_A_RISER * sign));
        let is_small_hole = (max.x - min.x).max(max.y - min.y) <= SMALL_HOLE * CELL
            && ring[ring.len() - 1].to == ring[0].from
            && ring.iter().all(|edge| edge.boundary == Boundary::Wall)
            && ring.iter().map(|edge| edge.from.cross(edge.to)).sum::<i64>() < 0;
        let is_beside = |riser: &Riser| (low.x..=high.x).contains(&riser.column);
        if !is_small_hole || risers::in_rows(self.risers, self.sheet, [low.y, high.y]).iter().any(is_beside) {
            return false;
        }
        let first = marks.len();
        let places = ring.iter().map(steps).flat_map(|(count, place)| (0..count).map(place));
        marks.extend(places.map(|place| Vertex { place, z: self.height(place) }));
        let [low, high] =
            marks[first..].iter().fold([i32::MAX, i32::MIN], |[low, high], it| [low.min(it.z), high.max(it.z)]);
        // Otherwise it may be a wall between two levels.
        let is_smooth = f64::from(high - low) <= self.rules.height_error;
        marks.truncate(if is_smooth { marks.len() } else { first });
        is_smooth
    }

    /// The places along an edge where its height must bend, in order.
    fn bends(&self, edge: &OutlineEdge) -> Vec<Xy> {
        let tolerance = match edge.boundary {
            Boundary::Wall => self.rules.height_error * AT_SAMPLES,
            // Floors are told apart by height when tiles are joined.
            _ => (self.rules.height_error * AT_PORTALS).min(f64::from(self.rules.height) / 16.0),
        };
        let (count, place) = steps(edge);
        if count < 2 {
            return Vec::new();
        }
        let heights: Vec<f64> = (0..=count).map(|step| self.height(place(step)).into()).collect();
        let (mut bends, mut stretches) = (Vec::new(), vec![(0, count)]);
        while let Some((first, last)) = stretches.pop() {
            let rate = (heights[last] - heights[first]) / (last - first) as f64;
            let error = |step: usize| (heights[first] + rate * (step - first) as f64 - heights[step]).abs();
            match (first + 1..last).max_by(|&a, &b| error(a).total_cmp(&error(b))) {
                Some(worst) if error(worst) > tolerance => stretches.extend([(worst, last), (first, worst)]),
                _ if last < count => bends.push(place(last)),
                _ => {}
            }
        }
        bends
    }

    /// The surface comes as near to the `marks` as to a height sample.
    fn triangulate(&self, edges: &[OutlineEdge], mut marks: Vec<Vertex>) -> Result<Vec<DetailTriangle>, String> {
        let mut mesh = triangulate(edges, |place| self.height(place))?;
        let places = |mesh: &ContourTriangulation, face| mesh.corners(face).map(|corner| corner.place);
        let offer = |mesh: &ContourTriangulation, face: Face| {
            self.bad_cell(mesh, face).map(|(excess, place, z)| (excess, place, z, face, places(mesh, face)))
        };
        let add = |mesh: &mut ContourTriangulation, vertex: Vertex, queue: &mut BinaryHeap<_>| {
            // Every triangle that an insertion changes ends up with the new vertex for a corner.
            let vertex = mesh.insert(vertex)?;
            let changed = mesh.cdt.vertex(vertex).out_edges().filter_map(|edge| edge.face().as_inner());
            queue.extend(changed.filter_map(|face| offer(mesh, face.fix())));
            Ok::<_, String>(())
        };
        let mut queue: BinaryHeap<_> = mesh.inside()?.into_iter().filter_map(|face| offer(&mesh, face)).collect();
        loop {
            while let Some((_, place, z, face, corners)) = queue.pop() {
                if places(&mesh, face) == corners {
                    add(&mut mesh, Vertex { place, z }, &mut queue)?;
                }
            }
            let mut kept = Vec::with_capacity(marks.len());
            for &mark in &marks {
                let miss = mesh.height_within(mark.place).map(|z| (z - f64::from(mark.z)).abs());
                match miss.is_some_and(|miss| miss > AT_SAMPLES * self.rules.height_error) {
                    true => add(&mut mesh, mark, &mut queue)?,
                    false => kept.push(mark),
                }
            }
            if std::mem::replace(&mut marks, kept).len() == marks.len() {
                break;
            }
        }
        let vertex = |Vertex { place, z }| DetailVertex { x: place.x as u16, y: place.y as u16, z };
        Ok(mesh.inside()?.into_iter().map(|face| DetailTriangle(mesh.corners(face).map(vertex))).collect())
    }

    /// A whole cell whose centre the triangle misses by too much: the error, the place and the height. It is the worst
    /// of the rows looked at, which are all of them only when a few show nothing. Failing that, it is the worst riser.
    fn bad_cell(&self, mesh: &ContourTriangulation, face: Face) -> Option<(i64, Xy, i32)> {
        let corners @ [a, b, c] = mesh.corners(face);
        let (first, second) = ((b.place - a.place).real(), (c.place - a.place).real());
        let gradient =
            (first * f64::from(c.z - a.z) - second * f64::from(b.z - a.z)).left() * (1.0 / first.cross(second));
        // A centre on the outline is left to the outline.
        let sides = mesh.cdt.face(face).adjacent_edges().map(|edge| {
            let (from, to) = (edge.from().data().place, edge.to().data().place);
            (from, to - from, i64::from(edge.is_constraint_edge()))
        });
        let rect = Rect::around(corners.map(|corner| corner.place));
        let half = Xy::new(CELL / 2, CELL / 2);
        let cells = Rect { min: cell_at(rect.min + half - Xy::new(1, 1)), max: cell_at(rect.max - half) }
            .intersection(self.cells);
        let spacing = self.rules.sample_spacing;
        let [at_cells, at_samples] = [AT_CELLS, AT_SAMPLES].map(|share| (share * self.rules.height_error) as f32);
        let rate = (gradient.x * f64::from(CELL)) as f32;

        let rises: [f32; LANES] = std::array::from_fn(|lane| rate * lane as f32);

        let worst_in_row = |row: i32, has_samples: bool, worst: &mut (f32, Option<Xy>)| {
            let start = centre_of(Xy::new(0, row));
            let (mut west, mut east) = (cells.min.x, cells.max.x);
            for &(from, along, least) in &sides {
                // The column must make `spare - fall * column` at least 0.
                let (spare, fall) = ((along.cross(start - from) - least) as i32, along.y * CELL);
                match fall {
                    1.. => east = east.min(spare.div_euclid(fall)),
                    0 if spare < 0 => east = -1,
                    0 => {}
                    _ => west = west.max(-spare.div_euclid(-fall)),
                }
            }
            if west > east {
                return;
            }
            let heights = &self.whole_cells[self.index(Xy::new(west, row))..];
            let base =
                (f64::from(a.z - self.low) + gradient.dot((centre_of(Xy::new(west, row)) - a.place).real())) as f32;
            let error = |offset: i32| (base + rate * offset as f32 - heights[offset as usize]).abs();
            let mut consider = |offset: i32, allowed: f32| {
                let cell = Xy::new(west + offset, row);
                if error(offset) > allowed.max(worst.0) && corners.iter().all(|corner| corner.place != centre_of(cell))
                {
                    *worst = (error(offset), Some(cell));
                }
            };
            if has_samples {
                let first = (spacing / 2 - west).rem_euclid(spacing);
                (first..=east - west).step_by(spacing as usize).for_each(|offset| consider(offset, at_samples));
            }
            for (first, heights) in (0..east - west + 1).step_by(LANES).zip(heights.as_chunks::<LANES>().0) {
                // No branch, so that the usual cells, with nothing wrong, are read all at once.
                let (start, mut is_off) = (base + rate * first as f32, false);
                for lane in 0..LANES {
                    is_off |= (start + rises[lane] - heights[lane]).abs() > at_cells;
                }
                if is_off {
                    (first..(first + LANES as i32).min(east - west + 1)).for_each(|offset| consider(offset, at_cells));
                }
            }
        };
        let rows = |period: i32, phase: i32| {
            (cells.min.y + (phase - cells.min.y).rem_euclid(period)..cells.max.y + 1).step_by(period as usize)
        };
        let mut worst = (0.0, None);
        for is_sparse in [true, false] {
            if is_sparse {
                rows(spacing, spacing / 2).for_each(|row| worst_in_row(row, true, &mut worst));
                rows(8, 2).for_each(|row| worst_in_row(row, false, &mut worst));
            } else {
                rows(1, 0).filter(|row| row & 7 != 2).for_each(|row| worst_in_row(row, false, &mut worst));
            }
            if let (error, Some(cell)) = worst {
                return Some((error as i64, centre_of(cell), self.low + self.whole_cells[self.index(cell)] as i32));
            }
        }

        // The triangle's highest point over a riser's cell.
        let (top, climb) = (a.z.max(b.z).max(c.z), (gradient.x.abs() + gradient.y.abs()) * f64::from(CELL / 2));
        let over = |centre: Xy| min(f64::from(a.z) + gradient.dot((centre - a.place).real()) + climb, top.into());
        let holds = |centre: Xy| {
            sides.iter().all(|&(from, along, least)| along.cross(centre - from) >= least)
                && corners.iter().all(|corner| corner.place != centre)
        };
        let too_high =
            risers::in_rows(self.risers, self.sheet, [cells.min.y, cells.max.y]).iter().filter_map(|riser| {
                let centre = centre_of(riser.cell());
                let error = over(centre) - f64::from(riser.foot);
                (error > self.rules.height_error && holds(centre))
                    .then(|| (error as i64, centre, riser.top - (riser.top - riser.foot) / 4))
            });
        too_high.max()
    }
}
