//! The two ways to take a corner out of an outline. At a wall, both only take ground away.

use super::outlines::Outlines;
use crate::bake::outline::{Boundary, TILE_SQUARE};
use crate::geometry::{Vector, Xy, cross};

/// A proposed change, not yet checked against the allowance or the other outlines.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Twice the area that changes hands.
    pub cost: i64,
    /// The corners before and after the change, which stay.
    first: u32,
    last: u32,
    action: Action,
}

#[derive(Clone, Copy)]
enum Action {
    /// Cut straight past a corner, and past the same corner of the other sheet when it is on a seam.
    Remove { corner: u32, twin: Option<u32> },
    /// Replace an edge by the point where the lines of its neighbours meet.
    Extend { edge: [u32; 2], meeting: Vector },
}

fn is_triangle(outlines: &Outlines<'_>, corner: u32) -> bool {
    outlines[outlines[corner].next].next == outlines[corner].previous
}

impl Step {
    pub fn removing(outlines: &Outlines<'_>, corner: u32) -> Option<Self> {
        let this = &outlines[corner];
        let (first, last) = (this.previous, this.next);
        if this.is_gone() || outlines[first].boundary != this.boundary {
            return None;
        }
        let area = cross(outlines[first].place, this.place, outlines[last].place);
        let twin = match this.boundary {
            Boundary::Wall if area >= 0 => None,
            Boundary::Portal { .. } => {
                let twin = outlines[first].twin;
                (outlines[this.twin].next == twin && !is_triangle(outlines, twin)).then_some(())?;
                Some(twin)
            }
            _ => return None,
        };
        let doubles_back = area == 0 && (outlines[first].place - this.place).dot(outlines[last].place - this.place) > 0;
        let step = Self { cost: area.abs(), first, last, action: Action::Remove { corner, twin } };
        (!doubles_back && !is_triangle(outlines, corner)).then_some(step)
    }

    /// The wall edge that starts at `corner` goes. A neighbour that meets it at a corner of the wall grows; one that
    /// meets it in a nook shrinks, and may be a stretch of the tile's border.
    pub fn extending(outlines: &Outlines<'_>, corner: u32) -> Option<Self> {
        if outlines[corner].is_gone() || outlines[corner].boundary != Boundary::Wall || is_triangle(outlines, corner) {
            return None;
        }
        let (first, second) = (outlines[corner].previous, outlines[corner].next);
        let last = outlines[second].next;
        let [a, b, c, d] = [first, corner, second, last].map(|corner| outlines[corner].place);
        let (b_juts, c_juts) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let may_move =
            |boundary, juts: bool| boundary == Boundary::Wall || (matches!(boundary, Boundary::Border(_)) && !juts);
        let (arriving, leaving) = (outlines[first].boundary, outlines[second].boundary);
        let convergence = (b - a).cross(d - c);
        if !(b_juts || c_juts) || !may_move(arriving, b_juts) || !may_move(leaving, c_juts) || convergence == 0 {
            return None;
        }
        // How far along each neighbour the lines meet, from its far end.
        let along_first = (c - a).cross(d - c) as f64 / convergence as f64;
        let along_last = (d - a).cross(b - a) as f64 / -convergence as f64;
        let fits = |along: f64, juts: bool| if juts { along > 1.0 && along < 1e4 } else { along > 0.0 && along <= 1.0 };
        if !fits(along_first, b_juts) || !fits(along_last, c_juts) {
            return None;
        }

        let meeting = a.real() + (b - a).real() * along_first;
        let cost = cross(a, b, c) + cross(a, c, d) + (d - a).real().cross(meeting - a.real()) as i64;
        Some(Self { cost, first, last, action: Action::Extend { edge: [corner, second], meeting } })
    }

    /// The lattice point near `meeting` that takes the least ground and leaves the old corners behind the new edges.
    fn rounded(&self, outlines: &Outlines<'_>, [start, end]: [u32; 2], meeting: Vector) -> Option<Xy> {
        let [a, b, c, d] = [self.first, start, end, self.last].map(|corner| outlines[corner].place);
        let (b_juts, c_juts) = (cross(a, b, c) < 0, cross(b, c, d) < 0);
        let behind = |area: i64, edge: u32| area == 0 || (area < 0 && outlines[edge].boundary == Boundary::Wall);
        let is_sound = |&place: &Xy| {
            behind(cross(a, place, b), self.first)
                && behind(cross(place, d, c), end)
                && (place - a).dot(b - a) > 0
                && (place - d).dot(c - d) > 0
                && (b_juts || cross(place, d, b) <= 0)
                && (c_juts || cross(a, place, c) <= 0)
                && cross(a, b, c) + cross(a, c, d) + cross(a, d, place) >= 0
                && TILE_SQUARE.contains(place)
        };
        let least = |near: &[Xy]| near.iter().copied().filter(is_sound).min_by_key(|&place| cross(a, d, place));
        let corner = meeting.floor() - Xy::new(1, 1);
        least(&meeting.surrounding()).or_else(|| {
            least(&std::array::from_fn::<_, 16, _>(|index| corner + Xy::new(index as i32 % 4, index as i32 / 4)))
        })
    }

    pub fn ends(&self) -> [u32; 2] {
        [self.first, self.last]
    }

    /// Makes the change, unless it strays too far or meets another outline.
    pub fn take(&self, outlines: &mut Outlines<'_>) -> bool {
        let (first, last) = (self.first, self.last);
        let (from, to) = (outlines[first].place, outlines[last].place);
        match self.action {
            Action::Remove { corner, twin } => {
                if !outlines.is_within_allowance(first, last, [from, to])
                    || (self.cost > outlines.least_area()
                        && ![corner].into_iter().chain(twin).all(|corner| outlines.is_ear_empty(corner)))
                {
                    return false;
                }
                if let Some(twin) = twin {
                    outlines.pair(first, outlines[twin].previous);
                    outlines.remove(twin);
                }
                outlines.remove(corner);
            }
            Action::Extend { edge: edge @ [start, end], meeting } => {
                let Some(place) = self.rounded(outlines, edge, meeting) else { return false };
                let is_near = outlines.is_within_allowance(first, last, [from, place, to]);
                // The next tile may have ground all along a border, so the new corner must be near a true wall.
                let is_wall = |corner: u32| outlines[corner].boundary == Boundary::Wall;
                let walls = [if is_wall(first) { first } else { start }, if is_wall(end) { last } else { end }];
                let sample = is_near.then(|| outlines.sample_for(walls, place)).flatten();
                let Some(sample) = sample.filter(|_| outlines.is_detour_clear([first, start, end], place)) else {
                    return false;
                };
                outlines.remove(start);
                outlines.shift(end, place, sample);
            }
        }
        true
    }
}
