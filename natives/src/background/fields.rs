//! Chase fields: the targets that scripts set, the result that steps are read from, and the updates that replace it.
//!
//! A field has at most one update in the pool. Requests made meanwhile are merged into one further update.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::sync::Arc;

use a3dnav::{Field, Overlay, Point, Profile, Scratch, Step};

use super::config::WorkerConfig;
use super::pool::{Job, Pool};
use crate::abi::{Cell, ScriptId};
use crate::cancellation::Cancellation;
use crate::disposal::Disposal;
use crate::memory::{MemoryBudget, Purpose};
use crate::navigation::scratch;
use crate::script::{Callback, Handles, NativeError};

const MAX_FIELDS: usize = 256;

/// The inputs of one update. They are snapshots, so edits after the request do not affect the result.
struct FieldJob {
    overlay: Overlay,
    profile: Profile,
    range: f32,
    targets: BTreeMap<Cell, Point>,
    budget: MemoryBudget,
    purpose: Purpose,
}

struct FieldResult {
    /// The crowd shares it.
    field: Arc<Field>,
    /// The script's id for each of the field's targets, by the target's index.
    target_ids: Vec<Cell>,
}

impl Job for FieldJob {
    type State = Scratch;
    type Output = Result<FieldResult, NativeError>;
    const IS_STATE_SCRATCH: bool = true;

    fn run(self, scratch: &mut Scratch, cancellation: &Cancellation) -> Self::Output {
        let (target_ids, points): (Vec<_>, Vec<_>) = self.targets.into_iter().unzip();
        let mut room = Ok(());
        let proceed = || {
            room = self.budget.check(self.purpose);
            room.is_ok() && !cancellation.is_cancelled()
        };
        let field = scratch::run_search(scratch, |scratch| {
            Field::new_while(&self.overlay, &self.profile, &points, self.range, scratch, proceed)
        })?;
        room?;
        Ok(FieldResult { field: Arc::new(field.ok_or(NativeError::Cancelled)?), target_ids })
    }
}

/// An update that is in the pool.
struct SubmittedUpdate {
    field: Cell,
    /// Handles in [`Fields::callbacks`].
    callbacks: Vec<Cell>,
}

/// The merged requests that wait for a field's submitted update to end.
struct DeferredUpdate {
    /// The job of the latest request.
    job: FieldJob,
    /// The script that made the latest request.
    script: ScriptId,
    /// The callbacks of all the merged requests, as handles in [`Fields::callbacks`].
    callbacks: Vec<Cell>,
}

/// What a script's `WalkField` handle refers to.
struct FieldState {
    profile: Profile,
    range: f32,
    /// The targets for the next update, by the script's ids.
    targets: BTreeMap<Cell, Point>,
    /// The result of the last update. Before the first update it has no targets.
    result: FieldResult,
    /// Whether an update has given a result.
    is_updated: bool,
    /// The job number of the update that is in the pool.
    submitted: Option<Cell>,
    deferred: Option<DeferredUpdate>,
}

impl FieldState {
    fn purpose(&self) -> Purpose {
        if self.result.target_ids.is_empty() { Purpose::NewField } else { Purpose::FieldUpdate }
    }
}

/// The fields of all scripts. They have their own pool, so that no path search waits behind a large field.
pub struct Fields {
    fields: Handles<FieldState>,
    /// By job number.
    submitted: Handles<SubmittedUpdate>,
    /// The pending callbacks, each with the handle of its field.
    callbacks: Handles<(Cell, Callback)>,
    /// The handles of the callbacks whose updates have ended. A handle is stale if its script has unloaded.
    ready: VecDeque<Cell>,
    pool: Pool<FieldJob>,
    /// Frees old results, each of which may be the last to hold a large overlay.
    disposal: Disposal,
}

impl Fields {
    pub fn new(config: WorkerConfig) -> Self {
        Self {
            fields: Handles::new("walk fields", MAX_FIELDS),
            submitted: Handles::new("updates of walk fields", MAX_FIELDS),
            callbacks: Handles::new("callbacks of walk fields", config.queue_size),
            ready: VecDeque::new(),
            pool: Pool::new(config.threads),
            disposal: Disposal::default(),
        }
    }

