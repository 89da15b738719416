use a3dnav::Point;

use super::{Declarations, parse, parse_among};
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

fn notice_lines(map: &Map) -> Vec<usize> {
    map.notices.iter().map(|notice| notice.0).collect()
}

/// Reads the last of several files, which are named by their indices.
fn read_last(files: &[&str]) -> Map {
    let (mut declarations, files) =
        (Declarations::default(), Vec::from_iter(files.iter().map(|it| it.replace('$', SEVEN))));
    for (index, text) in files.iter().enumerate() {
        declarations.add(&index.to_string(), text).unwrap();
    }
    parse_among(&declarations, &(files.len() - 1).to_string(), files.last().unwrap()).unwrap()
}

/// The X of the one object of the last file, or why it is not read.
fn x_of(files: &[&str]) -> Result<f32, String> {
    let map = read_last(files);
    match (&map.objects[..], &map.unreadable[..]) {
        ([object], []) => Ok(object.position.x),
        ([], [.., (_, reason)]) => Err(reason.clone()),
        _ => panic!("{files:?}: {map:?}"),
    }
}

#[test]
fn every_form_of_call_gives_the_same_object() {
    let position = Point::new(1.5, -2.0, 3.0);
    let objects =
        vec![Object { line: 1, model: 19379, position, angles: [0.0, 90.0, 45.0], worlds: vec![ANY], moved_as: None }];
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
    let map = read(source);
    assert_eq!(Vec::from_iter(map.objects.iter().map(|object| object.line)), [4, 5, 6, 13]);
    assert!(matches!(&map.unreadable[..], [(12, reason)] if reason.starts_with("a row of data")), "{map:?}");
}

#[test]
fn only_branches_that_are_surely_dead_are_skipped() {
    let source = "#if 0\n$;\n#if X\n$;\n#else\n$;\n#endif\n#elseif true\n$;\n#else\n$;\n#endif\n\
        #if defined A\n#endinput\nCreateObject($);\n#else\nCreateObject($);\n#endif\n#endinput\n$;";
    assert_eq!(lines(source), [9, 15, 17]);
    assert_eq!(notice_lines(&read(source)), [15, 17]);
}

#[test]
fn worlds_are_numbers_or_lists_and_a_symbol_is_every_world() {
    let map = read(
        "CreateDynamicObject($, 7);\nCreateDynamicObjectEx($, 1.0, 2.0, {3, 4});\n\
         CreateDynamicObjectEx($, .worlds = {5});\nCreateDynamicObject($, BANK);\nCreateDynamicObject($, .worldid = BANK);",
    );
    let worlds: Vec<_> = map.objects.iter().map(|object| &object.worlds[..]).collect();
    assert_eq!(worlds, [&[7][..], &[3, 4], &[5], &[ANY], &[ANY]]);
    let notice = "the world \"BANK\" is not a whole number, so it counts as every world: \"BANK\" is defined in none of the files";
    assert_eq!(map.notices, [4, 5].map(|line| (line, notice.to_owned())));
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
    assert_eq!((map.attached, notice_lines(&map)), (5, vec![6]));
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
        ("CreateObject(1, 1.0, 2.0, z - 0.5, 0, 0, 0);", "CreateObject: z is \"z-0.5\""),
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

#[test]
fn constants_of_any_file_and_arithmetic_on_them_are_folded() {
    let constants = r"#define SUM 1 + 2
        #define LIFT (-20.5) // metres
        #define LATER (EARLIER \
            * 2)
        const EARLIER = 4, Float:HALF = 1;
        stock const Float:HEIGHTS[][2] = {{1.5, 2.5}, {3.5, 4.5}};
        enum { ZERO, ONE, TEN = 10, ELEVEN, }
        enum Flags:E_FLAGS (<<= 1) { FIRST = 1, SECOND, THIRD }
        enum (+= -1) { HUT = -1000, SHED };
        native Other(const SUM[], const EARLIER);";
    for (expression, value) in [
        ("(12.5 + 100) - -1", 113.5),
        ("SUM * 3", 7.0),
        ("2 * LIFT", -41.0),
        ("LATER", 8.0),
        ("HALF / 2", 0.5),
        ("-7 / 2", -4.0),
        ("-7 % 2", 1.0),
        ("float(7) / 2", 3.5),
        ("1 << 4 | 0b11 & ~1", 18.0),
        ("HEIGHTS[ONE][ZERO]", 3.5),
        ("ELEVEN", 11.0),
        ("_:THIRD", 4.0),
        ("SHED", -1001.0),
    ] {
        assert_eq!(
            x_of(&[constants, &format!("CreateObject(1, {expression}, 0, 0, 0, 0, 0);")]),
            Ok(value),
            "{expression}"
        );
    }
}

