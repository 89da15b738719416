//! The arguments of a call, as far as they are written out.

use anyhow::{Context, Result, bail, ensure};

use super::tokens::{Kind, Token};
use crate::text::quoted;

/// The tokens of one argument.
pub type Value<'a> = &'a [Token<'a>];

/// Parts a list at the commas that lie in no bracket.
pub fn split<'a>(list: Value<'a>) -> Vec<Value<'a>> {
    let (mut values, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = list.get(at) {
        if token.is(",") {
            values.push(&list[start..at]);
            start = at + 1;
        }
        at += 1 + token.partner;
    }
    values.push(&list[start..]);
    values
}

pub fn untagged<'a>(value: Value<'a>) -> Value<'a> {
    match value {
        [tag, colon, rest @ ..] if tag.kind == Kind::Name && colon.is(":") => rest,
        _ => value,
    }
}

/// A literal number with its sign, and without the underscores that may group its digits.
fn literal(value: Value<'_>) -> Option<(bool, String)> {
    let (is_negative, digits) = match untagged(value) {
        [digits] => (false, digits),
        [sign, digits] if sign.is("-") || sign.is("+") => (sign.is("-"), digits),
        _ => return None,
    };
    (digits.kind == Kind::Number).then(|| (is_negative, digits.text.replace('_', "")))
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

/// The start of a value, for a message.
pub fn shown(value: Value<'_>) -> String {
    quoted(&value.iter().take(41).flat_map(|token| token.text.chars().take(41)).collect::<String>())
}

/// Whether the first values look like a model and `count` numbers whose decimal commas have cut some of them in two.
///
/// A long call has so many optional parameters that the pieces would otherwise pass for a call of another meaning.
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
    // In a list with no spaces any two whole numbers touch, so there only a list with every number cut is suspect.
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
    /// Each parameter is a list of the names that it has in one include or another, parted by `|`.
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

    /// `None` when the function has no such parameter, or it is left at its default.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.0.iter().find(|parameter| first_name(parameter.0) == name)?.1
    }

    fn read<T>(&self, name: &str, kind: &str, read: impl Fn(Value<'_>) -> Option<T>) -> Result<T> {
        let Some(value) = self.get(name) else { bail!("{name} is missing") };
        read(value).with_context(|| format!("{name} is {}, which is not {kind} written out", shown(value)))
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

    /// The escapes stay, since the only one in a file's name is `\\`, which means the same there as `\`.
    pub fn file_name(&self, name: &str) -> Result<String> {
        self.read(name, "a string", |value| match value {
            [Token { kind: Kind::Text, text, .. }] => {
                Some(text.trim_start_matches('\\').strip_prefix('"')?.strip_suffix('"')?.to_owned())
            }
            _ => None,
        })
    }
}

fn first_name(names: &str) -> &str {
    names.split('|').next().unwrap_or(names)
}
