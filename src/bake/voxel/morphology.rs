//! Binary erosion and dilation of cells and squares, over the connections between spans. A neighbour with no connection
//! counts as absent.

use super::axis::Axis;
use super::connections::Connections;
use crate::bake::grid::{CellMask, SquareMask};

impl Connections {
    /// Updates each set of cells from the cells ahead and behind, along one axis and then along the other.
    #[inline]
    pub(super) fn apply_stencil(
        &mut self,
        cells: &mut [CellMask],
        change: impl Fn(CellMask, [CellMask; 2]) -> CellMask,
    ) {
        self.apply_along(Axis::Eastwards, cells, |cells, _| cells, &change);
        self.apply_along(Axis::Northwards, cells, |cells, _| cells, &change);
    }

    /// Keeps the squares that have all eight of their neighbours.
    pub(super) fn erode(&mut self, squares: &mut [SquareMask]) {
        self.apply_along(Axis::Eastwards, squares, SquareMask::along, SquareMask::between_east_and_west);
        self.apply_along(Axis::Northwards, squares, SquareMask::along, SquareMask::between_north_and_south);
    }

    /// Adds the squares that have any of their eight neighbours.
    pub(super) fn dilate(&mut self, squares: &mut [SquareMask]) {
        self.apply_along(Axis::Eastwards, squares, SquareMask::along, |own, [east, west]| {
            !(!own).between_east_and_west([!east, !west])
        });
        self.apply_along(Axis::Northwards, squares, SquareMask::along, |own, [north, south]| {
            !(!own).between_north_and_south([!north, !south])
        });
    }
}
