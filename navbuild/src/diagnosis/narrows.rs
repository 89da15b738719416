//! The place that is too narrow for a walker.

use a3dnav::Point;
use anyhow::Result;

use super::walker::{CENTIMETRE, Frontier, NUDGE, Walker};
use super::{Finding, Topic};
use crate::patch::{across, between};

/// For a walker that arrives with no width, and not with `radius`.
///
/// The widest walker that arrives shows the best way. One a centimetre wider can follow that up to its narrowest place.
pub fn explain(walker: &mut Walker, radius: f32, ends: [Point; 2]) -> Result<Finding> {
    let widest = walker.shrink(radius, |walker| walker.arrives(ends))?;
    let way = walker.way(ends)?;
    let limit = format!("lets through a radius of {widest:.2} m, and the walker's is {radius} m");
    walker.profile.radius = (widest + CENTIMETRE).min(radius);
    let told = |text: String| Finding::new(Topic::Width, text);
    let finding = match walker.frontier(&way)? {
        None => told(format!("The best way {limit}.")),
        Some(Frontier::Link([from, to])) => {
            told(format!("The best way takes the link from {from} to {to}. The room at its ends {limit}."))
                .pin(from, "link")
        }
        Some(Frontier::Ground(place)) => match jambs(walker, place, widest)? {
            Some(jambs @ [a, b]) => {
                let width = across(a, b) + 2.0 * walker.overlay.mesh().settings().margin;
                let middle = between(jambs, 0.5);
                told(format!("The narrowest place on the best way is {width:.2} m wide, at {middle}. It {limit}."))
                    .pin(middle, format!("{width:.2} m wide"))
            }
            None => {
                told(format!("The narrowest place on the best way is at {place}. It {limit}.")).pin(place, "narrowest")
            }
        },
    };
    Ok(Finding { way: way.points, ..finding })
}

/// The nearest points of the walls on both sides of a passage that just lets `radius` through.
///
/// There are none where one side is an avoided area, which the walker's body may overhang.
fn jambs(walker: &mut Walker, place: Point, radius: f32) -> Result<Option<[Point; 2]>> {
    let settings = walker.overlay.mesh().settings();
    let berth = (radius - settings.margin).max(0.0);
    // A path needs a little more than its walker's width, and the radius has been rounded down.
    let most = 2.05 * (berth + CENTIMETRE) + settings.cell / 4.0;
    walker.profile.reach = NUDGE + most;
    let mut query = walker.query()?;
    let mut wall_near = |point| anyhow::Ok(query.nearest_wall(point, most)?.map(|wall| wall.point));
    let Some(mut near) = wall_near(place)?.filter(|&wall| across(wall, place) > 0.0) else { return Ok(None) };
    // Each round looks from beyond the middle, so it finds the other side and comes nearer to the shortest line across.
    let (mut far, mut towards) = (near, place);
    for _ in 0..4 {
        let beyond = between([near, towards], 0.7 * most / across(near, towards).max(f32::EPSILON));
        let Some(found) = wall_near(Point { z: place.z, ..beyond })? else { return Ok(None) };
        (far, towards, near) = (near, near, found);
    }
    Ok(((2.0 * berth).max(CENTIMETRE)..=most).contains(&across(near, far)).then_some([near, far]))
}
