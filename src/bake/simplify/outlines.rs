//! The rings of a tile while they are being simplified, with the samples that say how far they may move.

use std::ops::Range;

use super::edge_grid::EdgeGrid;
use crate::bake::floors::NONE;
use crate::bake::outline::{Boundary, OutlineEdge, TILE_SQUARE};
use crate::bake::squares::SQUARE;
use crate::bake::trace::Ring;
use crate::geometry::{CELL, Rect, Vector, Xy, cross, is_on_segment, lattice_point_right_of, segments_cross};

/// A corner, and the edge that starts at it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub place: Xy,
    pub previous: u32,
    pub next: u32,
    pub boundary: Boundary,
    /// For an edge of a seam, the corner of the other sheet at which the same edge starts.
    pub twin: u32,
    /// [`NONE`] once the corner is gone.
    sheet: u32,
    ring: u32,
    /// The sample at or nearest to it.
    sample: u32,
}

/// A point of an earlier outline, which the present one must pass near.
#[derive(Clone, Copy)]
struct Sample {
    place: Vector,
    allowance: f64,
}

pub(super) struct Outlines {
    corners: Vec<Corner>,
    samples: Vec<Sample>,
    /// For each ring, its samples in order.
    rings: Vec<Range<u32>>,
    grid: EdgeGrid,
    /// Whether whole edges are filed. Removing corners needs only the other corners' places.
    files_edges: bool,
}

impl std::ops::Index<u32> for Outlines {
    type Output = Corner;
    fn index(&self, index: u32) -> &Corner {
        &self.corners[index as usize]
    }
}

impl Corner {
    pub fn is_gone(&self) -> bool {
        self.sheet == NONE
    }
}

impl Outlines {
    pub fn new(rings: &[Ring], allowance: f64) -> Self {
        let (corners, samples, grid) = (Vec::new(), Vec::new(), EdgeGrid::default());
        let mut outlines = Self { corners, samples, rings: Vec::new(), grid, files_edges: false };
        for (number, &Ring { sheet, ref corners }) in (0..).zip(rings) {
            let first = outlines.corners.len() as u32;
            let last = first + corners.len() as u32 - 1;
            for (index, &(place, boundary)) in (first..).zip(corners) {
                let previous = if index == first { last } else { index - 1 };
                let next = if index == last { first } else { index + 1 };
                outlines.corners.push(Corner {
                    place,
                    previous,
                    next,
                    boundary,
                    twin: NONE,
                    sheet,
                    ring: number,
                    sample: index,
                });
                outlines.samples.push(Sample { place: place.real(), allowance });
            }
            outlines.rings.push(first..last + 1);
        }
        outlines.pair_seams();
        outlines
    }

    /// Finds the twin of each seam edge. Where links between cells are so tangled that one has none, it is a wall.
    fn pair_seams(&mut self) {
        let seam = |index: u32| match self[index].boundary {
            Boundary::Portal { sheet, .. } => Some(((self[index].sheet, sheet, self.edge(index)), index)),
            _ => None,
        };
        let mut seams: Vec<_> = self.corners().filter_map(seam).collect();
        seams.sort_unstable();
        for &((here, there, [from, to]), index) in &seams {
            match seams.binary_search_by_key(&(there, here, [to, from]), |seam| seam.0) {
                Ok(twin) => self.corners[index as usize].twin = seams[twin].1,
                Err(_) => {eprintln!("DBG twinless {from:?} {to:?}"); self.corners[index as usize].boundary = Boundary::Wall},
            }
        }
    }

    /// Files the places of `corners`, which must be all that are left, in buckets 2 to the power `shift` wide.
    pub fn file_corners(&mut self, corners: &[u32], shift: u32) {
        self.grid.reset(shift);
        for &corner in corners {
            self.grid.add(corner, Rect::around([self[corner].place]), None);
        }
    }

    /// Twice the area of a triangle that is too small to hold another corner. While all lie on the grid of squares,
    /// that is half a square, by Pick's theorem.
    pub fn least_area(&self) -> i64 {
        if self.files_edges { 0 } else { i64::from(SQUARE * SQUARE) }
    }

    pub fn corners(&self) -> impl Iterator<Item = u32> {
        (0..self.corners.len() as u32).filter(|&corner| !self[corner].is_gone())
    }

