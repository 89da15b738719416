//! Functions and macros that pass their arguments on to one mapping call. A call of one is expanded as text.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::arguments::Arguments;
use super::constants::Scope;
use super::functions::{Function, Role};
use super::handles::Global;
use super::syntax::{Call, Header, Macro, Pattern, Step, bracketed, pair_brackets, split, steps, to_source};
use super::tokens::{Token, TokenKind, Tokens, Value};

/// The most tokens in the arguments of a wrapper, before and after they are passed on.
pub const MAX_TOKENS: usize = 2000;
/// The fewest arguments of any mapping function.
const MIN_ARGUMENTS: usize = 5;

#[derive(PartialEq)]
struct Parameter {
    /// For a macro, the digit after `%`.
    name: String,
    is_float: bool,
    default: Option<String>,
}

/// A function or macro with one call that may be mapping.
#[derive(PartialEq)]
pub struct Wrapper {
    pub is_macro: bool,
    parameters: Vec<Parameter>,
    pub callee: String,
    /// The source of the callee's arguments.
    arguments: String,
    /// The function's variables, and the parameters that it may change.
    computed: BTreeSet<String>,
    /// The variable that is assigned the object.
    pub target: Option<Global>,
}

impl Wrapper {
    pub fn of_macro(definition: &Macro<'_>) -> Option<Self> {
        let (digits, callee, arguments) = match (&definition.pattern, definition.body) {
            (Pattern::Name, [alias]) if alias.kind == TokenKind::Name => (&["0"][..], alias.text, "%0".to_owned()),
            (Pattern::Call(digits), body) => {
                let calls: Vec<_> = calls(body).collect();
                let mut mapping = calls.iter().filter(|call| Function::called(call.name.text).is_some());
                let call = mapping.next().or(calls.first()).filter(|_| mapping.next().is_none())?;
                (&digits[..], call.name.text, to_source(call.list?)?)
            }
            _ => return None,
        };
        let parameters = digits.iter().map(|&name| Parameter { name: name.to_owned(), is_float: false, default: None });
        let (parameters, callee) = (parameters.collect(), callee.to_owned());
        Some(Self { is_macro: true, parameters, callee, arguments, computed: BTreeSet::new(), target: None })
    }

    pub fn parameter_count(&self) -> usize {
        self.parameters.len()
    }

    /// The callee's arguments for a call of this wrapper.
    pub fn pass_on<'a>(&'a self, list: &[Token<'a>]) -> Result<Vec<Token<'a>>> {
        let too_long = || format!("its arguments pass the limit of {MAX_TOKENS} words and signs");
        ensure!(list.len() <= MAX_TOKENS, too_long());
        let values = if self.is_macro { self.bind_macro(list) } else { self.bind_function(list) }?;
        let value_of = |name: &str| self.parameters.iter().zip(&values).find(|(parameter, _)| parameter.name == name);
        let (mut passed, mut tokens) = (Vec::<Token<'a>>::new(), Tokens::new(&self.arguments).peekable());
        while let Some(token) = tokens.next() {
            if self.is_macro {
                match tokens.next_if(|next| token.is("%") && value_of(next.text).is_some()) {
                    Some(digit) => passed.extend(value_of(digit.text).into_iter().flat_map(|it| it.1)),
                    None => passed.push(token),
                }
            } else if passed.last().is_some_and(|last| last.is(".")) {
                // The name of one of the callee's parameters.
                passed.push(token);
            } else if self.computed.contains(token.text) {
                passed.push(Token { kind: TokenKind::Computed, ..token });
            } else if let Some((parameter, value)) = value_of(token.text) {
                let is_alone = passed.last().is_none_or(|last| matches!(last.text, "," | "=" | ":"))
                    && tokens.peek().is_none_or(|next| next.is(","));
                let (open, close) =
                    if is_alone { ("", "") } else { (if parameter.is_float { "float(" } else { "(" }, ")") };
                passed.extend(Tokens::new(open).chain(value.iter().copied()).chain(Tokens::new(close)));
            } else {
                passed.push(token);
            }
            ensure!(passed.len() <= MAX_TOKENS, too_long());
        }
        pair_brackets(&mut passed);
        Ok(passed)
    }

    /// The last parameter of a macro takes all the remaining arguments.
    fn bind_macro<'a>(&self, list: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>> {
        let (values, count) = (split(list), self.parameters.len());
        ensure!(values.len() >= count, "it has {} arguments and takes {count}", values.len());
        let first = &values[..count.saturating_sub(1)];
        let rest = &list[first.iter().map(|value| value.len() + 1).sum()..];
        Ok(first.iter().chain([&rest]).map(|value| value.to_vec()).collect())
    }

    fn bind_function<'a>(&'a self, list: &[Token<'a>]) -> Result<Vec<Vec<Token<'a>>>> {
        let values = if list.is_empty() { Vec::new() } else { split(list) };
        let arguments = Arguments::bind(&values, self.parameters.iter().map(|parameter| &*parameter.name))?;
        let value = |parameter: &'a Parameter| {
            let given = arguments.get(&parameter.name).map(<[_]>::to_vec);
            let default = || parameter.default.as_deref().map(|text| Tokens::new(text).collect());
            given.or_else(default).with_context(|| format!("{} is missing", parameter.name))
        };
        self.parameters.iter().map(value).collect()
    }
}

fn calls<'a>(tokens: Value<'a>) -> impl Iterator<Item = Call<'a>> {
    steps(tokens).filter_map(|step| if let Step::Call(call) = step { Some(call) } else { None })
}

