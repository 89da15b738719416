//! Chase fields: their steps, and when an update takes effect.

use crate::background::with_one_worker;
use crate::links::link_to_island;
use crate::mock::{Script, Server, wait_until};
use crate::obstacles::gate;
use crate::surroundings::{QUEUE, statistic};
use crate::yard::{EAST, GROUND, ISLAND, NORTH_WEST, SKY, WEST, assert_near, feet};

const WALK: i32 = 1;
const ARRIVE: i32 = 2;
const LINK: i32 = 3;

#[derive(Debug)]
struct Step {
    kind: i32,
    point: [f32; 3],
    target: i32,
    distance: f32,
    link: i32,
    exit: [f32; 3],
}

fn step(script: &Script, field: i32, from: [f32; 3]) -> Option<Step> {
    let (point, numbers @ [target, distance, link], exit) =
        (script.variables(), script.variables(), script.variables());
    let kind = script.call("A3D_GetWalkFieldStep", &[&field, &from, &point, &numbers, &exit, &50.0]);
    let [point, exit] = [point, exit].map(|it| script.floats(it));
    assert_eq!(kind == 0, point == [Script::UNTOUCHED; 3]);
    let ([distance], [target, link]) = (script.floats([distance]), [target, link].map(|it| script.integer(it)));
    (kind != 0).then_some(Step { kind, point, target, distance, link, exit })
}

fn field_with(script: &Script, world: i32, targets: &[(i32, [f32; 3])]) -> i32 {
    let field = script.call("A3D_CreateWalkField", &[&100.0, &world, &0]);
    for (id, place) in targets {
        assert_eq!(script.call("A3D_SetWalkFieldTarget", &[&field, id, place]), 1);
    }
    field
}

pub fn update(script: &Script, field: i32, tag: i32) -> i32 {
    script.call("A3D_UpdateWalkField", &[&field, &script.string("OnWalk"), &script.string("i"), &script.array(tag)])
}

pub fn update_and_wait(server: &Server, script: &Script, field: i32) {
    update(script, field, 5);
    server.run_callbacks(1, |call| assert_eq!(call.arguments, [field, 5]));
}

#[test]
fn steps_lead_through_the_door_and_over_links_to_the_nearest_target() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (link, field) = (link_to_island(&script), field_with(&script, 0, &[(-4, SKY), (77, ISLAND)]));
    assert!(step(&script, field, WEST).is_none());
    update_and_wait(&server, &script, field);

    let mut steps = vec![step(&script, field, WEST).unwrap()];
    while let Some(&Step { kind: WALK, point, link: -1, .. }) = steps.last() {
        steps.push(step(&script, field, point).unwrap());
    }
    assert!(steps.len() > 2 && steps.is_sorted_by(|a, b| a.distance > b.distance), "{steps:?}");
    assert!((61.0..63.0).contains(&steps[0].distance) && steps.iter().all(|step| step.target == 77), "{steps:?}");
    let crossing = steps.last().unwrap();
    assert_eq!((crossing.kind, crossing.link), (LINK, link));
    assert_near(crossing.point, [18.0, 0.0, GROUND], 0.01);
    assert_near(crossing.exit, [42.0, 0.0, GROUND], 0.01);
    let last = step(&script, field, crossing.exit).unwrap();
    assert_eq!((last.kind, last.link, last.exit), (ARRIVE, -1, [Script::UNTOUCHED; 3]));
    assert_near(last.point, feet(ISLAND), 0.01);
    server.assert_silent();
}

