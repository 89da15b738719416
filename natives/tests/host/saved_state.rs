//! A saved state gives the server's answers, and is written nowhere but under `scriptfiles`.

use std::fs;

use a3dnav::{Baker, Mesh, Point, Profile, Scratch, Settings};
use a3dnav_diagnosis::state::State;
use navbuild::input::{Input, Options};

use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};
use crate::queries::points;
use crate::town::{CRATE, DATABASE, FAR_SHORE, MESH, MIDDLE, Mapper, STREET, WAREHOUSE, bake, serve};
use crate::tracking::{ASIDE, IN_THE_WAY, STRETCH, slide, tick_until, track};

const FILE: &str = "scriptfiles/state.jsonl";

/// `None` if the call is refused at once.
fn save(server: &Server, script: &Script, name: &str) -> Option<bool> {
    let arguments = [name, "OnWalk", ""].map(|text| script.string(text));
    (script.call("A3D_SaveWalkState", &[&arguments]) == 1).then(|| {
        let mut is_saved = false;
        server.run_callbacks(1, |call| is_saved = call.arguments[0] == 1);
        is_saved
    })
}

fn saved() -> State {
    State::parse(&fs::read_to_string(FILE).unwrap()).unwrap()
}

#[test]
fn every_path_of_the_state_equals_that_of_the_server() {
    let map = b"CreateObject(1002, -33.0, 0.0, 2.5, 0.0, 0.0, 0.0);";
    let mesh = bake(&DATABASE, &[("map.pwn", map)], Options::default());
    let server = serve(&[(MESH_PATH, &mesh)]);
    let mapper @ Mapper { script, .. } = &Mapper::new(&server);
    mapper.build_causeway(7);
    mapper.demolish();
    track(script, 1, CRATE, ASIDE, 0);
    slide(script, 1, IN_THE_WAY);
    track(script, 2, CRATE, [-33.0, 0.0, 2.5], -1);
    script.call("A3D_UntrackWalkObject", &[&2]);
    let shapes = [-20.0, -18.0, -16.0]
        .map(|x| script.call("A3D_CreateWalkObstacleBox", &[&[x, 0.0, 3.0], &[1.0; 3], &33.3, &-1]));
    script.call("A3D_DestroyWalkObstacle", &[&shapes[0]]);
    script.call("A3D_SetWalkObstacleEnabled", &[&shapes[1], &0]);
    script.call("A3D_CreateWalkVolumeCylinder", &[&12, &[-28.0, -30.0, 3.0], &2.0, &3.0, &7]);
    script.call("A3D_CreateWalkLink", &[&STREET, &[-66.0, -26.0, 2.5], &1, &0.7, &0]);
    mapper.rebake();
    assert_eq!(save(&server, script, "state.jsonl"), Some(true));

    let (state, mesh) = (saved(), Mesh::from_bytes(&mesh).unwrap());
    assert!(state.was_saved_on(&mesh) && !state.was_saved_on(&Mesh::from_bytes(&MESH).unwrap()));
    assert_eq!(state.mapping.withdrawn.len(), 1);
    let (scene, mut profile, scratch) = (state.into_scene(mesh).unwrap(), Profile::default(), &mut Scratch::new());
    let (places, status) = ([STREET, FAR_SHORE, STRETCH[0], STRETCH[1], [-66.0, -26.0, 2.5]], script.variables::<1>());
    for world in [0, 7, 8] {
        profile.world = world;
        for (from, to) in places.into_iter().flat_map(|from| places.map(|to| (from, to))) {
            let route = script.call("A3D_FindWalk", &[&from, &to, &status, &world]);
            let mut query = scene.overlay.query(&profile, scratch).unwrap();
            let wanted = Vec::from_iter(points(script, route).into_iter().map(Point::from));
            assert_eq!(query.path(from.into(), to.into()).unwrap().points, wanted, "{from:?} {to:?} in {world}");
        }
    }
}

