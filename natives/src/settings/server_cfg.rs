//! Parses `server.cfg`, which has a key and a value on each line.

use super::entry::{Entry, EntryValue};

/// A comment starts with `#` or `//`, as in open.mp. Tabs or an equals sign after the key, and quotes round the value,
/// are dropped, whereas open.mp would keep them in the value.
pub fn parse(text: &str) -> Vec<Entry> {
    let entry = |(line, text): (usize, &str)| {
        let uncommented = text.split('#').next()?.split("//").next()?.trim();
        let (key, value) = uncommented.split_once(is_separator)?;
        let value = unquote(value.trim_start_matches(is_separator));
        Some(Entry { key: key.into(), value: EntryValue::Text(value.into()), line })
    };
    (1..).zip(text.lines()).filter_map(entry).collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '='
}

fn unquote(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}