    pub fn create(
        &mut self,
        owner: ScriptId,
        overlay: &Overlay,
        profile: Profile,
        range: f32,
        budget: &MemoryBudget,
    ) -> Result<Cell, NativeError> {
        budget.check(Purpose::NewField)?;
        let field = Field::new(overlay, &profile, &[], range, &mut Scratch::new())?;
        let result = FieldResult { field: Arc::new(field), target_ids: Vec::new() };
        let state = FieldState {
            profile,
            range,
            targets: BTreeMap::new(),
            result,
            is_updated: false,
            submitted: None,
            deferred: None,
        };
        self.fields.insert(owner, state)
    }

    pub fn exists(&self, handle: Cell) -> bool {
        self.fields.get(handle).is_some()
    }

    /// The result of a field's last update, with the script's ids for its targets. `None` before the first has ended.
    pub fn last_update(&self, handle: Cell) -> Option<(&Arc<Field>, &[Cell])> {
        let FieldResult { field, target_ids } = &self.fields.get(handle).filter(|state| state.is_updated)?.result;
        Some((field, target_ids))
    }

    fn state(&mut self, handle: Cell) -> Result<&mut FieldState, NativeError> {
        self.fields.get_mut(handle).ok_or(NativeError::NoSuchField(handle))
    }

    pub fn destroy(&mut self, handle: Cell) -> Result<(), NativeError> {
        let state = self.fields.remove(handle).ok_or(NativeError::NoSuchField(handle))?;
        self.cancel_updates(state);
        Ok(())
    }

    /// Cancels the updates of a field that has been removed, and drops their callbacks.
    fn cancel_updates(&mut self, FieldState { result, submitted, deferred, .. }: FieldState) {
        self.disposal.discard(result);
        let submitted = submitted.inspect(|&job| self.pool.cancel(job)).and_then(|job| self.submitted.remove(job));
        let callbacks = [submitted.map(|update| update.callbacks), deferred.map(|update| update.callbacks)];
        callbacks.into_iter().flatten().flatten().for_each(|callback| _ = self.callbacks.remove(callback));
    }

    /// Destroys a script's fields, and drops its callbacks for the fields of other scripts.
    pub fn remove_script(&mut self, script: ScriptId) {
        let mut owned = Vec::new();
        self.fields.remove_owned_by(script, |_, state| owned.push(state));
        owned.into_iter().for_each(|state| self.cancel_updates(state));
        self.callbacks.remove_owned_by(script, |_, _| ());
    }

    pub fn set_target(&mut self, handle: Cell, id: Cell, point: Point) -> Result<(), NativeError> {
        let targets = &mut self.state(handle)?.targets;
        if targets.len() == Field::MAX_TARGETS && !targets.contains_key(&id) {
            return Err(NativeError::TooMany { things: "targets in one field", limit: Field::MAX_TARGETS });
        }
        targets.insert(id, point);
        Ok(())
    }

    /// Returns whether the field had that target.
    pub fn remove_target(&mut self, handle: Cell, id: Cell) -> Result<bool, NativeError> {
        Ok(self.state(handle)?.targets.remove(&id).is_some())
    }

    /// Requests an update with the field's present targets. It starts at once, unless an update is already in the pool.
    pub fn update(
        &mut self,
        handle: Cell,
        overlay: &Overlay,
        script: ScriptId,
        callback: Option<Callback>,
        budget: MemoryBudget,
    ) -> Result<(), NativeError> {
        let state = self.fields.get_mut(handle).ok_or(NativeError::NoSuchField(handle))?;
        // An update with no targets frees the field's memory, so it is never refused.
        if !state.targets.is_empty() {
            budget.check(state.purpose())?;
        }
        let callback = callback.map(|callback| self.callbacks.insert(script, (handle, callback))).transpose();
        let callback = callback.map_err(|_| NativeError::QueueFull(self.callbacks.limit()))?;
        let mut callbacks = state.deferred.take().map_or(Vec::new(), |update| update.callbacks);
        callbacks.extend(callback);
        let (profile, range, targets) = (state.profile.clone(), state.range, state.targets.clone());
        let job = FieldJob { overlay: overlay.clone(), profile, range, targets, budget, purpose: state.purpose() };
        state.deferred = Some(DeferredUpdate { job, script, callbacks });
        self.submit_deferred(handle)
    }

