//! Tracks conditional compilation. Only the literal conditions 0, 1, `false` and `true` can be decided.

use super::tokens::Token;

/// Whether the compiler sees a piece of source. Ordered so that nested conditions combine by `max`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Compiled {
    Yes,
    Maybe,
    No,
}

impl Compiled {
    fn of(condition: &[Token<'_>]) -> Self {
        match condition {
            [word] if word.is("0") || word.is("false") => Self::No,
            [word] if word.is("1") || word.is("true") => Self::Yes,
            _ => Self::Maybe,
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

/// The open `#if` directives, outermost first.
#[derive(Default)]
pub struct Conditions(Vec<OpenIf>);

impl Conditions {
    pub fn current(&self) -> Compiled {
        self.0.last().map_or(Compiled::Yes, |open| open.current_branch)
    }

    /// Takes the tokens after the `#`. Directives that are not conditional are ignored.
    pub fn apply_directive(&mut self, directive: &[Token<'_>]) {
        let [keyword, condition @ ..] = directive else { return };
        let (reached, holds) = match keyword.text {
            "if" => (Some(self.current()), Compiled::of(condition)),
            "elseif" => (self.0.pop().map(|open| open.later_branches), Compiled::of(condition)),
            "else" => (self.0.pop().map(|open| open.later_branches), Compiled::Yes),
            "endif" => return self.0.truncate(self.0.len().saturating_sub(1)),
            _ => return,
        };
        self.0.extend(reached.map(|reached| OpenIf {
            current_branch: reached.max(holds),
            later_branches: reached.max(holds.opposite()),
        }));
    }
}
