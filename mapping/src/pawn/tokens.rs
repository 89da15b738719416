//! Cuts Pawn source into tokens, and drops its comments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    /// Without a sign.
    Number,
    /// With its quotes. One that is not closed ends with its line.
    Text,
    /// Any other character.
    Mark,
    LineEnd,
    /// A `/*` that runs to the end of the file.
    OpenComment,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: usize,
    /// For a bracket, how many tokens away its partner is; 0 if it has none.
    pub partner: usize,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }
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
                return Some(Token { kind, text, line, partner: 0 });
            }
        }
    }
}

/// The kind and length of what the text starts with. White space and comments have no kind.
fn scan(source: &str) -> Option<(Option<Kind>, usize)> {
    let first = source.chars().next()?;
    // Every token of more than one character starts and ends at an ASCII character, so bytes can be matched.
    let text = source.as_bytes();
    let run = |holds: fn(&u8) -> bool| text.iter().take_while(|byte| holds(byte)).count();
    Some(match text {
        [b'\r' | b'\n', ..] => (Some(Kind::LineEnd), line_end(text)),
        [0..=b' ', ..] => (None, 1),
        // Text copied from a web page has no-break spaces.
        _ if first == '\u{A0}' => (None, first.len_utf8()),
        _ if first == char::REPLACEMENT_CHARACTER => undecoded(source),
        [b'/', b'/', ..] => (None, run(|byte| !matches!(byte, b'\r' | b'\n'))),
        [b'/', b'*', body @ ..] => match body.windows(2).position(|pair| pair == b"*/") {
            Some(length) => (None, length + 4),
            None => (Some(Kind::OpenComment), text.len()),
        },
        [b'\\', b'"', rest @ ..] => (Some(Kind::Text), 2 + string(rest, false)),
        [b'"', rest @ ..] => (Some(Kind::Text), 1 + string(rest, true)),
        [b'\\', rest @ ..] => continuation(rest).map_or((Some(Kind::Mark), 1), |length| (None, 1 + length)),
        [b'\'', b'\\', b' '..=b'~', b'\'', ..] => (Some(Kind::Mark), 4),
        [b'\'', b' '..=b'~', b'\'', ..] => (Some(Kind::Mark), 3),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let goes_on = |pair: &&[u8]| matches!(pair, [_, b'.'] | [b'e' | b'E', b'-' | b'+']) || is_in_name(&pair[1]);
            (Some(Kind::Number), 1 + text.windows(2).take_while(goes_on).count())
        }
        [first, ..] if is_in_name(first) => (Some(Kind::Name), run(is_in_name)),
        _ => (Some(Kind::Mark), first.len_utf8()),
    })
}

/// Scans characters of a Windows code page, which decode to U+FFFD. They count as the no-break spaces that they usually
/// are, except before a number: there they may be a dash that stands for a minus sign, so the call must be reported.
fn undecoded(source: &str) -> (Option<Kind>, usize) {
    let rest = source.trim_start_matches([char::REPLACEMENT_CHARACTER, ' ', '\t']);
    let precedes_number = matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    (precedes_number.then_some(Kind::Mark), source.len() - rest.len())
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'@')
}

fn line_end(text: &[u8]) -> usize {
    1 + usize::from(text.starts_with(b"\r\n"))
}

/// The length of the blank rest of a line, by which a backslash joins it to the next.
fn continuation(text: &[u8]) -> Option<usize> {
    let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    matches!(text.get(blanks)?, b'\r' | b'\n').then(|| blanks + line_end(&text[blanks..]))
}

/// The length of a string after its first quote.
fn string(text: &[u8], has_escapes: bool) -> usize {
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
