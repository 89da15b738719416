//! Maps, collision and meshes made by other people, read from `maps`, `col` and `detour` in `$A3DNAV_TEST_DATA`.

#[path = "../../tests/support/samples.rs"]
mod samples;

use std::fs;

use a3dnav::detour::{DetourMesh, Neighbour, Polygon};
use a3dnav::{PathStatus, Point, Profile, Scratch, Settings};
use navbuild::input::mapping::{models, sources};

#[test]
fn each_map_has_as_many_objects_as_a_search_of_its_text_finds() {
    let Some(folder) = samples::folder("maps") else {
        return;
    };
    let mut total = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&file).unwrap();
        let lines_with = |words: &[&str]| -> Vec<usize> {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| words.iter().any(|word| line.contains(word)));
            lines.map(|(number, _)| number).collect()
        };
        let map = sources::parse(&text).unwrap().unwrap();
        let found: Vec<_> = map.objects.iter().map(|object| object.line).collect();
        assert_eq!(found, lines_with(&["CreateObject(", "<object "]), "{}", file.display());
        assert_eq!(map.models.len(), lines_with(&["AddSimpleModel("]).len(), "{}", file.display());
        assert_eq!(map.unreadable, [], "{}", file.display());
        total += found.len();
    }
    assert!(total > 0);
}

#[test]
fn each_model_has_the_counts_of_its_header_and_lies_within_its_bounds() {
    let Some(folder) = samples::folder("col") else {
        return;
    };
    let mut faces = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let bytes = fs::read(&file).unwrap();
        let collision = models::parse(&bytes).unwrap().unwrap();
        let start = bytes.windows(4).position(|four| matches!(four, b"COL2" | b"COL3")).unwrap();
        let counts = [72, 74, 76].map(|at| usize::from(u16::from_le_bytes([bytes[start + at], bytes[start + at + 1]])));
        assert_eq!(
            [collision.spheres.len(), collision.boxes.len(), collision.faces.len()],
            counts,
            "{}",
            file.display()
        );

        let bounds: Vec<_> = bytes[start + 32..][..24].as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let is_inside =
            |at: [f32; 3]| (0..3).all(|axis| (bounds[axis] - 0.02..bounds[axis + 3] + 0.02).contains(&at[axis]));
        assert_eq!(collision.extremes().find(|&at| !is_inside(at)), None, "{}: {bounds:?}", file.display());
        faces += collision.faces.len();
    }
    assert!(faces > 0);
}

/// Square metres in plan, with Y up.
fn size(corners: &[[f32; 3]]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(a, b)| f64::from(a[2]) * f64::from(b[0]) - f64::from(a[0]) * f64::from(b[2])).sum::<f64>() / 2.0
}

#[test]
fn each_detour_mesh_has_the_counts_of_its_tiles_and_detail_that_covers_them() {
    let Some(folder) = samples::folder("detour") else { return };
    let mut links = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let bytes = fs::read(&file).unwrap();
        let tiles = DetourMesh::from_bytes(&bytes).unwrap().tiles;
        let word = |at: usize| u32::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize;
        let headers = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"VAND"));
        let wanted: Vec<_> = headers.map(|at| [56, 44, 52].map(|field| word(at + field))).collect();
        let found = tiles
            .iter()
            .map(|it| [it.polygons.len(), it.polygons.iter().map(|it| it.detail.len()).sum(), it.links.len()]);
        assert_eq!(found.collect::<Vec<_>>(), wanted, "{}", file.display());

        let polygons = || tiles.iter().flat_map(|tile| &tile.polygons);
        let ground: f64 = polygons().map(|polygon| size(&polygon.corners)).sum();
        let detail: f64 = polygons().flat_map(|polygon| &polygon.detail).map(|triangle| size(triangle)).sum();
        assert!(ground > 0.0 && (detail / ground - 1.0).abs() < 0.001, "{}: {detail} of {ground}", file.display());
        links += tiles.iter().map(|tile| tile.links.len()).sum::<usize>();
    }
    assert!(links > 0);
}

#[test]
fn each_detour_mesh_keeps_its_ground_and_the_step_between_any_two_neighbours() {
    let Some(folder) = samples::folder("detour") else { return };
    let middle = |polygon: &Polygon| {
        let largest = polygon.detail.iter().max_by(|a, b| size(*a).total_cmp(&size(*b))).unwrap();
        let [x, up, z] = [0, 1, 2].map(|axis| largest.iter().map(|corner| corner[axis]).sum::<f32>() / 3.0);
        Point::new(x, -z, up)
    };
    let (mut scratch, mut steps) = (Scratch::new(), 0);
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let detour = DetourMesh::from_bytes(&fs::read(&file).unwrap()).unwrap();
        let (mesh, name) = (detour.convert(&Settings::default(), 1).unwrap(), file.display());
        let polygons = || detour.tiles.iter().flat_map(|tile| tile.polygons.iter().map(move |it| (tile, it)));
        let kept =
            mesh.polygons().map(|it| it.size()).sum::<f64>() / polygons().map(|it| size(&it.1.corners)).sum::<f64>();
        assert!((kept - 1.0).abs() < 0.001, "{name}: {kept}");

        let mut profile = Profile::default();
        profile.radius = detour.tiles[0].radius;
        let mut query = mesh.query(&profile, &mut scratch).unwrap();
        for (tile, polygon) in polygons() {
            let here = middle(polygon);
            assert!(query.nearest(here).unwrap().unwrap().distance(here) < 0.02, "{name}: {here}");
            for neighbour in &polygon.neighbours {
                if let &Neighbour::Polygon(other) = neighbour {
                    let path = query.path(here, middle(&tile.polygons[usize::from(other)])).unwrap();
                    assert_eq!(path.status, PathStatus::Complete, "{name}: {here}");
                    steps += 1;
                }
            }
        }
    }
    assert!(steps > 0);
}
