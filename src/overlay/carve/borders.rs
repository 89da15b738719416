//! The borders of avoided ground, from the baked areas and the volumes over them.
//!
//! A border runs along an edge of a baked polygon or along a side of a volume. Each such line is split where the others
//! cross it, and a stretch is a border if the ground is allowed on one side and avoided on the other.

use super::footprints::Footprints;
use super::snap_rounding::{Segment, pixel_along};
use crate::geometry::{Rect, Vector, Xy, cross, lies_inside, sides};
use crate::mesh::{PolygonGraph, PolygonId, Surface};

/// The ground on each side of a stretch is probed this many lattice units from the stretch's middle.
const PROBE: f64 = 1e-3;

/// A straight stretch with allowed ground on its left, and avoided ground on its right.
#[derive(Clone, Copy)]
pub(super) struct Border {
    /// The baked polygon on the left.
    pub polygon: PolygonId,
    pub segment: Segment,
}

/// The borders that meet `window`, and some others. `avoided` has a bit for each area.
pub(super) fn find(surface: &Surface, footprints: &Footprints, window: Rect, avoided: u32) -> Vec<Border> {
    let is_avoided = |polygon, place| {
        let area = footprints.area_at(polygon, place).unwrap_or_else(|| surface.polygon(polygon).1.area());
        avoided >> area.number() & 1 != 0
    };
    let is_baked_avoided = |polygon| avoided >> surface.polygon(polygon).1.area().number() & 1 != 0;
    let volume_sides = |line: [Xy; 2], polygons: [PolygonId; 2]| {
        let near = footprints.volumes(Rect::around(line));
        near.filter(move |volume| polygons.iter().any(|&it| volume.covers(it))).flat_map(|it| sides(&it.outline))
    };
    let mut borders = Vec::new();
    surface.for_polygons_meeting(window, |polygon, _, _, rect| {
        let has_volumes = footprints.has_volumes && footprints.volumes(rect).next().is_some();
        if !has_volumes && is_baked_avoided(polygon) {
            return;
        }
        for edge in surface.edges(polygon) {
            let line = [edge.from, edge.to];
            let Some(beyond) = surface.across(&edge).filter(|_| Rect::around(line).meets(window)) else { continue };
            if has_volumes {
                for (segment, [left, right]) in stretches(line, volume_sides(line, [polygon, beyond])) {
                    let is_border = !is_avoided(polygon, left) && is_avoided(beyond, right);
                    borders.extend(is_border.then_some(Border { polygon, segment }));
                }
            } else if is_baked_avoided(beyond) {
                borders.push(Border { polygon, segment: Segment::whole(line) });
            }
        }
        if !has_volumes {
            return;
        }
        let (ring, rect): (Vec<Xy>, _) =
            (surface.edges(polygon).map(|it| it.from).collect(), rect.intersection(window));
        let own = footprints.volumes(rect).filter(|volume| volume.covers(polygon));
        for line in own.flat_map(|volume| sides(&volume.outline)).filter(|&line| Rect::around(line).meets(rect)) {
            for (segment, probes) in stretches(line, volume_sides(line, [polygon; 2]).chain(sides(&ring))) {
                if probes.iter().all(|&probe| lies_inside(&ring, probe, 0.0)) {
                    match probes.map(|probe| is_avoided(polygon, probe)) {
                        [false, true] => borders.push(Border { polygon, segment }),
                        [true, false] => borders.push(Border { polygon, segment: segment.reversed() }),
                        _ => {}
                    }
                }
            }
        }
    });
    borders
}

/// Splits a line where `others` cross or touch it. Returns each stretch that is longer than a pixel, with a place just
/// to its left and one just to its right.
fn stretches(
    line @ [from, to]: [Xy; 2],
    others: impl Iterator<Item = [Xy; 2]>,
) -> impl Iterator<Item = (Segment, [Vector; 2])> {
    let mut stops = vec![(0.0, from), (1.0, to)];
    for [a, b] in others {
        let (before, after) = (cross(a, b, from), cross(a, b, to));
        if before.signum() * after.signum() < 0 && cross(from, to, a).signum() * cross(from, to, b).signum() <= 0 {
            let (part, whole) = (before.abs(), before.abs() + after.abs());
            stops.push((part as f64 / whole as f64, pixel_along(line, part, whole)));
        }
    }
    stops.sort_unstable_by_key(|&(fraction, pixel)| (f64::to_bits(fraction), pixel));
    let along = (to - from).real();
    let aside = along.unit().left() * PROBE;
    (1..stops.len()).filter_map(move |index| {
        let [(first, start), (last, end)] = [stops[index - 1], stops[index]];
        let middle = from.real() + along * ((first + last) / 2.0);
        (start != end).then(|| (Segment { line, ends: [start, end] }, [middle + aside, middle - aside]))
    })
}
