//! The rebaker's thread: keeps a copy of the scripts' edits, turns them into meshes, and frees old meshes.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use a3dnav::Mesh;
use a3dnav::scenery::Object;
use a3dnav::sight::Sight;
use anyhow::{Context, Result, anyhow, ensure};

use super::collision::CollisionLoader;
use super::config::RebakeConfig;
use super::database::SharedDatabase;
use super::edited_mesh::{EditedMesh, RebakeOutput};
use super::edits::{Changes, PlacedObject, Removal};
use super::models::Models;
use super::requests::BaseMesh;
use super::scene::Scene;
use super::sight::SightBuilder;
use super::tile_cache::TileCache;
use crate::abi::Cell;
use crate::background::Job;
use crate::cancellation::Cancellation;
use crate::loading;
use crate::navigation::MeshSet;

/// A rebake prepares at most this many virtual worlds with meshes of their own before its callback. The others are
/// prepared when scripts search in them.
const MAX_PREPARED_WORLDS: usize = 32;

/// The reason that is logged for a rebake that panicked. It refers to the panic's own line in the log.
pub const PANIC_REASON: &str = "the fault above";

pub enum RebakerJob {
    Rebake(RebakeInput),
    /// Drops the value, and then every retained mesh that nothing else holds.
    Free(Box<dyn Send>),
}

pub enum RebakerReply {
    /// The error is the reason for the log.
    Rebaked(Result<Rebaked, String>),
    Freed,
}

pub struct RebakeInput {
    pub config: Arc<RebakeConfig>,
    pub changes: Changes,
    pub base: BaseMesh,
    /// The mesh that [`BaseMesh::Current`] stands for, if one is loaded.
    pub current_base: Option<Arc<Mesh>>,
    pub database: SharedDatabase,
    /// The models of the objects that are obstacles, and so are not among the edits.
    pub moving_models: BTreeSet<i32>,
    pub wants_sight: bool,
}

/// All that a rebake makes.
pub struct Rebaked {
    pub output: RebakeOutput,
    pub models: Arc<Models>,
    /// The objects of `navbuild --map` that the meshes no longer have.
    pub withdrawn: Arc<[Object]>,
    /// `None` unless sight is wanted. The error is the reason for the log, and does not fail the rebake.
    pub sight: Option<Result<Sight, String>>,
}

/// The edits that must be applied to a scene to bring it up to date.
struct PendingEdits {
    /// The handles of the objects to place again or to remove.
    objects: BTreeSet<Cell>,
    have_removals_changed: bool,
    withdrawn: Vec<Object>,
}

/// The state that the thread keeps between jobs.
#[derive(Default)]
pub struct Rebaker {
    objects: BTreeMap<Cell, PlacedObject>,
    /// Oldest first.
    removals: Vec<Removal>,
    /// The withdrawn objects that equal one of `navbuild --map`.
    withdrawn: Vec<Object>,
    collision: CollisionLoader,
    /// As the last rebake of `edited` gave them.
    models: Models,
    sight: SightBuilder,
    cache: TileCache,
    /// The base mesh with `objects` and `removals` applied. `None` after a failure, so the next rebake starts afresh.
    edited: Option<EditedMesh>,
    /// Every mesh that the server's thread may hold, by address. Freeing a mesh takes longer than a tick, so the
    /// server's thread must never drop the last reference.
    retained: BTreeMap<usize, Arc<Mesh>>,
}

impl Job for RebakerJob {
    type State = Rebaker;
    type Output = RebakerReply;

    fn run(self, rebaker: &mut Rebaker, cancellation: &Cancellation) -> RebakerReply {
        match self {
            Self::Rebake(input) => RebakerReply::Rebaked(rebaker.rebake_and_retain(input, cancellation)),
            Self::Free(unused) => {
                drop(unused);
                rebaker.retained.retain(|_, mesh| Arc::strong_count(mesh) > 1);
                RebakerReply::Freed
            }
        }
    }
}

impl Rebaker {
    fn rebake_and_retain(&mut self, input: RebakeInput, cancellation: &Cancellation) -> Result<Rebaked, String> {
        self.retain(&input.current_base);
        // A panic is caught here, because the pool would reset the rebaker and so lose the scripts' edits.
        let result = catch_unwind(AssertUnwindSafe(|| self.rebake(input, cancellation))).map_err(|_| PANIC_REASON)?;
        let rebaked = result.map_err(|error| format!("{error:#}"))?;
        let MeshSet { base, common, worlds } = &rebaked.output.meshes;
        self.retain([base, common].into_iter().chain(worlds.values()));
        Ok(rebaked)
    }

