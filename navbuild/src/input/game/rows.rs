//! Splits the game's text files into rows of fields. Commas and white space both separate fields.

use std::str::FromStr;

use a3dnav_mapping::text::{self, quoted};
use anyhow::{Context, Result};

/// A line that has at least one field.
pub struct Row<'a> {
    pub line: usize,
    pub fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn starts_with(&self, keyword: &str) -> bool {
        self.fields[0].eq_ignore_ascii_case(keyword)
    }

    pub fn text(&self, index: usize) -> Result<&'a str> {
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
        word.parse()
            .ok()
            .with_context(|| format!("field {}: {} is not a whole number in range", index + 1, quoted(word)))
    }
}

/// Passes each row to `read`, and adds the line number to its error. `#` and `;` start comments.
pub fn for_each(text: &str, mut read: impl FnMut(&Row<'_>) -> Result<()>) -> Result<()> {
    let mut row = Row { line: 0, fields: Vec::new() };
    for (number, line) in text::lines(text) {
        let line = line.split(['#', ';']).next().unwrap_or(line);
        row.line = number;
        row.fields.clear();
        row.fields.extend(line.split(|it: char| it <= ' ' || it == ',').filter(|field| !field.is_empty()));
        if !row.fields.is_empty() {
            read(&row).with_context(|| format!("line {number}"))?;
        }
    }
    Ok(())
}

/// Passes `read` each row of the wanted sections. A section opens with its keyword and closes with `end`.
pub fn in_sections(text: &str, wanted: &[&str], mut read: impl FnMut(&str, &Row<'_>) -> Result<()>) -> Result<()> {
    let mut section = None;
    for_each(text, |row| {
        match section {
            _ if row.starts_with("end") => section = None,
            None => section = wanted.iter().find(|keyword| row.fields.len() == 1 && row.starts_with(keyword)),
            Some(keyword) => read(keyword, row)?,
        }
        Ok(())
    })
}
