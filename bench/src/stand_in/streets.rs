//! Roads with their pavements and lamps, round a plot or over the water.

use navbuild::town::builder::Surface;

use super::lot::{Lot, Side};
use super::models::FOOTING;
use super::plan::has_street;
use super::plot::Plot;

/// Half the width of a road.
const ROAD: f32 = 5.0;
const PAVEMENT: f32 = 3.5;
const KERB: f32 = 0.15;
const METRES_BETWEEN_LAMPS: f32 = 45.0;

/// Lays the plot's half of each street round it, and returns what is left.
pub fn lay(plot: &mut Plot) -> Lot {
    let (mut block, sides) = (Lot::WHOLE, Side::ALL.map(|side| has_street(plot.index, side).then_some(side)));
    for side in sides.into_iter().flatten() {
        plot.pave(block.cut(side, ROAD), Surface::Tarmac, -KERB);
    }
    for side in sides.into_iter().flatten() {
        pavement(plot, block.cut(side, PAVEMENT));
    }
    block
}

fn pavement(plot: &mut Plot, strip: Lot) {
    let surface = plot.pick(&[Surface::Pavement, Surface::Plain]);
    plot.pave(strip, surface, 0.0);
    for stretch in strip.slices(strip.long_axis(), METRES_BETWEEN_LAMPS) {
        let place = plot.anywhere(stretch.inset(0.6));
        plot.stand(&plot.models.lamps, place, 0.0, 90.0 * strip.long_axis() as f32);
    }
    plot.scatter(&plot.models.clutter, strip, 0.0, 0.6);
}

pub fn bridge(plot: &mut Plot) {
    let deck = Lot::about(Lot::WHOLE.middle(), [Lot::WHOLE.size(0) / 2.0, ROAD + PAVEMENT]);
    let mut road = deck;
    for side in [Side::SOUTH, Side::NORTH] {
        pavement(plot, road.cut(side, PAVEMENT));
        plot.wall(deck, side, [FOOTING, 1.1], 0.0);
    }
    plot.pave(road, Surface::Tarmac, -KERB);
}
