//! What a picture is to show.

use a3dnav::{Link, Mesh, Point, Shape};
use anyhow::{Error, Result, anyhow};

use super::Scheme;
use crate::patch::Patch;

pub struct Subject<'a> {
    pub mesh: &'a Mesh,
    /// West, south, east and north.
    pub area: Option<[f32; 4]>,
    pub heights: Option<[f32; 2]>,
    /// Ground above this height is shown only where there is none below it.
    pub ceiling: f32,
    pub scheme: Scheme,
    /// That of a walker, whose unusable ground is marked.
    pub radius: Option<f32>,
    /// Pixels along the longer side of the ground.
    pub size: Option<u32>,
    pub path: Vec<Point>,
    /// A path that the walker cannot take.
    pub wanted_path: Vec<Point>,
    /// Places with their labels.
    pub pins: Vec<(Point, String)>,
    pub links: Vec<Link>,
    pub obstacles: Vec<Shape>,
}

impl<'a> Subject<'a> {
    /// The whole mesh with its links.
    pub fn new(mesh: &'a Mesh) -> Self {
        let (area, heights, radius, size, path, wanted_path, pins, obstacles) = Default::default();
        let (ceiling, scheme, links) = (f32::INFINITY, Scheme::Height, mesh.links().map(|(_, link)| link).collect());
        Self { mesh, area, heights, ceiling, scheme, radius, size, path, wanted_path, pins, links, obstacles }
    }

    pub fn show_walk(&mut self, [from, to]: [Point; 2], path: &[Point]) {
        self.path = path.to_vec();
        self.pins = vec![(from, "start".to_owned()), (to, "goal".to_owned())];
    }

    pub(super) fn shows_height(&self, height: f32) -> bool {
        self.heights.is_none_or(|[low, high]| (low..=high).contains(&height))
    }

    /// Of two floors at one place, that with the greater rank is seen.
    pub(super) fn rank(&self, height: f32) -> (bool, f32) {
        if height <= self.ceiling { (true, height) } else { (false, -height) }
    }

    /// Those that reach into the rectangle and the heights. There is at least one.
    pub(super) fn patches(&self) -> Result<Vec<Patch<'a>>> {
        let is_shown = |patch: &Patch<'_>| {
            self.area.is_none_or(|area| patch.meets(area))
                && self.heights.is_none_or(|[low, high]| patch.min[2] <= high && patch.max[2] >= low)
        };
        let patches: Vec<_> = Patch::all(self.mesh).filter(is_shown).collect();
        if patches.is_empty() { Err(self.nothing_to_see()) } else { Ok(patches) }
    }

    pub(super) fn nothing_to_see(&self) -> Error {
        let join = |[a, b]: [[f32; 3]; 2], [c, d]: [[f32; 3]; 2]| {
            [[0, 1, 2].map(|axis| a[axis].min(c[axis])), [0, 1, 2].map(|axis| b[axis].max(d[axis]))]
        };
        match Patch::all(self.mesh).map(|patch| [patch.min, patch.max]).reduce(join).map(|ends| ends.map(Point::from)) {
            Some([min, max]) => anyhow!(
                "there is no ground to draw there, or none as large as a pixel; the mesh reaches from {min} to {max}"
            ),
            None => anyhow!("the mesh has no polygons to draw"),
        }
    }
}
