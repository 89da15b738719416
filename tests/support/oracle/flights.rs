//! Judges a move against the slabs themselves.

use a3dnav::LinkKind;
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};

use crate::support::{Scene, Slab, direction};

const HEIGHT: f64 = 1.8;
const STEP: f64 = 0.45;
/// For the rounding of a move's numbers, in plan and in height.
const SLACK: f64 = 0.05;
const HEIGHT_SLACK: f64 = 0.1;

/// The distance in plan from a place to a slab, and the height of the slab's top where it is nearest.
fn nearest(slab: &Slab, place: DVec2) -> (f64, f64) {
    let local = direction(-slab.heading).rotate(place - slab.centre);
    let nearest = local.clamp(-slab.size / 2.0, slab.size / 2.0);
    (local.distance(nearest), slab.top[0] + (slab.top[1] - slab.top[0]) * (nearest.x / slab.size.x + 0.5))
}

/// The slab that a point of the mesh stands for, and its true height there.
fn floor(scene: &Scene, point: DVec3) -> Result<(&Slab, f64)> {
    let near = scene.slabs.iter().map(|slab| (slab, nearest(slab, point.truncate())));
    let under = near.filter(|&(_, (distance, top))| distance <= SLACK && (top - point.z).abs() < 1.0);
    under.map(|(slab, (_, top))| (slab, top)).max_by(|a, b| a.1.total_cmp(&b.1)).context("an end is in the air")
}

/// The body rises to the apex at one end, crosses, and comes down at the other.
pub fn is_clear(scene: &Scene, [from, to]: [DVec3; 2], apex: f64, radius: f64) -> Result<()> {
    const SAMPLES: u32 = 100;
    let shafts = [from, to].map(|end| (end.truncate(), end.z + STEP));
    let crossing = (0..=SAMPLES).map(|sample| from.lerp(to, f64::from(sample) / f64::from(SAMPLES)).truncate());
    let is_between = |axis: &DVec2| [from, to].iter().all(|end| end.truncate().distance(*axis) >= radius);
    for (axis, feet) in crossing.filter(is_between).map(|axis| (axis, apex)).chain(shafts) {
        let is_met = |slab: &&Slab| {
            let (distance, top) = nearest(slab, axis);
            // The body is a capsule. On stairs and ramps it always overhangs higher ground.
            let rounding = radius - (radius * radius - distance * distance).max(0.0).sqrt();
            let feet = feet + HEIGHT_SLACK + STEP.min(if slab.incline > 0.0 { distance } else { rounding });
            distance <= (radius - SLACK).max(0.0) && feet < top && slab.bottom < apex + HEIGHT - HEIGHT_SLACK
        };
        let met = scene.slabs.iter().find(is_met);
        ensure!(met.is_none(), "from {from:.3} to {to:.3}, the body at {axis:.3} and {feet:.3} meets {met:.3?}");
    }
    Ok(())
}

/// Whether a move keeps to the walker's climb and drop. Its ends lie behind its brinks, so a kerb or a slope adds
/// to its height.
pub fn is_within(scene: &Scene, kind: LinkKind, [from, to]: [DVec3; 2], [climb, drop, _]: [f64; 3]) -> Result<()> {
    let [(low, start), (high, end)] = [floor(scene, from)?, floor(scene, to)?];
    let slack = STEP + (low.incline + high.incline) * from.truncate().distance(to.truncate()) / 2.0;
    let limits = -drop.max(STEP) - slack..=climb.max(STEP) + slack;
    ensure!(limits.contains(&(end - start)), "a {kind:?} from {from:.3} to {to:.3} rises by {:.3} m", end - start);
    Ok(())
}
