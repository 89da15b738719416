//! Markdown tables.

use crate::contender::Size;
use crate::measure::Comparison;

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
    for timing in &comparison.timings {
        for (statistic, seconds) in [("median", timing.median), ("99th percentile", timing.percentile_99)] {
            row(&format!("{}, {statistic}, µs", timing.query), seconds.map(|seconds| seconds * 1e6), 2);
        }
    }
    println!("| Path length in plan, mean of the ratios | | | {:.3} |", comparison.length_ratio);
    let [ours, peer] = comparison.unfinished;
    println!("| Paths left unfinished that the other finishes | {ours} | {peer} | |");
}

fn row(measure: &str, [ours, peer]: [f64; 2], decimals: usize) {
    println!("| {measure} | {ours:.decimals$} | {peer:.decimals$} | {:.2} |", ours / peer);
}
