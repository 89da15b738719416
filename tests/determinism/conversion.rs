//! Meshes converted from Detour's.

use a3dnav::detour::DetourMesh;
use a3dnav::{PathStatus, Profile, Scratch, Settings};

use crate::support::detour::{file_of_3dandreas, tile_set};
use crate::support::{Maze, Rng};
use crate::transcript::{OwnedPath, Transcript, stop_of};

#[test]
fn converted_meshes_and_their_answers_have_their_pinned_hashes() {
    let (rng, scratch, mut transcript) = (&mut Rng::new(30), &mut Scratch::new(), Transcript::default());
    // The first two have corners on the borders of our tiles, or a lattice unit or two beside them.
    let grids = [([-38.4, -19.2], 3.2, 1e-9), ([-36.8, -17.6], 1.6, 0.004), ([2100.3, -1700.9], 7.3, 0.16)];
    for (number, (origin, spacing, warp)) in grids.into_iter().enumerate() {
        let maze = Maze::new(rng, origin, spacing, warp);
        let (mut tiles, squares) = (maze.tiles(), maze.squares().collect::<Vec<_>>());
        for polygon in tiles.iter_mut().flat_map(|tile| &mut tile.polygons) {
            (polygon.area, polygon.flags) = (*rng.pick(&[63, 63, 63, 2, 4]), u16::from(rng.chance(0.98)));
        }
        let file = if number == 0 { tile_set(&tiles, 4) } else { file_of_3dandreas(&tiles) };
        let mesh = DetourMesh::from_bytes(&file).unwrap().convert(&Settings::default(), 1).unwrap();
        transcript.record_bytes("files", &mesh.to_bytes());
        transcript.record_views(&mesh);
        for _ in 0..100 {
            let mut profile = Profile::default();
            profile.radius = *rng.pick(&[0.0, 0.35, 0.6, 1.0]);
            let [from, to] = [(); 2].map(|()| maze.centre(*rng.pick(&squares)).into());
            let mut query = mesh.query(&profile, scratch).unwrap();
            let path = OwnedPath::find(&mut query, from, to);
            transcript.record_path("paths", &path);
            transcript.record("rays", stop_of(query.ray(from, to).unwrap()));
            transcript.count("complete", path.status == PathStatus::Complete && path.points.len() > 2);
            transcript.count("partial", path.status == PathStatus::Partial);
        }
    }
    transcript.check(&[
        ("files", 0x56737469e7f22c6a),
        ("islands", 0x43e47fde690e7635),
        ("paths", 0x77da6e88d3dbe961),
        ("polygons", 0x759abeda0ab533a6),
        ("rays", 0x2e89341a66a07d68),
        ("statistics", 0x30bb9fb8886e5ea3),
        ("territories", 0x9d2ac298deda5425),
    ]);
}
