//! Placed models, trees of them, and the cache through which they share their occluders.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::line::Line;
use super::occluder::Occluder;
use super::tree::{Bounds, Tree};
use crate::geometry::WORLD_EXTENT;
use crate::import::scenery::{ModelKey, Scenery, Template};
use crate::world::{Pose, bounds_of, box_corners};

/// In metres. It is more than the rounding of a corner to `f32`, anywhere in the world.
const MARGIN: f32 = 0.01;

/// Builds the occluders of the models of one scenery and its objects. Each is built once for as long as it is in use.
pub struct Occluders {
    see_through: Vec<u8>,
    built: BTreeMap<ModelKey, Weak<Occluder>>,
}

impl Occluders {
    pub fn new(scenery: &Scenery) -> Self {
        Self { see_through: scenery.see_through_surfaces().into(), built: BTreeMap::new() }
    }

    pub fn get(&mut self, template: &Template) -> Arc<Occluder> {
        self.built.get(&template.key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let occluder = Arc::new(Occluder::new(template.collision().into_owned(), &self.see_through));
            self.built.insert(template.key, Arc::downgrade(&occluder));
            occluder
        })
    }

    /// Places each model at its pose.
    pub fn group(&mut self, placed: impl Iterator<Item = (Template, Pose)>) -> Group {
        let instances = placed.map(|(template, pose)| Instance { occluder: self.get(&template), pose });
        let mut items: Vec<_> = instances.filter_map(|instance| Some((instance.bounds()?, instance))).collect();
        Group { tree: Tree::new(&mut items, 1), instances: items.into_iter().map(|item| item.1).collect() }
    }
}

/// A model at one place.
pub struct Instance {
    pub occluder: Arc<Occluder>,
    pub pose: Pose,
}

impl Instance {
    /// The part of the instance's bounding box that lies in the world, where every line lies.
    fn bounds(&self) -> Option<Bounds> {
        let corners = box_corners(self.occluder.bounds?).map(|corner| self.pose.apply_rounded(corner).into());
        let [least, greatest] = bounds_of(corners.into_iter());
        let widened = [least.map(|at| at - MARGIN), greatest.map(|at| at + MARGIN)];
        Some(widened.map(|corner| corner.map(|at| at.clamp(-WORLD_EXTENT, WORLD_EXTENT))))
    }

    pub(super) fn nearest_hit(&self, line: &Line, nearest: f64) -> f64 {
        self.occluder.nearest_hit(&line.in_space_of(&self.pose), nearest)
    }
}

/// Instances that do not move, in a tree.
pub struct Group {
    tree: Tree,
    instances: Box<[Instance]>,
}

impl Group {
    pub(super) fn nearest_hit(&self, line: &Line, nearest: f64) -> f64 {
        self.tree.nearest_hit(line, nearest, |index, nearest| self.instances[index].nearest_hit(line, nearest))
    }
}
