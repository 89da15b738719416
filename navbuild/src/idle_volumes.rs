//! Finds the baked volumes that touch no ground, which is most often a mistake in their height.

use a3dnav::{Mesh, Point, PolygonView, Shape};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use a3dnav_diagnosis::geometry::{bounds_2d, edges, lerp};

const CYLINDER_SIDES: u16 = 32;
/// Heights are sampled at this many steps from the middle of a piece of ground to each of its corners.
const STEPS: u8 = 8;
/// Metres by which the mesh may lie above a volume that ends flush with the ground.
const FLUSH: f32 = 0.1;

/// The space in which a volume marks floors.
struct Prism {
    /// Anticlockwise.
    outline: Vec<Point>,
    heights: [f32; 2],
}

/// Returns the indices of the volumes that touch no ground. Those that reach beyond the bake's `--area` are not judged.
pub fn find(mesh: &Mesh, volumes: impl Iterator<Item = Shape>) -> Vec<usize> {
    let settings = mesh.settings();
    let prisms: Vec<_> = volumes.map(|shape| Prism::of(shape, settings.height)).collect();
    let (mut is_idle, mut rectangles) = (Vec::new(), Vec::new());
    for (index, prism) in prisms.iter().enumerate() {
        let [west, south, east, north] = bounds_2d(prism.outline.iter().map(|corner| [corner.x, corner.y]));
        is_idle
            .push(settings.bounds.is_none_or(|it| it[0] <= west && it[1] <= south && east <= it[2] && north <= it[3]));
        rectangles.push(GeomWithData::new(Rectangle::from_corners([west, south], [east, north]), index));
    }
    let tree = RTree::bulk_load(rectangles);
    for polygon in mesh.polygons().take_while(|_| !prisms.is_empty()) {
        let [west, south, east, north] = bounds_2d(polygon.corners().map(|corner| [corner.x, corner.y]));
        for near in tree.locate_in_envelope_intersecting(AABB::from_corners([west, south], [east, north])) {
            is_idle[near.data] = is_idle[near.data] && !prisms[near.data].touches(polygon);
        }
    }
    (0..prisms.len()).filter(|&index| is_idle[index]).collect()
}

impl Prism {
    fn of(shape: Shape, walker_height: f32) -> Self {
        let turned = |centre: Point, [x, y]: [f32; 2], degrees: f32| {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            Point::new(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos, centre.z)
        };
        let (outline, height): (Vec<_>, _) = match shape {
            Shape::Box { centre, size: [x, y, z], heading } => {
                let corners = [[x, y], [-x, y], [-x, -y], [x, -y]];
                (corners.map(|corner| turned(centre, corner.map(|side| side / 2.0), heading)).into(), z)
            }
            Shape::Cylinder { centre, radius, height } => {
                let corner = |side| turned(centre, [radius, 0.0], 360.0 * f32::from(side) / f32::from(CYLINDER_SIDES));
                ((0..CYLINDER_SIDES).map(corner).collect(), height)
            }
            _ => unreachable!("a list of volumes has only boxes and cylinders"),
        };
        let middle = outline[0].z;
        // A volume also marks the lower floors from which a walker's head reaches it.
        Self { outline, heights: [middle - height / 2.0 - walker_height, middle + height / 2.0 + FLUSH] }
    }

    fn touches(&self, polygon: PolygonView<'_>) -> bool {
        let meets = |[low, high]: [f32; 2]| low <= self.heights[1] && self.heights[0] <= high;
        if !meets(polygon.heights()) {
            return false;
        }
        let piece = edges(&self.outline).fold(polygon.corners().collect(), |piece: Vec<_>, edge| left_of(edge, &piece));
        let Some(&first) = piece.first() else { return false };
        let middle = lerp([first, piece[piece.len() / 2]], 0.5);
        let places = piece.iter().flat_map(|&corner| {
            (0..=STEPS).map(move |step| lerp([middle, corner], f32::from(step) / f32::from(STEPS)))
        });
        let heights = places.map(|place| polygon.height_at(place.x, place.y));
        meets(heights.fold([f32::MAX, f32::MIN], |[low, high], z| [low.min(z), high.max(z)]))
    }
}

/// The part of a convex polygon that lies left of a line in plan: one step of Sutherland and Hodgman's clipping.
fn left_of([from, to]: [Point; 2], polygon: &[Point]) -> Vec<Point> {
    let side = |point: Point| (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    let kept = edges(polygon).flat_map(|edge @ [start, _]| {
        let [a, b] = edge.map(side);
        [(a >= 0.0).then_some(start), ((a >= 0.0) != (b >= 0.0)).then(|| lerp(edge, a / (a - b)))]
    });
    kept.flatten().collect()
}
