//! A mesh of Detour keeps its ground, its walks and its margin.

use a3dnav::detour::{DetourMesh, Tile};
use a3dnav::{Area, Mesh, PathStatus, Point, Profile, Scratch, Settings, TileCoord};

use crate::support::detour::{rectangle, tile, two_rooms};
use crate::support::{Maze, Rng};

fn convert(tiles: Vec<Tile>) -> Mesh {
    let mesh = DetourMesh { is_of_3dandreas: false, tiles }.convert(&Settings::default(), 1).unwrap();
    Mesh::from_bytes(&mesh.to_bytes()).unwrap()
}

fn walker(radius: f32) -> Profile {
    let mut profile = Profile::default();
    profile.radius = radius;
    profile
}

fn arrives(mesh: &Mesh, radius: f32, from: [f32; 3], to: [f32; 3]) -> bool {
    let mut scratch = Scratch::new();
    let mut query = mesh.query(&walker(radius), &mut scratch).unwrap();
    query.path(from.into(), to.into()).unwrap().status == PathStatus::Complete
}

fn size(mesh: &Mesh) -> f64 {
    mesh.polygons().map(|polygon| polygon.size()).sum()
}

#[test]
fn a_walker_keeps_only_what_its_radius_has_beyond_the_margin() {
    let (mesh, mut scratch) = (convert(two_rooms()), Scratch::new());
    for (radius, kept, passes) in
        [(0.0, 0.0, true), (0.35, 0.0, true), (0.38, 0.03, true), (0.42, 0.07, false), (1.0, 0.65, false)]
    {
        let mut query = mesh.query(&walker(radius), &mut scratch).unwrap();
        let nearest = query.nearest(Point::new(29.0, 2.0, 11.0)).unwrap().unwrap();
        assert!(nearest.distance(Point::new(30.0 + kept, 2.0, 10.0)) < 0.02, "{radius}: {nearest}");
        assert_eq!(arrives(&mesh, radius, [33.0, 4.0, 10.0], [52.0, -4.0, 10.0]), passes, "{radius}");
    }
}

#[test]
fn tiles_join_where_their_edges_overlap_within_two_steps() {
    for (rise, gap, joins) in [(0.0, 0.0, true), (0.85, 0.005, true), (0.95, 0.0, false), (0.0, 0.05, false)] {
        let west = tile([4, 2], [0.0, -10.0, 10.0, 20.0], &[rectangle([1.0, 0.0, 10.0, 9.0], 5.0)]);
        let piers = [[-3.0, 2.0], [6.0, 7.0], [9.0, 12.0]]
            .map(|[south, north]| rectangle([10.0 + gap, south, 19.0, north], 5.0 + rise));
        let mesh = convert(vec![west, tile([5, 2], [10.0 + gap, -10.0, 20.0, 20.0], &piers)]);
        let reached = [0.0, 6.5, 11.0].map(|y| arrives(&mesh, 0.35, [2.0, 4.0, 5.0], [18.0, y, 5.0 + rise]));
        assert_eq!(reached, [joins, joins, false], "{rise} m up and {gap} m apart");
    }
}

#[test]
fn areas_are_kept_and_what_is_switched_off_is_a_hole() {
    let strips: Vec<_> = (0..7_u8).map(f32::from).map(|x| rectangle([x, 0.0, x + 1.0, 5.0], 0.0)).collect();
    let mut strips = tile([0, 0], [-9.0, -9.0, 9.0, 9.0], &strips);
    let kinds = [(2, 1), (4, 1), (1, 2), (12, 1), (3, 4), (0, 17), (0, 1)];
    strips.polygons.iter_mut().zip(kinds).for_each(|(polygon, kind)| (polygon.area, polygon.flags) = kind);
    let mesh = convert(vec![strips]);
    let mut areas: Vec<_> =
        mesh.polygons().map(|it| (it.corners().map(|at| at.x.round() as u8).min(), it.area())).collect();
    areas.sort();
    let users = Area::from_number(12).unwrap();
    let wanted =
        [(0, Area::ROAD), (1, Area::GRASS), (2, Area::WATER), (3, users), (4, Area::DEFAULT), (6, Area::DEFAULT)];
    assert_eq!(areas, wanted.map(|(x, area)| (Some(x), area)));
    assert_eq!([4.5, 6.5].map(|x| arrives(&mesh, 0.35, [0.5, 2.0, 0.0], [x, 2.0, 0.0])), [true, false]);
}

