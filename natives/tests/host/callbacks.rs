//! What a script may pass to its callback, and what is refused at the call.

use crate::background::{AsyncSearcher, with_one_worker};
use crate::mock::{Script, Server, cells, wait_until};
use crate::queries::COMPLETE;
use crate::yard::{EAST, WEST};

fn request(script: &Script, callback: i32, format: &str, values: &[i32]) -> i32 {
    script.call("A3D_FindWalkAsync", &[&WEST, &EAST, &0, &0, &callback, &script.string(format), &values.to_vec()])
}

fn read(script: &Script, address: i32, count: usize) -> Vec<i32> {
    (address..).step_by(4).take(count).map(|address| script.integer(address)).collect()
}

#[test]
fn values_of_every_kind_are_copied_at_the_request_and_follow_the_result() {
    let server = Server::on_the_yard();
    let script = server.script();
    let packed = |text: &[u8; 12]| [0, 1, 2].map(|cell| i32::from_be_bytes(text.as_chunks().0[cell]));
    // Unpacked; empty; unpacked and starting in the upper half of a code page; packed.
    let strings = [vec![37, 115, 0], vec![0], vec![-32, 65, -1, 0], packed(b"100%s%n.\0\0\0\0").to_vec()];
    let scalars = cells(&[&-7, &8, &1.5, &42]);
    let mut values: Vec<_> = scalars.iter().map(|&value| script.array([value])).collect();
    values.extend(strings.iter().map(|string| script.array(string.clone())));
    values.extend([script.array([5, 0, 6, 99]), script.array([3])]);
    assert_ne!(request(&script, script.array(packed(b"OnOtherWalk\0")), "idfbssssai", &values), -1);
    values.iter().for_each(|&address| script.write(address, 1));

    let free = script.free_memory();
    server.run_callbacks(1, |call| {
        assert_eq!((call.public, call.arguments.len()), ("OnOtherWalk", 12));
        assert_eq!(script.call("A3D_IsValidRoute", &[&call.arguments[0]]), 1);
        assert_eq!(call.arguments[1..6], cells(&[&COMPLETE, &-7, &8, &1.5, &1]));
        for (string, &address) in strings.iter().zip(&call.arguments[6..]) {
            assert_eq!(&read(&script, address, string.len()), string);
        }
        assert_eq!((read(&script, call.arguments[10], 3), call.arguments[11]), (vec![5, 0, 6], 3));
    });
    assert_eq!(script.free_memory(), free);
    server.assert_silent();
}

#[test]
fn the_most_values_and_cells_can_be_passed_and_so_can_none() {
    let server = with_one_worker();
    let script = server.script();
    let (callback, array) = (script.string("OnWalk"), script.array([3; 1024]));
    request(&script, callback, "", &[]);
    request(&script, callback, &"i".repeat(32), &[array; 32]);
    request(&script, callback, "aiad", &[array, script.array([1024]), array, script.array([0])]);
    request(&script, callback, "s", &[script.string(&"x".repeat(1023))]);
    let mut counts = Vec::new();
    server.run_callbacks(4, |call| counts.push(call.arguments.len()));
    assert_eq!(counts, [2, 34, 6, 3]);
    server.assert_silent();
}

#[test]
fn a_wrong_callback_format_or_value_is_reported_at_the_call_and_nothing_is_queued() {
    let server = with_one_worker();
    let script = server.script();
    let (good, one, long) = (script.string("OnWalk"), script.array([1]), script.string(&"x".repeat(1024)));
    let (half, endless) = (script.array([513]), script.stack_variables::<1>()[0]);
    script.write(endless, 65);
    for (callback, format, values, logged) in [
        (script.string("On%s%n\nWalk"), "", &[][..], r#"no public named "On%s%n\nWalk""#),
        (script.string(""), "", &[], r#"no public named """#),
        (script.string(crate::mock::HOOKED_NAME), "", &[], "no public named"),
        // Its low bytes spell OnWalk.
        (script.array([0x14F, 110, 87, 97, 108, 107, 0]), "", &[], "no public named"),
        (long, "", &[], "argument 9 is not a string that ends within 1024 cells"),
        (endless, "", &[], "argument 9 is not a string"),
        (good, "i%s", &[one, one], r#"the format "i%s" has the letter '%'"#),
        (good, "ii", &[one], "is for 2 values, but 1 follow"),
        (good, "", &[one], "is for 0 values, but 1 follow"),
        (good, &"i".repeat(33), &[one; 33], "33 letters, and may have at most 32"),
        (good, "a", &[one], "not followed by i or d"),
        (good, "afi", &[one; 3], "not followed by i or d"),
        (good, "aai", &[one; 3], "not followed by i or d"),
        (good, "if", &[one, -4], "argument 12 is not a variable"),
        (good, "s", &[Script::TOP], "argument 11 is not a variable"),
        (good, "s", &[endless], "argument 11 is not a string"),
        (good, "s", &[long], "within 1024 cells"),
        (good, "ai", &[one, script.array([-1])], "argument 11 is not an array of -1 cells"),
        (good, "ai", &[one, script.array([i32::MAX])], "not an array of 2147483647 cells"),
        (good, "aiai", &[long, half, long, half], "1024 cells in all, and these have 1026"),
    ] {
        assert_eq!(request(&script, callback, format, values), -1, "{logged}");
        server.assert_logged(&["A3D_FindWalkAsync", logged]);
        AsyncSearcher::new(&script).ask(5);
        server.run_callbacks(1, |call| assert_eq!(call.arguments[2..], [5]));
        script.reload();
    }
}

#[test]
fn a_machine_that_the_server_has_not_announced_gets_no_search() {
    let server = Server::on_the_yard();
    let script = server.script();
    script.announce("AmxUnload");
    assert_eq!(AsyncSearcher::new(&script).ask(0), -1);
    server.assert_logged(&["no public"]);
}

#[test]
fn a_callback_that_stops_with_an_error_is_logged_and_the_next_still_runs() {
    let server = with_one_worker();
    let script = server.script();
    let (callback, text) = (script.string("OnWalk"), script.string("text"));
    (0..2).for_each(|_| _ = request(&script, callback, "s", &[text]));
    let free = script.free_memory();
    server.run_callbacks(2, |call| call.error = 4);
    assert_eq!(script.free_memory(), free);
    server.assert_logged(&["A3D_FindWalkAsync", "OnWalk stopped with run time error 4"]);
}

#[test]
fn values_that_the_script_has_no_room_for_are_not_pushed_and_leave_no_route() {
    let server = Server::on_the_yard();
    let script = server.script();
    let search = request(&script, script.string("OnWalk"), "ai", &[script.array([0; 3500]), script.array([1000])]);
    let free = script.free_memory();
    wait_until(|| {
        assert_eq!(server.tick_running(|_| ()), 0);
        script.call("A3D_IsValidWalkSearch", &[&search]) == 0
    });
    server.assert_logged(&["OnWalk was not called", "#pragma dynamic"]);
    assert_eq!((script.free_memory(), script.call("A3D_IsValidRoute", &[&1])), (free, 0));
}
