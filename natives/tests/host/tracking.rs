//! The mesh follows tracked objects by itself.

use a3dnav::scenery::Collision;
use navbuild::input::Options;

use crate::formats::{block, dff};
use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server, wait_until};
use crate::town::{CAUSEWAY, CRATE, DATABASE, MESH, MIDDLE, Mapper, WAREHOUSE, bake, serve};

/// A stretch of the street, a place on it, and one beside it.
pub const STRETCH: [[f32; 3]; 2] = [[-36.0, 0.0, 3.0], [-24.0, 0.0, 3.0]];
pub const IN_THE_WAY: [f32; 3] = [-30.0, 0.0, 2.5];
pub const ASIDE: [f32; 3] = [-30.0, 3.0, 2.5];
const UNTURNED: [f32; 3] = [0.0; 3];
const KEEP_ANGLES: [f32; 3] = [-1000.0; 3];

pub fn track(script: &Script, key: i32, model: i32, position: [f32; 3], world: i32) {
    assert_eq!(script.call("A3D_TrackWalkObject", &[&key, &model, &position, &UNTURNED, &world, &0]), 1);
}

/// Moves an object so fast that it has arrived by the next tick.
pub fn slide(script: &Script, key: i32, target: [f32; 3]) {
    assert_eq!(script.call("A3D_MoveTrackedWalkObject", &[&key, &target, &1e30, &KEEP_ANGLES]), 1);
}

pub fn tick_until(server: &Server, mut is_done: impl FnMut() -> bool) {
    wait_until(|| {
        server.tick();
        is_done()
    });
}

fn is_shut(script: &Script, world: i32) -> bool {
    let memory = script.free_memory();
    let is_shut = script.call("A3D_WalkRayCast", &[&STRETCH, &script.variables::<3>(), &world]) == 1;
    script.release(memory.start);
    is_shut
}

pub fn obstacle(script: &Script, key: i32, world: i32) -> Option<i32> {
    Some(script.call("A3D_GetTrackedWalkObstacle", &[&key, &world])).filter(|&handle| handle != -1)
}

fn edit_count(script: &Script) -> i32 {
    script.call("A3D_GetWalkEditCount", &[])
}

#[test]
fn a_burst_of_objects_is_baked_by_one_rebake_that_nobody_asks_for() {
    let server = serve(&[]);
    let script = server.script();
    (0..200).for_each(|key| track(&script, key, CRATE, [-30.0, 0.0, 2.5 + key as f32], 7));
    tick_until(&server, || is_shut(&script, 7));
    assert_eq!((edit_count(&script), is_shut(&script, 0)), (1, false));
    assert_eq!(script.call("A3D_UntrackWalkObjects", &[&0, &149, &1]), 150);
    tick_until(&server, || !is_shut(&script, 7));
    assert_eq!(edit_count(&script), 2);
}

#[test]
fn objects_are_still_baked_by_themselves_when_a_load_fails_meanwhile() {
    let server = serve(&[]);
    let mapper = Mapper::new(&server);
    track(&mapper.script, 1, CRATE, IN_THE_WAY, -1);
    assert_eq!(mapper.load("lost.db"), None);
    tick_until(&server, || is_shut(&mapper.script, 0));
}

#[test]
fn an_object_that_moves_is_an_obstacle_at_the_next_tick_and_stays_one_until_it_is_baked_again() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    track(script, 1, CRATE, ASIDE, -1);
    mapper.rebake();
    slide(script, 1, IN_THE_WAY);
    server.tick();
    assert!(is_shut(script, 0) && obstacle(script, 1, 5).is_some());
    mapper.rebake();
    assert!(is_shut(script, 0));

    assert_eq!(script.call("A3D_BakeTrackedWalkObject", &[&1]), 1);
    tick_until(&server, || {
        assert!(is_shut(script, 0), "there is a moment with neither the obstacle nor the baked object");
        obstacle(script, 1, 0).is_none()
    });
    assert_eq!(mapper.warnings(), [""; 0]);
}

