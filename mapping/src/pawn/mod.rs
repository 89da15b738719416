//! Extracts the mapping calls from Pawn source, or from an `artconfig.txt`, which has the same syntax.
//!
//! The source is never run. A first pass over all files gathers their [`Declarations`]. A second reads each call, in
//! whatever function it appears, whose arguments fold to constants, and reports the other calls as unreadable.

mod arguments;
mod calls;
mod conditions;
mod constants;
mod declarations;
mod entry;
mod expansion;
mod expression;
mod functions;
mod handles;
mod lookalikes;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod wrappers;

use anyhow::Result;

use crate::map::Map;
pub use declarations::Declarations;

/// Reads a file that stands alone.
pub fn parse(text: &str) -> Result<Map> {
    let mut declarations = Declarations::default();
    declarations.add("", text)?;
    parse_among(&declarations, "", text)
}

/// Reads the file that was added to `declarations` under the name `file`.
pub fn parse_among(declarations: &Declarations, file: &str, text: &str) -> Result<Map> {
    let mut calls = calls::Calls::new(declarations, file);
    source::walk(text, &mut constants::Scope::new(&declarations.constants, file), |event, scope| {
        calls.read(event, scope)
    })?;
    Ok(calls.into_map())
}

/// Reports the records that look like objects in a text that is not Pawn.
pub fn report_lookalikes(text: &str) -> Map {
    let mut records = lookalikes::Records::default();
    tokens::Tokens::new(text).for_each(|token| records.feed(token));
    Map { unreadable: records.finish().collect(), ..Map::default() }
}
