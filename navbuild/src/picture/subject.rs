//! What a picture is to show.

use a3dnav::{AgentReport, Body, Link, Mesh, Point, Shape};
use a3dnav_diagnosis::Scene;
use anyhow::{Error, Result, anyhow};

use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Scheme {
    /// From blue for the lowest ground to pale orange for the highest
    Height,
    /// Road, pavement, grass and so on
    Area,
    /// Ground that is joined has one colour
    Island,
}

pub struct Subject<'a> {
    pub mesh: &'a Mesh,
    /// The rectangle to show: west, south, east and north. `None` shows all the ground.
    pub area: Option<[f32; 4]>,
    pub heights: Option<[f32; 2]>,
    /// Ground above this height is shown only where there is none below it.
    pub ceiling: f32,
    pub scheme: Scheme,
    /// If set, the ground that a walker of this radius cannot use is marked.
    pub radius: Option<f32>,
    /// Pixels along the longer side of the ground.
    pub size: Option<u32>,
    pub path: Vec<Point>,
    /// A path that the walker cannot take.
    pub blocked_path: Vec<Point>,
    /// Places with their labels.
    pub pins: Vec<(Point, String)>,
    pub links: Vec<Link>,
    pub obstacles: Vec<Shape>,
    /// Each with its radius.
    pub agents: Vec<(AgentReport, f32)>,
    pub bodies: Vec<Body>,
}

impl<'a> Subject<'a> {
    /// A subject that shows the whole mesh with its links.
    pub fn new(mesh: &'a Mesh) -> Self {
        let (area, heights, radius, size, path, blocked_path, pins, obstacles, agents, bodies) = Default::default();
        let (ceiling, scheme, links) = (f32::INFINITY, Scheme::Height, mesh.links().map(|(_, link)| link).collect());
        Self {
            mesh,
            area,
            heights,
            ceiling,
            scheme,
            radius,
            size,
            path,
            blocked_path,
            pins,
            links,
            obstacles,
            agents,
            bodies,
        }
    }

    /// A subject that shows one virtual world of a scene, with its obstacles and links.
    pub fn of_world(scene: &'a Scene, world: i32) -> Self {
        let (links, obstacles) = (scene.active_links(world).collect(), scene.obstacles(world).map(|it| it.1).collect());
        Self { links, obstacles, ..Self::new(scene.overlay.mesh_of(world)) }
    }

    pub fn show_walk(&mut self, [from, to]: [Point; 2], path: &[Point]) {
        self.path = path.to_vec();
        self.pins = vec![(from, "start".to_owned()), (to, "goal".to_owned())];
    }

    pub(super) fn shows_height(&self, height: f32) -> bool {
        self.heights.is_none_or(|[low, high]| (low..=high).contains(&height))
    }

    /// The key of the depth test: where two floors overlap, the one with the greater rank is visible.
    pub(super) fn rank(&self, height: f32) -> (bool, f32) {
        if height <= self.ceiling { (true, height) } else { (false, -height) }
    }

    /// The polygons that overlap the chosen rectangle and heights. Fails if there are none.
    pub(super) fn polygons(&self) -> Result<Vec<BoundedPolygon<'a>>> {
        let is_shown = |bounded: &BoundedPolygon<'_>| {
            self.area.is_none_or(|area| bounded.overlaps(area))
                && self.heights.is_none_or(|[low, high]| bounded.min[2] <= high && bounded.max[2] >= low)
        };
        let polygons: Vec<_> = BoundedPolygon::all(self.mesh).filter(is_shown).collect();
        if polygons.is_empty() { Err(self.no_ground_error()) } else { Ok(polygons) }
    }

    pub(super) fn no_ground_error(&self) -> Error {
        let join = |[a, b]: [[f32; 3]; 2], [c, d]: [[f32; 3]; 2]| {
            [[0, 1, 2].map(|axis| a[axis].min(c[axis])), [0, 1, 2].map(|axis| b[axis].max(d[axis]))]
        };
        match BoundedPolygon::all(self.mesh)
            .map(|bounded| [bounded.min, bounded.max])
            .reduce(join)
            .map(|ends| ends.map(Point::from))
        {
            Some([min, max]) => anyhow!(
                "there is no ground to draw there, or none as large as a pixel; the mesh reaches from {min} to {max}"
            ),
            None => anyhow!("the mesh has no polygons to draw"),
        }
    }
}
