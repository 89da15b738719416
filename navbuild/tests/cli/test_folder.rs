//! A folder of scenes in which navbuild is run.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// With Y up. In the game, a road from (0, 0) to (30, 30) at height 2, and a lawn from (40, 0) to (50, 10) at height 5.
pub const YARD: &str = "\
usemtl road
v 0 2 0\nv 30 2 0\nv 30 2 -30\nv 0 2 -30\nf -4 -3 -2 -1
usemtl grass
v 40 5 0\nv 50 5 0\nv 50 5 -10\nv 40 5 -10\nf -4 -3 -2 -1
";

pub struct TestFolder(TempDir);

impl TestFolder {
    /// Holds `yard.obj`.
    pub fn new() -> Self {
        let dir = Self(TempDir::new().unwrap());
        dir.write("yard.obj", YARD);
        dir
    }

    /// Also holds `yard.db`, its mesh.
    pub fn baked() -> Self {
        let dir = Self::new();
        dir.succeed("yard.obj yard.db");
        dir
    }

    /// Also holds `world.db`, the demo's town.
    pub fn with_town() -> Self {
        let (dir, mut town) = (Self::new(), Vec::new());
        navbuild::town::write_world_db(&mut town).unwrap();
        dir.write("world.db", town);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Every file with its content.
    pub fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect();
        files.sort();
        files
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_navbuild"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Standard output and standard error of a run that must end with `status`.
    pub fn run(&self, arguments: &str, input: &[u8], status: i32) -> (String, String) {
        let done = Command::from_std(self.command(arguments)).write_stdin(input).assert().code(status);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        (text(&done.get_output().stdout), text(&done.get_output().stderr))
    }

    pub fn succeed(&self, arguments: &str) -> (String, String) {
        self.run(arguments, b"", 0)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(arguments).0).unwrap()
    }

    /// The run must end with `status`, say all of `words`, and leave every file as it was.
    pub fn refuse(&self, arguments: &str, status: i32, words: &[&str]) {
        let before = self.files();
        let (_, message) = self.run(arguments, b"", status);
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
        assert!(self.files() == before, "{arguments} changed a file");
    }
}

/// The JSON numbers must lie within `tolerance` of `wanted`.
#[track_caller]
pub fn assert_near(found: &Value, wanted: &[f64], tolerance: f64) {
    let numbers = found.as_array().map_or(std::slice::from_ref(found), Vec::as_slice);
    let is_near = |(number, wanted): (&Value, &f64)| number.as_f64().is_some_and(|it| (it - wanted).abs() <= tolerance);
    assert!(numbers.len() == wanted.len() && numbers.iter().zip(wanted).all(is_near), "{found} is not {wanted:?}");
}
