//! Runs the polygon stages on the tiles that a change affects. A full bake and an edit both come here, so they give the
//! same result.
//!
//! A tile's draft depends on its own contours and on those of its four neighbours. Its final polygons also depend on
//! the drafts of all eight neighbours, since pinches cross borders.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::assemble::{assemble_tile, flat_surface};
use super::islands::mark_perches;
use super::pinches::find_cuts;
use super::poly_mesh::{apply_cuts, build_draft};
use super::portals::connect_tiles;
use super::stitch::stitch_tiles;
use crate::bake::config::Config;
use crate::bake::contour::{Boundary, ContourSet, unpack_contours};
use crate::bake::error::error_in;
use crate::bake::parallel::collect_in_order;
use crate::geometry::Xy;
use crate::mesh::{Coverage, Side, Surface, Tile, TileCoord, TileError, check_tile};

/// The number of tiles built at once, which bounds the memory that drafts take.
const BATCH_SIZE: usize = 2048;

/// A surface and its coverage. A covered tile that is absent has no ground; the ground of an uncovered tile is unknown.
#[derive(Clone, Copy)]
pub(crate) struct CoveredSurface<'a> {
    pub surface: &'a Surface,
    pub coverage: &'a Coverage,
}

/// Replacement tiles, of which only the packed contours, detail meshes and moves are used. `None` removes a tile.
pub(crate) type TileChanges = BTreeMap<TileCoord, Option<Tile>>;

fn beside(tile: TileCoord) -> [TileCoord; 4] {
    Side::ALL.map(|side| tile.beside(side))
}

fn around(tile: TileCoord) -> impl Iterator<Item = TileCoord> {
    TileCoord::meeting(tile.square().widened(1))
}

impl CoveredSurface<'_> {
    /// Those of `tiles` that have regions, sorted and without duplicates.
    fn with_regions(self, tiles: impl Iterator<Item = TileCoord>) -> Vec<TileCoord> {
        let has_regions = |&coord: &TileCoord| self.surface.get(coord).is_some_and(|tile| tile.packed().has_contours());
        tiles.filter(has_regions).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The contours of some tiles, which must have regions, each stitched to its neighbours.
    fn stitched(self, tiles: &[TileCoord], config: &Config) -> Result<Vec<ContourSet>, TileError> {
        let read = self.with_regions(tiles.iter().flat_map(|&tile| beside(tile)).chain(tiles.iter().copied()));
        let read: Vec<&Tile> = read.into_iter().filter_map(|coord| self.surface.get(coord).map(|it| &**it)).collect();
        let contour_sets =
            collect_in_order(read.into_par_iter().map(|tile| unpack_contours(tile).map_err(error_in(tile.coord))))?;
        Ok(stitch_tiles(contour_sets, tiles, self.coverage, config))
    }
}

/// Returns the surface that results from applying `changes` and a new `coverage` to an old surface.
pub(crate) fn update_surface(
    old: CoveredSurface<'_>,
    changes: TileChanges,
    coverage: &Coverage,
    config: &Config,
) -> Result<Surface, TileError> {
    let mut changed: BTreeSet<TileCoord> = changes.keys().copied().collect();
    let mut surface = old.surface.clone();
    changes.into_iter().for_each(|(coord, tile)| surface.put(coord, tile));

    let new = CoveredSurface { surface: &surface, coverage };
    let neighbours: Vec<TileCoord> = changed.iter().flat_map(|&tile| beside(tile)).collect();
    if coverage != old.coverage {
        let is_at_change =
            |tile| beside(tile).into_iter().any(|next| coverage.covers(next) != old.coverage.covers(next));
        changed.extend(surface.tiles().map(|tile| tile.coord).filter(|&tile| is_at_change(tile)));
    }
    for batch in new.with_regions(neighbours.into_iter().filter(|tile| !changed.contains(tile))).chunks(BATCH_SIZE) {
        let pairs = old.stitched(batch, config)?.into_iter().zip(new.stitched(batch, config)?);
        changed.extend(pairs.filter(|(before, after)| !shape_of(before).eq(shape_of(after))).map(|pair| pair.0.coord));
    }

    let targets = new.with_regions(changed.iter().flat_map(|&tile| around(tile)));
    for batch in targets.chunks(BATCH_SIZE) {
        for tile in build_tiles(CoveredSurface { surface: &surface, coverage }, batch, config)? {
            surface.put(tile.coord, Some(tile));
        }
    }
    connect_tiles(&mut surface, &targets);
    mark_perches(&mut surface, &targets, config);
    surface.commit(old.surface);
    surface.tiles_changed_from(old.surface).try_for_each(check_tile)?;
    Ok(surface)
}

/// The parts of a contour set on which the draft depends.
fn shape_of(contours: &ContourSet) -> impl Iterator<Item = (Xy, Xy, std::mem::Discriminant<Boundary>)> {
    let edges = contours.regions.iter().flat_map(|region| &region.edges);
    edges.map(|edge| (edge.from, edge.to, std::mem::discriminant(&edge.boundary)))
}

/// Builds the polygons of the `targets`. The returned tiles are not yet connected across borders.
fn build_tiles(covered: CoveredSurface<'_>, targets: &[TileCoord], config: &Config) -> Result<Vec<Tile>, TileError> {
    let contour_sets =
        covered.stitched(&covered.with_regions(targets.iter().flat_map(|&tile| around(tile))), config)?;
    let drafts = collect_in_order(contour_sets.par_iter().map(|tile| build_draft(tile).map_err(error_in(tile.coord))))?;
    let cuts = find_cuts(&flat_surface(&drafts), &drafts, targets, config);
    let work = drafts.into_iter().zip(cuts).zip(contour_sets);
    let work: Vec<_> = work.filter(|(_, contours)| targets.binary_search(&contours.coord).is_ok()).collect();
    collect_in_order(work.into_par_iter().map(|((draft, cuts), contours)| {
        let poly_mesh = apply_cuts(&draft, &cuts).map_err(error_in(contours.coord))?;
        let Some(packed) = covered.surface.get(contours.coord) else {
            unreachable!("the contours came from this tile")
        };
        Ok(assemble_tile(&poly_mesh, &contours, packed))
    }))
}
