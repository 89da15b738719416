//! A script that makes up arguments for any native, from its declaration.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;

use super::DAMAGED_MESH;
use crate::include::{Declaration, parameter_name};
use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};
use crate::town::{CAUSEWAY, CRATE, WAREHOUSE};

const ARRAY_CELLS: usize = 16;
const OUTPUTS: usize = 9;

/// The handles of both scripts by tag, the oldest first. Handles of an unloaded script remain here, as stale handles.
pub type Held = BTreeMap<&'static str, VecDeque<i32>>;

pub struct Caller<'a> {
    pub script: Script<'a>,
    callback: i32,
    format: i32,
    /// Addresses of file names. The first is the undamaged mesh.
    pub files: [i32; 6],
    /// The value that is passed on to a callback.
    ticket: i32,
    outputs: [i32; OUTPUTS],
    /// Last in memory, where the plugin can tell that a size is too large.
    arrays: [i32; 3],
}

/// The arguments of one call.
pub struct Arguments {
    pub cells: Vec<i32>,
    /// Their size as the script states it.
    pub bytes: i32,
}

fn cell(value: f32) -> i32 {
    value.to_bits().cast_signed()
}

pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.u32(..items.len() as u32) as usize]
}

impl<'a> Caller<'a> {
    pub fn new(server: &'a Server) -> Self {
        let script = server.script();
        Self {
            callback: script.string("OnWalk"),
            format: script.string("i"),
            files: [MESH_PATH, DATABASE_PATH, DAMAGED_MESH, "lost.db", "scriptfiles", "%s%n"]
                .map(|it| script.string(it)),
            ticket: script.array(0),
            outputs: script.variables(),
            arrays: [(); 3].map(|()| script.array([0; ARRAY_CELLS])),
            script,
        }
    }

    /// The arguments that end a call with a callback, which will be given `ticket`.
    pub fn callback(&self, ticket: i32) -> [i32; 3] {
        self.script.write(self.ticket, ticket);
        [self.callback, self.format, self.ticket]
    }

