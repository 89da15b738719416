//! The words of a query: its `key=value` options, and readers of its values.

use std::collections::BTreeMap;
use std::str::FromStr;

use a3dnav::{Area, LinkKind, Moves, Profile};
use a3dnav_mapping::text::{number, quoted};
use anyhow::{Context, Result, anyhow, bail, ensure};

/// The profiles of a saved state, by their handles.
pub type Profiles = BTreeMap<i32, Profile>;

/// Parses options that stand alone.
pub fn parse_profile(words: &str) -> Result<Profile> {
    let (pairs, profiles) = (Vec::from_iter(words.split_whitespace()), Profiles::new());
    pairs
        .iter()
        .try_for_each(|pair| pair.contains('=').then_some(()).with_context(|| format!("{} has no =", quoted(pair))))?;
    let mut options = Options::new(&pairs, &profiles);
    let profile = options.take_profile()?;
    options.finish("a profile").map(|()| profile)
}

/// The options of one query, which its parser takes one by one.
pub struct Options<'a> {
    /// The keys and values not yet taken.
    given: Vec<(&'a str, &'a str)>,
    /// The keys asked for so far, which an error message lists.
    known: Vec<&'static str>,
    profiles: &'a Profiles,
}

impl<'a> Options<'a> {
    pub fn new(pairs: &[&'a str], profiles: &'a Profiles) -> Self {
        Self { given: pairs.iter().filter_map(|pair| pair.split_once('=')).collect(), known: Vec::new(), profiles }
    }

    pub fn take<T>(&mut self, key: &'static str, parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        self.known.push(key);
        let found: Vec<_> = self.given.extract_if(.., |pair| pair.0 == key).collect();
        ensure!(found.len() < 2, "{key} is given more than once");
        found.first().map(|(_, value)| parse(value).context(key)).transpose()
    }

    pub fn take_world(&mut self) -> Result<Option<i32>> {
        self.take("world", integer)
    }

    pub fn take_profile(&mut self) -> Result<Profile> {
        let (radius, reach, profiles) = (self.take("radius", number)?, self.take("reach", number)?, self.profiles);
        let mut profile = self.take("profile", |word| saved_profile(word, profiles))?.unwrap_or_default();
        (profile.radius, profile.reach) = (radius.unwrap_or(profile.radius), reach.unwrap_or(profile.reach));
        profile.world = self.take_world()?.unwrap_or(profile.world);
        profile.links = self.take("links", switch)?.unwrap_or(profile.links);
        profile.doors = self.take("doors", switch)?.unwrap_or(profile.doors);
        profile.simplify = self.take("simplify", switch)?.unwrap_or(profile.simplify);
        profile.budget = self.take("budget", |word| whole(word, u32::MAX))?.or(profile.budget);
        profile.max_points = self.take("max_points", |word| whole(word, u32::MAX))?.or(profile.max_points);
        let avoided = self.take("avoid", |words| words.split(',').map(area).collect::<Result<Vec<_>>>())?;
        avoided.into_iter().flatten().for_each(|area| profile.areas.set_avoided(area, true));
        self.take_moves(&mut profile.moves)?;

        self.known.push("cost.AREA");
        let mut areas_with_cost = Vec::new();
        for (key, value) in self.given.extract_if(.., |pair| pair.0.starts_with("cost.")) {
            let area = area(&key["cost.".len()..]).with_context(|| key.to_owned())?;
            ensure!(!areas_with_cost.contains(&area), "the cost of {area} is given more than once");
            areas_with_cost.push(area);
            number(value).and_then(|cost| Ok(profile.areas.set_cost(area, cost)?)).with_context(|| key.to_owned())?;
        }
        Ok(profile)
    }

    fn take_moves(&mut self, moves: &mut Moves) -> Result<()> {
        for (key, limit) in [("climb", &mut moves.climb), ("drop", &mut moves.drop), ("jump", &mut moves.jump)] {
            *limit = self.take(key, number)?.unwrap_or(*limit);
        }
        for (key, kind) in ["cost.climb", "cost.vault", "cost.drop", "cost.jump"].into_iter().zip(LinkKind::MOVES) {
            self.take(key, number)?.map(|cost| moves.set_cost(kind, cost)).transpose().context(key)?;
        }
        Ok(())
    }

    /// Fails if any option has not been taken.
    pub fn finish(self, verb: &str) -> Result<()> {
        match (self.given.first(), self.known.join(", ")) {
            (None, _) => Ok(()),
            (Some((key, _)), known) if known.is_empty() => bail!("{verb} has no option {key:?}, or any other"),
            (Some((key, _)), known) => bail!("{verb} has no option {key:?}; it takes {known}"),
        }
    }
}

/// The handle 0 is `A3D_DEFAULT_PROFILE`.
pub fn saved_profile(word: &str, profiles: &Profiles) -> Result<Profile> {
    const MAX_LISTED: usize = 20;
    match integer(word)? {
        0 => Ok(Profile::default()),
        id => profiles.get(&id).cloned().with_context(|| {
            let listed = Vec::from_iter(profiles.keys().take(MAX_LISTED).map(ToString::to_string)).join(", ");
            match profiles.len() {
                0 => format!("there is no profile {id}; profiles come from a --state that has some"),
                1..=MAX_LISTED => format!("there is no profile {id}; the state has {listed}"),
                _ => format!("there is no profile {id}; the state has {listed} and more"),
            }
        }),
    }
}

pub fn numbers<const N: usize>(verb: &str, form: &str, words: &[&str]) -> Result<[f32; N]> {
    let values = words.iter().map(|word| number(word)).collect::<Result<Vec<_>>>()?;
    values.try_into().map_err(|_| anyhow!("{verb} takes {N} numbers, {form}, but has {}", words.len()))
}

pub fn whole<T: FromStr + std::fmt::Display>(word: &str, most: T) -> Result<T> {
    word.parse().map_err(|_| anyhow!("{word:?} is not a whole number from 0 to {most}"))
}

pub fn integer(word: &str) -> Result<i32> {
    word.parse().map_err(|_| anyhow!("{word:?} is not a whole number of 32 bits"))
}

pub fn switch(word: &str) -> Result<bool> {
    match word {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => bail!("{} is neither on nor off", quoted(word)),
    }
}

pub fn area(word: &str) -> Result<Area> {
    Area::from_name(word).or_else(|| Area::from_number(word.parse().ok()?)).with_context(|| {
        let names: Vec<_> = (0..10).filter_map(Area::from_number).map(|area| area.to_string()).collect();
        format!("{} is not an area; use {}, or a number up to 31", quoted(word), names.join(", "))
    })
}
