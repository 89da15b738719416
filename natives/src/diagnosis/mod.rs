//! Explanations of walks and orders, and saved states. Both are made on a thread of their own, from a [`Snapshot`].

mod explanation;
mod order;
mod queue;
mod saving;
mod snapshot;

pub use explanation::Question;
pub use order::question_about;
pub use queue::{Finished, Inquiries, Inquiry, Request};
pub use saving::StateFile;
pub use snapshot::Snapshot;
