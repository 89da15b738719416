//! Every native at random, with good and hostile arguments, among callbacks, rebakes, loads and `gmx`.
//!
//! `tools/soak` runs it at length, on any map, through the variables that are read here.

mod arguments;
mod driver;
mod mix;
mod places;

use std::str::FromStr;
use std::{env, fs};

use self::driver::Driver;
use self::places::Places;
use crate::include::declarations;
use crate::mock::process::{alone, heap_in_use, threads};
use crate::mock::{DATABASE_PATH, MESH_PATH, Server};
use crate::town;

const TOWN_EXTENT: f32 = 100.0;
const GAME_EXTENT: f32 = 3000.0;
const DAMAGED_MESH: &str = "damaged.db";
/// Enough calls for each native to succeed, whatever the seed. A run under valgrind makes fewer.
const ENOUGH_CALLS: u32 = 300_000;
const LEAST_ROUNDS: u32 = 12;
const LONGEST_ROUND: u32 = 100_000;

fn number<T: FromStr>(variable: &str, default: T) -> T {
    env::var(variable).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{variable} is no number")))
}

/// The server, and how far from the origin its ground may lie.
fn serve() -> (Server, f32) {
    let read = |variable| env::var_os(variable).map(|path| fs::read(path).expect(variable));
    let (database, mesh, extent) = match read("A3DNAV_SOAK_WORLD").zip(read("A3DNAV_SOAK_MESH")) {
        Some((database, mesh)) => (database, mesh, GAME_EXTENT),
        None => (town::DATABASE.clone(), town::MESH.clone(), TOWN_EXTENT),
    };
    let files = [(DATABASE_PATH, &database[..]), (MESH_PATH, &mesh), (DAMAGED_MESH, &mesh[..mesh.len() / 2])];
    (Server::start(&files), extent)
}

fn median(heaps: &[usize]) -> usize {
    *heaps.to_vec().select_nth_unstable(heaps.len() / 2).1
}

#[test]
fn any_mix_of_calls_leaves_the_plugin_as_it_was() {
    alone(|| {
        let (calls, seed) = (number("A3DNAV_SOAK_CALLS", ENOUGH_CALLS), number("A3DNAV_SOAK_SEED", 1));
        let rounds = calls.div_ceil(LONGEST_ROUND).max(LEAST_ROUNDS);
        let (server, extent) = serve();
        server.unload();
        let (bare_heap, bare_threads) = (heap_in_use(), threads());
        server.load();
        let mut rng = fastrand::Rng::with_seed(seed);
        let places = Places::find(&server, extent, &mut rng);
        let answers = places.walks(&server);
        let natives = declarations();
        let mut driver = Driver::new(&server, &natives, &places, rng);

        let mut heaps = Vec::with_capacity(rounds as usize);
        for round in 1..=rounds {
            driver.run_round(calls.div_ceil(rounds));
            driver.reload_both();
            assert_eq!(places.walks(&server), answers, "round {round} has left its mark on the mesh");
            // A mesh's caches grow as it is used, so the heap is measured with a freshly loaded mesh.
            driver.load_afresh();
            let heap = driver.resting_heap();
            heaps.push(heap);
            println!("round {round} of {rounds}: {} kB of heap, {} threads", heap / 1000, threads());
        }
        driver.report();
        if calls >= ENOUGH_CALLS {
            // Only the town is known to have the game's paths.
            driver.assert_everything_has_happened(extent == TOWN_EXTENT);
        }

        // Lists of handles and of errors keep their largest size, so the figure may creep up for a while.
        let (early, late) = heaps.split_at(heaps.len() / 2);
        let [early, late] = [early, late].map(median);
        assert!(late <= early + (early / 16).max(1 << 18), "the heap grows: {heaps:?}");

        drop(driver);
        drop((places, answers, natives, heaps));
        server.unload();
        let left = heap_in_use().saturating_sub(bare_heap);
        // The locks and the allocator keep a little for each thread that there has been.
        println!("{left} bytes are left of the plugin");
        assert!(left < 64 << 10 && threads() <= bare_threads);
    });
}
