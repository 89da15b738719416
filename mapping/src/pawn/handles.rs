//! The global variables that hold objects which some function moves.

use std::collections::{BTreeMap, BTreeSet};

use super::constants::Scope;
use super::functions::Function;
use super::syntax::{Call, MAX_VARIABLE_TOKENS, bracketed, split, untagged};
use super::tokens::{TokenKind, Value};

/// An array that is moved with more different indices than this counts as moved whole.
const MAX_INDEX_LISTS: usize = 256;

/// The text of each index of an array. `None` for an index that is computed, which matches any.
type Indices = Vec<Option<String>>;

/// A global variable, or an item of a global array.
#[derive(Clone, PartialEq)]
pub struct Global {
    name: String,
    indices: Indices,
}

impl Global {
    pub fn parse(variable: Value<'_>, scope: &Scope<'_>) -> Option<Self> {
        let (name, mut rest) = variable.split_first().filter(|it| it.0.kind == TokenKind::Name)?;
        let mut indices = Vec::new();
        while let Some((index, after)) = bracketed(rest, "[") {
            let fixed = if let [only] = index { Some(only.text).filter(|text| !scope.is_local(text)) } else { None };
            indices.push(fixed.map(str::to_owned));
            rest = after;
        }
        (!scope.is_local(name.text)).then(|| Self { name: name.text.to_owned(), indices })
    }
}

#[derive(Default)]
pub struct Moved(BTreeMap<String, BTreeSet<Indices>>);

impl Moved {
    pub fn insert(&mut self, Global { name, indices }: Global) {
        let lists = self.0.entry(name).or_default();
        lists.insert(if lists.len() < MAX_INDEX_LISTS { indices } else { Vec::new() });
    }

    pub fn contains(&self, global: &Global) -> bool {
        let matches =
            |indices: &Indices| indices.iter().zip(&global.indices).all(|(a, b)| a.is_none() || b.is_none() || a == b);
        self.0.get(&global.name).is_some_and(|lists| lists.iter().any(matches))
    }
}

/// The argument that names the object, in a call that attaches or moves one.
pub fn handle_in<'a>(call: &Call<'a>, function: Function) -> Option<Value<'a>> {
    let handle = untagged(split(call.list?).get(usize::from(function.is_for_player))?);
    // Of a longer value, such as a nested call, only the first token matters.
    Some(&handle[..handle.len().min(MAX_VARIABLE_TOKENS)])
}
