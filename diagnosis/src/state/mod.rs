//! The file in which `A3D_SaveWalkState` hands a running server's state to navbuild.
//!
//! It holds the rebaked tiles beside the objects that they were baked from. So navbuild answers as the server does
//! without the server's database and models. `docs/live-state.md` gives the layout.

mod read;
mod record;
mod write;

pub use read::State;
pub use write::write;

use a3dnav::Mesh;

/// What the first line starts with.
const SIGNATURE: &str = "{\"a3dnav_state\"";
const VERSION: u32 = 1;

/// Whether a text claims to be a saved state, damaged or not.
pub fn has_signature(text: &str) -> bool {
    text.trim_start().starts_with(SIGNATURE)
}

/// Tells one mesh from another.
fn fingerprint(mesh: &Mesh) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&mesh.to_bytes()))
}