#[test]
fn a_ramp_that_winds_over_itself_keeps_both_floors() {
    let corner = |step: u8, radius: f32| {
        let (sin, cos) = libm::sincosf(f32::from(step) * 0.5);
        [36.0 + radius * cos, 2.0 + radius * sin, f32::from(step) * 0.4]
    };
    let treads: Vec<_> =
        (0..40).map(|it| vec![corner(it, 4.0), corner(it, 9.0), corner(it + 1, 9.0), corner(it + 1, 4.0)]).collect();
    let (mesh, mut scratch) = (convert(vec![tile([0, 0], [0.0, -50.0, 99.0, 50.0], &treads)]), Scratch::new());
    assert!((size(&mesh) / (40.0 * 32.5 * libm::sin(0.5)) - 1.0).abs() < 1e-3, "{}", size(&mesh));
    let mut query = mesh.query(&walker(0.35), &mut scratch).unwrap();
    for place in (1..40).map(|step| Point::from(corner(step, 6.0))) {
        assert!(query.nearest(place).unwrap().unwrap().distance(place) < 0.02, "{place}");
    }
    // Along the inner edge, whose 38 chords are each 8 sin(0.25) m long and rise 0.4 m.
    let path = query.path(corner(1, 4.0).into(), corner(39, 4.0).into()).unwrap();
    assert!(path.status == PathStatus::Complete && (path.length() - 76.7).abs() < 0.5, "{}", path.length());
}

#[test]
fn a_polygon_that_is_inside_out_or_laid_over_another_spoils_nothing_else() {
    let mut outlines: Vec<_> = (0..6_u8).map(f32::from).map(|x| rectangle([x, 0.0, x + 1.0, 5.0], 0.0)).collect();
    // The triangle shares the eastern edge and folds back over the strips. The rectangle has no neighbour.
    outlines.push(vec![[6.0, 5.0, 0.0], [6.0, 0.0, 0.0], [5.5, 2.0, 0.0]]);
    outlines.push(rectangle([2.5, 1.0, 3.5, 2.0], 0.1));
    let mesh = convert(vec![tile([0, 0], [-9.0, -9.0, 9.0, 9.0], &outlines)]);
    assert!((29.7..=31.01).contains(&size(&mesh)), "{}", size(&mesh));
    assert!(arrives(&mesh, 0.35, [0.5, 4.0, 0.0], [5.2, 4.0, 0.0]));
}

