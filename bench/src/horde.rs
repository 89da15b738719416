//! A horde after many targets: one field and a step each, beside a search each with Detour.

use std::hint::black_box;
use std::sync::Arc;

use a3dnav::{Field, Mesh, Point, Scratch};
use anyhow::Result;

use crate::contender::{Contender, plan_distance};
use crate::measure::{Timing, fastest};
use crate::ours::Ours;
use crate::report::Table;
use crate::scene::Scene;
use crate::workload::{MIDDLING, Workload};

const WALKERS: usize = 300;
const TARGETS: usize = 50;
/// They are strewn over a square of this many metres, at each of so many sites.
const SIDE: f32 = 200.0;
const SITES: usize = 5;
/// The plugin's defaults, in metres.
const RANGE: f32 = 100.0;
const STRIDE: f32 = 10.0;

/// Prints the median of the sites, or nothing for a scene too small to hold a horde.
pub fn measure(
    scene: &Scene,
    mesh: &Arc<Mesh>,
    workload: &Workload,
    peer: &mut dyn Contender,
    rounds: usize,
) -> Result<()> {
    let (mut ours, scratch, mut sites) = (Ours::new(mesh), &mut Scratch::new(), Vec::new());
    for [centre, _] in workload.walks(&MIDDLING, SITES, &mut ours, peer) {
        let [x, y] = [centre.x, centre.y].map(|middle| middle - SIDE / 2.0);
        let mut spots = Workload::new(&scene.world, Some([x, y, x + SIDE, y + SIDE]), 1)?.spots(2000, &mut ours, peer);
        // A target that is cut off would cost Detour all of its nodes.
        spots.retain(|&spot| ours.query().reachable(centre, spot) == Ok(true) && peer.path(centre, spot).is_some());
        let Some((targets, walkers)) = spots.get(..TARGETS + WALKERS).map(|spots| spots.split_at(TARGETS)) else {
            continue;
        };
        let mut search = || Ok(Field::new(&ours.overlay, &ours.profile, targets, RANGE, scratch)?);
        let (searching, field) = (fastest(rounds, &mut search)?, search()?);
        let stepping = fastest(rounds, || {
            walkers.iter().try_for_each(|&walker| Ok(_ = black_box(field.step(walker, STRIDE, scratch)?)))
        })?;
        let mut with_detour = |is_pruned, rounds| {
            fastest(rounds, || Ok(walkers.iter().map(|&from| nearest(peer, from, targets, is_pruned)).sum::<f32>()))
        };
        sites.push([searching, stepping, with_detour(false, 1)?, with_detour(true, rounds)?]);
    }
    if sites.is_empty() {
        return Ok(());
    }
    let [searching, stepping, to_each, pruned] =
        [0, 1, 2, 3].map(|part| Timing::of(sites.iter().map(|site| site[part]).collect()).median * 1e3);
    let mut table = Table::new(&["300 walkers after 50 targets", "a3dnav, ms", "Detour, ms", "Ratio"]);
    table.pair("A round, beside a path to each target", [searching + stepping, to_each]);
    table.pair("A round, beside paths to only those that could be nearest", [searching + stepping, pruned]);
    table.pair("Its steps, which are all that the server's thread does, beside the latter", [stepping, pruned]);
    Ok(())
}

/// The length of the walk to the nearest target. Pruning skips those that are farther in a straight line than that.
fn nearest(peer: &mut dyn Contender, from: Point, targets: &[Point], is_pruned: bool) -> f32 {
    let mut left: Vec<_> = targets.iter().map(|&target| (plan_distance(from, target), target)).collect();
    let mut best = f32::INFINITY;
    while let Some(index) = (0..left.len()).min_by(|&a, &b| left[a].0.total_cmp(&left[b].0)) {
        let (straight, target) = left.swap_remove(index);
        if is_pruned && straight >= best {
            break;
        }
        best = best.min(peer.path(from, target).unwrap_or(best));
    }
    best
}
