//! The game's paths, which walks keep to when there is no mesh.

use std::fs;

use crate::graphs::{BOAT, Graph, HIGHWAY, world_db};
use crate::mock::{DATABASE_PATH, MESH_PATH, Script, Server};
use crate::queries::{WALK, nearest_target, points};
use crate::yard::{self, EAST, WEST, assert_near};

fn level<const N: usize>(points: [[i16; 2]; N]) -> [[f32; 3]; N] {
    points.map(|[x, y]| [x.into(), y.into(), 0.0])
}

fn serve(roads: Graph, paths: Graph) -> Server {
    Server::start(&[(DATABASE_PATH, &world_db(&roads, &paths))])
}

/// No points if there is no route.
fn route(script: &Script, [from, to]: [[f32; 3]; 2], reach: f32) -> Vec<[f32; 3]> {
    let route = script.call("A3D_FindRoute", &[&from, &to, &WALK, &-1.0, &reach]);
    let measures = script.variables::<2>();
    assert_eq!(script.call("A3D_MeasureRoute", &[&from, &to, &measures, &WALK, &-1.0, &reach]) == 1, route != -1);
    if route == -1 {
        return Vec::new();
    }
    let points = points(script, route);
    let length: f32 = points.windows(2).map(|leg| yard::distance(leg[0], leg[1])).sum();
    let [metres, seconds] = script.floats(measures);
    assert!((metres - length).abs() < 0.01 && (seconds - length / 5.0).abs() < 0.01, "{metres} m in {seconds} s");
    points.iter().map(|point| point.map(f32::round)).collect()
}

#[test]
fn a_route_starts_and_ends_on_a_link_and_passes_the_nodes_between() {
    let server = serve(Graph::default(), Graph::default().line(&level([[0, 0], [100, 0], [100, 50], [200, 50]]), 0));
    let script = server.script();
    assert_eq!(route(&script, level([[150, 60], [30, -9]]), 300.0), level([[150, 50], [100, 50], [100, 0], [30, 0]]));
    assert_eq!(route(&script, level([[70, 3], [30, -3]]), 300.0), level([[70, 0], [30, 0]]));
    assert_eq!(route(&script, level([[105, -5], [100, 20]]), 300.0), level([[100, 0], [100, 20]]));
    assert_eq!(route(&script, level([[70, 3], [70, -3]]), 300.0), level([[70, 0]]));
    assert_eq!([9.9, 10.1].map(|reach| route(&script, level([[150, 60], [30, 0]]), reach).len()), [0, 4]);
    server.log();
    assert_eq!(script.call("A3D_CanWalk", &[&WEST, &EAST]), 0);
    server.assert_logged(&["A3D_CanWalk", "no mesh"]);
    assert_eq!(script.call("A3D_FindRoute", &[&WEST, &[f32::NAN; 3], &WALK, &-1.0, &300.0]), -1);
    server.assert_logged(&["A3D_FindRoute", "NaN"]);
    assert_eq!(script.call("A3D_FindRoute", &[&WEST, &EAST, &WALK, &-1.0, &-4.0]), -1);
    server.assert_logged(&["A3D_FindRoute", "reach is -4"]);
}

#[test]
fn a_road_costs_a_quarter_more_and_a_highway_two_and_a_half_times_as_much() {
    // By road it is 100 m, and 5 m to it and from it. The path is 110 m and twice the bulge.
    for (flags, bulge, takes_the_road) in
        [(0, 12, false), (0, 13, true), (HIGHWAY, 74, false), (HIGHWAY, 76, true), (BOAT, 200, false)]
    {
        let roads = Graph::default().line(&level([[5, 0], [105, 0]]), flags);
        let server = serve(roads, Graph::default().line(&level([[0, 0], [0, bulge], [110, bulge], [110, 0]]), 0));
        let way = route(&server.script(), level([[0, 0], [110, 0]]), 300.0);
        let second = if takes_the_road { [5, 0] } else { [0, bulge] };
        assert_eq!((way.len(), way[1]), (4, level([second])[0]), "{flags}, {bulge}");
    }
}

#[test]
fn only_junctions_and_dead_ends_are_joined_and_only_within_twenty_metres() {
    let end = |gap: f32, z: f32| vec![[0.0, gap, z], [0.0, 90.0, z]];
    let passing = level([[-90, 90], [0, 5], [0, 90]]).into();
    for (path, joins) in [
        (end(19.0, 0.0), true),
        (end(21.0, 0.0), false),
        (end(1.0, 9.0), true),
        (end(1.0, 11.0), false),
        (passing, false),
    ] {
        let roads = Graph::default().line(&level([[-200, 0], [0, 0], [100, 0], [200, 0]]), 0);
        let server = serve(roads, Graph::default().line(&path, 0));
        let way = route(&server.script(), [path[path.len() - 1], [150.0, 0.0, 0.0]], 10.0);
        assert_eq!(!way.is_empty(), joins, "{path:?}");
    }
}

