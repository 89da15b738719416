//! Searches on other threads, from a script's request to the callback that answers it.

mod callback;
mod fields;
mod pool;

use std::time::{Duration, Instant};

use a3dnav::{Overlay, PathStatus, Point, Scratch};
use parking_lot::Mutex;

pub use self::callback::{Callback, FormatProblem};
use self::fields::Fields;
pub use self::pool::{Job, Pool};
use crate::abi::{self, CallFailure, Cell, ScriptId, Value};
use crate::handles::{Handles, INVALID_HANDLE};
use crate::mistake::Mistake;
use crate::navigator::Walker;
use crate::plugin::Plugin;
use crate::route::{NO_STATUS, Route, status_code};
use crate::scratch;
use crate::settings::Settings;

/// A tick runs at most this many callbacks,
const CALLBACKS_PER_TICK: usize = 32;
/// and starts no more once they have taken this long. A server ticks every 5 ms.
const TIME_PER_TICK: Duration = Duration::from_millis(1);
/// The natives that the log blames for what goes wrong after they have returned.
const FIND_WALK: &str = "A3D_FindWalkAsync";
const UPDATE_FIELD: &str = "A3D_UpdateWalkField";

/// All that a search depends on, as it was at the request.
pub struct Request {
    pub overlay: Overlay,
    pub walker: Walker,
    pub ends: (Point, Point),
}

impl Job for Request {
    type Scratch = Scratch;
    type Output = Result<(Option<Route>, PathStatus), Mistake>;

    fn run(self, scratch: &mut Scratch) -> Self::Output {
        scratch::lend(scratch, |scratch| {
            let mut query = self.overlay.query(&self.walker.profile(), scratch)?;
            let path = query.path(self.ends.0, self.ends.1)?;
            Ok((Route::of_path(path, self.walker), path.status))
        })
    }
}

/// The searches whose callbacks have yet to run. A search's handle is its number in the pool.
pub struct Searches {
    callbacks: Handles<Callback>,
    pool: Pool<Request>,
    pub fields: Fields,
}

impl Searches {
    pub fn new(settings: &Settings) -> Self {
        let workers = settings.number("3dandreas.navmesh_workers", 1..=32, 2);
        let queue = settings.number("3dandreas.navmesh_queue", 1..=100_000, 2000);
        Self {
            callbacks: Handles::new("searches", queue),
            pool: Pool::new(workers),
            fields: Fields::new(workers, queue),
        }
    }

    pub fn submit(&mut self, owner: ScriptId, request: Request, callback: Callback) -> Result<Cell, Mistake> {
        let handle = self.callbacks.insert(owner, callback).map_err(|_| Mistake::QueueFull(self.callbacks.limit()))?;
        if let Err(error) = self.pool.submit(handle, request) {
            self.callbacks.remove(handle);
            return Err(Mistake::NoWorkers(error.to_string()));
        }
        Ok(handle)
    }

    /// How many walks and updates of fields have not been answered.
    pub fn pending(&self) -> usize {
        self.callbacks.len() + self.fields.updates()
    }

    pub fn is_pending(&self, handle: Cell) -> bool {
        self.callbacks.get(handle).is_some()
    }

    pub fn cancel(&mut self, handle: Cell) -> Result<(), Mistake> {
        self.callbacks.remove(handle).ok_or(Mistake::NoSuchSearch(handle))?;
        self.pool.withdraw(handle);
        Ok(())
    }

    pub fn cancel_owned_by(&mut self, script: ScriptId) {
        self.callbacks.remove_owned_by(script, |handle, _| self.pool.withdraw(handle));
        self.fields.forget_script(script);
    }
}

/// A callback that is ready to run, with the result first among its values.
struct Delivery {
    native: &'static str,
    script: ScriptId,
    callback: Callback,
    route: Cell,
}

/// Puts finished fields to work, and runs one tick's share of callbacks.
///
/// They call natives, so the lock is not held while one runs. And they may cancel any search or unload any script, so
/// each result is taken only when its turn has come.
pub fn deliver(plugin: &Mutex<Option<Plugin>>) {
    let start = Instant::now();
    if let Some(plugin) = plugin.lock().as_mut() {
        plugin.timed(|plugin| {
            while start.elapsed() < TIME_PER_TICK / 2
                && let Some((script, result)) = plugin.searches.fields.collect()
            {
                _ = result.inspect_err(|mistake| plugin.script(script).mistakes.report(UPDATE_FIELD, mistake));
            }
        });
    }
    for _ in 0..CALLBACKS_PER_TICK {
        let Some(delivery) = plugin.lock().as_mut().and_then(|plugin| plugin.timed(next_delivery)) else { return };
        if let Err(failure) = abi::call_public(delivery.script, &delivery.callback.public, &delivery.callback.values)
            && let Some(plugin) = plugin.lock().as_mut()
        {
            report(plugin, delivery, failure);
        }
        if start.elapsed() >= TIME_PER_TICK {
            return;
        }
    }
}

fn next_delivery(plugin: &mut Plugin) -> Option<Delivery> {
    if let Some((script, field, mut callback)) = plugin.searches.fields.next_ready() {
        callback.values.insert(0, Value::Cell(field));
        return Some(Delivery { native: UPDATE_FIELD, script, callback, route: INVALID_HANDLE });
    }

    if let Some((native, script, callback)) = plugin.mapping.next_answered() {
        return Some(Delivery { native, script, callback, route: INVALID_HANDLE });
    }

    let (handle, output) = plugin.searches.pool.take_finished()?;
    let (script, mut callback) = plugin.searches.callbacks.remove_with_owner(handle)?;
    // A search that panicked has been logged already.
    let result = output.map_or(Ok([INVALID_HANDLE, NO_STATUS]), |found| {
        let (route, status) = found?;
        Ok([route.map_or(Ok(INVALID_HANDLE), |route| plugin.routes.insert(script, route))?, status_code(status)])
    });
    let result @ [route, _] = result.unwrap_or_else(|mistake| {
        plugin.script(script).mistakes.report(FIND_WALK, &mistake);
        [INVALID_HANDLE, NO_STATUS]
    });
    callback.values.splice(..0, result.map(Value::Cell));
    Some(Delivery { native: FIND_WALK, script, callback, route })
}

fn report(plugin: &mut Plugin, Delivery { native, script, callback, route }: Delivery, failure: CallFailure) {
    // A script that was never given the route cannot destroy it.
    if !matches!(failure, CallFailure::Stopped(_)) {
        _ = plugin.routes.remove(route);
    }
    let public = callback.public.to_string_lossy().into_owned();
    plugin.script(script).mistakes.report(native, &Mistake::Callback(public, failure));
}
