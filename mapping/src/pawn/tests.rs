use a3dnav::Point;

use super::parse;
use crate::map::{ANY, CustomModel, Map, Object, Removal};

const SEVEN: &str = "19379, 1.5, -2.0, 3.0, 0.0, 90.0, 45.0";

/// `$` stands for the seven values of an object.
fn read(source: &str) -> Map {
    parse(&source.replace('$', SEVEN)).unwrap()
}

fn lines(source: &str) -> Vec<usize> {
    let map = read(source);
    assert_eq!(map.unreadable, [], "{source}");
    map.objects.iter().map(|object| object.line).collect()
}

#[test]
fn every_form_of_call_gives_the_same_object() {
    let position = Point::new(1.5, -2.0, 3.0);
    let objects = vec![Object { line: 1, model: 19379, position, angles: [0.0, 90.0, 45.0], worlds: vec![ANY] }];
    let wanted = Map { objects, ..Map::default() };
    for source in [
        "CreateObject($);",
        "CreateObject ( $, 300.0 ) // no semicolon",
        "CreatePlayerObject(GetPlayer(a, b), $);",
        "new id[2]; id[0] = CreateDynamicObject($, -1, 4, playerid, STREAM * 2.0, 0.0, STREAMER_TAG_AREA -1, 0);",
        "CreateDynamicObject($, _, 3, .streamdistance = 200.0);",
        "CreateDynamicObjectEx($, 300.0, 300.0, { -1 }, {0, 1, 2});",
        "stock Load() { if (a == b) return CA_CreateDynamicObject_DC($, .vw = -1); }",
        "CreateObject(0x4BB3, Float:1.5, - 2, +3., 0, 9.0e+1, 4500e-2);",
        "CreateObject(19_379,\r\n\t1.5, /* y, z */ -2.0, // west\r3.0, \\\n.rZ = 45.0, .rotationY = 90.0, .rx = .0);",
        "CreateObject(19379,1.5,-2,3,0,90,45,300);",
        "CreateObject(19379,\u{a0}1.5, -2.0, 3.0, 0.0, 90.0, 45.0);",
        "\u{fffd} CreateObject\u{fffd}(19379\u{fffd}, 1.5,\u{fffd}-2.0, 3.0, 0.0, 90.0, 45.0);",
        "CA_CreateObject($, true);",
        "$;",
    ] {
        assert_eq!(read(source), wanted, "{source}");
    }
}

