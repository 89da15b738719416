//! Puts a query to a mesh.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use a3dnav::{Mesh, Point, Profile, Ray, Scratch};
use anyhow::Result;
use serde::Serialize;

use super::request::{Question, Request};
use super::scene::Scene;

/// Coordinates stay `f32`, which JSON gets in the fewest digits that read back as the same value.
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
    walk: Option<Walk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ns: Option<u128>,
}

#[derive(Serialize)]
struct Walk {
    points: Vec<[f32; 3]>,
    length: f32,
    links: Vec<TakenLink>,
}

#[derive(Serialize)]
struct TakenLink {
    id: u32,
    from: usize,
}

impl Answer {
    pub fn mistake(error: &anyhow::Error) -> Self {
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

pub struct Answerer {
    scene: Scene,
    scratch: Scratch,
    shows_time: bool,
}

impl Answerer {
    pub fn new(mesh: Mesh, shows_time: bool) -> Self {
        Self { scene: Scene::new(mesh), scratch: Scratch::new(), shows_time }
    }

    pub fn answer(&mut self, line: &str) -> Result<Answer> {
        let mut spent = Duration::ZERO;
        let answer = match line.parse()? {
            Request::Question(question, profile) => self.ask(question, &profile, &mut spent)?,
            Request::Edit(edit) => {
                Answer { id: timed(&mut spent, || self.scene.apply(edit))?.map(|id| id.0), ..Answer::plain("ok") }
            }
        };
        Ok(Answer { ns: self.shows_time.then_some(spent.as_nanos()), ..answer })
    }

    fn ask(&mut self, question: Question, profile: &Profile, spent: &mut Duration) -> Result<Answer> {
        let mut query = self.scene.overlay.query(profile, &mut self.scratch)?;
        Ok(match question {
            Question::Nearest(point) => Answer::found(timed(spent, || query.nearest(point))?),
            Question::Random { centre, distances, seed } => {
                let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
                Answer::found(timed(spent, || query.random(centre, distances, seed))?)
            }
            Question::Ray(from, to) => match timed(spent, || query.ray(from, to))? {
                Ray::Clear => Answer::plain("clear"),
                Ray::Blocked(point) => Answer::at("blocked", point),
            },
            Question::Path(from, to) => {
                let path = timed(spent, || query.path(from, to))?;
                let points = path.points.iter().map(|&point| point.into()).collect();
                let links = path.links.iter().map(|it| TakenLink { id: it.link.0, from: it.from }).collect();
                Answer {
                    walk: Some(Walk { points, length: path.length(), links }),
                    ..Answer::plain(path.status.name())
                }
            }
            Question::Reachable(from, to) => {
                Answer::plain(if timed(spent, || query.reachable(from, to))? { "yes" } else { "no" })
            }
        })
    }
}

fn timed<T>(spent: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *spent = started.elapsed();
    result
}
