//! Stamps of the obstacles, volumes and links near each sector.
//!
//! A stamp is the XOR of a hash of each enabled member (Zobrist hashing). So an edit updates it in constant time, and
//! undoing the edit gives the old stamp back, and with it the old tables.

use rpds::RedBlackTreeMapSync;

use super::sector::{SECTORS_IN_CLUSTER, SectorCoord};
use crate::geometry::{Rect, TILE, Xy};

/// The stamps of one cluster in one virtual world. Zero stands for no members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClusterStamps {
    /// For each sector, the stamp of the members that may change its polygons or exits.
    pub near: [u64; SECTORS_IN_CLUSTER],
    /// The same, and also of those that may only move the place where a walker stands to take a link.
    pub far: [u64; SECTORS_IN_CLUSTER],
    /// The stamp of the members that are so large that their effect depends on tiles beyond a sector's neighbours.
    pub large: u64,
}

impl ClusterStamps {
    /// The stamps of the members of both.
    pub fn joined(self, other: Self) -> Self {
        let [near, far] = [[self.near, other.near], [self.far, other.far]]
            .map(|[a, b]| std::array::from_fn(|index| a[index] ^ b[index]));
        Self { near, far, large: self.large ^ other.large }
    }
}

/// A clone is a snapshot that shares all storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemberStamps(RedBlackTreeMapSync<(Xy, i32), ClusterStamps>);

impl MemberStamps {
    /// Adds a member that is not counted, or removes one that is. The member reads the ground in `rect`, and counts
    /// in the near and the far stamps of the sectors within those two margins of it.
    pub fn toggle(&mut self, world: i32, rect: Rect, [near, far]: [i32; 2], hash: u64) {
        let extent = rect.max - rect.min;
        let is_large = extent.x.max(extent.y) + far > TILE;
        for sector in SectorCoord::meeting(rect.widened(far)) {
            let key = (sector.cluster(), world);
            if !self.0.contains_key(&key) {
                self.0.insert_mut(key, ClusterStamps::default());
            }
            let Some(stamps) = self.0.get_mut(&key) else { continue };
            stamps.far[sector.index()] ^= hash;
            stamps.near[sector.index()] ^= if sector.square().meets(rect.widened(near)) { hash } else { 0 };
            stamps.large ^= if is_large { hash.rotate_left(sector.index() as u32) } else { 0 };
            if *stamps == ClusterStamps::default() {
                self.0.remove_mut(&key);
            }
        }
    }

    /// The stamps of the members that belong to exactly this world, which may be [`ALL_WORLDS`](crate::ALL_WORLDS).
    pub fn get(&self, cluster: Xy, world: i32) -> Option<&ClusterStamps> {
        self.0.get(&(cluster, world))
    }
}
