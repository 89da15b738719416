//! Markdown tables.

use crate::contender::Size;
use crate::measure::{Comparison, Timing};
use crate::obstacles::Costs;

/// A table for each scene.
pub fn print(comparisons: &[Comparison]) {
    for comparison in comparisons {
        println!("\n### {}, {} triangles\n", comparison.scene, comparison.triangles);
        println!("| Measure | a3dnav | Recast/Detour | Ratio |\n|---|---:|---:|---:|");
        print_rows(comparison);
    }
}

fn print_rows(comparison: &Comparison) {
    let count = |field: fn(Size) -> usize| comparison.sizes.map(|size| field(size) as f64);
    row("Bake on one thread, ms of processor time", comparison.baking.map(|seconds| seconds * 1e3), 1);
    println!("| Of that, preparing the models | {:.1} | | |", comparison.preparing * 1e3);
    row("Polygons", count(|size| size.polygons), 0);
    println!("| Culled polygons stored besides | {} | | |", comparison.sizes[0].culled_polygons);
    row("File, bytes", count(|size| size.file_bytes), 0);
    row("Memory, bytes", count(|size| size.memory_bytes), 0);
    print_timings(&comparison.timings);
    println!("| Path length in plan, mean of the ratios | | | {:.3} |", comparison.length_ratio);
    let [ours, peer] = comparison.unfinished;
    println!("| Paths left unfinished that the other finishes | {ours} | {peer} | |");
}

pub fn print_obstacles(scene: &str, costs: &Costs) {
    println!("\n### Obstacles in {scene}\n\n| Edit | Median, µs | 99th percentile, µs |\n|---|---:|---:|");
    for (name, [median, high]) in &costs.edits {
        println!("| {name} | {:.2} | {:.2} |", median * 1e6, high * 1e6);
    }
    println!("\n| Query | With 1,000 obstacles elsewhere | With none | Ratio |\n|---|---:|---:|---:|");
    print_timings(&costs.queries);
}

fn print_timings(timings: &[Timing]) {
    for timing in timings {
        for (statistic, seconds) in [("median", timing.median), ("99th percentile", timing.percentile_99)] {
            row(&format!("{}, {statistic}, µs", timing.query), seconds.map(|seconds| seconds * 1e6), 2);
        }
    }
}

fn row(measure: &str, [ours, peer]: [f64; 2], decimals: usize) {
    println!("| {measure} | {ours:.decimals$} | {peer:.decimals$} | {:.2} |", ours / peer);
}