#[test]
fn ends_in_different_parts_are_moved_to_the_largest_within_reach() {
    let paths = Graph::default().line(&level([[0, 50], [20, 50]]), 0).line(&level([[0, 0], [100, 0], [200, 0]]), 0);
    let server = serve(Graph::default(), paths);
    let script = server.script();
    assert_eq!(route(&script, level([[5, 51], [15, 51]]), 300.0), level([[5, 50], [15, 50]]));
    assert_eq!(route(&script, level([[5, 51], [150, 1]]), 300.0), level([[5, 0], [100, 0], [150, 0]]));
    assert_eq!(route(&script, level([[150, 1], [5, 51]]), 300.0), level([[150, 0], [100, 0], [5, 0]]));
    assert_eq!(route(&script, level([[5, 51], [150, 1]]), 40.0), level([]));
}

#[test]
fn the_nearest_target_is_that_with_the_cheapest_way() {
    let server = serve(Graph::default(), Graph::default().line(&level([[0, 0], [100, 0], [100, 10], [0, 10]]), 0));
    let script = server.script();
    assert_eq!(nearest_target(&script, [0.0; 3], level([[0, 10], [900, 0], [80, 1], [80, -1], [90, 0]])), 2);
    assert_eq!(nearest_target(&script, [0.0; 3], level([[900, 0]])), -1);
}

#[test]
fn the_nearest_path_point_minds_the_height_and_faces_along_the_traffic() {
    let roads = Graph::default().line(&level([[50, 0], [-50, 0]]), 0).line(&[[0.0, 50.0, 6.0], [0.0, -50.0, 6.0]], 0);
    let server = serve(roads.line(&level([[-50, 3], [50, 3]]), BOAT), Graph::default());
    let script = server.script();
    let output = script.variables::<4>();
    let find = |point: [f32; 3], reach: f32| script.call("A3D_GetNearestPathPoint", &[&point, &output, &WALK, &reach]);
    assert_eq!((find([0.0, 0.0, 12.0], 11.0), script.floats(output)), (0, [Script::UNTOUCHED; 4]));
    // In 3D, the bridge is nearer to the first point than the path below is.
    for (point, wanted, heading) in
        [([1.0, 6.0, 1.0], [1.0, 0.0, 0.0], 90.0), ([1.0, 6.0, 4.0], [0.0, 6.0, 6.0], 180.0)]
    {
        assert_eq!(find(point, 100.0), 1);
        let [x, y, z, angle] = script.floats(output);
        assert_near([x, y, z], wanted, 0.001);
        assert_eq!(angle, heading);
    }
}

#[test]
fn the_database_is_read_once_and_only_when_a_native_needs_it() {
    let server = Server::start(&[(MESH_PATH, &yard::MESH), ("server.cfg", b"3dandreas.database maps\\game.db")]);
    let script = server.script();
    assert!(route(&script, [WEST, EAST], 300.0).len() > 2);
    assert_eq!(nearest_target(&script, WEST, [EAST]), 0);
    server.assert_logged(&["loaded"]);

    fs::create_dir("maps").unwrap();
    fs::write("maps/game.db", &*yard::DATABASE).unwrap();
    let find = || script.call("A3D_GetNearestPathPoint", &[&WEST, &script.variables::<4>(), &WALK, &100.0]);
    assert_eq!(find(), 1);
    server.assert_logged(&["paths from maps", "game.db: 1 links"]);
    fs::remove_file("maps/game.db").unwrap();
    assert_eq!(find(), 1);
    server.assert_silent();
}

#[test]
fn a_database_that_gives_no_paths_is_reported_once_with_the_reason() {
    let empty = world_db(&Graph::default(), &Graph::default());
    for (file, reason) in [
        (&empty[..], "it has none"),
        (b"cadf\x02\0\0\0\0\0\0\0", "it has none"),
        (&yard::DATABASE[..70], "the pedestrian graph, at byte 36"),
        (b"<html>", "starts with PHDB"),
    ] {
        let server = Server::start(&[(DATABASE_PATH, file)]);
        let script = server.script();
        assert_eq!(script.call("A3D_IsWalkMeshLoaded", &[]), 0);
        server.log();
        for _ in 0..200 {
            assert_eq!(script.call("A3D_FindRoute", &[&WEST, &EAST, &WALK, &-1.0, &300.0]), -1);
        }
        server.assert_logged(&["A3D_FindRoute", DATABASE_PATH, reason]);
    }
}
