//! Parses a path query that is expected to succeed, as `navbuild why` and `navbuild check` take it.

use a3dnav_diagnosis::Walk;
use a3dnav_mapping::text::number;
use anyhow::{Result, ensure};

use super::options::{Options, Profiles};
use super::request::two_points;

/// `words` are those that follow the verb.
pub fn parse_walk<'a>(verb: &str, words: impl Iterator<Item = &'a str>, profiles: &Profiles) -> Result<Walk> {
    let (pairs, values): (Vec<_>, Vec<_>) = words.partition(|word| word.contains('='));
    let (from, to) = two_points(verb, &values)?;
    let mut options = Options::new(&pairs, profiles);
    let (profile, max_length) = (options.take_profile()?, options.take("max_length", number)?);
    options.finish(verb)?;
    if let Some(length) = max_length {
        ensure!(length >= 0.0, "max_length must be 0 or more, not {length}");
    }
    Ok(Walk { from, to, profile, max_length })
}
