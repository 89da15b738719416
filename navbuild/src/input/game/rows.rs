//! The game's text files: rows of fields, parted by commas and white space alike.

use std::str::FromStr;

use anyhow::{Context, Result, bail};

use crate::input::text::{self, parsed, quoted};

/// A line that has at least one field.
pub struct Row<'a> {
    pub line: usize,
    pub fields: Vec<&'a [u8]>,
}

impl<'a> Row<'a> {
    pub fn starts_with(&self, keyword: &str) -> bool {
        self.fields[0].eq_ignore_ascii_case(keyword.as_bytes())
    }

    pub fn text(&self, index: usize) -> Result<&'a [u8]> {
        let reason = || format!("field {} is missing: the row has {}", index + 1, self.fields.len());
        self.fields.get(index).copied().with_context(reason)
    }

    pub fn floats<const N: usize>(&self, first: usize) -> Result<[f32; N]> {
        let mut values = [0.0; N];
        for (value, index) in values.iter_mut().zip(first..) {
            *value = text::number(self.text(index)?).with_context(|| format!("field {}", index + 1))?;
        }
        Ok(values)
    }

    pub fn integer<T: FromStr>(&self, index: usize) -> Result<T> {
        let word = self.text(index)?;
        parsed(word).with_context(|| format!("field {}: {} is not a whole number in range", index + 1, quoted(word)))
    }
}

/// Hands each row to `read`, and adds the line to its error. `#` and `;` start comments.
pub fn each(bytes: &[u8], mut read: impl FnMut(&Row<'_>) -> Result<()>) -> Result<()> {
    let Some(text) = text::decode(bytes) else { bail!("it is not a text file") };
    let mut row = Row { line: 0, fields: Vec::new() };
    for (number, line) in text::lines(&text) {
        let line = line.split(|byte| matches!(byte, b'#' | b';')).next().unwrap_or(line);
        row.line = number;
        row.fields.clear();
        row.fields.extend(line.split(|&byte| byte <= b' ' || byte == b',').filter(|field| !field.is_empty()));
        if !row.fields.is_empty() {
            read(&row).with_context(|| format!("line {number}"))?;
        }
    }
    Ok(())
}

/// Hands `read` each row of the wanted sections, which open with their keyword and close with `end`.
pub fn in_sections(bytes: &[u8], wanted: &[&str], mut read: impl FnMut(&str, &Row<'_>) -> Result<()>) -> Result<()> {
    let mut section = None;
    each(bytes, |row| {
        match section {
            _ if row.starts_with("end") => section = None,
            None => section = wanted.iter().find(|keyword| row.fields.len() == 1 && row.starts_with(keyword)),
            Some(keyword) => read(keyword, row)?,
        }
        Ok(())
    })
}
