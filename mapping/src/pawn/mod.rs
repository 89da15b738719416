//! Extracts the mapping calls from Pawn source, or from an `artconfig.txt`, which has the same syntax.
//!
//! The source is tokenised and split at semicolons, and nothing is evaluated. A call is read, in whatever function it
//! appears, if its arguments are literals. Otherwise it is reported as unreadable.

mod arguments;
mod calls;
mod conditions;
mod functions;
#[cfg(test)]
mod tests;
mod tokens;

use anyhow::{Result, ensure};

use crate::map::Map;
use calls::Calls;
use conditions::{Compiled, Conditions};
use tokens::{Token, TokenKind, Tokens};

/// The most tokens between two semicolons. A statement is held in memory whole.
const MAX_STATEMENT: usize = 4_000_000;

pub fn parse(text: &str) -> Result<Map> {
    let (mut calls, mut conditions) = (Calls::default(), Conditions::default());
    let (mut statement, mut starts_line) = (Vec::new(), true);
    let mut tokens = Tokens::new(text);
    while let Some(token) = tokens.next() {
        let compiled = conditions.current();
        if starts_line && token.is("#") {
            let line = tokens.by_ref().take_while(|token| token.kind != TokenKind::LineEnd);
            let directive: Vec<_> = line.take(MAX_STATEMENT + 1).collect();
            check_length(&directive)?;
            match &directive[..] {
                [keyword, ..] if keyword.is("endinput") && compiled == Compiled::Yes => break,
                [keyword, _name, body @ ..] if keyword.is("define") && compiled != Compiled::No => {
                    calls.read_macro(body)
                }
                _ => conditions.apply_directive(&directive),
            }
            continue;
        }
        starts_line = token.kind == TokenKind::LineEnd;
        if token.kind == TokenKind::OpenComment {
            calls.report(token.line, "this comment is never closed, so the rest of the file is left out");
        } else if !starts_line && compiled != Compiled::No {
            statement.push(token);
            check_length(&statement)?;
            if token.is(";") {
                finish(&mut statement, &mut calls, compiled);
            }
        }
    }
    finish(&mut statement, &mut calls, conditions.current());
    Ok(calls.into_map())
}

fn check_length(tokens: &[Token<'_>]) -> Result<()> {
    ensure!(
        tokens.len() <= MAX_STATEMENT,
        "line {}: this statement passes the limit of {MAX_STATEMENT} words and signs",
        tokens[0].line
    );
    Ok(())
}

fn finish(statement: &mut Vec<Token<'_>>, calls: &mut Calls, compiled: Compiled) {
    pair_brackets(statement);
    calls.read_statement(statement, compiled);
    statement.clear();
}

/// Matches brackets with a stack, so that splitting a call's arguments can jump over nested calls.
fn pair_brackets(tokens: &mut [Token<'_>]) {
    let mut open: Vec<usize> = Vec::new();
    for at in 0..tokens.len() {
        match (open.last().map(|&start| (start, tokens[start].text)), tokens[at].text) {
            (_, "(" | "[" | "{") => open.push(at),
            (Some((start, "(")), ")") | (Some((start, "[")), "]") | (Some((start, "{")), "}") => {
                (tokens[start].bracket_distance, tokens[at].bracket_distance) = (at - start, at - start);
                open.pop();
            }
            (_, ")" | "]" | "}") => open.clear(),
            _ => {}
        }
    }
}
