//! One setting, as a parser returns it.

pub struct Entry {
    pub key: String,
    pub value: EntryValue,
    /// The line of the entry in its file, counting from 1.
    pub line: usize,
}

/// Only `config.json` has values other than text.
pub enum EntryValue {
    Text(String),
    /// A JSON number, as it was written.
    Number(String),
    /// A JSON array, boolean or null.
    Other,
}

impl EntryValue {
    /// Returns the characters of a text or a number.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Number(text) => Some(text),
            Self::Other => None,
        }
    }
}
