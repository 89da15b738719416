//! `draw`.

use tiny_skia::Pixmap;

use crate::plan::Plan;
use crate::test_folder::{TestFolder, assert_near};

/// With Z up: ground 30 m by 20 m, and over its north-east quarter a deck that is listed first.
const DECK: &str =
    "v 15 10 9\nv 30 10 9\nv 30 20 9\nv 15 20 9\nf 1 2 3 4\nv 0 0 0\nv 30 0 0\nv 30 20 0\nv 0 20 0\nf 5 6 7 8\n";

#[test]
fn a_png_has_north_up_and_the_higher_floor_on_top() {
    let dir = TestFolder::new();
    dir.write("deck.obj", DECK);
    dir.succeed("deck.obj deck.db --up z");
    dir.succeed("draw deck.db deck.PNG");
    let picture = Pixmap::decode_png(&dir.read("deck.PNG")).unwrap();
    let is_warm = |(across, down): (u32, u32)| {
        let pixel = picture.pixel(picture.width() * across / 100, picture.height() * down / 100).unwrap();
        pixel.red() > pixel.blue()
    };
    assert_eq!([(20, 30), (80, 30), (20, 80), (80, 80)].map(is_warm), [false, true, false, false]);
}

#[test]
fn an_svg_has_a_shape_for_each_polygon_and_replaces_only_its_like() {
    let dir = TestFolder::baked();
    dir.succeed("draw yard.db yard.svg");
    dir.succeed("draw yard.db yard.svg");
    assert_eq!(dir.json("info yard.db --json")["polygons"], dir.text("yard.svg").matches("<polygon ").count());
    dir.write("logo.svg", "<svg/>");
    dir.refuse("draw yard.db logo.svg", 1, &["logo.svg"]);
}

#[test]
fn an_exported_obj_bakes_to_the_same_places_and_areas() {
    let dir = TestFolder::baked();
    dir.succeed("draw yard.db export.obj");
    dir.succeed("export.obj again.db");
    assert_near(&dir.json("query again.db nearest 45 5 6")["point"], &[45.0, 5.0, 5.0], 0.03);
    assert_eq!(dir.json("info again.db --json")["areas"][1]["name"], "grass");
}

#[test]
fn an_unknown_kind_of_picture_is_a_wrong_command_line() {
    TestFolder::baked().refuse("draw yard.db yard.jpg", 2, &["yard.jpg", ".png"]);
}

/// A picture of the ground from (0, 0) to (30, 20), at 20 pixels to the metre.
struct Picture(Pixmap);

impl Picture {
    /// The pixels of the frame, to the left and above.
    const FRAME: [f64; 2] = [56.0, 16.0];

    fn of(dir: &TestFolder, options: &str) -> Self {
        dir.succeed(&format!("draw plan.db plan.png --area 0 0 30 20 --size 600 {options}"));
        Self(Pixmap::decode_png(&dir.read("plan.png")).unwrap())
    }

    /// The commonest colour within 0.1 m, since the edge of a polygon may pass by.
    fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let [column, row] = [Self::FRAME[0] + 20.0 * x, Self::FRAME[1] + 20.0 * (20.0 - y)].map(|it| it as u32 - 1);
        let pixels = (0..9).map(|index| self.0.pixel(column + index % 3, row + index / 3).unwrap());
        let colours: Vec<_> = pixels.map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        *colours.iter().max_by_key(|&colour| colours.iter().filter(|&other| other == colour).count()).unwrap()
    }
}

fn labels(dir: &TestFolder, options: &str) -> Vec<String> {
    dir.succeed(&format!("draw plan.db plan.svg {options}"));
    let text = dir.text("plan.svg");
    text.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.rsplit_once('>')?.1.to_owned())).collect()
}

