//! Off-mesh links and moves as plain data, and their indexes. Snapping a link's ends is a query, so it belongs to `query`.

mod definition;
mod index;
mod move_line;
mod traversal;

pub(crate) use self::definition::{Anchor, End, LinkDefinition, PlacedLink, STAND_OFF_RADII, STAND_OFF_UNITS};
pub(crate) use self::index::LinkIndex;
pub(crate) use self::move_line::{BRINK_MARGIN, CREST_CLEARANCE, MoveLine};
pub(crate) use self::traversal::{PlacedMove, Traversal};
