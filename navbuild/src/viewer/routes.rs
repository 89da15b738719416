//! The requests of the page. `navbuild/page/server.js` is their other side.

use a3dnav_diagnosis::Walk;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::http::{Request, Response, Status};
use super::mesh_file::MeshFile;
use super::reach::Reach;
use super::snapshot::Snapshot;
use super::{explanation, ground, page, summary};
use crate::language::{Interpreter, parse_walk};

/// A question about one version of the mesh.
#[derive(Deserialize)]
struct Posted {
    version: u32,
    /// The virtual world whose ground is shown.
    #[serde(default)]
    world: i32,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    /// The triangles of some chunks of the mesh, marked if they can be reached from the start of a walk.
    Ground { chunks: Vec<usize>, fine: bool, reach: Option<EditedWalk> },
    /// The triangles of some chunks of the collision.
    Collision { chunks: Vec<usize> },
    /// The list of the chunks of moves, which is made only for a page that shows moves.
    MoveChunks,
    /// The ribbons of some of those chunks.
    Moves { chunks: Vec<usize> },
    /// The answers of `navbuild query` to some lines. They follow those of the same crowd, if one is named.
    Query { lines: Vec<String>, crowd: Option<u32> },
    /// What `navbuild why` says.
    Why(EditedWalk),
}

/// Lines of edits, and the words that follow the verb of a path query.
#[derive(Deserialize)]
struct EditedWalk {
    edits: Vec<String>,
    walk: String,
}

impl EditedWalk {
    fn parse(&self, snapshot: &Snapshot) -> Result<(Interpreter, Walk)> {
        let mut interpreter = snapshot.interpreter();
        // An edit that is refused changes nothing. The page has the reason from its own query.
        self.edits.iter().for_each(|line| drop(interpreter.answer(line)));
        let walk = parse_walk("path", self.walk.split_whitespace(), &interpreter.profiles)?;
        Ok((interpreter, walk))
    }
}

/// `name` is the path after the token.
pub fn answer(file: &MeshFile, name: &str, request: &Request) -> Response {
    let response = match (request.method.as_str(), name, page::file(name)) {
        ("GET", _, Some((content_type, text))) => Ok(Response::ok(content_type, text.as_bytes())),
        ("GET", "status", _) => json(&file.refresh()),
        ("GET", "summary", _) => json(&summary::of(&file.name(), &file.snapshot(), 0)),
        ("GET", _, _) if let Some(Ok(world)) = name.strip_prefix("summary/").map(str::parse) => {
            json(&summary::of(&file.name(), &file.snapshot(), world))
        }
        ("POST", "question", _) => answer_question(&file.snapshot(), &request.body),
        _ => Ok(Response::refusal(Status::NotFound, "The viewer has no such page.")),
    };
    response.unwrap_or_else(|error| Response::refusal(Status::BadRequest, format!("{error:#}")))
}

fn answer_question(snapshot: &Snapshot, body: &[u8]) -> Result<Response> {
    let Posted { version, world, question } = serde_json::from_slice(body).context("cannot read the question")?;
    if version != snapshot.version {
        return Ok(Response::refusal(Status::Conflict, "The mesh has been baked again."));
    }
    let shown = snapshot.ground(world);
    let binary = |bytes: Vec<u8>| Response::ok("application/octet-stream", bytes);
    match question {
        Question::Ground { chunks, fine, reach } => {
            let polygons = shown.survey().polygons_of(shown.mesh, &chunks)?;
            let walk = reach.map(|reach| reach.parse(snapshot)).transpose()?;
            let reach = walk.map(|(interpreter, walk)| Reach::new(interpreter.scene, walk)).transpose()?;
            ground::encode(&polygons, fine, reach).map(binary)
        }
        Question::Collision { chunks } => {
            let collision = snapshot.contents.collision.as_ref().context("there is no collision without --world")?;
            collision.encode(&chunks).map(binary)
        }
        Question::MoveChunks => json(&shown.moves().0.chunks.list),
        Question::Moves { chunks } => shown.moves().encode(&chunks).map(binary),
        Question::Query { lines, crowd } => json(&snapshot.crowds.answer(crowd, &lines, || snapshot.interpreter())),
        Question::Why(walk) => {
            let (interpreter, walk) = walk.parse(snapshot)?;
            json(&explanation::of(&interpreter.scene, &walk)?)
        }
    }
}

fn json(value: &impl Serialize) -> Result<Response> {
    Ok(Response::ok("application/json", serde_json::to_vec(value)?))
}
