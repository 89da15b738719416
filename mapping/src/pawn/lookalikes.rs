//! Finds what looks like mapping in a form that is not read, so that the report can name it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::arguments::literal;
use super::constants::Scope;
use super::expression::{self, Number};
use super::tokens::{Token, TokenKind, Value};

/// The model ids of vehicles.
pub const VEHICLES: RangeInclusive<i32> = 400..=611;
/// Parts of the names of functions whose arguments can look like an object's.
/// The `VALUES` of SQL are judged as rows.
const OTHER_SUBJECTS: [&str; 7] = ["actor", "checkpoint", "label", "npc", "racecp", "showtext", "values"];
/// The most arguments that may come before a call's model.
const MAX_LEADING_ARGUMENTS: usize = 4;
/// The most tokens between the model of a record and its position.
const MAX_FIELD_DISTANCE: usize = 80;
/// The last line on which a table can have its heading.
const MAX_HEADING_LINE: usize = 5;
/// The numbers of a longer row are judged in pieces.
const MAX_ROW: usize = 4096;

/// Whether the id can be an object's. The lower ids are those of skins, and servers add models from -1000 down.
fn is_object_model(id: i32) -> bool {
    matches!(id, 321..=20_000 | -30_000..=-1000) && !VEHICLES.contains(&id)
}

fn count_points(numbers: &[Number]) -> usize {
    numbers.iter().filter(|number| matches!(number, Number::Float(_))).count()
}

/// Whether six numbers can be a position and three angles. The offsets of attachments are all under a metre.
fn is_pose(numbers: &[Number]) -> bool {
    let (position, angles) = numbers.split_at(3);
    let are_within = |numbers: &[Number], limit| numbers.iter().all(|number| number.to_float().abs() < limit);
    // A small integer in front is more likely a type, as in a pickup, than an X.
    let starts_with_type = matches!(position[0], Number::Integer(0..100));
    !starts_with_type && count_points(position) >= 2 && !are_within(position, 1.0) && are_within(angles, 721.0)
}

