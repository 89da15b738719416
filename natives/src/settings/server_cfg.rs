//! `server.cfg`: a key and a value on each line.

use super::Entry;

/// Comments are open.mp's. Tabs, an equals sign and quotes are allowed too, where it would keep them in the value.
pub fn parse(text: &str) -> Vec<Entry> {
    let entry = |(line, text): (usize, &str)| {
        let uncommented = text.split('#').next()?.split("//").next()?.trim();
        let (key, value) = uncommented.split_once(is_separator)?;
        let value = unquote(value.trim_start_matches(is_separator));
        Some(Entry { key: key.into(), value: Some(value.into()), is_number: false, line })
    };
    (1..).zip(text.lines()).filter_map(entry).collect()
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '='
}

fn unquote(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}
