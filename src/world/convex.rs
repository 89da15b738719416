//! Decides which closed surfaces of a model are convex solids, inside which no floor is baked.
//!
//! The signed volume gives a surface's orientation. Convexity is tested plane by plane against a k-d tree of the
//! corners, with a tolerance for the game's rounding.

use super::bounds::Bounds;
use super::face::{Face, ROUNDING, position_key};
use super::part::Part;
use super::point_tree::PointTree;
use super::shells::closed_shells;
use crate::geometry::{Point, Vector3};

/// Cubic metres. A closed surface that encloses less is a flat, two-sided one, or too small to stand in.
const MIN_VOLUME: f64 = 1e-6;
const LEAF_SIZE: usize = 16;

/// Splits faces into closed convex solids that face outwards, and groups of the other faces. Faces with no area are
/// dropped.
pub(super) fn split_into_parts(faces: &[Face]) -> Vec<Part> {
    let (mut convex, mut rooms) = (Vec::new(), Vec::new());
    for members in closed_shells(faces) {
        let mut shell: Vec<_> = members.iter().map(|&index| faces[index as usize]).filter(Face::has_area).collect();
        shell.sort_unstable_by_key(Face::key);
        let volume = volume(&shell);
        if volume < -MIN_VOLUME {
            rooms.push(Part::group(shell).bounds);
        } else if volume > MIN_VOLUME && is_convex(&shell) {
            convex.push((Part::solid(shell), members));
        }
    }

    let centres = PointTree::new(rooms.iter().map(|&room| centre(room)).zip(0..), LEAF_SIZE);
    let mut is_in_no_solid: Vec<_> = faces.iter().map(Face::has_area).collect();
    let mut parts = Vec::new();
    for (solid, members) in convex {
        if !encloses_a_room(&solid, &rooms, &centres) {
            members.iter().for_each(|&index| is_in_no_solid[index as usize] = false);
            parts.push(solid);
        }
    }
    parts.sort_by_key(|solid| solid.faces[0].key());
    parts.extend(Part::split_into_groups(
        faces,
        (0..faces.len() as u32).filter(|&index| is_in_no_solid[index as usize]),
    ));
    parts
}

fn centre([min, max]: [Point; 2]) -> Point {
    ((Vector3::from(min) + Vector3::from(max)) * 0.5).to_point()
}

/// The signed volume of a closed surface, as a sum of tetrahedra. It is positive when the faces look outwards.
fn volume(shell: &[Face]) -> f64 {
    let Some(first) = shell.first() else { return 0.0 };
    let apex = first.vectors()[0];
    let cone = |corners: [Vector3; 3]| Vector3::normal_of(corners).dot(corners[0] - apex);
    shell.iter().map(|face| cone(face.vectors())).sum::<f64>() / 6.0
}

/// Whether a convex surface is only the outer skin of a building: it contains a sealed room, whose floor must be baked.
fn encloses_a_room(solid: &Part, rooms: &[[Point; 2]], centres: &PointTree) -> bool {
    let [min, max] = solid.bounds.map(<[f32; 3]>::from);
    let overlaps = |[low, high]: &Bounds| (0..3).all(|axis| low[axis] <= max[axis] && high[axis] >= min[axis]);
    centres.any(overlaps, |centre, room| {
        let [low, high] = rooms[room as usize].map(<[f32; 3]>::from);
        (0..3).all(|axis| low[axis] >= min[axis] && high[axis] <= max[axis])
            && solid.faces.iter().all(|face| Plane::of(face).height(centre.into()) <= 0.0)
    })
}

