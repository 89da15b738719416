//! Moves, which are the climbs, vaults, drops and jumps that the bake finds, and their columns in a tile.
//!
//! A move starts along a straight stretch of its tile's contour, which is its near brink, and runs square to that
//! stretch to its far brink. The far brink may lie in another tile, so a move names no polygon.

use super::column::{Column, Columns, append_column};
use super::detail::MAX_HEIGHT;
use super::place::{HEIGHT_BITS, PLACE_BITS, pack_place, unpack_place};
use crate::geometry::Xy;

/// The most bits of a length, and of a floor's depth below its crest.
const LENGTH_BITS: u8 = 16;
/// Rooms and depths are multiples of this many lattice units, which is a quarter of a cell.
pub(crate) const CLEARANCE_STEP: u16 = 16;
const CLEARANCE_BITS: u8 = LENGTH_BITS - CLEARANCE_STEP.ilog2() as u8;

/// What lies between the two brinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hurdle {
    /// The face of a ledge, whose top is the near brink.
    Ledge,
    /// A fence, or a wall too thin to stand on.
    Fence,
    Gap,
}

/// A move's cross-section at one end of its stretch. Lengths are in lattice units, and heights in height units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveSection {
    /// The place on the near brink, relative to the tile's origin.
    pub place: Xy,
    /// The distance from there to the far brink.
    pub span: u16,
    /// How far beyond this end of the stretch a body meets nothing.
    pub room: u16,
    /// The ground at the near and the far brink.
    pub floors: [i32; 2],
    /// The highest thing from brink to brink, which is no lower than either floor.
    pub crest: i32,
}

/// A move, which may be taken both ways. Its near ground lies to the left of the line from its first section to its
/// second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub hurdle: Hurdle,
    /// False if the hurdle has a surface that the game lets nobody climb.
    pub is_climbable: bool,
    pub sections: [MoveSection; 2],
    /// How much narrower a gap is than the span, since the near brink stands back from the true edge.
    pub setback: u16,
    /// How far back from the near and the far brink a body meets nothing as it rises to the crest.
    pub depths: [u16; 2],
}

/// Appends the columns of some moves. With no moves, only the first column is written.
pub(super) fn append_moves(out: &mut Vec<u8>, moves: &[Move]) {
    let forms =
        moves.iter().map(|it| u64::from(it.setback) << 3 | (it.hurdle as u64) << 1 | u64::from(it.is_climbable));
    append_column(out, forms);
    let sections = moves.iter().flat_map(|it| &it.sections);
    let Some(base) = sections.clone().map(|section| section.crest).min() else { return };
    append_column(out, moves.iter().flat_map(|it| it.depths).map(|depth| (depth / CLEARANCE_STEP).into()));
    append_column(out, [(base + MAX_HEIGHT) as u64].into_iter());
    let crest = |it: &MoveSection| ((it.crest - base) as u64) << PLACE_BITS | u64::from(pack_place(it.place));
    append_column(out, sections.clone().map(crest));
    append_column(out, sections.clone().flat_map(|it| it.floors.map(|floor| (it.crest - floor) as u64)));
    append_column(out, sections.clone().map(|section| section.span.into()));
    append_column(out, sections.map(|section| (section.room / CLEARANCE_STEP).into()));
}

/// A view of the columns that [`append_moves`] writes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveColumns<'a> {
    forms: Column<'a>,
    depths: Column<'a>,
    base: i32,
    crests: Column<'a>,
    floors: Column<'a>,
    spans: Column<'a>,
    rooms: Column<'a>,
}

impl<'a> MoveColumns<'a> {
    /// Locates the columns, and checks their lengths.
    pub(super) fn read(columns: &mut Columns<'a>) -> Result<Self, &'static str> {
        let forms = columns.take(LENGTH_BITS + 3)?;
        if forms.count == 0 {
            return Ok(Self::default());
        }
        let depths = columns.take(CLEARANCE_BITS)?;
        let base = columns.take(HEIGHT_BITS)?.get(0).ok_or("its moves have no base")? as i32 - MAX_HEIGHT;
        let (crests, floors) = (columns.take(PLACE_BITS + HEIGHT_BITS)?, columns.take(LENGTH_BITS)?);
        let (spans, rooms) = (columns.take(LENGTH_BITS)?, columns.take(CLEARANCE_BITS)?);
        let agree = [depths, crests, spans, rooms].iter().all(|column| column.count == 2 * forms.count);
        if !agree || floors.count != 4 * forms.count {
            return Err("the columns of its moves disagree");
        }
        Ok(Self { forms, depths, base, crests, floors, spans, rooms })
    }

    pub fn get(&self, index: usize) -> Option<Move> {
        let form = self.forms.get(index)?;
        let pair = |column: Column<'_>, number: usize| column.consecutive::<2>(2 * number).map(|length| length as u16);
        let [rooms, depths] = [self.rooms, self.depths].map(|it| pair(it, index).map(|steps| steps * CLEARANCE_STEP));
        let spans = pair(self.spans, index);
        let sections = std::array::from_fn(|end| {
            let [bits] = self.crests.consecutive(2 * index + end);
            let crest = self.base + (bits >> PLACE_BITS) as i32;
            let floors = pair(self.floors, 2 * index + end).map(|depth| crest - i32::from(depth));
            MoveSection { place: unpack_place(bits as u32), span: spans[end], room: rooms[end], floors, crest }
        });
        let hurdle = *[Hurdle::Ledge, Hurdle::Fence, Hurdle::Gap].get((form >> 1) as usize % 4)?;
        Some(Move { hurdle, is_climbable: form & 1 != 0, sections, setback: (form >> 3) as u16, depths })
    }

    pub fn count(&self) -> usize {
        self.forms.count
    }

    /// The moves up to the first whose hurdle is unknown, which only a damaged file has.
    pub fn iter(self) -> impl Iterator<Item = Move> + 'a {
        (0..).map_while(move |index| self.get(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::tile::PADDING;

    #[test]
    fn moves_come_back_from_their_columns() {
        let section = |x, crest| MoveSection {
            place: Xy::new(x, 12_288),
            span: 40_000,
            room: 320,
            floors: [crest, crest - 9000],
            crest,
        };
        let [low, high] = [(Hurdle::Gap, -700), (Hurdle::Fence, 500_000)].map(|(hurdle, crest)| Move {
            hurdle,
            is_climbable: crest > 0,
            sections: [section(5, crest), section(900, crest + 3)],
            setback: 77,
            depths: [288, 800],
        });
        for moves in [&[][..], &[low], &[high, low]] {
            let mut buffer = Vec::new();
            append_moves(&mut buffer, moves);
            buffer.extend([0; PADDING]);
            let columns = MoveColumns::read(&mut Columns { buffer: &buffer, position: 0 }).unwrap();
            assert_eq!(columns.iter().collect::<Vec<_>>(), moves);
        }
    }
}
