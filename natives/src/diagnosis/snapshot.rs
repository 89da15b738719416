//! The scripts' edits as they were at one call.

use std::sync::Arc;

use a3dnav::Mesh;
use a3dnav_diagnosis::Scene;
use a3dnav_diagnosis::mapping::{Mapping, ScriptObject};

use crate::cancellation::Cancellation;
use crate::mapping::MappingSnapshot;
use crate::navigation::OverlaySnapshot;
use crate::script::NativeError;

/// Every part is shared, so that the server's thread copies nothing twice.
pub struct Snapshot {
    pub overlay: OverlaySnapshot,
    pub base: Arc<Mesh>,
    pub mapping: MappingSnapshot,
    pub moving_objects: Arc<Vec<ScriptObject>>,
}

impl Snapshot {
    pub fn into_scene(self, cancellation: &Cancellation) -> Result<Scene, NativeError> {
        let mut mapping = Mapping::from(&self.mapping);
        mapping.objects.extend(self.moving_objects.iter());
        let (overlay, is_cancelled) = (self.overlay.overlay(cancellation)?, cancellation.flag());
        Ok(Scene { overlay, base: self.base, mapping: Arc::new(mapping), is_cancelled })
    }
}
