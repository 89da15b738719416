//! Explanations and saves, from a script's request until its callback is ready to run.

use super::explanation::{Question, shortened};
use super::saving::StateFile;
use super::snapshot::Snapshot;
use crate::abi::{Cell, ScriptId, Value};
use crate::background::{Job, Pool};
use crate::cancellation::Cancellation;
use crate::memory::{MemoryBudget, Purpose};
use crate::script::{Callback, Handles, NativeError};

/// An explanation takes up to seconds, so more would only be answered when nobody asks any more.
const MAX_PENDING: usize = 64;
/// The owner of a save whose script has unloaded. No script has this address.
const NOBODY: ScriptId = ScriptId(0);

pub enum Inquiry {
    Explain(Box<Question>),
    Save(StateFile),
}

struct InquiryJob {
    inquiry: Inquiry,
    snapshot: Snapshot,
    budget: MemoryBudget,
}

impl Job for InquiryJob {
    type State = ();
    /// The explanation, or the line for the log that tells of a save.
    type Output = Result<String, NativeError>;

    fn run(self, (): &mut (), cancellation: &Cancellation) -> Self::Output {
        self.budget.check(Purpose::Running)?;
        let scene = self.snapshot.into_scene(cancellation)?;
        match self.inquiry {
            Inquiry::Explain(question) => question
                .answer(&scene, self.budget.trial_table_limit())
                .map_err(|error| NativeError::NoExplanation(format!("{error:#}"))),
            Inquiry::Save(file) => match file.write(&scene) {
                Ok(()) => Ok(format!("saved the state as {}", file.path.display())),
                Err(error) => Err(NativeError::NotSaved(file.path, format!("{error:#}"))),
            },
        }
    }
}

/// One call of a native.
pub struct Request {
    pub native: &'static str,
    pub callback: Option<Callback>,
}

struct Pending {
    request: Request,
    is_save: bool,
}

pub struct Finished {
    pub script: ScriptId,
    /// Its callback has the result first among its values.
    pub request: Request,
    pub error: Option<NativeError>,
}

/// A request's handle is its job number in the pool. Scripts are not told of it.
pub struct Inquiries {
    pending: Handles<Pending>,
    pool: Pool<InquiryJob>,
}

impl Inquiries {
    pub fn new() -> Self {
        Self { pending: Handles::new("explanations and saves", MAX_PENDING), pool: Pool::new(1) }
    }

    /// Call this before taking the snapshot, which may have to list every object.
    pub fn check_room(&self) -> Result<(), NativeError> {
        if self.pending.len() < MAX_PENDING { Ok(()) } else { Err(NativeError::TooManyInquiries(MAX_PENDING)) }
    }

    pub fn submit(
        &mut self,
        script: ScriptId,
        request: Request,
        (inquiry, snapshot): (Inquiry, Snapshot),
        budget: MemoryBudget,
    ) -> Result<(), NativeError> {
        let handle = self.pending.insert(script, Pending { request, is_save: matches!(inquiry, Inquiry::Save(_)) })?;
        self.pool.submit(handle, InquiryJob { inquiry, snapshot, budget }).map_err(|error| {
            self.pending.remove(handle);
            NativeError::NoWorkers(error.to_string())
        })
    }

    /// Cancels a script's explanations. Its saves go on without their callbacks, since a script may save as it unloads.
    pub fn remove_script(&mut self, script: ScriptId) {
        let own: Vec<Cell> = self.pending.iter().filter(|it| it.1 == script).map(|it| it.0).collect();
        for handle in own {
            match self.pending.get_mut(handle).filter(|pending| pending.is_save) {
                Some(pending) => {
                    pending.request.callback = None;
                    self.pending.hand_over(handle, NOBODY);
                }
                None => {
                    self.pending.remove(handle);
                    self.pool.cancel(handle);
                }
            }
        }
    }

    /// Takes the next result. A save is logged, and so is an explanation that has no callback.
    pub fn take_finished(&mut self) -> Option<Finished> {
        let (handle, result) = (self.pending.len() > 0).then(|| self.pool.take_finished())??;
        let (script, Pending { mut request, is_save }) = self.pending.remove_with_owner(handle)?;
        let result = result.unwrap_or(Err(NativeError::Fault));
        if let Ok(text) = &result
            && (is_save || request.callback.is_none())
        {
            text.lines().for_each(|line| log::info!("{line}"));
        }
        let value = match &result {
            _ if is_save => Value::Cell(result.is_ok().into()),
            Ok(text) => Value::text(&shortened(text.clone())),
            Err(error) => Value::text(&format!("The plugin gives no answer: {error}.")),
        };
        if let Some(callback) = &mut request.callback {
            callback.values.insert(0, value);
        }
        Some(Finished { script, request, error: result.err() })
    }
}