/// Whether a statement has a condition on a parameter, which may decide what is made. A guard that only returns a
/// plain value does not count.
fn chooses_by(tokens: Value<'_>, is_parameter: impl Fn(&Token<'_>) -> bool) -> bool {
    let mut rest = tokens;
    while let [keyword, after @ ..] = rest {
        rest = after;
        if let Some((condition, then)) = bracketed(after, "(").filter(|_| matches!(keyword.text, "if" | "switch")) {
            let is_guard = matches!(then, [first, value @ ..] if first.is("return") && value.len() <= 6 && calls(value).next().is_none());
            if condition.iter().any(&is_parameter) && !is_guard {
                return true;
            }
            rest = then;
        }
    }
    false
}

/// Reads a function's statements, to find whether the function is a wrapper.
pub struct Body {
    name: String,
    /// `None` once the function is known to be no wrapper.
    parameters: Option<Vec<Parameter>>,
    /// The calls of mapping functions, and those of other functions that may be wrappers in turn. Two of each suffice.
    candidates: [Vec<Wrapper>; 2],
    /// The parameters that are assigned anywhere.
    assigned: BTreeSet<String>,
    /// The parameters that have so far been given to a function, which may take them by reference.
    lent: BTreeSet<String>,
}

impl Body {
    pub fn new(header: &Header<'_>) -> Self {
        let parameters = header.parameters.iter().map(|parameter| {
            let parameter = parameter.as_ref()?;
            let (name, default) = (parameter.name.text.to_owned(), parameter.value.and_then(to_source));
            Some(Parameter { name, is_float: parameter.is_float, default })
        });
        let parameters = parameters.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty());
        let (assigned, lent) = Default::default();
        Self { name: header.name.to_owned(), parameters, candidates: Default::default(), assigned, lent }
    }

    pub fn read(&mut self, tokens: Value<'_>, scope: &Scope<'_>) {
        let Some(parameters) = &self.parameters else { return };
        let is_parameter = |token: &Token<'_>| parameters.iter().any(|parameter| token.is(&parameter.name));
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| is_parameter(token)) {
            let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
            let before = [2, 1].map(|back| at.checked_sub(back).map_or("", text));
            let is_assigned = match [text(at + 1), text(at + 2), text(at + 3)] {
                ["=", "=", _] => false,
                ["=", ..] => before[1] != ".",
                ["+", "+", _] | ["-", "-", _] | ["<", "<", "="] | [">", ">", "="] => true,
                [sign, "=", _] => "+-*/%&|^".contains(sign),
                _ => matches!(before, ["+", "+"] | ["-", "-"]),
            };
            self.assigned.extend(is_assigned.then(|| token.text.to_owned()));
        }
        if self.candidates[0].is_empty() && chooses_by(tokens, is_parameter) {
            return self.parameters = None;
        }
        for call in calls(tokens) {
            let (list, role) = (call.list.unwrap_or_default(), Function::called(call.name.text).map(|it| it.role));
            if role == Some(Role::Attach) || list.len() > MAX_TOKENS {
                return self.parameters = None;
            }
            let values = split(list);
            let lent: Vec<_> = values.iter().filter(|it| matches!(it, [only] if is_parameter(only))).collect();
            let is_mapping = role.is_some_and(Role::is_mapping);
            let candidates = &mut self.candidates[usize::from(!is_mapping)];
            let only_reads = ["Is", "print", "format"].iter().any(|start| call.name.text.starts_with(start));
            if (is_mapping || !only_reads && values.len() >= MIN_ARGUMENTS && !lent.is_empty()) && candidates.len() < 2
            {
                let variables = list.iter().filter(|token| scope.is_local(token.text) && !is_parameter(token));
                candidates.push(Wrapper {
                    is_macro: false,
                    parameters: Vec::new(),
                    callee: call.name.text.to_owned(),
                    arguments: to_source(list).unwrap_or_default(),
                    computed: variables.map(|token| token.text.to_owned()).chain(self.lent.clone()).collect(),
                    target: call.target.and_then(|variable| Global::parse(variable, scope)),
                });
            }
            self.lent.extend(lent.iter().filter(|_| !only_reads).map(|value| value[0].text.to_owned()));
        }
    }

    /// Returns the function's name, and the function if it has one call that may be mapping.
    pub fn finish(self) -> (String, Option<Wrapper>) {
        let calls = self.candidates.into_iter().find(|calls| !calls.is_empty()).unwrap_or_default();
        let wrapper = <[_; 1]>::try_from(calls).ok().zip(self.parameters).map(|([mut wrapper], parameters)| {
            wrapper.computed.extend(self.assigned);
            Wrapper { parameters, ..wrapper }
        });
        (self.name, wrapper)
    }
}
