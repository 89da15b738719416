//! One mesh serves many threads, and an answer owes nothing to the queries before it.

use std::sync::Barrier;

use crate::support::random_scenes::{suburb, yard};
use crate::support::{Errands, Scene};
use a3dnav::{Overlay, Scratch, Settings};

fn furnished(scene: &Scene, count: u32) -> (Overlay, Errands) {
    let (mut overlay, errands) = (Overlay::new(scene.to_mesh(&Settings::default())), Errands::new(scene, count));
    errands.furnish(scene, &mut overlay);
    (overlay, errands)
}

#[test]
fn threads_that_share_a_mesh_get_the_answers_of_one_alone() {
    let scene = yard(3);
    let (mesh, errands) = furnished(&scene, 200);
    let start = Barrier::new(4);
    let answers = std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| Scratch::new()).map(|mut scratch| {
            let (start, errands, mesh) = (&start, &errands, &mesh);
            scope.spawn(move || {
                start.wait();
                errands.run(mesh, &mut scratch)
            })
        });
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(answers, [errands.run(&furnished(&scene, 200).0, &mut Scratch::new()); 4]);
}

#[test]
fn a_scratch_carries_nothing_from_one_mesh_to_the_next() {
    let mut used = Scratch::new();
    for scene in [yard(4), suburb(2, 70.0), yard(5), yard(4)] {
        let (mesh, errands) = furnished(&scene, 100);
        assert_eq!(errands.run(&mesh, &mut used), errands.run(&mesh, &mut Scratch::new()));
    }
}
