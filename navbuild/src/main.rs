//! Bakes, checks, draws and queries navigation meshes.

mod advice;
mod commands;
mod destination;
mod dump;
mod idle_volumes;
mod language;
mod live_scenery;
mod picture;
mod viewer;

use std::env;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use simplelog::{ColorChoice, ConfigBuilder, LevelFilter, TermLogger, TerminalMode};

use commands::{UsageError, bake, check, demo, draw, info, query, verify, view, why};

/// Bakes a navigation mesh from the game's collision and a server's maps, or from a level of your own, and checks, draws and queries it
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
#[command(override_usage = "navbuild <INPUT> <OUTPUT> [OPTIONS]\n       navbuild <COMMAND>")]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    bake: bake::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Answer one query, or one per line of standard input
    #[command(after_help = language::SUMMARY)]
    Query(query::Arguments),
    /// Show a mesh's settings, counts, islands and areas
    Info(info::Arguments),
    /// Check every checksum and invariant of a mesh
    Verify(verify::Arguments),
    /// Draw a mesh from above, or export its polygons
    Draw(draw::Arguments),
    /// Show a mesh in 3D in the browser, and try paths, obstacles and crowds on it
    View(view::Arguments),
    /// Say why a walk between two points fails
    Why(why::Arguments),
    /// Check that every walk in a file succeeds, and say why if one does not
    Check(check::Arguments),
    /// Make a built-in town, bake it, walk it and draw it
    Demo(demo::Arguments),
}

fn main() -> ExitCode {
    let arguments = match env::args_os().nth(1) {
        // Other commands take no positions, and some of their options are lists with commas.
        Some(command) if command == "query" || command == "why" || command == "draw" => {
            CommandLine::parse_from(language::pasted::arguments(env::args_os()))
        }
        _ => CommandLine::parse(),
    };
    start_logging();
    let result = match arguments.command {
        None => bake::run(&arguments.bake),
        Some(Command::Query(arguments)) => query::run(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments),
        Some(Command::Verify(arguments)) => verify::run(&arguments),
        Some(Command::Draw(arguments)) => draw::run(&arguments),
        Some(Command::View(arguments)) => view::run(arguments),
        Some(Command::Why(arguments)) => why::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Demo(arguments)) => demo::run(&arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A closed pipe means that a reader such as `head` has enough. No file is lost: commands write before they print.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    log::error!("{error:#}");
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

fn start_logging() {
    let off = LevelFilter::Off;
    let config = ConfigBuilder::new().set_time_level(off).set_thread_level(off).set_target_level(off).build();
    let colour = if io::stderr().is_terminal() { ColorChoice::Auto } else { ColorChoice::Never };
    TermLogger::init(LevelFilter::Info, config, TerminalMode::Stderr, colour).expect("no logger is set before this");
}
