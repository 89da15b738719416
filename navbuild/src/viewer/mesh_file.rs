//! The mesh that the viewer shows, which is loaded again when its file or that of the saved state changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use parking_lot::Mutex;
use serde::Serialize;

use super::snapshot::{Contents, Snapshot};

/// A file's length and the time of its last change. `None` while the file is missing.
type Stamp = Option<(u64, Option<SystemTime>)>;

#[derive(Serialize)]
pub struct FileStatus {
    version: u32,
    /// Why the files as they are now cannot be loaded. The last sound version is shown meanwhile.
    problem: Option<String>,
}

pub struct MeshFile {
    /// The mesh, and then any other file that `load` reads.
    paths: Vec<PathBuf>,
    load: Box<dyn Fn() -> Result<Contents> + Send + Sync>,
    snapshot: Mutex<Arc<Snapshot>>,
    /// The files' stamps before the last attempt to load them, and why that attempt failed.
    attempt: Mutex<(Vec<Stamp>, Option<String>)>,
}

impl MeshFile {
    pub fn open(paths: Vec<PathBuf>, load: impl Fn() -> Result<Contents> + Send + Sync + 'static) -> Result<Self> {
        let attempt = Mutex::new((stamps(&paths), None));
        let snapshot = Mutex::new(Snapshot::new(1, load()?));
        Ok(Self { paths, load: Box::new(load), snapshot, attempt })
    }

    pub fn name(&self) -> String {
        let names = self.paths.iter().map(|path| path.file_name().unwrap_or_default().to_string_lossy());
        Vec::from_iter(names).join(" with ")
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        Arc::clone(&self.snapshot.lock())
    }

    /// Loads the files if one has changed. Other requests are answered from the old snapshot meanwhile.
    pub fn refresh(&self) -> FileStatus {
        let mut attempt = self.attempt.lock();
        let now = stamps(&self.paths);
        if now != attempt.0 {
            let loaded = (self.load)().map(|contents| Snapshot::new(self.snapshot().version + 1, contents));
            let problem = loaded.map(|snapshot| *self.snapshot.lock() = snapshot).err();
            *attempt = (now, problem.map(|error| format!("{error:#}")));
        }
        FileStatus { version: self.snapshot().version, problem: attempt.1.clone() }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))).collect()
}
