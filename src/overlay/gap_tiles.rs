//! The tiles that are carved for the gaps beside avoided areas.
//!
//! There is no end to the sets of areas that walkers may avoid, so these tiles live in the mesh's cache of tables, and
//! share its limit. A query holds the tiles that it has entered, since the cache may drop them meanwhile.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::carve::{CarvedTile, carve_with_gaps};
use super::shapes::ShapeIndex;
use crate::member::ALL_WORLDS;
use crate::mesh::{Charge, Mesh, TileId};

/// About the bytes that the cache needs to keep track of one entry.
const ENTRY_BYTES: usize = 160;

/// One tile for one set of avoided areas, among one set of shapes.
#[derive(Debug)]
struct GapTile {
    /// `None` when no gap touches the tile.
    carved: Option<Box<CarvedTile>>,
    _charge: Charge,
}

impl GapTile {
    #[inline(never)]
    fn fetch(mesh: &Mesh, shapes: Option<&ShapeIndex>, world: i32, tile_id: TileId, avoided: u32) -> Arc<Self> {
        let coord = tile_id.coord();
        let near = shapes.and_then(|shapes| shapes.shapes_for(coord, world));
        let owner = if shapes.is_some_and(|shapes| shapes.has_own(coord, world)) { world } else { ALL_WORLDS };
        let ground = mesh.surface.stamp_within(coord.square().widened(1));
        let slot = [ground, tile_id.bits().into(), avoided.into(), owner.cast_unsigned().into()];
        let (slot, stamp) = (xxh3_64(bytemuck::must_cast_slice(&slot)), near.map_or(0, |near| near.stamp(mesh)));
        mesh.tables.get(slot, stamp, || {
            let carved = carve_with_gaps(mesh, tile_id, near.map_or(&[], |near| &near.shapes), avoided).map(Box::new);
            let charge = mesh.tables.account.open_charge();
            charge.add(ENTRY_BYTES + carved.as_ref().map_or(0, |carved| carved.memory()));
            Self { carved, _charge: charge }
        })
    }
}

/// The tiles that one walker on one view has entered.
///
/// A digital search tree, which grows through a shared reference. Each level branches on two more bits of the row and
/// of the column, so the tiles of one neighbourhood lie near the root.
#[derive(Debug, Default)]
pub(crate) struct GapTiles([Branch; 16]);

#[derive(Debug, Default)]
struct Branch {
    entry: OnceLock<(TileId, Arc<GapTile>)>,
    deeper: OnceLock<Box<GapTiles>>,
}

impl GapTiles {
    /// The tile with its shapes and gaps carved, unless it has no gap. Until [`GapTiles::clear`], only `tile_id` may
    /// differ from call to call.
    #[inline]
    pub(super) fn get(
        &self,
        mesh: &Mesh,
        shapes: Option<&ShapeIndex>,
        world: i32,
        tile_id: TileId,
        avoided: u32,
    ) -> Option<&CarvedTile> {
        let (mut level, mut coord) = (self, tile_id.coord());
        loop {
            let branch = &level.0[((coord.row & 3) * 4 + (coord.column & 3)) as usize];
            let entry = branch.entry.get_or_init(|| (tile_id, GapTile::fetch(mesh, shapes, world, tile_id, avoided)));
            if entry.0 == tile_id {
                return entry.1.carved.as_deref();
            }
            (level, coord.row, coord.column) =
                (branch.deeper.get_or_init(Box::default), coord.row >> 2, coord.column >> 2);
        }
    }

    /// Lets go of the tiles, and keeps the tree's memory for the next query.
    pub fn clear(&mut self) {
        for branch in &mut self.0 {
            if branch.entry.take().is_some() {
                branch.deeper.get_mut().into_iter().for_each(|deeper| deeper.clear());
            }
        }
    }
}
