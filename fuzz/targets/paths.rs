//! Parses the path graphs of a `world.db`, and finds a route on them. The router is private to the plugin, so its
//! source is included by path.
#![no_main]

#[path = "../../natives/src/network/mod.rs"]
mod network;

use a3dnav::{Database, Point};
use network::{Network, Search};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let graphs = Database::path_graphs(&[&b"PHDB\x02\0\0\0"[..], &[0; 16], bytes].concat()).unwrap_or_default();
    let Some(network) = Network::new(&graphs) else { return };
    assert!(network.link_count() > 0);
    let targets: Vec<_> = graphs.iter().flatten().map(|node| node.position).collect();
    if let Some((point, heading)) = network.nearest(Point::default(), f32::MAX) {
        assert!(point.is_finite() && (0.0..360.0).contains(&heading));
    }
    if let Some((target, points)) = network.route(&mut Search::default(), Point::default(), &targets, f32::MAX) {
        assert!(target < targets.len() && !points.is_empty() && points.iter().all(|point| point.is_finite()));
    }
});
