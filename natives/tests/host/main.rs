//! Loads the built plugin as a server does, and calls it as a script does.

mod agents;
mod background;
mod beside;
mod cache;
mod callbacks;
mod conversion;
#[path = "../../../tests/support/detour.rs"]
mod detour;
mod explanations;
mod fields;
#[expect(dead_code, reason = "navbuild's tests use the rest")]
#[path = "../../../navbuild/tests/cli/formats.rs"]
mod formats;
mod graphs;
mod include;
mod lane;
mod lifecycle;
mod links;
mod loading;
mod memory;
mod mistakes;
mod mock;
mod moves;
mod obstacles;
mod paths;
mod preparation;
mod profiles;
mod queries;
mod rebakes;
mod released_interface;
mod released_mesh;
#[path = "../../../tests/support/samples.rs"]
mod samples;
mod saved_state;
mod settings;
mod sight;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod soak;
mod surroundings;
mod town;
mod tracking;
mod yard;
