//! Ways that are not walked on the mesh: ladders, jumps, doors into interiors.

use std::sync::Arc;

use super::memo::Recent;
use super::shape::check_place;
use super::{ALL_WORLDS, EditError, Id};
use crate::geometry::{Rect, Vector, Xy};
use crate::mesh::PolygonId;
use crate::query::ground_of_link;
use crate::{Mesh, Point, Profile};

/// A way between two places on the ground, however far apart. Start from [`Link::new`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// Where it starts. It is snapped to the ground, like the points of a query.
    pub from: Point,
    /// Where it ends.
    pub to: Point,
    /// Whether it leads only from `from` to `to`. Default false.
    pub one_way: bool,
    /// What each metre of the straight line between its ends costs; finite and above 0. Default 1.
    pub cost: f32,
    /// The virtual world that it belongs to. Default [`ALL_WORLDS`].
    pub world: i32,
}

impl Link {
    /// A link both ways, in every world, that costs its length.
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, one_way: false, cost: 1.0, world: ALL_WORLDS }
    }

    pub(crate) fn is_in(&self, world: i32) -> bool {
        self.world == world || self.world == ALL_WORLDS
    }
}

/// An end of a link on the baked mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LinkEnd {
    pub polygon: PolygonId,
    pub place: Xy,
    pub z: f64,
}

/// A link on one mesh.
#[derive(Debug)]
pub(crate) struct PlacedLink {
    pub id: Id,
    /// As it was given.
    pub link: Link,
    pub ends: [LinkEnd; 2],
    /// What taking it costs, in lattice units.
    pub toll: f64,
}

impl PlacedLink {
    /// A walker stands no farther from a link's end than this many times its radius, and a few units.
    pub const STAND_OFF: [f64; 2] = [3.0, 8.0];
}

/// A link on whatever mesh. It is snapped anew when the ground changes, and is never taken while an end has none.
#[derive(Debug)]
pub(crate) struct Span {
    pub id: Id,
    pub link: Link,
    placed: Recent<Result<Arc<PlacedLink>, EditError>, 1>,
}

impl Span {
    pub fn new(id: Id, link: Link) -> Result<Arc<Self>, EditError> {
        if !(link.cost > 0.0 && link.cost.is_finite()) {
            return Err(EditError::Cost(link.cost));
        }
        check_place(link.from).and(check_place(link.to))?;
        Ok(Arc::new(Self { id, link, placed: Recent::default() }))
    }

    pub fn on(&self, mesh: &Mesh) -> Result<Arc<PlacedLink>, EditError> {
        let [first, last] = self.rects(mesh).map(|rect| mesh.surface.stamp_within(rect));
        self.placed.get(first ^ last.rotate_left(1), || {
            let (id, link, reach) = (self.id, self.link, Profile::default().reach);
            let place =
                |which, point| ground_of_link(mesh, point, reach).ok_or(EditError::NoGround { which, point, reach });
            let ends @ [from, to] = [place("start", link.from)?, place("end", link.to)?];
            let rise = (to.z - from.z) * mesh.scale.height_unit();
            let toll = f64::from(link.cost) * Vector::new((to.place - from.place).real().length(), rise).length();
            Ok(Arc::new(PlacedLink { id, link, ends, toll }))
        })
    }

    /// Where a walker of any width may stand to take it, at each end.
    pub fn rects(&self, mesh: &Mesh) -> [Rect; 2] {
        let ([times, more], widest) = (PlacedLink::STAND_OFF, f64::from(mesh.widest_pinch) / 2.0);
        let farthest = mesh.scale.units(Profile::default().reach) + times * widest + 2.0 * more;
        [self.link.from, self.link.to].map(|end| Rect::about(mesh.scale.plan(end), farthest))
    }
}
