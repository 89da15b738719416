//! The members of an overlay by id. Each layer has a persistent map of its own, so that a layer is dropped in one step.

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::placed_shape::PlacedShape;
use crate::member::Id;
use crate::mesh::LinkDefinition;

#[derive(Clone, Debug)]
pub(super) enum Member {
    Shape(Arc<PlacedShape>),
    Link(Arc<LinkDefinition>),
}

#[derive(Clone, Debug)]
pub(super) struct MemberEntry {
    pub member: Member,
    pub is_enabled: bool,
}

/// Links are in no layer, and are kept under `None`.
#[derive(Clone, Debug, Default)]
pub(super) struct MemberMap(Vec<(Option<u8>, RedBlackTreeMapSync<Id, MemberEntry>)>);

impl MemberMap {
    pub fn count(&self) -> usize {
        self.0.iter().map(|(_, members)| members.size()).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Id, &MemberEntry)> {
        self.0.iter().flat_map(|(_, members)| members)
    }

    pub fn get(&self, id: Id) -> Option<&MemberEntry> {
        self.0.iter().find_map(|(_, members)| members.get(&id))
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut MemberEntry> {
        self.0.iter_mut().find_map(|(_, members)| members.get_mut(&id))
    }

    /// No member may have the id yet.
    pub fn insert(&mut self, id: Id, entry: MemberEntry) {
        let layer = if let Member::Shape(placed) = &entry.member { Some(placed.layer) } else { None };
        match self.0.iter_mut().find(|(known, _)| *known == layer) {
            Some((_, members)) => members.insert_mut(id, entry),
            None => self.0.push((layer, RedBlackTreeMapSync::from_iter([(id, entry)]))),
        }
    }

    pub fn remove(&mut self, id: Id) {
        _ = self.0.iter_mut().any(|(_, members)| members.remove_mut(&id));
    }

    pub fn remove_layer(&mut self, layer: u8) {
        self.0.retain(|(known, _)| *known != Some(layer));
    }
}
