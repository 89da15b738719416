//! Which ground a walker can reach from one point, by the library's test of reachability.

use a3dnav::{Area, AreaCosts, Overlay, Point, PolygonView, Profile, Scratch};
use anyhow::Result;
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use a3dnav_diagnosis::geometry::{Solid, distance_2d, edges, lerp};
use a3dnav_diagnosis::{Scene, Walk};

/// Beside an obstacle, a polygon is cut into pieces of at most this many metres, which are judged one by one.
const PIECE: f32 = 0.5;

pub struct Reach {
    overlay: Overlay,
    profile: Profile,
    /// The same overlay and walker with no obstacles and no avoided areas, if there are any to lift.
    unhindered: Option<(Overlay, Profile)>,
    scratch: Scratch,
    /// `None` if the point is off the mesh.
    start: Option<Point>,
    obstacles: Vec<Solid>,
    /// Whether the unhindered walker reaches each territory that has been asked about.
    territories: FxHashMap<u64, bool>,
}

impl Reach {
    /// Only the start and the profile of the walk count.
    pub fn new(scene: Scene, Walk { from, mut profile, .. }: Walk) -> Result<Self> {
        let mut scratch = Scratch::new();
        let start = scene.overlay.query(&profile, &mut scratch)?.nearest(from)?;
        // Just enough to get out of a right-angled corner, so that ground is not judged by the room next door.
        profile.reach = 1.5 * profile.radius + 0.05;
        let (ids, obstacles): (Vec<_>, Vec<_>) =
            scene.obstacles(profile.world).map(|(id, shape)| (id, Solid::of(shape))).unzip();
        let (mut open_overlay, mut open_profile) = (scene.overlay.clone(), profile.clone());
        ids.iter().try_for_each(|&id| open_overlay.remove(id))?;
        open_profile.areas = AreaCosts::default();
        let avoids = (0..).map_while(Area::from_number).any(|area| profile.areas.is_avoided(area));
        let unhindered = (avoids || !ids.is_empty()).then_some((open_overlay, open_profile));
        Ok(Self {
            overlay: scene.overlay,
            profile,
            unhindered,
            scratch,
            start,
            obstacles,
            territories: FxHashMap::default(),
        })
    }

    /// Cuts a polygon into convex pieces, each with whether the walker can reach it.
    pub fn pieces(&mut self, polygon: PolygonView<'_>, corners: &[Point]) -> Result<Vec<(Vec<Point>, bool)>> {
        let (mut pieces, mut stack) = (Vec::new(), vec![corners.to_vec()]);
        while let Some(piece) = stack.pop() {
            let bounds @ Bounds { min, max } = Bounds::around(piece.iter().copied());
            let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
            if max[axis] - min[axis] > PIECE && self.is_at_obstacle(polygon, bounds) {
                stack.extend(halves(polygon, &piece, axis, min[axis].midpoint(max[axis])));
            } else {
                let is_reached = self.reaches(polygon, &piece)?;
                pieces.push((piece, is_reached));
            }
        }
        Ok(pieces)
    }

    /// Whether the outline of an obstacle, widened by the radius, may pass through a part of a polygon.
    fn is_at_obstacle(&self, polygon: PolygonView<'_>, part: Bounds) -> bool {
        let (middle, [low, high]) = (part.centre(), polygon.heights());
        let (slack, headroom) = (distance_2d(middle, part.max.into()), self.overlay.mesh().settings().height);
        self.obstacles.iter().any(|solid| {
            solid.spans([low, high + headroom])
                && (-slack..=slack + self.profile.radius).contains(&solid.gap_to(middle))
        })
    }

    fn reaches(&mut self, polygon: PolygonView<'_>, piece: &[Point]) -> Result<bool> {
        let Some(start) = self.start.filter(|_| !self.profile.areas.is_avoided(polygon.area())) else {
            return Ok(false);
        };
        let territory = polygon.territory(self.profile.radius);
        let known = self.territories.get(&territory).copied();
        if let Some(answer) = known.filter(|&is_open| !is_open || self.unhindered.is_none()) {
            return Ok(answer);
        }
        let mean = |of: fn(&Point) -> f32| piece.iter().map(of).sum::<f32>() / piece.len() as f32;
        let (x, y) = (mean(|corner| corner.x), mean(|corner| corner.y));
        let middle = Point::new(x, y, polygon.height_at(x, y));
        let mut query = self.overlay.query(&self.profile, &mut self.scratch)?;
        let Some(standing) = query.nearest(middle)? else { return Ok(false) };
        let answer = query.reachable(start, standing)?;
        // A point that snapping has moved may lie in another territory.
        if known.is_none() && standing.distance(middle) < 0.01 {
            let is_open = match &self.unhindered {
                Some((overlay, profile)) if !answer => {
                    overlay.query(profile, &mut self.scratch)?.reachable(start, standing)?
                }
                _ => answer,
            };
            self.territories.insert(territory, is_open);
        }
        Ok(answer)
    }
}

/// The two sides of a convex piece of a polygon, cut where X or Y is `at`.
fn halves(polygon: PolygonView<'_>, piece: &[Point], axis: usize, at: f32) -> [Vec<Point>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for edge in edges(piece) {
        let [from, to] = edge.map(|corner| <[f32; 3]>::from(corner)[axis] - at);
        halves[usize::from(from > 0.0)].push(edge[0]);
        if (from > 0.0) != (to > 0.0) {
            let Point { x, y, .. } = lerp(edge, from / (from - to));
            halves.iter_mut().for_each(|half| half.push(Point::new(x, y, polygon.height_at(x, y))));
        }
    }
    halves
}
