//! A generated stand-in for San Andreas, whose own collision cannot be shipped.
//!
//! It is 6 km square, with hills, a mountain, forests, three cities with flyovers, two rivers with six bridges, and
//! interiors in the sky. Its densities are tuned so that Recast, without areas, makes about what is published for the
//! real map: 20,695 tiles, 288,276 polygons and 60 MB. Figures compare only for as long as it is left alone.

mod districts;
mod land;
mod models;
mod plot;
mod spans;

use std::path::Path;

use anyhow::{Context, Result};
use navbuild::town::builder::WorldBuilder;

use self::land::{HALF, PLOT, Place};
use self::models::Models;
use self::plot::Plot;

/// Past the game's road blocks, which a bake leaves out.
const FIRST_MODEL_ID: u16 = 5000;
/// The point that a part of the map shrinks to: a city's corner, so that a part has both streets and country.
const ANCHOR: Place = [700.0, -900.0];

/// Writes a `world.db` of a square that has about this share of the map's ground, from over 0 to 1.
pub fn save(share: f32, file: &Path) -> Result<()> {
    let plots = (2.0 * HALF / PLOT * share.sqrt()).round().max(2.0);
    let first = ANCHOR.map(|anchor| (anchor / PLOT - plots / 2.0).round().clamp(-HALF / PLOT, HALF / PLOT - plots));

    let mut builder = WorldBuilder::numbered_from(FIRST_MODEL_ID);
    let models = Models::define(&mut builder);
    let [columns, rows] = first.map(|first| first as i32..(first + plots) as i32);
    for index in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
        districts::build(&mut Plot::new(&mut builder, index), &models);
    }
    spans::build(&mut builder, |place| (0..2).all(|axis| (0.0..plots).contains(&(place[axis] / PLOT - first[axis]))));
    builder.add_water([-HALF, -HALF, HALF, HALF]);

    let mut bytes = Vec::new();
    builder.finish().write(&mut bytes)?;
    std::fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
