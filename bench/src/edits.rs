//! The first path after one obstacle is made, moved or switched, with nothing prepared since.

use std::sync::Arc;

use a3dnav::{Mesh, Point};
use anyhow::Result;

use crate::Options;
use crate::contender::Contender;
use crate::measure::{Timing, once};
use crate::obstacles::gate;
use crate::ours::{Ours, VALID, allow_moves};
use crate::places::Places;
use crate::report::{Table, microseconds};
use crate::targets;

const EDITS: [&str; 4] = ["made", "moved", "switched off", "switched on"];
/// The most walks of each length.
const WALKS: usize = 50;

/// `unit` is D, in seconds.
pub fn measure(mesh: &Arc<Mesh>, places: &Places, unit: f64, options: &Options) -> Result<()> {
    let mut table = Table::new(&["The first path after a gate on it is", "Median, µs", "99th", "Worst", "Worst, in D"]);
    let series = [("near", &places.near), ("far", &places.far)];
    for ((length, walks), has_moves) in [false, true].into_iter().flat_map(|moves| series.map(|it| (it, moves))) {
        let (ours, walker) = (&mut Ours::new(mesh), if has_moves { ", with all moves" } else { "" });
        if has_moves {
            allow_moves(&mut ours.profile);
            ours.prepare();
        }
        let mut fastest = Vec::new();
        for &walk @ [from, to] in walks.iter().take(WALKS) {
            let Some(centre) = halfway(ours.query().path(from, to).expect(VALID).points) else { continue };
            let mut seconds = [f64::INFINITY; EDITS.len()];
            for round in 0..options.rounds.get() {
                let again = edit_in_turn(ours, walk, centre, round)?;
                seconds = std::array::from_fn(|edit| seconds[edit].min(again[edit]));
            }
            fastest.push(seconds);
        }
        for (index, edit) in EDITS.iter().enumerate().filter(|_| !fastest.is_empty()) {
            let timing = Timing::of(fastest.iter().map(|seconds| seconds[index]).collect());
            table.judged_row(
                &format!("{edit}, {length}{walker}"),
                &microseconds(timing),
                timing.worst / unit,
                targets::AFTER_EDIT,
            );
        }
    }
    Ok(())
}

/// A metre above the middle of a path's middle leg.
fn halfway(points: &[Point]) -> Option<Point> {
    let [a, b] = points.array_windows().nth(points.len().saturating_sub(1) / 2)?;
    Some(Point::new(a.x.midpoint(b.x), a.y.midpoint(b.y), a.z.midpoint(b.z) + 1.0))
}

/// The seconds that the walk takes after each of [`EDITS`]. Each edit starts from a prepared overlay, and leads to a
/// state that no query has seen, in this round or another: the tables of a recent state would still be cached.
fn edit_in_turn(ours: &mut Ours, [from, to]: [Point; 2], centre: Point, round: usize) -> Result<[f64; EDITS.len()]> {
    let shape = |number: u8| {
        let east = 0.5 * f32::from(number) + 0.02 * round as f32;
        gate(Point { x: centre.x + east, ..centre }, number.into())
    };
    let first_path = |ours: &mut Ours| {
        let (_, seconds) = once(|| ours.path(from, to));
        ours.prepare();
        seconds
    };
    let id = ours.overlay.add_obstacle(shape(0), 0)?;
    let made = first_path(ours);
    ours.overlay.reshape(id, shape(1))?;
    let moved = first_path(ours);

    // Without a second gate, switching the first off would bring back the bare mesh.
    let bystander = ours.overlay.add_obstacle(shape(2), 0)?;
    ours.prepare();
    ours.overlay.set_enabled(id, false)?;
    let switched_off = first_path(ours);
    ours.overlay.remove(id)?;
    let id = ours.overlay.add_obstacle(shape(3), 0)?;
    ours.overlay.set_enabled(id, false)?;
    ours.overlay.set_enabled(id, true)?;
    let switched_on = first_path(ours);

    [id, bystander].into_iter().try_for_each(|id| ours.overlay.remove(id))?;
    ours.prepare();
    Ok([made, moved, switched_off, switched_on])
}
