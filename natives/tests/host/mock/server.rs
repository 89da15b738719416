//! Loads the plugin in a folder of its own, and collects its log.

use std::env::{self, consts};
use std::ffi::{CStr, c_char, c_void};
use std::path::PathBuf;
use std::thread::{self, ThreadId};
use std::{fs, mem, ptr};

use libloading::Library;
use parking_lot::{Mutex, MutexGuard};
use tempfile::TempDir;

use super::script::{self, Script};
use crate::yard;

pub const DATABASE_PATH: &str = "scriptfiles/3dandreas/world.db";
pub const MESH_PATH: &str = "scriptfiles/3dandreas/navmesh.db";

/// A process has one working folder and one copy of the plugin, so only one server runs at a time.
static TURN: Mutex<()> = Mutex::new(());
/// Each call of `logprintf`: its thread, its format and its text.
static LOG: Mutex<Vec<(ThreadId, String, String)>> = Mutex::new(Vec::new());

/// Stable Rust cannot define a variadic function, but a fixed one receives the first extra argument all the same.
extern "C" fn log_printf(
    format: *const c_char,
    // Apple's ARM passes a variadic argument on the stack, as it does a ninth fixed argument.
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: usize,
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: [usize; 2],
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: [usize; 2],
    #[cfg(all(target_vendor = "apple", target_arch = "aarch64"))] _: [usize; 2],
    text: *const c_char,
) {
    // SAFETY: the format is a string, and `text` is read only when the format says that it is one.
    let read = |string| unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned();
    let format = read(format);
    let text = if format == "%s" { read(text) } else { String::new() };
    LOG.lock().push((thread::current().id(), format, text));
}

/// The library that cargo built for this very test run, beside the test. The copy one folder up is refreshed only by
/// `cargo build`, and may be stale. `tools/soak` names a release's instead.
fn plugin_path() -> PathBuf {
    let name = format!("{}a3dnav_plugin{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
    env::var_os("A3DNAV_TEST_PLUGIN").map_or_else(|| env::current_exe().unwrap().with_file_name(name), PathBuf::from)
}

pub struct Server {
    library: Library,
    home: PathBuf,
    _folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Server {
    /// With the yard's mesh, paths and collision loaded, and nothing in the log.
    pub fn on_the_yard() -> Self {
        Self::on_the_yard_with(&[])
    }

    /// The same with more files, or others in place of the yard's.
    pub fn on_the_yard_with(files: &[(&str, &[u8])]) -> Self {
        let server = Self::start(&[&[(MESH_PATH, &yard::MESH[..]), (DATABASE_PATH, &yard::DATABASE)], files].concat());
        assert_eq!(server.script().call("A3D_IsWalkMeshLoaded", &[]), 1, "{:?}", server.log());
        let script = server.script();
        assert_eq!(script.call("A3D_GetNearestPathPoint", &[&yard::WEST, &script.variables::<4>(), &5, &100.0]), 1);
        script.call("A3D_GetWalkModelBounds", &[&0, &script.variables::<6>()]);
        drop(script);
        server.log();
        server
    }

    /// In a new working folder that holds these files.
    pub fn start(files: &[(&str, &[u8])]) -> Self {
        let turn = TURN.lock();
        let (home, folder) = (env::current_dir().unwrap(), tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        // SAFETY: the plugin runs nothing when it is opened.
        let library = unsafe { Library::new(plugin_path()) }.unwrap();
        env::set_current_dir(&folder).unwrap();
        LOG.lock().clear();
        let server = Self { library, home, _folder: folder, _turn: turn };
        server.load();
        server
    }

    fn export<T: Copy>(&self, name: &str) -> T {
        // SAFETY: each caller in this file names the export's type, and uses it while the library is open.
        *unsafe { self.library.get::<T>(name.as_bytes()) }.unwrap()
    }

    pub fn load(&self) {
        assert_eq!(self.export::<extern "system" fn() -> u32>("Supports")(), 0x30200);
        let amx_functions = script::amx_functions();
        let mut table = [ptr::null::<c_void>(); 0xE5];
        table[0x00] = log_printf as *const c_void;
        table[0x10] = amx_functions.as_ptr().cast();
        assert_eq!(self.export::<extern "system" fn(*const *const c_void) -> i32>("Load")(table.as_ptr()), 1);
    }

    pub fn unload(&self) {
        self.export::<extern "system" fn()>("Unload")();
    }

    pub fn tick(&self) {
        self.export::<extern "system" fn()>("ProcessTick")();
    }

    pub(super) fn announce(&self, export: &str, amx: *mut c_void) {
        assert_eq!(self.export::<extern "system" fn(*mut c_void) -> i32>(export)(amx), 0);
    }

    /// Loads a script that has no version, like one compiled against 3DAndreas.
    pub fn script(&self) -> Script<'_> {
        Script::load(self, None)
    }

    /// The lines since the last look, each of which must have come as `%s` on the server's thread.
    pub fn log(&self) -> Vec<String> {
        let calls = mem::take(&mut *LOG.lock());
        let line = |(thread, format, text): (ThreadId, String, String)| {
            assert_eq!((thread, format.as_str()), (thread::current().id(), "%s"));
            text
        };
        calls.into_iter().map(line).collect()
    }

    /// Asserts that exactly one line was logged since the last look, and that it holds all these parts.
    #[track_caller]
    pub fn assert_logged(&self, parts: &[&str]) {
        let log = self.log();
        assert!(log.len() == 1 && parts.iter().all(|part| log[0].contains(part)), "expected {parts:?} in {log:?}");
    }

    #[track_caller]
    pub fn assert_silent(&self) {
        assert_eq!(self.log(), [""; 0]);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.unload();
        env::set_current_dir(&self.home).unwrap();
    }
}
