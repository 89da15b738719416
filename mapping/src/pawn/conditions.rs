//! Tracks conditional compilation. A condition is decided if it folds to a constant.

use super::constants::Scope;
use super::expression;
use super::tokens::Token;

/// Whether the compiler sees a piece of source. Ordered so that nested conditions combine by `max`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compiled {
    Yes,
    Maybe,
    No,
}

impl Compiled {
    fn of(condition: &[Token<'_>], scope: &Scope<'_>) -> Self {
        match expression::integer(condition, scope) {
            Ok(0) => Self::No,
            Ok(_) => Self::Yes,
            Err(_) => Self::Maybe,
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::Maybe => Self::Maybe,
            Self::No => Self::Yes,
        }
    }
}

/// An `#if` whose `#endif` has not been reached.
struct OpenIf {
    current_branch: Compiled,
    /// The state of the `#elseif` and `#else` branches that may follow, before their own conditions.
    later_branches: Compiled,
}

#[derive(Default)]
pub struct Conditions {
    /// The open `#if` directives, outermost first.
    open: Vec<OpenIf>,
    /// Whether an `#endinput` has been obeyed.
    has_ended: bool,
}

impl Conditions {
    pub fn current(&self) -> Compiled {
        if self.has_ended { Compiled::No } else { self.open.last().map_or(Compiled::Yes, |open| open.current_branch) }
    }

    /// Takes the tokens after the `#`. Directives that are not conditional are ignored.
    pub fn apply_directive(&mut self, directive: &[Token<'_>], scope: &Scope<'_>) {
        let [keyword, condition @ ..] = directive else { return };
        let (reached, holds) = match keyword.text {
            "if" => (Some(self.current()), Compiled::of(condition, scope)),
            "elseif" => (self.open.pop().map(|open| open.later_branches), Compiled::of(condition, scope)),
            "else" => (self.open.pop().map(|open| open.later_branches), Compiled::Yes),
            "endif" => return self.open.truncate(self.open.len().saturating_sub(1)),
            "endinput" => return self.has_ended |= self.current() == Compiled::Yes,
            _ => return,
        };
        self.open.extend(reached.map(|reached| OpenIf {
            current_branch: reached.max(holds),
            later_branches: reached.max(holds.opposite()),
        }));
    }
}
