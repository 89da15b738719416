//! City blocks, split again and again into lots, and what stands on each lot.

use navbuild::town::builder::Surface;

use super::lot::{Lot, Side};
use super::models::FOOTING;
use super::plan::Town;
use super::plot::Plot;
use super::streets;

const CANAL_WIDTH: f32 = 16.0;
const STOREY: f32 = 3.2;
/// As in the game, interiors hang in the sky, and nothing leads to them.
const INTERIOR_HEIGHT: f32 = 1000.0;

pub fn build(plot: &mut Plot, town: Town) {
    let block = streets::lay(plot);
    divide(plot, block, town);
    if plot.chance(0.1) {
        plot.stand(&plot.models.interiors, block.middle(), INTERIOR_HEIGHT, 0.0);
    }
}

/// Only the streets cross the water.
pub fn along_canal(plot: &mut Plot) {
    let mut block = streets::lay(plot);
    let bank = (block.size(0) - CANAL_WIDTH) / 2.0;
    for side in [Side::WEST, Side::EAST] {
        divide(plot, block.cut(side, bank), Town::Houses);
    }
}

fn divide(plot: &mut Plot, lot: Lot, town: Town) {
    let longest = match town {
        Town::Downtown => plot.between(28.0, 85.0),
        Town::Houses => plot.between(30.0, 55.0),
        Town::Works => plot.between(45.0, 110.0),
    };
    if lot.length() < longest {
        return fill(plot, lot, town);
    }
    let gap = if plot.chance(0.35) { plot.between(2.0, 7.0) } else { 0.0 };
    let [first, alley, second] = lot.split(plot.between(0.35, 0.65), gap);
    if gap > 0.0 {
        let surface = plot.pick(&[Surface::Tarmac, Surface::Dirt, Surface::Plain]);
        plot.pave(alley, surface, 0.0);
        plot.scatter(&plot.models.clutter, alley, 0.0, 2.0);
    }
    [first, second].into_iter().for_each(|part| divide(plot, part, town));
}

fn fill(plot: &mut Plot, lot: Lot, town: Town) {
    match (town, plot.between(0.0, 1.0)) {
        (Town::Downtown, ..0.45) | (Town::Works, ..0.2) => building(plot, lot),
        (Town::Downtown, ..0.62) | (Town::Works, ..0.35) => forecourt(plot, lot),
        (Town::Downtown, ..0.64) => car_park(plot, lot),
        (Town::Downtown, ..0.8) | (Town::Houses, ..0.15) => square(plot, lot),
        (Town::Downtown | Town::Works, _) => yard(plot, lot),
        (Town::Houses, _) => garden(plot, lot),
    }
}

/// Fills its lot, wall to wall with its neighbours. It may have tiers, a parapet and things on its roof.
fn building(plot: &mut Plot, lot: Lot) {
    let (mut roof, mut top) = (lot, 4.0 + plot.between(0.0, 6.0) * plot.between(0.0, 6.0));
    plot.building(roof, [FOOTING, top]);
    while roof.width() > 12.0 && plot.chance(0.45) {
        let bottom = top;
        (roof, top) = (roof.inset(plot.between(1.5, 5.0)), top + plot.between(2.5, 9.0));
        plot.building(roof, [bottom, top]);
    }
    if plot.chance(0.5) {
        plot.enclose(roof, [top - 1.0, top + 1.0], 0.0);
    }
    if plot.chance(0.7) {
        plot.scatter(&plot.models.clutter, roof.inset(3.0), top, 5.0);
    }
}

