//! Gives the floors in the user's volumes their areas.

use super::jobs::Job;
use super::raster::Raster;
use super::rules::Rules;
use super::squares::{STRIP, members};
use crate::geometry::{CELL, Rect, Xy, part_inside};

/// A floor is in a volume when its cell's centre is.
pub(super) fn mark(raster: &mut Raster, job: &Job<'_>, rules: &Rules) {
    let centre = |cell: Xy| job.coord.origin() + Xy::new(cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2);
    for (prism, area) in &job.volumes {
        let [low, high] = prism.marked_floors(rules.height.into());
        for strip in &mut raster.strips {
            let ends = [0, STRIP - 1].map(|index| centre(strip.slot.cell(index)));
            let within =
                prism.rect.meets(Rect::around(ends)).then(|| part_inside(&prism.outline, ends.map(Xy::real), 0.0));
            let Some([first, last]) = within.flatten().map(|part| part.map(|it| it * (STRIP - 1) as f64)) else {
                continue;
            };
            for index in members(strip.cells).filter(|&index| (first..=last).contains(&(index as f64))) {
                if (low..=high).contains(&strip.z[index].into()) {
                    strip.areas[index] = *area;
                }
            }
        }
    }
}
