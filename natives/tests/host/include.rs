//! The include, the manual and the plugin describe the same natives.

use a3dnav::Area;

use crate::agents::fresh_body;
use crate::background::AsyncSearcher;
use crate::links::link_to_island;
use crate::mock::{Script, Server, cells};
use crate::yard::{EAST, ISLAND, WEST};

pub const INCLUDE: &str = include_str!("../../../include/a3dnav.inc");
const MANUAL: &str = include_str!("../../../docs/natives.md");
const MOVING_PAGE: &str = include_str!("../../../docs/moving-from-3dandreas.md");
const SERVER_STAGE: &str = include_str!("../../../.ci/real-server");
/// The gamemodes that call natives on the demo town.
const SERVER_SCRIPTS: &[(&str, &str)] = &[
    ("town", include_str!("../pawn/town.pwn")),
    ("walkers", include_str!("../pawn/walkers.pwn")),
    ("fields", include_str!("../pawn/fields.pwn")),
    ("agents", include_str!("../pawn/agents.pwn")),
    ("causeway", include_str!("../pawn/causeway.pwn")),
    ("background", include_str!("../pawn/background.pwn")),
    ("climbers", include_str!("../pawn/climbers.pwn")),
    ("why", include_str!("../pawn/why.pwn")),
    ("objects", include_str!("../pawn/objects.pwn")),
];

pub const HANDLE_TAGS: [&str; 9] = [
    "Route",
    "WalkAgent",
    "WalkField",
    "WalkProfile",
    "WalkObstacle",
    "WalkVolume",
    "WalkLink",
    "WalkSearch",
    "WalkObject",
];

pub struct Declaration {
    pub name: &'static str,
    /// Such as `bool` or `Route`; empty for a plain integer.
    pub tag: &'static str,
    /// Each as written, such as `&Float:x = 0.0`. A variable list is left out.
    pub parameters: Vec<&'static str>,
    comment: &'static str,
}

pub fn declarations() -> Vec<Declaration> {
    declarations_in(INCLUDE)
}

pub fn declarations_in(include: &'static str) -> Vec<Declaration> {
    let declaration = |(start, keyword): (usize, &str)| {
        let (head, rest) = include[start + keyword.len()..].split_once('(').unwrap();
        let (tag, name) = head.split_once(':').unwrap_or(("", head));
        let list = rest.split_once(");").unwrap().0.trim_end_matches("{Float, _}:...");
        let parameters = list.split(',').map(str::trim).filter(|parameter| !parameter.is_empty()).collect();
        let before = include[..start].trim_end().strip_suffix("*/");
        let comment = before.and_then(|text| text.rsplit_once("/**")).map_or("", |(_, comment)| comment);
        Declaration { name, tag, parameters, comment }
    };
    include.match_indices("\nnative ").map(declaration).collect()
}

/// The natives that 3DAndreas has too, each with the name that only this plugin has.
pub fn own_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let definitions = INCLUDE.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    definitions.filter(|(_, own)| own.starts_with("A3D_"))
}

pub fn parameter_name(parameter: &str) -> &str {
    let declared = parameter.split(" =").next().unwrap();
    declared.rsplit([':', '&', ' ']).next().unwrap().trim_end_matches("[]")
}

impl Declaration {
    /// A call that succeeds, made from the declaration alone.
    pub fn good_arguments(&self, script: &Script) -> Vec<i32> {
        let status = script.variables::<1>();
        let link = link_to_island(script);
        let route = script.call("A3D_FindWalk", &[&EAST, &ISLAND, &status]);
        let argument = |parameter: &&str| match parameter_name(parameter) {
            "callback" => script.string("OnWalk"),
            "file" => script.string("any.dff"),
            "name" => script.string("state.jsonl"),
            "format" => script.string(""),
            _ if parameter.contains("[]") && self.name.contains("Along") => script.array([Script::UNTOUCHED; 2]),
            _ if parameter.starts_with('&') || parameter.contains("[]") => script.variables::<1>()[0],
            "routeid" => route,
            "link" => link,
            "profile" => script.call("A3D_CreateWalkProfile", &[&0.3]),
            "obstacle" => script.call("A3D_CreateWalkObstacleBox", &[&EAST, &[1.0; 3], &0.0, &9]),
            "volume" => script.call("A3D_CreateWalkVolumeCylinder", &[&3, &EAST, &1.0, &1.0, &9]),
            "search" => AsyncSearcher::new(script).ask(0),
            "field" => script.call("A3D_CreateWalkField", &[&50.0]),
            "agent" => script.call("A3D_CreateWalkAgent", &[&fresh_body(), &WEST, &0]),
            "bodyid" => {
                let body = fresh_body();
                script.call("A3D_SetWalkBodyDisc", &[&body, &EAST, &0.3, &0]);
                body
            }
            "stops" => 2,
            "speed" | "right" | "ahead" => cells(&[&2.0])[0],
            "patience" | "priority" | "rest" | "milliseconds" | "areas" => 0,
            "avoids" | "holdsGround" | "paused" | "ofPlayers" | "closeIn" | "hasStopped" => 1,
            "targetid" | "statistic" => 0,
            "range" | "stride" | "distance" => cells(&[&5.0])[0],
            "object" => script.call("A3D_CreateWalkObject", &[&1000, &EAST, &[0.0; 3], &9]),
            "modelid" => -1000,
            "key" | "firstKey" | "lastKey" => {
                script.call("A3D_TrackWalkObject", &[&1, &1000, &EAST, &[0.0; 3], &9, &0])
            }
            "parentKey" | "outlivesScript" | "ofAllScripts" | "syncRotation" => 0,
            "angle" => cells(&[&90.0])[0],
            "rX" | "rY" | "rZ" => 0,
            "climb" | "drop" | "jump" | "metres" => cells(&[&1.0])[0],
            "kind" => 2,
            "toWorld" | "toInterior" | "interiorid" => 0,
            "type" => 5,
            "size" | "count" | "area" | "enabled" | "avoided" | "oneWay" | "nodes" | "points" => 1,
            "index" | "nth" | "start" | "worldid" | "seed" | "minRadius" => 0,
            "radius" | "reach" | "heading" | "cost" | "height" | "sizeX" | "sizeY" | "sizeZ" => cells(&[&0.5])[0],
            "x" | "fromX" | "toX" => cells(&[&WEST])[0],
            "y" | "fromY" | "toY" => cells(&[&WEST])[1],
            "z" | "fromZ" | "toZ" => cells(&[&WEST])[2],
            other => panic!("no sample value for {other} of {}", self.name),
        };
        self.parameters.iter().map(argument).collect()
    }

