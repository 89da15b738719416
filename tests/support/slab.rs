//! The one shape that the oracles understand.

use a3dnav::{Area, Model, Pose};
use glam::{DVec2, DVec3};

use super::oracle::plane::{distance_between, is_inside};
use super::{Site, at, direction, to_point};

/// An upright solid on a turned rectangle. Its bottom is level, and its top may rise along its own X.
#[derive(Clone, Copy, Debug)]
pub struct Slab {
    pub centre: DVec2,
    pub size: DVec2,
    pub heading: f64,
    pub bottom: f64,
    /// The height of the top at its own west and east ends.
    pub top: [f64; 2],
    /// Rise over run of the ramp that this is, or of the stairs that it is a step of.
    pub incline: f64,
    pub area: Area,
}

impl Slab {
    pub fn new(centre: DVec2, size: impl Into<DVec2>, heading: f64, [bottom, top]: [f64; 2]) -> Self {
        Self { centre, size: size.into(), heading, bottom, top: [top; 2], incline: 0.0, area: Area::DEFAULT }
    }

    /// The box with these opposite corners.
    pub fn between(low: DVec3, high: DVec3) -> Self {
        Self::new(low.midpoint(high).truncate(), (high - low).truncate().abs(), 0.0, [low.z, high.z])
    }

    /// A solid ramp that climbs eastwards from the corner `foot` to the opposite corner `head`.
    pub fn ramp(foot: DVec3, head: DVec3) -> Self {
        let incline = (head.z - foot.z).abs() / (head.x - foot.x);
        Self { top: [foot.z, head.z], bottom: foot.z.min(head.z) - 0.25, incline, ..Self::between(foot, head) }
    }

    /// Solid stairs in the place of that ramp.
    pub fn stairs(foot: DVec3, head: DVec3, steps: u32) -> impl Iterator<Item = Self> {
        let ramp = Self::ramp(foot, head);
        (0..steps).map(move |step| {
            let [front, back] = [step, step + 1].map(|edge| foot.lerp(head, f64::from(edge) / f64::from(steps)));
            let tread = Self::between(at(front.x, foot.y, ramp.bottom), at(back.x, head.y, back.z));
            Self { incline: ramp.incline, area: Area::STAIRS, ..tread }
        })
    }

    pub fn moved_to(self, site: Site) -> Self {
        Self {
            centre: site.to_world(self.centre.extend(0.0)).truncate(),
            heading: self.heading + site.heading,
            bottom: self.bottom + site.origin.z,
            top: self.top.map(|top| top + site.origin.z),
            ..self
        }
    }

    /// Anticlockwise, from its own south-west.
    pub fn corners(&self) -> [DVec2; 4] {
        let east = direction(self.heading);
        CORNERS.map(|corner| self.centre + east.rotate(corner * self.size))
    }

    pub fn edges(&self) -> [[DVec2; 2]; 4] {
        let corners = self.corners();
        [0, 1, 2, 3].map(|index| [corners[index], corners[(index + 1) % 4]])
    }

    /// In plan; 0 when the segment touches it or lies inside.
    pub fn distance_to(&self, segment: [DVec2; 2]) -> f64 {
        if is_inside(segment[0], &self.corners()) {
            return 0.0;
        }
        self.edges().into_iter().map(|edge| distance_between(edge, segment)).fold(f64::INFINITY, f64::min)
    }

    /// In plan; 0 when they overlap.
    pub fn gap_to(&self, other: &Self) -> f64 {
        let around = other.distance_to([self.centre; 2]);
        other.edges().into_iter().map(|edge| self.distance_to(edge)).fold(around, f64::min)
    }

    /// Its twelve faces about its own centre, facing outwards.
    pub fn faces(&self) -> Vec<[DVec3; 3]> {
        let low = CORNERS.map(|corner| (corner * self.size).extend(self.bottom));
        let high = CORNERS.map(|corner| (corner * self.size).extend(self.top[usize::from(corner.x > 0.0)]));
        let sides = [(0, 1), (1, 2), (2, 3), (3, 0)].map(|(a, b)| [low[a], low[b], high[b], high[a]]);
        let quads = sides.into_iter().chain([high, [low[3], low[2], low[1], low[0]]]);
        quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
    }

    pub fn to_model(self) -> (Model, Pose) {
        let mut model = Model::new();
        if self.top[0] == self.top[1] {
            let half = self.size / 2.0;
            model.add_box(to_point((-half).extend(self.bottom)), to_point(half.extend(self.top[0])), self.area);
        } else {
            self.faces().into_iter().for_each(|face| model.add_triangle(face.map(to_point), self.area));
        }
        (model, Pose::with_heading(to_point(self.centre.extend(0.0)), self.heading as f32))
    }
}

const CORNERS: [DVec2; 4] =
    [DVec2::new(-0.5, -0.5), DVec2::new(0.5, -0.5), DVec2::new(0.5, 0.5), DVec2::new(-0.5, 0.5)];
