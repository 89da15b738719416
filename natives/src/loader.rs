//! Reads the mesh on a thread of its own, while the server goes on starting.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::{UnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Instant;

use a3dnav::detour::DetourMesh;
use a3dnav::{LoadError, Mesh};
use once_cell::sync::OnceCell;

use crate::conversion;
use crate::settings::PathSetting;

const WITHOUT_A_MESH: &str = "The walk natives will fail, and routes keep to the game's paths if there is a world.db";

/// The largest database. All of it is in memory once its collision is needed, and while its paths are read.
pub const MAX_DATABASE_SIZE: u64 = 512 << 20;

/// A value that a thread is making. Dropping this waits for the thread.
pub struct Loader<T> {
    /// Set exactly once, even when the thread panics or cannot start, so that no one waits for ever.
    gate: Arc<OnceCell<Option<T>>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> Loader<T> {
    pub fn start(load: impl FnOnce() -> Option<T> + Send + UnwindSafe + 'static) -> Self {
        let gate = Arc::new(OnceCell::new());
        let opened = Arc::clone(&gate);
        let thread = thread::Builder::new().name("a3dnav-loader".into()).spawn(move || {
            opened.get_or_init(|| catch_unwind(load).ok().flatten());
        });
        if let Err(error) = &thread {
            log::error!("cannot start a thread to load the mesh: {error}");
            gate.get_or_init(|| None);
        }
        Self { gate, thread: thread.ok() }
    }

    /// Blocks until loading has ended. `None` if it failed.
    pub fn wait(&self) -> Option<&T> {
        self.gate.wait().as_ref()
    }

    pub fn is_done(&self) -> bool {
        self.gate.get().is_some()
    }

    /// Gives back the thread's stack once it has ended. Never waits for loading.
    pub fn join_if_finished(&mut self) {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            let _ = thread.join();
        }
    }
}

impl<T> Drop for Loader<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// Reads a mesh into memory, and logs one line either way.
pub fn load_mesh(setting: &PathSetting, area: Option<[f32; 4]>) -> Option<Mesh> {
    let start = Instant::now();
    let (path, origin) = (setting.path.display(), &setting.origin);
    (open_mesh(&setting.path, area).inspect(|mesh| log_loaded(&setting.path, mesh, start)))
        .inspect_err(|reason| log::error!("cannot load {path} ({origin}): {reason}. {WITHOUT_A_MESH}"))
        .ok()
}

pub fn log_loaded(path: &Path, mesh: &Mesh, start: Instant) {
    let size = mesh.statistics();
    log::info!(
        "loaded {}: {} tiles, {} polygons, {:.2} MB, {} ms",
        path.display(),
        size.tiles,
        size.polygons,
        size.memory as f64 / 1e6,
        start.elapsed().as_millis()
    );
}

/// With an area, only the tiles that touch it.
pub fn open_mesh(path: &Path, area: Option<[f32; 4]>) -> Result<Mesh, Box<dyn Error>> {
    let mut start = Vec::new();
    open_file(path)?.take(4).read_to_end(&mut start)?;
    if DetourMesh::has_signature(&start) {
        return conversion::open(path, area);
    }
    match area.map_or_else(|| Mesh::open(path), |area| Mesh::open_area(path, area)) {
        Err(error @ LoadError::Area(_)) => Err(format!("3dandreas.navmesh_area: {error}").into()),
        mesh => Ok(mesh.inspect(Mesh::catch_up)?),
    }
}

fn open_file(path: &Path) -> io::Result<File> {
    // Opening a pipe would block this thread, and with it the first native, for ever.
    if fs::metadata(path)?.is_file() { File::open(path) } else { Err(io::Error::other("it is not a file")) }
}

/// The whole of a file that has at most `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = open_file(path)?;
    let (size, mut bytes) = (file.metadata()?.len(), Vec::new());
    if size > limit {
        return Err(io::Error::other(format!(
            "it has {size} bytes, and the plugin reads at most {} MiB of such a file",
            limit >> 20
        )));
    }
    bytes.try_reserve_exact(size as usize)?;
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn starting_and_ticking_do_not_wait_but_asking_does() {
        let (send, receive) = mpsc::channel();
        let mut loader = Loader::start(move || receive.recv().ok());
        loader.join_if_finished();
        assert!(!loader.is_done());
        thread::scope(|scope| {
            scope.spawn(move || send.send(7));
            assert_eq!(loader.wait(), Some(&7));
        });
    }

    #[test]
    fn a_panic_while_loading_leaves_no_one_waiting() {
        assert_eq!(Loader::<u8>::start(|| panic!("a fault in the reader")).wait(), None);
    }

    #[test]
    fn dropping_waits_for_the_thread() {
        let loader = Loader::start(|| Some(7));
        let gate = Arc::clone(&loader.gate);
        drop(loader);
        assert_eq!((gate.get(), Arc::strong_count(&gate)), (Some(&Some(7)), 1));
    }
}
