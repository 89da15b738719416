//! `view`, as far as its server goes. `navbuild/tests/browser` drives the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::game_folder::install_world;
use crate::test_folder::{TestFolder, assert_near};

const REACHED: u32 = 1 << 5;
const SKIRT: u32 = 1 << 6;

/// A running `navbuild view`.
struct Viewer {
    process: Child,
    /// Such as `127.0.0.1:4000`.
    host: String,
    token: String,
}

/// The corners of a triangle, and the tag of the first.
type Triangle = ([[f32; 3]; 3], u32);

impl Viewer {
    fn start(dir: &TestFolder, arguments: &str) -> Self {
        let mut command = dir.command(&format!("view --no-open {arguments}"));
        let (mut process, mut line) =
            (command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let mut parts = line.split('/').skip(2).map(str::to_owned);
        let [host, token] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let viewer = Self { process, host, token };
        assert!(line.starts_with("http://127.0.0.1:") && viewer.token.len() == 32, "{line}");
        viewer
    }

    /// Sends a request line with its headers, and a body. Returns the status and the body of the response.
    fn send(&self, head: &str, body: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_end(&mut response).unwrap();
        let start = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (str::from_utf8(&response[9..12]).unwrap().parse().unwrap(), response.split_off(start))
    }

    fn head(&self, method: &str, name: &str) -> String {
        format!("{method} /{}/{name} HTTP/1.1\r\nHost: {}", self.token, self.host)
    }

    fn get(&self, name: &str) -> Value {
        serde_json::from_slice(&self.send(&self.head("GET", name), "").1).unwrap()
    }

    fn post(&self, body: &str) -> (u16, Vec<u8>) {
        self.send(&format!("{}\r\nContent-Length: {}", self.head("POST", "question"), body.len()), body)
    }

    fn ask(&self, mut question: Value) -> Vec<u8> {
        question["version"] = self.get("status")["version"].take();
        let (status, body) = self.post(&question.to_string());
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&body));
        body
    }

    fn ask_json(&self, question: Value) -> Value {
        serde_json::from_slice(&self.ask(question)).unwrap()
    }

    /// Asks for every chunk in a list.
    fn triangles(&self, list: &Value, mut question: Value) -> Vec<Triangle> {
        question["chunks"] = (0..list.as_array().unwrap().len()).collect();
        let words: Vec<_> = self.ask(question).as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let (mut triangles, mut rest) = (Vec::new(), &words[..]);
        while let Some((counts, lists)) = rest.split_first_chunk::<4>() {
            let counts = counts.map(|count| count as usize);
            let vertices = lists[..counts[0]].as_chunks::<4>().0;
            triangles.extend(lists[counts[0]..][..counts[1]].as_chunks::<3>().0.iter().map(|indices| {
                let corners = indices.map(|index| vertices[index as usize]);
                (corners.map(|[x, y, z, _]| [x, y, z].map(f32::from_bits)), corners[0][3])
            }));
            rest = &lists[counts.iter().sum()..];
        }
        triangles
    }

    fn ground(&self, is_fine: bool, reach: Value) -> Vec<Triangle> {
        let all =
            self.triangles(&self.get("summary")["chunks"], json!({"ask": "ground", "fine": is_fine, "reach": reach}));
        all.into_iter().filter(|triangle| triangle.1 & SKIRT == 0).collect()
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

fn size_in_plan(triangles: impl IntoIterator<Item = Triangle>) -> f64 {
    let double = |([a, b, c], _): Triangle| f64::from((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
    triangles.into_iter().map(double).sum::<f64>() / 2.0
}

#[test]
fn every_file_of_the_page_is_in_the_program() {
    let dir = TestFolder::baked();
    let (viewer, page) = (Viewer::start(&dir, "yard.db"), Path::new(env!("CARGO_MANIFEST_DIR")).join("page"));
    let paths = walkdir::WalkDir::new(&page).into_iter().map(|entry| entry.unwrap().into_path());
    // Only comments refer to the types.
    for path in paths.filter(|path| path.is_file() && !path.ends_with("types.js")) {
        let name = path.strip_prefix(&page).unwrap().to_str().unwrap().replace('\\', "/");
        let name = name.trim_end_matches("index.html");
        assert!(viewer.send(&viewer.head("GET", name), "") == (200, std::fs::read(&path).unwrap()), "{name}");
    }
}

#[test]
fn a_request_needs_the_token_and_a_local_host_and_gets_no_file() {
    let dir = TestFolder::baked();
    let (viewer, other) = (Viewer::start(&dir, "yard.db"), Viewer::start(&dir, "yard.db"));
    let (token, host) = (&viewer.token, &viewer.host);
    for (target, header, status) in [
        (format!("/{token}/summary"), "Host: localhost:8000".to_owned(), 200),
        (format!("/{token}/?from=bookmark"), format!("host: {host}"), 200),
        (format!("/{token}/summary"), "Host: example.invalid".to_owned(), 403),
        (format!("/{token}/summary"), "Host: localhost.example.invalid:80".to_owned(), 403),
        (format!("/{token}/summary"), "Accept: */*".to_owned(), 403),
        (format!("/{}/summary", other.token), format!("Host: {host}"), 403),
        (format!("/{}/summary", &token[..31]), format!("Host: {host}"), 403),
        ("/".to_owned(), format!("Host: {host}"), 403),
        (format!("/{token}/yard.db"), format!("Host: {host}"), 404),
        (format!("/{token}/../yard.obj"), format!("Host: {host}"), 404),
    ] {
        assert_eq!(viewer.send(&format!("GET {target} HTTP/1.1\r\n{header}"), "").0, status, "{target} {header}");
    }
}

#[test]
fn a_request_that_is_too_large_or_wrong_is_refused_in_words_and_the_next_is_answered() {
    let dir = TestFolder::baked();
    let viewer = Viewer::start(&dir, "yard.db");
    let with_header = |header: &str| viewer.send(&format!("{}\r\n{header}", viewer.head("POST", "question")), "");
    for ((status, reason), wanted, words) in [
        (viewer.post(&" ".repeat(300_000)), 413, "262144 bytes"),
        (with_header("Content-Length: 99999999999"), 413, "262144 bytes"),
        (with_header(&format!("Cookie: {}", "x".repeat(40_000))), 431, "32768 bytes"),
        (with_header("Transfer-Encoding: chunked"), 411, "Content-Length"),
        (viewer.send("nonsense", ""), 400, "not HTTP"),
        (viewer.post("{"), 400, "cannot read the question"),
        (viewer.post(r#"{"version":1,"ask":"ground","fine":true,"chunks":[7]}"#), 400, "no chunk 7"),
        (viewer.post(r#"{"version":1,"ask":"ground","fine":true,"chunks":[0,0]}"#), 400, "twice"),
        (viewer.post(r#"{"version":1,"ask":"collision","chunks":[0]}"#), 400, "--world"),
        (viewer.post(r#"{"version":1,"ask":"why","edits":[],"walk":"1 1 2 9 9 2 radius=5"}"#), 400, "radius"),
    ] {
        let reason = String::from_utf8(reason).unwrap();
        assert!(status == wanted && reason.contains(words), "{status} {reason}");
    }
    assert_eq!(viewer.get("summary")["islandCount"], 2);
}

#[test]
fn a_bad_file_or_a_taken_port_is_refused_by_name() {
    let dir = TestFolder::baked();
    dir.refuse("view yard.obj --no-open", 1, &["cannot load yard.obj"]);
    dir.refuse("view yard.db --no-open --world missing.db", 1, &["missing.db"]);
    dir.refuse("view yard.db --no-open --world yard.db", 1, &["it is a baked navigation mesh"]);
    let viewer = Viewer::start(&dir, "yard.db");
    let port = viewer.host.split_once(':').unwrap().1;
    dir.refuse(&format!("view yard.db --no-open --port {port}"), 1, &["cannot listen", &viewer.host]);
}

#[test]
fn the_triangles_cover_the_mesh_and_its_moves_and_the_fine_ones_follow_its_surface() {
    let dir = TestFolder::new();
    dir.succeed("demo .");
    let (viewer, info) = (Viewer::start(&dir, "navmesh.db"), dir.json("info navmesh.db --json"));
    let size: f64 = info["areas"].as_array().unwrap().iter().map(|area| area["size"].as_f64().unwrap()).sum();
    let errors = [false, true].map(|is_fine| {
        let triangles = viewer.ground(is_fine, Value::Null);
        assert_near(&size_in_plan(triangles.clone()).into(), &[size], 0.5);
        let middles = triangles.iter().map(|([a, b, c], _)| [0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0));
        let lines: Vec<_> = middles.clone().map(|[x, y, z]| format!("nearest {x} {y} {z} radius=0\n")).collect();
        let answers = dir.run("query navmesh.db", lines.concat().as_bytes(), 0).0;
        let heights =
            answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["point"][2].as_f64().unwrap());
        heights.zip(middles).map(|(z, middle)| (z - f64::from(middle[2])).abs()).fold(0.0, f64::max)
    });
    assert!(errors[0] > 1.0 && errors[1] < 0.3, "{errors:?}");
    let ribbons = viewer.triangles(&viewer.ask_json(json!({"ask": "move_chunks"})), json!({"ask": "moves"}));
    for (bit, kind) in ["climb", "vault", "drop", "jump"].into_iter().enumerate() {
        assert_eq!(ribbons.iter().filter(|triangle| triangle.1 >> bit & 1 == 1).count() / 6, info["moves"][kind]);
    }
    assert!(!ribbons.is_empty());
    let interiors = viewer.get("summary")["interiors"].take();
    assert_eq!(interiors.as_array().unwrap().len(), 1);
    assert_near(&interiors[0]["min"][2], &[1000.0], 0.1);
}

#[test]
fn reach_follows_the_radius_obstacles_avoided_areas_and_links() {
    let dir = TestFolder::baked();
    let viewer = Viewer::start(&dir, "yard.db");
    let (fence, link) = ("box 10 15 3 0.2 40 2 0", "link 28 5 2 42 5 5 oneway=on");
    for (edits, walk, size, tolerance) in [
        (vec![], "5 5 2 5 5 2", 900.0, 10.0),
        (vec![link], "5 5 2 5 5 2", 1000.0, 15.0),
        (vec![link], "45 5 5 45 5 5", 100.0, 5.0),
        (vec![link], "5 5 2 5 5 2 avoid=grass", 900.0, 10.0),
        (vec![link, fence], "5 5 2 5 5 2", 300.0, 15.0),
        (vec![link, fence], "20 5 2 20 5 2", 700.0, 20.0),
        (vec!["box 10 14 3 0.2 29 2 0"], "5 5 2 5 5 2", 900.0, 15.0),
        (vec!["box 10 14 3 0.2 29 2 0"], "5 5 2 5 5 2 radius=1", 300.0, 15.0),
        (vec![], "500 5 2 500 5 2", 0.0, 0.0),
    ] {
        let triangles = viewer.ground(true, json!({"edits": edits, "walk": walk}));
        let reached = size_in_plan(triangles.into_iter().filter(|triangle| triangle.1 & REACHED != 0));
        assert!((reached - size).abs() <= tolerance, "{edits:?} {walk}: {reached}");
    }
}

#[test]
fn queries_and_reasons_are_those_of_query_and_why_and_a_crowd_lasts_between_them() {
    let dir = TestFolder::baked();
    let viewer = Viewer::start(&dir, "yard.db");
    let lines =
        ["box 10 15 3 1 40 2 0", "path 5 5 2 20 20 2", "fly", "agent 5 5 2", "send 2 5 25 2", "step 1", "step 2"];
    let printed = dir.run("query yard.db", lines.join("\n").as_bytes(), 0).0;
    let wanted: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (line, wanted) in lines.iter().zip(wanted) {
        assert_eq!(viewer.ask_json(json!({"ask": "query", "lines": [line], "crowd": 7}))[0], wanted);
        assert_eq!(viewer.ask_json(json!({"ask": "query", "lines": ["step 1"], "crowd": 8}))[0]["agents"], json!([]));
    }
    dir.write("edits.txt", lines[0]);
    let finding =
        viewer.ask_json(json!({"ask": "why", "edits": [lines[0]], "walk": "5 5 2 20 20 2"}))["findings"][0].take();
    let printed = dir.succeed("why yard.db 5 5 2 20 20 2 --edits edits.txt").0;
    assert_eq!(printed.lines().nth(1), finding["text"].as_str());
    assert_eq!(finding["pins"][0]["label"], "obstacle 1");
}

#[test]
fn a_new_bake_is_followed_and_a_damaged_file_leaves_the_old_mesh() {
    let dir = TestFolder::baked();
    let viewer = Viewer::start(&dir, "yard.db");
    dir.write("yard.db", &dir.read("yard.db")[..100]);
    let status = viewer.get("status");
    assert!(status["version"] == 1 && status["problem"].as_str().unwrap().contains("cannot load yard.db"), "{status}");
    assert_eq!(viewer.get("summary")["islandCount"], 2);

    dir.succeed("yard.obj yard.db --area 0 1 20 20");
    assert_eq!(viewer.get("status"), json!({"version": 2, "problem": null}));
    assert_eq!(viewer.get("summary")["islandCount"], 1);
    assert_eq!(viewer.post(r#"{"version":1,"ask":"query","lines":[]}"#).0, 409);
}

#[test]
fn the_collision_has_the_mapping_that_the_mesh_was_baked_with() {
    let dir = TestFolder::with_town();
    dir.write("map.pwn", format!("CreateObject({}, -28.0, 0.0, 60.0, 0.0, 0.0, 0.0);", navbuild::town::island::CRATE));
    install_world(&dir, &navbuild::town::build());
    let counts =
        [("world.db", ""), ("world.db", "--map map.pwn"), ("game", "--map map.pwn")].map(|(world, options)| {
            dir.succeed(&format!("{world} navmesh.db --area -30 1 -20 5 {options}"));
            let viewer = Viewer::start(&dir, &format!("navmesh.db --world {world}"));
            let triangles = viewer.triangles(&viewer.get("summary")["collisionChunks"], json!({"ask": "collision"}));
            assert!(triangles.len() > 1000);
            triangles.iter().filter(|triangle| (55.0..65.0).contains(&triangle.0[0][2])).count()
        });
    assert_eq!(counts, [0, 12, 12]);
}
