//! The one place where bytes become text, and the line and number parsing that the text readers share.

use std::borrow::Cow;
use std::io::Read;

use anyhow::{Result, bail, ensure};
use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Decodes UTF-8, or the encoding that a byte order mark names.
///
/// Invalid bytes become U+FFFD. A Windows code page agrees with ASCII, so only its comments and names are affected.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// [`decode`] for a stream. The reader yields valid UTF-8.
pub fn decode_stream(stream: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(stream)
}

/// [`decode`] for a file that has to be text.
pub fn from_file(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes);
    refuse_nuls(&text)?;
    Ok(text)
}

/// Fails if the decoded bytes were not text at all.
pub fn refuse_nuls(text: &str) -> Result<()> {
    ensure!(
        !text.contains('\0'),
        "it is not text: it has NUL characters, as binary data and UTF-16 with no byte order mark do; save it as UTF-8"
    );
    Ok(())
}

/// Lines with their numbers from 1, whether they end in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> {
    let next = move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) =
            text.split_at(text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len()));
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    };
    (1..).zip(std::iter::from_fn(next))
}

/// Quotes a word for a message, shortened and with invisible characters escaped.
pub fn quoted(word: &str) -> String {
    const MAX_BYTES: usize = 40;
    let shown = &word[..word.floor_char_boundary(MAX_BYTES)];
    format!("{shown:?}{}", if word.len() > MAX_BYTES { "..." } else { "" })
}

/// Parses a finite number. The error says what is wrong with the word.
pub fn number(word: &str) -> Result<f32> {
    match word.parse::<f32>() {
        Ok(value) if value.is_finite() => Ok(value),
        Ok(_) => bail!("{} is not a finite number", quoted(word)),
        Err(_) if word.contains(',') => {
            bail!("{} has a comma; write decimals with a point, and put a space between two numbers", quoted(word))
        }
        Err(_) => bail!("{} is not a number", quoted(word)),
    }
}
