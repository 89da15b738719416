//! Puts a query to a mesh.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use a3dnav::{Mesh, Point, Ray, Scratch};
use anyhow::Result;
use serde::Serialize;

use super::request::{Question, Request};

/// Coordinates stay `f32`, which JSON gets in the fewest digits that read back as the same value.
#[derive(Default, Serialize)]
pub struct Answer {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<[f32; 3]>,
    #[serde(flatten)]
    walk: Option<Walk>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ns: Option<u128>,
}

#[derive(Serialize)]
struct Walk {
    points: Vec<[f32; 3]>,
    length: f32,
    /// A mesh has no off-mesh links.
    links: [(); 0],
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

pub struct Answerer<'a> {
    mesh: &'a Mesh,
    scratch: Scratch,
    shows_time: bool,
}

impl<'a> Answerer<'a> {
    pub fn new(mesh: &'a Mesh, shows_time: bool) -> Self {
        Self { mesh, scratch: Scratch::new(), shows_time }
    }

    pub fn answer(&mut self, line: &str) -> Result<Answer> {
        let Request { question, profile } = line.parse()?;
        let mut query = self.mesh.query(&profile, &mut self.scratch)?;
        let mut spent = Duration::ZERO;
        let answer = match question {
            Question::Nearest(point) => Answer::found(timed(&mut spent, || query.nearest(point))?),
            Question::Random { centre, distances, seed } => {
                let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
                Answer::found(timed(&mut spent, || query.random(centre, distances, seed))?)
            }
            Question::Ray(from, to) => match timed(&mut spent, || query.ray(from, to))? {
                Ray::Clear => Answer::plain("clear"),
                Ray::Blocked(point) => Answer::at("blocked", point),
            },
            Question::Path(from, to) => {
                let path = timed(&mut spent, || query.path(from, to))?;
                let points = path.points.iter().map(|&point| point.into()).collect();
                Answer {
                    walk: Some(Walk { points, length: path.length(), links: [] }),
                    ..Answer::plain(path.status.name())
                }
            }
            Question::Reachable(from, to) => {
                Answer::plain(if timed(&mut spent, || query.reachable(from, to))? { "yes" } else { "no" })
            }
        };
        Ok(Answer { ns: self.shows_time.then_some(spent.as_nanos()), ..answer })
    }
}

fn timed<T>(spent: &mut Duration, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    *spent = started.elapsed();
    result
}
