//! Recognises the few forms of Pawn that mapping needs: lists, calls, assignments, function headers and macros.

use super::tokens::{Token, TokenKind, Value};

/// A variable whose name and indices take more tokens than this is not tracked.
pub const MAX_VARIABLE_TOKENS: usize = 64;
/// A longer header is not recognised. The streamer's longest has about 130 tokens.
const MAX_HEADER_TOKENS: usize = 512;
/// Words that a bracket follows, and that name no function.
const KEYWORDS: [&str; 9] = ["if", "for", "while", "switch", "foreach", "return", "sizeof", "enum", "else"];

/// Matches brackets with a stack, so that splitting a call's arguments can jump over nested calls.
pub fn pair_brackets(tokens: &mut [Token<'_>]) {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        tokens[at].bracket_distance = 0;
        match (open.last().map(|&start| (start, tokens[start].text)), tokens[at].text) {
            (_, "(" | "[" | "{") => open.push(at),
            (Some((start, "(")), ")") | (Some((start, "[")), "]") | (Some((start, "{")), "}") => {
                (tokens[start].bracket_distance, tokens[at].bracket_distance) = (at - start, at - start);
                open.pop();
            }
            (_, ")" | "]" | "}") => open.clear(),
            _ => {}
        }
    }
}

/// If the tokens start with the bracket `open` and have its match, returns what is inside and what follows.
pub fn bracketed<'a>(tokens: Value<'a>, open: &str) -> Option<(Value<'a>, Value<'a>)> {
    let close = tokens.first().filter(|first| first.is(open))?.bracket_distance;
    Some((tokens.get(1..close)?, tokens.get(close + 1..)?))
}

/// Splits a list at the commas that are outside any bracket.
pub fn split<'a, 'text>(list: &'a [Token<'text>]) -> Vec<&'a [Token<'text>]> {
    let (mut values, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = list.get(at) {
        if token.is(",") {
            values.push(&list[start..at]);
            start = at + 1;
        }
        at += 1 + token.bracket_distance;
    }
    values.push(&list[start..]);
    values
}

/// Strips a tag such as `Float:` or `{Float, _}:`.
pub fn untagged<'a>(value: Value<'a>) -> Value<'a> {
    match value {
        [tag, colon, rest @ ..] if tag.kind == TokenKind::Name && colon.is(":") => rest,
        _ => match bracketed(value, "{") {
            Some((_tags, [colon, rest @ ..])) if colon.is(":") => rest,
            _ => value,
        },
    }
}

/// The tokens as text that gives the same tokens again. `None` if that is too long to be worth keeping.
pub fn to_source(tokens: Value<'_>) -> Option<String> {
    const MAX_BYTES: usize = 2048;
    let mut text = String::new();
    for token in tokens {
        (text.len() + token.text.len() < MAX_BYTES).then(|| text.extend([token.text, " "]))?;
    }
    Some(text)
}

/// Returns the variable, such as `a[i][0]`, at the end of the tokens.
fn last_variable<'a>(tokens: Value<'a>) -> Option<Value<'a>> {
    let tokens = &tokens[tokens.len().saturating_sub(MAX_VARIABLE_TOKENS)..];
    let mut at = tokens.len().checked_sub(1)?;
    while tokens[at].is("]") {
        at = at.checked_sub(tokens[at].bracket_distance + 1)?;
    }
    (tokens[at].kind == TokenKind::Name).then_some(&tokens[at..])
}

pub struct Call<'a> {
    pub name: &'a Token<'a>,
    /// What stands between the brackets. `None` if they are not closed.
    pub list: Option<Value<'a>>,
    /// The variable that is assigned the result.
    pub target: Option<Value<'a>>,
}

pub enum Step<'a> {
    Call(Call<'a>),
    /// A variable that `=` assigns.
    Assignment(Value<'a>),
}

/// The calls and assignments of a statement, from left to right.
pub fn steps<'a>(tokens: Value<'a>) -> impl Iterator<Item = Step<'a>> {
    let mut is_declaration = false;
    tokens.windows(2).enumerate().filter_map(move |(at, pair)| {
        let (token, next) = (&pair[0], &pair[1]);
        match token.text {
            "native" | "forward" | "public" | "stock" => is_declaration = true,
            "(" | "=" => is_declaration = false,
            _ => {}
        }
        if token.is("=") && !next.is("=") {
            return last_variable(&tokens[..at]).map(Step::Assignment);
        }
        let is_call = token.kind == TokenKind::Name && next.is("(") && !KEYWORDS.contains(&token.text);
        (is_call && !is_declaration).then(|| {
            let target = tokens[..at].split_last().filter(|(last, _)| last.is("=")).and_then(|it| last_variable(it.1));
            Step::Call(Call { name: token, list: bracketed(&tokens[at + 1..], "(").map(|it| it.0), target })
        })
    })
}

