//! Runs a line of the query language on a mesh, and builds its JSON answer.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use a3dnav::{Crossing, Point, Profile, Ray, Scratch};
use a3dnav_diagnosis::Scene;
use anyhow::Result;
use serde::Serialize;

use super::agents::{AgentFields, Agents};
use super::options::Profiles;
use super::request::{Query, Request};
use super::sight::LazySight;

/// Coordinates stay `f32`, so that JSON has the fewest digits that read back as the same value.
#[derive(Default, Serialize)]
pub struct Answer {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
    #[serde(flatten)]
    path: Option<PathFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    agents: Option<Vec<AgentFields>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ns: Option<u128>,
}

#[derive(Serialize)]
struct PathFields {
    points: Vec<[f32; 3]>,
    length: f32,
    links: Vec<LinkFields>,
}

#[derive(Serialize)]
struct LinkFields {
    id: u32,
    from: usize,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    apex: Option<f32>,
}

impl From<&Crossing> for LinkFields {
    fn from(crossing: &Crossing) -> Self {
        Self { id: crossing.link.0, from: crossing.from, kind: crossing.kind.name(), apex: crossing.apex() }
    }
}

impl Answer {
    pub fn error(error: &anyhow::Error) -> Self {
        Self { message: Some(format!("{error:#}")), ..Self::plain("error") }
    }

    fn plain(status: &'static str) -> Self {
        Self { status, ..Self::default() }
    }

    fn at(status: &'static str, point: Point) -> Self {
        Self { point: Some(point.into()), ..Self::plain(status) }
    }

    fn found(point: Option<Point>) -> Self {
        point.map_or(Self::plain("none"), |point| Self::at("found", point))
    }
}

pub struct Interpreter {
    pub scene: Scene,
    pub agents: Agents,
    pub sight: LazySight,
    pub profiles: Profiles,
    pub shows_time: bool,
    scratch: Scratch,
}

impl Interpreter {
    pub fn new(scene: Scene, profiles: Profiles) -> Self {
        Self {
            agents: Agents::new(&scene.overlay),
            scene,
            sight: LazySight::default(),
            profiles,
            shows_time: false,
            scratch: Scratch::new(),
        }
    }

    pub fn answer(&mut self, line: &str) -> Result<Answer> {
        let mut elapsed = Duration::ZERO;
        let answer = match Request::parse(line, &self.profiles)? {
            Request::Query(query, profile) => self.run_query(query, &profile, &mut elapsed)?,
            Request::Sight(ends, world) => {
                let sight = self.sight.get(&self.scene)?;
                let hit = timed(&mut elapsed, || sight.first_hit(ends, world, &self.scene))?;
                hit.map_or(Answer::plain("clear"), |point| Answer::at("blocked", point))
            }
            Request::Agents(request) => {
                let is_step = request.is_step();
                let id = timed(&mut elapsed, || self.agents.apply(request, &mut self.scene.overlay))?;
                Answer { id: id.map(|id| id.0), agents: is_step.then(|| self.agents.list()), ..Answer::plain("ok") }
            }
            Request::Edit(edit) if timed(&mut elapsed, || self.agents.edit(edit, &self.scene.overlay))? => {
                Answer::plain("ok")
            }
            Request::Edit(edit) => Answer {
                id: timed(&mut elapsed, || edit.apply(&mut self.scene.overlay))?.map(|id| id.0),
                ..Answer::plain("ok")
            },
        };
        Ok(Answer { ns: self.shows_time.then_some(elapsed.as_nanos()), ..answer })
    }

    fn run_query(&mut self, query: Query, profile: &Profile, elapsed: &mut Duration) -> Result<Answer> {
        let mut mesh_query = self.scene.overlay.query(profile, &mut self.scratch)?;
        Ok(match query {
            Query::Nearest(point) => Answer::found(timed(elapsed, || mesh_query.nearest(point))?),
            Query::Random { centre, distances, seed } => {
                let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
                Answer::found(timed(elapsed, || mesh_query.random(centre, distances, seed))?)
            }
            Query::Ray(from, to) => match timed(elapsed, || mesh_query.ray(from, to))? {
                Ray::Clear => Answer::plain("clear"),
                Ray::Blocked(point) => Answer::at("blocked", point),
            },
            Query::Path(from, to) => {
                let path = timed(elapsed, || mesh_query.path(from, to))?;
                let points = path.points.iter().map(|&point| point.into()).collect();
                let links = path.links.iter().map(LinkFields::from).collect();
                Answer {
                    path: Some(PathFields { points, length: path.length(), links }),
                    ..Answer::plain(path.status.name())
                }
            }
            Query::Reachable(from, to) => {
                Answer::plain(if timed(elapsed, || mesh_query.reachable(from, to))? { "yes" } else { "no" })
            }
            Query::Prepare => {
                timed(elapsed, || mesh_query.prepare());
                Answer::plain("ok")
            }
        })
    }
}

fn timed<T>(elapsed: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *elapsed = started.elapsed();
    result
}
