//! Queries allocate only while their scratch grows.

use a3dnav::{Overlay, Scratch, Settings};

use crate::support::QueryMix;
use crate::support::random_scenes::{suburb, yard};

#[test]
fn warm_queries_allocate_nothing_even_when_meshes_take_turns() {
    let rounds = [yard(1), suburb(1, 70.0), yard(2)].map(|scene| {
        let (mut overlay, queries) = (Overlay::new(scene.to_mesh(&Settings::default())), QueryMix::new(&scene, 150));
        queries.populate(&scene, &mut overlay);
        (overlay, queries)
    });
    let mut scratch = Scratch::new();
    let mut allocations = || {
        let run_all = || rounds.iter().for_each(|(overlay, queries)| _ = queries.run(overlay, &mut scratch));
        allocation_counter::measure(run_all).count_total
    };
    assert!(allocations() > 0, "a cold scratch must grow, or the counter sees nothing");
    assert_eq!(allocations(), 0);
}
