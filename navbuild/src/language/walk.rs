//! A path query that is expected to succeed, as `navbuild why` and `navbuild check` take it.

use a3dnav::{Point, Profile};
use a3dnav_mapping::text::number;
use anyhow::{Result, ensure};

use super::options::Options;
use super::request::two_points;

pub struct Walk {
    pub from: Point,
    pub to: Point,
    pub profile: Profile,
    /// A longer path, in metres, counts as a failure. A shut door often leaves a long detour and not a failed path.
    pub max_length: Option<f32>,
}

impl Walk {
    /// Parses the words that follow the verb of a path query.
    pub fn parse<'a>(verb: &str, words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let (pairs, values): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
        let (from, to) = two_points(verb, &values)?;
        let mut options = Options::new(&pairs);
        let (profile, max_length) = (options.take_profile()?, options.take("max_length", number)?);
        options.finish(verb)?;
        if let Some(length) = max_length {
            ensure!(length >= 0.0, "max_length must be 0 or more, not {length}");
        }
        Ok(Self { from, to, profile, max_length })
    }
}
