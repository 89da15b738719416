//! Folds constant expressions by precedence climbing, with Pawn's 32-bit cells and floats.

use anyhow::{Context, Result, bail, ensure};

use super::constants::{Definition, Located, MAX_DEFINITIONS, Scope};
use super::syntax::{bracketed, split, untagged};
use super::tokens::{Token, TokenKind, Tokens, Value};
use crate::text::quoted;

/// The most tokens of one value with its constants expanded. This ends circular definitions, and bounds the stack.
const MAX_TOKENS: usize = 500;
/// The most worlds in one list.
const MAX_LIST: usize = 1000;

/// The binary operators and their precedence, which for `&`, `^` and `|` is not C's. Longer signs come first.
const OPERATORS: [(&str, u8); 19] = [
    (">>>", 8),
    (">>", 8),
    ("<<", 8),
    ("<=", 4),
    (">=", 4),
    ("==", 3),
    ("!=", 3),
    ("&&", 2),
    ("||", 1),
    ("*", 10),
    ("/", 10),
    ("%", 10),
    ("+", 9),
    ("-", 9),
    ("&", 7),
    ("^", 6),
    ("|", 5),
    ("<", 4),
    (">", 4),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Integer(i32),
    Float(f32),
}

impl Number {
    /// Parses a literal, which has no sign.
    pub fn parse(literal: &str) -> Option<Self> {
        let digits = literal.replace('_', "");
        let cell = |digits, radix| u32::from_str_radix(digits, radix).ok().map(|it| Self::Integer(it.cast_signed()));
        match digits.split_at_checked(2) {
            Some(("0x", digits)) => cell(digits, 16),
            Some(("0b", digits)) => cell(digits, 2),
            _ => digits.parse().map(Self::Integer).or_else(|_| digits.parse().map(Self::Float)).ok(),
        }
    }

    pub fn to_float(self) -> f32 {
        match self {
            Self::Integer(value) => value as f32,
            Self::Float(value) => value,
        }
    }

    fn to_integer(self) -> Result<i32> {
        if let Self::Integer(value) = self { Ok(value) } else { bail!("it has a decimal point") }
    }
}

pub fn integer(value: Value<'_>, scope: &Scope<'_>) -> Result<i32> {
    Folder::new(scope).whole(value.iter().copied())?.to_integer()
}

pub fn float(value: Value<'_>, scope: &Scope<'_>) -> Result<f32> {
    let number = Folder::new(scope).whole(value.iter().copied())?.to_float();
    ensure!(number.is_finite(), "it is not finite");
    Ok(number)
}

/// Folds a list in braces, the name of a constant array, or a single value.
pub fn integers(value: Value<'_>, scope: &Scope<'_>) -> Result<Vec<i32>> {
    if let Some((list, [])) = bracketed(value, "{") {
        return split(list).into_iter().map(|item| integer(item, scope)).collect();
    }
    if let [name] = value
        && let [Located { definition: Definition::Array(items), .. }] = scope.definitions(name.text)
    {
        ensure!(items.len() <= MAX_LIST, "the limit for a list is {MAX_LIST} numbers");
        return items.iter().map(|item| Folder::new(scope).definition(name, item, &[])?.to_integer()).collect();
    }
    Ok(vec![integer(value, scope)?])
}

/// Joins string literals, and constants that are one. Escapes are kept.
pub fn string(value: Value<'_>, scope: &Scope<'_>) -> Result<String> {
    fn content(literal: &str) -> Option<&str> {
        let text = literal.trim_matches(['!', '\\', ' ']).strip_prefix('"')?.strip_suffix('"')?;
        (!text.contains('"')).then_some(text)
    }
    let mut joined = String::new();
    ensure!(value.len() <= MAX_TOKENS, too_long());
    for token in untagged(value).iter().filter(|token| !token.is("!") && token.kind != TokenKind::Placeholder) {
        let literal = match scope.definitions(token.text) {
            [Located { definition: Definition::Macro(text) | Definition::Constant(text), .. }] => text,
            _ => token.text,
        };
        joined += content(literal).with_context(|| format!("{} is no string constant", quoted(token.text)))?;
    }
    Ok(joined)
}

fn too_long() -> String {
    format!("with its constants it passes the limit of {MAX_TOKENS} words and signs")
}

struct Folder<'a> {
    scope: &'a Scope<'a>,
    /// The tokens still to be read, last first, so that a macro's text can be put in front.
    pending: Vec<Token<'a>>,
    tokens_left: usize,
}

impl<'a> Folder<'a> {
    fn new(scope: &'a Scope<'a>) -> Self {
        Self { scope, pending: Vec::new(), tokens_left: MAX_TOKENS }
    }

    fn put_in_front(&mut self, tokens: impl Iterator<Item = Token<'a>>) -> Result<()> {
        let start = self.pending.len();
        for token in tokens {
            self.tokens_left = self.tokens_left.checked_sub(1).with_context(too_long)?;
            self.pending.push(token);
        }
        self.pending[start..].reverse();
        Ok(())
    }

    /// Folds tokens that must be one whole expression.
    fn whole(&mut self, tokens: impl Iterator<Item = Token<'a>>) -> Result<Number> {
        let outer = std::mem::take(&mut self.pending);
        self.put_in_front(tokens)?;
        let number = self.expression(0)?;
        match std::mem::replace(&mut self.pending, outer).last() {
            Some(next) => bail!("{} is out of place", quoted(next.text)),
            None => Ok(number),
        }
    }

