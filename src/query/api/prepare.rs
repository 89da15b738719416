//! Building a walker's tables ahead of its queries.

use super::context::Query;
use crate::mesh::Mesh;
use crate::query::profile::Profile;
use crate::query::scratch::Scratch;

impl Query<'_> {
    /// Builds the tables that speed up long paths and reachability, for this walker in its world as that is now.
    ///
    /// No answer depends on calling this. Without it, each query builds the tables that it is the first to need, which
    /// for a first long path can take tenths of a second. After an edit, only the tables near the edit are built again.
    /// The tables belong to the mesh, so a worker can prepare a clone of an [`Overlay`](crate::Overlay) for other
    /// threads. [`Mesh::limit_tables`] bounds their memory.
    pub fn prepare(&mut self) {
        self.prepare_while(|| true);
    }

    /// [`Query::prepare`], but asks `proceed` every few milliseconds whether to go on. Returns whether it finished.
    pub fn prepare_while(&mut self, mut proceed: impl FnMut() -> bool) -> bool {
        self.with_walker(|walker, tools| {
            walker.mesh.surface.clusters().iter().all(|(cluster, _)| {
                let proceeds = proceed();
                if proceeds {
                    tools.searches.hierarchy.prepare(walker, cluster);
                }
                proceeds
            })
        })
    }
}

impl Mesh {
    /// [Prepares](Query::prepare) the mesh for the default [`Profile`], with no overlay.
    pub fn catch_up(&self) {
        let default = Profile::default();
        let profile = Profile { radius: default.radius.min(self.settings().max_radius), ..default };
        if let Ok(mut query) = self.query(&profile, &mut Scratch::new()) {
            query.prepare();
        }
    }
}
