//! Clips Detour's polygons to our tiles.
//!
//! A boundary is an unordered set of segments in which as many arrive at each place as leave it. Two polygons that
//! share a segment round its intersections identically, so they stay connected even where rounding leaves a piece with
//! no area.

use super::source::{Segment, SourceId, SourcePolygon};
use crate::bake::config::Config;
use crate::bake::region_id::RegionId;
use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{Side, TileCoord, TileError};

/// The most pieces allowed for a number of polygons, counted by the tiles that each polygon's bounds touch. Without a
/// limit, a few bytes of a damaged file could ask for a million tiles.
fn max_pieces(sources: usize) -> u64 {
    (100_000 + 4 * sources as u64).min(2_000_000)
}

/// The part of a source polygon within one tile. Across a segment made by clipping lies the same source polygon.
pub(super) struct TilePiece {
    pub tile: TileCoord,
    pub source: SourceId,
    pub segments: Vec<Segment>,
    /// `None` until regions are built, and afterwards for a piece that is left out.
    pub region: Option<RegionId>,
}

impl TilePiece {
    pub fn double_area(&self) -> i64 {
        self.segments.iter().map(|segment| segment.from.cross(segment.to)).sum()
    }

    /// The side of the tile on which a segment lies, if any.
    pub fn side_of(&self, segment: &Segment) -> Option<Side> {
        let Rect { min, max } = self.tile.square();
        let is_on = |side: &Side| {
            let far = min.dot(side.step()).max(max.dot(side.step()));
            segment.from.dot(side.step()) == far && segment.to.dot(side.step()) == far
        };
        Side::ALL.into_iter().find(is_on)
    }

    /// The index of the piece across one of this piece's segments. `pieces` must be sorted by tile and source.
    pub fn neighbour(&self, segment: &Segment, pieces: &[Self]) -> Option<usize> {
        let wanted = (self.side_of(segment).map_or(self.tile, |side| self.tile.beside(side)), segment.across?);
        pieces.binary_search_by_key(&wanted, |piece| (piece.tile, piece.source)).ok()
    }
}

/// Returns the pieces in the covered tiles, sorted by tile and then by source.
pub(super) fn clip_to_tiles(sources: &[SourcePolygon<'_>], config: &Config) -> Result<Vec<TilePiece>, TileError> {
    let (mut count, limit) = (0, max_pieces(sources.len()));
    for source in sources.iter().filter(|source| !source.segments.is_empty()) {
        let Rect { min, max } = Rect::around(source.segments.iter().map(|segment| segment.from));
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
    for (source, SourcePolygon { segments, .. }) in (0..).map(SourceId).zip(sources) {
        for (column, strip) in slices(segments.clone(), source, Xy::new(1, 0)) {
            let tiles =
                slices(strip, source, Xy::new(0, 1)).map(|(row, segments)| (TileCoord { row, column }, segments));
            let baked = tiles.filter(|&(tile, _)| config.coverage.covers(tile));
            pieces.extend(baked.map(|(tile, segments)| TilePiece { tile, source, segments, region: None }));
        }
    }
    pieces.sort_unstable_by_key(|piece| (piece.tile, piece.source));
    Ok(pieces)
}

/// Slices a boundary at the tile borders across `axis`. Returns each slice with its column or row.
fn slices(mut rest: Vec<Segment>, source: SourceId, axis: Xy) -> impl Iterator<Item = (i32, Vec<Segment>)> {
    std::iter::from_fn(move || {
        let number = (rest.iter().map(|segment| segment.from.dot(axis)).min()? as i32).div_euclid(TILE);
        let slice;
        [slice, rest] = split(&rest, source, axis, (number + 1) * TILE);
        Some((number, slice))
    })
    .filter(|(_, slice)| !slice.is_empty())
}

/// Splits a boundary into the closed boundaries before and beyond a line.
fn split(segments: &[Segment], source: SourceId, axis: Xy, line: i32) -> [Vec<Segment>; 2] {
    let beyond = |place: Xy| place.dot(axis) - i64::from(line);
    let [mut near, mut far] = [Vec::new(), Vec::new()];
    for &segment in segments {
        let [first, last] = [segment.from, segment.to].map(beyond);
        let (a, b) = (segment.from.min(segment.to), segment.from.max(segment.to));
        if first * last < 0 {
            let place = (a.real() + (b - a).real() * (beyond(a) as f64 / (beyond(a) - beyond(b)) as f64)).round();
            let (head, tail) = (Segment { to: place, ..segment }, Segment { from: place, ..segment });
            near.push(if first < 0 { head } else { tail });
            far.push(if first < 0 { tail } else { head });
        } else if first + last < 0 || (first + last == 0 && axis.cross(segment.to - segment.from) > 0) {
            near.push(segment);
        } else {
            far.push(segment);
        }
    }

    // Close both parts along the line. The near part is open wherever more of its segments have arrived than have left.
    let ends = near.iter().flat_map(|segment| [(segment.from, -1), (segment.to, 1)]);
    let mut ends: Vec<(Xy, i32)> = ends.filter(|&(place, _)| beyond(place) == 0).collect();
    ends.sort_unstable();
    let mut open = 0;
    for (&(low, change), &(high, _)) in ends.iter().zip(ends.iter().skip(1)) {
        open += change;
        let (from, to) = if open > 0 { (low, high) } else { (high, low) };
        for _ in 0..if low == high { 0 } else { open.abs() } {
            near.push(Segment { from, to, across: Some(source) });
            far.push(Segment { from: to, to: from, across: Some(source) });
        }
    }
    [near, far]
}
