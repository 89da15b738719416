//! Chooses the moves that become exits in a sector's table.
//!
//! A table grows as the square of its exits, and a long fence has a move every few metres. So of the moves that join
//! the same two zones in the same directions, only some that lie well apart are kept. That loses no way, and smoothing
//! slides a move to where the path meets it. A move that leaves the sector is always kept, since the sector across
//! knows other zones and must agree.

use rustc_hash::FxHashMap;

use crate::geometry::{Metres, Scale, Xy};
use crate::mesh::{End, MoveExit, PlacedMove, PolygonId, SectorCoord};

/// The least distance between two kept moves that join the same zones.
const SPACING: Metres = Metres(16.0);

/// The chosen ends of a sector's moves, in their order and with no exit numbers yet. `zone_of` takes the sector's
/// polygons.
pub(super) fn choose_exits(
    moves: &[PlacedMove],
    sector: SectorCoord,
    scale: Scale,
    mut zone_of: impl FnMut(PolygonId) -> u32,
) -> Vec<MoveExit> {
    let (mut exits, spacing) = (Vec::new(), scale.units(SPACING));
    let mut kept = FxHashMap::<[(u32, bool); 2], Vec<Xy>>::default();
    for (index, placed) in (0..).zip(moves) {
        let inside = End::BOTH.into_iter().filter(|&end| placed.sector(end) == sector);
        if inside.clone().count() == 2 {
            let mut key = [0, 1].map(|end| (zone_of(placed.stands[end].polygon), placed.kinds[end].is_some()));
            key.sort_unstable();
            let (others, place) = (kept.entry(key).or_default(), placed.stands[0].place);
            if others.iter().any(|&other| (other - place).real().length_squared() < spacing * spacing) {
                continue;
            }
            others.push(place);
        }
        exits.extend(inside.map(|end| MoveExit { placed: index, end, exit: 0 }));
    }
    exits
}
