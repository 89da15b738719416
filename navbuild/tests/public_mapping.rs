//! Maps and collision made by other people, read from `$A3DNAV_TEST_DATA/maps` and `col`.

mod public;

use std::fs;

use navbuild::input::mapping::{models, sources};

#[test]
fn each_map_has_as_many_objects_as_a_search_of_its_text_finds() {
    let Some(folder) = public::folder("maps", "each_map_has_as_many_objects_as_a_search_of_its_text_finds") else {
        return;
    };
    let mut total = 0;
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&file).unwrap();
        let lines_with = |words: &[&str]| -> Vec<usize> {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| words.iter().any(|word| line.contains(word)));
            lines.map(|(number, _)| number).collect()
        };
        let map = sources::parse(text.as_bytes()).unwrap().unwrap();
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
    let Some(folder) = public::folder("col", "each_model_has_the_counts_of_its_header_and_lies_within_its_bounds")
    else {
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
