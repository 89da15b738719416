//! The gaps between avoided areas and walls, which every query must know without running into them.

use a3dnav::{Area, Baker, Field, PathStatus, Scratch, Settings};
use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};

use crate::edits::{edit_at_random, obstructed};
use crate::seeded_cases::{SEEDS, SEEDS_WITH_A_RASTER, SeededCase, for_each_yard};
use crate::support::oracle::plane::{bounds, distance_to, is_inside};
use crate::support::oracle::{Baked, Ground, Raster, Walls};
use crate::support::{Rng, Scene, Site, Slab, Walker, at, at_every_site};

fn lawn(centre: DVec2, size: [f64; 2], heading: f64) -> Slab {
    Slab { area: Area::GRASS, ..Slab::new(centre, size, heading, [-2e4, 2e4]) }
}

fn lawn_between([west, south, east, north]: [f64; 4]) -> Slab {
    lawn(DVec2::new(west + east, south + north) / 2.0, [east - west, north - south], 0.0)
}

/// A lane 6 m wide between two obstacles, for a walker who avoids grass. The lane's north wall is at Y = 3.
fn lane(site: Site) -> Walker {
    let walker = Scene::field(20, 10).bake(site).avoiding(Area::GRASS);
    for side in [-1, 1] {
        walker.block(Slab::between(at(-30, 3 * side, 0), at(30, 4 * side, 2)));
    }
    walker
}

/// Checks that the way along the lane is open to a walker 3 cm thinner than `widest`, and shut to one 1 cm wider.
#[track_caller]
fn assert_widest(walker: &Walker, widest: f64) {
    let (from, to) = (at(-15, 0, 1), at(15, 0, 1));
    for (radius, passes) in [(widest / 1.02 - 0.03, true), (widest + 0.01, false)] {
        let walker = walker.with_radius(radius);
        assert_eq!([walker.arrives(from, to), walker.arrives(to, from)], [passes; 2], "radius {radius}");
        let (overlay, scratch) = (walker.overlay.borrow(), &mut Scratch::new());
        let field = Field::new(&overlay, &walker.profile, &[walker.point(to)], 100.0, scratch).unwrap();
        assert_eq!(field.step(walker.point(from), 1.0, scratch).unwrap().is_some(), passes, "radius {radius}");
    }
}

#[test]
fn the_corner_of_an_avoided_area_leaves_a_gap_to_a_wall() {
    at_every_site(|site| {
        let walker = lane(site);
        walker.mark(lawn(DVec2::new(0.0, 2.4 - 4.0 * 2.0_f64.sqrt()), [8.0, 8.0], 45.0));
        assert_widest(&walker, 0.6);
    });
}

#[test]
fn the_corner_of_an_obstacle_leaves_a_gap_to_an_avoided_area() {
    at_every_site(|site| {
        let walker = lane(site);
        walker.mark(lawn_between([-8.0, -5.0, 8.0, 1.0]));
        walker.block(Slab::new(DVec2::new(0.0, 1.5 + 2.0_f64.sqrt()), [2.0, 2.0], 45.0, [0.0, 2.0]));
        assert_widest(&walker, 0.5);
    });
}

#[test]
fn an_avoided_area_that_runs_almost_along_a_wall_leaves_the_gap_of_its_nearer_end() {
    at_every_site(|site| {
        for heading in [0.0, 0.02, 1.0_f64] {
            let walker = lane(site);
            let slab = lawn(DVec2::new(0.0, -1.8), [16.0, 8.0], heading);
            walker.mark(slab);
            assert_widest(&walker, 3.0 - bounds(slab.corners())[1].y);
        }
    });
}

#[test]
fn a_wall_behind_avoided_ground_narrows_the_passage_in_front_of_that_ground() {
    at_every_site(|site| {
        let walker = lane(site);
        walker.mark(lawn_between([-8.0, 2.7, 8.0, 5.0]));
        walker.mark(lawn_between([-2.0, -5.0, 2.0, 2.3]));
        assert_widest(&walker, 0.7);
    });
}

#[test]
fn a_volume_that_paves_a_way_through_avoided_ground_makes_gaps_of_its_own() {
    at_every_site(|site| {
        let walker = lane(site);
        walker.mark(lawn_between([-4.0, -5.0, 4.0, 5.0]));
        // The paving's south side crosses the lawn's east side at Y = 2.5.
        let south_east = DVec2::new(4.0, 2.5) + DVec2::from_angle(10.0_f64.to_radians()).perp();
        walker.mark(Slab { area: Area::PAVEMENT, ..lawn(south_east, [24.0, 2.0], 10.0) });
        assert_widest(&walker, 0.5);
    });
}