    /// Submits a field's deferred update, if it has one and has none in the pool.
    fn submit_deferred(&mut self, field: Cell) -> Result<(), NativeError> {
        let state = self.fields.get_mut(field).ok_or(NativeError::NoSuchField(field))?;
        let Some(DeferredUpdate { job, script, callbacks }) = state.deferred.take_if(|_| state.submitted.is_none())
        else {
            return Ok(());
        };
        let number = self.submitted.insert(script, SubmittedUpdate { field, callbacks })?;
        if let Err(error) = self.pool.submit(number, job) {
            let callbacks = self.submitted.remove(number).into_iter().flat_map(|update| update.callbacks);
            callbacks.for_each(|callback| _ = self.callbacks.remove(callback));
            return Err(NativeError::NoWorkers(error.to_string()));
        }
        state.submitted = Some(number);
        Ok(())
    }

    /// Stores the result of one finished update in its field, and submits that field's deferred update.
    ///
    /// Returns the script that requested the finished update, with any error to log. `None` if no update has finished.
    pub fn apply_finished_update(&mut self) -> Option<(ScriptId, Result<(), NativeError>)> {
        let (number, output) = self.pool.take_finished()?;
        let (script, SubmittedUpdate { field, callbacks }) = self.submitted.remove_with_owner(number)?;
        self.ready.extend(callbacks);
        let state = self.fields.get_mut(field)?;
        state.submitted = None;
        // A job that panicked has no output. The panic has been logged, and the field keeps its previous result.
        let outcome = output.map_or(Ok(()), |result| {
            self.disposal.discard(mem::replace(&mut state.result, result?));
            state.is_updated = true;
            let (asked, covered) = (state.range, state.result.field.range());
            if covered < asked { Err(NativeError::FieldRangeReduced { asked, covered }) } else { Ok(()) }
        });
        Some((script, self.submit_deferred(field).and(outcome)))
    }

    /// Removes a callback whose update has been applied, and returns it with its script. Its first value is the field.
    pub fn take_ready_callback(&mut self) -> Option<(ScriptId, Callback)> {
        loop {
            if let Some((script, (field, mut callback))) = self.callbacks.remove_with_owner(self.ready.pop_front()?)
                && self.exists(field)
            {
                callback.prepend_result(&[field]);
                return Some((script, callback));
            }
        }
    }

    /// The count of updates in the pool. Deferred updates are not counted.
    pub fn pending_count(&self) -> usize {
        self.submitted.len()
    }

    /// Returns a walker's next step, with the script's id for the target that the step leads to.
    pub fn step(
        &mut self,
        handle: Cell,
        from: Point,
        stride: f32,
        closes_in: bool,
        scratch: &mut Scratch,
    ) -> Result<Option<(Step, Cell)>, NativeError> {
        let FieldResult { field, target_ids } = &self.state(handle)?.result;
        let step = if closes_in { field.step_closer(from, stride, scratch) } else { field.step(from, stride, scratch) };
        Ok(step?.map(|step| (step, target_ids[step.target])))
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::{Area, Baker, Model, World};

    use super::*;

    #[test]
    fn a_cancelled_update_builds_no_field() {
        let (mut floor, mut world) = (Model::new(), World::new());
        floor.add_box([0.0; 3].into(), [9.0, 9.0, 1.0].into(), Area::DEFAULT);
        world.add(floor).unwrap();
        let overlay = Overlay::new(Baker::new(&world, &Default::default()).threads(1).run().unwrap());
        let run = |cancellation: &Cancellation| {
            let (overlay, profile, targets) = (overlay.clone(), Profile::default(), [(0, [1.0; 3].into())].into());
            let (budget, purpose) = (MemoryBudget::new(512), Purpose::NewField);
            let job = FieldJob { overlay, profile, range: 100.0, targets, budget, purpose };
            job.run(&mut Scratch::new(), cancellation).err()
        };
        let cancellation = Cancellation::default();
        assert_eq!(run(&cancellation), None);
        cancellation.cancel();
        assert_eq!(run(&cancellation), Some(NativeError::Cancelled));
    }
}
