//! Whatever a script passes, the call fails, writes nothing and is logged.

use crate::include::{Declaration, HANDLE_TAGS, declarations};
use crate::links::link_to_island;
use crate::mock::{Script, Server, cells};
use crate::obstacles::gate;
use crate::yard::{EAST, WEST};

/// Makes a good call with one argument spoiled, for each parameter of each native that `applies` to.
fn assert_refused(applies: impl Fn(&Declaration, &str) -> bool, bad: i32, logged: &str) {
    let server = Server::on_the_yard();
    let mut tried = 0;
    for native in declarations() {
        for index in (0..native.parameters.len()).filter(|&index| applies(&native, native.parameters[index])) {
            let script = server.script();
            let good = native.good_arguments(&script);
            let mut arguments = good.clone();
            arguments[index] = bad;
            let result = script.call_claiming(native.name, &arguments, 4 * arguments.len() as i32);
            assert_eq!(result, native.failure(), "{} with a bad {}", native.name, native.parameters[index]);
            server.assert_logged(&[native.name, logged]);
            if native.name != "A3D_WalkRayCast" {
                let is_variable = |parameter: &str| is_output(parameter) && !is_string(parameter);
                for (_, &address) in native.parameters.iter().zip(&good).filter(|(parameter, _)| is_variable(parameter))
                {
                    assert_eq!(script.floats([address]), [Script::UNTOUCHED], "{}", native.name);
                }
            }
            tried += 1;
        }
    }
    assert!(tried > 0);
}

/// Such a native answers for any handle, and logs nothing.
fn is_test_of_a_handle(native: &Declaration) -> bool {
    native.name.starts_with("A3D_IsValid") || native.name == "A3D_GetWalkLinkKind"
}

fn is_output(parameter: &str) -> bool {
    parameter.starts_with('&') || parameter.contains("[]")
}

fn is_string(parameter: &str) -> bool {
    ["const callback[]", "const format[]", "const file[]", "const name[]"]
        .iter()
        .any(|name| parameter.starts_with(name))
}

/// Leaves out the heading and reach of the route natives, which a mesh ignores.
fn is_used_float(_: &Declaration, parameter: &str) -> bool {
    parameter.starts_with("Float:")
        && !is_output(parameter)
        && !parameter.contains("heading = -1.0")
        && !parameter.contains("300")
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    for (bad, logged) in [(f32::NAN, "NaN"), (f32::INFINITY, "inf"), (f32::NEG_INFINITY, "-inf")] {
        assert_refused(is_used_float, cells(&[&bad])[0], logged);
    }
}

#[test]
fn negative_distances_and_costs_are_refused() {
    let is_distance = |native: &Declaration, parameter: &str| {
        let is_measure =
            ["adius", "reach", "range", "stride", "size", "height", "cost", "climb", "drop", "jump", "metres"]
                .iter()
                .any(|word| parameter.contains(word));
        is_measure && is_used_float(native, parameter)
    };
    assert_refused(is_distance, cells(&[&-2.5])[0], "-2.5");
}

#[test]
fn addresses_outside_the_scripts_live_memory_are_refused() {
    let between_heap_and_stack = Script::TOP / 2;
    for bad in [-4, 1, between_heap_and_stack, Script::TOP - 2, Script::TOP, i32::MAX - 3, i32::MIN] {
        assert_refused(|_, parameter| is_output(parameter), bad, &format!("address {bad}"));
    }
}

#[test]
fn array_sizes_that_leave_live_memory_are_refused() {
    let across_the_gap = Script::TOP / 4 - 8;
    for bad in [-1, 100, across_the_gap, 1 << 30, i32::MAX] {
        assert_refused(|_, parameter| parameter.contains("= sizeof"), bad, &format!("{bad} cells"));
    }
}

#[test]
fn handles_that_name_nothing_are_refused() {
    for tag in HANDLE_TAGS {
        for bad in [-1, 987_654, i32::MIN] {
            let takes_it = |native: &Declaration, parameter: &str| {
                parameter.starts_with(&format!("{tag}:")) && !is_test_of_a_handle(native)
            };
            assert_refused(takes_it, bad, &format!(" {bad} is not a"));
        }
    }
}

#[test]
fn sizes_and_costs_of_zero_are_refused() {
    let is_size = |native: &Declaration, parameter: &str| {
        is_used_float(native, parameter) && ["size", "height", "cost"].iter().any(|word| parameter.contains(word))
    };
    assert_refused(is_size, cells(&[&0.0])[0], "not 0");
}

#[test]
fn areas_limits_and_links_that_are_out_of_range_are_refused() {
    for bad in [-1, 32, 256, i32::MIN] {
        assert_refused(|_, parameter| parameter == "A3D_AREA:area", bad, &format!("{bad} is not an area"));
    }
    for bad in [-1, i32::MIN] {
        assert_refused(|_, parameter| ["nodes", "points"].contains(&parameter), bad, &format!("is {bad}, but"));
    }
    for bad in [-1, 1, i32::MAX] {
        assert_refused(|_, parameter| parameter == "nth", bad, &format!("no link {bad}"));
    }
}

