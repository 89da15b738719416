//! Objects and removals from scripts, and the meshes that follow them.
//!
//! The server's thread only keeps a [ledger](Ledger). A tick hands what is new in it to the [builder], which
//! has a thread of its own, and a later tick puts the builder's meshes in use.

mod builder;
mod cache;
mod catalogue;
mod ledger;
mod oven;
mod site;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{io, iter, thread};

use self::builder::{Order, Outcome, Task};
use self::ledger::Ledger;
pub use self::ledger::{ModelFile, Placed};
use crate::abi::{Cell, IntoCell, ScriptId, Value};
use crate::background::{Callback, Pool};
use crate::mistake::Mistake;
use crate::navigator::Navigator;
use crate::settings::{PathSetting, Settings};

const MAX_REQUESTS: usize = 10_000;
/// Each holds the cells of a tile, in a process of 32 bits.
const MAX_THREADS: usize = 4;
/// A search or a chase field may hold an old mesh for any time, so the builder looks again about once a second.
const TICKS_BETWEEN_DISCARDS: u32 = 200;
/// The numbers of the pool's jobs. The lower goes first, which frees memory before more is taken.
const DISCARD: Cell = 0;
const BUILD: Cell = 1;

/// What the builder needs to know of the server.
struct Premises {
    /// The first of these that exists counts.
    databases: Vec<PathSetting>,
    models: PathBuf,
    cache: PathBuf,
    /// In bytes.
    cache_size: u64,
    area: Option<[f32; 4]>,
    /// Set when the plugin unloads, which then waits for no more than a few tiles.
    is_closing: AtomicBool,
}

/// A call of a native that awaits its answer.
pub struct Request {
    pub script: ScriptId,
    pub native: &'static str,
    pub callback: Option<Callback>,
}

/// Requests that one job answers.
#[derive(Default)]
struct Round {
    /// The mesh to load first.
    file: Option<PathBuf>,
    requests: Vec<Request>,
}

pub struct Mapping {
    pub ledger: Ledger,
    premises: Arc<Premises>,
    waiting: VecDeque<Round>,
    running: Option<Round>,
    /// With their results among their values.
    answered: VecDeque<Request>,
    /// The requests in those three.
    backlog: usize,
    /// So that a script which tries again and again does not fill the log.
    last_failure: Option<String>,
    /// None before the first.
    ticks_since_discard: Option<u32>,
    pool: Pool<Task>,
}

impl Mapping {
    pub fn new(settings: &Settings, database: &PathSetting, area: Option<[f32; 4]>) -> Self {
        let fallback = PathSetting { path: "scriptfiles/colandreas/ColAndreas.cadb".into(), ..database.clone() };
        let models = Some(settings.path("artpath", "models")).filter(|models| !models.is_default);
        let premises = Premises {
            databases: [database.clone()].into_iter().chain(database.is_default.then_some(fallback)).collect(),
            models: models.unwrap_or_else(|| settings.path("artwork.models_path", "models")).path,
            cache: settings.path("3dandreas.navmesh_cache", "scriptfiles/3dandreas/cache").path,
            cache_size: (settings.number("3dandreas.navmesh_cache_size", 0..=4096, 128) as u64) << 20,
            area,
            is_closing: AtomicBool::new(false),
        };
        Self {
            ledger: Ledger::new(),
            premises: Arc::new(premises),
            waiting: VecDeque::new(),
            running: None,
            answered: VecDeque::new(),
            backlog: 0,
            last_failure: None,
            ticks_since_discard: None,
            pool: Pool::new(1),
        }
    }

    /// Asks for a rebake, on the mesh in `file` if there is one.
    pub fn request(&mut self, file: Option<PathBuf>, request: Request) -> Result<(), Mistake> {
        if file.is_none() && request.callback.is_none() {
            self.next_rebake();
            return Ok(());
        }
        if self.backlog >= MAX_REQUESTS {
            return Err(Mistake::TooManyRebakes(MAX_REQUESTS));
        }
        self.backlog += 1;
        match file {
            Some(_) => self.waiting.push_back(Round { file, requests: vec![request] }),
            None => self.next_rebake().requests.push(request),
        }
        Ok(())
    }

    /// The rebakes that wait together are done as one.
    fn next_rebake(&mut self) -> &mut Round {
        let rebake = self.waiting.pop_back_if(|round| round.file.is_none()).unwrap_or_default();
        self.waiting.push_back_mut(rebake)
    }

