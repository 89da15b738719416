//! Reads the collision database when it is first needed, and again when its file has changed.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Weak};
use std::time::{Instant, SystemTime};

use a3dnav::Database;
use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

use super::config::RebakeConfig;
use crate::loading::{MAX_DATABASE_SIZE, read_file};

/// Identifies one version of a file, so that a replaced database is noticed.
#[derive(Clone, PartialEq)]
pub struct FileVersion {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
}

/// Lets the rebaker and the server's thread use one copy of the database. It does not keep that copy alive.
#[derive(Clone, Default)]
pub struct SharedDatabase(Arc<Mutex<Option<LastRead>>>);

type LastRead = (FileVersion, Weak<Database>);

/// One thread's hold on the database.
#[derive(Default)]
pub struct DatabaseFile {
    shared: SharedDatabase,
    held: Option<(FileVersion, Arc<Database>)>,
}

impl DatabaseFile {
    pub fn share(&mut self, shared: SharedDatabase) {
        self.shared = shared;
    }

    /// The version that [`Self::get`] returned last, while it is held.
    pub fn version(&self) -> Option<&FileVersion> {
        self.held.as_ref().map(|(version, _)| version)
    }

    pub fn release(&mut self) {
        self.held = None;
    }

    /// Returns the path of the database that is held, for messages.
    pub fn name(&self) -> String {
        self.version().map(|version| version.path.display().to_string()).unwrap_or_default()
    }

    /// Returns the database, and holds it. Reads it first, unless a thread already has this version of the file.
    pub fn get(&mut self, config: &RebakeConfig) -> Result<Arc<Database>> {
        let found = config.databases.iter().find(|file| file.path.exists());
        let Some(file) = found else {
            let paths: Vec<_> = config.databases.iter().map(|file| file.path.display().to_string()).collect();
            bail!("there is no {} ({})", paths.join(" or "), config.databases[0].origin);
        };
        let (start, path) = (Instant::now(), file.path.display());
        let context = || format!("cannot read {path} ({})", file.origin);
        let metadata = fs::metadata(&file.path).with_context(context)?;
        let version =
            FileVersion { path: file.path.clone(), length: metadata.len(), modified: metadata.modified().ok() };
        // An outdated database is dropped before the new one is read, to save memory.
        self.held.take_if(|(known, _)| *known != version);
        let mut shared = self.shared.0.lock();
        let known = shared.as_ref().filter(|(known, _)| *known == version).and_then(|(_, database)| database.upgrade());
        let database = match known {
            Some(database) => database,
            None => {
                let bytes = read_file(&file.path, MAX_DATABASE_SIZE).with_context(context)?;
                let database = Arc::new(Database::from_bytes(bytes).with_context(context)?);
                let (megabytes, milliseconds) = (version.length as f64 / 1e6, start.elapsed().as_millis());
                log::info!("read the collision in {path}: {megabytes:.2} MB, {milliseconds} ms");
                *shared = Some((version.clone(), Arc::downgrade(&database)));
                database
            }
        };
        self.held = Some((version, Arc::clone(&database)));
        Ok(database)
    }
}