#[test]
fn an_obstacle_follows_a_slow_move_through_the_places_between() {
    let server = serve(&[]);
    let script = server.script();
    track(&script, 1, CAUSEWAY, [-30.0, 6.0, 3.2], 0);
    let shuttle = |y: f32| script.call("A3D_MoveTrackedWalkObject", &[&1, &[-30.0, y, 3.2], &12.0, &KEEP_ANGLES]);
    // Neither end of the move shuts the street. A busy machine may miss a whole pass, so the slab goes to and fro.
    let (mut target, mut ticks) = (6.0, 0);
    tick_until(&server, || {
        if ticks % 1000 == 0 {
            target = -target;
            shuttle(target);
        }
        ticks += 1;
        is_shut(&script, 0)
    });
    tick_until(&server, || !is_shut(&script, 0));
}

#[test]
fn an_object_that_is_put_somewhere_on_tick_after_tick_is_an_obstacle_until_it_rests() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    track(script, 1, CRATE, IN_THE_WAY, -1);
    mapper.rebake();
    let mut heading = 0.0;
    tick_until(&server, || {
        heading += 1.0;
        script.call("A3D_SetTrackedWalkRot", &[&1, &[0.0, 0.0, heading]]);
        obstacle(script, 1, 0).is_some()
    });
    tick_until(&server, || obstacle(script, 1, 0).is_none());
    assert!(is_shut(script, 0));
}

#[test]
fn an_attached_object_goes_where_its_parent_goes_and_a_circle_of_them_blocks_nothing() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    let attach = |key: i32, parent: i32| {
        assert_eq!(script.call("A3D_AttachTrackedWalkObject", &[&key, &parent, &[0.0, -1.5, 0.0], &UNTURNED, &1]), 1);
        mapper.rebake();
        is_shut(script, 0)
    };
    (1..=3).for_each(|key| track(script, key, CRATE, ASIDE, -1));
    assert_eq!([attach(3, 2), attach(2, 1)], [false, true]);
    slide(script, 1, [-30.0, -3.0, 2.5]);
    mapper.rebake();
    assert!(!is_shut(script, 0) && obstacle(script, 3, 0).is_some());
    slide(script, 1, ASIDE);
    server.tick();
    assert!(is_shut(script, 0));
    assert!(!attach(1, 3) && obstacle(script, 3, 0).is_none());
}

#[test]
fn an_object_of_the_map_is_not_added_twice_and_leaves_when_its_twin_moves_or_is_destroyed() {
    let map = b"CreateObject(1002, -30.0, 0.0, 2.5, 0.0, 0.0, 360.0);";
    let mesh = bake(&DATABASE, &[("map.pwn", map)], Options::default());
    let departures: [fn(&Script); 2] = [|it| slide(it, 1, ASIDE), |it| _ = it.call("A3D_UntrackWalkObject", &[&1])];
    for depart in departures {
        let server = serve(&[(MESH_PATH, &mesh)]);
        let mapper @ Mapper { script, .. } = &Mapper::new(&server);
        let twin = [-30.001, 0.0, 2.5];
        track(script, 1, CRATE, twin, 0);
        assert_eq!((mapper.rebake(), is_shut(script, 0)), (Some(0), true));
        depart(script);
        tick_until(&server, || !is_shut(script, 0));
        track(script, 2, CRATE, twin, 0);
        assert_eq!((mapper.rebake(), is_shut(script, 0)), (Some(0), true));
    }
}

