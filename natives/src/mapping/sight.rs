//! Keeps the trees of sight up to date with a scene, on the rebaker's thread.

use std::sync::Arc;

use a3dnav::sight::{Occluders, Sight};

use super::database::{DatabaseFile, FileVersion};
use super::scene::Scene;
use crate::cancellation::Cancellation;

#[derive(Default)]
pub struct SightBuilder {
    /// They serve only the database that they were made from.
    occluders: Option<(Option<FileVersion>, Occluders)>,
    latest: Option<Sight>,
}

impl SightBuilder {
    /// `None` until a sight has been made.
    pub fn occluders(&mut self) -> Option<&mut Occluders> {
        self.occluders.as_mut().map(|(_, occluders)| occluders)
    }

    /// Builds anew the trees whose part of the scene has changed. Once cancelled, it leaves them incomplete.
    pub fn update(&mut self, scene: &mut Scene, database: &DatabaseFile, cancellation: &Cancellation) -> Sight {
        let unseen = scene.take_unseen();
        self.occluders.take_if(|(version, _)| version.as_ref() != database.version());
        let new_occluders = || (database.version().cloned(), Occluders::new(scene.scenery()));
        let (_, occluders) = self.occluders.get_or_insert_with(new_occluders);

        // The latest sight is kept meanwhile, so that its occluders are used again.
        let mut sight = match &self.latest {
            Some(latest) if !unseen.has_scenery_changed => latest.clone(),
            latest => {
                let placed = scene.scenery().placed(scene.removed()).take_while(|_| !cancellation.is_cancelled());
                let objects = latest.as_ref().map(|latest| latest.objects.clone()).unwrap_or_default();
                Sight { scenery: Arc::new(occluders.group(placed)), objects }
            }
        };
        for world in unseen.worlds {
            let props = scene.props_of(world).take_while(|_| !cancellation.is_cancelled());
            let group = occluders.group(props.map(|prop| (prop.template.clone(), prop.object.pose())));
            sight.objects.insert(world, Arc::new(group));
        }
        sight.objects.retain(|&world, _| scene.has_props_in(world));
        self.latest.insert(sight).clone()
    }
}