    pub fn edge(&self, corner: u32) -> [Xy; 2] {
        [self[corner].place, self[self[corner].next].place]
    }

    /// Takes the outlines as they stand for the samples, a cell apart. `allowance` says how far a wall may move, given
    /// its sheet, a place on it and a direction into the ground. What has been lost already counts against `limit`.
    pub fn resample(&mut self, allowance: impl Fn(u32, Vector, Vector) -> f64, limit: f64) {
        let mut samples = Vec::new();
        let mut rings = vec![0..0; self.rings.len()];
        let mut first_samples = Vec::new();
        self.grid.reset(10);
        self.files_edges = true;
        // Corners have only been removed so far, so those of a ring are still numbered in order.
        for index in self.corners() {
            let (corner, [from, to]) = (&self[index], self.edge(index).map(Xy::real));
            let lost = |corner: u32| {
                let [from, to] = self.edge(corner).map(Xy::real);
                let passed = self.samples_between(corner, self[corner].next);
                passed
                    .map(|sample| self.samples[sample as usize].place.distance_squared_to(from, to))
                    .fold(0.0, f64::max)
            };
            let left = limit - lost(index).sqrt();
            let normal = (to - from).unit().left();
            let count = if matches!(corner.boundary, Boundary::Border(_)) {
                1
            } else {
                ((to - from).length() as i32 / CELL).max(1)
            };
            first_samples.push((index, samples.len() as u32));
            for step in 0..count {
                let place = from + (to - from) * (f64::from(step) / f64::from(count));
                let mut allowed = left;
                if corner.boundary == Boundary::Wall {
                    allowed = allowed.min(allowance(corner.sheet, place, normal));
                }
                let before = &self[corner.previous];
                if step == 0 && before.boundary == Boundary::Wall {
                    let earlier = (from - before.place.real()).unit().left();
                    allowed = allowed.min(allowance(corner.sheet, place, earlier));
                    if earlier.dot(normal) < 0.8 && earlier.cross(normal) < 0.0 {
                        allowed = allowed.min(allowance(corner.sheet, place, (earlier + normal).unit()));
                    }
                }
                samples.push(Sample { place, allowance: allowed });
            }
            let ring = &mut rings[corner.ring as usize];
            *ring =
                if ring.end == 0 { first_samples[first_samples.len() - 1].1 } else { ring.start }..samples.len() as u32;
        }
        for (index, sample) in first_samples {
            self.corners[index as usize].sample = sample;
            self.grid.add(index, Rect::around(self.edge(index)), None);
        }
        (self.samples, self.rings) = (samples, rings);
    }

    /// The samples from that of one corner to that of a later one, both included.
    fn samples_between(&self, first: u32, last: u32) -> impl Iterator<Item = u32> + Clone + use<> {
        let (ring, from, to) = (&self.rings[self[first].ring as usize], self[first].sample, self[last].sample + 1);
        if from < to { (from..to).chain(0..0) } else { (from..ring.end).chain(ring.start..to) }
    }

    /// Whether edges through `places` would pass near enough to every sample from `first` to `last`.
    pub fn is_within_allowance(&self, first: u32, last: u32, places: &[Xy]) -> bool {
        self.samples_between(first, last).all(|sample| {
            let Sample { place, allowance } = self.samples[sample as usize];
            places.windows(2).any(|edge| place.is_near(edge[0].real(), edge[1].real(), allowance * allowance + 1e-6))
        })
    }

    /// The sample from `first` to `last` that a new corner at `place` would stand for, if it is near enough.
    pub fn sample_for(&self, [first, last]: [u32; 2], place: Xy) -> Option<u32> {
        let between = self.samples_between(first, last);
        let mut best = (f64::INFINITY, 0.0, None);
        for (index, next) in between.clone().zip(between.skip(1)) {
            let (a, b) = (self.samples[index as usize], self.samples[next as usize]);
            let distance = place.real().distance_squared_to(a.place, b.place);
            if distance < best.0 {
                let nearer = if place.real().fraction_along(a.place, b.place) < 0.5 { index } else { next };
                best = (distance, a.allowance.min(b.allowance), Some(nearer));
            }
        }
        best.2.filter(|_| best.0 <= best.1 * best.1)
    }

