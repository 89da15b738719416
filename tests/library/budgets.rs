//! A budget bounds the work of a search, and a search that gives up never claims that its goal is cut off.

use a3dnav::{PathStatus, Settings};
use glam::DVec2;

use crate::seeded_cases::seeds;
use crate::support::random_scenes::{causeways, spot_over};
use crate::support::{Rng, Scene, Site, Slab, Walker, at};

#[test]
fn with_any_budget_a_path_has_its_true_status_or_is_over_budget() {
    for seed in seeds(1) {
        let (scene, rng) = (causeways(seed), &mut Rng::new(seed));
        let (walker, mut seen) = (scene.bake(Site::CENTRE), Vec::new());
        for round in 0..40 {
            let [from, to] = [(); 2].map(|()| spot_over(&scene, rng));
            let fenced = if round % 4 == 0 { from } else { spot_over(&scene, rng) };
            walker.block(Slab::new(fenced.truncate(), [40.0, 1.0], rng.heading(), [-1.0, 3.0]));
            let (wanted, _) = walker.path(from, to);
            for budget in [0, 1, 30, 450, 500, 800, 3000] {
                let (status, points) = walker.with(|profile| profile.budget = Some(budget)).path(from, to);
                let query = walker.describe("path", &[from, to]);
                assert!([wanted, PathStatus::OverBudget].contains(&status), "{status:?} at {budget}: {query}");
                assert!(walker.is_walkable(&points, &[], 0), "at {budget}: {query}");
                seen.push(status);
            }
        }
        assert!([PathStatus::Complete, PathStatus::Partial, PathStatus::OverBudget].iter().all(|it| seen.contains(it)));
    }
}

#[test]
fn a_small_budget_keeps_a_flood_from_building_the_tables_of_the_whole_map() {
    // A road of 4 km, which a gate cuts in two.
    let road = Slab::new(DVec2::new(0.0, 15.0), [4000.0, 6.0], 0.0, [-1.0, 0.0]);
    let bytes = Scene::default().with([road]).to_mesh(&Settings::default()).to_bytes();
    let tables_after = |budget| {
        let walker = Walker::new(a3dnav::Mesh::from_bytes(&bytes).unwrap(), Site::CENTRE).with(|it| it.budget = budget);
        walker.block(Slab::between(at(1900, 0, -1), at(1901, 30, 2)));
        (walker.path(at(1890, 15, 1), at(1910, 15, 1)).0, walker.mesh.table_bytes())
    };
    let [(status, bounded), (true_status, whole)] = [Some(3), None].map(tables_after);
    assert_eq!([status, true_status], [PathStatus::OverBudget, PathStatus::Partial]);
    assert!(4 * bounded < whole, "{bounded} bytes of {whole}");
}
