//! The `world.db` of 3DAndreas: a header, surfaces, models, placements, water and, from version 2, two path graphs.

use super::contents::{Contents, Mobility, ModelRecord};
use super::path_graph::{self, PathNode};
use crate::geometry::Point;
use crate::import::collision::{Collision, Position};
use crate::import::records::{DatabaseError, Records};
use crate::world::check_water;

pub(super) const MAGIC: &[u8] = b"PHDB";
/// A model's lists in the file's order: the size of an item in bytes, and the list's name for error messages.
const SHAPES: [(usize, &str); 4] = [(17, "spheres"), (25, "boxes"), (6, "vertices"), (7, "faces")];
const PLACEMENT_SIZE: usize = 32;
const WATER_SIZE: usize = 49;
const VERTEX_STEPS_PER_METRE: f32 = 128.0;
/// The collision responses, in the game's `object.dat`, of a swinging door and of a door that scripts can lock.
const DOOR_RESPONSES: [u8; 2] = [6, 7];
/// The game never moves an object of at least this many kilograms.
const FIXED_MASS: f32 = 99_998.0;
/// A surface's flag for the see-through column of the game's `surfinfo.dat`.
const SEE_THROUGH: u32 = 1 << 1;

/// Reads what follows the magic.
pub(super) fn read(file: &mut Records) -> Result<Contents, DatabaseError> {
    let mut contents = Contents::default();
    let [version, models, placements, waters] = read_up_to_models(file, &mut contents.see_through_surfaces)?;
    file.each("model", models, |file| contents.add_model(read_model(file)?, file))?;
    file.each("placement", placements, |file| read_placement(file, &mut contents))?;
    let water = contents.water.insert(Vec::new());
    file.each("water polygon", waters, |file| read_water(file, water))?;
    read_graphs(file, version)?;
    Ok(contents)
}

/// Reads the path graphs from what follows the magic, and skips everything else.
pub(super) fn read_only_graphs(file: &mut Records) -> Result<[Vec<PathNode>; 2], DatabaseError> {
    let [version, models, placements, waters] = read_up_to_models(file, &mut Vec::new())?;
    file.each("model", models, |file| {
        let (_, _, counts) = read_model_header(file)?;
        counts.into_iter().zip(SHAPES).try_for_each(|(count, (size, items))| file.list(count, size, items).map(drop))
    })?;
    file.each("placement", placements, |file| file.fields(PLACEMENT_SIZE).map(drop))?;
    file.each("water polygon", waters, |file| file.fields(WATER_SIZE).map(drop))?;
    read_graphs(file, version)
}

/// Reads the header, and the ids of the see-through surfaces. Returns the version, and the counts of models, placements
/// and water polygons.
fn read_up_to_models(file: &mut Records, see_through: &mut Vec<u8>) -> Result<[u32; 4], DatabaseError> {
    let mut header = file.fields(20)?;
    let [version, surfaces, models, placements, waters] = std::array::from_fn(|_| header.u32());
    if !(1..=2).contains(&version) {
        return Err(file.error(format!("this is version {version} of world.db; versions 1 and 2 can be read")));
    }
    // A shape's surface is one byte, so no shape has a surface beyond these ids.
    let mut ids = 0..=u8::MAX;
    file.each("surface", surfaces, |file| {
        let flags = read_surface_flags(file)?;
        see_through.extend(ids.next().filter(|_| flags & SEE_THROUGH != 0));
        Ok(())
    })?;
    Ok([version, models, placements, waters])
}

fn read_graphs(file: &mut Records, version: u32) -> Result<[Vec<PathNode>; 2], DatabaseError> {
    if version == 2 { path_graph::read_both(file) } else { Ok(Default::default()) }
}

fn read_surface_flags(file: &mut Records) -> Result<u32, DatabaseError> {
    for _name_then_group in 0..2 {
        let length = file.fields(1)?.u8();
        file.fields(length.into())?;
    }
    let mut fields = file.fields(12)?;
    let _grips: [f32; 2] = fields.floats();
    Ok(fields.u32())
}

