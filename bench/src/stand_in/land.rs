//! The lie of the land: pure functions of the place.

/// Metres east and north.
pub type Place = [f32; 2];
/// The column and row of a plot, or of the crossing at its south-west corner, from the middle of the map.
pub type Index = [i32; 2];

/// The nominal side of a plot, which is one model of ground and buildings.
pub const PLOT: f32 = 100.0;

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// A number from 0 to 1 that depends only on the key.
pub fn hash(key: [i32; 3]) -> f32 {
    let hash = key.into_iter().fold(0x9e37_79b9_u32, |hash, part| {
        let hash = (hash ^ part as u32).wrapping_mul(0x85eb_ca6b);
        (hash ^ hash >> 15).wrapping_mul(0xc2b2_ae35).rotate_left(13)
    });
    (hash >> 16) as f32 / 65_535.0
}

/// Smooth, from -1 to 1, with features about `wavelength` apart. Each wavelength has its own pattern.
pub fn noise(place: Place, wavelength: f32) -> f32 {
    let [x, y] = place.map(|metres| metres / wavelength + 0.37);
    let at = |east: i32, north: i32| {
        2.0 * hash([x.floor() as i32 + east, y.floor() as i32 + north, wavelength as i32]) - 1.0
    };
    let [across, up] = [x, y].map(|value| value - value.floor()).map(|share| share * share * (3.0 - 2.0 * share));
    mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), up)
}

/// The height of the streets over the sea.
pub fn height(place: Place) -> f32 {
    5.0 + 1.5 * noise(place, 420.0)
}

/// Where a crossing of the grid lies. The grid bends, so that few walls run along the axes.
pub fn crossing(index: Index) -> Place {
    let [x, y] = index.map(|index| index as f32 * PLOT);
    let bend = |place| 130.0 * noise(place, 1100.0) + 25.0 * noise(place, 310.0);
    [x + bend([x, y]), y + 0.6 * bend([y + 7000.0, -x])]
}
