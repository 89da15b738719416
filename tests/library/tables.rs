//! The tables of the hierarchical search: no answer depends on which of them are kept, and their memory is bounded.

use a3dnav::{Area, PathStatus};
use glam::{DVec2, DVec3};

use crate::seeded_cases::seeds;
use crate::support::random_scenes::{causeways, spot_over};
use crate::support::{Rng, Scene, Site, Slab, TILE, Walker, at};

/// Causeways with gates and doors, the walkers of two profiles, and some trips.
fn map() -> ([Walker; 2], Vec<[DVec3; 2]>) {
    let (scene, rng) = (causeways(3), &mut Rng::new(3));
    let walker = scene.bake(Site::CENTRE);
    let mut spot = || std::iter::repeat_with(|| spot_over(&scene, rng)).find_map(|spot| walker.nearest(spot)).unwrap();
    for index in 0..10 {
        walker.block(Slab::new(spot().truncate(), [20.0, 0.5], f64::from(index) * 18.0, [-1.0, 3.0]));
        walker.link(spot(), spot(), |link| (link.cost, link.one_way) = (0.001, index % 2 == 0));
    }
    let trips = (0..20).map(|_| [spot(), spot()]).collect();
    ([walker.with_radius(0.8).with_cost(Area::SAND, 3.0), walker], trips)
}

fn answers(walkers: &[Walker], trips: &[[DVec3; 2]]) -> Vec<(PathStatus, Vec<DVec3>)> {
    trips.iter().flat_map(|&[from, to]| walkers.iter().map(move |walker| walker.path(from, to))).collect()
}

fn prepare(walker: &Walker) -> usize {
    walker.ask(|query| {
        query.prepare();
        Ok(())
    });
    walker.mesh.table_bytes()
}

#[test]
fn answers_are_the_same_from_cold_prepared_and_evicted_tables() {
    let (walkers, trips) = map();
    let cold = answers(&walkers, &trips);
    let prepared = walkers.each_ref().map(prepare)[1];
    assert!(answers(&walkers, &trips) == cold);
    assert_eq!(walkers[0].mesh.table_bytes(), prepared, "a query has built a table after they were all prepared");
    walkers[0].mesh.limit_tables(0);
    assert!(answers(&walkers, &trips) == cold);
    assert!(walkers[0].mesh.table_bytes() < prepared / 4);
}

#[test]
fn an_edit_needs_only_the_tables_near_it_and_undoing_it_needs_none() {
    let ([_, walker], trips) = map();
    let whole = prepare(&walker);
    let gate = walker.block(Slab::new(trips[0][0].truncate(), [4.0, 0.5], 0.0, [-1.0, 3.0]));
    let edited = prepare(&walker);
    assert!(whole < edited && edited < whole + whole / 4, "{whole} and {edited} bytes");
    walker.edit(|overlay| overlay.remove(gate)).unwrap();
    // The tile that was carved for the gate has gone with it.
    let undone = walker.mesh.table_bytes();
    assert!(whole < undone && undone < edited);
    assert_eq!(prepare(&walker), undone);
    assert_eq!(prepare(&walker.in_world(7)), undone, "a world with nothing of its own shares the tables");
}

#[test]
fn the_tables_of_many_profiles_stay_within_one_limit() {
    let ([_, walker], _) = map();
    let one = prepare(&walker);
    walker.mesh.limit_tables(3 * one);
    let most = (1..20).map(|step| prepare(&walker.with_radius(f64::from(step) / 20.0))).max().unwrap();
    assert!(2 * one < most && most < 3 * one + one / 4, "{most} bytes, where one profile needs {one}");
}

#[test]
fn preparing_stops_when_it_is_told_to() {
    let ([_, walker], _) = map();
    let mut turns = 0..3;
    assert!(!walker.ask(|query| Ok(query.prepare_while(|| turns.next().is_some()))));
    let begun = walker.mesh.table_bytes();
    assert!(begun > 0 && 2 * begun < prepare(&walker));
}

/// Obstacles stand near the borders of sectors and the ends of links, where a stale table would be found out.
#[test]
fn no_table_outlives_an_edit_that_bears_on_it() {
    for seed in seeds(2) {
        let (scene, rng) = (Scene::field(150, 150), &mut Rng::new(seed));
        let [warm, cold] = [(); 2].map(|()| scene.bake(Site::CENTRE).with_radius(1.0));
        cold.mesh.limit_tables(0);
        let mut near_border = |spread: f64| DVec2::new(2.0 * TILE, 0.0) + rng.in_square(spread);
        let doors = [(); 4].map(|()| near_border(4.0).extend(0.0));
        let crates = [(); 40].map(|()| Slab::new(near_border(9.0), [3.0, 1.0], 30.0, [0.0, 2.0]));
        let trips = [at(-149, -149, 0), at(-149, 149, 0)].map(|far| [at(149, 140, 0), far]);
        for (index, slab) in crates.into_iter().enumerate() {
            for walker in [&warm, &cold] {
                walker.block(slab);
                if let Some(&door) = doors.get(index / 10).filter(|_| index % 10 == 5) {
                    walker.link(door, at(-140, 0, 0), |link| link.cost = 0.001);
                }
            }
            let [kept, fresh] = [&warm, &cold].map(|walker| answers(std::slice::from_ref(walker), &trips));
            assert!(kept == fresh, "seed {seed}, after {index} obstacles");
        }
    }
}
