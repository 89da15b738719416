//! Off-mesh links as plain data. Snapping their ends is a query, and is in `query::links`.

mod definition;
mod index;

pub(crate) use self::definition::{Anchor, End, LinkDefinition, PlacedLink, STAND_OFF_RADII, STAND_OFF_UNITS};
pub(crate) use self::index::{IslandLink, LinkIndex};
