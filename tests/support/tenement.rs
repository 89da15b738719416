//! A seeded block of flats, for crowds.

use glam::{DVec2, DVec3};

use super::{Rng, Scene, Site, Slab, at};

const STOREY: f64 = 3.0;
const HALF: DVec2 = DVec2::new(12.0, 8.0);
/// Half the thickness of a wall.
const WALL: f64 = 0.1;

/// Three storeys of small rooms and corridors in a yard, anywhere in the world. Its doors are from 1 to 1.8 m wide, and
/// some are missing. One flight of outside stairs leads to each upper storey.
pub fn tenement(seed: u64) -> Scene {
    let rng = &mut Rng::new(seed);
    let site = Site::random(rng);
    let mut slabs = Vec::new();
    for storey in 0..3 {
        let floor = f64::from(storey) * STOREY;
        if storey > 0 {
            slabs.push(Slab::between((-HALF).extend(floor - 0.2), HALF.extend(floor)));
            slabs.extend(flight(rng, if storey == 1 { 1.0 } else { -1.0 }, floor));
        }
        let [columns, rows] = [HALF.x, HALF.y].map(|half| partitions(rng, half));
        for (lines, crossing, is_turned) in [(&columns, &rows, false), (&rows, &columns, true)] {
            // The upper storeys have no outer walls, so that the stairs lead into some room.
            let lines = if storey == 0 { &lines[..] } else { &lines[1..lines.len() - 1] };
            for (&line, span) in lines.iter().flat_map(|line| crossing.windows(2).map(move |span| (line, span))) {
                let corner =
                    |across: f64, along: f64, z| if is_turned { at(along, across, z) } else { at(across, along, z) };
                let piece = |[from, to]: [f64; 2]| {
                    Slab::between(corner(line - WALL, from, floor), corner(line + WALL, to, floor + 2.8))
                };
                slabs.extend(wall(rng, [span[0] - WALL, span[1] + WALL]).into_iter().map(piece));
            }
        }
    }
    Scene::field(HALF.x + 7.0, HALF.y + 7.0).with(slabs).moved_to(site)
}

/// Where the walls stand across one axis, the outer ones included. Some are only a corridor apart.
fn partitions(rng: &mut Rng, half: f64) -> Vec<f64> {
    let mut lines = vec![-half];
    loop {
        let next = lines[lines.len() - 1] + if rng.chance(0.25) { rng.within(1.5..2.6) } else { rng.within(3.5..8.0) };
        if next > half - 3.0 {
            lines.push(half);
            return lines;
        }
        lines.push(next);
    }
}

/// The stretches of a wall that has a door, no door, or is missing.
fn wall(rng: &mut Rng, [from, to]: [f64; 2]) -> Vec<[f64; 2]> {
    let width = rng.within(1.0..1.8);
    if to - from < width + 1.0 {
        return Vec::new();
    } else if rng.chance(0.3) {
        return vec![[from, to]];
    }
    let jamb = rng.within(from + 0.3..to - width - 0.3);
    vec![[from, jamb], [jamb + width, to]]
}

/// Stairs along the north or south side, from the storey below `floor`, with a landing at each end.
fn flight(rng: &mut Rng, side: f64, floor: f64) -> Vec<Slab> {
    let (width, start) = (rng.within(1.2..2.4), rng.within(-8.0..0.0));
    let [inner, outer] = [HALF.y + 0.4, HALF.y + 0.4 + width].map(|y| side * y);
    let (foot, head): (DVec3, DVec3) = (at(start, inner, floor - STOREY), at(start + 6.0, outer, floor));
    let landing = |x: f64, z: f64| Slab::between(at(x, side * HALF.y, z - 0.2), at(x + 2.5, outer, z));
    Slab::stairs(foot, head, 15).chain([landing(start - 2.5, foot.z), landing(head.x, floor)]).collect()
}