/// Whether no corner stands in front of any face by more than rounding explains. Slivers cannot be tested, so they must
/// make up less than half of the area.
fn is_convex(shell: &[Face]) -> bool {
    let mut corners: Vec<_> = shell.iter().flat_map(|face| face.corners).collect();
    corners.sort_unstable_by_key(|&corner| position_key(corner));
    corners.dedup();
    let corners = PointTree::new(corners.into_iter().zip(0..), LEAF_SIZE);

    let (mut tested_area, mut sliver_area) = (0.0, 0.0);
    for plane in shell.iter().map(Plane::of) {
        if plane.is_sliver() {
            sliver_area += plane.double_area;
            continue;
        }
        tested_area += plane.double_area;
        let normal = <[f64; 3]>::from(plane.normal);
        let may_protrude = |bounds: &Bounds| {
            let foremost = [0, 1, 2].map(|axis| f64::from(bounds[usize::from(normal[axis] > 0.0)][axis]));
            plane.height(foremost.into()) > 2.0 * ROUNDING
        };
        if corners.any(may_protrude, |corner, _| plane.is_surely_below(corner.into())) {
            return false;
        }
    }
    tested_area > sliver_area
}

/// The plane of a face, with a unit normal.
struct Plane {
    corners: [Vector3; 3],
    normal: Vector3,
    double_area: f64,
}

impl Plane {
    fn of(face: &Face) -> Self {
        let corners = face.vectors();
        let normal = Vector3::normal_of(corners);
        Self { corners, normal: normal.unit(), double_area: normal.length() }
    }

    /// The signed distance of a point in front of the plane.
    fn height(&self, point: Vector3) -> f64 {
        self.normal.dot(point - self.corners[0])
    }

    /// Whether the face is so narrow that rounding could have flipped its normal.
    fn is_sliver(&self) -> bool {
        let side = |index: usize| (self.corners[index] - self.corners[(index + 1) % 3]).length();
        (0..3).any(|index| self.double_area < 2.0 * ROUNDING * side(index))
    }