/// A name as it is declared, such as `Float:x = 0.0` or `list[3]`.
pub struct Declarator<'a> {
    pub name: &'a Token<'a>,
    pub is_float: bool,
    pub is_array: bool,
    /// What follows `=`.
    pub value: Option<Value<'a>>,
}

impl<'a> Declarator<'a> {
    pub fn parse(mut tokens: Value<'a>) -> Option<Self> {
        while let [first, rest @ ..] = tokens
            && matches!(first.text, "const" | "&")
        {
            tokens = rest;
        }
        let (name, mut rest) = untagged(tokens).split_first().filter(|(name, _)| name.kind == TokenKind::Name)?;
        let is_array = rest.first().is_some_and(|next| next.is("["));
        while let Some((_, after)) = bracketed(rest, "[") {
            rest = after;
        }
        let value = match rest {
            [next, ..] if next.is("(") => return None,
            [equals, value @ ..] if equals.is("=") => Some(value),
            _ => None,
        };
        Some(Self { name, is_float: tokens[0].is("Float"), is_array, value })
    }
}

/// The name and parameters that start a function's definition.
pub struct Header<'a> {
    pub name: &'a str,
    /// `None` stands for a parameter with no name, such as `...`.
    pub parameters: Vec<Option<Declarator<'a>>>,
}

impl<'a> Header<'a> {
    /// If the tokens end in a header, returns the index of its name. Their brackets need not be paired.
    pub fn start_in(tokens: Value<'_>) -> Option<usize> {
        tokens.last().filter(|last| last.is(")"))?;
        let mut depth = 0;
        let open = (0..tokens.len()).rev().take(MAX_HEADER_TOKENS).find(|&at| {
            depth += i32::from(tokens[at].is(")")) - i32::from(tokens[at].is("("));
            depth == 0
        })?;
        let start = open.checked_sub(1)?;
        // A list that starts otherwise is a call's arguments, or the step of an enum.
        let first = &tokens[open + 1];
        let has_parameters = first.kind == TokenKind::Name || matches!(first.text, ")" | "&" | "{" | ".");
        (tokens[start].kind == TokenKind::Name && !KEYWORDS.contains(&tokens[start].text) && has_parameters)
            .then_some(start)
    }

    /// Takes the tokens from where [`Header::start_in`] says.
    pub fn parse(tokens: Value<'a>) -> Self {
        let list = &tokens[2..tokens.len() - 1];
        let parameters = if list.is_empty() { Vec::new() } else { split(list) };
        Self { name: tokens[0].text, parameters: parameters.into_iter().map(Declarator::parse).collect() }
    }
}

pub enum Pattern<'a> {
    /// `#define NAME body`
    Name,
    /// `#define NAME(%0, %1) body`, with the digit of each parameter.
    Call(Vec<&'a str>),
    /// Any of Pawn's other patterns, which are never expanded.
    Other,
}

pub struct Macro<'a> {
    pub name: &'a Token<'a>,
    pub pattern: Pattern<'a>,
    pub body: Value<'a>,
}

impl<'a> Macro<'a> {
    /// Takes the tokens after `#define`.
    pub fn parse(tokens: Value<'a>) -> Option<Self> {
        let (name, rest) = tokens.split_first()?;
        if rest.first().is_none_or(|next| name.gap_to(next) != Some(0)) {
            return Some(Self { name, pattern: Pattern::Name, body: rest });
        }
        let call = bracketed(rest, "(").and_then(|(list, body)| {
            let digit = |value: Value<'a>| if let [Token { text: "%", .. }, it] = value { Some(it.text) } else { None };
            let digits = split(list).into_iter().filter(|_| !list.is_empty()).map(digit).collect::<Option<_>>()?;
            Some(Self { name, pattern: Pattern::Call(digits), body })
        });
        call.or(Some(Self { name, pattern: Pattern::Other, body: rest }))
    }
}