/// Whether a call of an unknown function has the name or the arguments of a wrapper round a mapping function.
pub fn is_mapping_call(name: &str, values: &[Value<'_>], scope: &Scope<'_>) -> bool {
    if !values.iter().take(MAX_LEADING_ARGUMENTS + 4).any(|value| literal(value).is_some()) {
        return false;
    }
    let name = name.to_ascii_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    let changes_objects = has(&["attach", "editobj", "material"]) || name.starts_with("move");
    let makes_objects = has(&["obj"]) && !has(&["remove"]);
    if changes_objects || !has(&["obj"]) && has(&OTHER_SUBJECTS) {
        return false;
    }
    let fold = |value: &Value<'_>| literal(value).or_else(|| expression::float(value, scope).ok().map(Number::Float));
    (0..=MAX_LEADING_ARGUMENTS).any(|first| {
        let numbers = |count: usize| {
            let values = values.get(first + 1..=first + count).filter(|values| literal(values[0]).is_some())?;
            values.iter().map(fold).collect::<Option<Vec<_>>>()
        };
        let model = || expression::integer(values[first], scope).ok();
        let is_object = numbers(6).is_some_and(|pose| match model() {
            Some(id) => {
                let has_only_points = first == 0 && count_points(&pose) == 6;
                makes_objects || is_pose(&pose) && (is_object_model(id) || has_only_points)
            }
            None => makes_objects && is_pose(&pose),
        });
        is_object || has(&["remove"]) && first <= 1 && numbers(4).is_some() && model().is_some()
    })
}

#[derive(Clone, Copy)]
enum Field {
    Model,
    Position,
}

impl Field {
    fn named(name: &str) -> Option<Self> {
        const POSITIONS: [&str; 8] = ["x", "posx", "xpos", "positionx", "pos", "position", "coords", "location"];
        let name = name.trim_matches('"').to_ascii_lowercase().replace(['_', ' '], "");
        let is_model =
            name.contains("model") && !name.contains("lod") || ["obj", "object", "objectid"].contains(&&*name);
        if is_model { Some(Self::Model) } else { POSITIONS.contains(&&*name).then_some(Self::Position) }
    }
}

/// Finds objects in tables and data files: rows of a model id and six numbers, rows under a
/// heading that names a model and a position, and records with named fields for a model
/// and a position, as in JSON, XML or INI.
#[derive(Default)]
pub struct Records<'a> {
    /// The last three tokens that are not line ends, the latest first.
    recent: [Option<Token<'a>>; 3],
    count: usize,
    /// The number of open brackets of calls, whose arguments are no row.
    call_depth: usize,
    /// The numbers of the current row, each with the index and line of its token.
    row: Vec<(Number, (usize, usize))>,
    /// Whether something other than a comma parts the row's numbers, so that a comma may be a decimal one.
    has_other_separator: bool,
    /// The index and line of the last model field, and the index of the last position field.
    model: Option<(usize, usize)>,
    position: Option<usize>,
    /// Whether the current line names each kind of [`Field`]. `None` if the line is code, and so no heading.
    heading: Option<[bool; 2]>,
    is_under_heading: bool,
    /// The line of each object, by the index of its model's token. A record can also be a row.
    found: BTreeMap<usize, usize>,
}

impl<'a> Records<'a> {
    pub fn feed(&mut self, token: Token<'a>) {
        let last = self.recent[0].map_or("", |last| last.text);
        if token.kind == TokenKind::LineEnd {
            if self.is_under_heading || !matches!(last, "," | "(" | "[" | "{") {
                self.call_depth = 0;
                self.end_row();
            }
            self.is_under_heading |= self.heading.replace([false; 2]) == Some([true; 2]);
            return;
        }
        self.read_heading(&token);
        let follows_name = self.recent[0].is_some_and(|last| last.kind == TokenKind::Name);
        match token.text {
            "(" if self.call_depth > 0 || follows_name && !last.eq_ignore_ascii_case("values") => self.call_depth += 1,
            ")" if self.call_depth > 0 => self.call_depth -= 1,
            ")" | "}" | "=" => self.end_row(),
            ";" => (self.call_depth, self.model, self.position) = (0, None, None),
            _ => {}
        }
        let number = number_in(&token, last == "-");
        if number.is_some() || matches!(token.text, "[" | "{") {
            self.read_field(number, token.line);
        }
        if let Some(number) = number.filter(|_| self.call_depth == 0) {
            self.extend_row(number, &token);
        }
        self.recent = [Some(token), self.recent[0], self.recent[1]];
        self.count += 1;
    }

    /// The line of each object, and why it is not read.
    pub fn finish(mut self) -> impl Iterator<Item = (usize, String)> {
        self.end_row();
        let reason = "a row of data: it looks like an object, but only Pawn calls, MTA maps and IPL are read";
        self.found.into_values().map(move |line| (line, reason.to_owned()))
    }

    fn read_heading(&mut self, token: &Token<'_>) {
        if self.count == 0 {
            self.heading = Some([false; 2]);
        }
        if matches!(token.text, "{" | "=" | ":" | "(") {
            self.heading = None;
            self.is_under_heading &= !token.is("{");
        } else if let Some(heading) = &mut self.heading
            && token.line <= MAX_HEADING_LINE
            && let Some(field) = Field::named(token.text)
        {
            heading[field as usize] = true;
        }
    }

    /// Takes a value that is a number, or else a list, and reads the name before the value.
    fn read_field(&mut self, number: Option<Number>, line: usize) {
        let is_negative = self.recent[0].is_some_and(|last| last.is("-"));
        let [Some(sign), Some(key), ..] = self.recent[usize::from(is_negative)..] else { return };
        if !matches!(sign.text, ":" | "=") {
            return;
        }
        // A spreadsheet may have written the id with a point.
        let is_id = |number: Number| number.to_float().fract() == 0.0 && is_object_model(number.to_float() as i32);
        match Field::named(key.text) {
            Some(Field::Model) if number.is_some_and(is_id) => self.model = Some((self.count, line)),
            Some(Field::Position) => self.position = Some(self.count),
            _ => {}
        }
        if let (Some((model, line)), Some(position)) = (self.model, self.position)
            && model.abs_diff(position) <= MAX_FIELD_DISTANCE
        {
            self.found.insert(model, line);
            (self.model, self.position) = (None, None);
        }
    }

    fn extend_row(&mut self, number: Number, token: &Token<'_>) {
        let follows_comma = self.recent[0].is_some_and(|last| last.is(","));
        let is_fraction = follows_comma && self.recent[1].is_some_and(|whole| whole.gap_to(token) == Some(1));
        match self.row.last_mut() {
            Some((whole @ Number::Integer(_), _)) if is_fraction && self.has_other_separator => {
                *whole = Number::Float(whole.to_float());
            }
            _ => {
                let is_after_comma = self.recent[..2].iter().flatten().any(|token| token.is(","));
                self.has_other_separator |= self.row.len() == 1 && !is_after_comma;
                self.row.push((number, (self.count, token.line)));
            }
        }
        if self.row.len() == MAX_ROW {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        let (numbers, places): (Vec<_>, Vec<_>) = self.row.drain(..).unzip();
        self.has_other_separator = false;
        if self.is_under_heading {
            return self.found.extend(places.first().copied().filter(|_| numbers.len() >= 4));
        }
        let mut at = 0;
        while at < numbers.len() {
            // An interior or a world may stand between the model and its pose. Pickups have that form too, but no angles.
            let has_pose = |between: usize| {
                let pose = numbers.get(at + 1 + between..at + 7 + between);
                pose.is_some_and(|pose| is_pose(pose) && (between == 0 || count_points(pose) == 6))
            };
            let is_object = matches!(numbers[at], Number::Integer(id) if is_object_model(id)) && (0..3).any(has_pose);
            self.found.extend(is_object.then_some(places[at]));
            at += if is_object { 7 } else { 1 };
        }
    }
}

/// The value of a number, which a data file may have quoted.
fn number_in(token: &Token<'_>, is_negative: bool) -> Option<Number> {
    let text = match token.kind {
        TokenKind::Number => token.text,
        TokenKind::StringLiteral => token.text.trim_matches('"'),
        _ => return None,
    };
    let (digits, is_negative) = text.strip_prefix('-').map_or((text, is_negative), |digits| (digits, true));
    Some(match Number::parse(Some(digits).filter(|it| it.starts_with(|first: char| !first.is_alphabetic()))?)? {
        Number::Integer(value) if is_negative => Number::Integer(value.wrapping_neg()),
        // Only the size of a coordinate matters.
        number => number,
    })
}
