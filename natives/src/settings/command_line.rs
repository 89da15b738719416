//! Parses the two options of open.mp's command line that affect settings: `--config` (or `-c`) and `--config-path`.

use super::entry::{Entry, EntryValue};

#[derive(Default)]
pub struct CommandLine {
    /// The file to read in place of `config.json`.
    pub config_path: Option<String>,
    pub entries: Vec<Entry>,
}

impl CommandLine {
    /// Takes the arguments after the program's name. Arguments after `--` belong to the script, and are ignored.
    pub fn parse(arguments: impl Iterator<Item = String>) -> Self {
        let mut parsed = Self::default();
        let mut arguments = arguments.take_while(|argument| argument != "--");
        while let Some(argument) = arguments.next() {
            let (option, attached) = match (argument.strip_prefix("-c"), argument.split_once('=')) {
                (Some(value), _) if !value.is_empty() => ("-c", Some(value)),
                (_, Some((option, value))) => (option, Some(value)),
                _ => (argument.as_str(), None),
            };
            let mut value = || attached.map(String::from).or_else(|| arguments.next());
            match option {
                "--config-path" => parsed.config_path = value(),
                "-c" | "--config" => parsed.entries.extend(entries(&value().unwrap_or_default())),
                _ => {}
            }
        }
        parsed
    }
}

fn entries(list: &str) -> impl Iterator<Item = Entry> {
    let pairs = list.split(',').filter_map(|pair| pair.split_once('='));
    pairs.map(|(key, value)| Entry { key: key.trim().into(), value: EntryValue::Text(value.into()), line: 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> CommandLine {
        CommandLine::parse(line.split(' ').map(String::from))
    }

    fn settings(line: &str) -> Vec<String> {
        parse(line)
            .entries
            .into_iter()
            .map(|entry| format!("{} is {}", entry.key, entry.value.as_str().unwrap()))
            .collect()
    }

    #[test]
    fn every_spelling_of_an_option_is_read() {
        for line in ["-c a=b=c", "-ca=b=c", "--config a=b=c", "--config=a=b=c", "mode --dump-config -c a=b=c -c"] {
            assert_eq!(settings(line), ["a is b=c"], "{line}");
        }
        for line in ["--config-path x.json", "--config-path=x.json"] {
            assert_eq!(parse(line).config_path.as_deref(), Some("x.json"), "{line}");
        }
    }

    #[test]
    fn a_comma_separates_settings() {
        assert_eq!(settings("-c a=1,b=2"), ["a is 1", "b is 2"]);
    }

    #[test]
    fn the_arguments_of_the_script_are_left_alone() {
        assert_eq!(settings("-c a=1 -- -c b=2"), ["a is 1"]);
    }
}
