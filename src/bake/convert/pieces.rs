//! Cuts facets along the borders of our tiles.
//!
//! An outline is treated as a set of stretches that arrives at each place as often as it leaves. Two facets that share
//! a stretch round its crossings alike, so they stay joined even where rounding leaves a piece with no area.

use super::facets::{Facet, Stretch};
use crate::bake::rules::Rules;
use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{Side, TileCoord, TileError};

/// The most pieces of so many facets, counted by the rectangle round each. A few bytes of a damaged file could
/// otherwise ask for a million tiles.
fn most_pieces(facets: usize) -> u64 {
    (100_000 + 4 * facets as u64).min(2_000_000)
}

/// What a facet has of one tile. Along a cut, the facet lies across itself.
pub(super) struct Piece {
    pub tile: TileCoord,
    pub facet: u32,
    pub outline: Vec<Stretch>,
    /// None until it is gathered, and after that if it is left out.
    pub sheet: Option<u32>,
}

impl Piece {
    pub fn double_area(&self) -> i64 {
        self.outline.iter().map(|stretch| stretch.from.cross(stretch.to)).sum()
    }

    /// The side of the tile through which a stretch leads.
    pub fn side_of(&self, stretch: &Stretch) -> Option<Side> {
        let Rect { min, max } = self.tile.square();
        let is_on = |side: &Side| {
            let far = min.dot(side.step()).max(max.dot(side.step()));
            stretch.from.dot(side.step()) == far && stretch.to.dot(side.step()) == far
        };
        Side::ALL.into_iter().find(is_on)
    }

    /// The place among `pieces`, which are in order, of the one across a stretch of this.
    pub fn neighbour(&self, stretch: &Stretch, pieces: &[Self]) -> Option<usize> {
        let wanted = (self.side_of(stretch).map_or(self.tile, |side| self.tile.beside(side)), stretch.across?);
        pieces.binary_search_by_key(&wanted, |piece| (piece.tile, piece.facet)).ok()
    }
}

/// The pieces in the tiles that are baked, in the order of their tiles and then of their facets.
pub(super) fn cut(facets: &[Facet<'_>], rules: &Rules) -> Result<Vec<Piece>, TileError> {
    let (mut count, limit) = (0, most_pieces(facets.len()));
    for facet in facets.iter().filter(|facet| !facet.outline.is_empty()) {
        let Rect { min, max } = Rect::around(facet.outline.iter().map(|stretch| stretch.from));
        let [low, high] = [min, max].map(TileCoord::holding);
        count += u64::from(high.row.abs_diff(low.row) + 1) * u64::from(high.column.abs_diff(low.column) + 1);
        if count > limit {
            let reason = format!(
                "the tiles would cut the file's polygons into over {limit} pieces; it is damaged, or needs larger cells"
            );
            return Err(TileError { tile: low, reason });
        }
    }
    let mut pieces = Vec::new();
    for (facet, Facet { outline, .. }) in (0..).zip(facets) {
        for (column, strip) in slices(outline.clone(), facet, Xy::new(1, 0)) {
            let tiles = slices(strip, facet, Xy::new(0, 1)).map(|(row, outline)| (TileCoord { row, column }, outline));
            let baked = tiles.filter(|&(tile, _)| rules.coverage.covers(tile));
            pieces.extend(baked.map(|(tile, outline)| Piece { tile, facet, outline, sheet: None }));
        }
    }
    pieces.sort_unstable_by_key(|piece| (piece.tile, piece.facet));
    Ok(pieces)
}

/// The parts of an outline between the borders that cross an axis, each with the number of its column or row.
fn slices(mut rest: Vec<Stretch>, facet: u32, axis: Xy) -> impl Iterator<Item = (i32, Vec<Stretch>)> {
    std::iter::from_fn(move || {
        let number = (rest.iter().map(|stretch| stretch.from.dot(axis)).min()? as i32).div_euclid(TILE);
        let slice;
        [slice, rest] = split(&rest, facet, axis, (number + 1) * TILE);
        Some((number, slice))
    })
    .filter(|(_, slice)| !slice.is_empty())
}

/// The closed outlines before and beyond a line.
fn split(outline: &[Stretch], facet: u32, axis: Xy, line: i32) -> [Vec<Stretch>; 2] {
    let beyond = |place: Xy| place.dot(axis) - i64::from(line);
    let [mut near, mut far] = [Vec::new(), Vec::new()];
    for &stretch in outline {
        let [first, last] = [stretch.from, stretch.to].map(beyond);
        let (a, b) = (stretch.from.min(stretch.to), stretch.from.max(stretch.to));
        if first * last < 0 {
            let place = (a.real() + (b - a).real() * (beyond(a) as f64 / (beyond(a) - beyond(b)) as f64)).round();
            let (head, tail) = (Stretch { to: place, ..stretch }, Stretch { from: place, ..stretch });
            near.push(if first < 0 { head } else { tail });
            far.push(if first < 0 { tail } else { head });
        } else if first + last < 0 || (first + last == 0 && axis.cross(stretch.to - stretch.from) > 0) {
            near.push(stretch);
        } else {
            far.push(stretch);
        }
    }

    // Along the line, the near part is open wherever it has arrived more often than it has left.
    let ends = near.iter().flat_map(|stretch| [(stretch.from, -1), (stretch.to, 1)]);
    let mut ends: Vec<(Xy, i32)> = ends.filter(|&(place, _)| beyond(place) == 0).collect();
    ends.sort_unstable();
    let mut open = 0;
    for (&(low, change), &(high, _)) in ends.iter().zip(ends.iter().skip(1)) {
        open += change;
        let (from, to) = if open > 0 { (low, high) } else { (high, low) };
        for _ in 0..if low == high { 0 } else { open.abs() } {
            near.push(Stretch { from, to, across: Some(facet) });
            far.push(Stretch { from: to, to: from, across: Some(facet) });
        }
    }
    [near, far]
}
