//! Chase fields: their steps lead to the nearest target, by about the shortest way.

use a3dnav::{Area, Field, PathStatus, Point, Profile, QueryError, Scratch, Step, StepEnd};
use anyhow::{Context, Result, bail, ensure};
use glam::DVec3;

use crate::edits::{edit_at_random, obstructed};
use crate::seeded_cases::{SEEDS, SeededCase, for_each_yard};
use crate::support::oracle::checks::{self, TRUE_SLACK};
use crate::support::oracle::{Baked, Ground, plane};
use crate::support::{Rng, Scene, Site, Slab, Walker, assert_near, at, plan_length, to_point};

fn field(walker: &Walker, targets: &[DVec3], range: f32) -> Field {
    let targets: Vec<_> = targets.iter().map(|&target| to_point(target)).collect();
    Field::new(&walker.overlay.borrow(), &walker.profile, &targets, range, &mut Scratch::new()).unwrap()
}

fn position(point: Point) -> DVec3 {
    at(point.x, point.y, point.z)
}

/// A walk by steps: its stretches between links, and its first and last step.
struct Chase {
    stretches: Vec<Vec<DVec3>>,
    first: Step,
    last: Step,
}

impl Chase {
    /// `moved` takes a step's start and end, and returns where the walker is when it asks for the next step.
    fn new(field: &Field, from: DVec3, stride: f32, mut moved: impl FnMut(DVec3, DVec3) -> DVec3) -> Result<Self> {
        let (mut stretches, mut here, mut first, scratch) = (vec![vec![from]], from, None, &mut Scratch::new());
        for _ in 0..20_000 {
            let step = field.step(to_point(here), stride, scratch)?;
            let last = step.with_context(|| format!("no step from {here:.4}"))?;
            let (first, point) = (*first.get_or_insert(last), position(last.point));
            here = if last.end == StepEnd::OnTheWay { moved(here, point) } else { point };
            stretches.last_mut().unwrap().push(here);
            match last.end {
                StepEnd::OnTheWay => {}
                StepEnd::Target => return Ok(Self { stretches, first, last }),
                StepEnd::Link { exit, .. } => {
                    here = position(exit);
                    stretches.push(vec![here]);
                }
            }
        }
        bail!("it never arrives, and ends with {:.4?}", stretches.concat().last_chunk::<4>())
    }

    fn exact(field: &Field, from: DVec3) -> Self {
        Self::new(field, from, 10.0, |_, to| to).unwrap()
    }

    fn length(&self) -> f64 {
        plan_length(&self.stretches.concat())
    }
}

/// The cost of a walk by steps, its first step's prediction of that, and the cost of the cheapest path to any target.
#[derive(Debug)]
struct ChaseCosts {
    walked: f64,
    predicted: f64,
    direct: f64,
    radius: f64,
}

impl ChaseCosts {
    fn check(self) -> Result<()> {
        ensure!(self.walked <= 1.05 * self.direct + 0.01, "{self:.3?}");
        ensure!((self.predicted - self.walked).abs() <= 0.1 * self.walked + self.radius + 0.01, "{self:.3?}");
        Ok(())
    }
}