    /// Each character of a sign is a token of its own.
    fn is_next(&self, sign: &str) -> bool {
        let mut pending = self.pending.iter().rev();
        sign.bytes().all(|byte| pending.next().is_some_and(|token| token.text.as_bytes() == [byte]))
    }

    /// Consumes a sign if it comes next.
    fn eat(&mut self, sign: &str) -> bool {
        let is_next = self.is_next(sign);
        self.pending.truncate(self.pending.len() - if is_next { sign.len() } else { 0 });
        is_next
    }

    fn up_to(&mut self, bracket: &str) -> Result<Number> {
        let number = self.expression(0)?;
        ensure!(self.eat(bracket), "a {bracket} is missing");
        Ok(number)
    }

    /// Reads operands, and the operators between them whose precedence is above `floor`.
    fn expression(&mut self, floor: u8) -> Result<Number> {
        let mut left = self.operand()?;
        while let Some(&(sign, precedence)) = OPERATORS.iter().find(|it| self.is_next(it.0)).filter(|it| it.1 > floor) {
            self.eat(sign);
            left = apply(left, sign, self.expression(precedence)?)?;
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Number> {
        let token = self.pending.pop().context("a number is missing")?;
        Ok(match (token.kind, token.text) {
            (TokenKind::Number, text) => Number::parse(text).context("its digits are malformed")?,
            (TokenKind::Placeholder, _) | (_, "true") => Number::Integer(1),
            (_, "false") => Number::Integer(0),
            (_, "+") => self.operand()?,
            (_, "-") => apply(Number::Integer(-1), "*", self.operand()?)?,
            (_, "!") => apply(Number::Integer(0), "==", self.operand()?)?,
            (_, "~") => apply(Number::Integer(-1), "^", self.operand()?)?,
            (_, "(") => self.up_to(")")?,
            (_, "float") if self.eat("(") => Number::Float(self.up_to(")")?.to_float()),
            (_, "defined") => {
                let name = self.pending.pop().filter(|name| self.scope.is_surely_defined(name.text));
                name.map(|_| Number::Integer(1)).context("an include may define it")?
            }
            // A tag.
            (TokenKind::Name, _) if self.eat(":") => self.operand()?,
            (TokenKind::Name, name) if self.eat("(") => bail!("{} is a function", quoted(name)),
            (TokenKind::Name, _) => self.name(&token)?,
            (TokenKind::Computed, name) => bail!("{} is a variable", quoted(name)),
            (_, text) => bail!("{} is out of place", quoted(text)),
        })
    }

    fn name(&mut self, name: &Token<'_>) -> Result<Number> {
        let (first, others) = match self.scope.definitions(name.text) {
            [] => bail!("{} is defined in none of the files", quoted(name.text)),
            [Located { definition: Definition::Variable, .. }] => bail!("{} is a variable", quoted(name.text)),
            [Located { definition: Definition::Macro(text), .. }] => {
                self.put_in_front(Tokens::new(text))?;
                return self.operand();
            }
            [first, others @ ..] => (first, others),
        };
        ensure!(others.len() < MAX_DEFINITIONS, "{} has many different definitions", quoted(name.text));
        let mut indices = Vec::new();
        while self.eat("[") {
            indices.push(self.up_to("]")?.to_integer()?);
        }
        let number = self.definition(name, &first.definition, &indices)?;
        for other in others {
            let agrees = self.definition(name, &other.definition, &indices)? == number;
            ensure!(agrees, "{} has one value at {first} and another at {other}", quoted(name.text));
        }
        Ok(number)
    }

    fn definition(&mut self, name: &Token<'_>, definition: &'a Definition, indices: &[i32]) -> Result<Number> {
        let item = |items: &'a [Definition], index: i32| {
            let item = usize::try_from(index).ok().and_then(|index| items.get(index));
            item.with_context(|| format!("{} has no item {index}", quoted(name.text)))
        };
        match (definition, indices) {
            (Definition::Macro(text) | Definition::Constant(text), []) => self.whole(Tokens::new(text)),
            (Definition::Array(items), [index, rest @ ..]) => self.definition(name, item(items, *index)?, rest),
            _ => bail!("{} is not a constant number", quoted(name.text)),
        }
    }
}

fn apply(left: Number, sign: &str, right: Number) -> Result<Number> {
    let (Number::Integer(a), Number::Integer(b)) = (left, right) else {
        let (a, b) = (left.to_float(), right.to_float());
        return Ok(Number::Float(match sign {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => a / b,
            _ => bail!("{sign} needs whole numbers"),
        }));
    };
    // Pawn's division rounds down, and its remainder has the divisor's sign.
    let quotient = || {
        let rounded = a.checked_div(b).context("it divides by zero")?;
        anyhow::Ok(rounded - i32::from(a % b != 0 && (a < 0) != (b < 0)))
    };
    Ok(Number::Integer(match sign {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "/" => quotient()?,
        "%" => a.wrapping_sub(quotient()?.wrapping_mul(b)),
        "<<" => a.wrapping_shl(b.cast_unsigned()),
        ">>" => a.wrapping_shr(b.cast_unsigned()),
        ">>>" => a.cast_unsigned().wrapping_shr(b.cast_unsigned()).cast_signed(),
        "&" => a & b,
        "^" => a ^ b,
        "|" => a | b,
        "<" => (a < b).into(),
        ">" => (a > b).into(),
        "<=" => (a <= b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "&&" => (a != 0 && b != 0).into(),
        _ => (a != 0 || b != 0).into(),
    }))
}