    /// Its objects leave the mesh as they leave the game, with no call from any script.
    pub fn forget_script(&mut self, script: ScriptId) {
        let is_kept = |request: &Request| request.script != script;
        self.waiting.iter_mut().chain(&mut self.running).for_each(|round| round.requests.retain(is_kept));
        self.answered.retain(is_kept);
        self.waiting.retain(|round| round.file.is_none() || !round.requests.is_empty());
        self.backlog = self.waiting.iter().chain(&self.running).map(|round| round.requests.len()).sum();
        self.backlog += self.answered.len();
        if self.ledger.forget(script) {
            self.next_rebake();
        }
    }

    /// Tells whether it has put meshes in use. It never waits.
    pub fn tick(&mut self, navigator: &mut Navigator) -> bool {
        let mut has_installed = false;
        if self.running.is_some()
            && let Some((_, outcome)) = iter::from_fn(|| self.pool.take_finished()).find(|&(job, _)| job == BUILD)
        {
            let outcome = outcome.flatten().unwrap_or_else(|| Err("the fault above".into()));
            let result = outcome.and_then(|outcome| self.install(outcome, navigator));
            has_installed = result.is_ok();
            self.answer(result);
        }
        if self.running.is_none() && !self.waiting.is_empty() && navigator.is_ready() {
            self.running = self.waiting.pop_front();
            if let Err(error) = self.start(navigator) {
                self.answer(Err(format!("cannot start a thread: {error}")));
            }
        }
        self.ticks_since_discard = self.ticks_since_discard.map(|ticks| ticks.saturating_add(1));
        if self.ticks_since_discard >= Some(TICKS_BETWEEN_DISCARDS) {
            self.discard(Box::new(()));
        }
        has_installed
    }

    fn discard(&mut self, remains: Box<dyn Send>) {
        self.ticks_since_discard = Some(0);
        // The builder's thread is running, so this cannot fail.
        _ = self.pool.submit(DISCARD, Task::Discard(remains));
    }

    fn start(&mut self, navigator: &Navigator) -> io::Result<()> {
        // Before the ledger parts with its changes.
        self.pool.start()?;
        let file = self.running.as_ref().and_then(|round| round.file.clone());
        let (premises, changes) = (Arc::clone(&self.premises), self.ledger.hand_over());
        self.pool.submit(BUILD, Task::Build(Order { premises, changes, base: navigator.base(), file }))
    }

    fn install(&mut self, outcome: Outcome, navigator: &mut Navigator) -> Result<usize, String> {
        let (result, remains) = navigator.set_meshes(outcome.meshes);
        self.discard(remains);
        result.map(|()| outcome.baked).map_err(|error| error.to_string())
    }

    fn answer(&mut self, result: Result<usize, String>) {
        let Some(Round { file, requests }) = self.running.take() else { return };
        let failure = result.as_ref().err().map(|reason| match file {
            Some(file) => format!("cannot load {}, so the mesh stays as it was: {reason}", file.display()),
            None => format!("cannot rebake, so the mesh stays as it was: {reason}"),
        });
        if let Some(failure) = failure.as_ref().filter(|_| failure != self.last_failure) {
            log::error!("{failure}");
        }
        self.last_failure = failure;
        let values = [result.is_ok().into_cell(), result.unwrap_or(0).into_cell()];
        for mut request in requests {
            match &mut request.callback {
                Some(callback) => {
                    callback.values.splice(..0, values.map(Value::Cell));
                    self.answered.push_back(request);
                }
                None => self.backlog -= 1,
            }
        }
    }

    /// A callback that is ready to run, with the native and the script that asked for it.
    pub fn next_answered(&mut self) -> Option<(&'static str, ScriptId, Callback)> {
        let Request { native, script, callback } = self.answered.pop_front()?;
        self.backlog -= 1;
        Some((native, script, callback?))
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        self.premises.is_closing.store(true, Ordering::Relaxed);
    }
}

impl Premises {
    /// The server keeps a core to itself, if it has two.
    fn threads() -> usize {
        thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).clamp(1, MAX_THREADS))
    }

    fn go_on(&self) -> anyhow::Result<()> {
        anyhow::ensure!(!self.is_closing.load(Ordering::Relaxed), "the server is closing");
        Ok(())
    }
}
