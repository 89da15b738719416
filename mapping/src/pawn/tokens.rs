//! The lexer for Pawn source. It drops comments and white space, but keeps line ends.

use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A number without its sign, which is a token of its own.
    Number,
    /// Includes the quotes. An unclosed string ends at the end of its line.
    StringLiteral,
    /// Any other character, or a character literal such as `'a'`.
    Punctuation,
    LineEnd,
    /// A `/*` that runs to the end of the file.
    OpenComment,
    /// Not from the lexer: stands for any constant argument while a wrapper is tested.
    Placeholder,
    /// Not from the lexer: a variable of a wrapper, which no constant of the same name replaces.
    Computed,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub line: usize,
    /// For a bracket, the number of tokens to its matching bracket. 0 if it is unmatched, and for other tokens.
    pub bracket_distance: usize,
}

/// A run of tokens, such as one argument.
pub type Value<'a> = &'a [Token<'a>];

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// The number of bytes up to a later token of the same text.
    pub fn gap_to(&self, later: &Token<'_>) -> Option<usize> {
        later.text.as_ptr().addr().checked_sub(self.text.as_ptr().addr() + self.text.len())
    }
}

/// The tokens with nothing between them.
pub fn text_of(tokens: Value<'_>) -> String {
    tokens.iter().map(|token| token.text).collect()
}

/// Quotes the start of a value for a message.
pub fn excerpt(value: Value<'_>) -> String {
    quoted(&value.iter().take(41).flat_map(|token| token.text.chars().take(41)).collect::<String>())
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (kind, length) = scan(self.rest)?;
            let (line, (text, rest)) = (self.line, self.rest.split_at(length));
            self.rest = rest;
            let ends_line =
                |&(at, byte): &(usize, u8)| byte == b'\n' || byte == b'\r' && !text[at + 1..].starts_with('\n');
            self.line += text.bytes().enumerate().filter(ends_line).count();
            if let Some(kind) = kind {
                return Some(Token { kind, text, line, bracket_distance: 0 });
            }
        }
    }
}

/// Returns the kind and length in bytes of the first token. White space and comments have no kind.
fn scan(source: &str) -> Option<(Option<TokenKind>, usize)> {
    let first = source.chars().next()?;
    // Every token of more than one character starts and ends at an ASCII character, so bytes can be matched.
    let text = source.as_bytes();
    let run = |holds: fn(&u8) -> bool| text.iter().take_while(|byte| holds(byte)).count();
    Some(match text {
        [b'\r' | b'\n', ..] => (Some(TokenKind::LineEnd), line_end(text)),
        [0..=b' ', ..] => (None, 1),
        // Text copied from a web page has no-break spaces.
        _ if first == '\u{A0}' => (None, first.len_utf8()),
        _ if first == char::REPLACEMENT_CHARACTER => undecoded(source),
        [b'/', b'/', ..] => (None, run(|byte| !matches!(byte, b'\r' | b'\n'))),
        [b'/', b'*', body @ ..] => match body.windows(2).position(|pair| pair == b"*/") {
            Some(length) => (None, length + 4),
            None => (Some(TokenKind::OpenComment), text.len()),
        },
        [b'\\', b'"', rest @ ..] => (Some(TokenKind::StringLiteral), 2 + string(rest, StringKind::Raw)),
        [b'"', rest @ ..] => (Some(TokenKind::StringLiteral), 1 + string(rest, StringKind::Escaped)),
        [b'\\', rest @ ..] => continuation(rest).map_or((Some(TokenKind::Punctuation), 1), |length| (None, 1 + length)),
        [b'\'', b'\\', b' '..=b'~', b'\'', ..] => (Some(TokenKind::Punctuation), 4),
        [b'\'', b' '..=b'~', b'\'', ..] => (Some(TokenKind::Punctuation), 3),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let continues =
                |pair: &&[u8]| matches!(pair, [_, b'.'] | [b'e' | b'E', b'-' | b'+']) || is_name_byte(&pair[1]);
            (Some(TokenKind::Number), 1 + text.windows(2).take_while(continues).count())
        }
        [first, ..] if is_name_byte(first) => (Some(TokenKind::Name), run(is_name_byte)),
        _ => (Some(TokenKind::Punctuation), first.len_utf8()),
    })
}

/// Scans characters of a Windows code page, which decode to U+FFFD. They count as the no-break spaces that they usually
/// are, except before a number: there they may be a dash that stands for a minus sign, so the call must be reported.
fn undecoded(source: &str) -> (Option<TokenKind>, usize) {
    let rest = source.trim_start_matches([char::REPLACEMENT_CHARACTER, ' ', '\t']);
    let precedes_number = matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    (precedes_number.then_some(TokenKind::Punctuation), source.len() - rest.len())
}

fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'@')
}

fn line_end(text: &[u8]) -> usize {
    1 + usize::from(text.starts_with(b"\r\n"))
}

/// Given the text after a backslash, returns the length of the line continuation, if only blanks precede the line end.
fn continuation(text: &[u8]) -> Option<usize> {
    let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    matches!(text.get(blanks)?, b'\r' | b'\n').then(|| blanks + line_end(&text[blanks..]))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StringKind {
    /// `"..."`, in which a backslash escapes the next character.
    Escaped,
    /// `\"..."`, which has no escapes.
    Raw,
}

/// Given the text after an opening quote, returns the length of the rest of the string literal.
fn string(text: &[u8], kind: StringKind) -> usize {
    let has_escapes = kind == StringKind::Escaped;
    let mut at = 0;
    loop {
        at += match &text[at..] {
            [] | [b'\r' | b'\n', ..] => return at,
            [b'"', ..] => return at + 1,
            [b'\\', rest @ ..] => 1 + continuation(rest).unwrap_or(usize::from(has_escapes && !rest.is_empty())),
            _ => 1,
        };
    }
}