    fn retain<'a>(&mut self, meshes: impl IntoIterator<Item = &'a Arc<Mesh>>) {
        self.retained.extend(meshes.into_iter().map(|mesh| (Arc::as_ptr(mesh).addr(), Arc::clone(mesh))));
    }

    fn rebake(&mut self, input: RebakeInput, cancellation: &Cancellation) -> Result<Rebaked> {
        let RebakeInput { config, changes, base: source, current_base, database, moving_models, wants_sight } = input;
        self.collision.database.share(database);
        let (start, previous) = (Instant::now(), self.edited.take());
        let pending = self.merge(changes);
        let base = match &source {
            BaseMesh::File(file) => {
                Arc::new(loading::open_mesh(file, config.loading, cancellation).map_err(|error| anyhow!("{error}"))?)
            }
            BaseMesh::Current => current_base.context("no mesh is loaded")?,
        };
        let previous = previous.filter(|edited| Arc::ptr_eq(edited.scene.base(), &base));

        let has_edits = !(self.objects.is_empty() && self.removals.is_empty() && self.withdrawn.is_empty());
        let rebaked = if has_edits || !(pending.withdrawn.is_empty() && moving_models.is_empty()) {
            let (mut edited, pending) = match previous {
                Some(edited) => (edited, pending),
                None => (self.start_afresh(&base, &config)?, self.all_edits(pending)),
            };
            self.update_scene(&mut edited.scene, pending, &config, cancellation)?;
            let output = edited.rebake(&mut self.cache, &self.collision.database.name(), &config, cancellation)?;
            let sight =
                wants_sight.then(|| self.sight.update(&mut edited.scene, &self.collision.database, cancellation));
            let ids = self.objects.values().map(|placed| placed.object.model).chain(moving_models).collect();
            self.models.update(ids, edited.scene.scenery(), &mut self.collision, self.sight.occluders(), &config);
            let withdrawn = edited.scene.withdrawn().collect();
            self.edited = Some(edited);
            prepare_for_queries(&output.meshes, &config, cancellation)?;
            Rebaked { output, models: Arc::new(self.models.clone()), withdrawn, sight: sight.map(Ok) }
        } else {
            let meshes = MeshSet { base: Arc::clone(&base), common: Arc::clone(&base), worlds: BTreeMap::new() };
            let sight = wants_sight.then(|| self.unedited_sight(&base, &config, cancellation));
            self.models = Models::default();
            let (models, withdrawn) = Default::default();
            Rebaked { output: RebakeOutput { meshes, baked_tiles: 0 }, models, withdrawn, sight }
        };
        if let BaseMesh::File(file) = &source {
            loading::log_loaded(file, &base, start);
        }
        Ok(rebaked)
    }

    fn start_afresh(&mut self, base: &Arc<Mesh>, config: &RebakeConfig) -> Result<EditedMesh> {
        ensure!(
            !base.origin().is_empty(),
            "objects and removals need a mesh that navbuild baked from a world.db, a .cadb or the game's folder, and \
             this one was converted or baked from something else"
        );
        self.models = Models::default();
        Ok(EditedMesh::new(Scene::new(Arc::clone(base), self.collision.scenery(base, config)?)))
    }

    /// The sight of a mesh with no edits. A database that is read only for this is not kept.
    fn unedited_sight(
        &mut self,
        base: &Arc<Mesh>,
        config: &RebakeConfig,
        cancellation: &Cancellation,
    ) -> Result<Sight, String> {
        let was_held = self.collision.database.version().is_some();
        let scenery = self.collision.scenery(base, config).map_err(|error| format!("{error:#}"))?;
        let sight =
            self.sight.update(&mut Scene::new(Arc::clone(base), scenery), &self.collision.database, cancellation);
        if !was_held {
            self.collision.database.release();
        }
        Ok(sight)
    }

    /// Merges changes into the rebaker's copy of the edits. An object is pending if it or its model has changed.
    fn merge(&mut self, Changes { objects, removals, models, withdrawn }: Changes) -> PendingEdits {
        let mut pending = PendingEdits {
            objects: objects.keys().copied().collect(),
            have_removals_changed: removals.is_some(),
            withdrawn: withdrawn.into_iter().map(|(_, object)| object).collect(),
        };
        for (handle, placed) in objects {
            match placed {
                Some(placed) => self.objects.insert(handle, placed),
                None => self.objects.remove(&handle),
            };
        }
        if let Some(removals) = removals {
            self.removals = removals;
            self.removals.sort_unstable_by_key(|removal| removal.sequence);
        }
        if !models.is_empty() {
            let affected = self.objects.iter().filter(|(_, placed)| models.contains_key(&placed.object.model));
            pending.objects.extend(affected.map(|(&handle, _)| handle));
            self.models.forget(models.keys());
            models.into_iter().for_each(|(id, file)| self.collision.add_model(id, file));
        }
        pending
    }

    /// Returns the edits that a new scene lacks, which is all of them.
    fn all_edits(&self, pending: PendingEdits) -> PendingEdits {
        PendingEdits { objects: self.objects.keys().copied().collect(), have_removals_changed: true, ..pending }
    }

    fn update_scene(
        &mut self,
        scene: &mut Scene,
        pending: PendingEdits,
        config: &RebakeConfig,
        cancellation: &Cancellation,
    ) -> Result<()> {
        for handle in pending.objects {
            cancellation.check()?;
            let placed = self.objects.get(&handle).copied();
            let candidate = placed.filter(|placed| placed.may_be_mapped).map(|placed| placed.object);
            let is_mapped = scene.mapped.claim(handle, candidate);
            let placed = placed.filter(|_| !is_mapped);
            scene.set_prop(handle, placed.and_then(|placed| self.collision.prop(placed, scene.scenery(), config)))?;
        }
        self.withdrawn.extend(pending.withdrawn);
        scene.mapped.keep_one_of_each(&mut self.withdrawn);
        if pending.have_removals_changed || !self.withdrawn.is_empty() {
            scene.set_removals(&self.removals, &self.withdrawn, cancellation)?;
        }
        Ok(())
    }
}

/// Computes what the meshes would otherwise compute on first use, on the server's thread: the common mesh's statistics,
/// and the tables for long paths.
fn prepare_for_queries(
    MeshSet { common, worlds, .. }: &MeshSet,
    config: &RebakeConfig,
    cancellation: &Cancellation,
) -> Result<()> {
    common.statistics();
    for mesh in [common].into_iter().chain(worlds.values().take(MAX_PREPARED_WORLDS)) {
        loading::prepare_default_profile(mesh, config.loading.table_limit, cancellation);
        cancellation.check()?;
    }
    Ok(())
}