#[test]
fn a_maze_keeps_all_of_its_ground_heights_and_walks_and_gains_none() {
    let (mut rng, mut scratch, mut outcomes) = (Rng::new(8), Scratch::new(), [0; 2]);
    for round in 0..24 {
        // Some mazes have their corners on the borders of our tiles, or a lattice unit or two beside them.
        let maze = match round % 3 {
            0 => Maze::new(&mut rng, [-38.4, -19.2], 3.2, 1e-9),
            1 => Maze::new(&mut rng, [-36.8, -17.6], 1.6, 0.004),
            _ => {
                let (origin, spacing) = (rng.in_square(2700.0), rng.within(0.7..9.0));
                Maze::new(&mut rng, origin.into(), spacing, 0.16)
            }
        };
        let (mesh, squares) = (convert(maze.tiles()), maze.squares().collect::<Vec<_>>());
        let sizes = squares.iter().flat_map(|&square| maze.triangles(square)).map(|corners| {
            let [a, b, c] = [0, 1, 2].map(|it| glam::Vec3::from(corners[it]).as_dvec3().truncate());
            (b - a).perp_dot(c - a) / 2.0
        });
        assert!((size(&mesh) / sizes.sum::<f64>() - 1.0).abs() < 1e-3, "round {round}");

        let mut query = mesh.query(&walker(0.35), &mut scratch).unwrap();
        let start = *rng.pick(&squares);
        let reached = maze.flood(start);
        for &square in &squares {
            let centre = Point::from(maze.centre(square));
            assert!(query.nearest(centre).unwrap().unwrap().distance(centre) < 0.01, "round {round}: {centre}");
            let arrives = query.path(maze.centre(start).into(), centre).unwrap().status == PathStatus::Complete;
            assert_eq!(arrives, reached.contains(&square), "round {round}: {start:?} to {square:?}");
            outcomes[usize::from(arrives)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 2000), "{outcomes:?}");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let tiles = Maze::new(&mut Rng::new(1), [900.0, -300.0], 7.0, 0.16).tiles();
    let detour = DetourMesh { is_of_3dandreas: true, tiles };
    let [one, five] = [1, 5].map(|threads| detour.convert(&Settings::default(), threads).unwrap().to_bytes());
    assert!(one == five);
}

#[test]
fn polygons_too_many_or_too_large_are_refused_with_the_limit() {
    let lone = |outline: Vec<[f32; 3]>, sides, copies: usize| {
        let mut tile = tile([0, 0], sides, &[outline]);
        tile.polygons = vec![tile.polygons[0].clone(); copies];
        DetourMesh { is_of_3dandreas: true, tiles: vec![tile] }
            .convert(&Settings::default(), 1)
            .unwrap_err()
            .to_string()
    };
    let (small, huge) = ([1.0, 1.0, 2.0, 2.0], [-2e4, -2e4, 2e4, 2e4]);
    assert!(lone(rectangle(small, 0.0), huge, 10_001).contains("over 10000 of the file's polygons"));
    assert!(lone(rectangle(small, 0.0), small, 4097).contains("over 4096 edges"));
    assert!(lone(rectangle(huge, 0.0), small, 4).contains("over 100016 pieces"));
}

#[test]
fn ground_that_a_rectangle_cuts_off_is_known_to_run_on() {
    // The first room lies across the border between two of our tiles, and an islet lies wholly in the western one.
    let mut tiles = two_rooms();
    tiles.push(tile([0, 1], [0.0, -63.0, 42.0, -21.0], &[rectangle([10.0, -30.0, 12.0, -28.0], 10.0)]));
    let (detour, mut settings) = (DetourMesh { is_of_3dandreas: false, tiles }, Settings::default());
    let (folder, whole) = (tempfile::tempdir().unwrap(), detour.convert(&settings, 1).unwrap());
    let (path, area) = (folder.path().join("navmesh.db"), [1.0, -30.0, 31.0, 4.0]);
    std::fs::write(&path, whole.to_bytes()).unwrap();
    settings.bounds = Some(area);

    let run_on = |mesh: &Mesh| mesh.islands().iter().map(|island| island.runs_on).collect::<Vec<_>>();
    assert_eq!(run_on(&whole), [false, false]);
    for part in [Mesh::open_area(&path, area).unwrap(), detour.convert(&settings, 1).unwrap()] {
        assert_eq!(run_on(&part), [true, false]);
        assert!((size(&part) - 88.0).abs() < 0.1, "{}", size(&part));
        assert!(arrives(&part, 0.35, [31.0, -4.0, 10.0], [38.0, 4.0, 10.0]));
    }
}

#[test]
fn a_converted_tile_that_is_unloaded_and_loaded_again_leaves_no_trace() {
    let whole = convert(Maze::new(&mut Rng::new(2), [-50.0, -40.0], 4.0, 0.16).tiles());
    let coord = TileCoord { row: 0, column: 0 };
    let mut edit = whole.edit();
    edit.unload(coord);
    let holed = edit.finish().unwrap();
    assert!(size(&holed) < size(&whole) && holed.islands().iter().any(|island| island.runs_on));
    let mut edit = holed.edit();
    edit.load(whole.tile(coord).unwrap());
    assert!(edit.finish().unwrap().to_bytes() == whole.to_bytes());
}
