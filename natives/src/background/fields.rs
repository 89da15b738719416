//! Chase fields: the targets that scripts set, the result that serves, and the update that is under way.

use std::collections::{BTreeMap, VecDeque};

use a3dnav::{Field, Overlay, Point, Profile, Scratch, Step};

use super::Callback;
use super::pool::{Job, Pool};
use crate::abi::{Cell, ScriptId};
use crate::handles::Handles;
use crate::mistake::Mistake;
use crate::scratch;

const MAX_FIELDS: usize = 256;

/// All that a search depends on, as it was at the request.
struct Order {
    overlay: Overlay,
    profile: Profile,
    range: f32,
    targets: BTreeMap<Cell, Point>,
}

/// A result, with the scripts' numbers for its targets.
struct Served {
    field: Field,
    ids: Vec<Cell>,
}

impl Job for Order {
    type Scratch = Scratch;
    type Output = Result<Served, Mistake>;

    fn run(self, scratch: &mut Scratch) -> Self::Output {
        let (ids, points): (Vec<_>, Vec<_>) = self.targets.into_iter().unzip();
        let field = scratch::lend(scratch, |it| Field::new(&self.overlay, &self.profile, &points, self.range, it))?;
        Ok(Served { field, ids })
    }
}

/// A search that is with the pool.
struct Update {
    field: Cell,
    callbacks: Vec<Cell>,
}

struct Chase {
    profile: Profile,
    range: f32,
    targets: BTreeMap<Cell, Point>,
    /// At first one with no targets.
    served: Served,
    /// Its number in the pool.
    update: Option<Cell>,
    /// The latest of the requests made since that update's, who made it, and the callbacks of them all.
    next: Option<(Order, ScriptId, Vec<Cell>)>,
}

/// The fields of all scripts. They have threads of their own, so that no walk waits behind a wide field.
pub struct Fields {
    chases: Handles<Chase>,
    updates: Handles<Update>,
    /// Each with its field.
    callbacks: Handles<(Cell, Callback)>,
    /// The callbacks whose results serve. Some may have gone with their scripts.
    ready: VecDeque<Cell>,
    pool: Pool<Order>,
}

impl Fields {
    pub fn new(workers: usize, queue: usize) -> Self {
        Self {
            chases: Handles::new("walk fields", MAX_FIELDS),
            updates: Handles::new("updates of walk fields", MAX_FIELDS),
            callbacks: Handles::new("callbacks of walk fields", queue),
            ready: VecDeque::new(),
            pool: Pool::new(workers),
        }
    }

    pub fn create(
        &mut self,
        owner: ScriptId,
        overlay: &Overlay,
        profile: Profile,
        range: f32,
    ) -> Result<Cell, Mistake> {
        let served = Served { field: Field::new(overlay, &profile, &[], range, &mut Scratch::new())?, ids: Vec::new() };
        self.chases.insert(owner, Chase { profile, range, targets: BTreeMap::new(), served, update: None, next: None })
    }

    pub fn exists(&self, handle: Cell) -> bool {
        self.chases.get(handle).is_some()
    }

    fn chase(&mut self, handle: Cell) -> Result<&mut Chase, Mistake> {
        self.chases.get_mut(handle).ok_or(Mistake::NoSuchField(handle))
    }

    pub fn destroy(&mut self, handle: Cell) -> Result<(), Mistake> {
        let chase = self.chases.remove(handle).ok_or(Mistake::NoSuchField(handle))?;
        self.abandon(chase);
        Ok(())
    }

    fn abandon(&mut self, Chase { update, next, .. }: Chase) {
        let update = update.inspect(|&number| self.pool.withdraw(number)).and_then(|it| self.updates.remove(it));
        let callbacks = update.map(|update| update.callbacks).into_iter().chain(next.map(|next| next.2));
        callbacks.flatten().for_each(|callback| _ = self.callbacks.remove(callback));
    }

    pub fn forget_script(&mut self, script: ScriptId) {
        let mut owned = Vec::new();
        self.chases.remove_owned_by(script, |_, chase| owned.push(chase));
        owned.into_iter().for_each(|chase| self.abandon(chase));
        self.callbacks.remove_owned_by(script, |_, _| ());
    }

