//! The first pass, which gathers what one file needs to know of the others.

use std::collections::BTreeSet;

use anyhow::Result;

use super::constants::{Constants, Scope};
use super::expansion::Wrappers;
use super::functions::{Function, Role};
use super::handles::{Global, Moved, handle_in};
use super::source::{self, Event};
use super::syntax::{Step, steps};
use super::tokens::text_of;
use super::wrappers::{Body, Wrapper};

/// The constants, wrappers and moved objects of a set of files. `#include` is not followed: every file sees every other.
#[derive(Default)]
pub struct Declarations {
    pub(super) constants: Constants,
    pub(super) wrappers: Wrappers,
    pub(super) moved: Moved,
    /// The name of each function and macro that is called.
    pub(super) called: BTreeSet<String>,
}

impl Declarations {
    /// Returns whether the file has any global constant or variable.
    pub fn add(&mut self, file: &str, text: &str) -> Result<bool> {
        let none = Constants::default();
        let mut scope = Scope::new(&none, file);
        let mut body: Option<Body> = None;
        // A function that moves a variable which it has assigned moves its own object, not one of another function.
        let mut assigned = BTreeSet::new();
        source::walk(text, &mut scope, |event, scope| match event {
            Event::Token(..) => {}
            Event::Macro(definition) => {
                if let Some(wrapper) = Wrapper::of_macro(definition) {
                    self.called.insert(wrapper.callee.clone());
                    self.wrappers.insert(definition.name.text, file, Some(wrapper));
                }
            }
            Event::FunctionStart(header) => body = Some(Body::new(header)),
            Event::Statement(tokens, _) => {
                body.iter_mut().for_each(|body| body.read(tokens, scope));
                for step in steps(tokens) {
                    match step {
                        Step::Assignment(variable) => drop(assigned.insert(text_of(variable))),
                        Step::Call(call) => {
                            if !self.called.contains(call.name.text) {
                                self.called.insert(call.name.text.to_owned());
                            }
                            let mover = Function::called(call.name.text).filter(|it| it.role == Role::Move);
                            let handle = mover.and_then(|function| handle_in(&call, function));
                            let foreign = handle.filter(|handle| !assigned.contains(&text_of(handle)));
                            if let Some(global) = foreign.and_then(|handle| Global::parse(handle, scope)) {
                                self.moved.insert(global);
                            }
                        }
                    }
                }
            }
            Event::FunctionEnd => {
                assigned.clear();
                if let Some((name, wrapper)) = body.take().map(Body::finish) {
                    self.wrappers.insert(&name, file, wrapper);
                }
            }
        })?;
        let globals = scope.into_globals();
        let has_globals = !globals.is_empty();
        self.constants.extend(globals);
        Ok(has_globals)
    }
}
