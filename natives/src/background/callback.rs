//! The public that a script wants called, and the values to pass to it.

use std::ffi::CString;

use crate::abi::{self, Arguments, Cell, Value};
use crate::mistake::Mistake;

/// The most letters of a format.
const MAX_VALUES: usize = 32;
/// The most cells of one call's strings and arrays together: a quarter of a script's usual stack and heap.
const MAX_CELLS: usize = 1024;

pub struct Callback {
    pub public: CString,
    /// Copies, since the script's own may be gone by the time of the call.
    pub values: Vec<Value>,
}

impl Callback {
    /// Reads `const callback[], const format[], ...`, which end the list.
    pub fn read(arguments: &mut Arguments) -> Result<Self, Mistake> {
        Self::read_optional(arguments)?.ok_or(Mistake::NoSuchPublic(String::new()))
    }

    /// Likewise, where an empty name and format ask for none.
    pub fn read_optional(arguments: &mut Arguments) -> Result<Option<Self>, Mistake> {
        let (name, format) = (arguments.string(MAX_CELLS)?.text(), arguments.string(MAX_CELLS)?.text());
        if name.is_empty() && format.is_empty() && arguments.left() == 0 {
            return Ok(None);
        }
        let is_public = |public: &CString| abi::has_public(arguments.script(), public);
        let public = CString::new(name.as_str()).ok().filter(is_public).ok_or(Mistake::NoSuchPublic(name))?;
        check_format(&format, arguments.left()).map_err(|problem| Mistake::BadFormat(format.clone(), problem))?;

        let (mut values, mut cells) = (Vec::new(), 0);
        let mut keep = |slots: &[abi::Slot]| {
            cells += slots.len();
            if cells > MAX_CELLS {
                return Err(Mistake::TooMuchToPass { cells, limit: MAX_CELLS });
            }
            Ok(Value::Array(slots.iter().map(abi::Slot::get).collect()))
        };
        // Pawn passes every one of a variable list by reference.
        let mut letters = format.chars();
        while let Some(letter) = letters.next() {
            match letter {
                's' => values.push(keep(arguments.string(MAX_CELLS)?.slots())?),
                'a' => {
                    let (array, size) = (arguments.array()?, arguments.output()?.get());
                    values.extend([keep(arguments.sized(array, size)?)?, Value::Cell(size)]);
                    letters.next();
                }
                'b' => values.push(Value::Cell(Cell::from(arguments.output()?.get() != 0))),
                _ => values.push(Value::Cell(arguments.output()?.get())),
            }
        }
        Ok(Some(Self { public, values }))
    }
}

/// What is wrong with a format.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatProblem {
    #[error("has the letter {0:?}; the letters are i, d, f, b, s and a")]
    Letter(char),
    #[error("has {0} letters, and may have at most {MAX_VALUES}")]
    TooLong(usize),
    #[error("has an a that is not followed by i or d, for the array's size")]
    NoSize,
    #[error("is for {letters} values, but {values} follow it")]
    Count { letters: usize, values: usize },
}

fn check_format(format: &str, values: usize) -> Result<(), FormatProblem> {
    let letters = format.len();
    if let Some(letter) = format.chars().find(|&letter| !"idfbsa".contains(letter)) {
        Err(FormatProblem::Letter(letter))
    } else if letters > MAX_VALUES {
        Err(FormatProblem::TooLong(letters))
    } else if format.split('a').skip(1).any(|rest| !rest.starts_with(['i', 'd'])) {
        Err(FormatProblem::NoSize)
    } else if letters != values {
        Err(FormatProblem::Count { letters, values })
    } else {
        Ok(())
    }
}