/// Sends walkers after a few targets, and checks that they arrive and keep their radius. `kinds` pairs each walker
/// with the reference walker whose paths it must match.
fn chase_at_random(
    case: &mut SeededCase,
    ground: &impl Ground,
    kinds: impl Fn(Walker) -> [Walker; 2],
    cost: impl Fn(&[DVec3]) -> f64,
    mut check_costs: impl FnMut(ChaseCosts) -> Result<()>,
) -> Result<()> {
    for _ in 0..6 {
        let ([walker, reference], range) = (kinds(case.any_walker()), *case.rng.pick(&[25.0, 1000.0, 1000.0]));
        let targets: Vec<_> =
            (0..*case.rng.pick(&[1, 2, 5, 12])).filter_map(|_| reference.nearest(case.spot())).collect();
        let (field, radius) = (field(&walker, &targets, range as f32), walker.radius());
        for _ in 0..25 {
            let Some(start) = reference.nearest(case.spot()) else { continue };
            let paths = targets.iter().map(|&target| reference.path(start, target));
            let costs = paths.filter(|path| path.0 == PathStatus::Complete).map(|path| cost(&path.1));
            let (direct, stride) = (costs.fold(f64::INFINITY, f64::min), *case.rng.pick(&[0.3, 1.5, 10.0, 100.0]));
            let mut check = || {
                if direct > range / 1.05 && field.step(to_point(start), stride, &mut Scratch::new())?.is_none() {
                    return Ok(());
                }
                let chase = Chase::new(&field, start, stride, |_, to| to)?;
                let (points, end) = (&chase.stretches[0], position(chase.last.point));
                checks::keeps_clear(ground, points, radius, TRUE_SLACK + case.baked.rounding)?;
                checks::follows(ground, points, 0.55)?;
                let longest = points.windows(2).map(plan_length).fold(0.0, f64::max);
                ensure!(longest <= f64::from(stride) + 0.01, "a step is {longest} m long");
                ensure!(targets[chase.last.target].distance(end) < 0.02, "it ends at {end:.3}");
                let predicted = chase.first.distance.into();
                check_costs(ChaseCosts { walked: cost(points), predicted, direct, radius })?;
                case.checked += 1;

                // A walker that covers only part of each step, and is pushed aside.
                let (rng, push) = (&mut case.rng, (radius / 2.0).min(0.02));
                let stumble = |from: DVec3, to| {
                    let share = (rng.within(0.1..2.0) / from.distance(to)).min(1.0);
                    from.lerp(to, share) + rng.in_square(if share < 1.0 { push } else { 0.0 }).extend(0.0)
                };
                if predicted < 0.9 * range {
                    Chase::new(&field, start, stride, stumble).context("stumbling")?;
                }
                Ok(())
            };
            check().with_context(|| format!("{}, stride {stride}", walker.describe("from", &[start])))?;
        }
    }
    Ok(())
}

fn alike(walker: Walker) -> [Walker; 2] {
    [walker.clone(), walker]
}

#[test]
fn steps_lead_to_the_nearest_target_by_a_way_at_most_5_percent_longer_than_the_path() {
    for_each_yard(SEEDS / 2, |case| {
        chase_at_random(case, &Baked::new(&case.walker.mesh), alike, plan_length, ChaseCosts::check)
    });
}

#[test]
fn steps_lead_to_the_nearest_target_among_obstacles() {
    for_each_yard(SEEDS / 2, |case| {
        let ((_, shapes), baked) = (edit_at_random(case)?, Baked::new(&case.walker.mesh));
        chase_at_random(case, &obstructed(&baked, &shapes, 0.0), alike, plan_length, ChaseCosts::check)
    });
}

fn samples(points: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    points.windows(2).flat_map(|leg| plane::pieces([leg[0], leg[1]], 0.1))
}

/// The areas `away` metres to the east, north, west and south of a position.
fn areas_about(walker: &Walker, position: DVec3, away: f64) -> [Option<Area>; 4] {
    let places = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| to_point(position + at(x, y, 0) * away));
    places.map(|place| walker.ask(|query| query.area(place)))
}

fn add_random_areas(case: &mut SeededCase) {
    for _ in 0..12 {
        let (centre, rng) = (to_point(case.spot()), &mut case.rng);
        let size = [rng.within(1.0..14.0) as f32, rng.within(1.0..6.0) as f32, 2.0];
        let shape = a3dnav::Shape::Box { centre, size, heading: rng.heading() as f32 };
        case.walker.edit(|overlay| overlay.add_volume(shape, Area::RAILWAY, 0).unwrap());
    }
}

