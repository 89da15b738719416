//! From outlines to finished tiles, for a whole bake or round an edit. The result is the same either way.
//!
//! A tile's draft follows from its outline and from those on its four sides. Its polygons follow from the drafts of
//! the eight tiles round it too, since pinches cross borders.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::assemble;
use super::borders;
use super::islands;
use super::outline::{Boundary, TileOutline};
use super::pack::unpack;
use super::pinches;
use super::polygons;
use super::rules::Rules;
use super::stitch;
use super::{flaw_in, in_order};
use crate::geometry::Xy;
use crate::mesh::{Coverage, Side, Surface, Tile, TileCoord, TileError, check_tile};

/// So many tiles are finished at once. It bounds the memory that drafts take.
const BATCH: usize = 2048;

/// A surface, with the tiles that it speaks for.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub surface: &'a Surface,
    pub coverage: &'a Coverage,
}

/// Tiles that take the place of others, of which only the outlines count. None takes a tile away.
pub(super) type Changes = BTreeMap<TileCoord, Option<Tile>>;

fn beside(tile: TileCoord) -> [TileCoord; 4] {
    Side::ALL.map(|side| tile.beside(side))
}

fn around(tile: TileCoord) -> impl Iterator<Item = TileCoord> {
    TileCoord::meeting(tile.square().widened(1))
}

impl Ground<'_> {
    /// Those of the tiles that have sheets, in order.
    fn with_sheets(self, tiles: impl Iterator<Item = TileCoord>) -> Vec<TileCoord> {
        let has_sheets = |&coord: &TileCoord| self.surface.get(coord).is_some_and(|tile| tile.packed().has_contours());
        tiles.filter(has_sheets).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The outlines of some tiles that have sheets, each joined to its neighbours.
    fn joined(self, tiles: &[TileCoord], rules: &Rules) -> Result<Vec<TileOutline>, TileError> {
        let read = self.with_sheets(tiles.iter().flat_map(|&tile| beside(tile)).chain(tiles.iter().copied()));
        let read: Vec<&Tile> = read.into_iter().filter_map(|coord| self.surface.get(coord).map(|it| &**it)).collect();
        let outlines = in_order(read.into_par_iter().map(|tile| unpack(tile).map_err(flaw_in(tile.coord))))?;
        Ok(stitch::join_borders(outlines, tiles, self.coverage, rules))
    }
}

/// The surface that comes of some changes to an old one, and of a change in what is covered.
pub(super) fn surface(
    old: Ground<'_>,
    changes: Changes,
    coverage: &Coverage,
    rules: &Rules,
) -> Result<Surface, TileError> {
    let mut changed: BTreeSet<TileCoord> = changes.keys().copied().collect();
    let mut surface = old.surface.clone();
    changes.into_iter().for_each(|(coord, tile)| surface.put(coord, tile));

    let new = Ground { surface: &surface, coverage };
    let suspects: Vec<TileCoord> = changed.iter().flat_map(|&tile| beside(tile)).collect();
    if coverage != old.coverage {
        let is_at_change =
            |tile| beside(tile).into_iter().any(|next| coverage.covers(next) != old.coverage.covers(next));
        changed.extend(surface.tiles().map(|tile| tile.coord).filter(|&tile| is_at_change(tile)));
    }
    for batch in new.with_sheets(suspects.into_iter().filter(|tile| !changed.contains(tile))).chunks(BATCH) {
        let pairs = old.joined(batch, rules)?.into_iter().zip(new.joined(batch, rules)?);
        changed.extend(pairs.filter(|(before, after)| !shape_of(before).eq(shape_of(after))).map(|pair| pair.0.coord));
    }

    let targets = new.with_sheets(changed.iter().flat_map(|&tile| around(tile)));
    for batch in targets.chunks(BATCH) {
        for tile in finish(Ground { surface: &surface, coverage }, batch, rules)? {
            surface.put(tile.coord, Some(tile));
        }
    }
    borders::link(&mut surface, &targets);
    islands::cull(&mut surface, &targets, rules);
    surface.commit(old.surface);
    surface.tiles_changed_from(old.surface).try_for_each(check_tile)?;
    Ok(surface)
}

/// All of an outline that its draft follows from.
fn shape_of(outline: &TileOutline) -> impl Iterator<Item = (Xy, Xy, std::mem::Discriminant<Boundary>)> {
    let edges = outline.sheets.iter().flat_map(|sheet| &sheet.edges);
    edges.map(|edge| (edge.from, edge.to, std::mem::discriminant(&edge.boundary)))
}

/// The tiles with their polygons, which are not yet linked across borders.
fn finish(ground: Ground<'_>, targets: &[TileCoord], rules: &Rules) -> Result<Vec<Tile>, TileError> {
    let outlines = ground.joined(&ground.with_sheets(targets.iter().flat_map(|&tile| around(tile))), rules)?;
    let drafts = in_order(outlines.par_iter().map(|tile| polygons::draft(tile).map_err(flaw_in(tile.coord))))?;
    let cuts = pinches::find(&assemble::flat_surface(&drafts), &drafts, targets, rules);
    let work = drafts.into_iter().zip(cuts).zip(outlines);
    let work: Vec<_> = work.filter(|(_, outline)| targets.binary_search(&outline.coord).is_ok()).collect();
    in_order(work.into_par_iter().map(|((draft, cuts), outline)| {
        let patch = polygons::cut(draft, &cuts).map_err(flaw_in(outline.coord))?;
        let Some(packed) = ground.surface.get(outline.coord) else { unreachable!("the outline came from it") };
        Ok(assemble::tile(&patch, &outline, packed))
    }))
}
