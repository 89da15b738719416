//! Splits source into functions, statements and macros, and keeps the scope and the `#if` conditions up to date.

use anyhow::{Result, ensure};

use super::conditions::{Compiled, Conditions};
use super::constants::Scope;
use super::syntax::{Header, Macro, pair_brackets};
use super::tokens::{Token, TokenKind, Tokens, Value};

/// The most tokens between two semicolons. A statement is held in memory whole.
const MAX_STATEMENT: usize = 4_000_000;

/// What the source holds next. In each list of tokens, the brackets are paired.
#[derive(Clone, Copy)]
pub enum Event<'a, 'text> {
    /// Each token outside the directives, ahead of its statement.
    Token(Token<'text>, Compiled),
    Macro(&'a Macro<'a>),
    FunctionStart(&'a Header<'a>),
    Statement(Value<'a>, Compiled),
    /// The scope still has the function's variables. Also ends each stretch of statements between functions.
    FunctionEnd,
}

pub fn walk<'text>(
    text: &'text str,
    scope: &mut Scope<'_>,
    visit: impl FnMut(Event<'_, 'text>, &Scope<'_>),
) -> Result<()> {
    let mut walk = Walk { scope, visit, conditions: Conditions::default(), statement: Vec::new(), depth: 0 };
    let (mut tokens, mut starts_line) = (Tokens::new(text), true);
    while let Some(token) = tokens.next() {
        if starts_line && token.is("#") {
            let line = tokens.by_ref().take_while(|token| token.kind != TokenKind::LineEnd);
            walk.directive(line.take(MAX_STATEMENT + 1).collect())?;
            continue;
        }
        starts_line = token.kind == TokenKind::LineEnd;
        let compiled = walk.conditions.current();
        (walk.visit)(Event::Token(token, compiled), walk.scope);
        if compiled != Compiled::No && !starts_line && token.kind != TokenKind::OpenComment {
            walk.push(token)?;
        }
    }
    walk.end_function();
    Ok(())
}

struct Walk<'a, 'shared, 'text, F> {
    scope: &'a mut Scope<'shared>,
    visit: F,
    conditions: Conditions,
    statement: Vec<Token<'text>>,
    /// The number of open braces.
    depth: usize,
}

impl<'text, F: FnMut(Event<'_, 'text>, &Scope<'_>)> Walk<'_, '_, 'text, F> {
    fn directive(&mut self, mut tokens: Vec<Token<'text>>) -> Result<()> {
        check_length(&tokens)?;
        pair_brackets(&mut tokens);
        // An enum needs no semicolon, so a statement that ends in a brace may be complete.
        if self.depth == 0 && self.statement.last().is_some_and(|last| last.is("}")) {
            self.end_statement();
        }
        let compiled = self.conditions.current();
        match &tokens[..] {
            [keyword, rest @ ..] if keyword.is("define") && compiled != Compiled::No => {
                if let Some(definition) = Macro::parse(rest) {
                    self.scope.define(&definition, compiled);
                    (self.visit)(Event::Macro(&definition), self.scope);
                }
            }
            [keyword, name] if keyword.is("undef") && compiled != Compiled::No => self.scope.forget(name.text),
            _ => self.conditions.apply_directive(&tokens, self.scope),
        }
        Ok(())
    }

    fn push(&mut self, token: Token<'text>) -> Result<()> {
        match token.text {
            // Braces do not balance where both branches of an #if open one. These words stand only between functions.
            "public" | "stock" if self.scope.is_in_function() => self.end_function(),
            "{" | "return" if self.depth == 0 && !self.scope.is_in_function() => self.start_function(),
            _ => {}
        }
        self.statement.push(token);
        check_length(&self.statement)?;
        match token.text {
            "{" => self.depth += 1,
            "}" => self.depth = self.depth.saturating_sub(1),
            ";" => self.end_statement(),
            _ => {}
        }
        if matches!(token.text, "}" | ";") && self.depth == 0 && self.scope.is_in_function() {
            self.end_function();
        }
        Ok(())
    }

    /// Starts a function if the statement so far ends in a header.
    fn start_function(&mut self) {
        let Some(start) = Header::start_in(&self.statement) else { return };
        let mut tokens = self.statement.split_off(start);
        self.end_function();
        pair_brackets(&mut tokens);
        let header = Header::parse(&tokens);
        self.scope.enter_function(&header);
        (self.visit)(Event::FunctionStart(&header), self.scope);
    }

    fn end_statement(&mut self) {
        pair_brackets(&mut self.statement);
        let compiled = self.conditions.current();
        self.scope.declare(&self.statement, compiled);
        (self.visit)(Event::Statement(&self.statement, compiled), self.scope);
        self.statement.clear();
    }

    fn end_function(&mut self) {
        self.end_statement();
        (self.visit)(Event::FunctionEnd, self.scope);
        self.scope.leave_function();
        self.depth = 0;
    }
}

fn check_length(tokens: &[Token<'_>]) -> Result<()> {
    ensure!(
        tokens.len() <= MAX_STATEMENT,
        "line {}: this statement passes the limit of {MAX_STATEMENT} words and signs",
        tokens[0].line
    );
    Ok(())
}
