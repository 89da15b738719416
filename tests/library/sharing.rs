//! One mesh serves many threads, and an answer does not depend on earlier queries.

use std::sync::Barrier;

use crate::support::random_scenes::{suburb, yard};
use crate::support::{QueryMix, Scene};
use a3dnav::{Overlay, Scratch, Settings};

fn populated(scene: &Scene, count: u32) -> (Overlay, QueryMix) {
    let (mut overlay, queries) = (Overlay::new(scene.to_mesh(&Settings::default())), QueryMix::new(scene, count));
    queries.populate(scene, &mut overlay);
    (overlay, queries)
}

#[test]
fn threads_that_share_a_mesh_get_the_answers_of_one_alone() {
    let scene = yard(3);
    let (mesh, queries) = populated(&scene, 200);
    let start = Barrier::new(4);
    let answers = std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| Scratch::new()).map(|mut scratch| {
            let (start, queries, mesh) = (&start, &queries, &mesh);
            scope.spawn(move || {
                start.wait();
                queries.run(mesh, &mut scratch)
            })
        });
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(answers, [queries.run(&populated(&scene, 200).0, &mut Scratch::new()); 4]);
}

#[test]
fn a_scratch_carries_nothing_from_one_mesh_to_the_next() {
    let mut used = Scratch::new();
    for scene in [yard(4), suburb(2, 70.0), yard(5), yard(4)] {
        let (mesh, queries) = populated(&scene, 100);
        assert_eq!(queries.run(&mesh, &mut used), queries.run(&mesh, &mut Scratch::new()));
    }
}
