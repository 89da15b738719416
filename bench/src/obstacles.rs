//! What obstacles cost: to edit, and to have about the map. Detour has no counterpart, so the peer is our bare mesh.

use std::hint::black_box;
use std::time::Instant;

use a3dnav::{Point, Shape};
use anyhow::{Context, Result, ensure};

use crate::contender::Contender;
use crate::measure::{Timing, time_kinds};
use crate::ours::Ours;
use crate::scene::Scene;
use crate::workload::Workload;

const OBSTACLES: usize = 1000;
/// Metres between the queries, which are west of the scene's middle, and the obstacles, which are east of it.
const APART: f32 = 100.0;

pub struct Costs {
    /// Each edit with the median and 99th percentile of its seconds.
    pub edits: Vec<(&'static str, [f64; 2])>,
    /// With the obstacles elsewhere, and with none.
    pub queries: Vec<Timing>,
}

fn gate(centre: Point, heading: f32) -> Shape {
    Shape::Box { centre, size: [4.0, 0.2, 2.5], heading }
}

pub fn measure(scene: &Scene, queries: usize, rounds: usize, seed: u64) -> Result<Costs> {
    let (mut crowded, mut bare) = (Ours::bake(scene)?, Ours::bake(scene)?);
    let Workload { mut spots, mut walks, mut cut_off } =
        Workload::draw(scene, &mut crowded, &mut bare, 4 * queries.max(OBSTACLES), seed)?;
    let middle = spots.iter().map(|spot| spot.x).sum::<f32>() / spots.len() as f32;
    let eastern: Vec<Point> =
        spots.iter().copied().filter(|spot| spot.x > middle + APART / 2.0).take(OBSTACLES).collect();
    ensure!(eastern.len() == OBSTACLES, "it is too small to keep obstacles and queries {APART} m apart");
    for (centre, turn) in eastern.into_iter().zip(0..) {
        crowded.overlay.add_obstacle(gate(centre, turn as f32 * 37.0), 0)?;
    }
    let is_western = |spot: &Point| spot.x < middle - APART / 2.0;
    spots.retain(is_western);
    [&mut walks, &mut cut_off].into_iter().for_each(|pairs| pairs.retain(|pair| pair.iter().all(is_western)));
    let workload = Workload { spots, walks, cut_off };
    let queries = time_kinds(&workload, &mut crowded, &mut bare, rounds);

    let names = [
        "Create a gate",
        "The first path past it, which carves its tile",
        "Switch it off",
        "Switch it on",
        "The next path past it",
        "Destroy it",
    ];
    let mut seconds = names.map(|_| vec![f64::INFINITY; workload.walks.len()]);
    for (index, &[from, to]) in (0..rounds).flat_map(|_| workload.walks.iter().enumerate()) {
        let centre = Point::new(from.x.midpoint(to.x), from.y.midpoint(to.y), from.z.midpoint(to.z));
        let (mut laps, mut last) = (seconds.iter_mut(), Instant::now());
        let mut lap = || {
            let fastest = &mut laps.next().context("an edit has no name")?[index];
            *fastest = fastest.min(last.elapsed().as_secs_f64());
            last = Instant::now();
            anyhow::Ok(())
        };
        let id = crowded.overlay.add_obstacle(gate(centre, index as f32 * 37.0), 0)?;
        lap()?;
        black_box(crowded.path(from, to));
        lap()?;
        for is_on in [false, true] {
            crowded.overlay.set_enabled(id, is_on)?;
            lap()?;
        }
        black_box(crowded.path(from, to));
        lap()?;
        crowded.overlay.remove(id)?;
        lap()?;
    }
    let summary = seconds.map(|mut seconds| {
        seconds.sort_by(f64::total_cmp);
        [50, 99].map(|percent| crate::measure::percentile(&seconds, percent))
    });
    Ok(Costs { edits: names.into_iter().zip(summary).collect(), queries })
}
