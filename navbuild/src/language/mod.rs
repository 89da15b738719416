//! The language of `navbuild query`: each line of words gets one line of JSON in answer.

mod answer;
pub mod lists;
mod options;
mod request;
mod scene;
mod walk;

pub use answer::{Answer, Interpreter};
pub use scene::Scene;
pub use walk::Walk;

pub const SUMMARY: &str = "\
Queries:
  nearest X Y Z
  random X Y Z DISTANCE   [min=METRES] [seed=N]
  ray X Y Z X Y Z
  path X Y Z X Y Z        [simplify=off] [budget=NODES] [max_points=N]
  reachable X Y Z X Y Z
  prepare                 builds the tables of long paths now, and changes no answer

Each also takes radius=METRES (0.35), reach=METRES (3), world=N (0), cost.AREA=N, avoid=AREA,AREA and links=off.

Edits, which hold for the lines that follow:
  box X Y Z SIZE_X SIZE_Y SIZE_Z HEADING   [world=N] [area=AREA]
  cylinder X Y Z RADIUS HEIGHT             [world=N] [area=AREA]
  link X Y Z X Y Z                         [world=N] [oneway=on] [cost=N]
  move ID X Y Z                            [heading=DEGREES]
  switch ID on|off
  remove ID

A shape is an obstacle, or with an area a volume that marks the ground.";