    /// How many parameters come before those that a script compiled against 3DAndreas or an earlier release leaves out.
    pub fn required(&self) -> usize {
        let world = self.parameters.iter().position(|it| ["worldid = 0", "bool:closeIn = false"].contains(it));
        world.filter(|_| !self.has_callback()).unwrap_or(self.parameters.len())
    }

    pub fn has_callback(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter_name(parameter) == "callback")
    }

    pub fn failure(&self) -> i32 {
        match (self.name, self.tag) {
            ("A3D_WalkRayCast", _) => 1,
            ("A3D_FindNearestByRoute", _) => -1,
            (_, tag) if HANDLE_TAGS.contains(&tag) => -1,
            _ => 0,
        }
    }
}

#[test]
fn the_include_declares_exactly_the_natives_that_are_registered() {
    let mut declared: Vec<_> = declarations().iter().map(|native| native.name).collect();
    declared.extend(own_names().map(|(_, own)| own));
    declared.sort_unstable();
    assert_eq!(Server::start(&[]).script().natives(), declared);
}

#[test]
fn every_native_works_as_declared_with_and_without_its_newer_parameters() {
    let server = Server::on_the_yard();
    for native in declarations() {
        for count in native.required()..=native.parameters.len() {
            let script = server.script();
            let arguments = native.good_arguments(&script);
            script.call_claiming(native.name, &arguments[..count], 4 * count as i32);
            server.assert_silent();
        }
    }
}

#[test]
fn every_name_fits_the_compiler_and_says_what_it_is_for() {
    for Declaration { name, .. } in declarations() {
        // `A3D_GetNearestPathPoint` has its name from 3DAndreas.
        let says_what = name.contains("Walk") || name.contains("Route") || name == "A3D_GetNearestPathPoint";
        assert!(name.len() <= 31 && name.starts_with("A3D_") && says_what);
    }
}

#[test]
fn every_native_is_documented() {
    for Declaration { name, comment, parameters, .. } in declarations() {
        assert!(comment.contains("<summary>") && comment.contains("<returns>"), "{name} lacks pawndoc");
        for documented in comment.split("<param name=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(parameters.iter().any(|real| parameter_name(real) == documented), "{name} has no {documented}");
        }
        assert!(MANUAL.contains(&format!("{name}(")), "{name} is not in docs/natives.md");
    }
    for (shared, own) in own_names() {
        assert!(MOVING_PAGE.contains(&format!("| `{shared}` | `{own}` |")), "{own} is not in the manual");
    }
}

#[test]
fn every_native_is_called_in_the_real_server() {
    let mut code = String::new();
    for &(script, text) in SERVER_SCRIPTS {
        let is_run = SERVER_STAGE.lines().any(|line| line.split_whitespace().take(2).eq(["lay_out", script]));
        assert!(is_run, "{script}.pwn is never run");
        code.extend(text.lines().filter_map(|line| line.split("//").next()));
    }
    for Declaration { name, .. } in declarations() {
        assert!(code.contains(&format!("{name}(")), "no script in tests/pawn calls {name}");
    }
}

#[test]
fn the_areas_have_the_numbers_of_the_library() {
    for area in (0..10).filter_map(Area::from_number) {
        let constant = format!("A3D_AREA_{} = {},", area.to_string().to_uppercase(), area.number());
        assert!(INCLUDE.contains(&constant), "{constant}");
    }
    assert!(INCLUDE.contains(&format!("A3D_AREA_LAST_USER = {}", Area::COUNT - 1)));
}

#[test]
fn only_an_include_of_another_version_is_reported() {
    let defined = INCLUDE.lines().find_map(|line| line.strip_prefix("#define A3D_WALK_VERSION "));
    let server = Server::on_the_yard();
    Script::load(&server, Some(defined.unwrap().parse().unwrap()));
    Script::load(&server, None);
    server.assert_silent();
    Script::load(&server, Some(991_203));
    server.assert_logged(&["a3dnav.inc 99.12.3", env!("CARGO_PKG_VERSION")]);
}
