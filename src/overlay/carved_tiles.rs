//! The carved copies of tiles: those with shapes cut in, and those with the gaps beside avoided areas too.
//!
//! There is no end to the virtual worlds, or to the sets of areas that walkers may avoid. So carved tiles live in the
//! mesh's cache of tables, and share its limit. A query holds the tiles that it has entered, since the cache may drop
//! them meanwhile.

use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::carve::{CarvedTile, carve};
use super::shapes::ShapeIndex;
use crate::member::ALL_WORLDS;
use crate::mesh::{Charge, Mesh, TileId};

/// About the bytes that the cache needs to keep track of one entry.
const ENTRY_BYTES: usize = 160;

/// The result of carving one tile among one set of shapes, for one set of avoided areas.
#[derive(Debug)]
struct Carving {
    /// `None` when [`carve`] has found nothing to cut.
    tile: Option<Box<CarvedTile>>,
    _charge: Charge,
}

impl Carving {
    /// `None` when there is neither a shape near the tile nor an avoided area.
    #[inline(never)]
    fn fetch(mesh: &Mesh, shapes: Option<&ShapeIndex>, world: i32, tile_id: TileId, avoided: u32) -> Option<Arc<Self>> {
        let lists = shapes.into_iter().flat_map(|shapes| shapes.near(tile_id.coord(), world));
        // Worlds that have no shape of their own here share a slot.
        let (mut stamp, mut ground, mut owner) = (0, tile_id.coord().square().widened(1), None);
        for list in lists.clone() {
            (stamp, ground) = (stamp ^ list.hash, ground.union(list.ground));
            owner = owner.filter(|_| list.world == ALL_WORLDS).or(Some(list));
        }
        if owner.is_none() && avoided == 0 {
            return None;
        }
        let world = owner.map_or(ALL_WORLDS, |list| list.world).cast_unsigned();
        let slot = [mesh.surface.stamp_within(ground), tile_id.bits().into(), avoided.into(), world.into()];
        let slot = xxh3_64(bytemuck::must_cast_slice(&slot));
        Some(mesh.tables.get(slot, stamp, || {
            owner.inspect(|list| list.lease.cover(&mesh.tables, slot));
            let mut shapes: Vec<_> = lists.flat_map(|list| list.enabled.iter().map(Arc::as_ref)).collect();
            shapes.sort_by_key(|shape| shape.id);
            let (tile, charge) =
                (carve(mesh, tile_id, &shapes, avoided).map(Box::new), mesh.tables.account.open_charge());
            charge.add(ENTRY_BYTES + tile.as_ref().map_or(0, |tile| tile.memory()));
            Self { tile, _charge: charge }
        }))
    }
}

/// The tiles that one walker on one view has entered.
///
/// A digital search tree, which grows through a shared reference. Each level branches on two more bits of the row and
/// of the column, so the tiles of one neighbourhood lie near the root.
#[derive(Debug, Default)]
pub(crate) struct CarvedTiles {
    entry: OnceLock<(TileId, Option<Arc<Carving>>)>,
    branches: OnceLock<Box<[Self; 16]>>,
}

impl CarvedTiles {
    /// The tile with its shapes and gaps carved, unless it has none. Until [`CarvedTiles::clear`], only `tile_id` may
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
        let fetch = |avoided| Carving::fetch(mesh, shapes, world, tile_id, avoided).filter(|it| it.tile.is_some());
        // A tile with no gap is shared with the walkers who avoid nothing.
        let fetch = || (avoided != 0).then(|| fetch(avoided)).flatten().or_else(|| fetch(0));
        let (mut node, mut coord) = (self, tile_id.coord());
        loop {
            let (id, carving) = node.entry.get_or_init(|| (tile_id, fetch()));
            if *id == tile_id {
                return carving.as_ref()?.tile.as_deref();
            }
            node = &node.branches.get_or_init(Box::default)[((coord.row & 3) * 4 + (coord.column & 3)) as usize];
            (coord.row, coord.column) = (coord.row >> 2, coord.column >> 2);
        }
    }

    /// Lets go of the tiles, and keeps the tree's memory for the next query.
    #[inline]
    pub fn clear(&mut self) {
        if self.entry.take().is_some() {
            self.clear_branches();
        }
    }

    fn clear_branches(&mut self) {
        self.branches.get_mut().into_iter().flat_map(|branches| branches.iter_mut()).for_each(Self::clear);
    }
}
