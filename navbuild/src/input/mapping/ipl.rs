//! Reads an IPL of the game as a map.

use std::collections::BTreeSet;

use a3dnav::Point;
use a3dnav_mapping::map::{ANY, Map, Object};

use crate::input::game::ipl::{Instance, Row};

/// Metres within which a LOD stands of the placement that names it. In a stream, the index names a row of another file.
const LOD_DISTANCE: f32 = 1.0;

/// Each row is an object of every world, unless another row at the same place names it as its LOD.
pub fn to_map(rows: Vec<Row>) -> Map {
    let lod_row = |near: &Instance| {
        let far = rows.get(near.lod_row? as usize)?.instance.as_ref().ok()?;
        let is_same_place = Point::from(near.position).distance(far.position.into()) <= LOD_DISTANCE;
        near.lod_row.filter(|_| is_same_place && far.lod_row != near.lod_row)
    };
    let lod_rows: BTreeSet<_> = rows.iter().filter_map(|row| lod_row(row.instance.as_ref().ok()?)).collect();
    let mut map = Map::default();
    for (Row { line, instance }, index) in rows.into_iter().zip(0..) {
        match instance {
            Ok(_) if lod_rows.contains(&index) => map.lods += 1,
            Ok(Instance { model, position, inverse_rotation, .. }) => {
                let (position, angles) = (position.into(), angles(inverse_rotation));
                map.objects.push(Object { line, model, position, angles, worlds: vec![ANY], moved_as: None });
            }
            Err(reason) => map.unreadable.push((line, format!("a placement: {reason:#}"))),
        }
    }
    map
}

/// The degrees about X, Y and Z with which `CreateObject` gives this rotation. Its matrix is Rz · Rx · Ry.
fn angles(inverse_rotation: [f32; 4]) -> [f32; 3] {
    let [x, y, z, w] = inverse_rotation.map(f64::from);
    let w = -w;
    // The matrix's entries, each times the quaternion's squared length, which cancels in the arc tangents.
    let bottom = [2.0 * (x * z - y * w), 2.0 * (y * z + x * w), w * w - x * x - y * y + z * z];
    let cos_x = (bottom[0] * bottom[0] + bottom[2] * bottom[2]).sqrt();
    let (about_y, about_z) = if cos_x > 1e-7 * bottom[1].abs() {
        (libm::atan2(-bottom[0], bottom[2]), libm::atan2(2.0 * (z * w - x * y), w * w - x * x + y * y - z * z))
    } else {
        // Gimbal lock: a quarter turn about X lays Y on Z, so the turn about Z can stand for both.
        (0.0, libm::atan2(2.0 * (x * y + z * w), w * w + x * x - y * y - z * z))
    };
    [libm::atan2(bottom[1], cos_x), about_y, about_z].map(|angle| angle.to_degrees() as f32 + 0.0)
}
