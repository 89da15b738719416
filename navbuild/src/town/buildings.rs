//! The models of the town. Each stands on the plane Z = 0.

use super::builder::{Position, Shapes, Surface};

const WALL: f32 = 0.25;
const DOOR_WIDTH: f32 = 1.3;
const DOOR_HEIGHT: f32 = 2.2;
const KERB: f32 = 0.15;
pub const INN_HEIGHT: f32 = 4.0;

/// Four walls round the ground north of the origin, with a doorway at the origin.
fn walls(width: f32, depth: f32, height: f32) -> Shapes {
    let (side, post) = (width / 2.0, DOOR_WIDTH / 2.0);
    Shapes::default()
        .block([-side, 0.0, 0.0], [-post, WALL, height], Surface::Plain)
        .block([post, 0.0, 0.0], [side, WALL, height], Surface::Plain)
        .block([-post, 0.0, DOOR_HEIGHT], [post, WALL, height], Surface::Plain)
        .block([-side, 0.0, 0.0], [WALL - side, depth, height], Surface::Plain)
        .block([side - WALL, 0.0, 0.0], [side, depth, height], Surface::Plain)
        .block([-side, depth - WALL, 0.0], [side, depth, height], Surface::Plain)
}

/// Two rooms under a roof that is too steep to walk on.
pub fn house() -> Shapes {
    let (side, depth, eaves, ridge) = (5.0, 8.0, 3.0, 8.0);
    let [south_west, south_east, north_east, north_west] =
        [(-side, 0.0), (side, 0.0), (side, depth), (-side, depth)].map(|(x, y)| [x, y, eaves]);
    let [west, east] = [-side, side].map(|x| [x, depth / 2.0, ridge]);
    walls(2.0 * side, depth, eaves)
        .block([1.5, 0.0, 0.0], [1.5 + WALL, 5.5, eaves], Surface::Plain)
        .face(&[south_west, south_east, east, west], Surface::Plain)
        .face(&[north_east, north_west, west, east], Surface::Plain)
        .face(&[south_east, north_east, east], Surface::Plain)
        .face(&[north_west, south_west, west], Surface::Plain)
        .face(&[south_west, north_west, north_east, south_east], Surface::Plain)
}

/// A hall with a flat roof, and stairs up its west side.
pub fn inn() -> Shapes {
    let (side, depth, steps) = (7.0, 12.0, 20_u8);
    let hall = walls(2.0 * side, depth, INN_HEIGHT)
        .block([-side, 0.0, INN_HEIGHT - 0.3], [side, depth, INN_HEIGHT], Surface::Plain)
        .block([2.0, 7.0, INN_HEIGHT], [3.5, 8.5, INN_HEIGHT + 2.0], Surface::Plain);
    (1..=steps).map(f32::from).fold(hall, |inn, step| {
        let top = INN_HEIGHT * step / f32::from(steps);
        inn.block([-side - 2.2, 1.5 + 0.4 * step, 0.0], [-side, depth, top], Surface::Stairs)
    })
}

/// A swinging door that fills a doorway.
pub fn door() -> Shapes {
    let post = DOOR_WIDTH / 2.0;
    let mut door = Shapes::default().block([-post, 0.1, 0.0], [post, 0.15, DOOR_HEIGHT], Surface::Plain);
    door.is_door = true;
    door
}

pub fn tree() -> Shapes {
    Shapes::default().block([-0.3, -0.3, -1.0], [0.3, 0.3, 4.0], Surface::Plain).sphere(
        [0.0, 0.0, 5.2],
        2.0,
        Surface::Grass,
    )
}

pub fn boulder() -> Shapes {
    Shapes::default().sphere([0.0, 0.0, 0.5], 1.5, Surface::Rock)
}

pub fn pavement([west, south, east, north]: [f32; 4]) -> Shapes {
    Shapes::default().block([west, south, -0.5], [east, north, KERB], Surface::Pavement)
}

pub fn monument() -> Shapes {
    Shapes::default().block([-1.4, -1.4, 0.0], [1.4, 1.4, 1.5], Surface::Rock).sphere(
        [0.0, 0.0, 2.5],
        1.1,
        Surface::Rock,
    )
}

/// An arched deck that runs from west to east over the origin, with a parapet on each side.
pub fn bridge() -> Shapes {
    let deck = [(-12.0, 0.0), (-7.0, 1.1), (-2.5, 1.5), (2.5, 1.5), (7.0, 1.1), (12.0, 0.0)];
    deck.windows(2).fold(Shapes::default(), |bridge, ends| {
        let [(x0, z0), (x1, z1)] = [ends[0], ends[1]];
        let parapet = |y| [[x0, y, z0], [x1, y, z1], [x1, y, z1 + 1.0], [x0, y, z0 + 1.0]];
        bridge
            .face(&[[x0, -4.0, z0], [x1, -4.0, z1], [x1, 4.0, z1], [x0, 4.0, z0]], Surface::Tarmac)
            .face(&parapet(-4.0), Surface::Rock)
            .face(&parapet(4.0), Surface::Rock)
    })
}

/// A pier that runs south from the origin.
pub fn pier() -> Shapes {
    Shapes::default().block([-1.5, -24.0, -0.2], [1.5, 0.0, 0.1], Surface::Plain).block(
        [-6.0, -28.0, -0.2],
        [6.0, -24.0, 0.1],
        Surface::Plain,
    )
}

/// A sealed room that faces inwards, as the game's interiors do, with a counter and two pillars.
pub fn interior() -> Shapes {
    let floor = [[-8.0, -5.0], [8.0, -5.0], [8.0, 5.0], [-8.0, 5.0]];
    let at = |index: usize, z: f32| -> Position { [floor[index % 4][0], floor[index % 4][1], z] };
    let room = Shapes::default()
        .face(&[0, 1, 2, 3].map(|index| at(index, 0.0)), Surface::Plain)
        .face(&[3, 2, 1, 0].map(|index| at(index, 3.5)), Surface::Plain)
        .block([-6.0, 2.0, 0.0], [0.0, 3.0, 1.1], Surface::Plain)
        .block([3.0, -2.3, 0.0], [3.6, -1.7, 3.5], Surface::Plain)
        .block([3.0, 1.7, 0.0], [3.6, 2.3, 3.5], Surface::Plain);
    (0..4).fold(room, |room, side| {
        room.face(&[at(side, 0.0), at(side, 3.5), at(side + 1, 3.5), at(side + 1, 0.0)], Surface::Plain)
    })
}