    /// Whether a point is in front of the plane by more than rounding explains.
    ///
    /// An error in each corner moves the plane, at the point, by that error times the point's barycentric weight for
    /// the corner.
    fn is_surely_below(&self, point: Vector3) -> bool {
        let height = self.height(point);
        let weight = |index: usize| {
            let opposite = Vector3::normal_of([point, self.corners[(index + 1) % 3], self.corners[(index + 2) % 3]]);
            opposite.dot(self.normal).abs() / self.double_area
        };
        height > 2.0 * ROUNDING && height > ROUNDING * (1.0 + weight(0) + weight(1) + weight(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::area::Area;
    use crate::world::pose::Pose;
    use crate::world::shapes::{box_faces, sphere_faces};

    type Triangles = Vec<[Point; 3]>;

    fn block(min: [f32; 3], max: [f32; 3]) -> Triangles {
        box_faces([min.into(), max.into()]).collect()
    }

    fn cube(at: [i32; 3]) -> Triangles {
        block(at.map(|value| 3.0 * value as f32), at.map(|value| 3.0 * value as f32 + 3.0))
    }

    fn reversed(triangles: &Triangles) -> Triangles {
        triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
    }

    fn turned_and_rounded(triangles: &Triangles) -> Triangles {
        let pose = Pose::with_quaternion(Point::new(5.0, 6.0, 7.0), [0.1, 0.2, 0.3, 0.9]);
        let place = |corner| Point::from(pose.apply(corner).map(|value| ((value * 128.0).round() / 128.0) as f32));
        triangles.iter().map(|triangle| triangle.map(place)).collect()
    }

    fn parts(triangles: &Triangles) -> Vec<Part> {
        let face = |&corners| Face { corners, area: Area::DEFAULT, walkable: true, climbable: true };
        split_into_parts(&triangles.iter().map(face).collect::<Vec<_>>())
    }

    /// The count of solids. Asserts that shuffling the input gives the same solids, and that rounding gives as many.
    fn solids(triangles: &Triangles) -> usize {
        let solid = |triangles| parts(triangles).into_iter().filter(|part| part.solid).collect::<Vec<_>>();
        let mut shuffled: Vec<_> = (0_u32..).zip(triangles.clone()).collect();
        shuffled.sort_by_key(|(index, _)| index.wrapping_mul(0x9E37_79B9));
        let shuffled = shuffled.into_iter().map(|(_, triangle)| triangle).collect();
        let (found, rounded) = (solid(triangles), turned_and_rounded(triangles));
        assert!(found == solid(&shuffled), "the order of the triangles matters");
        assert_eq!(found.len(), solid(&rounded).len(), "rounding matters");
        found.len()
    }

    /// A closed tube round the Z axis with this cross-section, given as distance from the axis and height.
    fn lathe(section: &[[f32; 2]], steps: usize) -> Triangles {
        let corner = |step: usize, index: usize| {
            let [distance, z] = section[index % section.len()];
            let (sin, cos) = libm::sincosf((step % steps) as f32 / steps as f32 * std::f32::consts::TAU);
            Point::new(distance * cos, distance * sin, z)
        };
        let quads = (0..steps).flat_map(|step| (0..section.len()).map(move |index| (step, index)));
        let halves = |(s, i)| [[(s, i), (s + 1, i), (s + 1, i + 1)], [(s, i), (s + 1, i + 1), (s, i + 1)]];
        quads.flat_map(halves).map(|triangle| triangle.map(|(step, index)| corner(step, index))).collect()
    }

    #[test]
    fn a_box_a_cylinder_and_a_fine_sphere_are_solids() {
        assert_eq!(solids(&cube([0, 0, 0])), 1);
        assert_eq!(solids(&lathe(&[[0.0, 0.0], [2.0, 0.0], [2.0, 9.0], [0.0, 9.0]], 64)), 1);
        assert_eq!(solids(&sphere_faces(Point::default(), 40.0).collect()), 1);
    }

    #[test]
    fn a_room_an_open_box_and_a_two_sided_surface_are_not() {
        let cube = cube([0, 0, 0]);
        assert_eq!(solids(&reversed(&cube)), 0);
        assert_eq!(solids(&cube[1..].to_vec()), 0);
        assert_eq!(solids(&[cube[..2].to_vec(), reversed(&cube[..2].to_vec())].concat()), 0);
    }

    #[test]
    fn a_torus_and_a_shallow_dish_are_not() {
        assert_eq!(solids(&lathe(&[[4.0, 0.0], [6.0, 0.0], [6.0, 2.0], [4.0, 2.0]], 200)), 0);
        assert_eq!(solids(&lathe(&[[0.0, 0.0], [9.0, 0.0], [9.0, 2.0], [0.0, 1.9]], 16)), 0);
    }

    #[test]
    fn an_l_shape_is_not() {
        let cubes = [cube([0, 0, 0]), cube([1, 0, 0]), cube([0, 0, 1])].concat();
        let inner = |face: &[Point; 3]| {
            face.iter().all(|c| c.x == 3.0 && c.z <= 3.0) || face.iter().all(|c| c.z == 3.0 && c.x <= 3.0)
        };
        let skin: Triangles = cubes.into_iter().filter(|face| !inner(face)).collect();
        assert_eq!((skin.len(), solids(&skin)), (28, 0));
    }

    #[test]
    fn a_skin_round_a_sealed_room_is_not() {
        let skin = block([0.0; 3], [9.0; 3]);
        assert_eq!(solids(&[skin.clone(), reversed(&block([1.0; 3], [8.0; 3]))].concat()), 0);
        assert_eq!(solids(&[skin.clone(), reversed(&skin)].concat()), 0);
        assert_eq!(solids(&[skin, reversed(&block([-1.0; 3], [10.0; 3]))].concat()), 1, "a crate in a room");
    }

    #[test]
    fn boxes_that_share_edges_or_whole_faces_are_each_a_solid() {
        assert_eq!(solids(&[cube([0, 0, 0]), cube([1, 1, 0]), cube([1, 0, 1])].concat()), 3);
        assert_eq!(solids(&(0..27).flat_map(|index| cube([index % 3, index / 3 % 3, index / 9])).collect()), 27);
    }

    #[test]
    fn heaps_of_cubes_are_all_solids_whichever_way_their_sides_are_cut() {
        for seed in 0..40_u64 {
            let draw = |index: i32| xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed);
            let heap: Vec<_> = (0..64)
                .filter(|&index| draw(index) % 3 > 0)
                .map(|index| {
                    let at = [index % 4, index / 4 % 4, index / 16];
                    // Mirroring a cube within its own place changes the diagonals of four sides.
                    let mirror = |corner: Point| Point { x: 6.0 * at[0] as f32 + 3.0 - corner.x, ..corner };
                    let mirrored = reversed(&cube(at).iter().map(|face| face.map(mirror)).collect());
                    if draw(index) & 256 == 0 { cube(at) } else { mirrored }
                })
                .collect();
            assert_eq!(solids(&heap.concat()), heap.len(), "seed {seed}");
        }
    }

    #[test]
    fn stairs_of_boxes_side_by_side_are_each_a_solid() {
        let step =
            |index| block([index as f32 / 4.0, 0.0, 0.0], [(index + 1) as f32 / 4.0, 2.0, 0.2 + index as f32 * 0.2]);
        assert_eq!(solids(&(0..10).flat_map(step).collect()), 10);
    }

    #[test]
    fn stairs_of_boxes_that_overlap_along_one_edge_are_each_a_solid() {
        let step = |index| block([index as f32 * 0.3, 0.0, 0.0], [6.0, 2.0, 0.2 + index as f32 * 0.2]);
        assert_eq!(solids(&(0..10).flat_map(step).collect()), 10);
    }

    #[test]
    fn a_box_welded_to_the_ground_is_a_solid() {
        let ground = (0..9).flat_map(|index| cube([index % 3, index / 3, -1])[10..].to_vec());
        assert_eq!(solids(&ground.chain(cube([1, 1, 0])).collect()), 1);
    }

    #[test]
    fn repeated_faces_and_faces_with_no_area_do_not_open_a_solid() {
        let cube = cube([0, 0, 0]);
        let [a, b, _] = cube[0];
        let empty = vec![[a, a, b], [a, b, centre([a, b])]];
        assert_eq!(solids(&[cube.clone(), cube[..5].to_vec(), empty].concat()), 1);
        assert_eq!(solids(&[cube.clone(), cube].concat()), 1);
    }

    #[test]
    fn a_face_with_no_area_closes_a_t_junction() {
        let mut cube = cube([0, 0, 0]);
        let [a, b, c] = cube.remove(0);
        let middle = centre([a, b]);
        cube.extend([[a, middle, c], [middle, b, c], [a, b, middle]]);
        assert_eq!(solids(&cube), 1);
    }

    #[test]
    fn faces_of_no_solid_are_all_kept_in_small_compact_groups() {
        let ground: Triangles =
            (0..10_000).flat_map(|index| cube([index % 100, index / 100, 0])[10..].to_vec()).collect();
        let parts = parts(&ground);
        assert_eq!(parts.iter().map(|part| part.faces.len()).sum::<usize>(), ground.len());
        for part in parts {
            assert!(!part.solid && part.faces.len() <= 64 && part.bounds[0].distance(part.bounds[1]) < 40.0);
        }
    }

    #[test]
    fn a_few_faces_far_apart_do_not_share_a_part() {
        let floors = [-6000, -5, 300, 6000].map(|at| cube([at, at, 0])[10..].to_vec()).concat();
        let sizes: Vec<_> = parts(&floors).iter().map(|part| part.bounds[0].distance(part.bounds[1])).collect();
        assert!(sizes.len() == 4 && sizes.iter().all(|&size| size < 5.0), "{sizes:?}");
    }
}
