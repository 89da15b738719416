//! The profile and virtual world that a script passed to a query.

use std::sync::Arc;

use a3dnav::Profile;

/// A script's profile as it was at one call, with the virtual world of that call.
#[derive(Clone, Default)]
pub struct ProfileSnapshot {
    /// Shared with the script's profile until the script changes that, so that a route needs no copy of its own.
    pub shared: Arc<Profile>,
    pub world: i32,
}

impl ProfileSnapshot {
    /// Returns the library's form, in which the world is part of the profile.
    pub fn to_profile(&self) -> Profile {
        let mut profile = Profile::clone(&self.shared);
        profile.world = self.world;
        profile
    }
}
