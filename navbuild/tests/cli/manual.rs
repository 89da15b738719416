//! Each navbuild command in the README and the manual works, on made-up files of the names that it gives.
//!
//! A page's `sh` and `console` blocks run in order, in one folder. A `text` block that starts with `# NAME.txt` is that
//! file. `.ci/manual` checks the other commands.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};

use navbuild::town::{self, island};

use crate::game_folder::{WATER, install_world};
use crate::test_folder::{TestFolder, YARD};
use crate::{detour, formats};

/// Every file that the pages mention. `demo` holds what the demo has made.
fn folder_for_page(demo: &TestFolder) -> TestFolder {
    let (dir, town) = (TestFolder::new(), town::build());
    symlink(env!("CARGO_BIN_EXE_navbuild"), dir.path("navbuild")).unwrap();
    for folder in [".", "demo", "scriptfiles/3dandreas"] {
        for name in ["world.db", "navmesh.db"] {
            dir.write(&format!("{folder}/{name}"), demo.read(&format!("demo/{name}")));
        }
    }
    for folder in [".", "scriptfiles/colandreas"] {
        dir.write(&format!("{folder}/ColAndreas.cadb"), formats::cadb(&town));
    }
    for folder in ["maps", "gamemodes/maps"] {
        let map = format!("CreateObject({}, -28.0, -94.0, 2.6, 0.0, 0.0, 0.0);", island::CRATE);
        dir.write(&format!("{folder}/crate.pwn"), map);
    }
    dir.write("models/artconfig.txt", r#"AddSimpleModel(-1, 19379, -1000, "block.dff", "block.txd");"#);
    dir.write("models/block.dff", formats::dff(Some(&formats::block([0.0; 3], [1.0; 3]))));
    dir.write("examples/horde.txt", include_str!("../../../examples/horde.txt"));
    dir.write("water.dat", WATER);
    dir.write("level.obj", YARD);
    dir.write("old/navmesh.db", detour::file_of_3dandreas(&detour::two_rooms()));
    install_world(&dir, &town);
    fs::rename(dir.path("game"), dir.path(r"C:\Games\GTA San Andreas")).unwrap();
    dir
}

/// Whether the command succeeded, and all that it printed. `None` when it is not one of navbuild.
fn run(dir: &TestFolder, page: &str, command: &str) -> Option<(bool, String)> {
    let mut programs =
        ["navbuild ", "./navbuild "].into_iter().chain((page == "README.md").then_some("cargo run --release -- "));
    let arguments = programs.find_map(|program| command.trim_start().strip_prefix(program))?;
    if arguments.starts_with("view ") {
        let arguments = arguments.split(" #").next().unwrap().trim_end();
        // The viewer runs until it is stopped, and has succeeded once it prints its address.
        let mut viewer = dir.command(&format!("{arguments} --no-open")).stdout(Stdio::piped()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(viewer.stdout.take().unwrap()).read_line(&mut address).unwrap();
        viewer.kill().and_then(|()| viewer.wait()).unwrap();
        return Some((address.starts_with("http://127.0.0.1:"), address));
    }
    let script = format!("exec 2>&1; ./navbuild {arguments}");
    let output = Command::new("sh").args(["-c", &script]).current_dir(dir.path(".")).output().unwrap();
    Some((output.status.success(), String::from_utf8(output.stdout).unwrap()))
}

/// Returns how many commands it ran.
fn check_block(dir: &TestFolder, page: &str, language: &str, block: &str) -> usize {
    let block = format!("\n{}", block.replace("\\\n", ""));
    let mut count = 0;
    match language {
        "sh" => {
            for command in block.lines() {
                let Some((has_succeeded, printed)) = run(dir, page, command) else { continue };
                assert!(has_succeeded, "{page}: {command}\n{printed}");
                count += 1;
            }
        }
        "console" => {
            for (command, shown) in block.split("\n$ ").skip(1).map(|step| step.split_once('\n').unwrap_or((step, "")))
            {
                let Some((has_succeeded, printed)) = run(dir, page, command) else { continue };
                let is_printed = |line: &str| line.trim() == "..." || printed.lines().any(|real| real == line);
                let is_as_shown = if shown.is_empty() { has_succeeded } else { shown.lines().all(is_printed) };
                assert!(is_as_shown, "{page}: {command}\nprints\n{printed}\nand not\n{shown}");
                count += 1;
            }
        }
        "text" => {
            let name = block.strip_prefix("\n# ").and_then(|rest| rest.split([':', '\n']).next());
            if let Some(name) = name.filter(|name| name.ends_with(".txt")) {
                dir.write(name, &block[1..]);
            }
        }
        _ => assert!(["pawn", "json"].contains(&language), "{page}: nothing checks a block of {language:?}"),
    }
    count
}

#[test]
fn every_command_works_and_prints_what_is_shown() {
    let (root, demo) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), TestFolder::new());
    demo.succeed("demo");
    let manual = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for path in manual.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root.join("README.md")]) {
        let (page, text) = (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let dir = folder_for_page(&demo);
        for block in text.split("```").skip(1).step_by(2) {
            let (language, block) = block.split_once('\n').unwrap();
            count += check_block(&dir, page, language, block);
        }
    }
    assert!(count >= 10, "only {count} commands were found");
}
