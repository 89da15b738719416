//! Contours: the boundaries of regions, traced along the squares and then simplified. Recast's counterpart is
//! `rcBuildContours`.
//!
//! The result is a [`ContourSet`], which is packed into its tile so that an edit can build polygons again without the
//! geometry.

mod contour_set;
mod pack;
mod simplify;
mod trace;

pub(crate) use self::contour_set::{
    Boundary, ContourEdge, ContourSet, ContourTriangulation, Region, RegionDetail, double_area, triangulate,
};
pub(crate) use self::pack::{pack_contours, unpack_contours};
pub(crate) use self::simplify::simplify_contours;
pub(crate) use self::trace::{RunBoundary, trace_contours};