#[test]
fn the_map_stays_when_a_script_destroys_its_objects_as_it_unloads() {
    let map = b"CreateObject(1002, -30.0, 0.0, 2.5, 0.0, 0.0, 0.0);";
    let server = serve(&[(MESH_PATH, &bake(&DATABASE, &[("map.pwn", map)], Options::default()))]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    track(script, 1, CRATE, IN_THE_WAY, -1);
    mapper.rebake();
    script.call("A3D_UntrackWalkObject", &[&1]);
    script.reload();
    assert_eq!((mapper.rebake(), is_shut(script, 0)), (Some(0), true));
}

#[test]
fn a_script_takes_its_objects_and_their_obstacles_with_it_unless_they_outlive_it() {
    let server = serve(&[]);
    let (mapper, script) = (Mapper::new(&server), server.script());
    track(&script, 1, CRATE, IN_THE_WAY, 1);
    track(&script, 2, CRATE, ASIDE, 2);
    slide(&script, 2, IN_THE_WAY);
    script.call("A3D_TrackWalkObject", &[&3, &CRATE, &IN_THE_WAY, &UNTURNED, &3, &1]);
    let shut = || mapper.rebake().map(|_| [1, 2, 3].map(|world| is_shut(&mapper.script, world)));
    assert_eq!(shut(), Some([true; 3]));
    assert_eq!(mapper.script.call("A3D_UntrackWalkObjects", &[&0, &9, &0]), 0);
    script.reload();
    assert_eq!(shut(), Some([false, false, true]));
}

#[test]
fn no_tick_updates_more_than_a_few_obstacles_and_all_get_their_turn() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    track(script, 1, CRATE, [0.0, 0.0, 90.0], -1);
    mapper.rebake();
    let worlds = script.array(Vec::from_iter(0..1000));
    assert_eq!(script.call("A3D_SetTrackedWalkWorlds", &[&1, &worlds, &1000]), 1);
    slide(script, 1, IN_THE_WAY);
    let mut count = edit_count(script);
    tick_until(&server, || {
        assert!(edit_count(script) - std::mem::replace(&mut count, edit_count(script)) <= 65);
        (0..1000).all(|world| obstacle(script, 1, world).is_some())
    });
    let worlds = script.array(vec![0; 2001]);
    server.log();
    assert_eq!(script.call("A3D_SetTrackedWalkWorlds", &[&1, &worlds, &2001]), 0);
    server.assert_logged(&["at most 2000", "2001"]);
}

#[test]
fn an_object_far_away_is_no_mistake_and_a_moving_one_that_is_too_wide_is_logged_once() {
    let server = serve(&[("models/wide.dff", &dff(Some(&block([-300.0, -1.0, 0.0], [300.0, 1.0, 1.0]))))]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    track(script, 1, CRATE, [0.0, 0.0, -99_999.0], -1);
    script.call("A3D_AddWalkModel", &[&-1001, &script.string("wide.dff"), &-1]);
    track(script, 2, -1001, ASIDE, -1);
    for target in [IN_THE_WAY, ASIDE] {
        slide(script, 2, target);
        mapper.rebake();
    }
    mapper.assert_warns(&["model -1001", "500"]);
    script.call("A3D_SetTrackedWalkPos", &[&1, &IN_THE_WAY]);
    tick_until(&server, || is_shut(script, 0));
}

#[test]
fn a_repeated_removal_is_no_edit_unless_a_restoral_has_come_between() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    let is_an_edit = || {
        mapper.rebake();
        mapper.demolish();
        script.call("A3D_RebakeWalkMeshSoon", &[]) == 1
    };
    assert_eq!([is_an_edit(), is_an_edit()], [true, false]);
    script.call("A3D_RestoreWalkBuilding", &[&-1, &MIDDLE, &1.0]);
    assert!(is_an_edit());
    tick_until(&server, || mapper.ways(0)[1]);
}

#[test]
fn the_bounds_of_a_model_are_those_of_its_shapes_and_share_the_database_with_rebakes() {
    let ball = Collision { spheres: vec![([0.0, 0.0, 1.0], 0.5, 0)], ..Collision::default() };
    let server = serve(&[("models/ball.dff", &dff(Some(&ball)))]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    let bounds = |model: i32| {
        let corners = script.variables::<6>();
        (script.call("A3D_GetWalkModelBounds", &[&model, &corners]) == 1).then(|| script.floats(corners))
    };
    assert_eq!([bounds(WAREHOUSE), bounds(9), bounds(-1001)], [Some([-6.0, -3.0, 0.0, 6.0, 3.0, 5.0]), None, None]);
    script.call("A3D_AddWalkModel", &[&-1001, &script.string("ball.dff"), &-1]);
    assert_eq!(bounds(-1001), Some([-0.5, -0.5, 0.5, 0.5, 0.5, 1.5]));
    mapper.demolish();
    mapper.rebake();
    server.assert_logged(&["read the collision in"]);
}

#[test]
fn bounds_without_a_database_are_an_error_that_names_it() {
    let server = Server::start(&[(MESH_PATH, &MESH)]);
    let script = server.script();
    assert_eq!(script.call("A3D_GetWalkModelBounds", &[&CRATE, &script.variables::<6>()]), 0);
    assert!(server.log().iter().any(|line| line.contains("ERROR") && line.contains(DATABASE_PATH)));
}
