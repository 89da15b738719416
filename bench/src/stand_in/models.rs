//! The models that stand in many places. Each reaches below its origin, to stand on a slope.

use navbuild::town::builder::{ModelId, Position, Shapes, Surface, WorldBuilder};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::land::mix;

/// How far walls reach below the ground.
pub const FOOTING: f32 = -3.0;
/// How many models there are of each kind that varies.
const VARIANTS: usize = 60;

pub struct Models {
    pub trees: Vec<ModelId>,
    pub rocks: Vec<ModelId>,
    pub lamps: Vec<ModelId>,
    pub clutter: Vec<ModelId>,
    /// Up to 18 m wide.
    pub houses: Vec<ModelId>,
    pub interiors: Vec<ModelId>,
}

impl Models {
    pub fn define(builder: &mut WorldBuilder) -> Self {
        let mut random = Pcg32::seed_from_u64(2004);
        let mut variants = |make: fn(Dice) -> Shapes| -> Vec<_> {
            (0..VARIANTS).map(|_| builder.define(make(&mut |low, high| mix(low, high, random.random())))).collect()
        };
        Self {
            trees: variants(tree),
            rocks: variants(rock),
            lamps: variants(lamp),
            clutter: variants(clutter),
            houses: variants(house),
            interiors: variants(interior),
        }
    }
}

/// Draws a number between two others.
type Dice<'a> = &'a mut dyn FnMut(f32, f32) -> f32;

/// A box about the vertical axis.
fn block(shapes: Shapes, [east, north]: [f32; 2], [bottom, top]: [f32; 2]) -> Shapes {
    shapes.block([-east, -north, bottom], [east, north, top], Surface::Plain)
}

/// The faces between two rings that run anticlockwise, one over the other.
pub fn walls(mut shapes: Shapes, low: &[Position], high: &[Position], surface: Surface) -> Shapes {
    for side in 0..low.len() {
        let next = (side + 1) % low.len();
        shapes = shapes.face(&[low[side], low[next], high[next], high[side]], surface);
    }
    shapes
}

pub fn ring(sides: u8, z: f32, mut radius: impl FnMut() -> f32) -> Vec<Position> {
    let corner = |side| {
        let ((sin, cos), radius) =
            (libm::sincosf(f32::from(side) * std::f32::consts::TAU / f32::from(sides)), radius());
        [radius * cos, radius * sin, z]
    };
    (0..sides).map(corner).collect()
}

fn at_height(outline: &[[f32; 2]], z: f32) -> Vec<Position> {
    outline.iter().map(|&[x, y]| [x, y, z]).collect()
}

fn tree(dice: Dice) -> Shapes {
    let (radius, top) = (dice(0.25, 0.9), dice(7.0, 22.0));
    let trunk = walls(Shapes::default(), &ring(6, FOOTING, || radius), &ring(6, top, || radius / 2.0), Surface::Plain);
    if dice(0.0, 1.0) < 0.1 { trunk.sphere([0.0, 0.0, top], dice(0.8, 1.4), Surface::Plain) } else { trunk }
}

fn rock(dice: Dice) -> Shapes {
    let size = dice(1.2, 5.0);
    let [foot, waist, top] = [(FOOTING, 1.0), (0.5 * size, 0.9), (0.9 * size, 0.4)]
        .map(|(z, width)| ring(7, z, || size * width * dice(0.7, 1.1)));
    walls(walls(Shapes::default(), &foot, &waist, Surface::Rock), &waist, &top, Surface::Rock).face(&top, Surface::Rock)
}

fn lamp(dice: Dice) -> Shapes {
    let top = dice(4.0, 9.0);
    let post = block(Shapes::default(), [dice(0.08, 0.2); 2], [-1.0, top]);
    post.block([-0.15, -0.15, top], [0.15, dice(0.5, 3.0), top + 0.25], Surface::Plain)
}

/// A bin, a bench, a skip or a container.
fn clutter(dice: Dice) -> Shapes {
    let size = dice(0.5, 1.7) * dice(0.5, 1.7);
    block(Shapes::default(), [size * dice(0.6, 1.6), size * 0.5], [-1.0, 0.5 + size * dice(0.2, 0.8)])
}

/// Like most of the game's buildings, it is a shell with no floor.
fn house(dice: Dice) -> Shapes {
    let (east, north, eaves) = (dice(4.5, 8.0), dice(4.0, 6.5), dice(3.2, 6.5));
    let outline = [[-east, -north], [east, -north], [east, north], [-east, north]];
    let (top, ridge) = (at_height(&outline, eaves), eaves + north * dice(0.3, 1.2));
    let shell = walls(Shapes::default(), &at_height(&outline, FOOTING), &top, Surface::Plain);
    let ridge = [-1.0, 1.0, 1.0, -1.0].map(|end| [end * east * 0.6, 0.0, ridge]);
    let shell = walls(shell, &top, &ridge, Surface::Plain);
    if dice(0.0, 1.0) < 0.5 {
        return shell;
    }
    let porch = shell.block([-2.5, -north - 2.0, FOOTING], [2.5, -north, 0.55], Surface::Pavement);
    porch.block([-1.0, -north - 2.4, FOOTING], [1.0, -north - 2.0, 0.3], Surface::Stairs)
}

/// A hall with rooms off it and furniture, under a ceiling.
fn interior(dice: Dice) -> Shapes {
    let (east, north) = (dice(8.0, 20.0), dice(7.0, 13.0));
    let outline = [[-east, -north], [east, -north], [east, north], [-east, north]];
    let ceiling: Vec<_> = at_height(&outline, 3.5).into_iter().rev().collect();
    let shell = Shapes::default().face(&at_height(&outline, 0.0), Surface::Pavement).face(&ceiling, Surface::Plain);
    let mut shapes =
        walls(shell, &ceiling.iter().map(|&[x, y, _]| [x, y, 0.0]).collect::<Vec<_>>(), &ceiling, Surface::Plain);
    let rooms = (east / 3.5).floor();
    for west in (0..rooms as u8).map(|room| mix(-east, east, f32::from(room) / rooms)) {
        let (door, width) = (west + dice(1.2, 2.0), 2.0 * east / rooms);
        shapes = shapes.block([west, 1.0, 0.0], [west + 0.15, north, 3.5], Surface::Plain);
        shapes = shapes.block([door, 1.0, 0.0], [west + width, 1.15, 3.5], Surface::Plain);
        for y in [dice(3.0, north - 2.0), dice(1.0 - north, -2.5)] {
            let x = west + dice(0.5, width - 2.5);
            shapes =
                shapes.block([x, y, 0.0], [x + dice(0.6, 2.2), y + dice(0.6, 1.8), dice(0.5, 2.0)], Surface::Plain);
        }
    }
    shapes
}
