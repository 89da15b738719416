//! Sets the area of the spans inside the user's volumes. Recast's counterpart is `rcMarkConvexPolyArea`.

use super::heightfield::Heightfield;
use crate::bake::config::Config;
use crate::bake::grid::{STRIP_CELLS, cell_indices};
use crate::bake::tile_input::TileInput;
use crate::geometry::{CELL, Rect, Xy, part_inside};

/// Marks each span whose cell has its centre in a volume, and whose height is in the volume's range.
pub(crate) fn mark_volumes(heightfield: &mut Heightfield, input: &TileInput<'_>, config: &Config) {
    let centre = |cell: Xy| input.coord.origin() + Xy::new(cell.x * CELL + CELL / 2, cell.y * CELL + CELL / 2);
    for (prism, area) in &input.volumes {
        let [low, high] = prism.marked_floors(config.walkable_height.into());
        for strip in &mut heightfield.strips {
            let ends = [0, STRIP_CELLS - 1].map(|index| centre(strip.slot.cell(index)));
            let within =
                prism.rect.meets(Rect::around(ends)).then(|| part_inside(&prism.outline, ends.map(Xy::real), 0.0));
            let Some([first, last]) = within.flatten().map(|part| part.map(|it| it * (STRIP_CELLS - 1) as f64)) else {
                continue;
            };
            for index in cell_indices(strip.cells).filter(|&index| (first..=last).contains(&(index as f64))) {
                if (low..=high).contains(&strip.z[index].into()) {
                    strip.areas[index] = *area;
                }
            }
        }
    }
}
