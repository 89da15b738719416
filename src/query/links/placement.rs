//! Snaps the ends of links to a baked mesh, and finds where a walker stands to take them.

use std::sync::Arc;

use crate::geometry::{Rect, Vector, height_in_units};
use crate::member::EditError;
use crate::mesh::{Anchor, End, Flood, LinkDefinition, Location, Mesh, PlacedLink, PolygonGraph, TileId};
use crate::overlay::OverlayView;
use crate::query::profile::Profile;
use crate::query::spatial::{NearestRequest, NearestSearch, Scope, Snapper};
use crate::query::walker::Walker;

/// A link on one mesh.
pub(crate) fn place_link(mesh: &Mesh, definition: &LinkDefinition) -> Result<PlacedLink, EditError> {
    let (id, link, reach) = (definition.id, definition.link, LinkDefinition::REACH);
    let anchor = |end, which, point| anchor(mesh, definition, end).ok_or(EditError::NoGround { which, point, reach });
    let anchors @ [from, to] = [anchor(End::From, "start", link.from)?, anchor(End::To, "end", link.to)?];
    let rise = (to.z - from.z) * mesh.scale.height_unit();
    let cost = f64::from(link.cost) * Vector::new((to.place - from.place).real().length(), rise).length();
    Ok(PlacedLink { id, link, anchors, cost })
}

/// Where an end of a link snaps to on the baked mesh, for a walker with no radius. The result is cached until the
/// ground there changes.
fn anchor(mesh: &Mesh, definition: &LinkDefinition, end: End) -> Option<Anchor> {
    let stamp = mesh.surface.stamp_within(mesh.link_windows(definition)[end as usize]);
    definition.anchors[end as usize].get(stamp, || {
        let profile = Profile { radius: 0.0, reach: LinkDefinition::REACH, ..Profile::default() };
        let (view, flood) = (OverlayView::new(mesh, &mesh.link_index, profile.world), &mut Flood::default());
        let (walker, point) =
            (&mut Walker::new(&view, &profile, flood), [definition.link.from, definition.link.to][end as usize]);
        let location @ Location { polygon, place } = Snapper::default().snap(walker, point)?;
        Some(Anchor { polygon, place, z: walker.height(location) })
    })
}

/// Whether no obstacle lies across a link.
pub(crate) fn is_link_clear(view: &OverlayView<'_>, link: &PlacedLink) -> bool {
    !view.blocks(link.anchors.map(|anchor| (anchor.place, anchor.z)))
}

/// Calls `visit` with each link end at which the walker stands on one of its view's tiles, and with that location.
pub(crate) fn link_stands<'a>(
    walker: &mut Walker<'a, '_>,
    nearest: &mut NearestSearch,
    tile: TileId,
    mut visit: impl FnMut(&'a Arc<LinkDefinition>, End, Location),
) {
    let (view, takes_links) = (walker.view, walker.profile.links);
    for (definition, end) in
        view.links.ends_at(tile.baked().coord()).iter().filter(|(it, _)| takes_links && it.link.is_in(view.world))
    {
        let stand = anchor(view.mesh, definition, *end).and_then(|anchor| stand_at(walker, nearest, &anchor));
        if let Some(stand) = stand.filter(|stand| stand.polygon.tile == tile) {
            visit(definition, *end, stand);
        }
    }
}

/// The nearest place to a link's end that has room for the walker, unless a wall or an obstacle stands between.
pub(super) fn stand_at(walker: &mut Walker, nearest: &mut NearestSearch, end: &Anchor) -> Option<Location> {
    let (mesh, anchor) = (walker.mesh, Location { polygon: end.polygon, place: end.place });
    let is_baked = walker.view.tiles_meeting(Rect::around([end.place])).any(|tile| tile == end.polygon.tile);
    if is_baked && walker.fits(anchor) {
        return Some(anchor);
    }
    let (reach, weight) = (walker.stand_off(), mesh.scale.height_unit());
    let span = reach / weight + height_in_units(mesh.settings().step);
    let island = mesh.connectivity.island(end.polygon);
    let is_on_island = |walker: &Walker, polygon| walker.island(polygon) == island;
    let target = NearestRequest {
        place: end.place,
        z: end.z,
        weight,
        reach,
        z_range: [-span, span],
        scope: Scope::Where(&is_on_island),
    };
    let location = nearest.find(walker, &target)?.location;
    walker.flood.along(&mesh.surface, end.polygon, end.place.real(), location.place.real());
    let is_in_sight = walker.flood.reached(walker.view.baked(location.polygon));
    (is_in_sight && !walker.view.blocks([(end.place, end.z), (location.place, walker.height(location))]))
        .then_some(location)
}
