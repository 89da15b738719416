//! Off-mesh links and moves in queries: snapping their ends to a mesh, and finding where a walker stands to take them.

mod add;
mod ends;
mod moves;
mod placement;

pub(crate) use self::ends::{LinkEnds, MoveSource};
pub(crate) use self::moves::{is_move_open, place_move, place_moves};
pub(crate) use self::placement::{is_link_clear, link_stands, place_link};
