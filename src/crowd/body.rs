//! Bodies: the players, actors and vehicles that agents avoid, and that never give way.

use super::clock::{TICK, Ticks};
use super::error::{CrowdError, check_place, check_value};
use super::position::Position;
use crate::geometry::{Point, Vector, WORLD_EXTENT};
use crate::member::Shape;

/// A round body with a larger radius is treated as a vehicle.
const LARGEST_PERSON: f64 = 0.6;
/// A body that is slower, in metres a second, keeps the direction in which it last moved.
const TURNING_SPEED: f64 = 0.5;
/// A body that is slower stands still. A parked vehicle's reported velocity is rarely exactly zero.
const STILL_SPEED: f64 = 0.1;
/// A standing body may shift by this many metres and still count as standing.
const STILL_DRIFT: f64 = 0.1;
/// How far above and below an agent's feet a body's Z may be. That Z is the ground, or up to a vehicle's centre.
const HEIGHTS: [f64; 2] = [-1.5, 1.95];

/// A body's shape, seen from above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A disc with this radius, of at most 50 metres.
    Disc(f32),
    /// A box with this width and length, each of at most 100 metres. At a heading of 0 its length runs north.
    Box([f32; 2]),
}

/// Something that agents avoid. No path query sees it. Start from [`Body::new`] and change fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The body's centre in plan, at any height from the ground to 1.9 m above it.
    pub position: Point,
    /// The body's shape.
    pub outline: Outline,
    /// Degrees anticlockwise from north. Default 0.
    pub heading: f32,
    /// Metres a second east and north, each at most 1,000 either way. The body moves on at this velocity until it is set
    /// again. Default 0.
    pub velocity: [f32; 2],
    /// The body's virtual world. Default 0.
    pub world: i32,
}

impl Body {
    /// A body that stands still in world 0.
    pub fn new(position: Point, outline: Outline) -> Self {
        Self { position, outline, heading: 0.0, velocity: [0.0; 2], world: 0 }
    }

    /// Checks the body's numbers.
    ///
    /// # Errors
    /// The position or a number is out of range.
    pub fn check(&self) -> Result<(), CrowdError> {
        check_place(self.position)?;
        check_value("the heading", self.heading, -1e6..=1e6)?;
        self.velocity.into_iter().try_for_each(|part| check_value("the velocity", part, -1000.0..=1000.0))?;
        match self.outline {
            Outline::Disc(radius) => check_value("the radius", radius, 0.0..=50.0),
            Outline::Box(size) => size.into_iter().try_for_each(|side| check_value("the size", side, 0.01..=100.0)),
        }
    }
}

/// A body as the crowd moves it on. Its shape is a box that is widened by a radius; one of the two is zero.
#[derive(Clone, Debug)]
pub(super) struct MovingBody {
    given: Body,
    pub position: Position,
    pub velocity: Vector,
    /// The unit vector along the body's length.
    axis: Vector,
    /// Half the box's width and length.
    half: Vector,
    radius: f64,
    /// The unit vector in which the body last moved.
    pub course: Vector,
    /// Since when the body has stood, and where.
    rest: Option<(Ticks, Body)>,
}

impl MovingBody {
    /// `before` is the same body as it was until now.
    pub fn new(given: Body, before: Option<&Self>, now: Ticks) -> Self {
        let angle = f64::from(given.heading).to_radians();
        let axis = Vector::new(-libm::sin(angle), libm::cos(angle));
        let (half, radius) = match given.outline {
            Outline::Disc(radius) => (Vector::default(), radius.into()),
            Outline::Box([width, length]) => (Vector::new(width.into(), length.into()) * 0.5, 0.0),
        };
        let velocity = Vector::new(given.velocity[0].into(), given.velocity[1].into());
        let course =
            if velocity.length() > TURNING_SPEED { velocity.unit() } else { before.map_or(axis, |it| it.course) };
        let has_stayed = |(_, parked): &(Ticks, Body)| {
            f64::from(parked.position.distance(given.position)) < STILL_DRIFT
                && (parked.outline, parked.world) == (given.outline, given.world)
                && ((parked.heading - given.heading + 2.0).rem_euclid(360.0)) < 4.0
        };
        let rest = (velocity.length() < STILL_SPEED)
            .then(|| before.and_then(|it| it.rest).filter(has_stayed).unwrap_or((now, given)));
        Self { given, position: given.position.into(), velocity, axis, half, radius, course, rest }
    }

    /// The body as it would be given now.
    pub fn body(&self) -> Body {
        Body { position: self.position.point(), ..self.given }
    }

    pub fn world(&self) -> i32 {
        self.given.world
    }

    /// Moves the body on by one tick. It stops at the edge of the world.
    pub fn advance(&mut self) {
        let next = self.position.shifted(self.velocity * TICK);
        if next.plan.x.abs().max(next.plan.y.abs()) <= WORLD_EXTENT.into() {
            self.position = next;
        }
    }

    /// Whether agents dodge the body from afar and plan round it when it is parked. Others are treated like agents.
    pub fn is_vehicle(&self) -> bool {
        self.radius > LARGEST_PERSON || self.half != Vector::default()
    }

    /// The radius of the smallest disc that holds the body.
    pub fn outer_radius(&self) -> f64 {
        self.half.length() + self.radius
    }

    /// The body's centre at the height of an agent's feet that is in the middle of those that the body meets.
    pub fn footing(&self) -> Position {
        Position { z: self.position.z - (HEIGHTS[0] + HEIGHTS[1]) / 2.0, ..self.position }
    }

    pub fn meets_floor_of(&self, feet: Position) -> bool {
        (HEIGHTS[0]..HEIGHTS[1]).contains(&(self.position.z - feet.z))
    }

    /// The signed distance from the body's outline to a place, and the unit vector that leads away from the body.
    pub fn distance_to(&self, place: Vector) -> (f64, Vector) {
        let (offset, right) = (place - self.position.plan, self.axis.left() * -1.0);
        let [across, along] = [right, self.axis].map(|axis| axis * offset.dot(axis).signum());
        let beyond = Vector::new(offset.dot(across), offset.dot(along)) - self.half;
        if beyond.x > 0.0 || beyond.y > 0.0 {
            let away = across * beyond.x.max(0.0) + along * beyond.y.max(0.0);
            (away.length() - self.radius, away.unit())
        } else if beyond.x > beyond.y {
            (beyond.x - self.radius, across)
        } else {
            (beyond.y - self.radius, along)
        }
    }

    /// The ends of the centre line of a capsule that holds the body, and that capsule's radius.
    pub fn capsule(&self) -> ([Vector; 2], f64) {
        let Vector { x: across, y: along } = self.half;
        let (axis, long, short) =
            if along >= across { (self.axis, along, across) } else { (self.axis.left(), across, along) };
        // The corners lie sqrt(1 + 0.4²) times the half width from the ends.
        let reach = axis * (long - 0.4 * short);
        ([self.position.plan - reach, self.position.plan + reach], 1.08 * short + self.radius)
    }

    /// Since when the body has stood still, and an obstacle of its shape there.
    pub fn rest(&self) -> Option<(Ticks, Shape)> {
        let (since, Body { position, outline, heading, .. }) = self.rest?;
        let (centre, height) = (Point { z: position.z + 0.35, ..position }, 1.0);
        Some(match outline {
            Outline::Disc(radius) => (since, Shape::Cylinder { centre, radius, height }),
            Outline::Box([width, length]) => (since, Shape::Box { centre, size: [width, length, height], heading }),
        })
    }
}