#[test]
fn worlds_models_and_files_may_be_constants() {
    let map = read_last(&[
        "#define ARENA (7)\n#define HUTS \"huts/\"\nnew const BOTH[] = {ARENA, 8};\nenum { HUT = -2000 }",
        "CreateDynamicObject($, ARENA); CreateDynamicObjectEx($, 1.0, 1.0, BOTH);
         CreateDynamicObject($, BOTH[1] + 1); AddSimpleModel(ARENA, 1, HUT, HUTS !\"a.dff\", \"a.txd\");",
    ]);
    assert_eq!(Vec::from_iter(map.objects.iter().map(|object| &object.worlds[..])), [&[7][..], &[7, 8], &[9]]);
    assert_eq!(map.models, [CustomModel { line: 2, id: -2000, file: "huts/a.dff".into(), worlds: vec![7] }]);
    assert_eq!(map.notices, []);
}

#[test]
fn a_name_has_its_nearest_definition_and_none_where_that_is_unclear() {
    let call = "CreateObject(1, X, 0, 0, 0, 0, 0);";
    for (others, own, wanted) in [
        (&["#define X 1"][..], "#define X 2\n@", Ok(2.0)),
        (&[], "#define X 1\n#undef X\n#define X 2\n@\n#undef X\n#define X 3", Ok(2.0)),
        (&["#define X 1", "const X = (2 - 1);"], "@", Ok(1.0)),
        (&["const X = 1;"], "A() { const X = 2; }\nB(Float:X) {}\nC() { @ }", Ok(1.0)),
        (&["const X = 1;"], "A() { const X = 2; @ }", Ok(2.0)),
        (&["A() { const X = 2; }"], "@", Err("\"X\" is defined in none")),
        (&["#define X 1", "\n#define X 2"], "@", Err("one value at 0:1 and another at 1:2")),
        (&["#define X 1"], "#if !defined X\n#define X 2\n#endif\n@", Err("one value at 0:1 and another at 1:2")),
        (&["enum { X }"], "A() { new Float:y, Float:X; GetPos(X); @ }", Err("\"X\" is a variable")),
        (&["enum { X }"], "public A(Float:X) { @ }", Err("\"X\" is a variable")),
        (&["enum E_PLACE { Float:X }"], "@", Err("\"X\" is a variable")),
        (&["enum E_PLACE { NAME[9], X }"], "@", Err("\"X\" is a variable")),
        (&["enum { X }"], "A({Float, _}:X) { @ }", Err("\"X\" is a variable")),
        (&["enum { X }"], "A() { foreach (new X : Player) @ }", Err("\"X\" is a variable")),
        (&["new X = 5;"], "@", Err("\"X\" is a variable")),
        (&["#define X Y\n#define Y (X + 1)"], "@", Err("passes the limit of 500")),
        (&["const X = X;"], "@", Err("passes the limit of 500")),
        (&["#define X 1 / 0"], "@", Err("divides by zero")),
    ] {
        let found = x_of(&[others, &[&own.replace('@', call)]].concat());
        let agrees = match (&found, wanted) {
            (Err(found), Err(wanted)) => found.contains(wanted),
            _ => found.clone().ok() == wanted.ok(),
        };
        assert!(agrees, "{own}: {found:?}");
    }
}

#[test]
fn a_condition_on_constants_is_decided_and_what_it_switches_off_is_named() {
    let source = "#if MODE == 2 && !OLD\nCreateObject($);\n#else\nCreateObject($);\n#endif\n#if OLD < 1\n#endinput\n#endif\nCreateObject($);";
    let map = read_last(&["#define MODE 2\n#define OLD false", source]);
    assert!(matches!(map.objects[..], [Object { line: 2, .. }]) && notice_lines(&map) == [4, 9], "{map:?}");
}

#[test]
fn integers_pasted_on_without_spaces_are_no_decimal_commas() {
    let map =
        read("CreateDynamicObject(1, 10.5, 20, 3.5, 0, 0, 90,0,19);\nCreateDynamicObject(1, 10,20,3.5, 0,0,90,7,0);");
    let found =
        Vec::from_iter(map.objects.iter().map(|object| (object.position.y, object.angles[2], object.worlds[0])));
    assert_eq!(found, [(20.0, 90.0, 0), (20.0, 90.0, 7)]);
}

const PUT: &str = "Put(model, Float:x, Float:y, Float:z, Float:a, Float:b, Float:c, world = -1)";
const PASS: &str = "CreateDynamicObject(model, x, y, z, a, b, c, world)";

#[test]
fn a_wrapper_that_passes_its_arguments_on_is_read_at_its_calls() {
    let wanted = read("\nCreateDynamicObject($, 7);");
    let function = |body: &str| format!("stock {PUT} {}", body.replace('@', PASS));
    let layered =
        "Layer(kind, model, Float:x, Float:y, Float:z, Float:a, Float:b, Float:c) { Put(model, x, y, z, a, b, c, 7); }";
    for (definition, call) in [
        (function("{ return @; }"), "Put($, 7);"),
        (function("return @;"), "Put($, .world = 3 + 4);"),
        (
            function("{ if (model < 0) return 0; for (new i; i < 9; i++) { if (!all[i]) return all[i] = @; } }"),
            "Put($, 7);",
        ),
        (function("{ new id = @; Paint(id, model); }").replace("-1", "7"), "Put($, _);"),
        (
            function("{ CreateDynamicObject(model, x / 2, y, z + 1, a, b, c, .worldid = world * 7); }"),
            "Put(19379, 3, -2, 2, 0, 90, 45, 2 - 1);",
        ),
        (function("{ @; }") + layered, "Layer(ROADS, $);"),
        ("#define Put(%0) CreateDynamicObject(%0, 7)".into(), "Put($);"),
        ("#define Put(%1,%2) CreateDynamicObject(%2, %1)".into(), "Put(7, $);"),
        ("#define Put() CreateDynamicObject($, 7)".into(), "Put();"),
        ("#define Put CreateDynamicObject".into(), "Put($, 7);"),
        (
            "#if A\r#define Put CreateDynamicObject\r#else\r#define Put CA_CreateDynamicObject_DC\r#endif".into(),
            "Put($, 7);",
        ),
    ] {
        assert_eq!(read(&format!("\nmain() {{ {call} }}\n{definition}")), wanted, "{definition}");
        assert_eq!(read_last(&[&definition, &format!("\n{call}")]), wanted, "{definition}");
    }
    let remover = "Gone(id, model, Float:x, Float:y, Float:z) { RemoveBuildingForPlayer(id, model, x, y, z, 0.25); }";
    assert_eq!(read_last(&[remover, "Gone(playerid, 700, 1.0, 2.0, 3.0);"]).removals.len(), 1);
}

#[test]
fn a_function_that_does_more_with_its_arguments_is_reported_and_not_guessed_at() {
    for body in [
        "z += 1.0; @;",
        "FindGround(x, y, z); @;",
        "for (new i; i < 3; i++) { @; x++; }",
        "if (x > 4096.0) @; else CreatePickup(model, 1, x, y, z);",
        "@; @;",
        "new own = world + 1000; CreateDynamicObject(model, x, y, z, a, b, c, own);",
        "AttachDynamicObjectToVehicle(@, car);",
    ] {
        let definition = format!("#define own 5\n{PUT} {{ {} }}", body.replace('@', PASS));
        let found = x_of(&[&definition, "Put($);"]).unwrap_err();
        assert!(found.starts_with("Put: it looks like mapping, but does not just pass"), "{body}: {found}");
    }
    let [near, far] = ["x", "x + 9"].map(|x| format!("{PUT} {{ CreateObject(model, {x}, y, z, a, b, c); }}"));
    assert!(x_of(&[&near, &far, "Put($);"]).is_err());
    assert_eq!(x_of(&[&near, &format!("{far} main() {{ Put($); }}")]), Ok(10.5));
    assert!(x_of(&[&near]).unwrap_err().contains("\"model\" is a variable"), "nothing calls the wrapper");
    assert_eq!(lines("Yard(world) { CreateDynamicObject($, world); }\nmain() { Yard(1); }"), [1]);
}

#[test]
fn what_looks_like_mapping_is_named_once_and_other_numbers_are_not() {
    for source in [
        "Place(KIND_ROAD, $, -1);",
        "AddObj(\"yard\", 3, WALL, 1.5, -2.0, 3.0, 0, 0, 0);",
        "new table[][] = {{-7000, 6, 10.5, -2.0, 3.0, 0.0, 0.0, 1.0, 0.0}};",
        "19379 1.5 -2.0 3.0 0 90 45 -1",
        "12|19379|1.5|-2.0|3.0|0|90|45",
        "19379;1,5;-2,0;3,0;0;90;45",
        "\"19379\",\"1.5\",\"-2.0\",\"3.0\",\"0\",\"90\",\"45\"",
        "INSERT INTO objects VALUES (1, $);",
        "{\"modelId\": 19379, \"position\": [1.5, -2.0, 3.0], \"rotation\": [0, 90, 45]}",
        "{\"model\": 19379,\n\"rx\": 0,\n\"x\": 1\n}",
        "{\"model\": 19379.0, \"x\": 1}",
        "Model=19379\nPosX=1.5",
        "<item x=\"1.5\" model=\"-2000\"/>",
    ] {
        let map = read(source);
        assert!(
            matches!(&map.unreadable[..], [(1, it)] if it.contains("looks like")) && map.objects.is_empty(),
            "{source}: {map:?}"
        );
    }
    let table = read("My yard\nZ;Y;X;Model ID\n3;-2;1;19379.0,\n4;5;6;700\n");
    assert_eq!(Vec::from_iter(table.unreadable.iter().map(|it| it.0)), [3, 4]);
    for source in [
        "AddStaticVehicleEx(411, 1.5, -2.0, 3.0, 90.0, 1, 1, 60); CreateDynamicPickup(1239, 1, 1.5, -2.0, 3.0, -1, -1, -1);",
        "SetPlayerAttachedObject(id, 0, 19379, 1, 0.1, 0.2, 0.3, 90.0, 0.0, 0.0, 1.0, 1.0, 1.0);",
        "new toys[][] = {{19379, 0.1, 0.2, 0.3, 90.0, 0.0, 0.0}, {411, 1.5, -2.0, 3.0, 90.0, 1, 1}};",
        "411,1.5,-2.0,3.0,90.0,1,1 ; a car",
        "{\"modelId\": 411, \"position\": [1.5, -2.0, 3.0]}",
        "// 19379 1.5 -2.0 3.0 0 90 45\nSee the files in maps/*.",
    ] {
        assert_eq!(read(source), Map::default(), "{source}");
    }
}

#[test]
fn an_object_is_moved_if_its_own_function_or_any_other_moves_its_variable() {
    let mover = "Open(i) { new own; MoveObject(own, 0, 0, 0, 1); MoveDynamicObject(gate, 0, 0, 0, 1);
        SetObjectPos(doors[i][LEAF], 0, 0, 0); MoveObject(lifts[i], 0, 0, 0, 1); }";
    let source = format!(
        "Load() {{ gate = CreateObject($); own = CreateObject($);
            doors[0][LEAF] = CreateObject($); doors[0][FRAME] = CreateObject($);
            tmp = CreateObject($); MoveObject(tmp, 0, 0, 0, 1);
            tmp = CreateObject($); Put($); }}
        Other() {{ new gate = CreateObject($); }}
        {PUT} {{ lifts[count++] = {PASS}; }}"
    );
    let map = read_last(&[mover, &source]);
    let found = Vec::from_iter(map.objects.iter().map(|object| object.moved_as.as_deref().unwrap_or("-")));
    assert_eq!(found, ["gate", "-", "doors[0][LEAF]", "-", "tmp", "-", "Put", "-"]);
}
