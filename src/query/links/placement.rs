//! Snaps the ends of links to a baked mesh, and lists the links of a view that have ground at both ends.

use std::sync::Arc;

use crate::geometry::{Point, Vector, Xy};
use crate::member::EditError;
use crate::mesh::{
    Anchor, CLUSTER_SIDE, Component, End, Flood, IslandLink, LinkDefinition, Mesh, PlacedLink, TileCoord, TileId,
};
use crate::overlay::OverlayView;
use crate::query::profile::Profile;
use crate::query::spatial::Snapper;
use crate::query::walker::{Location, Walker};

/// Snaps both ends of a link to a mesh. The result is cached until the ground at an end changes.
pub(crate) fn place_link(mesh: &Mesh, definition: &LinkDefinition) -> Result<Arc<PlacedLink>, EditError> {
    let [first, last] = mesh.link_windows(definition).map(|window| mesh.surface.stamp_within(window));
    definition.placed.get(first ^ last.rotate_left(1), || {
        let (id, link, reach) = (definition.id, definition.link, LinkDefinition::REACH);
        let anchor = |which, point| anchor_at(mesh, point).ok_or(EditError::NoGround { which, point, reach });
        let anchors @ [from, to] = [anchor("start", link.from)?, anchor("end", link.to)?];
        let rise = (to.z - from.z) * mesh.scale.height_unit();
        let cost = f64::from(link.cost) * Vector::new((to.place - from.place).real().length(), rise).length();
        Ok(Arc::new(PlacedLink { id, link, anchors, cost }))
    })
}

/// Where a point snaps to on the baked mesh, for a walker with no radius.
fn anchor_at(mesh: &Mesh, point: Point) -> Option<Anchor> {
    let profile = Profile { radius: 0.0, reach: LinkDefinition::REACH, ..Profile::default() };
    let (view, flood) = (OverlayView::new(mesh, None, &mesh.link_index, profile.world), &mut Flood::default());
    let walker = &mut Walker::new(&view, &profile, flood);
    let location @ Location { polygon, place } = Snapper::default().snap(walker, point)?;
    Some(Anchor { polygon, place, z: walker.height(location) })
}

/// The ends of the links of a view's world that a walker may take from one of the view's tiles.
pub(crate) fn links_at<'a>(
    view: &'a OverlayView<'_>,
    tile: TileId,
) -> impl Iterator<Item = (Arc<PlacedLink>, End)> + 'a {
    let ends = view.links.ends_at(tile.baked().coord()).iter();
    ends.filter(|(definition, _)| definition.link.is_in(view.world))
        .filter_map(|(definition, end)| Some((place_link(view.mesh, definition).ok()?, *end)))
}

/// The ends of the links of a view's world that are anchored in a cluster.
pub(crate) fn links_in<'a>(
    view: &'a OverlayView<'_>,
    cluster: Xy,
) -> impl Iterator<Item = (Arc<PlacedLink>, End)> + 'a {
    let (row, column) = (cluster.y * CLUSTER_SIDE, cluster.x * CLUSTER_SIDE);
    let rows = (row..row + CLUSTER_SIDE).map(move |row| TileCoord { row, column });
    let ends = rows.flat_map(move |first| view.links.ends_along(first, column + CLUSTER_SIDE));
    ends.filter(|(_, (definition, _))| definition.link.is_in(view.world)).filter_map(|(coord, (definition, end))| {
        let link = place_link(view.mesh, definition).ok()?;
        (link[*end].polygon.tile == coord.id()).then_some((link, *end))
    })
}

/// The ends of the links of every world that are anchored on an island.
pub(crate) fn links_on<'a>(view: &'a OverlayView<'_>, island: Component) -> &'a [IslandLink] {
    let mesh = view.mesh;
    let all = view.island_links.get_or_init(|| {
        view.links.by_island(mesh.surface.stamp(), &mesh.connectivity, |definition| place_link(mesh, definition).ok())
    });
    let from = &all[all.partition_point(|end| end.island < island)..];
    &from[..from.partition_point(|end| end.island == island)]
}
