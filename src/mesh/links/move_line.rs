//! The geometry of a move in the coordinates of the world.

use super::definition::End;
use super::traversal::MoveId;
use crate::geometry::{HEIGHT_UNITS, Rect, Vector, max};
use crate::mesh::graph::PolygonGraph;
use crate::mesh::surface::Surface;
use crate::mesh::tile::{Move, MoveSection};

/// How far above its crest the feet cross a move, in metres.
pub(crate) const CREST_CLEARANCE: f32 = 0.1;
/// How far beyond a brink the bake begins to sweep a body, which allows for the rounding of a move to the lattice.
pub(crate) const BRINK_MARGIN: f64 = 0.03;

/// A move, measured along its stretch. Lengths are in lattice units, and heights in height units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLine {
    pub id: MoveId,
    pub baked: Move,
    start: Vector,
    /// The unit vector along the stretch.
    direction: Vector,
    pub length: f64,
}

impl MoveLine {
    fn new(id: MoveId, baked: Move) -> Self {
        let [start, end] = baked.sections.map(|section| (id.tile.coord().origin() + section.place).real());
        Self { id, baked, start, direction: (end - start).unit(), length: (end - start).length() }
    }

    fn measure(&self, along: f64, of: impl Fn(&MoveSection) -> i32) -> f64 {
        let [first, last] = self.baked.sections.each_ref().map(|section| f64::from(of(section)));
        first + (last - first) * (along / self.length)
    }

    pub fn span(&self, along: f64) -> f64 {
        self.measure(along, |section| section.span.into())
    }

    pub fn floor(&self, along: f64, end: End) -> f64 {
        self.measure(along, |section| section.floors[end as usize])
    }

    pub fn crest(&self, along: f64) -> f64 {
        self.measure(along, |section| section.crest)
    }

    /// The height at which the feet cross.
    pub fn apex(&self, along: f64) -> f64 {
        self.crest(along) + f64::from(CREST_CLEARANCE) * HEIGHT_UNITS
    }

    /// How far back from the brink at one end a place must lie, square to the stretch, to be `distance` from that brink.
    /// The far brink may run aslant.
    pub fn back_for(&self, end: End, distance: f64) -> f64 {
        let slant = if end == End::To { (self.span(self.length) - self.span(0.0)) / self.length } else { 0.0 };
        distance * Vector::new(1.0, slant).length()
    }

    /// The place that lies `back` from the brink at one end.
    pub fn behind_brink(&self, along: f64, end: End, back: f64) -> Vector {
        let inwards = if end == End::From { back } else { -self.span(along) - back };
        self.start + self.direction * along + self.direction.left() * inwards
    }

    /// The inverse of [`MoveLine::behind_brink`]: how far along and how far back a place lies.
    pub fn locate(&self, place: Vector, end: End) -> [f64; 2] {
        let (along, inwards) = (self.direction.dot(place - self.start), self.direction.cross(place - self.start));
        [along, if end == End::From { inwards } else { -inwards - self.span(along) }]
    }

    /// The part of the stretch where a body of some radius has room on both sides.
    pub fn usable(&self, radius: f64) -> Option<[f64; 2]> {
        let [first, last] = self.baked.sections.map(|section| max(radius - f64::from(section.room), 0.0));
        (first <= self.length - last).then_some([first, self.length - last])
    }

    /// The unit vector in which a walker who enters at one end crosses.
    pub fn heading(&self, entry: End) -> Vector {
        self.direction.left() * if entry == End::From { -1.0 } else { 1.0 }
    }

    /// A rectangle that holds everything within `margin` of the two brinks between two distances along the stretch.
    pub fn bounds(&self, along: [f64; 2], margin: i32) -> Rect {
        let corners = along.map(|along| End::BOTH.map(|end| self.behind_brink(along, end, 0.0).round()));
        Rect::around(corners.into_iter().flatten()).widened(margin)
    }

    /// The distance along the stretch's endless line that makes a walk between two places shortest. The first place
    /// lies before `entry`.
    pub fn shortest_crossing(&self, [from, to]: [Vector; 2], entry: End, stand_off: f64) -> f64 {
        let [[first, before], [last, after]] =
            [(from, entry), (to, entry.other())].map(|(it, end)| self.locate(it, end));
        let [before, after] = [before, after].map(|back| (back - stand_off).abs() + 1.0);
        (first * after + last * before) / (before + after)
    }
}

impl Surface {
    pub(crate) fn move_line(&self, id: MoveId) -> Option<MoveLine> {
        Some(MoveLine::new(id, self.tile(id.tile).moves().get(id.index as usize)?))
    }

    /// The moves of all the tiles that meet a window.
    pub(crate) fn moves_of_tiles(&self, window: Rect) -> impl Iterator<Item = MoveLine> {
        self.tiles_meeting(window).flat_map(|tile| {
            let moves = (0..).zip(self.tile(tile).moves().iter());
            moves.map(move |(index, baked)| MoveLine::new(MoveId { tile, index }, baked))
        })
    }
}
