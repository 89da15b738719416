//! The search tables of the default profile, which are built before a mesh is put in use.

use a3dnav::{Mesh, Profile, Scratch};

use crate::cancellation::Cancellation;

/// How many profiles' tables fit within `limit`, if each has `profile_bytes`. A third is left spare, because area costs
/// make tables larger, and obstacles and virtual worlds add more.
pub fn profiles_that_fit(profile_bytes: usize, limit: usize) -> usize {
    limit / 3 * 2 / profile_bytes.max(1)
}

/// Builds the tables that the mesh lacks. Stops once they have grown too much to be kept within `limit`.
pub fn prepare_default_profile(mesh: &Mesh, limit: usize, cancellation: &Cancellation) {
    let (mut profile, before) = (Profile::default(), mesh.table_bytes());
    profile.radius = profile.radius.min(mesh.settings().max_radius);
    let fits = || profiles_that_fit(mesh.table_bytes().saturating_sub(before), limit) > 0;
    if let Ok(mut query) = mesh.query(&profile, &mut Scratch::new()) {
        query.prepare_while(|| fits() && !cancellation.is_cancelled());
    }
}
