//! A generated stand-in for a real city, whose own collision cannot be shipped.
//!
//! Islands of dense blocks, houses, works, parks, a beach and an airfield are joined by a few bridges. The middle
//! quarter of the map has the size of Vice City, and its densities are tuned until both sides make about as many
//! polygons of it, and take about as long over its paths. The rest mirrors that quarter, out to the size of San Andreas.
//! Figures compare only for as long as the generator is left alone.

mod blocks;
mod flyovers;
mod land;
mod lot;
mod models;
mod open_ground;
mod plan;
mod plot;
mod streets;

use std::path::Path;

use anyhow::{Context, Result};
use navbuild::town::builder::WorldBuilder;

use self::land::PLOT;
use self::models::Models;
use self::plan::District;
use self::plot::Plot;

/// The share of the map that is the size of the real city.
pub const CITY_SHARE: f32 = 0.25;
/// Plots along each side of the whole map.
const SIDE: f32 = 60.0;
/// Past the game's road blocks, which a bake leaves out.
const FIRST_MODEL_ID: u16 = 5000;

/// Writes a `world.db` of a square in the middle that has about this share of the map, from over 0 to 1.
pub fn save(share: f32, file: &Path) -> Result<()> {
    let plots = (SIDE * share.sqrt()).round().max(2.0) as i32;
    let indices = -plots / 2..plots - plots / 2;

    let mut builder = WorldBuilder::numbered_from(FIRST_MODEL_ID);
    let models = Models::define(&mut builder);
    for index in indices.clone().flat_map(|row| indices.clone().map(move |column| [column, row])) {
        let mut plot = Plot::new(&mut builder, &models, index);
        match plan::district(index) {
            District::Water => continue,
            District::Bridge => streets::bridge(&mut plot),
            District::Park => open_ground::park(&mut plot),
            District::Beach => open_ground::beach(&mut plot),
            District::Airfield => open_ground::airfield(&mut plot),
            District::Canal => blocks::along_canal(&mut plot),
            District::Town(kind) => blocks::build(&mut plot, kind),
        }
        plot.finish();
    }
    flyovers::build(&mut builder, |index| index.iter().all(|index| indices.contains(index)));
    let shore = (SIDE / 2.0 + 3.0) * PLOT;
    builder.add_water([-shore, -shore, shore, shore]);

    let mut bytes = Vec::new();
    builder.finish().write(&mut bytes)?;
    std::fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
