//! Reads the polygons of a Detour mesh onto the lattice, and finds what lies across each edge.

use super::border_lines::BorderLines;
use super::borders::{BorderEdge, EdgeOwner, join_borders};
use super::source::{Segment, SourceId, SourcePolygon};
use crate::bake::config::Config;
use crate::import::detour::{DetourMesh, Neighbour, Tile};
use crate::mesh::TileError;

/// Returns the enabled polygons, in the order of the file.
pub(super) fn read_polygons<'a>(mesh: &'a DetourMesh, config: &Config) -> Result<Vec<SourcePolygon<'a>>, TileError> {
    let (mut sources, mut border_edges) = (Vec::new(), Vec::new());
    for (tile, lines) in mesh.tiles.iter().zip(BorderLines::of_tiles(&mesh.tiles)) {
        let mut unused = (sources.len() as u32..).map(SourceId);
        let numbers: Vec<_> = tile.polygons.iter().map(|it| mesh.is_open(it.flags).then(|| unused.next())?).collect();
        for (index, polygon) in tile.polygons.iter().enumerate() {
            let Some(source) = numbers[index] else { continue };
            let mut segments = Vec::new();
            for (ends, neighbour) in polygon.edges() {
                let [(from, first), (to, last)] = ends.map(|end| lines.place(end, config));
                if from == to {
                    continue;
                }
                let mut segment = Segment { from, to, across: None };
                match neighbour {
                    Neighbour::Polygon(other) if leads_back(tile, other, index, ends) => {
                        segment.across = numbers[usize::from(other)];
                    }
                    Neighbour::Border(side) => {
                        border_edges.extend(BorderEdge::new(
                            tile,
                            side,
                            EdgeOwner { source, index: segments.len() },
                            segment,
                            [first, last],
                        ));
                    }
                    _ => {}
                }
                segments.push(segment);
            }
            sources.push(SourcePolygon {
                area: DetourMesh::area(polygon.area).unwrap_or_default(),
                segments,
                polygon,
                lines,
            });
        }
    }
    join_borders(border_edges, &mut sources)?;
    Ok(sources)
}

/// Whether polygon `other` has the reverse of an edge, with polygon `own` as its neighbour.
fn leads_back(tile: &Tile, other: u16, own: usize, [from, to]: [[f32; 3]; 2]) -> bool {
    let is_twin = |(ends, neighbour)| ends == [to, from] && neighbour == Neighbour::Polygon(own as u16);
    usize::from(other) != own && tile.polygons[usize::from(other)].edges().any(is_twin)
}
