//! Finds the bottleneck of a walk: the narrowest place on its widest path.

use a3dnav::Point;
use anyhow::Result;

use super::probe::{Blockage, CENTIMETRE, PATH_SNAP_REACH, Probe};
use super::report::{Finding, Topic};
use crate::geometry::{distance_2d, lerp};

/// The walk must succeed with a radius of 0, and fail with `radius`.
///
/// Bisection finds the greatest radius that succeeds, and its path. A probe one centimetre wider can follow that path
/// only as far as the bottleneck.
pub fn explain(probe: &mut Probe, radius: f32, ends: [Point; 2]) -> Result<Finding> {
    let widest = probe.widest_radius(radius, |probe| probe.arrives(ends))?;
    let path = probe.path(ends)?;
    let limit = format!("lets through a radius of {widest:.2} m, and the walker's is {radius} m");
    probe.profile.radius = (widest + CENTIMETRE).min(radius);
    let with_text = |text: String| Finding::new(Topic::Width, text);
    let finding = match probe.first_blockage(&path)? {
        None => with_text(format!("The best way {limit}.")),
        Some(Blockage::Link([from, to])) => {
            with_text(format!("The best way takes the link from {from} to {to}. The room at its ends {limit}."))
                .pin(from, "link")
        }
        Some(Blockage::Ground(place)) => match passage_walls(probe, place, widest)? {
            Some(passage_walls @ [a, b]) => {
                let width = distance_2d(a, b) + 2.0 * probe.overlay.mesh().settings().margin;
                let middle = lerp(passage_walls, 0.5);
                with_text(format!("The narrowest place on the best way is {width:.2} m wide, at {middle}. It {limit}."))
                    .pin(middle, format!("{width:.2} m wide"))
            }
            None => with_text(format!("The narrowest place on the best way is at {place}. It {limit}."))
                .pin(place, "narrowest"),
        },
    };
    Ok(Finding { blocked_path: path.points, ..finding })
}

/// The closest points of the two walls of a passage that just lets `radius` through.
///
/// `None` if one side is an avoided area, which a walker's body may overhang and which therefore is not a wall.
fn passage_walls(probe: &mut Probe, place: Point, radius: f32) -> Result<Option<[Point; 2]>> {
    let settings = probe.overlay.mesh().settings();
    let clearance = (radius - settings.margin).max(0.0);
    // A path needs a little more than its walker's width, and the radius has been rounded down.
    let most = 2.05 * (clearance + CENTIMETRE) + settings.cell / 4.0;
    probe.profile.reach = PATH_SNAP_REACH + most;
    let mut query = probe.query()?;
    let mut wall_near = |point| anyhow::Ok(query.nearest_wall(point, most)?.map(|wall| wall.point));
    let Some(mut near) = wall_near(place)?.filter(|&wall| distance_2d(wall, place) > 0.0) else { return Ok(None) };
    // Each round searches from beyond the middle of the passage, so it finds the opposite wall. The pair of points
    // converges on the shortest line across.
    let (mut far, mut towards) = (near, place);
    for _ in 0..4 {
        let beyond = lerp([near, towards], 0.7 * most / distance_2d(near, towards).max(f32::EPSILON));
        let Some(found) = wall_near(Point { z: place.z, ..beyond })? else { return Ok(None) };
        (far, towards, near) = (near, near, found);
    }
    Ok(((2.0 * clearance).max(CENTIMETRE)..=most).contains(&distance_2d(near, far)).then_some([near, far]))
}