    /// Arguments such as a game would pass, about two `spots`.
    pub fn good(&self, native: &Declaration, spots: &[[f32; 3]], held: &Held, ticket: i32, rng: &mut Rng) -> Arguments {
        let (mut outputs, mut arrays) = (self.outputs.iter(), self.arrays.iter().zip(0..));
        let mut cells = Vec::new();
        self.outputs.iter().for_each(|&address| self.script.write(address, 0));
        for &parameter in &native.parameters {
            let share = rng.f32();
            let between = |least: f32, most: f32| cell(least + (most - least) * share);
            let handles = parameter.split_once(':').and_then(|(tag, _)| held.get(tag));
            cells.push(match parameter_name(parameter) {
                "callback" => {
                    cells.extend(self.callback(ticket));
                    break;
                }
                "file" if rng.bool() => self.files[0],
                "file" | "name" => pick(rng, &self.files),
                _ if parameter.starts_with('&') => *outputs.next().unwrap(),
                "worlds" => {
                    let array = *arrays.next().unwrap().0;
                    (array..)
                        .step_by(4)
                        .take(ARRAY_CELLS)
                        .for_each(|address| self.script.write(address, rng.i32(0..3)));
                    array
                }
                _ if parameter.contains("[]") => {
                    let (&array, axis) = arrays.next().unwrap();
                    for (address, spot) in (array..).step_by(4).zip(&spots[..ARRAY_CELLS]) {
                        self.script.write(address, cell(spot[axis]));
                    }
                    array
                }
                "profile" if parameter.contains('=') && rng.bool() => 0,
                _ if let Some(handles) = handles => {
                    handles.get(rng.u32(..handles.len().max(1) as u32) as usize).map_or(-1, |&handle| handle)
                }
                "x" | "fromX" => cell(spots[0][0]),
                "y" | "fromY" => cell(spots[0][1]),
                "z" | "fromZ" => cell(spots[0][2] + 1.0),
                "toX" => cell(spots[1][0]),
                "toY" => cell(spots[1][1]),
                "toZ" => cell(spots[1][2]),
                "radius" if native.name.contains("Profile") => between(0.0, 1.0),
                "radius" if native.name.contains("Random") || native.name.contains("Building") => between(2.0, 30.0),
                "radius" | "minRadius" => between(0.1, 2.0),
                "sizeX" | "sizeY" | "sizeZ" | "height" | "reach" | "stride" => between(0.2, 6.0),
                // A cost low enough that paths use it.
                "cost" if native.name.contains("Link") => between(0.05, 1.0),
                "cost" => between(0.3, 5.0),
                "range" | "distance" => between(1.0, 60.0),
                "heading" | "rX" | "rY" | "rZ" => between(0.0, 360.0),
                "worldid" => rng.i32(
                    i32::from(native.name.contains("Create") || native.name.contains("TrackWalk")).wrapping_neg()..3,
                ),
                "modelid" if native.name.contains("AddWalkModel") => -1000,
                // Model ids of the demo town and of the benchmark.
                "modelid" => {
                    let other = rng.i32(5000..5360);
                    pick(rng, &[CAUSEWAY, WAREHOUSE, CRATE, -1, -1000, other, other])
                }
                "toWorld" => rng.i32(-1..3),
                "toInterior" | "interiorid" => rng.i32(0..3),
                "climb" | "drop" | "jump" | "metres" => between(0.0, 2.0),
                "kind" => rng.i32(2..6),
                // Few enough that most keys are tracked, and that attachments form chains and circles.
                "key" | "parentKey" | "firstKey" | "lastKey" => rng.i32(0..6),
                "outlivesScript" | "ofAllScripts" | "syncRotation" => rng.i32(0..2),
                "angle" => between(1.0, 360.0),
                "type" => 5,
                "area" => rng.i32(0..32),
                "avoided" => i32::from(rng.u32(..8) == 0),
                "enabled" | "oneWay" | "index" | "nth" | "start" => rng.i32(0..2),
                "size" | "count" | "targetid" => rng.i32(1..=ARRAY_CELLS as i32),
                "nodes" | "points" => pick(rng, &[0, 0, 0, 1, 5, 200]),
                "statistic" => rng.i32(0..9),
                "seed" | "areas" => rng.i32(..),
                // Few enough that bodies and agents often share an id. Those of players are below 10,000.
                "bodyid" => rng.i32(9_950..10_050),
                "stops" => rng.i32(2..=ARRAY_CELLS as i32),
                "speed" => between(0.5, 30.0),
                "right" | "ahead" => between(-3.0, 3.0),
                "patience" | "rest" => rng.i32(0..500),
                "priority" => rng.i32(-1..2),
                "avoids" | "holdsGround" | "paused" | "ofPlayers" | "closeIn" | "hasStopped" => rng.i32(0..2),
                "milliseconds" => ticket / 4,
                other => panic!("no sample value for {other} of {}", native.name),
            });
        }
        Arguments { bytes: 4 * cells.len() as i32, cells }
    }

    /// Whether the floats that the last call has written are all finite.
    pub fn are_outputs_finite(&self, native: &Declaration) -> bool {
        let outputs = native.parameters.iter().filter(|parameter| parameter.starts_with('&'));
        let mut floats = outputs.zip(self.outputs).filter(|(parameter, _)| parameter.starts_with("&Float:"));
        floats.all(|(_, address)| self.script.floats([address])[0].is_finite())
    }
}

impl Arguments {
    pub fn spoil(&mut self, native: &Declaration, rng: &mut Rng) {
        if self.cells.is_empty() || rng.u32(..16) == 0 {
            self.cells.truncate(rng.u32(..=self.cells.len() as u32) as usize);
            self.bytes = pick(rng, &[4 * self.cells.len() as i32, -4, i32::MIN]);
            return;
        }
        let index = rng.u32(..self.cells.len() as u32) as usize;
        let parameter = native.parameters.get(index).unwrap_or(&"&value");
        let any = rng.i32(..);
        self.cells[index] = if parameter.starts_with('&') || parameter.contains("[]") {
            // No plugin can detect the address of the wrong variable, so these addresses belong to no variable.
            pick(rng, &[-4, 1, Script::TOP / 2, Script::TOP - 2, Script::TOP, i32::MAX - 3, any | i32::MIN])
        } else if parameter.starts_with("Float:") {
            let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-45, 0.0, -0.0, -1.0, 1e-4];
            let large = [499.0, 19_999.9, -20_000.0, 20_000.1, 1e9];
            let choices = [cell(pick(rng, &odd)), cell(pick(rng, &odd)), cell(pick(rng, &large)), any];
            pick(rng, &choices)
        } else {
            let near = self.cells[index].wrapping_add(rng.i32(-100..100));
            pick(rng, &[0, -1, 1, 32, 65_536, 1_000_000_001, i32::MAX, i32::MIN, near, any])
        };
    }
}
