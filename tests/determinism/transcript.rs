//! A hash for each kind of answer, and counts that show which cases the answers cover.

use std::collections::BTreeMap;
use std::fmt::Debug;

use a3dnav::{Crossing, Mesh, Overlay, PathStatus, Point, Query, Ray};
use xxhash_rust::xxh3::Xxh3;

#[derive(Default)]
pub struct Transcript {
    hashes: BTreeMap<String, Xxh3>,
    cases: BTreeMap<&'static str, u32>,
}

/// A path that does not borrow the scratch.
#[derive(Debug, PartialEq)]
pub struct OwnedPath {
    pub status: PathStatus,
    pub points: Vec<Point>,
    pub links: Vec<Crossing>,
}

impl OwnedPath {
    pub fn find(query: &mut Query<'_>, from: Point, to: Point) -> Self {
        let path = query.path(from, to).unwrap();
        Self { status: path.status, points: path.points.to_vec(), links: path.links.to_vec() }
    }
}

pub fn xyz(point: Point) -> [f32; 3] {
    point.into()
}

/// Where a ray stops, if it is blocked.
pub fn stop_of(ray: Ray) -> Option<[f32; 3]> {
    match ray {
        Ray::Clear => None,
        Ray::Blocked(stop) => Some(xyz(stop)),
    }
}

impl Transcript {
    /// Hashes the `Debug` text of `answer`, which determines every bit of a float.
    ///
    /// Give only the standard library's types: the text of one of ours would change when it gains a field.
    pub fn record(&mut self, kind: &str, answer: impl Debug) {
        self.record_bytes(kind, format!("{answer:?};").as_bytes());
    }

    pub fn record_bytes(&mut self, kind: &str, bytes: &[u8]) {
        self.hashes.entry(kind.into()).or_default().update(bytes);
    }

    /// Records a path's status and waypoints.
    pub fn record_path(&mut self, kind: &str, path: &OwnedPath) {
        self.record(kind, (path.status.name(), path.points.iter().copied().map(xyz).collect::<Vec<_>>()));
    }

    /// Records which off-mesh links a path takes, and at which waypoints.
    pub fn record_links(&mut self, kind: &str, path: &OwnedPath, overlay: &Overlay) {
        let describe = |crossing: &Crossing| {
            let link = overlay.link(crossing.link).unwrap();
            (crossing.from, xyz(link.from), xyz(link.to))
        };
        self.record(kind, path.links.iter().map(describe).collect::<Vec<_>>());
    }

    /// Records all that a mesh reports of itself, except its memory, which depends on the target.
    pub fn record_views(&mut self, mesh: &Mesh) {
        let counts = mesh.statistics();
        self.record("statistics", [counts.tiles, counts.polygons, counts.culled_polygons, counts.height_triangles]);
        for island in mesh.islands() {
            self.record("islands", (island.size, island.polygons, island.runs_on, xyz(island.min), xyz(island.max)));
        }
        // A territory's number is arbitrary, so it is replaced by the order in which it was first seen.
        let mut territories = BTreeMap::new();
        for polygon in mesh.polygons() {
            let corners: Vec<_> = polygon.corners().map(xyz).collect();
            let walls: Vec<_> = polygon.walls().map(|wall| wall.map(xyz)).collect();
            let [x, y] = [0, 1].map(|axis| corners.iter().map(|it| it[axis]).sum::<f32>() / corners.len() as f32);
            let heights = (polygon.heights(), polygon.height_at(x, y));
            self.record("polygons", (corners, walls, polygon.area().number(), polygon.size(), heights));
            for (number, radius) in [0.0, 0.35, 1.0].into_iter().enumerate() {
                let next = territories.len();
                self.record("territories", *territories.entry((number, polygon.territory(radius))).or_insert(next));
            }
        }
    }

    /// Counts an occurrence of `case` if `occurs`. The case is then required by [`Transcript::check`] in any event.
    pub fn count(&mut self, case: &'static str, occurs: bool) {
        *self.cases.entry(case).or_default() += u32::from(occurs);
    }

    /// Asserts that every counted case has occurred at least three times, and that the hashes are `pins`.
    #[track_caller]
    pub fn check(self, pins: &[(&str, u64)]) {
        let found: Vec<_> = self.hashes.iter().map(|(kind, hash)| (kind.as_str(), hash.digest())).collect();
        let rows: Vec<_> = found.iter().map(|(kind, hash)| format!("        ({kind:?}, {hash:#018x}),")).collect();
        let is_covered = !self.cases.is_empty() && self.cases.values().all(|&count| count >= 3);
        assert!(is_covered, "a case hardly occurs: {:#?}", self.cases);
        assert!(found == pins, "the cases are {:?}, and the hashes are now:\n{}", self.cases, rows.join("\n"));
    }
}
