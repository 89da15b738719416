//! What names stand for: the `#define`, `const` and `enum` of all files, and the variables that hide them.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use super::conditions::Compiled;
use super::syntax::{Declarator, Header, Macro, Pattern, bracketed, split, to_source};
use super::tokens::{Token, Value};

/// Pawn's arrays have at most this many dimensions.
const MAX_DIMENSIONS: usize = 4;
/// A name keeps this many different definitions. With more, the name has no value outside the files that define it.
pub const MAX_DEFINITIONS: usize = 8;
const SPECIFIERS: [&str; 4] = ["new", "static", "stock", "const"];

#[derive(Clone, PartialEq)]
pub enum Definition {
    /// Text that replaces the name, with no brackets added.
    Macro(String),
    /// An expression.
    Constant(String),
    Array(Rc<[Definition]>),
    /// A variable, or anything else with no value that can be folded.
    Variable,
}

impl Definition {
    /// A value that may be a list in braces. `scalar` wraps the text of any other value.
    fn of(value: Value<'_>, scalar: fn(String) -> Self, dimensions: usize) -> Self {
        match bracketed(value, "{") {
            Some(_) if dimensions == MAX_DIMENSIONS => Self::Variable,
            Some((list, [])) => {
                Self::Array(split(list).into_iter().map(|it| Self::of(it, Self::Constant, dimensions + 1)).collect())
            }
            _ => to_source(value).map_or(Self::Variable, scalar),
        }
    }
}

/// A definition and where it stands.
#[derive(Clone)]
pub struct Located {
    pub definition: Definition,
    file: Rc<str>,
    line: usize,
}

impl fmt::Display for Located {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.file, if self.file.is_empty() { "line " } else { ":" }, self.line)
    }
}

/// The different global definitions of each name, from all files.
#[derive(Default)]
pub struct Constants(BTreeMap<String, Vec<Located>>);

impl Constants {
    pub fn extend(&mut self, globals: Vec<(String, Located)>) {
        for (name, new) in globals {
            let known = self.0.entry(name).or_default();
            if known.len() <= MAX_DEFINITIONS && known.iter().all(|it| it.definition != new.definition) {
                known.push(new);
            }
        }
    }
}

/// The names that are visible at one point of a file. A function's own hide the file's, which hide those of all files.
pub struct Scope<'a> {
    shared: &'a Constants,
    file: Rc<str>,
    /// The file's latest definition of each name, unless that definition stands under an undecided `#if`.
    own: BTreeMap<String, Located>,
    /// `None` between functions.
    locals: Option<BTreeMap<String, Located>>,
    /// Every global definition so far.
    globals: Vec<(String, Located)>,
}

impl<'a> Scope<'a> {
    pub fn new(shared: &'a Constants, file: &str) -> Self {
        Self { shared, file: file.into(), own: BTreeMap::new(), locals: None, globals: Vec::new() }
    }

    pub fn into_globals(self) -> Vec<(String, Located)> {
        self.globals
    }

    /// The definitions that may apply. There are several if the files disagree.
    pub fn definitions(&self, name: &str) -> &[Located] {
        match self.locals.as_ref().and_then(|locals| locals.get(name)).or(self.own.get(name)) {
            Some(only) => std::slice::from_ref(only),
            None => self.shared.0.get(name).map_or(&[], Vec::as_slice),
        }
    }

    pub fn is_surely_defined(&self, name: &str) -> bool {
        self.own.contains_key(name)
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.locals.as_ref().is_some_and(|locals| locals.contains_key(name))
    }

    pub fn is_in_function(&self) -> bool {
        self.locals.is_some()
    }

    pub fn enter_function(&mut self, header: &Header<'_>) {
        self.locals = Some(BTreeMap::new());
        for parameter in header.parameters.iter().flatten() {
            self.add(parameter.name, Definition::Variable, Compiled::Yes);
        }
    }

    pub fn leave_function(&mut self) {
        self.locals = None;
    }

    pub fn define(&mut self, definition: &Macro<'_>, compiled: Compiled) {
        if let Pattern::Name = definition.pattern {
            // A macro outlives the function that defines it.
            let locals = self.locals.take();
            self.add(definition.name, Definition::of(definition.body, Definition::Macro, 0), compiled);
            self.locals = locals;
        }
    }

    pub fn forget(&mut self, name: &str) {
        self.own.remove(name);
    }

