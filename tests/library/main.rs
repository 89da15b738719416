//! The library, tested through its public interface.

mod allocation;
mod area_borders;
mod areas;
mod bad_queries;
mod baking;
mod budgets;
mod conversion;
mod edits;
mod escapes;
mod fields;
mod files;
mod floors;
mod gaps;
mod ground;
mod iron_harvest;
mod limits;
mod links;
mod long_paths;
mod obstacles;
mod oracles;
mod paths;
mod progress;
mod properties;
mod random_points;
mod rays;
mod rebakes;
mod seeded_cases;
mod sharing;
mod snapping;
#[path = "../support/mod.rs"]
mod support;
mod surroundings;
mod tables;
mod targets;
