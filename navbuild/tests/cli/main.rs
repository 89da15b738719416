//! Runs the built navbuild as its users do.

mod agents;
mod baking;
mod checking;
mod converting;
mod demo;
#[path = "../../../tests/support/detour.rs"]
mod detour;
mod drawing;
mod explaining;
mod formats;
mod game_folder;
mod inspecting;
#[cfg(unix)]
mod interruptions;
#[cfg(target_os = "linux")]
mod large_pictures;
#[cfg(unix)]
mod manual;
mod mapping;
mod moves;
mod mutations;
mod origin;
mod other_inputs;
mod plan;
mod querying;
mod refusals;
mod released_interface;
mod released_meshes;
mod saved_state;
mod sight;
mod test_folder;
mod viewing;
mod walkers;
