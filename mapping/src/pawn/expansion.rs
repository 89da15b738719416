//! Follows a call through the wrappers of all files to the mapping function that it ends in.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::constants::Scope;
use super::entry::Entry;
use super::functions::{Function, Role};
use super::handles::Global;
use super::tokens::{Token, TokenKind, Value};
use super::wrappers::{MAX_TOKENS, Wrapper};

/// The most wrappers between a call and its mapping function.
const MAX_DEPTH: usize = 4;
/// A name with more different definitions than this is no wrapper.
const MAX_DEFINITIONS: usize = 4;

/// The different definitions of one name. `None` is a function that is no wrapper.
type Definitions = Vec<Option<Rc<Wrapper>>>;

/// For each name, its definitions in all files, and those in each file.
#[derive(Default)]
pub struct Wrappers(BTreeMap<String, (Definitions, BTreeMap<String, Definitions>)>);

impl Wrappers {
    pub fn insert(&mut self, name: &str, file: &str, wrapper: Option<Wrapper>) {
        let (wrapper, (all, by_file)) = (wrapper.map(Rc::new), self.0.entry(name.to_owned()).or_default());
        for known in [all, by_file.entry(file.to_owned()).or_default()] {
            if known.len() <= MAX_DEFINITIONS && !known.contains(&wrapper) {
                known.push(wrapper.clone().filter(|_| known.len() < MAX_DEFINITIONS));
            }
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A file's own definitions hide those of other files.
    fn definitions(&self, name: &str, file: &str) -> &[Option<Rc<Wrapper>>] {
        self.0.get(name).map_or(&[], |(all, by_file)| by_file.get(file).unwrap_or(all))
    }

    /// `None` unless each definition of the name only passes its arguments on to a mapping function.
    pub fn expansion(&self, name: &str, file: &str, scope: &Scope<'_>) -> Option<Expansion<'_>> {
        let chains = self.definitions(name, file).iter().map(|first| self.chain(first.as_deref()?, file, scope));
        Some(Expansion(chains.collect::<Option<Vec<_>>>().filter(|chains| !chains.is_empty())?))
    }

    fn chain<'a>(&'a self, first: &'a Wrapper, file: &str, scope: &Scope<'_>) -> Option<Chain<'a>> {
        let mut wrappers = vec![first];
        let function = loop {
            let callee = &wrappers.last()?.callee;
            match (Function::called(callee), self.definitions(callee, file)) {
                (Some(function), _) => break Some(function).filter(|function| function.role.is_mapping())?,
                (None, [Some(only)]) if wrappers.len() < MAX_DEPTH => wrappers.push(only),
                _ => return None,
            }
        };
        // A function passes its arguments on if its call can be read with constant arguments, and not without. A call
        // that can be read without them is read where it stands.
        if let Some(start) = wrappers.iter().position(|wrapper| !wrapper.is_macro) {
            let read_with = |kind| {
                let token = |text, kind| Token { kind, text, line: 0, bracket_distance: 0 };
                let list =
                    [token(",", TokenKind::Punctuation), token("?", kind)].repeat(wrappers[start].parameter_count());
                Entry::read(function, &pass_through(&wrappers[start..], &list[1..])?, 0, scope)
            };
            let has_constant_world = matches!(read_with(TokenKind::Placeholder), Ok((_, None)));
            (has_constant_world && read_with(TokenKind::Computed).is_err()).then_some(())?;
        }
        Some(Chain { wrappers, function })
    }
}

/// Wrappers of which each calls the next, and the mapping function that the last one calls.
struct Chain<'a> {
    wrappers: Vec<&'a Wrapper>,
    function: Function,
}

/// One chain for each definition of a name. Includes often have two, for servers with and without the streamer.
pub struct Expansion<'a>(Vec<Chain<'a>>);

impl<'a> Expansion<'a> {
    pub fn role(&self) -> Role {
        self.0[0].function.role
    }

    /// Reads a call as [`Entry::read`] does. All the definitions must give the same entry.
    pub fn read(&self, list: Value<'_>, line: usize, scope: &Scope<'_>) -> Result<(Entry, Option<String>)> {
        let read = |chain: &Chain<'_>| Entry::read(chain.function, &pass_through(&chain.wrappers, list)?, line, scope);
        let first = read(&self.0[0])?;
        for other in &self.0[1..] {
            ensure!(read(other)?.0 == first.0, "it has several definitions, which give different results");
        }
        Ok(first)
    }

    /// The functions that the name's own definitions call.
    pub fn callees(&self) -> Vec<&'a str> {
        self.0.iter().map(|chain| &*chain.wrappers[0].callee).collect()
    }

    /// The variables that the wrappers assign the object.
    pub fn targets(&self) -> impl Iterator<Item = &Global> {
        self.0.iter().flat_map(|chain| &chain.wrappers).filter_map(|wrapper| wrapper.target.as_ref())
    }
}

fn pass_through<'a>(wrappers: &[&'a Wrapper], list: Value<'a>) -> Result<Vec<Token<'a>>> {
    // A longer list is refused, so there is no need to copy it all.
    let list = list[..list.len().min(MAX_TOKENS + 1)].to_vec();
    wrappers.iter().try_fold(list, |list, wrapper| wrapper.pass_on(&list))
}