fn read_mobility(file: &mut Records) -> Result<Mobility, DatabaseError> {
    let mut dynamics = file.fields(32)?;
    let ([mass, _, _, _, _, uproot_limit, _], response) = (dynamics.floats(), dynamics.bytes(2)[1]);
    Ok(if DOOR_RESPONSES.contains(&response) {
        Mobility::Door
    } else if mass < FIXED_MASS && uproot_limit <= 0.0 {
        Mobility::Loose
    } else {
        Mobility::Fixed
    })
}

/// Reads a model's id, its mobility, and the count of each of the [`SHAPES`].
fn read_model_header(file: &mut Records) -> Result<(u16, Mobility, [u64; 4]), DatabaseError> {
    let mut start = file.fields(44)?;
    let (id, has_dynamics) = (start.u16(), start.u8() & 1 != 0);
    let mobility = if has_dynamics { read_mobility(file)? } else { Mobility::Fixed };
    let mut counts = file.fields(12)?;
    Ok((id, mobility, [counts.u16().into(), counts.u16().into(), counts.u32().into(), counts.u32().into()]))
}

pub(super) fn read_model(file: &mut Records) -> Result<ModelRecord, DatabaseError> {
    let (id, mobility, counts) = read_model_header(file)?;
    let mut list = |kind: usize| file.list(counts[kind], SHAPES[kind].0, SHAPES[kind].1);
    let (spheres, boxes, vertices, faces) = (list(0)?, list(1)?, list(2)?, list(3)?);

    let mut collision = Collision::default();
    for mut sphere in spheres {
        collision.spheres.push((sphere.floats(), sphere.floats::<1>()[0].abs(), sphere.u8()));
    }
    for mut block in boxes {
        collision.boxes.push(([block.floats(), block.floats()], block.u8()));
    }
    let vertices: Vec<Position> =
        vertices.map(|mut vertex| std::array::from_fn(|_| f32::from(vertex.i16()) / VERTEX_STEPS_PER_METRE)).collect();
    for (number, mut face) in faces.enumerate() {
        let mut corner = || {
            let index = face.u16();
            let reason = || format!("face {number} of id {id} uses vertex {index}, but there are {}", vertices.len());
            vertices.get(usize::from(index)).copied().ok_or_else(|| file.error(reason()))
        };
        // The game's faces run clockwise.
        let (a, c, b) = (corner()?, corner()?, corner()?);
        collision.faces.push(([a, b, c], face.u8()));
    }
    Ok(ModelRecord { id, collision, mobility })
}

fn read_placement(file: &mut Records, contents: &mut Contents) -> Result<(), DatabaseError> {
    let mut placement = file.fields(PLACEMENT_SIZE)?;
    let (id, interior, position) = (placement.u16(), placement.bytes(2)[0], placement.point());
    // The game stores the inverse of the rotation.
    let [x, y, z, w] = placement.floats();
    contents.add_placement(file, id, (position, [-x, -y, -z, w]), Some(interior))
}

