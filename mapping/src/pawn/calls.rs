//! The second pass, which turns statements into objects, removals and custom models.
//!
//! An attached object is left out, and one that a script moves is marked. To find out which object a call attaches or
//! moves, assignments of new objects to variables are tracked in source order.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::conditions::Compiled;
use super::constants::Scope;
use super::declarations::Declarations;
use super::entry::Entry;
use super::functions::{Function, Role};
use super::handles::{Global, handle_in};
use super::lookalikes::{self, Records, VEHICLES};
use super::source::Event;
use super::syntax::{Call, Macro, Step, split, steps};
use super::tokens::{Token, TokenKind, Value, excerpt, text_of};
use crate::map::{Map, Object};
use crate::text::quoted;

/// A call that creates an object. It stays pending until the end of the file, since a later call may attach the object.
struct Creation {
    line: usize,
    object: Result<Object, String>,
    is_attached: bool,
}

pub struct Calls<'a> {
    declarations: &'a Declarations,
    file: &'a str,
    map: Map,
    creations: Vec<Creation>,
    /// Maps the text of a variable, with its indices, to the index of the creation last assigned to it.
    variables: BTreeMap<String, usize>,
    /// Those of `variables` that the current function has assigned, and whether some other function moves each.
    assigned_here: BTreeMap<String, (usize, bool)>,
    /// The name, without indices, of every variable and array that has been assigned a creation.
    variable_names: BTreeSet<String>,
    /// If the current function is a wrapper whose calls are read, the functions that it passes its arguments to.
    callees: Vec<&'a str>,
    records: Records<'a>,
}

impl<'a> Calls<'a> {
    pub fn new(declarations: &'a Declarations, file: &'a str) -> Self {
        let (map, creations, variables, assigned_here, variable_names, records) = Default::default();
        Self {
            declarations,
            file,
            map,
            creations,
            variables,
            assigned_here,
            variable_names,
            callees: Vec::new(),
            records,
        }
    }

    pub fn read(&mut self, event: Event<'_, 'a>, scope: &Scope<'_>) {
        match event {
            Event::Token(token, Compiled::No) => {
                if Function::called(token.text).is_some_and(|function| function.role.is_mapping()) {
                    self.map.notice(token.line, "this call is left out, since an #if or #endinput switches it off");
                }
            }
            Event::Token(Token { kind: TokenKind::OpenComment, line, text, .. }, _) => {
                // In notes and shell scripts, the same two characters are part of a path.
                if ["Object", "Building", "SimpleModel"].iter().any(|word| text.contains(word)) {
                    self.report(line, "this comment is never closed, so the rest of the file is left out");
                }
            }
            Event::Token(token, _) => self.records.feed(token),
            Event::Macro(definition) => self.read_macro(definition, scope),
            Event::FunctionStart(header) => self.callees = self.callees_of(header.name, scope),
            Event::Statement(tokens, compiled) => self.read_statement(tokens, compiled, scope),
            Event::FunctionEnd => {
                self.callees.clear();
                for (variable, (index, is_moved)) in std::mem::take(&mut self.assigned_here) {
                    if is_moved {
                        self.mark_moved(index, variable);
                    }
                }
            }
        }
    }

    fn report(&mut self, line: usize, reason: impl Into<String>) {
        self.map.unreadable.push((line, reason.into()));
    }

