//! A gamemode and a filterscript that call natives at random, and the callbacks that they await.

use std::collections::BTreeMap;
use std::thread;
use std::time::Duration;

use fastrand::Rng;

use super::arguments::{Caller, Held, pick};
use super::mix::{most_held, weight};
use super::places::Places;
use crate::include::{Declaration, HANDLE_TAGS};
use crate::mock::process::{heap_in_use, is_at_rest};
use crate::mock::{Call, Server, wait_until};

const CALLS_IN_A_TICK: u32 = 50;
const SITES_IN_A_ROUND: usize = 6;
/// One call in `HOSTILE` has a hostile argument.
const HOSTILE: u32 = 8;
/// One call in `FAR` has its goal at another site.
const FAR: u32 = 200;
/// One call in `RELOAD` is followed by the reloading of a script.
const RELOAD: u32 = 20_000;
const QUEUE: i32 = 3;
const ROUTES: i32 = 4;
const TABLES: i32 = 7;

/// A callback that is to come.
struct PendingCallback {
    caller: usize,
    native: &'static str,
    /// The search or field whose cancellation or destruction also cancels the callback.
    handle: Option<(&'static str, i32)>,
}

pub struct Driver<'a> {
    server: &'a Server,
    places: &'a Places,
    rng: Rng,
    natives: &'a [Declaration],
    /// The index of each native, as often as its weight.
    weighted_natives: Vec<usize>,
    callers: [Caller<'a>; 2],
    sites: [usize; SITES_IN_A_ROUND],
    held: Held,
    /// By ticket, which is the number of the call.
    pending: BTreeMap<i32, PendingCallback>,
    calls: i32,
    hostile_calls: u32,
    reloads: u32,
    tiles_baked: i32,
    /// By native: the calls that did not fail, and the callbacks that reported success.
    successes: BTreeMap<&'static str, [u32; 2]>,
}

impl<'a> Driver<'a> {
    pub fn new(server: &'a Server, natives: &'a [Declaration], places: &'a Places, rng: Rng) -> Self {
        Self {
            server,
            places,
            rng,
            natives,
            weighted_natives: natives
                .iter()
                .enumerate()
                .flat_map(|(index, native)| vec![index; weight(native)])
                .collect(),
            callers: [(); 2].map(|()| Caller::new(server)),
            sites: [0; SITES_IN_A_ROUND],
            held: HANDLE_TAGS.iter().map(|&tag| (tag, Default::default())).collect(),
            pending: BTreeMap::new(),
            calls: 0,
            hostile_calls: 0,
            reloads: 0,
            tiles_baked: 0,
            successes: natives.iter().map(|native| (native.name, [0; 2])).collect(),
        }
    }

    /// Makes at least `calls` calls. Every native is called, however low its weight.
    pub fn run_round(&mut self, calls: u32) {
        self.sites = self.sites.map(|_| self.rng.u32(..self.places.sites.len() as u32) as usize);
        for number in 0..calls {
            self.call_any();
            if self.rng.u32(..RELOAD) == 0 {
                let caller = usize::from(self.rng.bool());
                self.reload(caller);
            }
            if number % CALLS_IN_A_TICK == 0 {
                self.tick();
            }
            if [calls / 3, 2 * calls / 3, calls - 1].contains(&number) {
                (0..self.natives.len()).for_each(|native| self.call(native));
            }
            if number == 2 * calls / 3 {
                self.await_callbacks();
            }
        }
    }

    /// Reloads both scripts, even with callbacks pending, and waits for the rebake that follows.
    pub fn reload_both(&mut self) {
        // As `a3dnav_objects.inc` does at the end of a gamemode, since some objects outlive their scripts.
        self.callers[0].script.call("A3D_UntrackWalkObjects", &[&i32::MIN, &i32::MAX, &1]);
        (0..self.callers.len()).for_each(|caller| self.reload(caller));
        self.held.values_mut().for_each(|handles| handles.clear());
        self.call_and_await("A3D_RebakeWalkMesh", &[]);
        // The objects' obstacles go a few at a tick.
        (0..20).for_each(|_| self.server.tick());
        let counts =
            [QUEUE, ROUTES].map(|statistic| self.callers[0].script.call("A3D_GetWalkStatistic", &[&statistic]));
        assert_eq!(counts, [0, 0]);
    }

    pub fn load_afresh(&self) {
        self.call_and_await("A3D_LoadWalkMesh", &[self.callers[0].files[0]]);
        // The old mesh is freed before the next job starts.
        self.call_and_await("A3D_RebakeWalkMesh", &[]);
    }

    /// The bytes of heap once the workers have run out of work, less the search tables. The plugin prepares tables for
    /// the profiles of late by the clock, so their size depends on the machine's speed; they have a limit of their own.
    pub fn resting_heap(&self) -> usize {
        // The server's thread frees its scratch after a tick that has taken long.
        thread::sleep(Duration::from_millis(25));
        self.server.tick();
        wait_until(is_at_rest);
        let table_kilobytes = self.callers[0].script.call("A3D_GetWalkStatistic", &[&TABLES]);
        heap_in_use().saturating_sub(1024 * table_kilobytes as usize)
    }

    pub fn report(&self) {
        let count = |name| self.successes[name][1];
        let [searches, rebakes, loads] = ["A3D_FindWalkAsync", "A3D_RebakeWalkMesh", "A3D_LoadWalkMesh"].map(count);
        println!("{} calls, {} of them hostile; {} reloads of a script", self.calls, self.hostile_calls, self.reloads);
        println!("{searches} background routes, {rebakes} rebakes, {loads} loads; {} tiles baked", self.tiles_baked);
    }