fn read_water(file: &mut Records, water: &mut Vec<[Point; 3]>) -> Result<(), DatabaseError> {
    let mut polygon = file.fields(WATER_SIZE)?;
    let corners = usize::from(polygon.u8());
    if !(3..=4).contains(&corners) {
        return Err(file.error(format!("it has {corners} corners instead of 3 or 4")));
    }
    let [x, y, z]: [[f32; 4]; 3] = std::array::from_fn(|_| polygon.floats());
    // The corners of a quad are in triangle-strip order.
    for triangle in &[[0, 1, 2], [1, 3, 2]][..corners - 2] {
        let triangle = triangle.map(|index| Point::new(x[index], y[index], z[index]));
        check_water(&triangle).map_err(|error| file.error(error))?;
        water.push(triangle);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::Area;
    use crate::import::database::Database;
    use crate::import::database::options::{DatabaseOptions, DatabaseReport};
    use crate::world::World;

    const TARMAC: u8 = 1;
    const CLIFF: u8 = 18;

    fn floats(values: &[f32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    fn words(values: &[u32]) -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    /// One face that looks up, 2 m along X and 1 m along Y.
    fn model(id: u16, surface: u8, response: Option<u8>) -> Vec<u8> {
        let mut bytes = [&id.to_le_bytes()[..], &[response.is_some().into()], &[0; 41]].concat();
        if let Some(response) = response {
            bytes.extend([&[0; 29][..], &[response, 0, 0]].concat());
        }
        bytes.extend(words(&[0, 3, 1]));
        bytes.extend([0, 0, 0, 0, 128, 0, 256, 0, 0, 0, 1, 2].into_iter().flat_map(i16::to_le_bytes));
        bytes.push(surface);
        bytes
    }

    /// At (10, 20, 30), turned a quarter anticlockwise.
    fn placement(id: u16) -> Vec<u8> {
        [words(&[id.into()]), floats(&[10.0, 20.0, 30.0, 0.0, 0.0, -0.5, 0.5])].concat()
    }

    fn database(version: u32, models: &[Vec<u8>], placed: &[u16]) -> Vec<u8> {
        let header = words(&[version, 1, models.len() as u32, placed.len() as u32, 1]);
        let surface = [&b"\x07DEFAULT\x04ROAD"[..], &[0; 12]].concat();
        let water = [vec![4], floats(&[0.0, 9.0, 0.0, 9.0, 0.0, 0.0, 9.0, 9.0, 2.0, 2.0, 2.0, 2.0])].concat();
        let placements = placed.iter().flat_map(|&id| placement(id)).collect();
        let graph = [words(&[2, 1]), vec![0; 28], words(&[0, 1, 1, 1]), floats(&[5.0]), vec![1, 0]].concat();
        let graphs = if version == 2 { [vec![0; 12], graph].concat() } else { Vec::new() };
        [MAGIC.to_vec(), header, surface, models.concat(), placements, water, graphs].concat()
    }

    fn read(bytes: &[u8]) -> Result<(World, DatabaseReport), DatabaseError> {
        Database::from_bytes(bytes)?.to_world(&DatabaseOptions::default())
    }

    #[test]
    fn both_versions_give_faces_turned_and_wound_as_in_the_game() {
        for version in [1, 2] {
            let (world, _) = read(&database(version, &[model(7, TARMAC, None)], &[7])).unwrap();
            let corners = [[10.0, 20.0, 30.0], [10.0, 22.0, 30.0], [9.0, 20.0, 30.0]].map(Point::from);
            assert_eq!(world.triangles().collect::<Vec<_>>(), [(corners, Area::ROAD)]);
        }
    }

    #[test]
    fn boxes_and_spheres_are_solids_of_their_surfaces() {
        let sphere = [floats(&[0.0, 0.0, 0.0, 1.0]), vec![9]].concat();
        let block = [floats(&[0.0, 0.0, 0.0, 1.0, 2.0, 3.0]), vec![178]].concat();
        let shapes = [vec![0; 44], words(&[0x0001_0001, 0, 0]), sphere, block].concat();
        let (world, _) = read(&database(2, &[shapes], &[0])).unwrap();
        let parts: Vec<_> = world.placed_parts().map(|(part, _)| (part.solid, part.faces[0].area)).collect();
        assert_eq!(parts, [(true, Area::RAILWAY), (true, Area::GRASS)]);
    }

    #[test]
    fn a_later_model_replaces_an_earlier_and_a_steep_surface_is_not_walkable() {
        let (world, _) = read(&database(2, &[model(7, TARMAC, None), model(7, CLIFF, None)], &[7])).unwrap();
        assert_eq!(world.placed_parts().map(|(part, _)| part.faces[0].walkable).collect::<Vec<_>>(), [false]);
    }

    #[test]
    fn water_covers_its_quad_and_everything_beyond_the_map() {
        let (world, _) = read(&database(2, &[], &[])).unwrap();
        let size =
            |&[a, b, c]: &[Point; 3]| f64::from((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)).abs() / 2.0;
        let at_height = |z| world.water().iter().filter(|water| water[0].z == z).map(size).sum::<f64>();
        assert_eq!((at_height(2.0), at_height(0.0)), (81.0, 40_000.0 * 40_000.0 - 6000.0 * 6000.0));
    }

    #[test]
    fn doors_and_road_blocks_are_left_out_and_counted_unless_kept() {
        let models = [model(1, 0, Some(6)), model(2, 0, Some(7)), model(3, 0, Some(1)), model(4510, 0, None)];
        let bytes = database(2, &models, &[1, 2, 3, 4510, 999]);
        let (world, report) = read(&bytes).unwrap();
        assert_eq!(report, DatabaseReport { placed: 1, doors: 2, road_blocks: 1, loose: 0, without_model: 1 });
        assert_eq!(world.triangles().count(), 1);
        let keep = DatabaseOptions { keep_doors: true, keep_road_blocks: true, omit_loose: false };
        assert_eq!(Database::from_bytes(&bytes).unwrap().to_world(&keep).unwrap().0.triangles().count(), 4);
    }

    #[test]
    fn only_a_light_object_that_is_not_rooted_is_loose() {
        let weighing = |id, mass: f32, uproot_limit: f32| {
            let mut bytes = model(id, 0, Some(0));
            bytes[44..68].copy_from_slice(&floats(&[mass, 0.0, 0.0, 0.0, 0.0, uproot_limit]));
            bytes
        };
        let models = [weighing(1, 20.0, 0.0), weighing(2, 20.0, 240.0), weighing(3, 99_999.0, 0.0), model(4, 0, None)];
        let database = Database::from_bytes(database(2, &models, &[1, 1, 2, 3, 4])).unwrap();
        for (omit_loose, counts) in [(false, (5, 0)), (true, (3, 2))] {
            let (_, report) = database.to_world(&DatabaseOptions { omit_loose, ..Default::default() }).unwrap();
            assert_eq!((report.placed, report.loose), counts);
        }
    }

    #[test]
    fn the_graphs_are_found_behind_everything_else() {
        let models = [model(7, TARMAC, Some(1)), model(8, TARMAC, None)];
        let whole = database(2, &models, &[7, 8]);
        let [roads, paths] = Database::path_graphs(&whole).unwrap();
        let links: Vec<_> = paths.into_iter().map(|node| node.links).collect();
        assert_eq!((roads, links), (Vec::new(), vec![vec![(1, true)], Vec::new()]));
        assert!((0..whole.len()).all(|length| Database::path_graphs(&whole[..length]).is_err()));
        for without in [&database(1, &models, &[7])[..], b"cadf"] {
            assert_eq!(Database::path_graphs(without), Ok(Default::default()));
        }
    }

    #[test]
    fn a_file_cut_anywhere_is_refused() {
        let bytes = database(2, &[model(7, TARMAC, Some(1))], &[7]);
        for length in 0..bytes.len() {
            let error = read(&bytes[..length]).unwrap_err();
            assert!(error.reason.contains("cut short") && error.offset <= length, "{error}");
        }
    }

    #[test]
    fn damage_is_named_by_record_and_offset() {
        let whole = database(2, &[model(7, TARMAC, None)], &[7]);
        let (model, placement, water, graph) = (49, 130, 162, 223);
        for (offset, value, message) in [
            (4, 3, "the header, at byte 0: this is version 3"),
            (model + 52, u32::MAX, "model 0, at byte 49: its 4294967295 faces need"),
            (model + 74, 3, "model 0, at byte 49: face 0 of id 7 uses vertex 3, but there are 3"),
            (placement + 4, f32::NAN.to_bits(), "placement 0, at byte 130: model id 7: a placement has the point (NaN"),
            (placement + 4, 1e6_f32.to_bits(), "placement 0, at byte 130: model id 7: a face reaches (1000000.00"),
            (water, 5, "water polygon 0, at byte 162: it has 5 corners"),
            (graph, 1_000_001, "the pedestrian graph, at byte 223: it has 1000001 nodes and 1 links; the limit"),
            (graph + 40, 2, "the pedestrian graph, at byte 223: its link table"),
            (graph + 48, 2, "the pedestrian graph, at byte 223: link 0 leads to node 2"),
        ] {
            let mut bytes = whole.clone();
            bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
            let error = read(&bytes).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
