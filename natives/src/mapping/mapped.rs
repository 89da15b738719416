//! Matches the objects that scripts make with those that `navbuild --map` has baked in, so that none is there twice.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::scenery::{Object, Scenery};

use crate::abi::Cell;

/// In metres and in degrees. A compiler and navbuild may round the same digits differently.
const TOLERANCE: f32 = 0.01;

pub struct MappedObjects {
    /// Each object after its index among the scenery's flags, sorted by model and then by X.
    sorted: Vec<(usize, Object)>,
    /// The scripts' objects that a mapped object stands for, by handle.
    claims: BTreeMap<Cell, Object>,
}

fn is_same_turn(a: f32, b: f32) -> bool {
    let difference = (a - b).rem_euclid(360.0);
    difference.min(360.0 - difference) <= TOLERANCE
}

impl MappedObjects {
    pub fn new(scenery: &Scenery) -> Self {
        let mut sorted = Vec::from_iter(scenery.objects());
        sorted.sort_by(|(_, a), (_, b)| a.model.cmp(&b.model).then(a.position.x.total_cmp(&b.position.x)));
        Self { sorted, claims: BTreeMap::new() }
    }

    /// The indices of the mapped objects that equal this one.
    fn find(&self, object: Object) -> impl Iterator<Item = usize> {
        let Object { model, position, angles } = object;
        let first = self.sorted.partition_point(|(_, it)| (it.model, it.position.x) < (model, position.x - TOLERANCE));
        self.sorted[first..]
            .iter()
            .take_while(move |(_, it)| it.model == model && it.position.x <= position.x + TOLERANCE)
            .filter(move |(_, it)| it.position.distance(position) <= TOLERANCE)
            .filter(move |(_, it)| it.angles.into_iter().zip(angles).all(|(a, b)| is_same_turn(a, b)))
            .map(|&(index, _)| index)
    }

    /// Replaces the claim of a script's object. Returns whether a mapped object now stands for it.
    pub fn claim(&mut self, handle: Cell, object: Option<Object>) -> bool {
        self.claims.remove(&handle);
        let claim = object.filter(|&object| self.find(object).next().is_some());
        self.claims.extend(claim.map(|object| (handle, object)));
        claim.is_some()
    }

    /// Drops the objects that equal no mapped object, or the same one as an earlier.
    pub fn keep_one_of_each(&self, objects: &mut Vec<Object>) {
        let mut seen = BTreeSet::new();
        objects.retain(|&object| self.find(object).next().is_some_and(|index| seen.insert(index)));
    }

    /// The indices of the mapped objects that equal one of these, and stand for no object of a script.
    pub fn unclaimed(&self, objects: &[Object]) -> BTreeSet<usize> {
        let mut indices: BTreeSet<_> = objects.iter().flat_map(|&object| self.find(object)).collect();
        self.claims.values().flat_map(|&claim| self.find(claim)).for_each(|index| _ = indices.remove(&index));
        indices
    }
}
