//! Off-mesh links as plain data, and their indexes. Snapping a link's ends is a query, so it belongs to `query`.

mod definition;
mod index;

pub(crate) use self::definition::{Anchor, End, LinkDefinition, PlacedLink, STAND_OFF_RADII, STAND_OFF_UNITS};
pub(crate) use self::index::LinkIndex;
