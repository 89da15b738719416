//! Places the entrances on one side of a sector.
//!
//! An opening is a run of portals that one walker can get between, on ground of one cost, on both sides of the border.
//! So a strip of cheap ground has an entrance of its own, and no way is lost by leaving the other portals out. Every
//! rule here is symmetric, so the sectors on the two sides place and number their entrances alike.

use crate::geometry::{Rect, TILE, Xy};
use crate::mesh::{MAX_FAN, PlacedEdge, PolygonGraph, Side, TileId, Turn};
use crate::query::walker::Walker;

/// The most lattice units of an opening that one entrance stands for.
const SPACING: i32 = TILE;
/// The same for a walker with costs, whose path smoothing cannot pull as far from its entrances.
const SPACING_WITH_COSTS: i32 = TILE / 2;

/// The entrances among the `portals` by which a walker can leave a sector on one side, in their order. Each is a place
/// and the portal that holds it.
pub(super) fn place_entrances(walker: &mut Walker, side: Side, portals: &[PlacedEdge]) -> Vec<(Xy, PlacedEdge)> {
    let position = |portal: &PlacedEdge| portals.binary_search_by_key(&key(portal), key).ok();
    let successors: Vec<Option<usize>> =
        portals.iter().map(|portal| position(&continuation(walker, portal)?)).collect();
    let mut is_first = vec![true; portals.len()];
    successors.iter().flatten().for_each(|&successor| is_first[successor] = false);

    let spacing = if walker.has_costs() { SPACING_WITH_COSTS } else { SPACING };
    let mut entrances = Vec::new();
    for first in (0..portals.len()).filter(|&index| is_first[index]) {
        let opening = || std::iter::successors(Some(first), |&index| successors[index]).map(|index| portals[index]);
        let Rect { min, max } = Rect::around(opening().flat_map(|portal| [portal.from, portal.to]));
        let Xy { x, y } = max - min;
        let count = (x + y + spacing - 1) / spacing;
        for number in 0..count {
            let place = min + Xy::new(x * (2 * number + 1) / (2 * count), y * (2 * number + 1) / (2 * count));
            let holds = |portal: &PlacedEdge| (portal.from.min(portal.to)..portal.from.max(portal.to)).contains(&place);
            entrances.extend(opening().find(holds).map(|portal| (place, portal)));
        }
    }
    // Floors that lie over each other are told apart by the baked polygons, which both sides know.
    entrances.sort_unstable_by_key(|&(place, portal)| {
        let [own, other] = [walker.view.baked(portal.polygon).index, portal.edge.neighbour.into()];
        (place, if side < side.opposite() { [own, other] } else { [other, own] })
    });
    entrances
}

/// The order in which [`place_entrances`] needs its portals.
fn key(portal: &PlacedEdge) -> (TileId, u32, u8) {
    (portal.polygon.tile.baked(), portal.polygon.index, portal.number)
}

/// The portal that carries on the same opening from the end of this one.
fn continuation(walker: &mut Walker, portal: &PlacedEdge) -> Option<PlacedEdge> {
    let next = next_along_border(walker, portal)?;
    let twin = walker.view.twin(&next)?;
    let back = next_along_border(walker, &twin)?;
    (Some(back) == walker.view.twin(portal)).then_some(next)
}

/// The edge of the same tile border that starts where a portal ends, if the walker gets there round that vertex with no
/// change of cost.
fn next_along_border(walker: &mut Walker, portal: &PlacedEdge) -> Option<PlacedEdge> {
    let (mut polygon, cost) = (portal.polygon, walker.cost(portal.polygon));
    for _ in 0..MAX_FAN {
        let exit = walker.view.exit_round(polygon, portal.to, Turn::Clockwise)?;
        let beyond = walker.search_through(&exit)?;
        if exit.edge.leaves_tile() {
            return (exit.edge.side() == portal.edge.side()).then_some(exit);
        }
        polygon = Some(beyond).filter(|&beyond| walker.cost(beyond) == cost)?;
    }
    None
}
