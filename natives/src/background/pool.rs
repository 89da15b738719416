//! A fixed number of threads that do numbered jobs, the lowest number first.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex};

use crate::abi::Cell;

/// Work for another thread.
pub trait Job: Send + 'static {
    /// What a thread keeps from one job to the next.
    type Scratch: Default;
    type Output: Send;

    fn run(self, scratch: &mut Self::Scratch) -> Self::Output;
}

/// Dropping this abandons the jobs that are waiting, and waits for those that are running.
pub struct Pool<J: Job> {
    shared: Arc<Shared<J>>,
    size: usize,
    /// Empty until the first job.
    threads: Vec<JoinHandle<()>>,
}

struct Shared<J: Job> {
    /// Never held while a job runs or is dropped, so that the server's thread does not wait for one.
    board: Mutex<Board<J>>,
    changed: Condvar,
}

/// A job's number is in just one of the three collections, until the job is withdrawn or its output taken.
struct Board<J: Job> {
    waiting: BTreeMap<Cell, J>,
    running: BTreeSet<Cell>,
    finished: BTreeMap<Cell, Option<J::Output>>,
    is_closed: bool,
}

impl<J: Job> Pool<J> {
    pub fn new(size: usize) -> Self {
        let board =
            Board { waiting: BTreeMap::new(), running: BTreeSet::new(), finished: BTreeMap::new(), is_closed: false };
        let shared = Arc::new(Shared { board: Mutex::new(board), changed: Condvar::new() });
        Self { shared, size, threads: Vec::new() }
    }

    /// Fails only when not one thread can be started. The caller bounds the jobs, and keeps their numbers distinct.
    pub fn submit(&mut self, number: Cell, job: J) -> io::Result<()> {
        self.start()?;
        self.shared.board.lock().waiting.insert(number, job);
        self.shared.changed.notify_one();
        Ok(())
    }

    /// Starts the threads, unless they have been started.
    pub fn start(&mut self) -> io::Result<()> {
        if !self.threads.is_empty() {
            return Ok(());
        }
        for started in 0..self.size {
            let shared = Arc::clone(&self.shared);
            match thread::Builder::new().name("a3dnav-worker".into()).spawn(move || shared.serve()) {
                Ok(thread) => self.threads.push(thread),
                Err(error) if started == 0 => return Err(error),
                Err(error) => {
                    log::warn!("only {started} of {} workers could be started: {error}", self.size);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Forgets a job at any stage. One that is running goes on to its end, and its output is dropped.
    pub fn withdraw(&self, number: Cell) {
        let mut board = self.shared.board.lock();
        board.running.remove(&number);
        let _remains = (board.waiting.remove(&number), board.finished.remove(&number));
        drop(board);
    }

    /// The number and output of a job that has ended. One that panicked has no output.
    pub fn take_finished(&self) -> Option<(Cell, Option<J::Output>)> {
        self.shared.board.lock().finished.pop_first()
    }
}

impl<J: Job> Drop for Pool<J> {
    fn drop(&mut self) {
        self.shared.board.lock().is_closed = true;
        self.shared.changed.notify_all();
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

impl<J: Job> Shared<J> {
    fn serve(&self) {
        let mut scratch = J::Scratch::default();
        while let Some((number, job)) = self.next_job() {
            let output = catch_unwind(AssertUnwindSafe(|| job.run(&mut scratch))).ok();
            if output.is_none() {
                scratch = J::Scratch::default();
            }
            let mut board = self.board.lock();
            if board.running.remove(&number) {
                board.finished.insert(number, output);
            }
        }
    }

    /// Waits for one. There is none once the pool has closed.
    fn next_job(&self) -> Option<(Cell, J)> {
        let mut board = self.board.lock();
        self.changed.wait_while(&mut board, |board| board.waiting.is_empty() && !board.is_closed);
        if board.is_closed {
            return None;
        }
        let (number, job) = board.waiting.pop_first()?;
        board.running.insert(number);
        Some((number, job))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;

    /// Gives how many jobs its thread's scratch has seen, this one included.
    struct Errand(Box<dyn FnOnce() + Send>);

    impl Job for Errand {
        type Scratch = u32;
        type Output = u32;

        fn run(self, seen: &mut u32) -> u32 {
            *seen += 1;
            self.0();
            *seen
        }
    }

    fn submit(pool: &mut Pool<Errand>, number: Cell, work: impl FnOnce() + Send + 'static) {
        pool.submit(number, Errand(Box::new(work))).unwrap();
    }

    /// Returns once a thread is inside the job, which lasts until the sender is dropped.
    fn occupy(pool: &mut Pool<Errand>, number: Cell) -> Sender<()> {
        let ((begin, begun), (hold, held)) = (mpsc::channel(), mpsc::channel());
        submit(pool, number, move || {
            begin.send(()).unwrap();
            _ = held.recv();
        });
        begun.recv().unwrap();
        hold
    }

    fn next_output(pool: &Pool<Errand>) -> (Cell, Option<u32>) {
        loop {
            match pool.take_finished() {
                Some(finished) => return finished,
                None => thread::yield_now(),
            }
        }
    }

    #[test]
    fn a_panic_costs_one_job_and_its_scratch_but_not_the_thread() {
        let mut pool = Pool::new(1);
        submit(&mut pool, 1, || ());
        submit(&mut pool, 2, || panic!("a fault in a search"));
        submit(&mut pool, 3, || ());
        assert_eq!([(); 3].map(|()| next_output(&pool)), [(1, Some(1)), (2, None), (3, Some(1))]);
    }

    #[test]
    fn busy_threads_hold_up_nobody_and_withdrawn_jobs_give_nothing() {
        let mut pool = Pool::new(1);
        let hold = occupy(&mut pool, 1);
        submit(&mut pool, 2, || ());
        submit(&mut pool, 3, || ());
        assert_eq!(pool.take_finished(), None);
        pool.withdraw(1);
        pool.withdraw(2);
        drop(hold);
        // The second job that the thread ran.
        assert_eq!(next_output(&pool), (3, Some(2)));
        assert_eq!(pool.take_finished(), None);
    }

    #[test]
    fn a_finished_job_can_be_withdrawn() {
        let mut pool = Pool::new(1);
        submit(&mut pool, 1, || ());
        let _hold = occupy(&mut pool, 2);
        pool.withdraw(1);
        assert_eq!(pool.take_finished(), None);
    }

    #[test]
    fn all_threads_work_at_once() {
        let mut pool = Pool::new(3);
        assert!(pool.threads.is_empty());
        let _holds = [1, 2, 3].map(|number| occupy(&mut pool, number));
        assert_eq!((pool.threads.len(), pool.shared.board.lock().running.len()), (3, 3));
    }

    #[test]
    fn dropping_waits_for_the_running_job_and_runs_no_other() {
        let mut pool = Pool::new(1);
        let (hold, shared) = (occupy(&mut pool, 1), Arc::clone(&pool.shared));
        submit(&mut pool, 2, || ());
        thread::scope(|scope| {
            scope.spawn(move || drop(pool));
            while !shared.board.lock().is_closed {
                thread::yield_now();
            }
            drop(hold);
        });
        assert_eq!(Arc::strong_count(&shared), 1);
        assert_eq!(shared.board.lock().finished, BTreeMap::from([(1, Some(1))]));
    }
}
