//! A gamemode and a filterscript that call natives at random, and what they are owed.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::arguments::{Caller, Held, pick};
use super::mix::{most_held, weight};
use super::places::Places;
use crate::include::{Declaration, HANDLE_TAGS};
use crate::mock::{Call, Server, wait_until};

const CALLS_IN_A_TICK: u32 = 50;
const SITES_IN_A_ROUND: usize = 6;
/// One call in so many is hostile, joins two sites, or is followed by the reloading of a script.
const HOSTILE: u32 = 8;
const FAR: u32 = 200;
const RELOAD: u32 = 20_000;
const QUEUE: i32 = 3;
const ROUTES: i32 = 4;

/// A callback that is to come.
struct Promise {
    caller: usize,
    native: &'static str,
    /// The search or the field, whose end would release the plugin from it.
    handle: Option<(&'static str, i32)>,
}

pub struct Players<'a> {
    server: &'a Server,
    places: &'a Places,
    dice: Rng,
    natives: &'a [Declaration],
    /// The index of each native, as often as its weight.
    urn: Vec<usize>,
    callers: [Caller<'a>; 2],
    sites: [usize; SITES_IN_A_ROUND],
    held: Held,
    /// By ticket, which is the number of the call.
    promises: BTreeMap<i32, Promise>,
    calls: i32,
    hostile_calls: u32,
    reloads: u32,
    tiles_baked: i32,
    /// By native: the calls that did not fail, and the callbacks that had good news.
    successes: BTreeMap<&'static str, [u32; 2]>,
}

impl<'a> Players<'a> {
    pub fn new(server: &'a Server, natives: &'a [Declaration], places: &'a Places, dice: Rng) -> Self {
        Self {
            server,
            places,
            dice,
            natives,
            urn: natives.iter().enumerate().flat_map(|(index, native)| vec![index; weight(native)]).collect(),
            callers: [(); 2].map(|()| Caller::new(server)),
            sites: [0; SITES_IN_A_ROUND],
            held: HANDLE_TAGS.iter().map(|&tag| (tag, Default::default())).collect(),
            promises: BTreeMap::new(),
            calls: 0,
            hostile_calls: 0,
            reloads: 0,
            tiles_baked: 0,
            successes: natives.iter().map(|native| (native.name, [0; 2])).collect(),
        }
    }

