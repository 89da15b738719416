//! Follows `#if` as far as that can be done without knowing any symbol.

use super::tokens::Token;

/// Whether the compiler sees a stretch of source. Nested conditions give the greatest of their own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compiled {
    Yes,
    Perhaps,
    No,
}

impl Compiled {
    fn of(condition: &[Token<'_>]) -> Self {
        match condition {
            [word] if word.is("0") || word.is("false") => Self::No,
            [word] if word.is("1") || word.is("true") => Self::Yes,
            _ => Self::Perhaps,
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::Perhaps => Self::Perhaps,
            Self::No => Self::Yes,
        }
    }
}

/// For each open `#if`, the state of its branch in hand and of the branches that may follow.
#[derive(Default)]
pub struct Conditions(Vec<[Compiled; 2]>);

impl Conditions {
    pub fn now(&self) -> Compiled {
        self.0.last().map_or(Compiled::Yes, |open| open[0])
    }

    /// Takes what follows the `#` of any directive.
    pub fn follow(&mut self, directive: &[Token<'_>]) {
        let [keyword, condition @ ..] = directive else { return };
        let (reached, holds) = match keyword.text {
            "if" => (Some(self.now()), Compiled::of(condition)),
            "elseif" => (self.0.pop().map(|open| open[1]), Compiled::of(condition)),
            "else" => (self.0.pop().map(|open| open[1]), Compiled::Yes),
            "endif" => return self.0.truncate(self.0.len().saturating_sub(1)),
            _ => return,
        };
        self.0.extend(reached.map(|reached| [reached.max(holds), reached.max(holds.opposite())]));
    }
}
