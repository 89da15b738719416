//! The include, the manual and the plugin describe the same natives.

use crate::mock::{Script, Server, cells};
use crate::yard::{EAST, WEST};

const INCLUDE: &str = include_str!("../../../include/a3dnav.inc");
const MANUAL: &str = include_str!("../../../docs/natives.md");
const SERVER_SCRIPT: &str = include_str!("../pawn/town.pwn");

pub struct Declaration {
    pub name: &'static str,
    /// Such as `bool` or `Route`; empty for a plain integer.
    pub tag: &'static str,
    /// Each as written, such as `&Float:x = 0.0`.
    pub parameters: Vec<&'static str>,
    comment: &'static str,
}

pub fn declarations() -> Vec<Declaration> {
    let declaration = |(start, keyword): (usize, &str)| {
        let (head, rest) = INCLUDE[start + keyword.len()..].split_once('(').unwrap();
        let (tag, name) = head.split_once(':').unwrap_or(("", head));
        let list = rest.split_once(");").unwrap().0;
        let parameters = list.split(',').map(str::trim).filter(|parameter| !parameter.is_empty()).collect();
        let before = INCLUDE[..start].trim_end().strip_suffix("*/");
        let comment = before.and_then(|text| text.rsplit_once("/**")).map_or("", |(_, comment)| comment);
        Declaration { name, tag, parameters, comment }
    };
    INCLUDE.match_indices("\nnative ").map(declaration).collect()
}

fn parameter_name(parameter: &str) -> &str {
    let declared = parameter.split(" =").next().unwrap();
    declared.rsplit([':', '&']).next().unwrap().trim_end_matches("[]")
}

impl Declaration {
    /// A call that succeeds, made from the declaration alone.
    pub fn good_arguments(&self, script: &Script) -> Vec<i32> {
        let status = script.variables::<1>();
        let route = script.call("A3D_FindWalk", &[&WEST, &EAST, &status]);
        let profile = script.call("A3D_CreateWalkProfile", &[&0.3]);
        let argument = |parameter: &&str| match parameter_name(parameter) {
            _ if parameter.starts_with('&') || parameter.contains("[]") => script.variables::<1>()[0],
            "routeid" => route,
            "profile" => profile,
            "type" => 5,
            "size" | "count" => 1,
            "index" | "start" | "worldid" | "seed" | "minRadius" => 0,
            "radius" | "reach" | "heading" => cells(&[&0.5])[0],
            "x" | "fromX" | "toX" => cells(&[&WEST])[0],
            "y" | "fromY" | "toY" => cells(&[&WEST])[1],
            "z" | "fromZ" | "toZ" => cells(&[&WEST])[2],
            other => panic!("no sample value for {other} of {}", self.name),
        };
        self.parameters.iter().map(argument).collect()
    }

    /// How many parameters come before those that a script compiled against 3DAndreas leaves out.
    pub fn required(&self) -> usize {
        self.parameters.iter().take_while(|parameter| parameter_name(parameter) != "worldid").count()
    }

    pub fn failure(&self) -> i32 {
        match (self.name, self.tag) {
            ("A3D_WalkRayCast", _) => 1,
            ("A3D_FindNearestByRoute", _) | (_, "Route" | "WalkProfile") => -1,
            _ => 0,
        }
    }
}

#[test]
fn the_include_declares_exactly_the_natives_that_are_registered() {
    let mut declared: Vec<_> = declarations().iter().map(|native| native.name).collect();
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
        // 3DAndreas chose the last of these.
        let says_what = name.contains("Walk") || name.contains("Route") || name == "A3D_GetNearestPathPoint";
        assert!(name.len() <= 31 && name.starts_with("A3D_") && says_what);
    }
}

#[test]
fn every_native_is_documented_and_called_in_the_real_server() {
    for Declaration { name, comment, parameters, .. } in declarations() {
        assert!(comment.contains("<summary>") && comment.contains("<returns>"), "{name} lacks pawndoc");
        for documented in comment.split("<param name=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            assert!(parameters.iter().any(|real| parameter_name(real) == documented), "{name} has no {documented}");
        }
        assert!(MANUAL.contains(&format!("{name}(")), "{name} is not in docs/natives.md");
        assert!(SERVER_SCRIPT.contains(&format!("{name}(")), "{name} is not in town.pwn");
    }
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
