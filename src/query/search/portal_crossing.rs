//! Where to cross a portal between two places, which may lie on either side of the portal.

use crate::geometry::{Vector, max, min};

/// The point of the portal that makes the path from `from` to `to` shortest.
#[inline]
fn straight(from: Vector, [a, b]: [Vector; 2], to: Vector) -> Vector {
    let edge = b - a;
    let (near, far) = (edge.cross(from - a).abs(), edge.cross(to - a).abs() + 1e-9);
    let (along, whole) = (edge.dot(from - a) * far + edge.dot(to - a) * near, (near + far) * edge.length_squared());
    if along <= 0.0 {
        a
    } else if along >= whole {
        b
    } else {
        a + edge * (along / whole)
    }
}

/// Approximately the cheapest point of the portal. `rates` are the costs per unit of length before and after the
/// portal.
#[inline(always)]
pub(crate) fn refracted(from: Vector, ends: [Vector; 2], to: Vector, rates: [f64; 2]) -> Vector {
    if rates[0] == rates[1] { straight(from, ends, to) } else { bisect(from, ends, to, rates) }
}

fn bisect(from: Vector, [a, b]: [Vector; 2], to: Vector, rates: [f64; 2]) -> Vector {
    // For each end of the path, in portal lengths: its position along the portal, and its squared distance from the
    // portal's line.
    let (edge, scale) = (b - a, 1.0 / (b - a).length_squared());
    let [(first, near), (last, far)] = [from, to].map(|end| {
        let aside = edge.cross(end - a) * scale;
        (edge.dot(end - a) * scale, aside * aside + 1e-18)
    });
    // Snell's law: the best point lies between the projections of the two ends, where rate times sine is equal for both
    // legs. Bisection finds it.
    let [mut start, end] = [first, last].map(|along| min(max(along, 0.0), 1.0));
    let is_short = |along: f64| {
        let (before, after) = ((along - first) * (along - first), (last - along) * (last - along));
        rates[0] * rates[0] * before * (after + far) < rates[1] * rates[1] * after * (before + near)
    };
    // Most lines cross at an end of the portal.
    if start == end || !is_short(start) {
        return a + edge * start;
    } else if is_short(end) {
        return a + edge * end;
    }
    let mut step = end - start;
    for _ in 0..10 {
        step *= 0.5;
        start += if is_short(start + step) { step } else { 0.0 };
    }
    a + edge * (start + 0.5 * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_point_of_the_edge_is_cheaper_than_the_refracted_one() {
        let edge @ [a, b] = [Vector::new(0.0, 0.0), Vector::new(100.0, 0.0)];
        for (from, to) in [((10.0, -30.0), (90.0, 20.0)), ((150.0, -5.0), (40.0, -60.0)), ((-9.0, 0.0), (70.0, 8.0))] {
            let (from, to) = (Vector::new(from.0, from.1), Vector::new(to.0, to.1));
            for rates in [[1.0, 4.0], [3.0, 0.5], [2.0, 2.0]] {
                let cost = |point: Vector| rates[0] * (point - from).length() + rates[1] * (to - point).length();
                let best = (0..=1000).map(|step| cost(a + (b - a) * (f64::from(step) / 1000.0))).fold(1e9, f64::min);
                assert!(cost(refracted(from, edge, to, rates)) < best * 1.001, "{from:?} {to:?} {rates:?}");
            }
        }
    }
}
