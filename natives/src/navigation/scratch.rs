//! Frees a thread's query scratch after a long search.
//!
//! Scratch grows to what its largest search has needed. Only a long search can make it large, and allocating again
//! costs little compared with such a search.

use std::time::{Duration, Instant};

use a3dnav::Scratch;

const LONG_SEARCH: Duration = Duration::from_millis(20);

/// Frees the scratch if the searches since the last call may have been long. `time` is an upper bound of their time.
pub fn release_if_long(scratch: &mut Scratch, time: Duration) {
    if time > LONG_SEARCH {
        *scratch = Scratch::new();
    }
}

/// Runs one search, and frees the scratch if the search was long.
pub fn run_search<T>(scratch: &mut Scratch, search: impl FnOnce(&mut Scratch) -> T) -> T {
    let start = Instant::now();
    let result = search(scratch);
    release_if_long(scratch, start.elapsed());
    result
}

#[cfg(test)]
mod tests {
    use a3dnav::{Area, Baker, Model, Profile, Settings, World};

    use super::*;

    #[test]
    fn only_a_long_search_has_its_memory_taken_back() {
        let (mut floor, mut world, mut scratch) = (Model::new(), World::new(), Scratch::new());
        floor.add_box([0.0; 3].into(), [9.0, 9.0, 1.0].into(), Area::DEFAULT);
        world.add(floor).unwrap();
        let mesh = Baker::new(&world, &Settings::default()).threads(1).run().unwrap();
        let mut query = mesh.query(&Profile::default(), &mut scratch).unwrap();
        query.path([1.0; 3].into(), [8.0, 8.0, 1.0].into()).unwrap();

        let is_new = |scratch: &Scratch| format!("{scratch:?}") == format!("{:?}", Scratch::new());
        release_if_long(&mut scratch, LONG_SEARCH);
        assert!(!is_new(&scratch));
        release_if_long(&mut scratch, 2 * LONG_SEARCH);
        assert!(is_new(&scratch));
    }
}
