//! Writes the binary files of the game and of ColAndreas, with no code of their readers.

use a3dnav::scenery::Collision;
use navbuild::world_db::{Placement, WorldDb};

const SECTOR: usize = 2048;

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn words(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

pub fn shorts(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

/// The zero that ends a name is followed by rubbish, as in real files.
fn name(text: &str, size: usize) -> Vec<u8> {
    text.bytes().chain([0]).chain([b'?'; 24]).take(size).collect()
}

fn steps(value: f32, per_metre: f32) -> [u8; 2] {
    ((value * per_metre).round() as i16).to_le_bytes()
}

fn clockwise(collision: &Collision) -> Vec<f32> {
    collision.faces.iter().flat_map(|&([a, b, c], _)| [a, c, b]).flatten().collect()
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Collision {
    Collision { boxes: vec![([min, max], 0)], ..Collision::default() }
}

/// One model of a COL file of version 1 to 4.
pub fn col(version: usize, model: &str, id: usize, collision: &Collision) -> Vec<u8> {
    let Collision { spheres, boxes, faces } = collision;
    let mut lists: [Vec<u8>; 4] = Default::default();
    for &([x, y, z], radius, surface) in spheres {
        lists[0].extend(floats(&if version == 1 { [radius, x, y, z] } else { [x, y, z, radius] }));
        lists[0].extend([surface, 9, 9, 9]);
    }
    for (corners, surface) in boxes {
        lists[1].extend([floats(corners.as_flattened()), vec![*surface, 9, 9, 9]].concat());
    }
    for (first, (_, surface)) in (0..).step_by(3).zip(faces) {
        let indices = [first, first + 1, first + 2];
        lists[3].extend(match version {
            1 => [words(&indices), vec![*surface, 9, 9, 9]].concat(),
            _ => [shorts(&indices), vec![*surface, 9]].concat(),
        });
    }
    let body = if version == 1 {
        let [spheres, boxes, vertices, faces] =
            [spheres.len(), boxes.len(), 3 * faces.len(), faces.len()].map(|count| words(&[count]));
        let ([of_spheres, of_boxes, _, of_faces], one_line) = (lists, [words(&[1]), vec![7; 24]].concat());
        [spheres, of_spheres, one_line, boxes, of_boxes, vertices, floats(&clockwise(collision)), faces, of_faces]
            .concat()
    } else {
        lists[2].extend(clockwise(collision).into_iter().flat_map(|value| steps(value, 128.0)));
        let spare = [0, 12, 16][version - 2];
        let [a, b, c, d] = [0, 1, 2, 3].map(|list| match lists[list].len() {
            0 => 0,
            _ => 104 + spare + lists[..list].concat().len(),
        });
        let counts = shorts(&[spheres.len(), boxes.len(), faces.len(), 0]);
        [counts, words(&[2, a, b, 0, c, d, 0]), vec![0; spare], lists.concat()].concat()
    };
    let signature = ["COLL", "COL2", "COL3", "COL4"][version - 1];
    [signature.into(), words(&[64 + body.len()]), name(model, 22), shorts(&[id]), vec![0; 40], body].concat()
}

/// A RenderWare model with no visible geometry.
pub fn dff(collision: Option<&Collision>) -> Vec<u8> {
    let chunk = |kind, body: Vec<u8>| [words(&[kind, body.len(), 0x1803_FFFF]), body].concat();
    let extension = collision.map(|collision| chunk(0x0253_F2FF, col(3, "any", 0, collision)));
    chunk(0x10, [chunk(1, vec![0; 12]), chunk(3, extension.unwrap_or_default())].concat())
}

pub fn img(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let (mut directory, mut data) = ([b"VER2".into(), words(&[entries.len()])].concat(), Vec::new());
    for (entry, bytes) in entries {
        let sectors = bytes.len().div_ceil(SECTOR);
        directory.extend([words(&[1 + data.len() / SECTOR]), shorts(&[sectors, 0]), name(entry, 24)].concat());
        data.extend(bytes.iter().chain(&[0xCD; SECTOR]).take(sectors * SECTOR));
    }
    directory.resize(SECTOR, 0);
    [directory, data].concat()
}

/// Each placement comes with the row of its LOD.
pub fn binary_ipl(placements: &[(Placement, i32)]) -> Vec<u8> {
    let mut bytes = [b"bnry".into(), words(&[placements.len(), 0, 0, 0, 0, 0, 76]), vec![0; 44]].concat();
    for (placement, lod) in placements {
        bytes.extend([floats(&placement.position), floats(&placement.inverse_rotation)].concat());
        bytes.extend(words(&[placement.model.into(), 256 + usize::from(placement.interior), *lod as usize]));
    }
    bytes
}

/// A node's position, its flags, and for each link the square and node that it leads to, and its crossing byte.
pub type PathNode<'a> = ([f32; 3], usize, &'a [(usize, usize, u8)]);

/// Every link of a vehicle lies on the one road of square 0, which runs east with two lanes and none back.
pub fn nodes(vehicle: &[PathNode<'_>], pedestrian: &[PathNode<'_>]) -> Vec<u8> {
    let (mut records, mut links) = (Vec::new(), Vec::<(usize, usize, u8)>::new());
    for &(position, flags, own) in vehicle.iter().chain(pedestrian) {
        let position = position.into_iter().flat_map(|value| steps(value, 8.0)).collect();
        records.extend(
            [vec![0; 8], position, shorts(&[0x7FFE, links.len(), 0, 0, 16]), words(&[flags | own.len()])].concat(),
        );
        links.extend(own);
    }
    let header = words(&[vehicle.len() + pedestrian.len(), vehicle.len(), pedestrian.len(), 1, links.len()]);
    let road = [vec![0; 8], vec![100, 0], words(&[2 << 8])].concat();
    let targets = links.iter().flat_map(|link| shorts(&[link.0, link.1])).chain([0xFF; 4 * 192]).collect();
    let crossings = links.iter().map(|link| link.2).chain([0xFF; 192]).collect();
    [header, records, road, targets, vec![0; 2 * links.len()], vec![0xFF; links.len() + 192], crossings].concat()
}

pub fn cadb(world: &WorldDb) -> Vec<u8> {
    let mut bytes = [b"cadf".into(), shorts(&[2, world.models.len()]), words(&[world.placements.len()])].concat();
    for (&id, (collision, _)) in &world.models {
        bytes.extend(shorts(&[id.into(), collision.spheres.len(), collision.boxes.len(), collision.faces.len()]));
        bytes.extend(collision.spheres.iter().flat_map(|&([x, y, z], radius, _)| floats(&[x, y, z, radius])));
        for ([min, max], _) in &collision.boxes {
            let [centre, half] = [1.0, -1.0].map(|sign| [0, 1, 2].map(|axis| (max[axis] + sign * min[axis]) / 2.0));
            bytes.extend(floats([centre, half].as_flattened()));
        }
        bytes
            .extend(clockwise(collision).into_iter().flat_map(|value| ((value * 128.0).round() / 128.0).to_le_bytes()));
    }
    for &Placement { model, position, inverse_rotation: [x, y, z, w], .. } in &world.placements {
        bytes.extend([shorts(&[model.into()]), floats(&position), floats(&[x, y, z, -w])].concat());
    }
    bytes
}
