//! The mesh that the viewer shows, which is loaded again when its file changes.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use a3dnav::Mesh;
use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;

use super::collision::Collision;
use super::moves::MoveRibbons;
use super::sessions::Sessions;
use super::survey::Survey;
use crate::language::Interpreter;

type Loader = dyn Fn(&Path) -> Result<(Mesh, Option<Collision>)> + Send + Sync;
/// A file's length and the time of its last change. `None` while the file is missing.
type Stamp = Option<(u64, Option<SystemTime>)>;

/// One version of the mesh, with all that depends on it.
pub struct Snapshot {
    /// Counts the successful loads.
    pub version: u32,
    pub mesh: Arc<Mesh>,
    survey: OnceLock<Survey>,
    moves: OnceLock<MoveRibbons>,
    pub collision: Option<Collision>,
    pub sessions: Sessions,
}

impl Snapshot {
    fn new(version: u32, (mesh, collision): (Mesh, Option<Collision>)) -> Arc<Self> {
        Arc::new(Self {
            version,
            mesh: Arc::new(mesh),
            survey: OnceLock::new(),
            moves: OnceLock::new(),
            collision,
            sessions: Sessions::default(),
        })
    }

    pub fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(&self.mesh))
    }

    pub fn moves(&self) -> &MoveRibbons {
        self.moves.get_or_init(|| MoveRibbons::of(&self.mesh))
    }

    pub fn interpreter(&self) -> Interpreter {
        Interpreter::new(Arc::clone(&self.mesh), false)
    }
}

#[derive(Serialize)]
pub struct FileStatus {
    version: u32,
    /// Why the file as it is now cannot be loaded. The last sound version is shown meanwhile.
    problem: Option<String>,
}

pub struct MeshFile {
    path: PathBuf,
    load: Box<Loader>,
    snapshot: Mutex<Arc<Snapshot>>,
    /// The file's stamp before the last attempt to load it, and why that attempt failed.
    attempt: Mutex<(Stamp, Option<String>)>,
}

impl MeshFile {
    pub fn open(
        path: PathBuf,
        load: impl Fn(&Path) -> Result<(Mesh, Option<Collision>)> + Send + Sync + 'static,
    ) -> Result<Self> {
        let attempt = Mutex::new((stamp(&path), None));
        let snapshot = Mutex::new(Snapshot::new(1, load(&path)?));
        Ok(Self { path, load: Box::new(load), snapshot, attempt })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.lock())
    }

    /// Loads the file if it has changed. Other requests are answered from the old snapshot meanwhile.
    pub fn refresh(&self) -> FileStatus {
        let mut attempt = self.attempt.lock();
        let now = stamp(&self.path);
        if now != attempt.0 {
            let loaded = (self.load)(&self.path).map(|loaded| Snapshot::new(self.snapshot().version + 1, loaded));
            let problem = loaded.map(|snapshot| *self.snapshot.lock() = snapshot).err();
            *attempt = (now, problem.map(|error| format!("{error:#}")));
        }
        FileStatus { version: self.snapshot().version, problem: attempt.1.clone() }
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}
