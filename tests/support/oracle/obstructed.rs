//! Some ground with obstacles on it.

use a3dnav::Shape;
use glam::{DVec2, DVec3};

use super::plane::{bounds, is_inside, pieces};
use super::{Ground, Walls};
use crate::support::{Slab, at, direction};

/// The most by which the corners of a cylinder's outline may stand outside it.
const ROUNDNESS: f64 = 0.025;

pub struct Obstacle {
    outline: Vec<DVec2>,
    /// The lowest and highest floor on which the obstacle blocks a walker.
    floors: [f64; 2],
}

impl Obstacle {
    /// With `spare` above 0, the outline is the largest that the mesh may carve. Otherwise it is no larger than the
    /// shape.
    pub fn new(shape: Shape, spare: f64) -> Self {
        let (centre, height, outline) = match shape {
            Shape::Box { centre, size: [x, y, z], heading } => {
                let size = DVec2::new(x.into(), y.into()) + 2.0 * spare;
                (centre, z, Slab::new(DVec2::ZERO, size, heading.into(), [0.0; 2]).corners().to_vec())
            }
            Shape::Cylinder { centre, radius, height } => {
                let radius = f64::from(radius) + if spare > 0.0 { spare + ROUNDNESS } else { 0.0 };
                (centre, height, (0..72).map(|corner| direction(f64::from(corner) * 5.0) * radius).collect())
            }
            _ => unreachable!("no test makes a {shape:?}"),
        };
        let (centre, half) = (at(centre.x, centre.y, centre.z), f64::from(height) / 2.0);
        let outline = outline.into_iter().map(|corner| corner + centre.truncate()).collect();
        Self { outline, floors: [centre.z - half - 1.8, centre.z + half] }
    }

    pub fn holds(&self, ground: DVec3) -> bool {
        (self.floors[0]..self.floors[1]).contains(&ground.z) && is_inside(ground.truncate(), &self.outline)
    }

    /// Whether the obstacle only just reaches or misses a floor under it, as where a ramp runs into it.
    pub fn is_doubtful(&self, ground: &impl Ground) -> bool {
        let ([low, high], mut heights) = (bounds(self.outline.iter().copied()), Vec::new());
        let steps =
            |from: f64, to: f64| (-1..=((to - from) / 0.1) as i32 + 2).map(move |step| from + f64::from(step) * 0.1);
        steps(low.x, high.x).flat_map(|x| steps(low.y, high.y).map(move |y| DVec2::new(x, y))).any(|place| {
            ground.floors(place, &mut heights);
            heights.iter().any(|height| self.floors.iter().any(|limit| (height - limit).abs() < 0.3))
        })
    }
}

pub struct Obstructed<'a, G> {
    ground: &'a G,
    pub obstacles: Vec<Obstacle>,
    walls: Walls,
}

impl<'a, G: Ground> Obstructed<'a, G> {
    pub fn new(ground: &'a G, obstacles: Vec<Obstacle>) -> Self {
        let (mut walls, mut heights) = (ground.walls().segments.clone(), Vec::new());
        for Obstacle { outline, floors } in &obstacles {
            let sides = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| [a.extend(0.0), b.extend(0.0)]);
            for [a, b] in sides.flat_map(|side| pieces(side, 0.05)) {
                ground.floors(a.midpoint(b).truncate(), &mut heights);
                let reached = heights.iter().filter(|height| (floors[0]..floors[1]).contains(height));
                walls.extend(reached.map(|&z| [a.with_z(z), b.with_z(z)]));
            }
        }
        Self { ground, obstacles, walls: Walls::new(walls) }
    }
}

impl<G: Ground> Ground for Obstructed<'_, G> {
    fn floors(&self, place: DVec2, heights: &mut Vec<f64>) {
        self.ground.floors(place, heights);
        heights.retain(|&z| !self.obstacles.iter().any(|obstacle| obstacle.holds(place.extend(z))));
    }

    fn walls(&self) -> &Walls {
        &self.walls
    }
}
