//! Lines of sight follow the scripts' objects, removals and obstacles.

use a3dnav::scenery::Collision;
use navbuild::input::Options;
use navbuild::town;

use crate::formats::dff;
use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};
use crate::town::{CRATE, MESH, Mapper, bake, serve};
use crate::tracking::{ASIDE, IN_THE_WAY, STRETCH, obstacle, slide, tick_until, track};

const OVER_THE_ISLAND: [[f32; 3]; 2] = [[-28.0, -60.0, 4.0], [-28.0, -94.0, 4.0]];

fn load(server: &Server, script: &Script) {
    tick_until(server, || script.call("A3D_LoadWalkSight", &[]) == 1);
}

/// Where the line is stopped.
fn stop(script: &Script, line: [[f32; 3]; 2], world: i32) -> Option<[f32; 3]> {
    let point = script.variables::<3>();
    (script.call("A3D_IsWalkSightClear", &[&line, &point, &world]) == 0).then(|| script.floats(point))
}

#[test]
fn nothing_is_read_until_sight_is_wanted_and_nothing_is_seen_until_it_has_been_read() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    mapper.rebake();
    assert_eq!(stop(script, STRETCH, 0), Some([Script::UNTOUCHED; 3]));
    server.assert_silent();
    mapper.rebake();
    server.assert_logged(&["read the collision in"]);
    assert_eq!([stop(script, STRETCH, 0), stop(script, OVER_THE_ISLAND, 0)], [None, Some([-28.0, -84.0, 4.0])]);
}

#[test]
fn each_world_sees_its_own_objects_and_obstacles_and_past_removed_buildings() {
    let server = serve(&[]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    mapper.add(CRATE, IN_THE_WAY, 1);
    mapper.rebake();
    load(&server, script);
    let stops = || [0, 1, 2].map(|world| stop(script, STRETCH, world).map(|point| point[0]));
    script.call("A3D_CreateWalkObstacleBox", &[&[-28.0, 0.0, 3.0], &[1.0; 3], &0.0, &2]);
    assert_eq!(stops(), [None, Some(-30.5), Some(-28.5)]);

    mapper.add(CRATE, [-26.0, 0.0, 2.5], -1);
    mapper.demolish();
    mapper.rebake();
    assert_eq!((stops(), stop(script, OVER_THE_ISLAND, 1)), ([Some(-26.5), Some(-30.5), Some(-28.5)], None));
    script.reload();
    mapper.rebake();
    assert_eq!((stops(), stop(script, OVER_THE_ISLAND, 1).is_some()), ([None; 3], true));
}

#[test]
fn a_gate_of_wire_is_seen_through_whether_it_stands_or_has_moved_but_its_post_is_not() {
    const WIRE: u8 = 55;
    let (mut world, mut database) = (town::build(), Vec::new());
    world.surfaces[usize::from(WIRE)].flags = 0b10;
    world.write(&mut database).unwrap();
    let boxes = vec![([[-0.1, -2.0, 0.0], [0.1, 2.0, 2.0]], WIRE), ([[-0.25, 2.0, 0.0], [0.25, 2.5, 2.0]], 0)];
    let gate = dff(Some(&Collision { boxes, ..Collision::default() }));
    let mesh = bake(&database, &[], Options::default());
    let server = serve(&[(DATABASE_PATH, &database), (MESH_PATH, &mesh), ("models/gate.dff", &gate)]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    script.call("A3D_AddWalkModel", &[&-1001, &script.string("gate.dff"), &-1]);
    track(script, 1, -1001, IN_THE_WAY, -1);
    load(&server, script);
    assert_eq!(stop(script, STRETCH, 0), None);
    for (target, expected) in [(ASIDE, None), ([-30.0, -2.25, 2.5], Some([-30.25, 0.0, 3.0])), (IN_THE_WAY, None)] {
        slide(script, 1, target);
        mapper.rebake();
        assert_eq!((obstacle(script, 1, 0).is_some(), stop(script, STRETCH, 0)), (true, expected));
    }
}

#[test]
fn a_view_has_a_range_and_an_angle_about_the_facing_angle() {
    let server = serve(&[]);
    let script = server.script();
    load(&server, &script);
    let sees = |[from, to]: [[f32; 3]; 2], heading: f32, range: f32, angle: f32| {
        script.call("A3D_IsInWalkView", &[&from, &heading, &to, &range, &angle, &0]) == 1
    };
    // The stretch runs east, which is 270.
    assert_eq!(
        [209.0, 211.0, 329.0, 331.0, -90.0].map(|it| sees(STRETCH, it, 50.0, 120.0)),
        [false, true, true, false, true]
    );
    assert_eq!([11.9, 12.0].map(|range| sees(STRETCH, 90.0, range, 360.0)), [false, true]);
    assert!(!sees(OVER_THE_ISLAND, 180.0, 50.0, 120.0));
    server.log();
    assert!(!sees(STRETCH, 270.0, 50.0, 361.0));
    server.assert_logged(&["A3D_IsInWalkView", "361"]);
}

#[test]
fn without_a_database_sight_says_why_rebakes_still_succeed_and_a_later_one_tries_again() {
    let server = Server::start(&[(MESH_PATH, &MESH)]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    script.call("A3D_LoadWalkSight", &[]);
    assert_eq!((mapper.rebake(), script.call("A3D_LoadWalkSight", &[])), (Some(0), 0));
    mapper.assert_warns(&["A3D_LoadWalkSight", "there is no sight", DATABASE_PATH]);
    std::fs::write(DATABASE_PATH, &*crate::town::DATABASE).unwrap();
    mapper.rebake();
    assert_eq!(stop(script, STRETCH, 0), None);
}