#[test]
fn a_bake_of_the_state_leaves_the_server_nothing_to_bake() {
    let build = |mapper: &Mapper| {
        (0..4).for_each(|key| track(&mapper.script, key, CRATE, [-30.0, key as f32 * 0.7, 2.5], -1));
        // The island goes and comes back, and the warehouse on it stays away.
        mapper.script.call("A3D_RemoveWalkBuilding", &[&-1, &MIDDLE, &0.25]);
        mapper.script.call("A3D_RestoreWalkBuilding", &[&-1, &MIDDLE, &0.5]);
        mapper.demolish();
        mapper.script.call("A3D_RemoveWalkBuilding", &[&-1, &STREET, &30.0]);
        mapper.script.call("A3D_RestoreWalkBuilding", &[&-1, &STREET, &15.0]);
        mapper.rebake().unwrap()
    };
    let mesh = {
        let server = serve(&[]);
        let mapper = Mapper::new(&server);
        assert!(build(&mapper) > 0);
        assert_eq!(save(&server, &mapper.script, "state.jsonl"), Some(true));
        assert!(saved().mapping.removals.iter().any(|removal| removal.buildings.model == WAREHOUSE));
        let options = Options { maps: vec![FILE.into()], ..Options::default() };
        let input = Input::open(DATABASE_PATH.as_ref(), &options).unwrap();
        let mut mesh = Baker::new(&input.world, &Settings::default()).threads(1).run().unwrap();
        mesh.set_origin(input.origin);
        mesh.to_bytes()
    };
    let server = serve(&[(MESH_PATH, &mesh)]);
    assert_eq!(build(&Mapper::new(&server)), 0);
}

#[test]
fn only_an_earlier_state_is_replaced_and_nothing_is_written_outside_scriptfiles() {
    let server = Server::on_the_yard_with(&[("scriptfiles/accounts.ini", b"money=5"), ("elsewhere/note.txt", b"")]);
    let script = server.script();
    for name in ["../state.jsonl", "/state.jsonl", "3dandreas/../../state.jsonl", "C:state", "%s", ""] {
        assert_eq!(save(&server, &server.script(), name), None);
        server.assert_logged(&["A3D_SaveWalkState", "within scriptfiles"]);
    }
    let mut refused = vec![("accounts.ini", "something other"), ("3dandreas", "something other"), ("a/b", "no folder")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../elsewhere", "scriptfiles/way_out").unwrap();
        std::os::unix::fs::symlink("../elsewhere/new.txt", "scriptfiles/link").unwrap();
        refused.extend([("way_out/state.jsonl", "is a link"), ("link", "something other")]);
    }
    for (name, reason) in refused {
        assert_eq!(save(&server, &server.script(), name), Some(false));
        server.assert_logged(&["cannot save the state", reason]);
    }
    assert_eq!(fs::read("scriptfiles/accounts.ini").unwrap(), b"money=5");
    assert_eq!(fs::read_dir("elsewhere").unwrap().count(), 1);
    assert_eq!([(); 2].map(|()| save(&server, &script, "3dandreas\\state")), [Some(true); 2]);
    assert_eq!(fs::read_dir("scriptfiles/3dandreas").unwrap().count(), 3);
}

#[test]
fn a_script_can_save_its_profiles_and_objects_as_it_unloads() {
    let server = Server::on_the_yard();
    let script = server.script();
    let profile = script.call("A3D_CreateWalkProfile", &[&0.5]);
    script.call("A3D_SetWalkProfileAreaAvoided", &[&profile, &12, &1]);
    script.call("A3D_SetWalkProfileBudget", &[&profile, &900]);
    script.call("A3D_CreateWalkObject", &[&CRATE, &ASIDE, &[0.0; 3], &-1]);
    assert_eq!(script.call("A3D_SaveWalkState", &[&["state.jsonl", "OnWalk", ""].map(|it| script.string(it))]), 1);
    script.reload();
    tick_until(&server, || server.log().iter().any(|line| line.contains("saved the state")));
    let State { profiles, mapping, .. } = saved();
    assert_eq!((&*profiles[&profile].1, mapping.objects.len()), ("radius=0.5 budget=900 avoid=area12", 1));
}