    pub fn set_target(&mut self, handle: Cell, id: Cell, point: Point) -> Result<(), Mistake> {
        let targets = &mut self.chase(handle)?.targets;
        if targets.len() == Field::MAX_TARGETS && !targets.contains_key(&id) {
            return Err(Mistake::TooMany { things: "targets in one field", limit: Field::MAX_TARGETS });
        }
        targets.insert(id, point);
        Ok(())
    }

    /// Tells whether it was there.
    pub fn remove_target(&mut self, handle: Cell, id: Cell) -> Result<bool, Mistake> {
        Ok(self.chase(handle)?.targets.remove(&id).is_some())
    }

    pub fn update(
        &mut self,
        handle: Cell,
        overlay: &Overlay,
        script: ScriptId,
        callback: Option<Callback>,
    ) -> Result<(), Mistake> {
        let chase = self.chases.get_mut(handle).ok_or(Mistake::NoSuchField(handle))?;
        let callback = callback.map(|callback| self.callbacks.insert(script, (handle, callback))).transpose();
        let callback = callback.map_err(|_| Mistake::QueueFull(self.callbacks.limit()))?;
        let mut callbacks = chase.next.take().map_or(Vec::new(), |next| next.2);
        callbacks.extend(callback);
        let (profile, range, targets) = (chase.profile.clone(), chase.range, chase.targets.clone());
        chase.next = Some((Order { overlay: overlay.clone(), profile, range, targets }, script, callbacks));
        self.submit_next(handle)
    }

    /// Starts a field's next search, if it has one and none is under way.
    fn submit_next(&mut self, field: Cell) -> Result<(), Mistake> {
        let chase = self.chases.get_mut(field).ok_or(Mistake::NoSuchField(field))?;
        let Some((order, script, callbacks)) = chase.next.take_if(|_| chase.update.is_none()) else { return Ok(()) };
        let number = self.updates.insert(script, Update { field, callbacks })?;
        if let Err(error) = self.pool.submit(number, order) {
            let callbacks = self.updates.remove(number).into_iter().flat_map(|update| update.callbacks);
            callbacks.for_each(|callback| _ = self.callbacks.remove(callback));
            return Err(Mistake::NoWorkers(error.to_string()));
        }
        chase.update = Some(number);
        Ok(())
    }

    /// Puts one finished update to work, if there is one. Gives who asked for it, and how it went.
    pub(super) fn collect(&mut self) -> Option<(ScriptId, Result<(), Mistake>)> {
        let (number, output) = self.pool.take_finished()?;
        let (script, Update { field, callbacks }) = self.updates.remove_with_owner(number)?;
        self.ready.extend(callbacks);
        let chase = self.chases.get_mut(field)?;
        chase.update = None;
        // A search that panicked has been logged already, and the last result goes on serving.
        let result = output.map_or(Ok(()), |served| {
            chase.served = served?;
            let (asked, covered) = (chase.range, chase.served.field.range());
            if covered < asked { Err(Mistake::FieldTooWide { asked, covered }) } else { Ok(()) }
        });
        Some((script, self.submit_next(field).and(result)))
    }

    /// A callback whose result serves, with its script and its field.
    pub(super) fn next_ready(&mut self) -> Option<(ScriptId, Cell, Callback)> {
        loop {
            if let Some((script, (field, callback))) = self.callbacks.remove_with_owner(self.ready.pop_front()?)
                && self.exists(field)
            {
                return Some((script, field, callback));
            }
        }
    }

    /// How many searches are with the pool.
    pub fn updates(&self) -> usize {
        self.updates.len()
    }

    /// A walker's step, with the script's number for its target.
    pub fn step(
        &mut self,
        handle: Cell,
        from: Point,
        stride: f32,
        scratch: &mut Scratch,
    ) -> Result<Option<(Step, Cell)>, Mistake> {
        let Served { field, ids } = &self.chase(handle)?.served;
        Ok(field.step(from, stride, scratch)?.map(|step| (step, ids[step.target])))
    }
}
