//! Clips Detour's detail triangles to one of our tiles (Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974).

use super::source::SourcePolygon;
use crate::bake::config::Config;
use crate::geometry::{TILE, Vector, cross, part_where};
use crate::mesh::{DetailTriangle, DetailVertex, Side, TileCoord};

type ClipVertex = (Vector, f64);

/// Returns the detail triangles of a polygon within a tile. Triangles that face down or have no area in plan are
/// dropped: a place under no triangle takes the nearest height.
pub(super) fn clip_detail(source: &SourcePolygon<'_>, tile: TileCoord, config: &Config) -> Vec<DetailTriangle> {
    let mut triangles = Vec::new();
    for triangle in source.polygon.ground() {
        let corners = triangle.map(|corner| source.lines.place(corner, config));
        let corners = corners.map(|(place, z)| ((place - tile.origin()).real(), z)).into();
        let vertex = |(place, z): ClipVertex| {
            let place = place.round();
            DetailVertex { x: place.x as u16, y: place.y as u16, z: z.round() as i32 }
        };
        let corners: Vec<_> = Side::ALL.into_iter().fold(corners, clip).into_iter().map(vertex).collect();
        let fan = corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]);
        triangles.extend(fan.filter(|[a, b, c]| cross(a.place(), b.place(), c.place()) > 0).map(DetailTriangle));
    }
    triangles
}

/// Clips a convex polygon to the inside of one side of the tile.
fn clip(corners: Vec<ClipVertex>, side: Side) -> Vec<ClipVertex> {
    let half = f64::from(TILE / 2);
    let within = |corner: ClipVertex| half - (corner.0 - Vector::new(half, half)).dot(side.step().real());
    part_where(corners, within, |[from, to]| {
        // Interpolate from the inner end, so that the triangle across this edge computes the same point.
        let [(inner, here), (outer, there)] = if from.1 > 0.0 { [from, to] } else { [to, from] };
        let fraction = here / (here - there);
        (inner.0 + (outer.0 - inner.0) * fraction, inner.1 + (outer.1 - inner.1) * fraction)
    })
}
