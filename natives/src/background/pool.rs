//! A thread pool of fixed size. Each job has a number, and the lowest waiting number runs first.

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex};

use crate::abi::Cell;
use crate::cancellation::Cancellation;

/// Work for another thread.
pub trait Job: Send + 'static {
    /// What a thread keeps from one job to the next. It is reset after a panic.
    type State: Default;
    type Output: Send;
    /// Whether the state is only memory for reuse, which is freed whenever no job is waiting.
    const IS_STATE_SCRATCH: bool = false;

    /// The output of a job that has been cancelled is dropped, so the job should return as soon as it can.
    fn run(self, state: &mut Self::State, cancellation: &Cancellation) -> Self::Output;
}

/// Dropping the pool discards the waiting jobs, cancels the running jobs, and blocks until those have ended.
pub struct Pool<J: Job> {
    shared: Arc<Shared<J>>,
    size: usize,
    /// Empty until the first job is submitted or [`Pool::start`] is called.
    threads: Vec<JoinHandle<()>>,
}

struct Shared<J: Job> {
    /// This lock is never held while a job runs or is dropped, so the server's thread never waits for a job.
    queue: Mutex<JobQueue<J>>,
    changed: Condvar,
}

/// A job's number is in exactly one of the three collections, until the job is cancelled or its output is taken.
struct JobQueue<J: Job> {
    waiting: BTreeMap<Cell, J>,
    running: BTreeMap<Cell, Cancellation>,
    finished: BTreeMap<Cell, Option<J::Output>>,
    is_closed: bool,
}

impl<J: Job> Pool<J> {
    pub fn new(size: usize) -> Self {
        let queue = JobQueue {
            waiting: BTreeMap::new(),
            running: BTreeMap::new(),
            finished: BTreeMap::new(),
            is_closed: false,
        };
        let shared = Arc::new(Shared { queue: Mutex::new(queue), changed: Condvar::new() });
        Self { shared, size, threads: Vec::new() }
    }