    /// Guards against a run in which the plugin merely refused the calls.
    pub fn assert_everything_has_happened(&self, has_paths: bool) {
        assert!(self.tiles_baked > 0, "nothing has been baked; is the mesh from that world, and from this navbuild?");
        for native in self.natives.iter().filter(|native| has_paths || native.name != "A3D_GetNearestPathPoint") {
            let [calls, callbacks] = self.successes[native.name];
            assert!(calls > 0, "{} has never succeeded", native.name);
            assert!(callbacks > 0 || !native.has_callback(), "{} has never called back with a result", native.name);
        }
    }

    /// A rebake or a load, which must succeed.
    fn call_and_await(&self, native: &str, arguments: &[i32]) {
        let caller = &self.callers[0];
        assert_eq!(caller.script.call(native, &[&arguments.to_vec(), &caller.callback(0)]), 1);
        self.server.run_callbacks(1, |call| assert!(matches!(call.arguments[..], [1, _, 0]), "{native}: {call:?}"));
        self.read_log();
    }

    fn reload(&mut self, caller: usize) {
        self.pending.retain(|_, callback| callback.caller != caller);
        self.callers[caller].script.announce("AmxUnload");
        // The script's fields are destroyed, which cancels the callbacks that the other script awaits from them.
        let other = &self.callers[1 - caller].script;
        self.pending.retain(|_, callback| match callback.handle {
            Some(("WalkField", field)) => other.call("A3D_IsValidWalkField", &[&field]) == 1,
            _ => true,
        });
        self.callers[caller].script.announce("AmxLoad");
        self.reloads += 1;
    }

    fn call_any(&mut self) {
        let native = pick(&mut self.rng, &self.weighted_natives);
        self.call(native);
    }

    fn call(&mut self, native: usize) {
        self.calls += 1;
        let (native, ticket, rng) = (&self.natives[native], self.calls, &mut self.rng);
        let (index, mut spots) = (usize::from(rng.bool()), self.places.sites[pick(rng, &self.sites)]);
        spots[0] = pick(rng, &spots);
        let goals = if rng.u32(..FAR) == 0 { self.places.sites[pick(rng, &self.sites)] } else { spots };
        spots[1] = pick(rng, &goals);

        let caller = &self.callers[index];
        let mut arguments = caller.good(native, &spots, &self.held, ticket, rng);
        if rng.u32(..HOSTILE) == 0 {
            arguments.spoil(native, rng);
            self.hostile_calls += 1;
        }
        let result = caller.script.call_claiming(native.name, &arguments.cells, arguments.bytes);
        if result == native.failure() {
            return;
        }
        assert!(caller.are_outputs_finite(native), "{} has given no number for {:?}", native.name, arguments.cells);
        self.successes.get_mut(native.name).unwrap()[0] += 1;

        let first_tag = native.parameters.first().and_then(|parameter| parameter.split(':').next());
        let subject = first_tag.filter(|tag| HANDLE_TAGS.contains(tag)).map(|tag| (tag, arguments.cells[0]));
        if native.has_callback() {
            let handle = subject.or((native.tag == "WalkSearch").then_some((native.tag, result)));
            self.pending.insert(ticket, PendingCallback { caller: index, native: native.name, handle });
        }
        match subject {
            Some(ended) if native.name.contains("Destroy") || native.name.contains("Cancel") => self.forget(ended),
            _ if HANDLE_TAGS.contains(&native.tag) && !native.name.contains("Get") => self.hold(native.tag, result),
            _ => (),
        }
    }

    fn hold(&mut self, tag: &'static str, handle: i32) {
        let handles = self.held.get_mut(tag).unwrap();
        handles.push_back(handle);
        if handles.len() > most_held(tag) {
            let oldest = handles.pop_front().unwrap();
            // A search ends by itself.
            if tag != "WalkSearch" {
                self.callers[0].script.call(&format!("A3D_Destroy{tag}"), &[&oldest]);
                self.forget((tag, oldest));
            }
        }
    }

    fn forget(&mut self, ended @ (tag, handle): (&'static str, i32)) {
        self.held.get_mut(tag).unwrap().retain(|&held| held != handle);
        if ["WalkSearch", "WalkField"].contains(&tag) {
            self.pending.retain(|_, callback| callback.handle != Some(ended));
        }
    }

    fn tick(&mut self) {
        let free = self.callers.each_ref().map(|caller| caller.script.free_memory());
        self.server.tick_running(|call| self.answer(call));
        assert_eq!(self.callers.each_ref().map(|caller| caller.script.free_memory()), free);
        self.read_log();
    }

    fn answer(&mut self, call: &mut Call) {
        let callback = self.pending.remove(call.arguments.last().unwrap());
        let callback = callback.unwrap_or_else(|| panic!("nobody awaits {call:?}"));
        assert!(call.is_to(&self.callers[callback.caller].script));
        if let Some(search @ ("WalkSearch", _)) = callback.handle {
            self.forget(search);
        }
        if call.arguments[0] > 0 {
            self.successes.get_mut(callback.native).unwrap()[1] += 1;
            match callback.native {
                "A3D_FindWalkAsync" => self.hold("Route", call.arguments[0]),
                "A3D_RebakeWalkMesh" | "A3D_LoadWalkMesh" => self.tiles_baked += call.arguments[1],
                _ => (),
            }
        }
        self.call_any();
        call.error = if self.rng.u32(..HOSTILE) == 0 { 4 } else { 0 };
    }

    fn await_callbacks(&mut self) {
        wait_until(|| {
            self.tick();
            self.pending.is_empty()
        });
    }

    fn read_log(&self) {
        let faults: Vec<_> = self.server.log().into_iter().skip_while(|line| !line.contains("a fault")).collect();
        assert!(faults.is_empty(), "after {} calls: {faults:#?}", self.calls);
    }
}
