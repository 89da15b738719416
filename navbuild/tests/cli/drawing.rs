//! `draw`.

use tiny_skia::Pixmap;

use crate::workshop::{Workshop, assert_near};

/// With Z up: ground 30 m by 20 m, and over its north-east quarter a deck that is listed first.
const DECK: &str =
    "v 15 10 9\nv 30 10 9\nv 30 20 9\nv 15 20 9\nf 1 2 3 4\nv 0 0 0\nv 30 0 0\nv 30 20 0\nv 0 20 0\nf 5 6 7 8\n";

#[test]
fn a_png_has_north_up_and_the_higher_floor_on_top() {
    let shop = Workshop::new();
    shop.write("deck.obj", DECK);
    shop.succeed("deck.obj deck.db --up z");
    shop.succeed("draw deck.db deck.PNG");
    let picture = Pixmap::decode_png(&shop.read("deck.PNG")).unwrap();
    let is_warm = |(across, down): (u32, u32)| {
        let pixel = picture.pixel(picture.width() * across / 100, picture.height() * down / 100).unwrap();
        pixel.red() > pixel.blue()
    };
    assert_eq!([(20, 30), (80, 30), (20, 80), (80, 80)].map(is_warm), [false, true, false, false]);
}

#[test]
fn an_svg_has_a_shape_for_each_polygon_and_replaces_only_its_like() {
    let shop = Workshop::baked();
    shop.succeed("draw yard.db yard.svg");
    shop.succeed("draw yard.db yard.svg");
    assert_eq!(shop.json("info yard.db --json")["polygons"], shop.text("yard.svg").matches("<polygon ").count());
    shop.write("logo.svg", "<svg/>");
    shop.refuse("draw yard.db logo.svg", 1, &["logo.svg"]);
}

#[test]
fn an_exported_obj_bakes_to_the_same_places_and_areas() {
    let shop = Workshop::baked();
    shop.succeed("draw yard.db export.obj");
    shop.succeed("export.obj again.db");
    assert_near(&shop.json("query again.db nearest 45 5 6")["point"], &[45.0, 5.0, 5.0], 0.03);
    assert_eq!(shop.json("info again.db --json")["areas"][1]["name"], "grass");
}

#[test]
fn an_unknown_kind_of_picture_is_a_wrong_command_line() {
    Workshop::baked().refuse("draw yard.db yard.jpg", 2, &["yard.jpg", ".png"]);
}