    /// Fails only if no thread can be started. The caller limits the count of jobs, and keeps their numbers distinct.
    pub fn submit(&mut self, number: Cell, job: J) -> io::Result<()> {
        self.start()?;
        self.shared.queue.lock().waiting.insert(number, job);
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
            match thread::Builder::new().name("a3dnav-worker".into()).spawn(move || shared.run_jobs()) {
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

    /// Removes a job, whether waiting, running or finished. A running job is told to stop, and its output is dropped.
    pub fn cancel(&self, number: Cell) {
        let mut queue = self.shared.queue.lock();
        queue.running.remove(&number).inspect(Cancellation::cancel);
        // The job and its output are dropped after the lock is released.
        let _removed = (queue.waiting.remove(&number), queue.finished.remove(&number));
        drop(queue);
    }

    /// Removes the lowest-numbered finished job, and returns its number and output. A job that panicked has no output.
    pub fn take_finished(&self) -> Option<(Cell, Option<J::Output>)> {
        self.shared.queue.lock().finished.pop_first()
    }
}

impl<J: Job> Drop for Pool<J> {
    fn drop(&mut self) {
        let mut queue = self.shared.queue.lock();
        queue.is_closed = true;
        queue.running.values().for_each(Cancellation::cancel);
        drop(queue);
        self.shared.changed.notify_all();
        for thread in self.threads.drain(..) {
            _ = thread.join();
        }
    }
}

impl<J: Job> Shared<J> {
    fn run_jobs(&self) {
        let mut state = J::State::default();
        while let Some((number, job, cancellation)) = self.next_job() {
            let output = catch_unwind(AssertUnwindSafe(|| job.run(&mut state, &cancellation))).ok();
            let mut queue = self.queue.lock();
            let keeps_state = output.is_some() && !(J::IS_STATE_SCRATCH && queue.waiting.is_empty());
            // The output of a cancelled job, and the state, are dropped after the lock is released.
            let _cancelled = match queue.running.remove(&number) {
                Some(_) => queue.finished.insert(number, output).flatten(),
                None => output,
            };
            drop(queue);
            if !keeps_state {
                state = J::State::default();
            }
        }
    }

    /// Waits for a job, and marks it as running. Returns `None` once the pool is closed.
    fn next_job(&self) -> Option<(Cell, J, Cancellation)> {
        let mut queue = self.queue.lock();
        self.changed.wait_while(&mut queue, |queue| queue.waiting.is_empty() && !queue.is_closed);
        if queue.is_closed {
            return None;
        }
        let (number, job) = queue.waiting.pop_first()?;
        let cancellation = Cancellation::default();
        queue.running.insert(number, cancellation.clone());
        Some((number, job, cancellation))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Sender};

    use super::*;

    /// Runs a closure. Its output is the count of jobs that have used its thread's state, itself included.
    struct ClosureJob(Box<dyn FnOnce() + Send>);

    impl Job for ClosureJob {
        type State = u32;
        type Output = u32;
        const IS_STATE_SCRATCH: bool = true;

        fn run(self, seen: &mut u32, _: &Cancellation) -> u32 {
            *seen += 1;
            self.0();
            *seen
        }
    }

    fn submit(pool: &mut Pool<ClosureJob>, number: Cell, work: impl FnOnce() + Send + 'static) {
        pool.submit(number, ClosureJob(Box::new(work))).unwrap();
    }

    /// Returns once a thread is inside the job, which lasts until the sender is dropped.
    fn occupy(pool: &mut Pool<ClosureJob>, number: Cell) -> Sender<()> {
        let ((begin, begun), (hold, held)) = (mpsc::channel(), mpsc::channel());
        submit(pool, number, move || {
            begin.send(()).unwrap();
            _ = held.recv();
        });
        begun.recv().unwrap();
        hold
    }

    fn next_output(pool: &Pool<ClosureJob>) -> (Cell, Option<u32>) {
        loop {
            match pool.take_finished() {
                Some(finished) => return finished,
                None => thread::yield_now(),
            }
        }
    }

    #[test]
    fn a_panic_costs_one_job_and_its_state_but_not_the_thread() {
        let mut pool = Pool::new(1);
        let hold = occupy(&mut pool, 1);
        submit(&mut pool, 2, || panic!("a fault in a search"));
        submit(&mut pool, 3, || ());
        drop(hold);
        assert_eq!([(); 3].map(|()| next_output(&pool)), [(1, Some(1)), (2, None), (3, Some(1))]);
    }

    #[test]
    fn a_thread_that_runs_out_of_jobs_keeps_no_state() {
        let mut pool = Pool::new(1);
        for number in [1, 2] {
            submit(&mut pool, number, || ());
            assert_eq!(next_output(&pool), (number, Some(1)));
        }
    }

    #[test]
    fn busy_threads_hold_up_nobody_and_cancelled_jobs_give_nothing() {
        let mut pool = Pool::new(1);
        let hold = occupy(&mut pool, 1);
        submit(&mut pool, 2, || ());
        submit(&mut pool, 3, || ());
        assert_eq!(pool.take_finished(), None);
        pool.cancel(1);
        pool.cancel(2);
        drop(hold);
        // The second job that the thread ran.
        assert_eq!(next_output(&pool), (3, Some(2)));
        assert_eq!(pool.take_finished(), None);
    }

    /// Reports that it has begun, and runs until it is cancelled.
    struct EndlessJob(Sender<()>);

    impl Job for EndlessJob {
        type State = ();
        type Output = ();

        fn run(self, (): &mut (), cancellation: &Cancellation) {
            self.0.send(()).unwrap();
            while !cancellation.is_cancelled() {
                thread::yield_now();
            }
        }
    }

    #[test]
    fn cancelling_a_running_job_stops_it_and_so_does_dropping_the_pool() {
        let (mut pool, (begin, begun)) = (Pool::new(1), mpsc::channel());
        pool.submit(1, EndlessJob(begin.clone())).unwrap();
        pool.submit(2, EndlessJob(begin)).unwrap();
        begun.recv().unwrap();
        pool.cancel(1);
        begun.recv().unwrap();
        drop(pool);
        assert!(begun.recv().is_err());
    }

    #[test]
    fn a_finished_job_can_be_cancelled() {
        let mut pool = Pool::new(1);
        submit(&mut pool, 1, || ());
        let _hold = occupy(&mut pool, 2);
        pool.cancel(1);
        assert_eq!(pool.take_finished(), None);
    }

    #[test]
    fn all_threads_work_at_once() {
        let mut pool = Pool::new(3);
        assert!(pool.threads.is_empty());
        let _holds = [1, 2, 3].map(|number| occupy(&mut pool, number));
        assert_eq!((pool.threads.len(), pool.shared.queue.lock().running.len()), (3, 3));
    }

    #[test]
    fn dropping_waits_for_the_running_job_and_runs_no_other() {
        let mut pool = Pool::new(1);
        let (hold, shared) = (occupy(&mut pool, 1), Arc::clone(&pool.shared));
        submit(&mut pool, 2, || ());
        thread::scope(|scope| {
            scope.spawn(move || drop(pool));
            while !shared.queue.lock().is_closed {
                thread::yield_now();
            }
            drop(hold);
        });
        assert_eq!(Arc::strong_count(&shared), 1);
        assert_eq!(shared.queue.lock().finished, BTreeMap::from([(1, Some(1))]));
    }
}