    /// If calls of this function or macro are read as mapping, and there are any, returns the functions that it calls.
    fn callees_of(&self, name: &str, scope: &Scope<'_>) -> Vec<&'a str> {
        let Declarations { wrappers, called, .. } = self.declarations;
        let is_read = called.contains(name) && Function::called(name).is_none();
        let expansion = is_read.then(|| wrappers.expansion(name, self.file, scope)).flatten();
        expansion.map(|expansion| expansion.callees()).unwrap_or_default()
    }

    /// Reports the mapping calls in a macro that is not expanded.
    fn read_macro(&mut self, definition: &Macro<'_>, scope: &Scope<'_>) {
        for pair in definition.body.windows(2).filter(|pair| pair[1].is("(")) {
            if Function::called(pair[0].text).is_some_and(|function| function.role.is_mapping())
                && self.callees_of(definition.name.text, scope).is_empty()
            {
                self.report(pair[0].line, format!("{}: it is in a macro, which is not expanded", name(&pair[0])));
            }
        }
    }

    fn read_statement(&mut self, tokens: Value<'_>, compiled: Compiled, scope: &Scope<'_>) {
        // The first token of the object in each attaching call. An object created there is attached at once.
        let mut attached = BTreeSet::new();
        for step in steps(tokens) {
            let call = match step {
                Step::Call(call) => call,
                Step::Assignment(variable) => {
                    let variable = text_of(variable);
                    self.variables.remove(&variable);
                    self.assigned_here.remove(&variable);
                    continue;
                }
            };
            let (line, function) = (call.name.line, Function::called(call.name.text));
            match function.filter(|it| !it.role.is_mapping()).map(|it| (it.role, handle_in(&call, it))) {
                Some((Role::Attach, Some(handle))) => {
                    attached.insert(handle.as_ptr());
                    self.attach(handle, line);
                }
                Some((_, handle)) => {
                    if let Some((variable, &(index, _))) =
                        handle.and_then(|it| self.assigned_here.get_key_value(&text_of(it)))
                    {
                        self.mark_moved(index, variable.clone());
                    }
                }
                None => self.read_call(&call, attached.contains(&std::ptr::from_ref(call.name)), compiled, scope),
            }
        }
        self.read_bare_numbers(tokens, scope);
    }

    /// Reads a call of a mapping function or of a wrapper, and reports any other call that looks like one.
    fn read_call(&mut self, call: &Call<'_>, is_attached: bool, compiled: Compiled, scope: &Scope<'_>) {
        let (Declarations { wrappers, moved, .. }, line) = (self.declarations, call.name.line);
        if self.callees.contains(&call.name.text)
            && call.list.is_some_and(|it| it.iter().any(|it| scope.is_local(it.text)))
        {
            return;
        }
        let list = || call.list.context("its brackets are not closed");
        let (role, read, is_moved) = if let Some(function) = Function::called(call.name.text) {
            (function.role, list().and_then(|list| Entry::read(function, list, line, scope)), false)
        } else if let Some(expansion) = wrappers.expansion(call.name.text, self.file, scope) {
            let is_moved = expansion.targets().any(|target| moved.contains(target));
            (expansion.role(), list().and_then(|list| expansion.read(list, line, scope)), is_moved)
        } else {
            if call.list.is_some_and(|list| lookalikes::is_mapping_call(call.name.text, &split(list), scope)) {
                let reason = match wrappers.is_defined(call.name.text) {
                    true => "does not just pass its arguments on to one known function",
                    false => "is no known function",
                };
                self.report(line, format!("{}: it looks like mapping, but {reason}", name(call.name)));
            }
            return;
        };
        if compiled != Compiled::Yes {
            self.map.notice(line, "this call stands under an #if, which is taken to hold");
        }
        let index = self.creations.len();
        self.add(role, read.map_err(|error| format!("{}: {error:#}", name(call.name))), line, is_attached);
        if is_moved {
            self.mark_moved(index, name(call.name));
        }
        if let Some(variable) = call.target.filter(|_| role == Role::Create) {
            let is_moved = Global::parse(variable, scope).is_some_and(|global| moved.contains(&global));
            self.variables.insert(text_of(variable), index);
            self.assigned_here.insert(text_of(variable), (index, is_moved));
            self.variable_names.insert(variable[0].text.into());
        }
    }

    /// Reads a statement that is only a row of numbers as an object: see [`Function::BARE_ROW`].
    fn read_bare_numbers(&mut self, tokens: Value<'_>, scope: &Scope<'_>) {
        let Some((end, rest)) = tokens.split_last().filter(|(end, _)| end.is(";")) else { return };
        let on_line = &rest[rest.partition_point(|token| token.line < end.line)..];
        let is_undecoded = |token: &Token<'_>| token.text.starts_with(char::REPLACEMENT_CHARACTER);
        let is_bare =
            on_line.iter().all(|it| it.kind == TokenKind::Number || it.is(",") || it.is("-") || is_undecoded(it));
        // The lists of vehicles that come with the server have the same form.
        let is_vehicle = on_line.first().is_some_and(|first| first.text.parse().is_ok_and(|id| VEHICLES.contains(&id)));
        if is_bare && !is_vehicle && on_line.iter().filter(|token| token.is(",")).count() >= 6 {
            let read = Entry::read(Function::BARE_ROW, on_line, end.line, scope);
            self.add(Role::Create, read.map_err(|error| format!("a row of numbers: {error:#}")), end.line, false);
        }
    }

    fn add(&mut self, role: Role, read: Result<(Entry, Option<String>), String>, line: usize, is_attached: bool) {
        let entry = read.map(|(entry, notice)| {
            self.map.notices.extend(notice.map(|text| (line, text)));
            entry
        });
        match entry {
            Ok(Entry::Object(object)) => self.creations.push(Creation { line, object: Ok(object), is_attached }),
            Ok(Entry::Removal(removal)) => self.map.removals.push(removal),
            Ok(Entry::Model(model)) => self.map.models.push(model),
            Err(reason) if role == Role::Create => {
                self.creations.push(Creation { line, object: Err(reason), is_attached });
            }
            Err(reason) => self.report(line, reason),
        }
    }

    fn attach(&mut self, handle: Value<'_>, line: usize) {
        match self.variables.get(&text_of(handle)) {
            Some(&index) => self.creations[index].is_attached = true,
            None if handle.first().is_some_and(|first| self.variable_names.contains(first.text)) => {
                let handle = excerpt(handle);
                self.map.notice(line, format!("which object is attached as {handle} cannot be told, so it stays in"));
            }
            None => {}
        }
    }

    fn mark_moved(&mut self, creation: usize, known_as: String) {
        if let Some(Creation { object: Ok(object), .. }) = self.creations.get_mut(creation) {
            object.moved_as = Some(known_as);
        }
    }

    pub fn into_map(mut self) -> Map {
        let lines: BTreeSet<_> = self.creations.iter().map(|creation| creation.line).collect();
        self.map.unreadable.extend(self.records.finish().filter(|(line, _)| !lines.contains(line)));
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

fn name(token: &Token<'_>) -> String {
    quoted(token.text).replace('"', "")
}
