//! The changes that would join two sets of islands, the cheapest first: a setting of the bake, which mends every such
//! place at once, then a move that the walker could take, and then a link, which mends one.

use a3dnav::{Link, Point, Profile, Settings};
use anyhow::Result;

use super::moves;
use super::restrictions::Restrictions;
use super::risers::Riser;
use crate::bounded_polygon::BoundedPolygon;
use crate::scene::Scene;

/// Metres added to a riser's height for the step that climbs it, since the mesh's heights are not exact.
const STEP_ALLOWANCE: f32 = 0.02;

/// What is known of the divide between the start's islands and the goal's.
pub struct Divide<'a> {
    /// The polygons on the start's side, and those on the goal's.
    pub ground: &'a [Vec<BoundedPolygon<'a>>; 2],
    /// Where the sides come nearest.
    pub nearest: [Point; 2],
    /// The low risers that lead from one side to the other. May be empty.
    pub risers: &'a [Riser],
}

/// Returns a line for each cure, the cheapest first.
pub fn list(divide: &Divide<'_>, scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Vec<String>> {
    let settings = scene.overlay.mesh().settings();
    let (by_moves, ledges) = moves::cure(scene, profile, ends)?.map(|cure| (cure.text, cure.ledges)).unzip();
    // The mesh's walls may stand too far back from a riser to show it, but the bake has measured every ledge.
    let low_ledges = ledges.filter(|ledges| Riser::highest(ledges).is_some_and(|highest| highest.is_low(settings)));
    let by_step = higher_step(divide.risers, settings).or_else(|| higher_step(&low_ledges?, settings));
    let cures = [by_step, wider_area(divide, settings), by_moves];
    Ok(cures.into_iter().chain([link(divide, scene, profile, ends)?]).flatten().collect())
}

fn higher_step(risers: &[Riser], settings: &Settings) -> Option<String> {
    let highest = Riser::highest(risers)?;
    let (height, place, step) = (highest.height(), highest.0[0], settings.step);
    let which = match risers.len() {
        1 => "a riser".to_owned(),
        count => format!("{count} risers, the highest"),
    };
    Some(format!(
        "A way leads over {which} of {height:.2} m at {place}, and the walker's step is {step} m. Unless a fence stands \
         there, a bake with --step {:.2} opens it.",
        height + STEP_ALLOWANCE
    ))
}

fn wider_area(divide: &Divide<'_>, settings: &Settings) -> Option<String> {
    let [west, south, east, north] = settings.bounds?;
    let reaches_edge = |BoundedPolygon { min, max, .. }: &BoundedPolygon<'_>| {
        min[0] <= west || min[1] <= south || max[0] >= east || max[1] >= north
    };
    (divide.ground.iter().all(|side| side.iter().any(reaches_edge)))
        .then(|| format!("Both reach the edge of --area {west} {south} {east} {north}, and may meet beyond it."))
}

/// Offers a link over the only riser, or else where the sides come nearest, if the walk then succeeds. The link
/// is tested with its coordinates rounded as they are printed.
fn link(divide: &Divide<'_>, scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<String>> {
    let sole_riser = if let [riser] = divide.risers { Some(riser.0) } else { None };
    for places in sole_riser.into_iter().chain([divide.nearest]) {
        let [from, to] = places.map(|place| <[f32; 3]>::from(place).map(|metres| (metres * 100.0).round() / 100.0));
        let mut probe = Restrictions::new(scene, profile).probe_without(&[])?;
        if probe.overlay.add_link(Link::new(from.into(), to.into())).is_ok() && probe.arrives(ends)? {
            let line = from.iter().chain(&to).fold("link".to_owned(), |line, metres| format!("{line} {metres}"));
            return Ok(Some(format!("With this link the walk succeeds: {line}")));
        }
    }
    Ok(None)
}
