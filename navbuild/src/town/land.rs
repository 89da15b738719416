//! The ground of the town: a plain with streets, a hill, a river and a shore.

use super::builder::{Position, Shapes, Surface};

/// The height of the plain above the sea.
pub const PLAIN: f32 = 2.5;
pub const RIVER_X: f32 = 20.0;
pub const HILL: [f32; 2] = [54.0, 28.0];
pub const HILL_HEIGHT: f32 = 8.0;
/// The west, south, east and north edges of the land.
pub const EDGES: [f32; 4] = [-72.0, -56.0, 80.0, 52.0];
const GRID: f32 = 2.0;
const BEACH_Y: f32 = -32.0;

/// Smoothstep, falling from 1 at a distance of 0 to 0 at `width`.
fn bump(distance: f32, width: f32) -> f32 {
    let nearness = (1.0 - distance.abs() / width).max(0.0);
    nearness * nearness * (3.0 - 2.0 * nearness)
}

pub fn height(x: f32, y: f32) -> f32 {
    let hill = HILL_HEIGHT * bump(libm::hypotf(x - HILL[0], y - HILL[1]), 23.0);
    let shore = 0.22 * (BEACH_Y - y).max(0.0);
    let river = 5.5 * bump(x - RIVER_X, 10.0);
    PLAIN + hill - libm::hypotf(shore, river)
}

/// The position of a grid vertex. The grid is warped, so that the river and the coast wind while the borders between
/// surfaces still follow grid lines.
fn corner(x: f32, y: f32) -> Position {
    let winding = 3.0 * libm::sinf(y / 11.0) * (1.0 - bump(y, 24.0)) * bump((x - RIVER_X).abs().max(10.0) - 10.0, 10.0);
    let bays = 3.0 * libm::sinf(x / 13.0) * bump((y - BEACH_Y).max(0.0), 10.0);
    [x + winding, y + bays, height(x, y)]
}

fn surface(x: f32, y: f32) -> Surface {
    if y < BEACH_Y || (x - RIVER_X).abs() < 8.0 {
        Surface::Sand
    } else if y.abs() < 4.0 || ((x + 28.0).abs() < 4.0 && y > 0.0) {
        Surface::Tarmac
    } else {
        Surface::Grass
    }
}

pub fn shapes() -> Shapes {
    let steps = |from: f32, to: f32| (0..((to - from) / GRID) as u16).map(move |step| from + GRID * f32::from(step));
    let [west, south, east, north] = EDGES;
    let squares = steps(west, east).flat_map(|x| steps(south, north).map(move |y| (x, y)));
    squares.fold(Shapes::default(), |land, (x, y)| {
        let corners = [corner(x, y), corner(x + GRID, y), corner(x + GRID, y + GRID), corner(x, y + GRID)];
        land.face(&corners, surface(x + GRID / 2.0, y + GRID / 2.0))
    })
}
