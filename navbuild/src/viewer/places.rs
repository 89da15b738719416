//! Tells the outdoors from the interiors. A mesh names neither, but the game and mappers put interiors high in the sky.

use serde::Serialize;

use super::bounds::Bounds;

/// Metres of height with no ground anywhere that part the outdoors from the interiors.
const SKY_GAP: f32 = 150.0;
/// Islands within this many metres of each other belong to one interior.
const ROOM_GAP: f32 = 8.0;

/// An island, or several.
#[derive(Clone, Copy, Serialize)]
pub struct Place {
    #[serde(flatten)]
    pub bounds: Bounds,
    /// In square metres.
    pub size: f64,
}

impl Place {
    pub const NOWHERE: Self = Self { bounds: Bounds::EMPTY, size: 0.0 };

    pub fn add(&mut self, other: Self) {
        *self = Self { bounds: self.bounds.join(other.bounds), size: self.size + other.size };
    }
}

/// Returns the outdoors, which is the band of heights with the most ground, and the interiors, the largest first.
/// `islands` must be sorted the same way.
pub fn outdoors_and_interiors(islands: &[Place]) -> (Option<Place>, Vec<Place>) {
    let mut rising = islands.to_vec();
    rising.sort_by(|a, b| a.bounds.min[2].total_cmp(&b.bounds.min[2]));
    let mut bands = Vec::<Place>::new();
    for island in rising {
        match bands.last_mut() {
            Some(band) if island.bounds.min[2] <= band.bounds.max[2] + SKY_GAP => band.add(island),
            _ => bands.push(island),
        }
    }
    let outdoors = bands.into_iter().max_by(|a, b| a.size.total_cmp(&b.size));
    let mut interiors = Vec::<Place>::new();
    for &island in islands.iter().filter(|it| outdoors.is_some_and(|outdoors| !outdoors.bounds.is_near(it.bounds, 0.0)))
    {
        match interiors.iter_mut().find(|interior| interior.bounds.is_near(island.bounds, ROOM_GAP)) {
            Some(interior) => interior.add(island),
            None => interiors.push(island),
        }
    }
    interiors.sort_by(|a, b| b.size.total_cmp(&a.size));
    (outdoors, interiors)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(x: f32, z: f32, side: f32) -> Place {
        Place { bounds: Bounds { min: [x, 0.0, z], max: [x + side, side, z] }, size: f64::from(side * side) }
    }

    #[test]
    fn a_roof_is_outdoors_and_the_rooms_of_an_interior_are_one_place() {
        let (street, roof, cellar) = (floor(0.0, 5.0, 500.0), floor(9.0, 120.0, 20.0), floor(0.0, -400.0, 3.0));
        let (hall, closet, shop) = (floor(0.0, 1000.0, 10.0), floor(11.0, 1003.0, 2.0), floor(90.0, 1000.0, 6.0));
        let (outdoors, interiors) = outdoors_and_interiors(&[street, roof, hall, shop, cellar, closet]);
        assert_eq!(outdoors.map(|place| place.bounds.max), Some([500.0, 500.0, 120.0]));
        assert_eq!(Vec::from_iter(interiors.iter().map(|place| place.size)), [104.0, 36.0, 9.0]);
    }
}