#[test]
fn so_they_do_round_avoided_areas() {
    for_each_yard(SEEDS / 4, |case| {
        add_random_areas(case);
        let (baked, anyone) = (Baked::new(&case.walker.mesh), case.walker.with_radius(0.0));
        let length = |points: &[DVec3]| {
            let is_avoided = |piece: &[DVec3; 2]| areas_about(&anyone, piece[1], 0.01) == [Some(Area::RAILWAY); 4];
            assert_eq!(samples(points).find(is_avoided), None, "that is on an avoided area");
            plan_length(points)
        };
        // A path may squeeze through a gap that is narrower than the guaranteed width.
        let kinds = |walker: Walker| {
            let radius = walker.radius().min(0.9);
            [radius, checks::room_for(radius)].map(|radius| walker.with_radius(radius).avoiding(Area::RAILWAY))
        };
        chase_at_random(case, &baked, kinds, length, ChaseCosts::check)
    });
}

/// Like a path, a single walk can be misled by cheap ground that lies too near to a wall.
#[test]
fn over_ground_of_several_costs_they_cost_on_the_whole_what_paths_do() {
    for_each_yard(SEEDS / 8, |case| {
        add_random_areas(case);
        let (baked, rate) = (Baked::new(&case.walker.mesh), *case.rng.pick(&[0.5, 2.0, 4.0]));
        let (anyone, mut totals) = (case.walker.with_radius(0.0), [0.0; 2]);
        // A walk along the border between two areas has the lower cost.
        let rate_at = |middle| {
            let rates = areas_about(&anyone, middle, 0.04).map(|it| if it == Some(Area::RAILWAY) { rate } else { 1.0 });
            rates.into_iter().fold(f64::INFINITY, f64::min)
        };
        let cost = |points: &[DVec3]| samples(points).map(|it| plan_length(&it) * rate_at(it[0].midpoint(it[1]))).sum();
        let add = |measured: ChaseCosts| {
            totals = [
                totals[0] + measured.walked,
                totals[1] + if measured.direct.is_finite() { measured.direct } else { measured.walked },
            ];
            Ok(())
        };
        chase_at_random(case, &baked, |walker| alike(walker.with_cost(Area::RAILWAY, rate as f32)), cost, add)?;
        ensure!(totals[0] <= 1.05 * totals[1], "the walks and the paths cost {totals:.1?}");
        Ok(())
    });
}

/// A field of 40 m, split by a wall along the Y axis that is open at its northern end.
fn walled_field() -> Walker {
    Scene::field(20, 20).with_box(at(-0.2, -20, 0), at(0.2, 15, 3)).bake(Site::CENTRE)
}

#[test]
fn the_way_counts_and_not_the_straight_distance_and_the_range_bounds_it() {
    let (walker, from) = (walled_field(), at(-2, 0, 1));
    let targets = [at(0, 0, 90), at(2, 0, 1), at(-18, 0, 1), at(-18, 0, 1)];
    let chase = Chase::exact(&field(&walker, &targets, 100.0), from);
    assert_eq!((chase.first.target, chase.last.target, chase.first.distance.round()), (2, 2, 16.0));
    for field in [field(&walker, &targets, 15.9), field(&walker, &[], 100.0)] {
        assert_eq!(field.step(to_point(from), 1.0, &mut Scratch::new()), Ok(None));
    }
}

#[test]
fn a_walker_on_the_ridge_between_two_targets_makes_up_its_mind() {
    let walker = Scene::field(20, 20).with_box(at(-3, -3, 0), at(3, 3, 3)).bake(Site::CENTRE);
    for targets in [&[at(-9, 9, 0), at(9, 9, 0)][..], &[at(0, 9, 0)]] {
        let (field, from) = (field(&walker, targets, 100.0), at(0, -9, 0));
        let chase = Chase::new(&field, from, Field::MIN_STRIDE, |_, to| to).unwrap();
        assert!(chase.length() < 1.01 * plan_length(&walker.route(from, targets[chase.last.target])));
    }
}

