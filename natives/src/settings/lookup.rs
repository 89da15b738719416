//! Merges the sources of settings, and looks up a number, a path or a rectangle by its key.
//!
//! In every look-up, an empty value counts as not set. An invalid value is logged, and the next source is tried.

use std::env;
use std::ops::RangeInclusive;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};

use super::command_line::CommandLine;
use super::entry::{Entry, EntryValue};
use super::{config_json, server_cfg, text};

/// A file or folder that a setting names.
#[derive(Clone)]
pub struct PathSetting {
    pub path: PathBuf,
    /// Where the path was set, worded for the log, such as "set in server.cfg, line 3".
    pub origin: String,
    pub is_default: bool,
}

/// Converts backslashes to this system's separator, because settings and scripts written on Windows often run on Linux.
pub fn portable_path(text: &str) -> PathBuf {
    text.replace('\\', MAIN_SEPARATOR_STR).into()
}

/// Every entry, with where it was set in words for the log. A later entry overrides an earlier one.
pub struct Settings(Vec<(Entry, String)>);

impl Settings {
    pub fn of_this_server() -> Self {
        let arguments = env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
        Self::read(Path::new(""), CommandLine::parse(arguments))
    }

    /// A file that cannot be read or parsed is logged and skipped, as it is by the server.
    fn read(folder: &Path, command_line: CommandLine) -> Self {
        let mut settings = Self(Vec::new());
        let json = folder.join(command_line.config_path.as_deref().unwrap_or("config.json"));
        settings.add_file(&json, |text| config_json::parse(text, &|name| env::var(name).ok()));
        settings.add_file(&folder.join("server.cfg"), |text| Ok(server_cfg::parse(text)));
        settings.0.extend(command_line.entries.into_iter().map(|entry| (entry, "on the command line".into())));
        settings
    }

    fn add_file(&mut self, path: &Path, parse: impl Fn(&str) -> Result<Vec<Entry>, String>) {
        let name = path.display();
        match text::read(path).map_err(|error| error.to_string()).and_then(|text| parse(&text)) {
            Ok(entries) => self.0.extend(entries.into_iter().map(|entry| {
                let place = format!("in {name}, line {}", entry.line);
                (entry, place)
            })),
            Err(reason) => log::warn!("no settings are taken from {name}: {reason}"),
        }
    }

    /// Returns the entries for a key and where each was set, highest priority first.
    fn entries<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a (Entry, String)> {
        self.0.iter().rev().filter(move |(entry, _)| entry.key.eq_ignore_ascii_case(key))
    }

    /// Looks up a whole number within `range`.
    pub fn number(&self, key: &str, range: RangeInclusive<usize>, default: usize) -> usize {
        for (entry, place) in self.entries(key) {
            let text = entry.value.as_str().map(str::trim);
            if let Some(number) = text.and_then(|text| text.parse().ok()).filter(|number| range.contains(number)) {
                return number;
            }
            if text != Some("") {
                let (least, most) = (range.start(), range.end());
                let given = text.map(|text| format!(", not {text:?}")).unwrap_or_default();
                log::warn!("{key} {place} is ignored: it must be a whole number from {least} to {most}{given}");
            }
        }
        default
    }

    /// Looks up a path, which must be text without control characters or undecodable bytes.
    pub fn path(&self, key: &str, default: &str) -> PathSetting {
        for (entry, place) in self.entries(key) {
            let text = if let EntryValue::Text(text) = &entry.value { Some(text.trim()) } else { None };
            let problem = match text {
                None => "it must be text in quotes",
                Some("") => continue,
                Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                    "it is not UTF-8; save the file as UTF-8, or keep to Latin letters"
                }
                // In JSON, "maps\new.db" is valid and holds a line break.
                Some(text) if text.contains(char::is_control) => "it holds a control character; write / in place of \\",
                Some(text) => {
                    return PathSetting {
                        path: portable_path(text),
                        origin: format!("set {place}"),
                        is_default: false,
                    };
                }
            };
            log::warn!("{key} {place} is ignored: {problem}");
        }
        PathSetting { path: default.into(), origin: format!("the default of {key}"), is_default: true }
    }

    /// Looks up a rectangle, written as minimum X, minimum Y, maximum X, maximum Y.
    pub fn rectangle(&self, key: &str) -> Option<[f32; 4]> {
        for (entry, place) in self.entries(key) {
            let text = entry.value.as_str().map(|text| text.trim_matches([' ', '\t', '"']));
            let words = text.into_iter().flat_map(|text| text.split([' ', '\t', ','])).filter(|word| !word.is_empty());
            let numbers: Option<Vec<f32>> =
                words.map(|word| word.parse().ok().filter(|it: &f32| it.is_finite())).collect();
            match numbers.as_deref() {
                Some(&[west, south, east, north]) if west <= east && south <= north => {
                    return Some([west, south, east, north]);
                }
                _ if text == Some("") => {}
                _ => log::warn!(
                    "{key} {place} is ignored: it must be the least X and Y and then the greatest, as in \"0 -2800 3000 -900\""
                ),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_command_line_overrides_both_files_and_can_name_another_json() {
        let folder = tempfile::tempdir().unwrap();
        let chosen = |arguments: &[&str]| {
            let command_line = CommandLine::parse(arguments.iter().map(ToString::to_string));
            Settings::read(folder.path(), command_line).path("a.mesh", "default.db").path
        };
        fs::write(folder.path().join("config.json"), r#"{"a.mesh": "usual.db"}"#).unwrap();
        fs::write(folder.path().join("other.json"), r#"{"a.mesh": "other.db"}"#).unwrap();
        assert_eq!(chosen(&[]), Path::new("usual.db"));
        assert_eq!(chosen(&["--config-path", "other.json"]), Path::new("other.db"));

        fs::write(folder.path().join("server.cfg"), "a.mesh legacy.db").unwrap();
        assert_eq!(chosen(&["--config-path", "other.json"]), Path::new("legacy.db"));
        assert_eq!(chosen(&["-c", "a.mesh=given.db"]), Path::new("given.db"));
    }
}
