//! `navbuild query`.

use std::io::{self, BufReader, Read};
use std::path::PathBuf;

use a3dnav_mapping::text;
use anyhow::{Context, Result, bail, ensure};

use super::state::StateOption;
use super::stdout::print_json;
use super::usage::UsageError;
use crate::language::{Answer, Interpreter};

/// The longest query in bytes. It bounds the memory that a stream with no line ends can take.
const MAX_LINE: usize = 4096;
const UNREADABLE: &str = "cannot read standard input";

#[derive(clap::Args)]
pub struct Arguments {
    /// A baked mesh
    mesh: PathBuf,
    /// The query. Without one, each line of standard input is a query
    #[arg(allow_hyphen_values = true)]
    query: Vec<String>,
    /// Add "ns" to each answer: the nanoseconds spent in the library
    #[arg(long)]
    time: bool,
    /// The world.db or .cadb that the mesh was baked from, for sight. Give it before the query
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    #[command(flatten)]
    state: StateOption,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Coordinates may start with a hyphen, so clap treats any flag after the first word as part of the query.
    let (flags, words): (Vec<_>, Vec<_>) =
        arguments.query.iter().map(String::as_str).partition(|word| word.starts_with("--"));
    if let Some(flag) = flags.iter().find(|&&flag| flag != "--time") {
        bail!(UsageError(match flag.split('=').next() {
            Some(flag @ ("--state" | "--database")) => format!("give {flag} before the query"),
            _ => format!("unknown option {flag}; those of a query are written like radius=0.5"),
        }));
    }
    let (scene, profiles) = arguments.state.open(&arguments.mesh)?;
    let mut interpreter = Interpreter::new(scene, profiles);
    interpreter.shows_time = arguments.time || !flags.is_empty();
    interpreter.sight.database.clone_from(&arguments.database);
    if words.is_empty() {
        return answer_lines(&mut interpreter);
    }
    match interpreter.answer(&words.join(" ")) {
        Ok(answer) => print_json(&answer),
        Err(error) => {
            print_json(&Answer::error(&error))?;
            bail!(UsageError(format!("{error:#}")))
        }
    }
}

/// Answers each line of standard input as soon as it ends, in LF, CRLF or CR.
fn answer_lines(interpreter: &mut Interpreter) -> Result<()> {
    let mut answer = |line: &[u8]| {
        let answer = answer_line(interpreter, line);
        print_json(&answer.unwrap_or_else(|error| Answer::error(&error)))
    };
    let (mut line, mut previous) = (Vec::new(), 0);
    for byte in BufReader::new(text::decode_stream(io::stdin().lock())).bytes() {
        let byte = byte.context(UNREADABLE)?;
        match (std::mem::replace(&mut previous, byte), byte) {
            (b'\r', b'\r' | b'\n') => {}
            (_, b'\r' | b'\n') => {
                if line.len() <= MAX_LINE {
                    answer(&line)?;
                }
                line.clear();
            }
            // A line that is too long gets its error at once, since it may never end. The rest of it is dropped.
            _ if line.len() > MAX_LINE => {}
            _ => {
                line.push(byte);
                if line.len() > MAX_LINE {
                    answer(&line)?;
                }
            }
        }
    }
    if (1..=MAX_LINE).contains(&line.len()) { answer(&line) } else { Ok(()) }
}

fn answer_line(interpreter: &mut Interpreter, line: &[u8]) -> Result<Answer> {
    ensure!(line.len() <= MAX_LINE, "the line is longer than {MAX_LINE} bytes");
    let line = str::from_utf8(line)?;
    text::refuse_nuls(line).context(UNREADABLE)?;
    interpreter.answer(line)
}