#[test]
fn a_handle_of_another_kind_is_refused_and_what_it_names_is_left_alone() {
    let server = Server::on_the_yard();
    let mut tried = 0;
    for native in declarations() {
        for given in ["Obstacle", "Volume", "Link"] {
            let tag = native.parameters.first().and_then(|parameter| parameter.split(':').next());
            if !matches!(tag, Some("WalkObstacle" | "WalkVolume" | "WalkLink")) || native.name.contains(given) {
                continue;
            }
            let script = server.script();
            let mut arguments = native.good_arguments(&script);
            arguments[0] = match given {
                "Obstacle" => gate(&script, -1),
                "Volume" => script.call("A3D_CreateWalkVolumeCylinder", &[&3, &EAST, &1.0, &1.0, &-1]),
                _ => link_to_island(&script),
            };
            assert_eq!(script.call(native.name, &[&arguments]), 0, "{} with a {given}", native.name);
            assert_eq!(script.call(&format!("A3D_IsWalk{given}Enabled"), &[&arguments[0]]), 1);
            if !is_test_of_a_handle(&native) {
                server.assert_logged(&[native.name, &format!("but a walk {}", given.to_lowercase())]);
            }
            server.assert_silent();
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn points_that_a_route_does_not_have_are_refused() {
    for bad in [-1, 1000, i32::MAX] {
        assert_refused(|_, parameter| ["index", "start = 0"].contains(&parameter), bad, &format!("no point {bad}"));
    }
}

#[test]
fn routes_other_than_walks_are_refused() {
    for (bad, logged) in [(0, "A3D_ROUTE_WALK"), (4, "A3D_ROUTE_WALK"), (6, "6 is not"), (-1, "-1 is not")] {
        assert_refused(|_, parameter| parameter.starts_with("A3D_ROUTE:"), bad, logged);
    }
}

#[test]
fn every_argument_list_that_is_too_short_is_refused() {
    let server = Server::on_the_yard();
    for native in declarations() {
        for count in 0..native.required() {
            let script = server.script();
            let arguments = native.good_arguments(&script);
            assert_eq!(script.call_claiming(native.name, &arguments[..count], 4 * count as i32), native.failure());
            server.assert_logged(&[native.name, &format!("{count} arguments are too few")]);
        }
    }
}

#[test]
fn a_wrong_size_of_the_argument_list_reads_nothing_past_the_stack() {
    let server = Server::on_the_yard();
    for (bytes, logged) in [(i32::MAX, "3 arguments"), (-8, "0 arguments")] {
        assert_eq!(server.script().call_claiming("A3D_CanWalk", &cells(&[&WEST]), bytes), 0);
        server.assert_logged(&[logged]);
    }
}

#[test]
fn a_ray_that_cannot_be_answered_is_stopped_at_its_start() {
    let server = Server::on_the_yard();
    let script = server.script();
    for (end, profile) in [([f32::NAN; 3], 0), (WEST, 77)] {
        let stop = script.variables::<3>();
        assert_eq!(script.call("A3D_WalkRayCast", &[&WEST, &end, &stop, &0, &profile]), 1);
        assert_eq!(script.floats(stop), WEST);
    }
}

#[test]
fn a_radius_beyond_the_bake_is_refused_and_changes_nothing() {
    let server = Server::on_the_yard();
    let script = server.script();
    assert_eq!(script.call("A3D_CreateWalkProfile", &[&1.75]), -1);
    server.assert_logged(&["A3D_CreateWalkProfile", "1.75"]);
    let profile = script.call("A3D_CreateWalkProfile", &[&1.0]);
    assert_eq!(script.call("A3D_SetWalkProfileRadius", &[&profile, &1.75]), 0);
    assert_eq!(script.call_float("A3D_GetWalkProfileRadius", &[&profile]), 1.0);
}

#[test]
fn the_default_profile_cannot_be_changed_or_destroyed() {
    let changes = |native: &Declaration, parameter: &str| {
        parameter == "WalkProfile:profile" && (native.name.contains("Set") || native.name.contains("Destroy"))
    };
    assert_refused(changes, 0, "A3D_DEFAULT_PROFILE");
}

#[test]
fn a_repeated_mistake_is_counted_instead_of_flooding_the_log() {
    let server = Server::on_the_yard();
    let script = server.script();
    for route in 0..20_000 {
        script.call("A3D_GetRouteLength", &[&route]);
    }
    let log = server.log();
    assert!(log.len() == 3 && log[1].contains("100 such calls") && log[2].contains("10000 such calls"), "{log:?}");

    for _ in 0..200 {
        script.call("A3D_FindRoute", &[&WEST, &EAST, &0, &-1.0, &300.0]);
    }
    server.assert_logged(&["vehicles"]);

    script.reload();
    script.call("A3D_GetRouteLength", &[&5]);
    server.assert_logged(&["5 is not a route"]);
}

#[test]
fn a_script_that_never_destroys_anything_meets_a_logged_limit() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [status] = script.variables();
    for (create, arguments, destroy, limit) in [
        ("A3D_FindWalk", cells(&[&WEST, &WEST, &status]), "A3D_DestroyRoute", 100_000),
        ("A3D_CreateWalkProfile", cells(&[&0.5]), "A3D_DestroyWalkProfile", 10_000),
        ("A3D_CreateWalkObstacleBox", cells(&[&EAST, &[1.0; 3], &0.0, &-1]), "A3D_DestroyWalkObstacle", 2048),
    ] {
        let make = || script.call_claiming(create, &arguments, 4 * arguments.len() as i32);
        let handles: Vec<_> = (0..=limit).map(|_| make()).take_while(|&handle| handle != -1).collect();
        assert_eq!(handles.len(), limit);
        // A tile's limit counts the obstacles' corners, and a box has four.
        let stated = if create.ends_with("Box") { 4 * limit } else { limit };
        server.assert_logged(&[create, &format!("at most {stated}")]);
        script.call(destroy, &[&handles[0]]);
        assert_ne!(make(), -1);
    }
}