#[test]
fn no_query_passes_a_slit_between_two_avoided_areas() {
    at_every_site(|site| {
        for (slit, passes) in [(0.0, false), (0.003, false), (0.012, false), (0.04, true)] {
            let walker = lane(site);
            walker.mark(lawn_between([-3.0, -5.0, 3.0, 0.7]));
            walker.mark(lawn_between([-2.0, 0.7 + slit, 4.0, 5.0]));
            assert_eq!(walker.arrives(at(-15, 0, 1), at(15, 0, 1)), passes, "{slit}");
        }
    });
}

/// An anticlockwise convex outline that marks every floor.
struct Patch {
    outline: Vec<DVec2>,
    bounds: [DVec2; 2],
    is_avoided: bool,
}

impl Patch {
    fn new(outline: Vec<DVec2>, area: Area) -> Self {
        Self { bounds: bounds(outline.iter().copied()), outline, is_avoided: area == Area::GRASS }
    }

    /// Whether the place is avoided or may be, or is surely not. `None` if that depends on what lies below the patch.
    fn verdict(&self, place: DVec2) -> Option<bool> {
        // Half a diagonal of the raster, and the room that a path needs beside avoided ground.
        const NEAR: f64 = 0.034 + 0.015;
        if place.clamp(self.bounds[0], self.bounds[1]).distance_squared(place) > NEAR * NEAR {
            return None;
        }
        let next = self.outline.iter().cycle().skip(1);
        let is_near_rim = self.outline.iter().zip(next).any(|(&a, &b)| distance_to([a, b], place) < NEAR);
        if is_near_rim {
            self.is_avoided.then_some(true)
        } else {
            is_inside(place, &self.outline).then_some(self.is_avoided)
        }
    }
}

/// Some ground without what lies on or near grass. The walls stay as they are.
struct OffTheGrass<'a, G>(&'a G, &'a [Patch]);

impl<G: Ground> Ground for OffTheGrass<'_, G> {
    fn floors(&self, place: DVec2, heights: &mut Vec<f64>) {
        self.0.floors(place, heights);
        if !heights.is_empty() && self.1.iter().rev().find_map(|patch| patch.verdict(place)) == Some(true) {
            heights.clear();
        }
    }

    fn walls(&self) -> &Walls {
        self.0.walls()
    }
}

/// Runs a property for a walker who avoids grass, on a yard with lawns baked in, and with volumes of grass and of
/// paving over those. The property also gets all the patches, oldest first.
fn for_each_yard_with_lawns(usual: u64, property: impl Fn(&mut SeededCase, &[Patch]) -> Result<()>) {
    for_each_yard(usual, |case| {
        let mut any_lawn = || {
            let (centre, any) = (case.spot().truncate(), case.rng.heading());
            let size = [case.rng.within(0.1..7.0), case.rng.within(0.5..3.0)];
            lawn(centre, size, *case.rng.pick(&[0.0, any, any]))
        };
        let [baked_lawns, volumes] = [(); 2].map(|()| [(); 12].map(|()| any_lawn()));
        let mut world = case.scene.to_world();
        for slab in baked_lawns {
            world.add_volume(case.walker.shape(slab), slab.area)?;
        }
        let walker = Walker::new(Baker::new(&world, &Settings::default()).run()?, Site::CENTRE).avoiding(Area::GRASS);
        let grass = walker.mesh.polygons().filter(|polygon| polygon.area() == Area::GRASS);
        let mut patches: Vec<_> = grass
            .map(|it| Patch::new(it.corners().map(|corner| at(corner.x, corner.y, 0).truncate()).collect(), it.area()))
            .collect();
        // Every other volume paves part of an earlier lawn.
        for (index, volume) in volumes.into_iter().enumerate().take(6 * case.rng.below(3) as usize) {
            let below = case.rng.pick(&[baked_lawns[index], volumes[index / 2 * 2]]).centre;
            let paving = Slab { area: Area::PAVEMENT, centre: below + case.rng.in_square(1.0), ..volume };
            let slab = if index % 2 == 0 { volume } else { paving };
            walker.mark(slab);
            patches.push(Patch::new(slab.corners().to_vec(), slab.area));
        }
        let (baked, rng) = (Baked::new(&walker.mesh), Rng::new(case.rng.below(u32::MAX).into()));
        let mut inner = SeededCase { scene: case.scene, walker: &walker, baked, rng, checked: 0 };
        property(&mut inner, &patches)?;
        case.checked += inner.checked;
        Ok(())
    });
}

