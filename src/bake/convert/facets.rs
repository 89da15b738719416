//! Detour's polygons on our lattice, each knowing what lies across its edges.

use super::borders::{self, Lines, Opening};
use crate::area::Area;
use crate::bake::rules::Rules;
use crate::geometry::Xy;
use crate::import::detour::{DetourMesh, Neighbour, Polygon, Tile};
use crate::mesh::TileError;

/// A straight part of an outline, with the ground on its left. Places are those of the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub from: Xy,
    pub to: Xy,
    /// The facet that has the same stretch the other way round. None for a wall.
    pub across: Option<u32>,
}

/// One of Detour's polygons.
pub(super) struct Facet<'a> {
    pub area: Area,
    pub outline: Vec<Stretch>,
    pub polygon: &'a Polygon,
    /// The borders of its tile in the file.
    pub lines: Lines,
}

/// The polygons that can be walked on, in the order of the file.
pub(super) fn of<'a>(mesh: &'a DetourMesh, rules: &Rules) -> Result<Vec<Facet<'a>>, TileError> {
    let (mut facets, mut openings) = (Vec::new(), Vec::new());
    for (tile, lines) in mesh.tiles.iter().zip(Lines::of_tiles(&mesh.tiles)) {
        let mut unused = facets.len() as u32..;
        let numbers: Vec<_> = tile.polygons.iter().map(|it| mesh.is_open(it.flags).then(|| unused.next())?).collect();
        for (index, polygon) in tile.polygons.iter().enumerate() {
            let Some(facet) = numbers[index] else { continue };
            let mut outline = Vec::new();
            for (ends, neighbour) in polygon.edges() {
                let [(from, first), (to, last)] = ends.map(|end| lines.place(end, rules));
                if from == to {
                    continue;
                }
                let mut stretch = Stretch { from, to, across: None };
                match neighbour {
                    Neighbour::Polygon(other) if leads_back(tile, other, index, ends) => {
                        stretch.across = numbers[usize::from(other)];
                    }
                    Neighbour::Border(side) => {
                        openings.extend(Opening::new(tile, side, (facet, outline.len()), stretch, [first, last]));
                    }
                    _ => {}
                }
                outline.push(stretch);
            }
            facets.push(Facet { area: DetourMesh::area(polygon.area).unwrap_or_default(), outline, polygon, lines });
        }
    }
    borders::join(openings, &mut facets)?;
    Ok(facets)
}

fn leads_back(tile: &Tile, other: u16, own: usize, [from, to]: [[f32; 3]; 2]) -> bool {
    let is_twin = |(ends, neighbour)| ends == [to, from] && neighbour == Neighbour::Polygon(own as u16);
    usize::from(other) != own && tile.polygons[usize::from(other)].edges().any(is_twin)
}
