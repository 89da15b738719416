//! Runs the stages of smoothing over a corridor, from one link to the next.

use super::costed_walk::CostedWalk;
use super::hairpin::Hairpin;
use super::move_slide::MoveSlide;
use super::taut_walk::{NoRoom, TautWalk};
use super::waypoints::Waypoints;
use crate::mesh::{Location, PlacedEdge};
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::walker::Walker;

/// A corridor has turned out to have no room for the walker.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    /// The portal that the next search should keep away from, if that is known.
    pub cause: Option<PlacedEdge>,
}

#[derive(Debug, Default)]
pub(crate) struct Smoother {
    taut: TautWalk,
    costed: CostedWalk,
    hairpin: Hairpin,
    slide: MoveSlide,
}

impl Smoother {
    /// Slides the moves of a corridor between two locations to where they make the path shortest.
    pub fn slide_moves(&mut self, walker: &mut Walker, corridor: &mut Corridor, ends: [Location; 2]) {
        self.slide.run(walker, corridor, ends.map(|end| end.place));
    }

    /// Extends `out`, which has been started, through a corridor to `goal`. Every leg is swept.
    ///
    /// # Errors
    /// The corridor has no room for the walker. `out` leads as far as the walker got.
    pub fn smooth(
        &mut self,
        walker: &mut Walker,
        corridor: &Corridor,
        goal: Location,
        out: &mut Waypoints,
    ) -> Result<(), Stuck> {
        let mut done = 0;
        for &CorridorLink { portals_before, traversal, entry, exit } in &corridor.links {
            self.follow_section(walker, out, entry, &corridor.portals[done..portals_before])?;
            out.take_link(walker, traversal, exit);
            done = portals_before;
        }
        self.follow_section(walker, out, goal, &corridor.portals[done..])
    }

    fn follow_section(
        &mut self,
        walker: &mut Walker,
        out: &mut Waypoints,
        goal: Location,
        portals: &[PlacedEdge],
    ) -> Result<(), Stuck> {
        if walker.has_costs() && !portals.is_empty() {
            let start = out.checkpoint();
            if self.costed.walk(walker, &mut self.taut, out, portals, goal).is_ok() {
                self.hairpin.cut(walker, out, start);
                return Ok(());
            }
            out.rewind(start);
        }
        self.taut.walk(walker, out, portals, goal).map_err(|NoRoom| {
            let stuck = out.end().place.real();
            let distance = |portal: &&PlacedEdge| stuck.distance_squared_to(portal.from.real(), portal.to.real());
            // Blame a portal of the search's own corridor. The search may never have crossed the portals that rerouting
            // put in.
            let nearest = portals.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            Stuck { cause: nearest.copied() }
        })
    }
}