#[test]
fn a_range_of_heights_shows_what_is_under_a_deck_or_the_deck_alone() {
    let lawn = Plan::default().floor("grass", [0.0, 0.0, 28.0, 20.0], 0.0);
    let dir = lawn.floor("road", [15.0, 10.0, 28.0, 20.0], 9.0).bake();
    let [all, low, high] =
        ["", "--heights -1 5", "--heights 5 20"].map(|it| Picture::of(&dir, &format!("--colour area {it}")));
    let (grass, road, nothing) = (all.at(4.0, 9.0), all.at(18.0, 17.0), all.at(29.0, 5.0));
    assert!(grass != road && road != nothing && grass != nothing);
    assert_eq!([low.at(4.0, 9.0), low.at(18.0, 17.0)], [grass, grass]);
    assert_eq!([high.at(4.0, 9.0), high.at(18.0, 17.0)], [nothing, road]);

    let names = labels(&dir, "--colour area --heights -1 5");
    assert!(names.contains(&"grass".to_owned()) && !names.contains(&"road".to_owned()), "{names:?}");
    dir.succeed("draw plan.db deck.obj --heights 5 20");
    assert!(dir.text("deck.obj").contains("usemtl road") && !dir.text("deck.obj").contains("grass"));
}

#[test]
fn ground_has_one_colour_by_island_only_if_a_door_joins_it() {
    for (doors, is_joined) in [(&[[9.0, 11.0]][..], true), (&[], false)] {
        let picture = Picture::of(&Plan::walled(doors).bake(), "--colour island");
        assert_eq!(picture.at(4.0, 9.0) == picture.at(26.0, 9.0), is_joined);
    }
}

#[test]
fn a_radius_marks_the_strip_along_walls_and_what_lies_behind_a_narrow_door() {
    let dir = Plan::walled(&[[9.4, 10.6]]).floor("grass", [-10.0, 0.0, 0.0, 20.0], 0.0).bake();
    let [plain, thin, wide] = ["", "--radius 0.3", "--radius 0.9"].map(|options| Picture::of(&dir, options));
    let is_marked = |picture: &Picture| [4.0, 13.35, 13.85, 26.0].map(|x| picture.at(x, 5.0) != plain.at(x, 5.0));
    assert_eq!(is_marked(&thin), [false; 4]);
    assert_eq!(is_marked(&wide), [false, false, true, true]);
}

#[test]
fn a_path_and_a_link_lie_where_they_run() {
    let dir = Plan::walled(&[[9.0, 11.0]]).bake();
    let plain = Picture::of(&dir, "");
    dir.write("links.txt", "link 10 3 0 20 3 0 cost=9");
    dir.succeed("plan.obj plan.db --up z --links links.txt");
    let marked = Picture::of(&dir, "--path 5 10 1 25 10 1");
    let is_marked = |(x, y)| marked.at(x, y) != plain.at(x, y);
    assert_eq!(
        [(12.0, 10.0), (12.0, 3.0), (12.0, 6.0), (3.0, 10.0), (8.0, 3.0)].map(is_marked),
        [true, true, false, false, false]
    );
    let names = labels(&dir, "--path 5 10 1 25 10 1");
    assert!(
        ["path of 20.0 m", "link", "start", "goal"].iter().all(|name| names.iter().any(|it| it == name)),
        "{names:?}"
    );
}

#[test]
fn the_frame_and_the_scale_are_in_the_games_metres() {
    let dir = Plan::walled(&[]).bake();
    let names = labels(&dir, "--area -6 4 24 16 --size 600 --colour area");
    assert_eq!(names, ["-5", "0", "5", "10", "15", "20", "5", "10", "15", "5 m", "grass"]);
    assert!(dir.text("plan.svg").contains("L156.00,"), "5 m is not 100 pixels");
}

#[test]
fn a_view_that_cannot_be_drawn_is_refused_by_name() {
    let dir = TestFolder::baked();
    for (arguments, status, complaint) in [
        ("a.png --area 9 0 5 5", 2, "--area"),
        ("a.png --area 0 0 1e9 5", 2, "20000 m"),
        ("a.png --heights 3 nan", 2, "not a finite number"),
        ("a.png --heights 3 1", 2, "--heights"),
        ("a.png --size 9000", 2, "8192"),
        ("a.png --radius 2", 2, "from 0 to 1 m"),
        ("a.obj --colour area", 2, "no other option"),
        ("a.png --area -90 -90 -80 -80", 1, "the mesh reaches from"),
        ("a.svg --heights 50 60", 1, "the mesh reaches from"),
    ] {
        dir.refuse(&format!("draw yard.db {arguments}"), status, &[complaint]);
    }
}
