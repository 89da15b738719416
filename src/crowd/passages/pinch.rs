//! Names a pinch, which tiles and carving may have cut into several edges.

use std::ops::ControlFlow;

use crate::crowd::passage::Bottleneck;
use crate::geometry::{Capsule, Xy};
use crate::mesh::{EdgeFilter, PlacedEdge, PolygonGraph};
use crate::query::Walker;

/// The name and the ends of the pinch that an edge is, or is a piece of. `filter` stops at that pinch.
pub(super) fn whole_pinch(walker: &mut Walker, edge: PlacedEdge, filter: EdgeFilter) -> (Bottleneck, [Xy; 2]) {
    let (width, along) = (edge.edge.width(), (edge.to - edge.from).real());
    let mut pieces = vec![edge];
    if along.length() < f64::from(width) - 4.0 {
        let reach = along.unit() * f64::from(width);
        // Rounding bends a pinch by a unit or two where it is cut, which a short piece magnifies.
        let line = Capsule::new(edge.from.real() - reach, edge.to.real() + reach, f64::from(width) / 4.0);
        let mut others = Vec::new();
        let _: ControlFlow<()> = walker.flood.run(walker.view, edge.polygon, &line, filter, |other| {
            others.extend((other.edge.width() == width).then_some(*other));
            ControlFlow::Continue(())
        });
        let continues = |piece: &PlacedEdge, other: &PlacedEdge| {
            let goes_on = (other.to - other.from).real().unit().dot(along.unit()) > 0.9;
            goes_on && (other.from == piece.to || other.to == piece.from)
        };
        while let Some(index) = others.iter().position(|other| pieces.iter().any(|piece| continues(piece, other))) {
            pieces.push(others.swap_remove(index));
        }
    }
    let first = pieces.iter().min_by_key(|piece| piece.from.min(piece.to)).unwrap_or(&edge);
    let last = pieces.iter().map(|piece| piece.from.max(piece.to)).max().unwrap_or(edge.to);
    let sides = [Some(first.polygon), walker.view.across(first)].into_iter().flatten();
    let polygon = sides.map(|side| walker.view.baked(side)).min().unwrap_or(first.polygon);
    (Bottleneck::Pinch(first.from.min(first.to), width, polygon), [first.from.min(first.to), last])
}
