//! The `.cadb` of ColAndreas: a header, models and placements. It has no surfaces, interiors or water.

use super::contents::{Contents, Mobility, ModelRecord};
use crate::geometry::Vector3;
use crate::import::collision::Collision;
use crate::import::records::{DatabaseError, Records};

/// The magic of every release of ColAndreas, and the magic of its prototype.
pub(super) const MAGICS: [&[u8]; 2] = [b"cadf", b"Cskp"];
/// The game's default surface, which every shape gets.
const SURFACE: u8 = 0;

/// Reads what follows the magic.
pub(super) fn read(file: &mut Records) -> Result<Contents, DatabaseError> {
    // Before release 1.3 there was no version, only the zero that ends the magic.
    let low = file.fields(1)?.u8();
    if low != 0 {
        let version = u16::from_le_bytes([low, file.fields(1)?.u8()]);
        if version != 2 {
            let reason = format!("this is version {version} of .cadb; version 2 and unversioned files can be read");
            return Err(file.error(reason));
        }
    }
    let mut counts = file.fields(6)?;
    let (models, placements) = (counts.u16(), counts.u32());
    let mut contents = Contents::default();
    file.each("model", models.into(), |file| contents.add_model(read_model(file)?, file))?;
    file.each("placement", placements, |file| {
        let mut placement = file.fields(30)?;
        let (id, pose) = (placement.u16(), (placement.point(), placement.floats()));
        contents.add_placement(file, id, pose, None)
    })?;
    // The format has no checksum, so bytes left over are the only sign of a count that is too small.
    file.begin("the end", None);
    match file.left() {
        0 => Ok(contents),
        left => Err(file.error(format!("{left} more bytes follow the {placements} placements: the file is damaged"))),
    }
}

pub(super) fn read_model(file: &mut Records) -> Result<ModelRecord, DatabaseError> {
    let mut start = file.fields(8)?;
    let [id, spheres, boxes, faces] = std::array::from_fn(|_| start.u16());
    let mut collision = Collision::default();
    for mut sphere in file.list(spheres.into(), 16, "spheres")? {
        collision.spheres.push((sphere.floats(), sphere.floats::<1>()[0].abs(), SURFACE));
    }
    for mut block in file.list(boxes.into(), 24, "boxes")? {
        let (centre, half) = (Vector3::from(block.point()), Vector3::from(block.point()));
        collision.boxes.push(([centre - half, centre + half].map(|corner| corner.to_point().into()), SURFACE));
    }
    for mut face in file.list(faces.into(), 36, "faces")? {
        // The game's faces run clockwise.
        let [a, c, b] = std::array::from_fn(|_| face.floats());
        collision.faces.push(([a, b, c], SURFACE));
    }
    Ok(ModelRecord { id, collision, mobility: Mobility::Fixed })
}

#[cfg(test)]
mod tests {
    use crate::geometry::Point;
    use crate::import::database::Database;
    use crate::import::database::options::DatabaseOptions;

    const VERSION_2: &[u8] = b"cadf\x02\0";

    fn record(shorts: &[u16], floats: &[f32]) -> Vec<u8> {
        let shorts = shorts.iter().flat_map(|value| value.to_le_bytes());
        shorts.chain(floats.iter().flat_map(|value| value.to_le_bytes())).collect()
    }

    /// Model 7, and the empty model 8, each placed at (10, 20, 30) and turned a quarter anticlockwise.
    fn file(start: &[u8], [spheres, boxes, faces]: [u16; 3], shapes: &[f32]) -> Vec<u8> {
        let models = [record(&[2, 2, 0, 7, spheres, boxes, faces], shapes), record(&[8, 0, 0, 0], &[])];
        let placements = [7, 8].map(|id| record(&[id], &[10.0, 20.0, 30.0, 0.0, 0.0, -0.5, -0.5]));
        [start, &models.concat(), &placements.concat()].concat()
    }

    fn with_a_face(start: &[u8]) -> Vec<u8> {
        file(start, [0, 0, 1], &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 2.0, 0.0, 0.0])
    }

    fn faces(bytes: &[u8]) -> Vec<[Point; 3]> {
        let (world, _) = Database::from_bytes(bytes).unwrap().to_world(&DatabaseOptions::default()).unwrap();
        world.triangles().map(|face| face.0).collect()
    }

    #[test]
    fn every_variant_gives_faces_turned_and_wound_as_in_the_game() {
        for start in [VERSION_2, b"cadf\0", b"Cskp\0"] {
            let corners = [[10.0, 20.0, 30.0], [10.0, 22.0, 30.0], [9.0, 20.0, 30.0]].map(Point::from);
            assert_eq!(faces(&with_a_face(start)), [corners]);
        }
    }

    #[test]
    fn a_box_has_half_sizes_of_either_sign() {
        let found = faces(&file(VERSION_2, [0, 1, 0], &[1.0, 0.0, 0.0, 2.0, -3.0, 4.0]));
        let corners: Vec<[f32; 3]> = found.into_iter().flatten().map(Into::into).collect();
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| corners.iter().map(|corner| corner[axis]).reduce(pick).unwrap())
        };
        let bounds = [extreme(f32::min), extreme(f32::max)];
        assert_eq!(bounds, [[7.0, 19.0, 26.0], [13.0, 23.0, 34.0]]);
    }

    #[test]
    fn a_sphere_keeps_its_centre_and_radius() {
        let found = faces(&file(VERSION_2, [1, 0, 0], &[1.0, 0.0, 0.0, 2.0]));
        let on_sphere = |corner: &Point| (2.0..2.06).contains(&corner.distance(Point::new(10.0, 21.0, 30.0)));
        assert!(!found.is_empty() && found.iter().flatten().all(on_sphere));
    }

    #[test]
    fn an_empty_model_has_no_collision_and_nothing_has_water() {
        let database = Database::from_bytes(with_a_face(VERSION_2)).unwrap();
        assert!(database.model(7).is_some() && database.model(8).is_none() && !database.has_water());
    }

    #[test]
    fn a_world_lacks_the_placements_that_were_not_retained_and_has_the_water_that_was_set() {
        let mut database = Database::from_bytes(with_a_face(VERSION_2)).unwrap();
        let to_world = |database: &Database| database.to_world(&Default::default()).unwrap();
        assert_eq!(to_world(&database).1.placed, 2);
        let pond = [[0.0, 0.0, 5.0], [9.0, 0.0, 5.0], [0.0, 9.0, 5.0]].map(Point::from);
        database.set_water(vec![pond]).unwrap();
        database.retain_placements(|placement| placement.model != 7);
        let (world, report) = to_world(&database);
        assert!(report.placed == 1 && world.triangles().next().is_none());
        assert!(database.has_water() && world.water().contains(&pond));
    }

    #[test]
    fn a_cut_or_lying_file_is_refused_with_its_offset() {
        let whole = with_a_face(VERSION_2);
        for length in 0..whole.len() {
            assert!(Database::from_bytes(&whole[..length]).unwrap_err().reason.contains("cut short"));
        }
        for (offset, value, message) in [
            (4, 1, "the header, at byte 0: this is version 1 of .cadb"),
            (8, 1, "the end, at byte 94: 30 more bytes"),
            (11, 255, "placement 2, at byte 124: the file is cut short"),
            (19, 255, "model 0, at byte 12: its 65281 faces need"),
        ] {
            let mut bytes = whole.clone();
            bytes[offset] = value;
            let error = Database::from_bytes(&bytes).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
