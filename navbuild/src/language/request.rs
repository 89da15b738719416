//! Reads a query.

use std::ops::RangeInclusive;
use std::str::FromStr;

use a3dnav::{Point, Profile};
use anyhow::{Result, anyhow, bail, ensure};

const VERBS: &str = "nearest, random, ray, path or reachable";

#[derive(Debug, PartialEq)]
pub enum Question {
    Nearest(Point),
    Random { centre: Point, distances: RangeInclusive<f32>, seed: Option<u64> },
    Ray(Point, Point),
    Path(Point, Point),
    Reachable(Point, Point),
}

#[derive(Debug, PartialEq)]
pub struct Request {
    pub question: Question,
    pub profile: Profile,
}

impl FromStr for Request {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        let verb = words.next().ok_or_else(|| anyhow!("the line is empty; a query starts with {VERBS}"))?;
        let (pairs, values): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let mut options =
            Options { given: pairs.iter().filter_map(|pair| pair.split_once('=')).collect(), known: Vec::new() };
        let mut profile = Profile::default();
        profile.radius = options.take("radius", number)?.unwrap_or(profile.radius);
        profile.reach = options.take("reach", number)?.unwrap_or(profile.reach);

        let two_points = || {
            let [x, y, z, to_x, to_y, to_z] = numbers(verb, "X Y Z X Y Z", &values)?;
            anyhow::Ok((Point::new(x, y, z), Point::new(to_x, to_y, to_z)))
        };
        let question = match verb {
            "nearest" => Question::Nearest(numbers(verb, "X Y Z", &values)?.into()),
            "random" => {
                let [x, y, z, distance] = numbers(verb, "X Y Z DISTANCE", &values)?;
                let distances = options.take("min", number)?.unwrap_or(0.0)..=distance;
                let seed = options.take("seed", |word| whole(word, u64::MAX))?;
                Question::Random { centre: Point::new(x, y, z), distances, seed }
            }
            "ray" => two_points().map(|(from, to)| Question::Ray(from, to))?,
            "path" => {
                profile.budget = options.take("budget", |word| whole(word, u32::MAX))?;
                two_points().map(|(from, to)| Question::Path(from, to))?
            }
            "reachable" => two_points().map(|(from, to)| Question::Reachable(from, to))?,
            _ => bail!("{verb:?} is not a query; use {VERBS}"),
        };
        if let Some((key, _)) = options.given.first() {
            bail!("{verb} has no option {key:?}; it takes {}", options.known.join(", "));
        }
        Ok(Self { question, profile })
    }
}

/// The `key=value` words of a line that have not been taken yet, and the keys that were asked for.
struct Options<'a> {
    given: Vec<(&'a str, &'a str)>,
    known: Vec<&'static str>,
}

impl Options<'_> {
    fn take<T>(&mut self, key: &'static str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.known.push(key);
        let found: Vec<_> = self.given.extract_if(.., |pair| pair.0 == key).collect();
        ensure!(found.len() < 2, "{key} is given more than once");
        found.first().map(|(_, value)| parse(value).map_err(|error| error.context(key))).transpose()
    }
}

fn numbers<const N: usize>(verb: &str, form: &str, words: &[&str]) -> Result<[f32; N]> {
    let values = words.iter().map(|word| number(word)).collect::<Result<Vec<_>>>()?;
    values.try_into().map_err(|_| anyhow!("{verb} takes {N} numbers, {form}, but has {}", words.len()))
}

fn number(word: &str) -> Result<f32> {
    navbuild::input::number(word.as_bytes())
}

fn whole<T: FromStr + std::fmt::Display>(word: &str, most: T) -> Result<T> {
    word.parse().map_err(|_| anyhow!("{word:?} is not a whole number from 0 to {most}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_options_reach_their_places() {
        let request: Request =
            " random\t1 -2e0 .5 30 seed=18446744073709551615 reach=4 min=2 radius=0\r\n".parse().unwrap();
        let centre = Point::new(1.0, -2.0, 0.5);
        assert_eq!(request.question, Question::Random { centre, distances: 2.0..=30.0, seed: Some(u64::MAX) });
        assert_eq!((request.profile.radius, request.profile.reach), (0.0, 4.0));
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, message) in [
            ("", "the line is empty"),
            ("fly 0 0 0", "\"fly\" is not a query"),
            ("ray 1 2", "ray takes 6 numbers, X Y Z X Y Z, but has 2"),
            ("nearest 1 2 3 4", "nearest takes 3 numbers"),
            ("nearest 1e39 0 0", "\"1e39\" is not a finite number"),
            ("nearest 1,5 0 0", "\"1,5\" has a comma"),
            ("nearest 0 0 0 raech=1", "nearest has no option \"raech\"; it takes radius, reach"),
            ("nearest 0 0 0 seed=1", "nearest has no option \"seed\""),
            ("nearest 0 0 0 reach=", "reach: \"\" is not a number"),
            ("nearest 0 0 0 reach=1 reach=2", "reach is given more than once"),
            ("path 0 0 0 1 1 1 budget=-1", "budget: \"-1\" is not a whole number from 0 to 4294967295"),
        ] {
            let error = format!("{:#}", line.parse::<Request>().unwrap_err());
            assert!(error.starts_with(message), "{error}");
        }
    }
}