#[test]
fn links_are_taken_when_they_pay_and_only_in_their_direction() {
    let (walker, [west, east]) = (walled_field(), [at(-6, -10, 0), at(6, -10, 0)]);
    let ladder = walker.link(at(-1, -10, 0), at(1, -10, 0), |link| link.one_way = true);
    let over = field(&walker, &[east], 100.0);
    let step = over.step(to_point(west), 10.0, &mut Scratch::new()).unwrap().unwrap();
    let StepEnd::Link { link, exit } = step.end else { panic!("{step:?}") };
    assert_eq!((link, step.distance.round()), (ladder, 12.0));
    assert_near(position(step.point), at(-1, -10, 0), 0.01);
    assert_near(position(exit), at(1, -10, 0), 0.01);
    assert_eq!(Chase::exact(&over, west).stretches.len(), 2);

    let back = Chase::exact(&field(&walker, &[west], 100.0), east);
    let refused = Chase::exact(&field(&walker.with(|profile| profile.links = false), &[east], 100.0), west);
    assert!([back, refused].iter().all(|chase| chase.stretches.len() == 1 && chase.length() > 50.0));
}

#[test]
fn with_links_all_over_a_walk_costs_about_what_the_path_does() {
    let (walker, mut rng) = (walled_field(), Rng::new(3));
    let spot = |rng: &mut Rng| walker.snap(rng.in_square(19.0).extend(0.0));
    for index in 0..12 {
        walker.link(spot(&mut rng), spot(&mut rng), |link| link.one_way = index % 2 == 0);
    }
    for _ in 0..20 {
        let target = spot(&mut rng);
        let field = field(&walker, &[target], 200.0);
        for from in [(); 20].map(|()| spot(&mut rng)) {
            assert!(Chase::exact(&field, from).length() <= 1.05 * plan_length(&walker.route(from, target)));
        }
    }
}

#[test]
fn a_field_keeps_the_obstacles_of_its_time_and_world_and_leads_out_of_them() {
    let (walker, [from, to]) = (walled_field(), [at(-10, -10, 0), at(-10, 10, 0)]);
    let before = field(&walker, &[to], 100.0);
    let shape = walker.shape(Slab::between(at(-14, -2, 0), at(-6, 2, 2)));
    walker.edit(|overlay| overlay.add_obstacle(shape, 7).unwrap());
    let (elsewhere, there) = (field(&walker, &[to], 100.0), field(&walker.in_world(7), &[to], 100.0));
    let lengths = [&before, &elsewhere, &there].map(|field| Chase::exact(field, from).length().round());
    assert_eq!(lengths, [20.0, 20.0, 22.0]);
    assert_near(Chase::exact(&there, at(-10, -0.5, 0)).stretches[0][1], at(-10, -2.35, 0), 0.03);
}

#[test]
fn bad_ranges_targets_and_strides_are_refused() {
    let (walker, scratch, nan) = (walled_field(), &mut Scratch::new(), Point::new(0.0, f32::INFINITY, 0.0));
    let mut refusal = |targets: &[Point], range| {
        Field::new(&walker.overlay.borrow(), &Profile::default(), targets, range, scratch).err()
    };
    for range in [0.0, -1.0, 1000.1] {
        assert_eq!(refusal(&[], range), Some(QueryError::Range(range)));
    }
    assert_eq!(refusal(&[nan], 1.0), Some(QueryError::NotFinite(nan)));
    assert_eq!(refusal(&[Point::default(); 1025], 1.0), Some(QueryError::Targets(1025)));
    assert_eq!(refusal(&[Point::default(); 1024], 1000.0), None);
    let field = field(&walker, &[], 1.0);
    assert_eq!(field.step(nan, 1.0, scratch), Err(QueryError::NotFinite(nan)));
    assert_eq!(field.step(Point::default(), 0.04, scratch), Err(QueryError::Stride(0.04)));
}
