//! Splits the arguments of a call, matches them to parameters, and reads those that are literals.

use anyhow::{Context, Result, bail, ensure};

use super::tokens::{Token, TokenKind};
use crate::text::quoted;

/// The tokens of one argument.
pub type Value<'a> = &'a [Token<'a>];

/// Splits a list at the commas that are outside any bracket.
pub fn split<'a>(list: Value<'a>) -> Vec<Value<'a>> {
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

/// Strips a tag such as `Float:`.
pub fn untagged<'a>(value: Value<'a>) -> Value<'a> {
    match value {
        [tag, colon, rest @ ..] if tag.kind == TokenKind::Name && colon.is(":") => rest,
        _ => value,
    }
}

/// Returns whether a number literal is negative, and its digits without any grouping underscores.
fn literal(value: Value<'_>) -> Option<(bool, String)> {
    let (is_negative, digits) = match untagged(value) {
        [digits] => (false, digits),
        [sign, digits] if sign.is("-") || sign.is("+") => (sign.is("-"), digits),
        _ => return None,
    };
    (digits.kind == TokenKind::Number).then(|| (is_negative, digits.text.replace('_', "")))
}

pub fn integer(value: Value<'_>) -> Option<i32> {
    let (is_negative, digits) = literal(value)?;
    let size: i32 = match digits.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok()?.cast_signed(),
        None => digits.parse().ok()?,
    };
    Some(if is_negative { size.wrapping_neg() } else { size })
}

pub fn float(value: Value<'_>) -> Option<f32> {
    let (is_negative, digits) = literal(value)?;
    let size: f32 = digits.parse().ok().filter(|size: &f32| size.is_finite())?;
    Some(if is_negative { -size } else { size })
}

/// Quotes the start of a value for a message.
pub fn excerpt(value: Value<'_>) -> String {
    quoted(&value.iter().take(41).flat_map(|token| token.text.chars().take(41)).collect::<String>())
}

/// Whether the values look like a model id and `count` numbers, some of which were split at a decimal comma.
///
/// Functions with many optional parameters would otherwise accept the pieces as extra arguments, and be misread.
pub fn has_decimal_commas(values: &[Value<'_>], count: usize) -> bool {
    let is_cut = |pair: &[Value<'_>]| match pair {
        [whole @ [.., last], [fraction]] => {
            are_one_byte_apart(last, fraction)
                && integer(whole).is_some()
                && fraction.text.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => false,
    };
    let (mut at, mut cut) = (1, 0);
    for _ in 0..count {
        let pieces = 1 + usize::from(values.get(at..at + 2).is_some_and(is_cut));
        (at, cut) = (at + pieces, cut + pieces - 1);
    }
    // In a list without spaces any two integers look like one split number, so there all numbers must look split.
    let is_spaced = matches!(values, [[.., model], [next, ..], ..] if !are_one_byte_apart(model, next));
    at <= values.len() && (cut == count || is_spaced && cut > 0)
}

/// Whether only a comma fits between two tokens, which are slices of one text.
fn are_one_byte_apart(first: &Token<'_>, second: &Token<'_>) -> bool {
    first.text.as_ptr().addr() + first.text.len() + 1 == second.text.as_ptr().addr()
}

/// Arguments matched to the parameters of their function.
pub struct Arguments<'a>(Vec<(&'static str, Option<Value<'a>>)>);

impl<'a> Arguments<'a> {
    /// Each of `parameters` lists the names that different includes give that parameter, separated by `|`.
    pub fn bind(values: &[Value<'a>], parameters: impl Iterator<Item = &'static str>) -> Result<Self> {
        let mut bound: Vec<_> = parameters.map(|names| (names, None)).collect();
        let most = bound.len();
        ensure!(values.len() <= most, "it has {} arguments and takes at most {most}", values.len());
        for (position, &value) in values.iter().enumerate() {
            let (index, value) = match value {
                [dot, name, equals, value @ ..] if dot.is(".") && equals.is("=") => {
                    let is_named = |names: &str| names.split('|').any(|it| name.text.eq_ignore_ascii_case(it));
                    let index = bound.iter().position(|parameter| is_named(parameter.0));
                    (index.with_context(|| format!("it has no parameter called {}", quoted(name.text)))?, value)
                }
                _ => (position, value),
            };
            ensure!(bound[index].1.is_none(), "{} is given twice", first_name(bound[index].0));
            ensure!(!value.is_empty(), "argument {} is empty", position + 1);
            bound[index].1 = Some(value).filter(|value| !matches!(value, [only] if only.is("_")));
        }
        Ok(Self(bound))
    }

    /// `None` if the function has no such parameter, or the call leaves it at its default.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.0.iter().find(|parameter| first_name(parameter.0) == name)?.1
    }

    fn read<T>(&self, name: &str, kind: &str, read: impl Fn(Value<'_>) -> Option<T>) -> Result<T> {
        let Some(value) = self.get(name) else { bail!("{name} is missing") };
        read(value).with_context(|| format!("{name} is {}, which is not {kind} written out", excerpt(value)))
    }

    pub fn integer(&self, name: &str) -> Result<i32> {
        self.read(name, "a whole number", integer)
    }

    pub fn floats<const N: usize>(&self, names: [&str; N]) -> Result<[f32; N]> {
        let mut values = [0.0; N];
        for (value, name) in values.iter_mut().zip(names) {
            *value = self.read(name, "a number", float)?;
        }
        Ok(values)
    }

    /// Escapes are not processed. The only one in a path is `\\`, and a doubled separator names the same file.
    pub fn file_name(&self, name: &str) -> Result<String> {
        self.read(name, "a string", |value| match value {
            [Token { kind: TokenKind::StringLiteral, text, .. }] => {
                Some(text.trim_start_matches('\\').strip_prefix('"')?.strip_suffix('"')?.to_owned())
            }
            _ => None,
        })
    }
}

fn first_name(names: &str) -> &str {
    names.split('|').next().unwrap_or(names)
}
