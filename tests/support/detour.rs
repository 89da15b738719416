//! Meshes as Detour holds them, and their files. The tests of navbuild and of the plugin use this too.
#![allow(dead_code, reason = "each test program uses its own part of this")]

use a3dnav::detour::{Link, Neighbour, Polygon, Tile};

/// From the game's axes to those of a file.
pub fn y_up([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, z, -y]
}

/// A tile for the walker of 3DAndreas. Its outlines are in the game's axes, and run anticlockwise.
///
/// Polygons with the same edge are neighbours. An edge on a side of `[west, south, east, north]` is a border.
pub fn tile([column, row]: [i32; 2], sides: [f32; 4], outlines: &[Vec<[f32; 3]>]) -> Tile {
    let edges = |outline: &[[f32; 3]]| -> Vec<_> {
        (0..outline.len()).map(|corner| [outline[corner], outline[(corner + 1) % outline.len()]]).collect()
    };
    let all: Vec<_> = outlines.iter().map(|outline| edges(outline)).collect();
    let neighbour = |&[from, to]: &[[f32; 3]; 2]| {
        let side = (0..4).find(|&side| from[side % 2] == sides[side] && to[side % 2] == sides[side]);
        let twin = all.iter().position(|edges| edges.contains(&[to, from]));
        let border = side.map(|side| Neighbour::Border([4, 2, 0, 6][side]));
        border.or(twin.map(|twin| Neighbour::Polygon(twin as u16))).unwrap_or(Neighbour::Wall)
    };
    let polygons = outlines.iter().zip(&all).map(|(outline, edges)| {
        let corners: Vec<_> = outline.iter().copied().map(y_up).collect();
        let detail = (2..corners.len()).map(|last| [corners[0], corners[last - 1], corners[last]]).collect();
        Polygon { corners, neighbours: edges.iter().map(neighbour).collect(), area: 63, flags: 1, detail }
    });
    Tile { column, row, height: 1.8, radius: 0.35, climb: 0.45, polygons: polygons.collect(), links: Vec::new() }
}

pub fn rectangle([west, south, east, north]: [f32; 4], z: f32) -> Vec<[f32; 3]> {
    vec![[west, south, z], [east, south, z], [east, north, z], [west, north, z]]
}

/// Two rooms at height 10 in two tiles, from (30, -5) to (40, 5) and from (45, -5) to (55, 5). The corridor between
/// them runs along Y 0, and erosion has left it 0.1 m wide.
pub fn two_rooms() -> Vec<Tile> {
    let room = |wall: f32, door: f32, sign: f32| {
        [[wall, 5.0], [wall, -5.0], [door, -5.0], [door, -0.05], [door, 0.05], [door, 5.0]]
            .map(|[x, y]| [x, y * sign, 10.0])
            .into()
    };
    vec![
        tile([0, 0], [0.0, -21.0, 42.0, 21.0], &[room(30.0, 40.0, 1.0), rectangle([40.0, -0.05, 42.0, 0.05], 10.0)]),
        tile([1, 0], [42.0, -21.0, 84.0, 21.0], &[room(55.0, 45.0, -1.0), rectangle([42.0, -0.05, 45.0, 0.05], 10.0)]),
    ]
}

fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn file_of_3dandreas(tiles: &[Tile]) -> Vec<u8> {
    let records = tiles.iter().map(|tile| tile_bytes(tile, 16)).flat_map(|it| [words(&[0, 0, it.len()]), it].concat());
    [b"A3NV".into(), words(&[1]), vec![0; 48], words(&[tiles.len()]), records.collect()].concat()
}

/// With references of 4 or 8 bytes.
pub fn tile_set(tiles: &[Tile], reference: usize) -> Vec<u8> {
    let record = |tile: Vec<u8>| [vec![1; reference], words(&[tile.len()]), vec![0; reference - 4], tile].concat();
    let records = tiles.iter().flat_map(|tile| record(tile_bytes(tile, 8 + reference)));
    [b"TESM".into(), words(&[1, tiles.len()]), vec![0; 28], records.collect()].concat()
}

/// No two polygons share a vertex, and detail is made of their corners.
fn tile_bytes(tile: &Tile, slot_size: usize) -> Vec<u8> {
    let (mut vertices, mut polygons, mut details, mut triangles) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut add = |corners: &[[f32; 3]], neighbours: &[Neighbour], flags: u16, area: u8| {
        let mut shorts = [0; 15];
        for (index, &corner) in corners.iter().enumerate() {
            shorts[2 + index] = vertices.len() as u16;
            vertices.push(corner);
            shorts[8 + index] = match neighbours.get(index) {
                Some(&Neighbour::Polygon(other)) => other + 1,
                Some(&Neighbour::Border(side)) => 0x8000 | u16::from(side),
                _ => 0,
            };
        }
        shorts[14] = flags;
        polygons.extend(shorts.into_iter().flat_map(u16::to_le_bytes).chain([corners.len() as u8, area]));
    };
    for Polygon { corners, neighbours, area, flags, detail } in &tile.polygons {
        add(corners, neighbours, *flags, *area);
        details.extend(words(&[0, triangles.len(), detail.len() << 8]));
        let index = |corner| corners.iter().position(|&it| it == corner).unwrap() as u8;
        triangles.extend(detail.iter().map(|&[a, b, c]| [index(a), index(b), index(c), 0]));
    }
    let (ground, mut links) = (tile.polygons.len(), Vec::new());
    for (own, &Link { from, to, radius, one_way, area, flags }) in (ground..).zip(&tile.links) {
        add(&[from, to], &[], flags, area | 64);
        links.extend([floats(&from), floats(&to), floats(&[radius]), words(&[own | usize::from(!one_way) << 16, 0])]);
    }
    let count = tile.links.len();
    let header = [
        b"VAND".into(),
        [7, tile.column, tile.row, 0, 0].into_iter().flat_map(i32::to_le_bytes).collect(),
        words(&[ground + count, vertices.len(), 1, ground, 0, triangles.len(), 0, count, ground]),
        floats(&[tile.height, tile.radius, tile.climb]),
        vec![0; 28],
    ];
    let lists = [floats(vertices.as_flattened()), polygons, vec![0; slot_size], details, triangles.concat()];
    [header.concat(), lists.concat(), links.concat()].concat()
}
