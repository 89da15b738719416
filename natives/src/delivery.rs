//! Passes the results of background work to scripts' callbacks, within a time budget for each tick.

use std::time::{Duration, Instant};

use crate::abi::{self, CallError, Cell, ScriptId};
use crate::background::FinishedSearch;
use crate::diagnosis::{Finished, Request};
use crate::navigation::{NO_STATUS, status_code};
use crate::plugin::{PLUGIN, Plugin};
use crate::script::{Callback, INVALID_HANDLE, NativeError};

const MAX_CALLBACKS_PER_TICK: usize = 32;
/// A tick starts no further callback once delivery has taken this long. A server ticks every 5 ms.
const TIME_PER_TICK: Duration = Duration::from_millis(1);
// An error in background work is logged under the name of the native that started the work.
const FIND_WALK: &str = "A3D_FindWalkAsync";
const UPDATE_FIELD: &str = "A3D_UpdateWalkField";

/// A callback that is ready to run, with the result first among its values.
struct Delivery {
    /// The native that was given the callback.
    native: &'static str,
    script: ScriptId,
    callback: Callback,
    /// The handle of the route that the callback receives, if any.
    route: Option<Cell>,
}

/// Applies finished updates of chase fields, and runs one tick's share of the callbacks.
///
/// A callback may call natives, so the plugin is unlocked while it runs. It may also cancel any search or unload any
/// script, so each result is taken only just before its callback runs.
pub fn deliver_results() {
    let start = Instant::now();
    if let Some(plugin) = PLUGIN.lock().as_mut() {
        plugin.timed(|plugin| apply_field_updates(plugin, start));
    }
    for _ in 0..MAX_CALLBACKS_PER_TICK {
        let Some(delivery) = PLUGIN.lock().as_mut().and_then(|plugin| plugin.timed(next_delivery)) else { return };
        if let Err(error) = abi::call_public(delivery.script, &delivery.callback.public, &delivery.callback.values)
            && let Some(plugin) = PLUGIN.lock().as_mut()
        {
            report_failed_call(plugin, delivery, error);
        }
        if start.elapsed() >= TIME_PER_TICK {
            return;
        }
    }
}

/// Stops after half of the tick's time, which leaves the other half for callbacks.
fn apply_field_updates(plugin: &mut Plugin, start: Instant) {
    while start.elapsed() < TIME_PER_TICK / 2
        && let Some((script, result)) = plugin.fields.apply_finished_update()
    {
        if let Err(error) = result {
            plugin.report(script, UPDATE_FIELD, &error);
        }
    }
}

/// Takes the next callback: those of chase fields first, then of rebakes, of explanations and saves, and of path searches.
fn next_delivery(plugin: &mut Plugin) -> Option<Delivery> {
    if let Some((script, callback)) = plugin.fields.take_ready_callback() {
        return Some(Delivery { native: UPDATE_FIELD, script, callback, route: None });
    }
    if let Some((native, script, callback)) = plugin.mapping.requests.take_ready_callback() {
        return Some(Delivery { native, script, callback, route: None });
    }
    while let Some(Finished { script, request: Request { native, callback }, error }) = plugin.inquiries.take_finished()
    {
        error.inspect(|error| plugin.report(script, native, error));
        if let Some(callback) = callback {
            return Some(Delivery { native, script, callback, route: None });
        }
    }
    plugin.searches.take_finished().map(|search| search_delivery(plugin, search))
}

/// Stores a search's route for its script. After an error or a panic, the callback gets no route and `A3D_WALK_NONE`.
fn search_delivery(plugin: &mut Plugin, FinishedSearch { script, mut callback, result }: FinishedSearch) -> Delivery {
    let stored = result.map_or(Ok((None, NO_STATUS)), |result| {
        let (route, status) = result?;
        Ok((route.map(|route| plugin.routes.insert(script, route)).transpose()?, status_code(status)))
    });
    let (route, status) = stored.unwrap_or_else(|error| {
        plugin.report(script, FIND_WALK, &error);
        (None, NO_STATUS)
    });
    callback.prepend_result(&[route.unwrap_or(INVALID_HANDLE), status]);
    Delivery { native: FIND_WALK, script, callback, route }
}

fn report_failed_call(plugin: &mut Plugin, Delivery { native, script, callback, route }: Delivery, error: CallError) {
    // If the public never started, the script does not know the route's handle and could never destroy the route.
    if let Some(route) = route
        && !matches!(error, CallError::Stopped(_))
    {
        _ = plugin.routes.remove(route);
    }
    let public = callback.public.to_string_lossy().into_owned();
    plugin.report(script, native, &NativeError::Callback(public, error));
}