/// A building that stands back, behind an arcade or a lawn.
fn forecourt(plot: &mut Plot, mut lot: Lot) {
    let side = plot.pick(&Side::ALL);
    let mut court = lot.cut(side, lot.size(side.axis) * plot.between(0.2, 0.5));
    building(plot, lot);
    let surface = plot.pick(&[Surface::Grass, Surface::Pavement, Surface::Tarmac]);
    plot.pave(court, surface, 0.0);
    if plot.chance(0.5) {
        return plot.scatter(&plot.models.trees, court, 0.0, 8.0);
    }
    let arcade = court.cut(Side { is_high: !side.is_high, ..side }, court.size(side.axis).min(4.0));
    plot.building(arcade, [STOREY, STOREY + 0.4]);
    for bay in arcade.slices(1 - side.axis, 5.0) {
        plot.building(Lot::about(bay.middle(), [0.3; 2]), [FOOTING, STOREY]);
    }
}

/// Decks on columns, with a ramp up to each. These make the tiles with the most polygons.
fn car_park(plot: &mut Plot, lot: Lot) {
    plot.pave(lot, Surface::Tarmac, 0.0);
    let (mut deck, along) = (lot.inset(1.0), lot.long_axis());
    let ramps = [false, true].map(|is_high| deck.cut(Side { axis: 1 - along, is_high }, 3.0));
    let storeys = plot.pick(&[1, 2, 3_u8]);
    for storey in 1..=storeys {
        let (height, ramp) = (f32::from(storey) * STOREY, ramps[usize::from(storey % 2)]);
        plot.pave(deck, Surface::Tarmac, height);
        plot.slope(ramp, Surface::Tarmac, |place| {
            height - STOREY * (place[along] - ramp.min[along]) / ramp.size(along)
        });
    }
    for bay in deck.grid(8.0) {
        plot.building(Lot::about(bay.middle(), [0.3; 2]), [FOOTING, f32::from(storeys) * STOREY - 0.1]);
    }
}

/// Paving with beds, trees and benches.
fn square(plot: &mut Plot, lot: Lot) {
    let paving = plot.pick(&[Surface::Pavement, Surface::Plain]);
    plot.pave(lot, paving, 0.0);
    for bed in lot.grid(plot.between(14.0, 40.0)) {
        let (height, surface) =
            (plot.pick(&[0.1, 0.1, 0.8]), plot.pick(&[Surface::Grass, Surface::Grass, Surface::Dirt]));
        let radius = bed.width() * plot.between(0.15, 0.4);
        plot.bed(bed.middle(), radius, height, surface);
        plot.stand(&plot.models.trees, bed.middle(), 0.0, 0.0);
    }
    plot.scatter(&plot.models.clutter, lot, 0.0, 1.0);
}

/// Walled, and sometimes sealed, with a shed and crates.
fn yard(plot: &mut Plot, lot: Lot) {
    let surface = plot.pick(&[Surface::Tarmac, Surface::Dirt, Surface::Plain, Surface::Plain]);
    plot.pave(lot, surface, 0.0);
    plot.enclose(lot, [FOOTING, 2.8], 0.4);
    let shed = Lot::about(plot.anywhere(lot.inset(lot.width() / 3.0)), [0, 1].map(|axis| lot.size(axis) / 6.0));
    plot.building(shed, [FOOTING, 5.0]);
    plot.scatter(&plot.models.clutter, lot, 0.0, 1.5);
}

/// A house on a lawn, with a drive, and often a fence.
fn garden(plot: &mut Plot, lot: Lot) {
    let (side, mut lawn) = (plot.pick(&Side::ALL), lot);
    let [drive, ground] =
        [[Surface::Pavement, Surface::Tarmac, Surface::Plain], [Surface::Grass, Surface::Grass, Surface::Dirt]]
            .map(|surfaces| plot.pick(&surfaces));
    plot.pave(lawn.cut(side, 3.5), drive, 0.0);
    plot.pave(lawn, ground, 0.0);
    plot.stand(&plot.models.houses, lawn.middle(), 0.0, 90.0 * side.axis as f32);
    if plot.chance(0.65) {
        plot.enclose(lawn, [FOOTING, 1.6], 0.4);
    }
    plot.scatter(&plot.models.trees, lawn, 0.0, 2.0);
}