    /// Adds the constants, enums and variables that a statement declares.
    pub fn declare(&mut self, mut tokens: Value<'_>, compiled: Compiled) {
        let is_specifier = |token: &&Token<'_>| SPECIFIERS.contains(&token.text);
        while let [first, rest @ ..] = tokens {
            tokens = match first.text {
                "enum" => self.declare_enum(rest, compiled),
                // In `foreach (new i : Player)`, the variable looks like a tag.
                "foreach" => bracketed(rest, "(").map_or(rest, |(head, after)| {
                    for pair in head.windows(2).filter(|pair| pair[1].is(":")) {
                        self.add(&pair[0], Definition::Variable, compiled);
                    }
                    after
                }),
                // The parameters of a native are no declarations, though they may be const.
                "(" if rest.first().is_none_or(|next| !next.is("new")) => {
                    bracketed(tokens, "(").map_or(rest, |(_, after)| after)
                }
                _ if is_specifier(&first) => {
                    let (specifiers, rest) = tokens.split_at(tokens.iter().take_while(is_specifier).count());
                    self.declare_list(rest, specifiers.iter().any(|it| it.is("const")), compiled)
                }
                _ => rest,
            };
        }
    }

    /// Declares `a = 1, b[2]`, and returns what follows.
    fn declare_list<'t>(&mut self, tokens: Value<'t>, is_const: bool, compiled: Compiled) -> Value<'t> {
        let ends_list = |token: &Token<'_>| {
            SPECIFIERS.contains(&token.text) || matches!(token.text, ";" | ")" | "}" | "enum" | "native" | "forward")
        };
        let mut end = 0;
        while let Some(token) = tokens.get(end).filter(|token| !ends_list(token)) {
            end += 1 + token.bracket_distance;
        }
        let (list, rest) = tokens.split_at(end.min(tokens.len()));
        for Declarator { name, is_float, is_array, value } in split(list).into_iter().filter_map(Declarator::parse) {
            let scalar: fn(String) -> Definition = match is_float && !is_array {
                true => |text| Definition::Constant(format!("float({text})")),
                false => Definition::Constant,
            };
            let definition = value.filter(|_| is_const).map(|value| Definition::of(value, scalar, 0));
            self.add(name, definition.unwrap_or(Definition::Variable), compiled);
        }
        rest
    }

    /// Takes the tokens after `enum`, and returns what follows the enum.
    fn declare_enum<'t>(&mut self, tokens: Value<'t>, compiled: Compiled) -> Value<'t> {
        // A tag and a name may come first.
        let Some(start) = tokens.iter().take(4).position(|token| token.is("(") || token.is("{")) else { return tokens };
        let (step, rest) = bracketed(&tokens[start..], "(").unwrap_or((&[], &tokens[start..]));
        let Some((members, rest)) = bracketed(rest, "{") else { return rest };
        // Each member holds a copy of the last given value and of the step.
        let short_source = |value| to_source(value).filter(|text| text.len() <= 128);
        let step = match step {
            [] => Some(("+", "1".to_owned())),
            [Token { text: "+", .. }, _equals, size @ ..] => short_source(size).map(|size| ("+", size)),
            [Token { text: "<", .. }, _, _equals, size @ ..] => short_source(size).map(|size| ("<<", size)),
            _ => None,
        };
        let (mut base, mut count) = (Some("0".to_owned()), 0);
        for member in split(members).into_iter().filter_map(Declarator::parse) {
            if let Some(value) = member.value {
                (base, count) = (short_source(value), 0);
            }
            // A member that is an array or a Float is a field of a record. Its value is an offset, and no mapping.
            base.take_if(|_| member.is_array);
            let value = match (&base, &step) {
                (Some(base), Some((sign, size))) if !member.is_float => {
                    Definition::Constant(format!("({base}) {sign} {count} * ({size})"))
                }
                _ => Definition::Variable,
            };
            self.add(member.name, value, compiled);
            count += 1;
        }
        rest
    }

    fn add(&mut self, name: &Token<'_>, definition: Definition, compiled: Compiled) {
        let mut located = Located { definition, file: Rc::clone(&self.file), line: name.line };
        if let Some(locals) = &mut self.locals {
            if compiled != Compiled::Yes && locals.contains_key(name.text) {
                located.definition = Definition::Variable;
            }
            locals.insert(name.text.to_owned(), located);
            return;
        }
        self.globals.push((name.text.to_owned(), located.clone()));
        if compiled == Compiled::Yes {
            self.own.insert(name.text.to_owned(), located);
        } else {
            self.forget(name.text);
        }
    }
}
