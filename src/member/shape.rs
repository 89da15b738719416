//! The shapes of obstacles and volumes.

use super::error::EditError;
use crate::geometry::{
    HEIGHT_UNITS, Metres, Point, Rect, Scale, Vector, WORLD_EXTENT, Xy, height_in_units, hull, part_inside,
};

/// A cylinder is approximated by the polygon with the fewest sides, up to 64, whose corners stand at most this far
/// outside it.
const CYLINDER_TOLERANCE: Metres = Metres(0.025);

/// An upright solid, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box, turned about the vertical.
    Box {
        /// The box's centre, halfway up.
        centre: Point,
        /// The box's full length along X, Y and Z before it is turned.
        size: [f32; 3],
        /// Degrees, anticlockwise.
        heading: f32,
    },
    /// An upright cylinder.
    Cylinder {
        /// The cylinder's centre, halfway up.
        centre: Point,
        /// Half the cylinder's width.
        radius: f32,
        /// The cylinder's full height.
        height: f32,
    },
}

impl Shape {
    /// The most metres along a box's side or across a cylinder. Height is bounded only by the world.
    pub const MAX_WIDTH: f32 = 500.0;

    /// The same shape at another centre. A box takes `heading` if it is given; a cylinder ignores it.
    #[must_use]
    pub fn moved_to(self, centre: Point, heading: Option<f32>) -> Self {
        match self {
            Self::Box { size, heading: own, .. } => Self::Box { centre, size, heading: heading.unwrap_or(own) },
            Self::Cylinder { radius, height, .. } => Self::Cylinder { centre, radius, height },
        }
    }

    fn centre_and_height(self) -> (Point, f32) {
        match self {
            Self::Box { centre, size: [_, _, height], .. } | Self::Cylinder { centre, height, .. } => (centre, height),
        }
    }

    pub(crate) fn check(self) -> Result<(), EditError> {
        let within = |what, value: f32, most: f32| {
            if value > 0.0 && value <= most { Ok(()) } else { Err(EditError::Size { what, value, most }) }
        };
        let (centre, height) = self.centre_and_height();
        check_place(centre)?;
        match self {
            Self::Box { heading, .. } if !heading.is_finite() => return Err(EditError::Heading(heading)),
            Self::Box { size: [x, y, _], .. } => {
                within("the size along X", x, Self::MAX_WIDTH).and(within("the size along Y", y, Self::MAX_WIDTH))?;
            }
            Self::Cylinder { radius, .. } => within("the radius", radius, Self::MAX_WIDTH / 2.0)?,
        }
        within("the height", height, 2.0 * WORLD_EXTENT)
    }

    /// The shape on the lattice, widened by `margin` lattice units on every side. The shape must have passed
    /// [`Shape::check`].
    pub(crate) fn prism(self, scale: Scale, margin: f64) -> Prism {
        let (centre, height) = self.centre_and_height();
        let direction = |degrees: f64| Vector::new(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians()));
        let mut corners = Vec::new();
        match self {
            Self::Box { size: [x, y, _], heading, .. } => {
                let (along, [x, y]) =
                    (direction(f64::from(heading % 360.0)), [x, y].map(|side| scale.units(side) / 2.0));
                // A wide margin is bevelled at the corners, like a regular octagon: 0.4143 is tan(22.5 degrees),
                // rounded up.
                let bevel = if margin > 8.0 { 0.4143 * margin } else { margin };
                for (x, y) in [(x + margin, y + bevel), (x + bevel, y + margin)] {
                    let signs = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
                    corners.extend(signs.map(|(east, north)| along * (east * x) + along.left() * (north * y)));
                }
            }
            Self::Cylinder { radius, .. } => {
                let radius = scale.units(radius) + margin;
                let outer = |sides: u32| radius / direction(180.0 / f64::from(sides)).x;
                let sides = (8..64).step_by(4).find(|&sides| scale.metres(outer(sides) - radius) <= CYLINDER_TOLERANCE);
                let sides = sides.unwrap_or(64);
                let (outer, angle) = (outer(sides), 360.0 / f64::from(sides));
                corners.extend((0..sides).map(|side| direction((f64::from(side) + 0.5) * angle) * outer));
            }
        }
        let outline = hull(corners.into_iter().map(|corner| (scale.plan(centre) + corner).round()).collect());
        let [middle, half] = [centre.z, height / 2.0].map(height_in_units);
        Prism { rect: Rect::around(outline.iter().copied()), outline, bottom: middle - half, top: middle + half }
    }
}

/// Refuses a point that is not finite, or lies beyond the world's extent.
pub(crate) fn check_place(point: Point) -> Result<(), EditError> {
    if point.is_within_extent() { Ok(()) } else { Err(EditError::Place(point)) }
}

/// A shape on the lattice: a convex outline, extruded from `bottom` to `top` in height units.
#[derive(Debug)]
pub(crate) struct Prism {
    /// Convex and anticlockwise. A volume under a lattice unit across may have fewer than three corners, and then
    /// contains nothing.
    pub outline: Vec<Xy>,
    /// The bounding rectangle of the outline.
    pub rect: Rect,
    pub bottom: f64,
    pub top: f64,
}

impl Prism {
    /// Heights within 5 cm count as equal, so that a gate whose top is flush with the floor above does not block that
    /// floor.
    pub const FLUSH: f64 = 0.05 * HEIGHT_UNITS;

    /// The range of floor heights to which a volume gives its area: floors inside the prism, and lower ones where a
    /// walker's head reaches it.
    pub fn marked_floors(&self, walker_height: f64) -> [f64; 2] {
        [self.bottom - walker_height, self.top + Self::FLUSH]
    }

    /// Whether a segment, given in plan and by the heights of its ends, passes through the prism. A segment along the
    /// base does, and a segment along the top does not.
    pub fn is_pierced_by(&self, plan: [Vector; 2], [from, to]: [f64; 2]) -> bool {
        part_inside(&self.outline, plan, 0.0).is_some_and(|within| {
            let [a, b] = within.map(|fraction| from + (to - from) * fraction + Self::FLUSH);
            a.max(b) >= self.bottom && a.min(b) < self.top
        })
    }
}
