//! The obstacles, volumes and links that the page draws but cannot change: those of the mesh and of a saved state.

use std::collections::BTreeMap;

use a3dnav::{Link, PlainMember, Shape};
use a3dnav_diagnosis::Scene;
use a3dnav_diagnosis::geometry::Solid;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Members {
    links: Vec<ShownLink>,
    shapes: Vec<ShownShape>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ShownLink {
    kind: &'static str,
    from: [f32; 3],
    to: [f32; 3],
    one_way: bool,
    world: i32,
    /// For a door, the game's interior at `to`.
    interior: Option<i32>,
}

#[derive(Serialize)]
struct ShownShape {
    name: String,
    centre: [f32; 3],
    height: f32,
    #[serde(flatten)]
    outline: Outline,
    world: i32,
    /// The number of a volume's area. `None` for an obstacle.
    area: Option<u8>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Outline {
    Box { size_x: f32, size_y: f32, heading: f32 },
    Cylinder { radius: f32 },
}

impl Members {
    /// Those that are switched off are left out.
    pub fn of(scene: &Scene) -> Self {
        let objects = scene.mapping.objects.iter();
        let movers: BTreeMap<_, _> = objects.filter_map(|object| Some((object.obstacle?, object.name))).collect();
        let mut members = Self::default();
        for (id, member, _) in scene.overlay.members().into_iter().filter(|&(.., is_enabled)| is_enabled) {
            match member {
                PlainMember::Link(link) => members.links.push(link.into()),
                PlainMember::Obstacle(shape, world) => {
                    let name = movers.get(&id).map_or_else(|| format!("obstacle {id}"), ToString::to_string);
                    members.shapes.push(ShownShape::new(name, shape, world, None));
                }
                PlainMember::Volume(shape, area, world) => {
                    members.shapes.push(ShownShape::new(format!("volume {id}"), shape, world, Some(area.number())));
                }
            }
        }
        members
    }
}

impl From<Link> for ShownLink {
    fn from(link: Link) -> Self {
        let (Link { from, to, one_way, world, door, .. }, kind) = (link, link.kind().name());
        Self { kind, from: from.into(), to: to.into(), one_way, world, interior: door.map(|door| door.interiors[1]) }
    }
}

impl ShownShape {
    fn new(name: String, shape: Shape, world: i32, area: Option<u8>) -> Self {
        let outline = match shape {
            Shape::Box { size: [size_x, size_y, _], heading, .. } => Outline::Box { size_x, size_y, heading },
            Shape::Cylinder { radius, .. } => Outline::Cylinder { radius },
            _ => unreachable!("an overlay has only boxes and cylinders"),
        };
        let Solid { centre, height, .. } = Solid::of(shape);
        Self { name, centre: centre.into(), height, outline, world, area }
    }
}
