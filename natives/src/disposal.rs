//! Frees large values on a thread of its own, because freeing them can take longer than a tick.

use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

type Garbage = Box<dyn Send>;

/// Its thread starts with the first value. Dropping the disposal waits until every value has been freed.
#[derive(Default)]
pub struct Disposal(Option<(Sender<Garbage>, JoinHandle<()>)>);

impl Disposal {
    /// If no thread can be started, the value is freed at once.
    pub fn discard(&mut self, value: impl Send + 'static) {
        if self.0.is_none() {
            let (sender, values) = mpsc::channel();
            let thread = thread::Builder::new().name("a3dnav-disposal".into());
            self.0 = thread.spawn(move || values.into_iter().for_each(drop)).ok().map(|thread| (sender, thread));
        }
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(Box::new(value));
        }
    }
}

impl Drop for Disposal {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
