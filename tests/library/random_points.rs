//! Random points.

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use crate::support::{Scene, Slab, Walker, at, at_every_site};
use a3dnav::Area;
use glam::DVec2;

const DRAWS: u32 = 3200;

fn draws(walker: &Walker, distances: RangeInclusive<f32>) -> impl Iterator<Item = DVec2> {
    (0..DRAWS).map(move |seed| walker.random(at(0, 0, 1), distances.clone(), seed.into()).unwrap().truncate())
}

/// Pearson's test on 16 bins of equal area. Uniform draws exceed 57 about once in a million times.
#[track_caller]
fn assert_even(bins: impl Iterator<Item = usize>) {
    let mut counts = [0.0; 16];
    bins.for_each(|bin| counts[bin] += 1.0);
    let expected = f64::from(DRAWS) / 16.0;
    let statistic: f64 = counts.iter().map(|count| (count - expected) * (count - expected) / expected).sum();
    assert!(statistic < 57.0, "{counts:?}");
}

fn quarter(fraction: f64) -> usize {
    ((fraction * 4.0) as usize).min(3)
}

#[test]
fn random_points_fill_circles_and_rings_evenly() {
    at_every_site(|site| {
        let walker = Scene::field(45, 45).bake(site);
        for (least, most) in [(0.0, 0.8), (0.0, 40.0), (19.0, 20.0)] {
            assert_even(draws(&walker, least as f32..=most as f32).map(|point| {
                assert!((least - 0.015..=most + 0.015).contains(&point.length()), "{point}");
                let outwards = (point.length_squared() - least * least) / (most * most - least * least);
                4 * quarter(outwards) + quarter((point.to_angle() + PI) / TAU)
            }));
        }
    });
}

#[test]
fn ground_of_many_small_polygons_is_drawn_no_oftener_than_ground_of_few() {
    // A chequer of areas cuts the east half into many polygons, and changes nothing else.
    let squares = (0..8).flat_map(|x| (-8..8).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 2 == 0);
    let lawn = |(x, y)| Slab { area: Area::GRASS, ..Slab::between(at(x, y, 0), at(x + 1, y + 1, 0.05)) };
    let scene = Scene::field(12, 12).with(squares.map(lawn));
    at_every_site(|site| {
        let walker = scene.bake(site);
        assert_even(
            draws(&walker, 0.0..=8.0)
                .map(|point| 4 * quarter(point.length_squared() / 64.0) + quarter((point.to_angle() + PI) / TAU)),
        );
    });
}

#[test]
fn random_points_stay_behind_a_gate_that_the_walker_cannot_pass() {
    let pen = Scene::field(20, 20)
        .with_box(at(-4, -4, 0), at(-3.9, 4, 2))
        .with_box(at(-4, 3.9, 0), at(4, 4, 2))
        .with_box(at(-4, -4, 0), at(4, -3.9, 2))
        .with_box(at(3.9, -4, 0), at(4, -0.7, 2))
        .with_box(at(3.9, 0.7, 0), at(4, 4, 2));
    at_every_site(|site| {
        let walker = pen.bake(site);
        let is_outside = |point: DVec2| point.abs().max_element() > 3.9;
        assert!(draws(&walker, 0.0..=15.0).any(is_outside));
        assert!(!draws(&walker.with_radius(0.75), 0.0..=15.0).any(is_outside));
        assert_eq!(walker.with_radius(0.75).random(at(0, 0, 1), 8.0..=15.0, 1), None);
    });
}

#[test]
fn a_huge_circle_over_a_small_raft_never_fails() {
    at_every_site(|site| {
        let walker = Scene::field(2.2, 2.2).bake(site).with_radius(1.0);
        assert!(draws(&walker, 0.0..=3000.0).all(|point| point.abs().max_element() <= 1.205));
    });
}
