//! Text as editors and exporters save it.

use std::borrow::Cow;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// What [`narrow`] gives, or `None` if the file is not text.
pub fn decode(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    is_text(bytes).then(|| narrow(bytes))
}

/// The file without a byte order mark, in an encoding that agrees with ASCII.
///
/// Only comments and names hold other characters, so a Windows code page needs no decoding.
pub fn narrow(bytes: &[u8]) -> Cow<'_, [u8]> {
    match split_mark(bytes) {
        (encoding, body) if encoding == UTF_8 => Cow::Borrowed(body),
        (encoding, body) => Cow::Owned(encoding.decode_without_bom_handling(body).0.into_owned().into_bytes()),
    }
}

/// Judges by the start of the file alone. A stray control character does not make it binary, or a damaged map would be
/// passed over in silence; even random bytes have three times as many as are allowed here.
pub fn is_text(bytes: &[u8]) -> bool {
    let (encoding, body) = split_mark(&bytes[..bytes.len().min(4096)]);
    let controls = encoding.decode_without_bom_handling(body).0.bytes().filter(|byte| matches!(byte, 0..=8)).count();
    100 * controls <= body.len()
}

fn split_mark(bytes: &[u8]) -> (&'static Encoding, &[u8]) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    (encoding, &bytes[mark..])
}

/// Lines with their numbers from 1, whether they end in LF, CRLF or CR.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let next = move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) =
            text.split_at(text.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len()));
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        Some(line)
    };
    (1..).zip(std::iter::from_fn(next))
}

/// A word for a message, short and with invisible characters spelled out.
pub fn quoted(word: &[u8]) -> String {
    const LONGEST: usize = 40;
    let shown = String::from_utf8_lossy(&word[..word.len().min(LONGEST)]);
    format!("{shown:?}{}", if word.len() > LONGEST { "..." } else { "" })
}

pub fn parsed<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// A finite number, or the reason why the word is none.
pub fn number(word: &[u8]) -> Result<f32> {
    match parsed::<f32>(word) {
        Some(value) if value.is_finite() => Ok(value),
        Some(_) => bail!("{} is not a finite number", quoted(word)),
        None if word.contains(&b',') => {
            bail!("{} has a comma; write decimals with a point, and part numbers with spaces", quoted(word))
        }
        None => bail!("{} is not a number", quoted(word)),
    }
}
