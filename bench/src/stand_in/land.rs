//! The lie of the land: a pure function of the place.

/// Metres east and north.
pub type Place = [f32; 2];

/// Half the side of the map.
pub const HALF: f32 = 3000.0;
/// The side of a plot, which is one city block or one model of terrain.
pub const PLOT: f32 = 100.0;

/// West, south, east and north, and then the height of its hills.
pub const CITIES: [([f32; 4], f32); 3] = [
    ([700.0, -2400.0, 2600.0, -900.0], 6.0),
    ([-2700.0, -500.0, -1700.0, 1200.0], 45.0),
    ([1200.0, 1100.0, 2600.0, 2500.0], 0.0),
];
/// Each runs from the sea, or from the other, to the sea, so that they cut the land in three.
pub const RIVERS: [&[Place]; 2] = [
    &[[-1500.0, 3100.0], [-1100.0, 1900.0], [-1250.0, 700.0], [-700.0, -500.0], [-500.0, -1800.0], [50.0, -3100.0]],
    &[[-1250.0, 700.0], [-100.0, 300.0], [1100.0, 600.0], [2100.0, 350.0], [3100.0, 550.0]],
];
const RIVER_HALF_WIDTH: f32 = 45.0;
/// The middle and the radius of each lake and bay.
const LAKES: [(Place, f32); 3] = [([-2300.0, 1950.0], 380.0), ([-300.0, 2200.0], 170.0), ([300.0, -500.0], 140.0)];
const MOUNTAIN: Place = [-1950.0, -1750.0];

pub fn distance(a: Place, b: Place) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// From 0 to 1, with level ends.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Smooth, from -1 to 1, with features about `wavelength` apart. Each wavelength has its own pattern.
pub fn noise(place: Place, wavelength: f32) -> f32 {
    let [x, y] = place.map(|metres| metres / wavelength + 0.37);
    let at = |east: i32, north: i32| {
        let key = [x.floor() as i32 + east, y.floor() as i32 + north, wavelength as i32];
        let hash = key.into_iter().fold(0x9e37_79b9_u32, |hash, part| {
            let hash = (hash ^ part as u32).wrapping_mul(0x85eb_ca6b);
            (hash ^ hash >> 15).wrapping_mul(0xc2b2_ae35).rotate_left(13)
        });
        (hash >> 16) as f32 / 32_767.5 - 1.0
    };
    let [across, up] = [x, y].map(|value| ease(value - value.floor()));
    mix(mix(at(0, 0), at(1, 0), across), mix(at(0, 1), at(1, 1), across), up)
}

/// Metres to the nearest water, and less than 0 in it.
pub fn inland(place @ [x, y]: Place) -> f32 {
    let to_stretch = |stretch: &[Place]| {
        let ([ax, ay], [bx, by]) = (stretch[0], stretch[1]);
        let along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) * (bx - ax) + (by - ay) * (by - ay));
        distance(place, [mix(ax, bx, along.clamp(0.0, 1.0)), mix(ay, by, along.clamp(0.0, 1.0))])
    };
    let rivers = RIVERS.iter().flat_map(|river| river.windows(2)).map(|stretch| to_stretch(stretch) - RIVER_HALF_WIDTH);
    let lakes = LAKES.iter().map(|&(middle, radius)| distance(place, middle) - radius + 60.0 * noise(place, 310.0));
    let coast = HALF - 235.0 - x.abs().max(y.abs()) + 90.0 * noise(place, 520.0);
    rivers.chain(lakes).fold(coast, f32::min) + 18.0 * noise(place, 130.0)
}

/// Metres beyond the nearest city's bounds, and less than 0 within them, and then the height of that city's hills.
pub fn out_of_town([x, y]: Place) -> (f32, f32) {
    let each = CITIES
        .map(|([west, south, east, north], hills)| ((west - x).max(x - east).max(south - y).max(y - north), hills));
    each.into_iter().fold(each[0], |nearest, city| if city.0 < nearest.0 { city } else { nearest })
}

pub fn height(place: Place) -> f32 {
    let wild = {
        let rolling = 62.0 + 38.0 * noise(place, 900.0) + 20.0 * noise(place, 270.0) + 4.0 * noise(place, 75.0);
        let cliffs = 24.0 * ease((noise(place, 290.0) - 0.2) * 20.0) * ease(2.0 * noise(place, 350.0) + 0.9);
        let crags = 1.0 + 0.16 * noise(place, 210.0) + 0.035 * noise(place, 60.0);
        rolling + cliffs + 2.8 * noise(place, 23.0) + 450.0 * crags * ease(1.0 - distance(place, MOUNTAIN) / 950.0)
    };
    let (beyond, hills) = out_of_town(place);
    let dry = mix(10.0 + hills * ease(noise(place, 480.0) + 0.3), wild, ease(beyond / 450.0));
    let inland = inland(place);
    let bank = (0.15 * inland).clamp(-12.0, 3.0);
    mix(bank, dry, ease((inland - 15.0) / 170.0))
}

/// Where a corner of the grid of plots lies. Roads wind in the country, and in the cities only some do.
pub fn corner(nominal: Place) -> Place {
    let [x, y] = nominal;
    let freedom = ease(out_of_town(nominal).0 / 300.0).max(ease(3.0 * noise(nominal, 1100.0)));
    let freedom = freedom * ease((HALF - x.abs().max(y.abs())) / 300.0);
    [x + 45.0 * freedom * noise([x, y], 330.0), y + 45.0 * freedom * noise([y, -x], 340.0)]
}
