//! The collision that the scripts of a saved state have added to a mesh's scenery, and taken from it.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::Id;
use a3dnav::scenery::{Prop, Scenery};
use a3dnav_diagnosis::mapping::{Mapping, Removal, ScriptObject};

pub struct LiveScenery {
    /// In place of [`Scenery::removed`].
    pub removed: Vec<bool>,
    /// The objects that stand still, by virtual world.
    pub still: BTreeMap<i32, Vec<Prop>>,
    /// The objects that move, each after the obstacle that stands for it.
    pub moving: Vec<(Id, Prop)>,
}

impl LiveScenery {
    /// Warns of the custom models that the scenery lacks. Their objects are left out.
    pub fn new(scenery: &Scenery, mapping: &Mapping) -> Self {
        let mut live = Self { removed: scenery.removed().into(), still: BTreeMap::new(), moving: Vec::new() };
        for &Removal { buildings, restores } in &mapping.removals {
            scenery.find(buildings).for_each(|index| live.removed[index] = !restores);
        }
        for (index, object) in scenery.objects() {
            live.removed[index] |= mapping.withdrawn.contains(&object);
        }
        let mut lacking = BTreeSet::new();
        for &ScriptObject { object, world, obstacle, .. } in &mapping.objects {
            let Some(template) = scenery.template(object.model) else {
                lacking.extend(mapping.model_bounds.contains_key(&object.model).then_some(object.model));
                continue;
            };
            // The server has left out the same objects.
            match (scenery.prop(object, template), obstacle) {
                (Ok(prop), Some(id)) => live.moving.push((id, prop)),
                (Ok(prop), None) => live.still.entry(world).or_default().push(prop),
                (Err(_), _) => {}
            }
        }
        if let Some(first) = lacking.first() {
            let count = lacking.len();
            log::warn!("models of the state whose collision only the server has: {count}, such as {first}");
        }
        live
    }
}
