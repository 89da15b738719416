//! Queues log lines until the server's thread prints them, because the server's log is not thread safe.

use std::io::{self, Write};
use std::{mem, panic};

use log::LevelFilter;
use parking_lot::Mutex;
use simplelog::{ConfigBuilder, WriteLogger};

const PREFIX: &str = "[a3dnav] ";
/// Every call from the server empties the queue, so only a runaway thread could fill it.
const MAX_WAITING_LINES: usize = 1000;
/// The servers format a line into a fixed buffer. A longer line is split into several.
const MAX_LINE_BYTES: usize = 400;

static QUEUE: Mutex<Queue> = Mutex::new(Queue { lines: Vec::new(), dropped: 0 });

/// Sends `log` records and panic messages to the queue. The logger and the panic hook are local to this library,
/// so other plugins in the process are not affected.
pub fn install() {
    let format = ConfigBuilder::new()
        .set_time_level(LevelFilter::Off)
        .set_thread_level(LevelFilter::Off)
        .set_target_level(LevelFilter::Off)
        .build();
    // This fails only on a second `Load`, when the logger and the hook are already in place.
    if WriteLogger::init(LevelFilter::Info, format, LineWriter::default()).is_ok() {
        panic::set_hook(Box::new(|panic| log::error!("a fault in the plugin, please report it: {panic}")));
    }
}

/// Removes and returns the queued lines.
pub fn take_lines() -> Vec<String> {
    QUEUE.lock().take()
}

#[derive(Default)]
struct Queue {
    lines: Vec<String>,
    dropped: usize,
}

impl Queue {
    fn push(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (line, rest) = text.split_at(text.floor_char_boundary(MAX_LINE_BYTES));
            if self.lines.len() < MAX_WAITING_LINES {
                self.lines.push(format!("{PREFIX}{line}"));
            } else {
                self.dropped = self.dropped.saturating_add(1);
            }
            text = rest;
        }
    }

    fn take(&mut self) -> Vec<String> {
        let Self { mut lines, dropped } = mem::take(self);
        if dropped > 0 {
            lines.push(format!("{PREFIX}[WARN] {dropped} more lines were dropped"));
        }
        lines
    }
}

/// Queues whole lines. simplelog writes each record in several pieces.
#[derive(Default)]
struct LineWriter {
    unfinished: Vec<u8>,
}

impl Write for LineWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' {
                QUEUE.lock().push(&String::from_utf8_lossy(&mem::take(&mut self.unfinished)));
            } else {
                self.unfinished.push(byte);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_continued_and_loses_nothing() {
        let text = format!("x{}", "я".repeat(MAX_LINE_BYTES));
        let mut queue = Queue::default();
        queue.push(&text);
        let lines = queue.take();
        assert!(lines.iter().all(|line| line.len() <= PREFIX.len() + MAX_LINE_BYTES));
        assert_eq!(lines.concat().replace(PREFIX, ""), text);
    }

    #[test]
    fn a_full_queue_says_how_many_lines_it_dropped() {
        let mut queue = Queue::default();
        (0..MAX_WAITING_LINES + 7).for_each(|_| queue.push("line"));
        assert_eq!(queue.take()[MAX_WAITING_LINES..], ["[a3dnav] [WARN] 7 more lines were dropped"]);
        assert!(queue.take().is_empty());
    }
}