#[test]
fn targets_and_gates_count_from_the_next_update_and_the_last_result_serves_until_then() {
    let server = Server::on_the_yard();
    let script = server.script();
    let [here, there] = [0, 7].map(|world| field_with(&script, world, &[(1, EAST), (2, NORTH_WEST)]));
    let targets = || [here, there].map(|field| step(&script, field, WEST).map(|step| step.target));
    let update_both = || [here, there].map(|field| update_and_wait(&server, &script, field));
    update_both();
    gate(&script, 7);
    for field in [here, there] {
        assert_eq!([(); 2].map(|()| script.call("A3D_RemoveWalkFieldTarget", &[&field, &2])), [1, 0]);
        script.call("A3D_UpdateWalkField", &[&field, &script.string(""), &script.string("")]);
    }
    assert_eq!((targets(), statistic(&script, QUEUE)), ([Some(2); 2], 2));
    wait_until(|| {
        server.tick();
        statistic(&script, QUEUE) == 0
    });
    assert_eq!(targets(), [Some(1), None]);
    server.assert_silent();
}

#[test]
fn updates_do_not_pile_up_and_each_callback_sees_its_own_targets_or_later_ones() {
    let server = Server::on_the_yard();
    let script = server.script();
    let (field, mut seen) = (field_with(&script, 0, &[]), Vec::new());
    for id in 0..20 {
        script.call("A3D_RemoveWalkFieldTarget", &[&field, &(id - 1)]);
        script.call("A3D_SetWalkFieldTarget", &[&field, &id, &EAST]);
        update(&script, field, id);
    }
    assert_eq!(statistic(&script, QUEUE), 1);
    server.run_callbacks(20, |call| seen.push((call.arguments[1], step(&script, field, EAST).unwrap().target)));
    assert!((0..).zip(&seen).all(|(id, &seen)| seen == (id, 19) || seen == (0, 0)), "{seen:?}");
    server.assert_silent();
}

#[test]
fn no_callback_outlives_its_field_or_its_script() {
    let server = with_one_worker();
    let (script, other) = (server.script(), server.script());
    let [destroyed, kept, unloaded] = [&script, &script, &other].map(|script| field_with(script, 0, &[(1, EAST)]));
    for (script, field) in [(&script, destroyed), (&script, unloaded), (&other, kept)] {
        assert_eq!([1, 2].map(|tag| update(script, field, tag)), [1; 2]);
    }
    script.call("A3D_DestroyWalkField", &[&destroyed]);
    other.reload();
    assert_eq!([destroyed, kept, unloaded].map(|field| script.call("A3D_IsValidWalkField", &[&field])), [0, 1, 0]);
    update_and_wait(&server, &script, kept);
    server.assert_silent();
}

#[test]
fn fields_targets_and_callbacks_are_limited() {
    let server = Server::on_the_yard_with(&[("server.cfg", b"3dandreas.navmesh_queue 3")]);
    let script = server.script();
    let fields = [(); 256].map(|()| field_with(&script, 0, &[]));
    assert_eq!(field_with(&script, 0, &[]), -1);
    server.assert_logged(&["A3D_CreateWalkField", "256 walk fields"]);
    let set = |id: i32| script.call("A3D_SetWalkFieldTarget", &[&fields[255], &id, &EAST]);
    assert_eq!(((0..=1024).map(set).sum::<i32>(), set(5)), (1024, 1));
    server.assert_logged(&["A3D_SetWalkFieldTarget", "1024 targets"]);
    assert_eq!([(); 4].map(|()| update(&script, fields[0], 0)), [1, 1, 1, 0]);
    server.assert_logged(&["A3D_UpdateWalkField", "navmesh_queue"]);
    script.call("A3D_DestroyWalkField", &[&fields[0]]);
    update_and_wait(&server, &script, fields[255]);
}

#[test]
fn a_walker_that_is_cut_off_closes_in_only_when_it_asks_to() {
    const BLOCKED: i32 = 4;
    let server = Server::on_the_yard();
    let script = server.script();
    let field = field_with(&script, 0, &[(77, ISLAND)]);
    update_and_wait(&server, &script, field);
    assert!(step(&script, field, EAST).is_none());
    let (point, others) = (script.variables::<3>(), script.variables::<6>());
    assert_eq!(script.call("A3D_GetWalkFieldStep", &[&field, &EAST, &point, &others, &50.0, &1]), BLOCKED);
    assert_near(script.floats(point), [19.65, 0.0, GROUND], 0.3);
}
