//! Parks, the beach and the airfield: few polygons, behind long fences with few gates.

use navbuild::town::builder::Surface;

use super::land::{PLOT, Place, noise};
use super::lot::{Lot, Side};
use super::models::FOOTING;
use super::plan::district;
use super::plot::Plot;

/// Metres that a beach falls over its last plot, to below the sea.
const FORESHORE: f32 = 8.0;

/// Fences off the neighbouring land of other districts. Each side has a gate with this probability.
fn fence(plot: &mut Plot, height: f32, gates: f32) {
    for side in Side::ALL {
        let neighbour = district(side.across(plot.index));
        if neighbour.is_land() && neighbour != district(plot.index) {
            let gap = if plot.chance(gates) { plot.between(4.0, 12.0) } else { 0.0 };
            plot.wall(Lot::WHOLE, side, [FOOTING, height], gap);
        }
    }
}

/// Lays hummocks of up to `relief` metres, which die away at the plot's sides, on ground of this `height`.
fn roll(plot: &mut Plot, relief: f32, height: impl Fn(Place) -> f32, surface: impl Fn(Place) -> Surface) {
    let corner = plot.index.map(|index| index as f32 * PLOT);
    let hummock = |place @ [x, y]: Place| {
        let inland = (x.min(y).min(PLOT - x).min(PLOT - y) / 20.0).min(1.0);
        height(place) + relief * inland * noise([corner[0] + x, corner[1] + y], 27.0)
    };
    for cell in Lot::WHOLE.grid(10.0) {
        plot.slope(cell, surface(plot.on_map(cell.middle())), hummock);
    }
}

pub fn park(plot: &mut Plot) {
    let surface = |place| match noise(place, 45.0) {
        0.7.. => Surface::Sand,
        ..-0.65 => Surface::Dirt,
        _ => Surface::Grass,
    };
    roll(plot, 1.0, |_| 0.0, surface);
    plot.scatter(&plot.models.trees, Lot::WHOLE, 0.0, 1.2);
    plot.scatter(&plot.models.rocks, Lot::WHOLE.inset(10.0), 0.0, 0.05);
    fence(plot, 2.5, 0.85);
}

pub fn beach(plot: &mut Plot) {
    let [west, east] = [Side::WEST, Side::EAST].map(|side| f32::from(!district(side.across(plot.index)).is_land()));
    let fall = |[x, _]: Place| -FORESHORE * (west * (1.0 - x / PLOT).powi(4) + east * (x / PLOT).powi(4));
    roll(plot, 0.6, fall, |_| Surface::Sand);
    plot.scatter(&plot.models.trees, Lot::WHOLE.inset(30.0), 0.0, 0.3);
    fence(plot, 1.2, 0.7);
}

pub fn airfield(plot: &mut Plot) {
    let mut apron = Lot::WHOLE;
    if plot.index[1] % 3 == 0 {
        plot.pave(apron.cut(Side::SOUTH, 45.0), Surface::Tarmac, 0.0);
    }
    plot.pave(apron, Surface::Plain, 0.0);
    if plot.chance(0.2) {
        plot.building(apron.inset(20.0), [FOOTING, 12.0]);
    }
    plot.scatter(&plot.models.clutter, apron, 0.0, 0.3);
    fence(plot, 3.5, 0.5);
}
