//! Work on other threads: a thread pool, and the path searches, chase fields and preparation of search tables that run
//! on pools.
//!
//! Nothing here calls a script. Results wait until the server's thread takes them.

mod allowance;
mod config;
mod fields;
mod pool;
mod preparer;
mod searches;
mod warm_set;

pub use config::WorkerConfig;
pub use fields::Fields;
pub use pool::{Job, Pool};
pub use preparer::Preparer;
pub use searches::{FinishedSearch, SearchJob, Searches};
