//! The scripts' mapping as it was at one moment, for another thread to read.

use std::collections::BTreeMap;
use std::sync::Arc;

use a3dnav::scenery::Object;
use a3dnav_diagnosis::mapping::{self, Mapping, ScriptObject};

use super::models::Models;

/// The edits of all scripts, whether or not a rebake has applied them.
pub struct EditList {
    pub objects: Vec<ScriptObject>,
    /// The oldest first.
    pub removals: Vec<mapping::Removal>,
    pub model_files: BTreeMap<i32, (String, Vec<i32>)>,
}

pub struct MappingSnapshot {
    pub(super) edits: Arc<EditList>,
    pub(super) models: Arc<Models>,
    pub(super) withdrawn: Arc<[Object]>,
}

impl From<&MappingSnapshot> for Mapping {
    fn from(MappingSnapshot { edits, models, withdrawn }: &MappingSnapshot) -> Self {
        Self {
            objects: edits.objects.clone(),
            model_bounds: models.bounds().collect(),
            model_files: edits.model_files.clone(),
            removals: edits.removals.clone(),
            withdrawn: withdrawn.to_vec(),
        }
    }
}
