//! The builder's thread: what it keeps, and what one job does.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use a3dnav::Mesh;
use anyhow::{Context, Result, anyhow};

use super::Premises;
use super::cache::Cache;
use super::catalogue::Catalogue;
use super::ledger::{Changes, Placed, Verdict};
use super::site::Site;
use crate::abi::Cell;
use crate::background::Job;
use crate::loader;
use crate::navigator::Meshes;

/// Most worlds of a server that has more are interiors, where no long path will ask for what this makes ready.
const WORLDS_CAUGHT_UP: usize = 32;

pub enum Task {
    Build(Order),
    /// Drops this, and then the meshes that nobody else holds.
    Discard(Box<dyn Send>),
}

pub struct Order {
    pub(super) premises: Arc<Premises>,
    pub changes: Changes,
    /// The mesh in use, as it was loaded.
    pub base: Option<Arc<Mesh>>,
    /// A mesh to load in its place.
    pub file: Option<PathBuf>,
}

pub struct Outcome {
    pub meshes: Meshes,
    /// Tiles that were cut into cells.
    pub baked: usize,
}

#[derive(Default)]
pub struct Builder {
    objects: BTreeMap<Cell, Placed>,
    /// The oldest first.
    verdicts: Vec<Verdict>,
    catalogue: Catalogue,
    cache: Cache,
    /// It holds all the edits above. After a failure there is none, and the next job starts afresh.
    site: Option<Site>,
    /// By address. Freeing a mesh takes longer than a tick, so the server's thread must never hold the last reference.
    lent: BTreeMap<usize, Arc<Mesh>>,
}

impl Job for Task {
    type Scratch = Builder;
    type Output = Option<Result<Outcome, String>>;

    fn run(self, builder: &mut Builder) -> Self::Output {
        let order = match self {
            Self::Build(order) => order,
            Self::Discard(remains) => {
                drop(remains);
                builder.lent.retain(|_, mesh| Arc::strong_count(mesh) > 1);
                return None;
            }
        };
        builder.lend(&order.base);
        // Caught here, since the pool would drop the builder, and the scripts' edits with it.
        let result = catch_unwind(AssertUnwindSafe(|| builder.build(order))).ok()?;
        if let Ok(Outcome { meshes: Meshes { base, common, worlds }, .. }) = &result {
            builder.lend([base, common].into_iter().chain(worlds.values()));
        }
        Some(result.map_err(|error| format!("{error:#}")))
    }
}

impl Builder {
    fn build(&mut self, Order { premises, changes, base, file }: Order) -> Result<Outcome> {
        let (start, site) = (Instant::now(), self.site.take());
        let have_verdicts_changed = changes.verdicts.is_some();
        let mut changed = self.take_in(changes);
        let base = match &file {
            Some(file) => Arc::new(loader::open_mesh(file, premises.area).map_err(|error| anyhow!("{error}"))?),
            None => base.context("no mesh is loaded")?,
        };
        let site = site.filter(|site| site.is_on(&base));

        let meshes = Meshes { base: Arc::clone(&base), common: Arc::clone(&base), worlds: BTreeMap::new() };
        let mut outcome = Outcome { meshes, baked: 0 };
        if !self.objects.is_empty() || !self.verdicts.is_empty() {
            let is_new = site.is_none();
            let mut site = match site {
                Some(site) => site,
                None => Site::new(Arc::clone(&base), self.catalogue.scenery(&base, &premises)?),
            };
            if is_new {
                changed = self.objects.keys().copied().collect();
            }
            for handle in changed {
                premises.go_on()?;
                let placed = self.objects.get(&handle);
                site.set(handle, placed.and_then(|&placed| self.catalogue.prop(placed, site.scenery(), &premises)))?;
            }
            if is_new || have_verdicts_changed {
                site.judge(&self.verdicts, &premises)?;
            }
            outcome = site.rebake(&mut self.cache, &self.catalogue.database_name(), &premises)?;
            self.site = Some(site);
            let Meshes { common, worlds, .. } = &outcome.meshes;
            // So that the server's thread need not count.
            common.statistics();
            for mesh in [common].into_iter().chain(worlds.values().take(WORLDS_CAUGHT_UP)) {
                premises.go_on()?;
                mesh.catch_up();
            }
        }
        file.inspect(|file| loader::log_loaded(file, &base, start));
        Ok(outcome)
    }

    fn lend<'a>(&mut self, meshes: impl IntoIterator<Item = &'a Arc<Mesh>>) {
        self.lent.extend(meshes.into_iter().map(|mesh| (Arc::as_ptr(mesh).addr(), Arc::clone(mesh))));
    }

    /// Gives the objects that have changed, or whose models have.
    fn take_in(&mut self, Changes { objects, verdicts, models }: Changes) -> BTreeSet<Cell> {
        let mut changed: BTreeSet<_> = objects.keys().copied().collect();
        for (handle, placed) in objects {
            match placed {
                Some(placed) => self.objects.insert(handle, placed),
                None => self.objects.remove(&handle),
            };
        }
        if let Some(verdicts) = verdicts {
            self.verdicts = verdicts;
            self.verdicts.sort_unstable_by_key(|verdict| verdict.number);
        }
        if !models.is_empty() {
            let remodelled = self.objects.iter().filter(|(_, placed)| models.contains_key(&placed.object.model));
            changed.extend(remodelled.map(|(&handle, _)| handle));
            models.into_iter().for_each(|(id, file)| self.catalogue.add(id, file));
        }
        changed
    }
}