    /// Makes at least so many calls, and each native's among them however rare it is.
    pub fn play(&mut self, calls: u32) {
        self.sites = self.sites.map(|_| self.dice.u32(..self.places.sites.len() as u32) as usize);
        for number in 0..calls {
            self.call_any();
            if self.dice.u32(..RELOAD) == 0 {
                let caller = usize::from(self.dice.bool());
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

    /// Both scripts go, whatever they are waiting for, and the rebake that follows is awaited.
    pub fn leave(&mut self) {
        (0..self.callers.len()).for_each(|caller| self.reload(caller));
        self.held.values_mut().for_each(|handles| handles.clear());
        self.demand("A3D_RebakeWalkMesh", &[]);
        let counts =
            [QUEUE, ROUTES].map(|statistic| self.callers[0].script.call("A3D_GetWalkStatistic", &[&statistic]));
        assert_eq!(counts, [0, 0]);
    }

    pub fn load_afresh(&self) {
        self.demand("A3D_LoadWalkMesh", &[self.callers[0].files[0]]);
        // The old mesh is freed before the next job starts.
        self.demand("A3D_RebakeWalkMesh", &[]);
    }

    pub fn report(&self) {
        let count = |name| self.successes[name][1];
        let [searches, rebakes, loads] = ["A3D_FindWalkAsync", "A3D_RebakeWalkMesh", "A3D_LoadWalkMesh"].map(count);
        println!("{} calls, {} of them hostile; {} reloads of a script", self.calls, self.hostile_calls, self.reloads);
        println!("{searches} background routes, {rebakes} rebakes, {loads} loads; {} tiles baked", self.tiles_baked);
    }

    /// So that the calls cannot all have been turned away at the door.
    pub fn assert_everything_has_happened(&self, has_paths: bool) {
        assert!(self.tiles_baked > 0, "nothing has been baked; is the mesh from that world, and from this navbuild?");
        for native in self.natives.iter().filter(|native| has_paths || native.name != "A3D_GetNearestPathPoint") {
            let [calls, callbacks] = self.successes[native.name];
            assert!(calls > 0, "{} has never succeeded", native.name);
            assert!(callbacks > 0 || !native.has_callback(), "{} has never called back with a result", native.name);
        }
    }

    /// A rebake or a load, which must succeed.
    fn demand(&self, native: &str, arguments: &[i32]) {
        let caller = &self.callers[0];
        assert_eq!(caller.script.call(native, &[&arguments.to_vec(), &caller.callback(0)]), 1);
        self.server.run_callbacks(1, |call| assert!(matches!(call.arguments[..], [1, _, 0]), "{native}: {call:?}"));
        self.read_log();
    }

    fn reload(&mut self, caller: usize) {
        self.promises.retain(|_, promise| promise.caller != caller);
        self.callers[caller].script.announce("AmxUnload");
        // Its fields go with it, and so do the callbacks that the other script expects of them.
        let other = &self.callers[1 - caller].script;
        self.promises.retain(|_, promise| match promise.handle {
            Some(("WalkField", field)) => other.call("A3D_IsValidWalkField", &[&field]) == 1,
            _ => true,
        });
        self.callers[caller].script.announce("AmxLoad");
        self.reloads += 1;
    }

    fn call_any(&mut self) {
        let native = pick(&mut self.dice, &self.urn);
        self.call(native);
    }

    fn call(&mut self, native: usize) {
        self.calls += 1;
        let (native, ticket, dice) = (&self.natives[native], self.calls, &mut self.dice);
        let (index, mut spots) = (usize::from(dice.bool()), self.places.sites[pick(dice, &self.sites)]);
        spots[0] = pick(dice, &spots);
        let goals = if dice.u32(..FAR) == 0 { self.places.sites[pick(dice, &self.sites)] } else { spots };
        spots[1] = pick(dice, &goals);

        let caller = &self.callers[index];
        let mut arguments = caller.good(native, &spots, &self.held, ticket, dice);
        if dice.u32(..HOSTILE) == 0 {
            arguments.spoil(native, dice);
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
            self.promises.insert(ticket, Promise { caller: index, native: native.name, handle });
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
            self.promises.retain(|_, promise| promise.handle != Some(ended));
        }
    }

    fn tick(&mut self) {
        let free = self.callers.each_ref().map(|caller| caller.script.free_memory());
        self.server.tick_running(|call| self.answer(call));
        assert_eq!(self.callers.each_ref().map(|caller| caller.script.free_memory()), free);
        self.read_log();
    }

    fn answer(&mut self, call: &mut Call) {
        let promise = self.promises.remove(call.arguments.last().unwrap());
        let promise = promise.unwrap_or_else(|| panic!("nobody awaits {call:?}"));
        assert!(call.is_to(&self.callers[promise.caller].script));
        if let Some(search @ ("WalkSearch", _)) = promise.handle {
            self.forget(search);
        }
        if call.arguments[0] > 0 {
            self.successes.get_mut(promise.native).unwrap()[1] += 1;
            match promise.native {
                "A3D_FindWalkAsync" => self.hold("Route", call.arguments[0]),
                "A3D_RebakeWalkMesh" | "A3D_LoadWalkMesh" => self.tiles_baked += call.arguments[1],
                _ => (),
            }
        }
        self.call_any();
        call.error = if self.dice.u32(..HOSTILE) == 0 { 4 } else { 0 };
    }

    fn await_callbacks(&mut self) {
        wait_until(|| {
            self.tick();
            self.promises.is_empty()
        });
    }

    fn read_log(&self) {
        let faults: Vec<_> = self.server.log().into_iter().skip_while(|line| !line.contains("a fault")).collect();
        assert!(faults.is_empty(), "after {} calls: {faults:#?}", self.calls);
    }
}
