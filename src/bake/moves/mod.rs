//! Finds the moves that start in a tile: climbs, vaults, drops and jumps. Recast has no such stage.
//!
//! Along each edge where the tile's ground ends, [`section`] cuts the collision square to the edge at intervals, and
//! [`probe`] looks in each cut for a hurdle with a landing beyond. [`stretch`] joins the findings that lie in line, and
//! [`sweep`] keeps the parts of each stretch over which a body meets nothing. [`pruning`] drops what is of no use.
//! The stage reads only [`collision`], so a tile's moves do not depend on any other tile's bake.
//!
//! Lengths are in metres. In an edge's frame, X runs along the edge, Y outwards from the ground, and Z up.

mod collision;
mod finder;
mod limits;
mod probe;
mod pruning;
mod section;
mod stretch;
mod sweep;

pub(super) use self::finder::MoveFinder;