    /// Whether no other corner of the sheet lies in the triangle of a corner and its neighbours. Another edge could
    /// only enter that triangle by the side that is no edge, so it would have to end inside.
    pub fn is_ear_empty(&self, corner: u32) -> bool {
        let this = &self[corner];
        let triangle @ [a, b, c] = [self[this.previous].place, this.place, self[this.next].place];
        let (rect, sign) = (Rect::around(triangle), cross(a, b, c).signum());
        self.grid.all(rect, |other| {
            let Corner { place, sheet, .. } = self[other];
            sheet != this.sheet
                || !rect.contains(place)
                || triangle.contains(&place)
                || [(a, b), (b, c), (c, a)].iter().any(|&(from, to)| cross(from, to, place) * sign < 0)
        })
    }

    /// Whether the edges that start at `old` could be led through `place` instead, with no other edge in the way.
    pub fn is_detour_clear<const N: usize>(&self, old: [u32; N], place: Xy) -> bool {
        let (first, last) = (self[old[0]].place, self.edge(old[N - 1])[1]);
        let new = [[first, place], [place, last]];
        let rect = Rect::around(old.iter().map(|&corner| self[corner].place).chain([place, last]));
        let is_swept = |point: Xy| {
            let sides = old.iter().map(|&corner| self.edge(corner)).chain(new);
            sides
                .filter(|&[a, b]| (a.y > point.y) != (b.y > point.y) && (cross(a, b, point) > 0) == (b.y > a.y))
                .count()
                % 2
                == 1
        };
        self.grid.all(rect, |other| {
            if self[other].sheet != self[old[0]].sheet || old.contains(&other) {
                return true;
            }
            let edge @ [from, to] = self.edge(other);
            !Rect::around(edge).meets(rect)
                || !(is_on_segment(place, from, to)
                    || new.iter().any(|&new| segments_cross(edge, new))
                    || (from != first
                        && from != last
                        && (new.iter().any(|&[a, b]| is_on_segment(from, a, b)) || is_swept(from))))
        })
    }

    /// Removes a corner. The edge before it now reaches the next one.
    pub fn remove(&mut self, corner: u32) {
        let Corner { previous, next, .. } = self[corner];
        let filed = Rect::around(self.edge(previous));
        self.corners[corner as usize].sheet = NONE;
        self.corners[previous as usize].next = next;
        self.corners[next as usize].previous = previous;
        self.refile(previous, filed);
    }

    pub fn shift(&mut self, corner: u32, place: Xy, sample: u32) {
        let edges = [self[corner].previous, corner].map(|start| (start, Rect::around(self.edge(start))));
        self.corners[corner as usize] = Corner { place, sample, ..self[corner] };
        edges.into_iter().for_each(|(start, filed)| self.refile(start, filed));
    }

    pub fn pair(&mut self, corner: u32, twin: u32) {
        self.corners[corner as usize].twin = twin;
        self.corners[twin as usize].twin = corner;
    }

    fn refile(&mut self, corner: u32, filed: Rect) {
        if self.files_edges {
            self.grid.add(corner, Rect::around(self.edge(corner)), Some(filed));
        }
    }

    /// The edges of each sheet, with walls longer than `longest_wall` split evenly.
    pub fn into_edges(self, sheet_count: usize, longest_wall: f64) -> Vec<Vec<OutlineEdge>> {
        let mut sheets = vec![Vec::new(); sheet_count];
        for corner in self.corners() {
            let (edge @ [from, to], boundary) = (self.edge(corner), self[corner].boundary);
            let whole = (to - from).real();
            let spread = (longest_wall / 16.0).min(16.0);
            let is_long = boundary == Boundary::Wall && whole.length() > longest_wall;
            let count = if is_long { (whole.length() / (longest_wall - 2.0 * spread - 3.0)) as i32 + 1 } else { 1 };
            let splits = (1..count).filter_map(|step| {
                let near = from.real() + whole * (f64::from(step) / f64::from(count));
                lattice_point_right_of(edge, near, spread as i32, TILE_SQUARE).filter(|&place| {
                    cross(from, to, place) == 0 || (self.files_edges && self.is_detour_clear([corner], place))
                })
            });
            sheets[self[corner].sheet as usize].extend(OutlineEdge { from, to, boundary }.through(splits));
        }
        sheets
    }
}
