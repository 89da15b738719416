//! `navbuild query`.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use a3dnav_mapping::text;
use anyhow::{Context, Result, anyhow, bail};

use super::files::open_mesh;
use super::stdout::print_json;
use super::usage::UsageError;
use crate::language::{Answer, Interpreter};

/// The longest query in bytes. It bounds the memory that a stream with no line ends can take.
const MAX_LINE: usize = 4096;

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
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // Coordinates may start with a hyphen, so clap treats any flag after the first word as part of the query.
    let (flags, words): (Vec<_>, Vec<_>) =
        arguments.query.iter().map(String::as_str).partition(|word| word.starts_with("--"));
    if let Some(flag) = flags.iter().find(|&&flag| flag != "--time") {
        bail!(UsageError(format!("unknown option {flag}; those of a query are written like radius=0.5")));
    }
    let mesh = open_mesh(&arguments.mesh)?;
    let mut interpreter = Interpreter::new(mesh, arguments.time || !flags.is_empty());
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

fn answer_lines(interpreter: &mut Interpreter) -> Result<()> {
    let mut input = BufReader::new(text::decode_stream(io::stdin().lock()));
    let mut line = Vec::new();
    let unreadable = "cannot read standard input";
    while input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).context(unreadable)? > 0 {
        let is_too_long = line.len() > MAX_LINE && !line.ends_with(b"\n");
        let answer = if is_too_long {
            Err(anyhow!("the line is longer than {MAX_LINE} bytes"))
        } else {
            let line = str::from_utf8(&line)?;
            text::refuse_nuls(line).context(unreadable).and_then(|()| interpreter.answer(line))
        };
        print_json(&answer.unwrap_or_else(|error| Answer::error(&error)))?;
        if is_too_long {
            input.skip_until(b'\n').context(unreadable)?;
        }
        line.clear();
    }
    Ok(())
}
