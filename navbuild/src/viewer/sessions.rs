//! Runs lines of the query language, and keeps the interpreters of the pages that have a crowd.

use std::collections::VecDeque;

use parking_lot::Mutex;

use crate::language::{Answer, Interpreter};

/// A page does not say when it closes, so the session that has been idle for longest makes way for a new one.
const MAX_SESSIONS: usize = 8;

/// Interpreters by the number that their page has chosen, the most recently used last.
#[derive(Default)]
pub struct Sessions(Mutex<VecDeque<(u32, Interpreter)>>);

impl Sessions {
    /// Answers each line. `start` makes the interpreter if there is no session, or it is not known.
    pub fn answer(&self, session: Option<u32>, lines: &[String], start: impl FnOnce() -> Interpreter) -> Vec<Answer> {
        let mut interpreter = session.and_then(|session| self.take(session)).unwrap_or_else(start);
        let answers = lines.iter().map(|line| interpreter.answer(line).unwrap_or_else(|error| Answer::error(&error)));
        let answers = answers.collect();
        if let Some(session) = session {
            let mut kept = self.0.lock();
            kept.push_back((session, interpreter));
            if kept.len() > MAX_SESSIONS {
                kept.pop_front();
            }
        }
        answers
    }

    fn take(&self, session: u32) -> Option<Interpreter> {
        let mut kept = self.0.lock();
        let index = kept.iter().position(|entry| entry.0 == session)?;
        kept.remove(index).map(|entry| entry.1)
    }
}
