//! Turns statements into objects, removals and custom models.
//!
//! An attached object moves, so it is left out. To find out which object a call attaches, assignments of new objects to
//! variables are tracked in source order.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};

use super::arguments::{self, Arguments, Value, excerpt, float, integer, untagged};
use super::conditions::Compiled;
use super::functions::{Function, Role};
use super::tokens::{Token, TokenKind};
use crate::map::{ANY, CustomModel, Map, Object, Removal};
use crate::text::quoted;

/// A variable whose name and indices take more tokens than this is not tracked.
const MAX_VARIABLE_TOKENS: usize = 64;

/// A call that creates an object. It stays pending until the end of the file, since a later call may attach the object.
struct Creation {
    line: usize,
    object: Result<Object, String>,
    is_attached: bool,
}

#[derive(Default)]
pub struct Calls {
    map: Map,
    creations: Vec<Creation>,
    /// Maps the text of a variable, with its indices, to the index of the creation last assigned to it.
    variables: BTreeMap<String, usize>,
    /// The name, without indices, of every variable and array that has been assigned a creation.
    variable_names: BTreeSet<String>,
}

impl Calls {
    pub fn report(&mut self, line: usize, reason: impl Into<String>) {
        self.map.unreadable.push((line, reason.into()));
    }

    /// Reports the mapping calls in the body of a `#define`, since macros are not expanded.
    pub fn read_macro(&mut self, body: &[Token<'_>]) {
        for pair in body.windows(2).filter(|pair| pair[1].is("(")) {
            if Function::called(pair[0].text).is_some_and(|function| function.role != Role::Attach) {
                self.report(pair[0].line, format!("{}: it is in a macro, which is not expanded", name(&pair[0])));
            }
        }
    }

    /// Reads the calls in one statement, whose `bracket_distance` fields must be set.
    pub fn read_statement(&mut self, tokens: &[Token<'_>], compiled: Compiled) {
        let mut is_declaration = false;
        // The token indices of first arguments of attaching calls. An object created there is attached at once.
        let mut attached = BTreeSet::new();
        for (at, pair) in tokens.windows(2).enumerate() {
            let (token, next) = (&pair[0], &pair[1]);
            match token.text {
                "native" | "forward" | "public" | "stock" => is_declaration = true,
                "(" | "=" => is_declaration = false,
                _ => {}
            }
            if token.is("=") && !next.is("=") {
                variable(&tokens[..at]).and_then(|variable| self.variables.remove(&text_of(variable)));
            }
            if token.kind != TokenKind::Name || !next.is("(") || is_declaration {
                continue;
            }
            let values =
                (next.bracket_distance > 0).then(|| arguments::split(&tokens[at + 2..at + 1 + next.bracket_distance]));
            let Some(function) = Function::called(token.text) else {
                if values.is_some_and(|values| looks_like_mapping(token.text, &values)) {
                    self.report(
                        token.line,
                        format!("{}: it looks like mapping, but is no known function", name(token)),
                    );
                }
                continue;
            };
            let values = values.context("its brackets are not closed");
            if function.role == Role::Attach {
                let skipped = usize::from(function.is_for_player);
                if let Some((before, [handle, ..])) = values.as_ref().ok().and_then(|it| it.split_at_checked(skipped)) {
                    attached.insert(at + 2 + before.iter().map(|value| value.len() + 1).sum::<usize>());
                    self.attach(untagged(handle), token.line);
                }
                continue;
            }
            if compiled != Compiled::Yes {
                self.map.notice(token.line, "this call stands under an #if, which is taken to hold");
            }
            let arguments = values.and_then(|values| bind(function, &values));
            let describe = |error: anyhow::Error| format!("{}: {error:#}", name(token));
            if function.role == Role::Create {
                self.record_assignment(&tokens[..at]);
                let object = arguments.and_then(|arguments| self.object(&arguments, token.line)).map_err(describe);
                self.creations.push(Creation { line: token.line, object, is_attached: attached.contains(&at) });
            } else if let Err(error) = arguments.and_then(|arguments| self.add(function.role, &arguments, token.line)) {
                self.report(token.line, describe(error));
            }
        }
        self.read_bare_numbers(tokens);
    }

    /// Reads a statement that is only a row of numbers as an object: see [`Function::BARE_ROW`].
    fn read_bare_numbers(&mut self, tokens: &[Token<'_>]) {
        let Some((end, rest)) = tokens.split_last().filter(|(end, _)| end.is(";")) else { return };
        let on_line = &rest[rest.partition_point(|token| token.line < end.line)..];
        let is_undecoded = |token: &Token<'_>| token.text.starts_with(char::REPLACEMENT_CHARACTER);
        let is_bare =
            on_line.iter().all(|it| it.kind == TokenKind::Number || it.is(",") || it.is("-") || is_undecoded(it));
        if is_bare && on_line.iter().filter(|token| token.is(",")).count() >= 6 {
            let object = bind(Function::BARE_ROW, &arguments::split(on_line))
                .and_then(|arguments| self.object(&arguments, end.line))
                .map_err(|error| format!("a row of numbers: {error:#}"));
            self.creations.push(Creation { line: end.line, object, is_attached: false });
        }
    }

    /// If the tokens before a creating call end in `variable =`, records that the variable holds the next creation.
    fn record_assignment(&mut self, before: &[Token<'_>]) {
        if let [target @ .., equals] = before
            && let Some(variable) = variable(target).filter(|_| equals.is("="))
        {
            self.variables.insert(text_of(variable), self.creations.len());
            self.variable_names.insert(variable[0].text.into());
        }
    }

    fn attach(&mut self, handle: Value<'_>, line: usize) {
        match (handle.len() <= MAX_VARIABLE_TOKENS).then(|| self.variables.get(&text_of(handle))).flatten() {
            Some(&index) => self.creations[index].is_attached = true,
            None if handle.first().is_some_and(|first| self.variable_names.contains(first.text)) => {
                let handle = excerpt(handle);
                self.map.notice(line, format!("which object is attached as {handle} cannot be told, so it stays in"));
            }
            None => {}
        }
    }

    fn object(&mut self, arguments: &Arguments<'_>, line: usize) -> Result<Object> {
        let (model, position) = (arguments.integer("modelid")?, arguments.floats(["x", "y", "z"])?.into());
        let angles = arguments.floats(["rx", "ry", "rz"])?;
        Ok(Object { line, model, position, angles, worlds: self.worlds(arguments, line) })
    }

    fn add(&mut self, role: Role, arguments: &Arguments<'_>, line: usize) -> Result<()> {
        if role == Role::Remove {
            let (model, [x, y, z, radius]) =
                (arguments.integer("modelid")?, arguments.floats(["x", "y", "z", "radius"])?);
            self.map.removals.push(Removal { model, lod_model: None, centre: [x, y, z].into(), radius, interior: ANY });
        } else {
            let (id, file) = (arguments.integer("newid")?, arguments.file_name("dff")?);
            let worlds = self.worlds(arguments, line);
            self.map.models.push(CustomModel { line, id, file, worlds });
        }
        Ok(())
    }

    fn worlds(&mut self, arguments: &Arguments<'_>, line: usize) -> Vec<i32> {
        let values = match arguments.get("world") {
            None => return vec![ANY],
            Some([open, list @ .., _]) if open.is("{") && open.bracket_distance == list.len() + 1 => {
                arguments::split(list)
            }
            Some(value) => vec![value],
        };
        let world = |value| {
            integer(value).unwrap_or_else(|| {
                self.map.notice(
                    line,
                    format!("the world {} is not a whole number, so it counts as every world", excerpt(value)),
                );
                ANY
            })
        };
        values.into_iter().map(world).collect()
    }

    pub fn into_map(mut self) -> Map {
        for Creation { line, object, is_attached } in self.creations {
            match object {
                _ if is_attached => self.map.attached += 1,
                Ok(object) => self.map.objects.push(object),
                Err(reason) => self.map.unreadable.push((line, reason)),
            }
        }
        self.map
    }
}

fn bind<'a>(function: Function, values: &[Value<'a>]) -> Result<Arguments<'a>> {
    let own = values.get(usize::from(function.is_for_player)..).unwrap_or_default();
    let numbers = if function.role == Role::Create { 6 } else { 4 };
    ensure!(
        function.role == Role::AddModel || !arguments::has_decimal_commas(own, numbers),
        "its numbers seem to have decimal commas; write them with points, or put a space after each comma"
    );
    Arguments::bind(values, function.parameters())
}

/// Whether a call of an unknown function has the name and arguments of a wrapper round a mapping function.
fn looks_like_mapping(name: &str, values: &[Value<'_>]) -> bool {
    let has = |part: &str| name.to_ascii_lowercase().contains(part);
    let numbers = |first: usize, count: usize| {
        let (model, numbers) = values.get(first..=first + count)?.split_first()?;
        (integer(model).is_some() && numbers.iter().all(|value| float(value).is_some())).then_some(numbers)
    };
    let have_points = |numbers: &[Value<'_>]| numbers.iter().all(|value| integer(value).is_none());
    numbers(0, 6).is_some_and(|numbers| has("obj") || have_points(numbers))
        || has("remove") && numbers(0, 4).or(numbers(1, 4)).is_some()
}

/// Returns the variable, such as `a[i][0]`, at the end of the tokens.
fn variable<'a>(tokens: Value<'a>) -> Option<Value<'a>> {
    let tokens = &tokens[tokens.len().saturating_sub(MAX_VARIABLE_TOKENS)..];
    let mut at = tokens.len().checked_sub(1)?;
    while tokens[at].is("]") {
        at = at.checked_sub(tokens[at].bracket_distance + 1)?;
    }
    (tokens[at].kind == TokenKind::Name).then_some(&tokens[at..])
}

fn text_of(tokens: Value<'_>) -> String {
    tokens.iter().map(|token| token.text).collect()
}

fn name(token: &Token<'_>) -> String {
    quoted(token.text).replace('"', "")
}
