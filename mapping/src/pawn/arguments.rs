//! Matches the arguments of a call to parameters, and folds them.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::constants::Scope;
use super::expression::{self, Number};
use super::syntax::untagged;
use super::tokens::{Token, TokenKind, Value, excerpt};
use crate::text::quoted;

/// The number, without its sign, if the value is one written out.
pub fn literal(value: Value<'_>) -> Option<Number> {
    let digits = match untagged(value) {
        [digits] => digits,
        [sign, digits] if sign.is("-") || sign.is("+") => digits,
        _ => return None,
    };
    Number::parse(Some(digits).filter(|digits| digits.kind == TokenKind::Number)?.text)
}

/// Whether the values look like a model id and `count` numbers, some of which were split at a decimal comma.
///
/// Functions with many optional parameters would otherwise accept the pieces as extra arguments, and be misread.
pub fn has_decimal_commas(values: &[Value<'_>], count: usize) -> bool {
    let is_cut = |pair: &[Value<'_>]| match pair {
        [whole @ [.., last], [fraction]] => {
            last.gap_to(fraction) == Some(1)
                && matches!(literal(whole), Some(Number::Integer(_)))
                && fraction.text.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => false,
    };
    let (mut at, mut cut, mut cut_in_position) = (1, 0, 0);
    for index in 0..count {
        let pieces = 1 + usize::from(values.get(at..at + 2).is_some_and(is_cut));
        (at, cut) = (at + pieces, cut + pieces - 1);
        cut_in_position += if index < 3 { pieces - 1 } else { 0 };
    }
    // In a list without spaces any two integers look like one split number, so there all numbers must look split.
    let is_spaced = matches!(values, [[.., model], [next, ..], ..] if model.gap_to(next) != Some(1));
    let has_point =
        |value: &Value<'_>| value.iter().take(8).any(|it| it.kind == TokenKind::Number && it.text.contains('.'));
    // A writer who uses points can still mistype one. That pushes a number with a point beyond the last parameter.
    let is_plausible = !values.iter().take(count + 1).any(has_point)
        || cut_in_position > 0 && values.get(count + 1).is_some_and(has_point);
    at <= values.len() && is_plausible && (cut == count || is_spaced && cut > 0)
}

/// Arguments matched to the parameters of their function.
pub struct Arguments<'a, 'text>(Vec<(&'a str, Option<&'a [Token<'text>]>)>);

impl<'a, 'text> Arguments<'a, 'text> {
    /// Each of `parameters` lists the names that different includes give that parameter, separated by `|`.
    pub fn bind<'name: 'a>(
        values: &[&'a [Token<'text>]],
        parameters: impl Iterator<Item = &'name str>,
    ) -> Result<Self> {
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
    pub fn get(&self, name: &str) -> Option<&'a [Token<'text>]> {
        self.0.iter().find(|parameter| first_name(parameter.0) == name)?.1
    }

    fn read<T>(&self, name: &str, kind: &str, fold: impl Fn(Value<'_>) -> Result<T>) -> Result<T> {
        let Some(value) = self.get(name) else { bail!("{name} is missing") };
        fold(value).map_err(|reason| anyhow!("{name} is {}, which is not {kind}: {reason}", excerpt(value)))
    }

    pub fn integer(&self, name: &str, scope: &Scope<'_>) -> Result<i32> {
        self.read(name, "a whole number", |value| expression::integer(value, scope))
    }

    pub fn floats<const N: usize>(&self, names: [&str; N], scope: &Scope<'_>) -> Result<[f32; N]> {
        let mut values = [0.0; N];
        for (value, name) in values.iter_mut().zip(names) {
            *value = self.read(name, "a number", |value| expression::float(value, scope))?;
        }
        Ok(values)
    }

    /// Escapes are not processed. The only one in a path is `\\`, and a doubled separator names the same file.
    pub fn file_name(&self, name: &str, scope: &Scope<'_>) -> Result<String> {
        self.read(name, "a string", |value| expression::string(value, scope))
    }
}

fn first_name(names: &str) -> &str {
    names.split('|').next().unwrap_or(names)
}
