//! Runs the built navbuild as its users do.

mod baking;
mod demo;
mod drawing;
mod inspecting;
mod querying;
mod refusals;
mod workshop;
