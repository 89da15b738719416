//! Parses `config.json`, which is JSON with comments. Nested objects become dotted keys: `{"a": {"b": 1}}` sets `a.b`.

use std::cmp::Reverse;

use jsonc_parser::ast::{Object, ObjectProp, Value};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::entry::{Entry, EntryValue};

/// Looks up an environment variable.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Returns the entries, lowest priority first. A dotted key overrides a nested one, and otherwise the last key wins.
pub fn parse(text: &str, environment: Environment) -> Result<Vec<Entry>, String> {
    // open.mp 1.5 expands variables inside strings. Later versions expand the whole text, so that `"port": ${PORT}`
    // is valid there.
    entries(text, &|value| expand(value, environment))
        .or_else(|error| entries(&expand(text, environment), &str::to_owned).map_err(|_| error))
}

/// `map_string` is applied to each string value.
fn entries(text: &str, map_string: &dyn Fn(&str) -> String) -> Result<Vec<Entry>, String> {
    // Harmless deviations, such as a trailing comma, are accepted. JSON5's escapes are not: they drop a path's `\`.
    let options = ParseOptions { allow_extended_string_escapes: false, ..ParseOptions::default() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options);
    let root = match parsed.map_err(|error| error.to_string())?.value {
        Some(Value::Object(root)) => root,
        Some(_) => return Err("it is not a JSON object".into()),
        None => return Ok(Vec::new()),
    };
    let mut leaves = Vec::new();
    flatten(&root, &mut Vec::new(), &mut leaves);
    leaves.sort_by_key(|leaf| Reverse(leaf.depth));

    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let entry = |Leaf { key, property, .. }| Entry {
        key,
        value: match &property.value {
            Value::StringLit(string) => EntryValue::Text(map_string(&string.value)),
            Value::NumberLit(number) => EntryValue::Number(number.value.into()),
            _ => EntryValue::Other,
        },
        line: 1 + line_ends.partition_point(|&end| end < property.range.start),
    };
    Ok(leaves.into_iter().map(entry).collect())
}

/// A property whose value is not an object.
struct Leaf<'a> {
    key: String,
    depth: usize,
    property: &'a ObjectProp<'a>,
}

/// Collects the leaves under `object`. The parser's limit on nesting bounds the recursion.
fn flatten<'a>(object: &'a Object<'a>, names: &mut Vec<&'a str>, leaves: &mut Vec<Leaf<'a>>) {
    for property in &object.properties {
        names.push(property.name.as_str());
        match &property.value {
            Value::Object(inner) => flatten(inner, names, leaves),
            _ => leaves.push(Leaf { key: names.join("."), depth: names.len(), property }),
        }
        names.pop();
    }
}

/// Replaces `${NAME}`, `${NAME:-fallback}` and `$$`. An unset variable with no fallback stays as written.
fn expand(mut text: &str, environment: Environment) -> String {
    let mut expanded = String::new();
    while let Some((before, after)) = text.split_once('$') {
        expanded.push_str(before);
        let variable = after.strip_prefix('{').and_then(|rest| rest.split_once('}')).and_then(|(inside, rest)| {
            let (name, fallback) = inside.split_once(":-").map_or((inside, None), |(name, text)| (name, Some(text)));
            Some((environment(name).or(fallback.map(String::from))?, rest))
        });
        let (value, rest) = variable.unwrap_or_else(|| ("$".into(), after.strip_prefix('$').unwrap_or(after)));
        expanded.push_str(&value);
        text = rest;
    }
    expanded + text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn effective_value(json: &str) -> String {
        let environment = |name: &str| (name == "MAP").then(|| "bay".into());
        let entries = parse(json, &environment).unwrap();
        entries.into_iter().rfind(|entry| entry.key == "a.b").unwrap().value.as_str().unwrap().into()
    }

    #[test]
    fn a_dotted_key_overrides_a_nested_one_in_either_order() {
        assert_eq!(effective_value(r#"{"a.b": "dotted", "a": {"b": "nested"}}"#), "dotted");
        assert_eq!(effective_value(r#"{"a": {"b": "nested"}, "a.b": "dotted"}"#), "dotted");
    }

    #[test]
    fn the_last_of_two_equal_keys_wins() {
        assert_eq!(effective_value(r#"{"a": {"b": "first", "b": "last"}}"#), "last");
    }

    #[test]
    fn environment_variables_are_expanded() {
        let json = r#"{"a.b": "${MAP} ${MAP:-x} ${UNSET:-x} ${UNSET} $${MAP} $5 ${"}"#;
        assert_eq!(effective_value(json), "bay bay x ${UNSET} ${MAP} $5 ${");
    }

    #[test]
    fn a_variable_outside_quotes_does_not_spoil_the_file() {
        assert_eq!(effective_value(r#"{"port": ${PORT:-7777}, "a.b": "${MAP}.db"}"#), "bay.db");
    }

    #[test]
    fn endless_nesting_is_an_error() {
        let error = parse(&r#"{"a":"#.repeat(100_000), &|_| None).err().unwrap();
        assert!(error.contains("depth"), "{error}");
    }
}
