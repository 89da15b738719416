//! Connects polygons across the borders of Detour's tiles. The file does not store these connections: Detour makes them
//! on loading, in `dtNavMesh::connectExtLinks`.

use super::border_lines::{DetourAxis, border};
use super::source::{Segment, SourceId, SourcePolygon};
use crate::geometry::{Xy, height_in_units};
use crate::import::detour::Tile;
use crate::mesh::{TileCoord, TileError};

/// The most edges on the border between two tiles. The limit bounds the work, as each edge is compared with all that
/// face it.
const MAX_BORDER_EDGES: usize = 4096;

/// Identifies the border between two tiles. Only edges with equal keys can be joined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderKey {
    /// The axis across the border.
    axis: DetourAxis,
    /// The border's index on that axis.
    number: i64,
    /// The tiles' row or column along the border.
    along: i32,
    /// The border's lattice coordinate.
    line: i32,
}

/// On which side of a border a tile lies, in our coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TileLies {
    /// West or north of the border, so that the tile's edges run towards greater coordinates.
    Before,
    Beyond,
}

/// Where a border edge is stored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EdgeOwner {
    pub source: SourceId,
    /// The edge's index among the segments of that polygon.
    pub index: usize,
}

/// A polygon edge on the border of its Detour tile.
pub(super) struct BorderEdge {
    border: BorderKey,
    tile_lies: TileLies,
    owner: EdgeOwner,
    /// The edge's lattice coordinates along the border, the lesser first.
    ends: [i32; 2],
    heights: [f64; 2],
    climb: f64,
    /// The intervals that have been connected, each with the polygon across it.
    joined: Vec<([i32; 2], SourceId)>,
}

impl BorderEdge {
    /// Returns `None` unless the edge runs along its side of the tile, with the tile on its left.
    pub fn new(tile: &Tile, side: u8, owner: EdgeOwner, edge: Segment, mut heights: [f64; 2]) -> Option<Self> {
        let (axis, number) = border(tile, side);
        let [[line, start], [end_line, end]] = [edge.from, edge.to].map(|Xy { x, y }| axis.pick([x, y], [y, x]));
        let rises = matches!(side, 0 | 2);
        if !rises {
            heights.reverse();
        }
        (line == end_line && (start < end) == rises).then(|| Self {
            border: BorderKey { axis, number, along: axis.pick(tile.row, tile.column), line },
            tile_lies: if rises { TileLies::Before } else { TileLies::Beyond },
            owner,
            ends: [start.min(end), start.max(end)],
            heights,
            climb: height_in_units(tile.climb),
            joined: Vec::new(),
        })
    }

    fn place(&self, along: i32) -> Xy {
        let BorderKey { axis, line, .. } = self.border;
        axis.pick(Xy::new(line, along), Xy::new(along, line))
    }

    fn height(&self, along: i32) -> f64 {
        let ([start, end], [first, last]) = (self.ends, self.heights);
        first + (last - first) * f64::from(along - start) / f64::from(end - start)
    }

    /// The interval that two edges share, if it is still unconnected and their heights match. As in Detour, heights
    /// match if they cross or are within twice the climb at one end.
    fn shared_with(&self, other: &Self) -> Option<[i32; 2]> {
        let shared @ [start, end] = [self.ends[0].max(other.ends[0]), self.ends[1].min(other.ends[1])];
        if start >= end {
            return None;
        }
        let [first, last] = shared.map(|along| self.height(along) - other.height(along));
        let is_level = first * last < 0.0 || first.abs().min(last.abs()) <= 2.0 * self.climb.max(other.climb);
        let is_free = |edge: &Self| edge.joined.iter().all(|&([from, to], _)| to <= start || end <= from);
        (is_level && is_free(self) && is_free(other)).then_some(shared)
    }

    /// The portals and walls that replace the edge.
    fn into_segments(mut self) -> Vec<Segment> {
        self.joined.sort_unstable();
        let (mut parts, mut done) = (Vec::new(), self.ends[0]);
        for &([start, end], source) in &self.joined {
            parts.extend([(done, start, None), (start, end, Some(source))]);
            done = end;
        }
        parts.push((done, self.ends[1], None));
        let segments = parts.into_iter().filter(|(start, end, _)| start < end).map(|(start, end, across)| {
            let (from, to) = if self.tile_lies == TileLies::Before { (start, end) } else { (end, start) };
            Segment { from: self.place(from), to: self.place(to), across }
        });
        segments.collect()
    }
}

/// Replaces each border edge, which is a wall on entry, with portals where an edge faces it and walls elsewhere.
pub(super) fn join_borders(
    mut border_edges: Vec<BorderEdge>,
    sources: &mut [SourcePolygon<'_>],
) -> Result<(), TileError> {
    border_edges.sort_unstable_by_key(|border_edge| (border_edge.border, border_edge.tile_lies, border_edge.owner));
    for border_edges in border_edges.chunk_by_mut(|a, b| a.border == b.border) {
        if border_edges.len() > MAX_BORDER_EDGES {
            let tile = TileCoord::holding(border_edges[0].place(border_edges[0].ends[0]));
            return Err(TileError {
                tile,
                reason: format!("over {MAX_BORDER_EDGES} edges meet at one border of the file's tiles"),
            });
        }
        let (before, beyond) = border_edges
            .split_at_mut(border_edges.partition_point(|border_edge| border_edge.tile_lies == TileLies::Before));
        for near in before {
            for far in beyond.iter_mut() {
                if let Some(shared) = near.shared_with(far) {
                    near.joined.push((shared, far.owner.source));
                    far.joined.push((shared, near.owner.source));
                }
            }
        }
    }
    for border_edge in border_edges {
        let (segments, edge) = (&mut sources[border_edge.owner.source.index()].segments, border_edge.owner.index);
        // The order of segments does not matter, so appending keeps the indices of the other border edges valid.
        let mut replacements = border_edge.into_segments();
        segments[edge] = replacements.swap_remove(0);
        segments.extend(replacements);
    }
    Ok(())
}
