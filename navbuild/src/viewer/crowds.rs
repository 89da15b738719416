//! Runs lines of the query language, and keeps the interpreters of the pages that have a crowd.

use std::collections::VecDeque;

use parking_lot::Mutex;

use crate::language::{Answer, Interpreter};

/// A page does not say when it closes, so the crowd that has been idle for longest makes way for a new one.
const MAX_CROWDS: usize = 8;

/// Interpreters by the number that their page has chosen, the most recently used last.
#[derive(Default)]
pub struct Crowds(Mutex<VecDeque<(u32, Interpreter)>>);

impl Crowds {
    /// Answers each line. `start` makes the interpreter if no crowd is named, or the crowd is not known.
    pub fn answer(&self, crowd: Option<u32>, lines: &[String], start: impl FnOnce() -> Interpreter) -> Vec<Answer> {
        let mut interpreter = crowd.and_then(|crowd| self.take(crowd)).unwrap_or_else(start);
        let answers = lines.iter().map(|line| interpreter.answer(line).unwrap_or_else(|error| Answer::error(&error)));
        let answers = answers.collect();
        if let Some(crowd) = crowd {
            let mut kept = self.0.lock();
            kept.push_back((crowd, interpreter));
            if kept.len() > MAX_CROWDS {
                kept.pop_front();
            }
        }
        answers
    }

    fn take(&self, crowd: u32) -> Option<Interpreter> {
        let mut kept = self.0.lock();
        let index = kept.iter().position(|entry| entry.0 == crowd)?;
        kept.remove(index).map(|entry| entry.1)
    }
}
