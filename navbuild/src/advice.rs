//! Suggests why an input gave no ground or the wrong ground, from the directions in which its faces point.

use a3dnav::{Point, Settings, World};
use navbuild::input::{Input, Up, normal};

/// The bounds of a world, and the area of its faces in square metres, projected along each direction.
struct FaceStatistics {
    min: Point,
    max: Point,
    up: f64,
    down: f64,
    /// The area facing north minus that facing south. Closed shapes cancel out, so this is large only for an open
    /// surface, such as ground that lies on its side.
    north: f64,
}

impl FaceStatistics {
    fn of(world: &World) -> Option<Self> {
        let first = world.triangles().next()?.0[0];
        let mut faces = Self { min: first, max: first, up: 0.0, down: 0.0, north: 0.0 };
        for (corners, _) in world.triangles() {
            let [_, north, up] = normal(corners).map(|twice| twice / 2.0);
            faces.north += north;
            *if up > 0.0 { &mut faces.up } else { &mut faces.down } += up.abs();
            for Point { x, y, z } in corners {
                faces.min = Point::new(faces.min.x.min(x), faces.min.y.min(y), faces.min.z.min(z));
                faces.max = Point::new(faces.max.x.max(x), faces.max.y.max(y), faces.max.z.max(z));
            }
        }
        Some(faces)
    }

    fn orientation(&self, assumed: Up) -> Option<String> {
        let (towards_other, other) = match assumed {
            Up::Y => (-self.north, "z"),
            Up::Z => (self.north, "y"),
        };
        if towards_other > 2.0 * self.up.max(self.down) {
            Some(format!("most of its ground faces the file's {other} axis, so try --up {other}"))
        } else if self.down > 4.0 * self.up {
            Some("most of its faces look down: reverse their winding, to anticlockwise seen from above".to_owned())
        } else {
            None
        }
    }
}

/// Returns a hint if the input seems to lie on its side or be inside out, so that walls or ceilings get baked as
/// ground.
pub fn wrong_orientation(input: &Input) -> Option<String> {
    let assumed = input.assumed_up?;
    FaceStatistics::of(&input.world)?.orientation(assumed)
}

pub fn why_no_ground(input: &Input, settings: &Settings) -> String {
    if input.detour.is_some() {
        let within = if settings.bounds.is_some() { " within --area" } else { "" };
        return format!("it has no polygon{within} that is switched on and runs anticlockwise seen from above");
    }
    let Some(faces) = FaceStatistics::of(&input.world) else { return "it places no faces".to_owned() };
    let FaceStatistics { min, max, up, .. } = faces;
    let smallest = (f64::from(settings.region) * f64::from(settings.cell)).powi(2);
    if let Some([west, south, east, north]) = settings.bounds
        && (east < min.x || west > max.x || north < min.y || south > max.y)
    {
        return format!("--area lies outside its geometry, which reaches from {min} to {max}");
    }
    if let Some(hint) = input.assumed_up.and_then(|assumed| faces.orientation(assumed)) {
        return hint;
    }
    if up < smallest {
        return format!(
            "its faces that look up cover {up:.2} square metres, and islands under {smallest:.2} are left out; \
             check that its scale is metres, or lower --region"
        );
    }
    let check = if input.assumed_up.is_some() { "; check its up axis (--up), winding and scale" } else { "" };
    format!(
        "from {min} to {max} no dry stretch of {smallest:.2} square metres (--region) slopes at most {} degrees \
         (--slope) under {} m of headroom (--height){check}",
        settings.slope, settings.height
    )
}
