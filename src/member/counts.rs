//! Counts of enabled members by virtual world.

use rpds::RedBlackTreeMapSync;

use super::id::ALL_WORLDS;

/// A count for each virtual world. A clone shares the storage.
#[derive(Clone, Debug, Default)]
pub(crate) struct WorldCounts(RedBlackTreeMapSync<i32, u32>);

impl WorldCounts {
    /// Whether the world has a member, either its own or one of [`ALL_WORLDS`].
    pub fn any_in(&self, world: i32) -> bool {
        self.0.contains_key(&ALL_WORLDS) || self.0.contains_key(&world)
    }

    /// Counts a member that has just been enabled or disabled.
    pub fn record(&mut self, world: i32, is_enabled: bool) {
        let count = self.0.get(&world).copied().unwrap_or(0);
        match if is_enabled { count + 1 } else { count - 1 } {
            0 => _ = self.0.remove_mut(&world),
            count => self.0.insert_mut(world, count),
        }
    }
}
