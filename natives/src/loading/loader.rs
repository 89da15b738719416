//! Computes one value on a thread of its own, and lets callers wait for it.

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use once_cell::sync::OnceCell;

use crate::cancellation::Cancellation;

/// A value that a thread is loading. Dropping the loader cancels the loading, and waits for the thread.
pub struct Loader<T> {
    /// Set exactly once, even when the thread panics or cannot start, so that `wait` always returns.
    result: Arc<OnceCell<Option<T>>>,
    cancellation: Cancellation,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + Sync + 'static> Loader<T> {
    pub fn start(load: impl FnOnce(&Cancellation) -> Option<T> + Send + UnwindSafe + 'static) -> Self {
        let (result, cancellation) = (Arc::new(OnceCell::new()), Cancellation::default());
        let (shared, flag) = (Arc::clone(&result), cancellation.clone());
        let thread = thread::Builder::new().name("a3dnav-loader".into()).spawn(move || {
            shared.get_or_init(|| catch_unwind(|| load(&flag)).ok().flatten());
        });
        if let Err(error) = &thread {
            log::error!("cannot start a thread to load the mesh: {error}");
            result.get_or_init(|| None);
        }
        Self { result, cancellation, thread: thread.ok() }
    }

    /// Blocks until loading has ended. Returns `None` if it failed.
    pub fn wait(&self) -> Option<&T> {
        self.result.wait().as_ref()
    }

    pub fn is_done(&self) -> bool {
        self.result.get().is_some()
    }

    /// Joins the thread if it has ended, which frees its stack. Never waits for loading.
    pub fn join_if_finished(&mut self) {
        if let Some(thread) = self.thread.take_if(|thread| thread.is_finished()) {
            let _ = thread.join();
        }
    }
}

impl<T> Drop for Loader<T> {
    fn drop(&mut self) {
        self.cancellation.cancel();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn starting_and_ticking_do_not_wait_but_asking_does() {
        let (send, receive) = mpsc::channel();
        let mut loader = Loader::start(move |_| receive.recv().ok());
        loader.join_if_finished();
        assert!(!loader.is_done());
        thread::scope(|scope| {
            scope.spawn(move || send.send(7));
            assert_eq!(loader.wait(), Some(&7));
        });
    }

    #[test]
    fn a_panic_while_loading_leaves_no_one_waiting() {
        assert_eq!(Loader::<u8>::start(|_| panic!("a fault in the reader")).wait(), None);
    }

    #[test]
    fn dropping_waits_for_the_thread() {
        let loader = Loader::start(|_| Some(7));
        let result = Arc::clone(&loader.result);
        drop(loader);
        assert_eq!((result.get(), Arc::strong_count(&result)), (Some(&Some(7)), 1));
    }
}
