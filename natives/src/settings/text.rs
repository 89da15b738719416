//! Reads a settings file as text, and normalises its line ends.

use std::path::Path;
use std::{fs, io};

use a3dnav_mapping::text::from_file;

/// Hundreds of times the size of a real settings file, and small enough to parse in a 32-bit process.
const MAX_BYTES: u64 = 1 << 20;

/// Returns the file's text with `\n` for every line end, or an empty text if there is no such file.
///
/// Bytes that cannot be decoded become U+FFFD, which is harmless in a comment or in a setting that the plugin ignores.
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
