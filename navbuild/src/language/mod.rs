//! The query language: a line of words in, a line of JSON out.

mod answer;
mod request;

pub use answer::{Answer, Answerer};

pub const SUMMARY: &str = "\
Queries:
  nearest X Y Z
  random X Y Z DISTANCE   [min=METRES] [seed=N]
  ray X Y Z X Y Z
  path X Y Z X Y Z        [budget=NODES]
  reachable X Y Z X Y Z

Each also takes radius=METRES (0.35) and reach=METRES (3).";
