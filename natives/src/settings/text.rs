//! Reads a text file however an editor saved it.

use std::path::Path;
use std::{fs, io};

use a3dnav_mapping::text::from_file;

/// Hundreds of times a real settings file, and little enough to parse in a 32-bit process.
const MAX_BYTES: u64 = 1 << 20;

/// The text with `\n` for line ends; empty when there is no such file.
///
/// Bytes that are not UTF-8 become U+FFFD, which is harmless in a comment or in someone else's setting.
pub fn read(path: &Path) -> io::Result<String> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(error) => Err(error),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a file")),
        Ok(file) if file.len() > MAX_BYTES => Err(io::Error::other("it is larger than 1 MiB")),
        Ok(_) => {
            let bytes = fs::read(path)?;
            let text = from_file(&bytes).map_err(io::Error::other)?;
            Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
        }
    }
}
