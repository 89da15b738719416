//! What obstacles cost: to edit, and to have about the map. Detour has no counterpart, so the peer is our bare mesh.

use std::sync::Arc;
use std::time::Instant;

use a3dnav::{Mesh, Point, Shape};
use anyhow::{Context, Result};

use crate::measure::{Question, Timing, paths, time};
use crate::ours::Ours;
use crate::report::{Table, microseconds};
use crate::workload::{SHORT, Workload};

const OBSTACLES: usize = 1000;
/// Metres between the queries, which are west of the scene's middle, and the obstacles, which are east of it.
const APART: f32 = 100.0;

/// Each number gives another heading.
pub fn gate(centre: Point, number: usize) -> Shape {
    Shape::Box { centre, size: [4.0, 0.2, 2.5], heading: number as f32 * 37.0 }
}

/// Prints nothing for a scene too small to keep obstacles and queries apart.
pub fn measure(mesh: &Arc<Mesh>, workload: &Workload, queries: usize, rounds: usize) -> Result<()> {
    let (mut crowded, mut bare) = (Ours::new(mesh), Ours::new(mesh));
    let mut spots = workload.spots(4 * OBSTACLES, &mut crowded, &mut bare);
    let mut walks = workload.walks(&SHORT, 2 * queries, &mut crowded, &mut bare);
    let middle = spots.iter().map(|spot| spot.x).sum::<f32>() / spots.len() as f32;
    let eastern: Vec<_> = spots.iter().copied().filter(|spot| spot.x > middle + APART / 2.0).take(OBSTACLES).collect();
    let is_western = |spot: &Point| spot.x < middle - APART / 2.0;
    spots.retain(is_western);
    walks.retain(|pair| pair.iter().all(is_western));
    if eastern.len() < OBSTACLES || spots.is_empty() || walks.is_empty() {
        return Ok(());
    }
    for (index, centre) in eastern.into_iter().enumerate() {
        crowded.overlay.add_obstacle(gate(centre, index), 0)?;
    }
    crowded.prepare();
    let mut table = Table::of_timings("a3dnav alone", ["With 1,000 obstacles elsewhere", "With none"]);
    for (name, questions) in [
        ("Nearest point", spots.iter().copied().map(Question::Nearest).collect()),
        ("Random point", spots.iter().zip(0..).map(|(&centre, seed)| Question::Random(centre, seed)).collect()),
        ("Ray", walks.iter().copied().map(Question::Ray).collect()),
        ("Path", paths(&walks)),
    ] {
        table.timings(name, time(&questions, [&mut crowded, &mut bare], rounds));
    }

    let names = ["Create a gate", "Switch it off", "Switch it on", "Destroy it"];
    let mut seconds = names.map(|_| vec![f64::INFINITY; walks.len()]);
    for (index, &[from, to]) in (0..rounds).flat_map(|_| walks.iter().enumerate()) {
        let centre = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y), from.z.midpoint(to.z));
        let (mut laps, mut last) = (seconds.iter_mut(), Instant::now());
        let mut lap = || {
            let fastest = &mut laps.next().context("an edit has no name")?[index];
            *fastest = fastest.min(last.elapsed().as_secs_f64());
            last = Instant::now();
            anyhow::Ok(())
        };
        let id = crowded.overlay.add_obstacle(gate(centre, index), 0)?;
        lap()?;
        for is_on in [false, true] {
            crowded.overlay.set_enabled(id, is_on)?;
            lap()?;
        }
        crowded.overlay.remove(id)?;
        lap()?;
    }
    let mut table = Table::new(&["Edit", "Median, µs", "99th percentile", "Worst"]);
    names.into_iter().zip(seconds).for_each(|(name, seconds)| table.row(name, &microseconds(Timing::of(seconds))));
    Ok(())
}
