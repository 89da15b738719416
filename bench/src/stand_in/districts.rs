//! What each plot holds: sea bed, country or a city block.

use navbuild::town::builder::Surface;

use super::land::{self, PLOT, noise};
use super::models::{FENCE, Models};
use super::plot::Plot;

/// Half the width of a street, and where its pavement ends.
const STREET: [f32; 2] = [7.0, 11.0];
const KERB: f32 = 0.15;
/// Country roads run along every so many lines of the grid.
const PLOTS_BETWEEN_ROADS: i32 = 7;
const ROAD: f32 = 12.5;

pub fn build(plot: &mut Plot, models: &Models) {
    let (middle, nominal) = (plot.middle(), plot.index.map(|index| (index as f32 + 0.5) * PLOT));
    if land::inland(middle) < -PLOT {
        plot.pave(&[0.0, PLOT / 2.0, PLOT], |_, _| (Surface::Sand, 0.0));
    } else if land::out_of_town(nominal).0 < 0.0 {
        city(plot, models);
    } else {
        country(plot, models);
    }
    // As in the game, they hang in the sky, and nothing leads to them.
    if plot.chance(0.04) {
        let interior = plot.pick(&models.interiors);
        plot.builder.place(interior, [middle[0], middle[1], 1000.0], 0.0);
    }
}

fn country(plot: &mut Plot, models: &Models) {
    let middle @ [x, y] = plot.middle();
    let is_desert = x > -1100.0 && y > 600.0;
    let has_road = plot.index.map(|index| index % PLOTS_BETWEEN_ROADS == 0);
    let lines: [f32; 9] = std::array::from_fn(|line| line as f32 * ROAD);
    plot.pave(&lines, |place, [x, y, z]| {
        let surface = match noise([x, y], 160.0) {
            _ if z < 2.5 => Surface::Sand,
            _ if z > 260.0 => Surface::Rock,
            _ if (0..2).any(|axis| has_road[axis] && place[axis] < ROAD) => Surface::Tarmac,
            0.45.. => Surface::Dirt,
            _ if is_desert => Surface::Sand,
            _ => Surface::Grass,
        };
        (surface, 0.0)
    });
    let is_forest = !is_desert && noise(middle, 800.0) > 0.15;
    plot.scatter(&models.trees, if is_forest { 20.0 } else { 2.0 }, 4.0);
    plot.scatter(&models.rocks, if is_desert { 2.0 } else { 1.0 }, ROAD);

    if has_road[1] && plot.chance(0.3) {
        (1..6_u8).for_each(|piece| plot.stand(&models.fences, [f32::from(piece) * FENCE + 14.0, ROAD + 1.0], 0.0));
    }
    if has_road.contains(&true) && plot.chance(0.25) {
        plot.stand(&models.yards, [65.0, 65.0], 0.0);
        plot.scatter(&models.houses, 3.0, 22.0);
        plot.scatter(&models.clutter, 3.0, 22.0);
    }
}

fn city(plot: &mut Plot, models: &Models) {
    let [street, pavement] = STREET;
    let (is_park, is_suburb) = (plot.chance(0.1), noise(plot.middle(), 600.0) > 0.15);
    let lines = [0.0, street, pavement, 30.0, 50.0, 70.0, PLOT - pavement, PLOT - street, PLOT];
    plot.pave(&lines, |[x, y], _| match x.min(y).min(PLOT - x).min(PLOT - y) {
        inset if inset < street => (Surface::Tarmac, 0.0),
        inset if inset > pavement && (is_park || is_suburb) => (Surface::Grass, KERB),
        _ => (Surface::Pavement, KERB),
    });
    for along in [20.0, 50.0, 80.0] {
        let (near, far) = (street + 0.7, PLOT - street - 0.7);
        for (place, heading) in
            [([along, near], 180.0), ([near, along], 90.0), ([along, far], 0.0), ([far, along], 270.0)]
        {
            if plot.chance(0.8) {
                plot.stand(&models.lamps, place, heading);
            }
        }
    }
    plot.scatter(&models.clutter, 38.0, street + 1.0);
    plot.scatter(&models.trees, if is_park { 20.0 } else { 7.0 }, pavement);
    if is_park {
        return;
    }
    if is_suburb {
        for (y, heading) in [(25.0, 0.0), (75.0, 180.0)] {
            [24.0, 50.0, 76.0].into_iter().for_each(|x| plot.stand(&models.houses, [x, y], heading));
        }
        (0..6_u8).for_each(|piece| plot.stand(&models.fences, [f32::from(piece) * FENCE + 20.0, 50.0], 0.0));
        return;
    }
    for place in [[30.0, 30.0], [70.0, 30.0], [30.0, 70.0], [70.0, 70.0]] {
        let (kind, heading) = (if plot.chance(0.2) { &models.yards } else { &models.blocks }, plot.between(0.0, 4.0));
        plot.stand(kind, place, heading.floor() * 90.0);
    }
}