fn queries_agree(walker: &Walker, from: DVec3, to: DVec3) -> Result<()> {
    let (status, points) = walker.path(from, to);
    ensure!(matches!(status, PathStatus::Complete | PathStatus::Partial), "{status:?}");
    let arrives = status == PathStatus::Complete;
    ensure!(walker.reachable(from, to) == arrives, "{status:?}, but reachability differs");
    ensure!(walker.reachable(to, from) == arrives, "{status:?}, but reachability differs backwards");
    let nearest = walker.ask(|query| query.nearest_target(walker.point(from), &[walker.point(to)]));
    ensure!(nearest.is_some() == arrives, "{status:?}, but the nearest target is {nearest:?}");
    ensure!(walker.is_walkable(&points, &[], 0), "a new path is not walkable: {points:.4?}");
    Ok(())
}

#[test]
fn paths_reachability_rechecks_and_nearest_targets_agree_among_avoided_areas() {
    for_each_yard_with_lawns(SEEDS, |case, _| {
        for round in 0..200 {
            if round == 100 {
                edit_at_random(case)?;
            }
            let (walker, ends) = (case.any_walker(), [case.spot(), case.spot()]);
            let [Some(from), Some(to)] = ends.map(|end| walker.nearest(end)) else { continue };
            queries_agree(&walker, from, to).with_context(|| walker.describe("path", &[from, to]))?;
            case.checked += 1;
        }
        Ok(())
    });
}

#[test]
fn no_path_is_missed_that_avoided_areas_leave_room_for() {
    for_each_yard_with_lawns(SEEDS_WITH_A_RASTER, |case, patches| {
        let shapes = if case.rng.chance(0.5) { edit_at_random(case)?.1 } else { Vec::new() };
        let baked = Baked::new(&case.walker.mesh);
        let raster = Raster::new(&OffTheGrass(&obstructed(&baked, &shapes, 0.012), patches));
        // A wall may be bent by the rounding of a gap's end.
        case.find_tightest_paths(&raster, &raster.roomy(0.05, 0.0), 0.003)
    });
}

#[test]
fn no_answer_depends_on_whether_the_tiles_with_gaps_are_kept() {
    for_each_yard_with_lawns(SEEDS_WITH_A_RASTER, |case, _| {
        let queries: Vec<_> = (0..20).map(|_| (case.any_walker(), case.spot(), case.spot())).collect();
        let answers = || queries.iter().map(|(walker, from, to)| walker.path(*from, *to)).collect::<Vec<_>>();
        let first = answers();
        let start = first.iter().find_map(|(_, points)| points.first()).context("no path has a start")?;
        let volume = case.walker.mark(lawn(start.truncate(), [9.0, 9.0], 30.0));
        ensure!(answers() != first, "a new lawn changed nothing");
        case.walker.edit(|overlay| overlay.remove(volume))?;
        ensure!(answers() == first, "removing the lawn did not restore the answers");
        case.walker.mesh.limit_tables(0);
        ensure!(answers() == first, "the answers changed when nothing was kept");
        case.checked += 1;
        Ok(())
    });
}

#[test]
fn the_tiles_with_gaps_stay_within_the_limit_of_the_tables_however_many_sets_are_avoided() {
    const LIMIT: usize = 100_000;
    let walker = lane(Site::CENTRE);
    walker.mark(lawn_between([-8.0, -5.0, 8.0, 2.4]));
    let kept_by = |sets: std::ops::Range<u32>| {
        let snap_with_each = || {
            for set in sets {
                let areas = (0..12).filter(|bit| set >> bit & 1 != 0).filter_map(|bit| Area::from_number(16 + bit));
                areas.fold(walker.clone(), |walker, area| walker.avoiding(area)).snap(at(9, 0, 1));
            }
        };
        allocation_counter::measure(snap_with_each).bytes_current
    };
    walker.mesh.limit_tables(LIMIT);
    let limited = kept_by(0..500);
    walker.mesh.limit_tables(usize::MAX);
    let unlimited = kept_by(500..1000);
    assert!(limited < 2 * LIMIT as i64 && unlimited > 4 * LIMIT as i64, "{limited} and {unlimited} bytes");
}
