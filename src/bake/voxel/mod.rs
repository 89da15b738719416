//! Voxelisation: from a tile's faces to its walkable spans. Recast's counterparts are `rcRasterizeTriangles`, the
//! `rcFilter` functions and `rcBuildCompactHeightfield`.
//!
//! A *span* is one level of ground in one cell. Unlike in Recast, only walkable faces make spans. Other geometry blocks
//! squares of those spans, and is never stored by cell.
//!
//! The stages, in order: [`faces`] without the open [`sea_bed`], [`rasterise`] into the [`heightfield`], [`bevels`],
//! [`water`], [`volumes`], [`obstruction`], [`uniform`], [`connections`], [`cracks`], [`filters`] and [`compact`].

mod axis;
mod bevels;
mod climb;
mod compact;
mod connections;
mod cracks;
mod faces;
mod filters;
mod heightfield;
mod ids;
mod morphology;
mod obstruction;
mod plane;
mod rasterise;
mod scan_conversion;
mod sea_bed;
mod storeys;
mod undersides;
mod uniform;
mod volumes;
mod water;

pub(crate) use self::axis::Axis;
pub(crate) use self::bevels::rasterise_bevels;
pub(crate) use self::compact::{CompactHeightfield, Span, SpanRun};
pub(crate) use self::connections::{Connection, Connections};
pub(crate) use self::faces::TileFaces;
pub(crate) use self::filters::filter_walkable;
pub(crate) use self::heightfield::Heightfield;
pub(crate) use self::ids::RunId;
pub(crate) use self::obstruction::block_obstructed_squares;
pub(crate) use self::storeys::Storeys;
pub(crate) use self::undersides::UndersideMap;
pub(crate) use self::uniform::UniformStrips;
pub(crate) use self::volumes::mark_volumes;
pub(crate) use self::water::{DeepWater, mark_water};
