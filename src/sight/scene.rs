//! All that stops sight in each virtual world, and the query itself.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::instance::{Group, Instance};
use super::line::Line;
use crate::geometry::{Point, Rect, TILE, Vector3};
use crate::member::{ALL_WORLDS, EditError, Id, check_place};
use crate::overlay::Overlay;

/// Metres at each end of a line in which nothing stops it, so that a point on a surface can see and be seen.
const END_MARGIN: f64 = 0.01;

/// The collision of a scenery and of the objects added to it. A clone shares the groups.
#[derive(Clone)]
pub struct Sight {
    pub scenery: Arc<Group>,
    /// By virtual world, which may be [`ALL_WORLDS`].
    pub objects: BTreeMap<i32, Arc<Group>>,
}

impl Sight {
    pub fn new(scenery: Group) -> Self {
        Self { scenery: Arc::new(scenery), objects: BTreeMap::new() }
    }

    /// Where the line between two points is first stopped, by collision or by an obstacle of the world. `None` if the
    /// first point sees the second. Where `model_of` gives the model that an obstacle encloses, that model is tested
    /// in the obstacle's place.
    ///
    /// # Errors
    /// A point that is not finite, or lies beyond the world's extent.
    pub fn first_hit<'a>(
        &self,
        [from, to]: [Point; 2],
        world: i32,
        overlay: &Overlay,
        model_of: impl Fn(Id) -> Option<&'a Instance>,
    ) -> Result<Option<Point>, EditError> {
        check_place(from).and(check_place(to))?;
        let span = Vector3::from(to) - from.into();
        let line = Line { start: from.into(), span, first: END_MARGIN / span.length() };
        let last = 1.0 - line.first;
        if last <= line.first {
            return Ok(None);
        }
        let worlds = [Some(ALL_WORLDS), (world != ALL_WORLDS).then_some(world)];
        let objects = worlds.iter().flatten().filter_map(|world| self.objects.get(world));
        let mut nearest = objects.chain([&self.scenery]).fold(last, |nearest, group| group.nearest_hit(&line, nearest));

        let shapes = overlay.shape_index();
        if shapes.has_obstacles(world) {
            let [from, to] = [from, line.at(nearest).to_point()].map(|end| overlay.mesh().scale.plan(end));
            // The line is taken a tile at a time, because the rectangle round a long one holds too many tiles.
            let steps = ((to - from).length() / f64::from(TILE)) as u32 + 1;
            let place = |step: u32| (from + (to - from) * (f64::from(step) / f64::from(steps))).round();
            let windows = (0..steps).map(|step| Rect::around([place(step), place(step + 1)]).widened(2));
            for obstacle in windows.flat_map(|window| shapes.obstacles_near(window, world)) {
                nearest = match model_of(obstacle.id) {
                    Some(model) => model.nearest_hit(&line, nearest),
                    None => nearest.min(line.hit_obstacle(obstacle.shape)),
                };
            }
        }
        Ok((nearest < last).then(|| line.at(nearest).to_point()))
    }
}
