//! Work on other threads: a thread pool, and the path searches and chase fields that run on pools.
//!
//! Nothing here calls a script. Results wait until the server's thread takes them.

mod config;
mod fields;
mod pool;
mod searches;

pub use config::WorkerConfig;
pub use fields::Fields;
pub use pool::{Job, Pool};
pub use searches::{FinishedSearch, SearchJob, Searches};
