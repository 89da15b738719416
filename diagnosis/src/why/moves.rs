//! The moves and doors with which a walk would succeed, and the ends of walks that lie on perches.

use a3dnav::{LinkKind, Moves, Point, Profile};
use anyhow::Result;

use super::probe::{CENTIMETRE, Probe, bisect};
use super::report::{Finding, Topic};
use super::restrictions::Restrictions;
use super::risers::Riser;
use crate::scene::Scene;

/// Limits are offered in steps of this many metres.
const LIMIT_STEP: f32 = 0.05;

/// Picks one of the limits of moves.
type Limit = fn(&mut Moves) -> &mut f32;

/// Each limit with its option.
const LIMITS: [(&str, Limit); 3] =
    [("jump", |moves| &mut moves.jump), ("drop", |moves| &mut moves.drop), ("climb", |moves| &mut moves.climb)];

/// The options with which a walk succeeds.
pub struct Cure {
    pub text: String,
    /// The ledges of that walk. Empty if it needs anything but climbs and drops.
    pub ledges: Vec<Riser>,
}

/// Offers the least limits of moves with which the walk succeeds, or else doors.
pub fn cure(scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<Cure>> {
    let (mut probe, settings) =
        (Restrictions::new(scene, profile).probe_without(&[])?, scene.overlay.mesh().settings());
    let Moves { climb, drop, jump, .. } = &mut probe.profile.moves;
    (*climb, *drop, *jump) = (settings.climb, settings.drop, settings.jump);
    if !probe.arrives(ends)? {
        (probe.profile.moves, probe.profile.doors) = (profile.moves, true);
        let cure = Cure { text: "With doors=on the walk succeeds.".to_owned(), ledges: Vec::new() };
        return Ok(probe.arrives(ends)?.then_some(cure));
    }
    let mut options = Vec::new();
    for (name, limit) in LIMITS {
        let own = *limit(&mut { profile.moves });
        let least = lower(&mut probe, limit, own, ends)?;
        options.extend((least > own).then(|| format!("{name}={least}")));
    }
    options.reverse();
    let path = probe.path(ends)?;
    let mut moves = path.links.iter().filter(|crossing| crossing.kind.is_move());
    let ledges = moves.clone().map(|crossing| {
        let is_ledge = matches!(crossing.kind, LinkKind::Climb | LinkKind::Drop);
        is_ledge.then(|| Riser([0, 1].map(|end| path.points[crossing.from + end])))
    });
    let ledges = ledges.collect::<Option<_>>().unwrap_or_default();
    Ok(moves.next().map(|crossing| {
        let (options, kind, place) = (options.join(" "), crossing.kind.name(), path.points[crossing.from]);
        Cure { text: format!("With {options} the walk succeeds. Its first move is a {kind} at {place}."), ledges }
    }))
}

/// Lowers one limit of a probe that arrives, as far towards `own` as the probe still arrives. Returns that limit.
fn lower(probe: &mut Probe, limit: Limit, own: f32, ends: [Point; 2]) -> Result<f32> {
    let most = *limit(&mut probe.profile.moves);
    // Step 0 is never tried, and step 1 is the walker's own limit.
    let metres = |step: usize| ((step - 1) as f32 / LIMIT_STEP.recip()).clamp(own, most);
    let least = bisect(0, (most / LIMIT_STEP).ceil() as usize + 1, |step| {
        *limit(&mut probe.profile.moves) = metres(step);
        probe.arrives(ends)
    })?;
    *limit(&mut probe.profile.moves) = metres(least);
    Ok(metres(least))
}

/// Explains a walk that is cut off, if one of its snapped ends lies on a perch.
pub fn explain_perch(scene: &Scene, profile: &Profile, ends: [Point; 2]) -> Result<Option<Finding>> {
    let mut on_foot = Probe::new(scene, profile.clone());
    on_foot.profile.moves = Moves::default();
    for (name, end) in ["start", "goal"].into_iter().zip(ends).filter(|_| profile.moves.climb > 0.0) {
        if on_foot.query()?.nearest(end)?.is_none_or(|ground| ground.distance(end) > CENTIMETRE) {
            let text =
                format!("The {name} lies on a perch, and none of the walker's moves joins that to the other end.");
            let lines: Vec<_> = [text].into_iter().chain(cure(scene, profile, ends)?.map(|it| it.text)).collect();
            return Ok(Some(Finding::new(Topic::Islands, lines.join("\n")).pin(end, "perch")));
        }
    }
    Ok(None)
}
