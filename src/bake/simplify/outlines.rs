//! The rings of a tile while they are being simplified, with the samples that say how far they may move.

use super::edge_grid::EdgeGrid;
use super::samples::Samples;
use crate::bake::floors::NONE;
use crate::bake::outline::{Boundary, OutlineEdge, TILE_SQUARE};
use crate::bake::squares::SQUARE;
use crate::bake::trace::Ring;
use crate::geometry::{CELL, Rect, Xy, cross, is_on_segment, lattice_point_right_of, segments_cross};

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

pub(super) struct Outlines<'a> {
    corners: Vec<Corner>,
    samples: Samples<'a>,
    grid: EdgeGrid,
    /// Whether whole edges are filed. Removing corners needs only the other corners' places.
    files_edges: bool,
}

impl std::ops::Index<u32> for Outlines<'_> {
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

/// Whether a corner is the inner one of a step in a wall, one square deep. Half of a staircase's corners are. Nothing
/// else fits in such a notch, so it can go unchecked.
fn is_notch(ring: &[(Xy, Boundary)], index: usize) -> bool {
    let Some(&[(before, _), (a, arriving), (b, leaving), (c, _), (after, _)]) =
        ring.get(index.wrapping_sub(2)..index + 3)
    else {
        return false;
    };
    (arriving, leaving) == (Boundary::Wall, Boundary::Wall)
        && (b - a).dot(b - a).min((c - b).dot(c - b)) == i64::from(SQUARE * SQUARE)
        && cross(a, b, c) > 0
        && cross(before, a, b) < 0
        && cross(b, c, after) < 0
}

impl<'a> Outlines<'a> {
    /// `samples` must be empty. They become the corners of the rings, which may then move by `allowance`.
    pub fn new(rings: &[Ring], mut samples: Samples<'a>, allowance: f64) -> Self {
        let mut kept: Vec<Corner> = Vec::new();
        for (ring, &Ring { sheet, ref corners }) in (0..).zip(rings) {
            let first = kept.len();
            for (index, &(place, boundary)) in corners.iter().enumerate() {
                let sample = samples.add(ring, place.real(), allowance, None);
                if allowance < f64::from(SQUARE) || !is_notch(corners, index) {
                    let (previous, next) = ((kept.len() as u32).wrapping_sub(1), kept.len() as u32 + 1);
                    kept.push(Corner { place, previous, next, boundary, twin: NONE, sheet, ring, sample });
                }
            }
            let last = kept.len() - 1;
            (kept[first].previous, kept[last].next) = (last as u32, first as u32);
        }
        let mut outlines = Self { corners: kept, samples, grid: EdgeGrid::default(), files_edges: false };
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
                Err(_) => self.corners[index as usize].boundary = Boundary::Wall,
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

    /// Takes the outlines as they stand for the samples, a cell apart. What has been lost so far counts against `limit`.
    pub fn resample(&mut self, limit: f64) {
        let earlier = self.samples.take();
        self.grid.reset(10);
        self.files_edges = true;
        // Corners have only been removed so far, so those of a ring are still numbered in order.
        let mut first_samples = Vec::new();
        for (index, corner) in (0..).zip(&self.corners).filter(|(_, corner)| !corner.is_gone()) {
            let [before, from, to] = [corner.previous, index, corner.next].map(|corner| self.corners[corner as usize]);
            let ends @ [start, end] = [from.place.real(), to.place.real()];
            let left = limit - earlier.farthest_from(ends, corner.ring, [from.sample, to.sample]);
            let normal = |from: &Corner, to: &Corner| {
                (from.boundary == Boundary::Wall).then(|| (to.place - from.place).real().unit().left())
            };
            let (arriving, leaving) = (normal(&before, &from), normal(&from, &to));
            let first = self.samples.add(corner.ring, start, left, Some((corner.sheet, [arriving, leaving])));
            first_samples.push((index, first));
            let count =
                if let Boundary::Border(_) = corner.boundary { 1 } else { (end - start).length() as i32 / CELL };
            for step in 1..count {
                let place = start + (end - start) * (f64::from(step) / f64::from(count));
                self.samples.add(corner.ring, place, left, Some((corner.sheet, [None, leaving])));
            }
        }
        for (index, sample) in first_samples {
            self.corners[index as usize].sample = sample;
            self.grid.add(index, Rect::around(self.edge(index)), None);
        }
    }

    /// Whether edges through `places` would pass near enough to every sample from corner `first` to corner `last`.
    pub fn is_within_allowance<const N: usize>(&self, first: u32, last: u32, places: [Xy; N]) -> bool {
        self.samples.allow(self[first].ring, [self[first].sample, self[last].sample], places.map(Xy::real))
    }

    /// The sample between two corners that a new corner at `place` would stand for, if it is near enough.
    pub fn sample_for(&self, [first, last]: [u32; 2], place: Xy) -> Option<u32> {
        self.samples.standing_for(self[first].ring, [self[first].sample, self[last].sample], place.real())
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
