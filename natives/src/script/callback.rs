//! Reads a callback from a native's arguments: the name of a public, and the values to pass to it.

use std::ffi::CString;

use super::error::{FormatError, NativeError};
use crate::abi::{self, Arguments, Cell, Value};

/// The most values that a script can pass to its callback. Each has one letter in the format.
const MAX_VALUES: usize = 32;
/// The most cells in one callback's strings and arrays together: a quarter of a script's default stack and heap.
const MAX_CELLS: usize = 1024;

pub struct Callback {
    pub public: CString,
    /// The public's arguments. They are copies, because the script's variables may be gone by the time of the call.
    pub values: Vec<Value>,
}

impl Callback {
    /// Reads `const callback[], const format[], ...`, which end the argument list.
    pub fn read(arguments: &mut Arguments) -> Result<Self, NativeError> {
        Self::read_optional(arguments)?.ok_or(NativeError::NoSuchPublic(String::new()))
    }

    /// Like [`Self::read`], but returns `None` for an empty name with an empty format and no values.
    pub fn read_optional(arguments: &mut Arguments) -> Result<Option<Self>, NativeError> {
        let (name, format) = (arguments.string(MAX_CELLS)?.text(), arguments.string(MAX_CELLS)?.text());
        if name.is_empty() && format.is_empty() && arguments.remaining() == 0 {
            return Ok(None);
        }
        let is_public = |public: &CString| abi::has_public(arguments.script(), public);
        let public = CString::new(name.as_str()).ok().filter(is_public).ok_or(NativeError::NoSuchPublic(name))?;
        check_format(&format, arguments.remaining()).map_err(|error| NativeError::BadFormat(format.clone(), error))?;

        let (mut values, mut cells) = (Vec::new(), 0);
        let mut copy = |slots: &[abi::Slot]| {
            cells += slots.len();
            if cells > MAX_CELLS {
                return Err(NativeError::CallbackValuesTooLarge { cells, limit: MAX_CELLS });
            }
            Ok(Value::Array(slots.iter().map(abi::Slot::get).collect()))
        };
        // Pawn passes every variadic argument by reference.
        let mut letters = format.chars();
        while let Some(letter) = letters.next() {
            match letter {
                's' => values.push(copy(arguments.string(MAX_CELLS)?.slots())?),
                'a' => {
                    let (array, size) = (arguments.array()?, arguments.output()?.get());
                    values.extend([copy(arguments.sized(array, size)?)?, Value::Cell(size)]);
                    letters.next();
                }
                'b' => values.push(Value::Cell(Cell::from(arguments.output()?.get() != 0))),
                _ => values.push(Value::Cell(arguments.output()?.get())),
            }
        }
        Ok(Some(Self { public, values }))
    }

    /// Puts the result of the background work before the script's own values.
    pub fn prepend_result(&mut self, result: &[Cell]) {
        self.values.splice(..0, result.iter().copied().map(Value::Cell));
    }
}

fn check_format(format: &str, values: usize) -> Result<(), FormatError> {
    let letters = format.len();
    if let Some(letter) = format.chars().find(|&letter| !"idfbsa".contains(letter)) {
        Err(FormatError::Letter(letter))
    } else if letters > MAX_VALUES {
        Err(FormatError::TooLong { letters, limit: MAX_VALUES })
    } else if format.split('a').skip(1).any(|rest| !rest.starts_with(['i', 'd'])) {
        Err(FormatError::NoSize)
    } else if letters != values {
        Err(FormatError::Count { letters, values })
    } else {
        Ok(())
    }
}