#[test]
fn comments_strings_declarations_and_other_names_make_nothing() {
    let source = r#"1520.5 -1630.0 13.0
        // CreateObject($);
        /* CreateObject($);
           $; */ CreateObject($);
        print("CreateObject($); \" // ("); CreateObject($);
        if (c == '"') print(\"C:\"); CreateObject($);
        print("two lines \
            CreateObject($);");
        native CreateObject(modelid, Float:x);
        stock Tag:CreateDynamicObject(modelid, Float:x = 0.0) {}
        CreateVehicle(411, 1.0, 2.0, 3.0, 90.0, 1, 1, 60); new row[] = {
        $};
        static stock last = CreateObject($);"#;
    assert_eq!(lines(source), [4, 5, 6, 13]);
}

#[test]
fn only_branches_that_are_surely_dead_are_skipped() {
    let source = "#if 0\n$;\n#if X\n$;\n#else\n$;\n#endif\n#elseif true\n$;\n#else\n$;\n#endif\n\
        #if defined A\n#endinput\nCreateObject($);\n#else\nCreateObject($);\n#endif\n#endinput\n$;";
    assert_eq!(lines(source), [9, 15, 17]);
    assert_eq!(read(source).notices.into_values().collect::<Vec<_>>(), [(15, 2)]);
}

#[test]
fn worlds_are_numbers_or_lists_and_a_symbol_is_every_world() {
    let map = read(
        "CreateDynamicObject($, 7);\nCreateDynamicObjectEx($, 1.0, 2.0, {3, 4});\n\
         CreateDynamicObjectEx($, .worlds = {5});\nCreateDynamicObject($, BANK);\nCreateDynamicObject($, .worldid = BANK);",
    );
    let worlds: Vec<_> = map.objects.iter().map(|object| &object.worlds[..]).collect();
    assert_eq!(worlds, [&[7][..], &[3, 4], &[5], &[ANY], &[ANY]]);
    let notice = "the world \"BANK\" is not a whole number, so it counts as every world";
    assert_eq!(map.notices, [(notice.to_owned(), (4, 2))].into());
}

#[test]
fn an_attached_object_is_the_last_that_its_variable_was_given() {
    let source = "tmp = CreateObject($);
        tmp = CreateDynamicObject($); SetDynamicObjectMaterial(tmp, 0); AttachDynamicObjectToVehicle(tmp, car);
        centre = CreateObject($); part[i][0] = CreateObject(model, x, y, z, 0, 0, 0);
        AttachObjectToObject(part[ i ][0], centre);
        AttachObjectToPlayer(CreateObject($), playerid); AttachPlayerObjectToVehicle(id, CreatePlayerObject(id, $), car);
        tmp = CreateObject($); tmp = Other(); AttachObjectToVehicle(tmp, car);
        own = CreatePlayerObject(id, $); AttachPlayerObjectToPlayer(id, own, id);";
    assert_eq!(lines(source), [1, 3, 6]);
    let map = read(source);
    assert_eq!((map.attached, map.notices.into_values().collect()), (5, vec![(6, 1)]));
}

#[test]
fn removals_and_models_are_read() {
    let map = read(
        "RemoveBuildingForPlayer(playerid, -1, 1.0, 2.0, 3.0, 0.25);\n\
         AddSimpleModelTimed(2, BASE, -2000, \"huts/a.dff\", \"a.txd\", 9, 18); CA_RemoveBuilding(-1, 1, 2, 3, 0.25);",
    );
    let centre = Point::new(1.0, 2.0, 3.0);
    assert_eq!(map.removals, [Removal { model: ANY, lod_model: None, centre, radius: 0.25, interior: ANY }; 2]);
    assert_eq!(map.models, [CustomModel { line: 2, id: -2000, file: "huts/a.dff".into(), worlds: vec![2] }]);
}

#[test]
fn a_call_that_cannot_be_read_is_reported_and_the_next_is_still_read() {
    for (source, reason) in [
        ("CreateObject(WALL, 1, 2, 3, 0, 0, 0);", "CreateObject: modelid is \"WALL\", which is not a whole number"),
        ("CreateObject(1, 1.0, 2.0, 3.0 - 0.5, 0, 0, 0);", "CreateObject: z is \"3.0-0.5\""),
        ("CreateObject(1, \u{2212}1.0, 2.0, 3.0, 0, 0, 0);", "CreateObject: x is \"\u{2212}1.0\""),
        ("CreateObject(1, \u{fffd}1.0, 2.0, 3.0, 0, 0, 0);", "CreateObject: x is \"\u{fffd}1.0\""),
        ("1, \u{fffd}1.0, 2.0, 3.0, 0, 0, 0;", "a row of numbers: x is \"\u{fffd}1.0\""),
        ("CreateObject(1, 1e39, 2.0, 3.0, 0, 0, 0);", "CreateObject: x is \"1e39\""),
        ("CreateObject(1, 1.0, 2.0, 3.0);", "CreateObject: rx is missing"),
        ("CreateObject($, 1.0, 2.0);", "CreateObject: it has 9 arguments"),
        ("CreateObject($, .x = 1.0);", "CreateObject: x is given twice"),
        ("CreateObject($;", "CreateObject: its brackets are not closed"),
        ("CreateDynamicObject($, , 1);", "CreateDynamicObject: argument 8 is empty"),
        ("CreateDynamicObject($, .place = 1);", "CreateDynamicObject: it has no parameter called \"place\""),
        ("CreateObject(1, 10,5, 2.0, 3.0, 0.0, 0.0, 0.0);", "CreateObject: its numbers seem to have decimal commas"),
        ("CreateDynamicObject(1,-10,5,2,25,3,0,0,0,0,0,0,0);", "CreateDynamicObject: its numbers seem to have decimal"),
        ("RemoveBuildingForPlayer(id, 1, 1,5, 2,5, 3,5, 0,25);", "RemoveBuildingForPlayer: its numbers seem to have"),
        ("1, 1,5, 2,5, 3,5, 0,0, 0,0, 0,0;", "a row of numbers: its numbers seem to have decimal commas"),
        ("AddSimpleModel(-1, 1, -2000, path, \"a.txd\");", "AddSimpleModel: dff is \"path\""),
        ("AddMapObject(1, 1, 2, 3, 0, 0, 0);", "AddMapObject: it looks like mapping"),
        ("CDO($, -1);", "CDO: it looks like mapping"),
        ("RemoveForAll(1, 1.0, 2.0, 3.0, 0.25);", "RemoveForAll: it looks like mapping"),
        ("#define Wall() CreateObject($)", "CreateObject: it is in a macro"),
    ] {
        let map = read(&format!("\n{source}\nCreateObject($);"));
        assert!(matches!(&map.unreadable[..], [(2, found)] if found.starts_with(reason)), "{source}: {map:?}");
        assert!(matches!(map.objects[..], [Object { line: 3, .. }]), "{source}");
    }
    assert!(matches!(read("\n/* CreateObject($);").unreadable[..], [(2, _)]));
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let depth = 50_000;
    let map = read(&("a[0] = CreateObject(".repeat(depth) + &")".repeat(depth)));
    assert_eq!(map.unreadable.len(), depth);
}
