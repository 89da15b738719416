//! Coordinates as people paste them from Pawn or from the game's `/save`.

use std::ffi::OsString;

/// Calls whose second to fourth arguments are a position. The first two are what `/save` writes.
const CALLS: [&str; 8] = [
    "AddPlayerClass",
    "AddStaticVehicle",
    "SetPlayerPos",
    "NPC_SetPos",
    "CreateActor",
    "CreateVehicle",
    "CreateObject",
    "CreateDynamicObject",
];

/// The words of a line, without Pawn's brackets and commas. A known call stands for its position.
pub fn words(line: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), line);
    while let Some((before, position, after)) = first_call(rest) {
        words.extend(plain_words(before).chain(position));
        let after = after.trim_start_matches([';', ' ', '\t']);
        // `/save` ends its line with a comment.
        rest = if after.starts_with("//") { "" } else { after };
    }
    words.extend(plain_words(rest));
    words
}

/// Splits each argument of a command line that holds pasted numbers into those numbers.
pub fn arguments(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.flat_map(|argument| {
        let is_numbers = |words: &Vec<&str>| words.iter().all(|word| word.parse::<f32>().is_ok());
        match argument.to_str().filter(|text| !text.trim().is_empty()).map(words).filter(is_numbers) {
            Some(numbers) => numbers.into_iter().map(OsString::from).collect(),
            None => vec![argument],
        }
    })
}

/// The text before the first known call, the call's position, and the text after the call.
fn first_call(text: &str) -> Option<(&str, Vec<&str>, &str)> {
    text.match_indices('(').find_map(|(open, _)| {
        let before = CALLS.iter().find_map(|name| text[..open].trim_end().strip_suffix(name))?;
        let (list, after) = text[open + 1..].split_once(')')?;
        Some((before, list.split(',').skip(1).take(3).map(str::trim).collect(), after))
    })
}

fn plain_words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || "()[]{};".contains(letter);
    let words = text.split(is_gap).map(|word| if word.contains('=') { word } else { word.trim_matches(',') });
    let parts = words.flat_map(|word| {
        // One comma between two whole numbers may be a decimal comma, which the reader of numbers refuses.
        let is_list = !word.contains('=') && (word.contains('.') || word.matches(',').count() > 1);
        word.split(move |letter| is_list && letter == ',')
    });
    parts.filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_positions_give_their_numbers() {
        for pasted in [
            "-1.5, 2, 3",
            "(-1.5,2,3)",
            "{ -1.5 , 2 , 3 },",
            "SetPlayerPos (playerid, -1.5, 2, 3);",
            "AddPlayerClass(0,-1.5,2,3,270.1425,0,0,0,0,0,0); // by the bank (1, 2)",
        ] {
            assert_eq!(words(&format!("nearest {pasted}")), ["nearest", "-1.5", "2", "3"], "{pasted}");
        }
    }

    #[test]
    fn options_decimal_commas_and_unknown_calls_stay_for_their_readers() {
        assert_eq!(words("1,2,3 avoid=1,2,3 29,5, 4"), ["1", "2", "3", "avoid=1,2,3", "29,5", "4"]);
        assert_eq!(words("CreatePickup(1, 2, 3.0, 4.0, 5.0)")[0], "CreatePickup");
    }
}
