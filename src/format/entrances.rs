//! Reading and writing the entrance table of each cluster.

use byteorder::{ByteOrder, LE};

use super::tile::{read_coord, write_coord, write_shorts};
use crate::geometry::{TILE, Xy};
use crate::mesh::{Entrance, EntranceTable, Mesh, PolygonId, TileCoord, cluster_of};

const ENTRANCE_SIZE: usize = 12;

/// Each unordered pair of entrances, in the order in which the file stores their distances.
fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |from| (from + 1..count).map(move |to| [from, to]))
}

fn all(mesh: &Mesh) -> impl Iterator<Item = (Xy, &EntranceTable)> {
    mesh.hierarchy.clusters().filter_map(|cluster| Some((cluster, mesh.entrances(cluster)?)))
}

pub(super) fn size(mesh: &Mesh) -> usize {
    all(mesh).map(|(_, all)| all.entrances.len()).map(|count| 8 + count * (ENTRANCE_SIZE + count) - count).sum()
}

pub(super) fn write(out: &mut Vec<u8>, mesh: &Mesh) {
    for (cluster, all) in all(mesh) {
        write_coord(out, TileCoord { row: cluster.y, column: cluster.x });
        out.extend(all.counts);
        for &Entrance { place, half_width, polygon } in &all.entrances {
            let tile = polygon.tile.coord();
            write_coord(out, tile);
            write_shorts(
                out,
                &[polygon.index as u16, (place - tile.origin()).x as u16, (place - tile.origin()).y as u16, half_width],
            );
        }
        pairs(all.entrances.len()).for_each(|[from, to]| write_shorts(out, &[all.distances_from(from)[to]]));
    }
}

/// Gives a mesh the entrance tables of the clusters that are `wanted`.
///
/// Distances are not checked: a wrong one can only make a path longer or a search slower.
pub(super) fn read<'a>(mut bytes: &'a [u8], mesh: &Mesh, wanted: impl Fn(Xy) -> bool) -> Result<(), &'static str> {
    let take = |bytes: &mut &'a [u8], size| bytes.split_off(..size).ok_or("it is shorter than its counts say");
    while !bytes.is_empty() {
        let head = take(&mut bytes, 8)?;
        let (cluster, counts) =
            (Xy::new(read_coord(head).column, read_coord(head).row), [4, 5, 6, 7].map(|at| head[at]));
        let count: usize = counts.iter().map(|&count| usize::from(count)).sum();
        let (records, upper) = (take(&mut bytes, ENTRANCE_SIZE * count)?, take(&mut bytes, count * count - count)?);
        if counts.iter().any(|&count| usize::from(count) > EntranceTable::MAX_ON_A_SIDE) {
            return Err("a side of a district has too many");
        } else if !wanted(cluster) {
            continue;
        }
        let entrance = |record: &[u8]| {
            let (coord, [index, x, y, half_width]) =
                (read_coord(record), [4, 6, 8, 10].map(|at| i32::from(LE::read_u16(&record[at..]))));
            let tile =
                mesh.surface.get(coord).filter(|_| cluster_of(coord) == cluster && x.max(y).max(half_width) <= TILE)?;
            let (polygon, place) = (tile.polygons().get(index as usize)?, coord.origin() + Xy::new(x, y));
            let entrance = Entrance {
                place,
                half_width: half_width as u16,
                polygon: PolygonId { tile: coord.id(), index: index as u32 },
            };
            (!polygon.is_culled() && tile.holds(polygon, place)).then_some(entrance)
        };
        let entrances = records
            .chunks_exact(ENTRANCE_SIZE)
            .map(entrance)
            .collect::<Option<_>>()
            .ok_or("one lies off its polygon")?;
        let mut distances = vec![EntranceTable::NO_WAY; count * count];
        for ([from, to], distance) in pairs(count).zip(upper.chunks_exact(2).map(LE::read_u16)) {
            (distances[from * count + to], distances[to * count + from]) = (distance, distance);
        }
        mesh.hierarchy.set_table(cluster, EntranceTable { counts, entrances, distances: distances.into() });
    }
    Ok(())
}
