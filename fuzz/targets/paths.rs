//! Parses the path graphs of a `world.db`, and finds a route on them. The router is private to the plugin, so its
//! source is included by path.
#![no_main]

#[path = "../../natives/src/path_graph/mod.rs"]
mod path_graph;
#[path = "../../natives/src/position.rs"]
mod position;

use a3dnav::{Database, Point};
use path_graph::{Router, SearchScratch};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let graphs = Database::path_graphs(&[&b"PHDB\x02\0\0\0"[..], &[0; 16], bytes].concat()).unwrap_or_default();
    let Some(router) = Router::new(&graphs) else { return };
    assert!(router.edge_count() > 0);
    let targets: Vec<_> = graphs.iter().flatten().map(|node| node.position).collect();
    if let Some((point, heading)) = router.nearest(Point::default(), f32::MAX) {
        assert!(point.is_finite() && (0.0..360.0).contains(&heading));
    }
    if let Some((target, points)) = router.route(&mut SearchScratch::default(), Point::default(), &targets, f32::MAX) {
        assert!(target < targets.len() && !points.is_empty() && points.iter().all(|point| point.is_finite()));
    }
});
