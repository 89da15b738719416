//! Slides each move of a corridor along its stretch, to where the taut path meets that stretch.

use super::funnel::{Funnel, append};
use crate::geometry::{Rect, TILE, Vector, Xy, cross, height_in_units, max, min};
use crate::mesh::{End, Location, MoveLine, PlacedEdge, PolygonGraph, Traversal};
use crate::query::corridor::{Corridor, CorridorLink};
use crate::query::links::place_move;
use crate::query::walker::Walker;

/// A move is judged by this many portals on each side.
const HORIZON: usize = 32;
/// How often a slide is halved when the walker has no room at its end.
const HALVINGS: u32 = 3;
/// The most portals between a stand and the place that it slides to.
const MAX_SLIDE_PORTALS: usize = 64;
/// Sliding one move changes the best place of the next, so with several moves all slide twice.
const ROUNDS: usize = 2;

#[derive(Debug, Default)]
pub(super) struct MoveSlide {
    funnel: Funnel,
    pulled: Vec<PlacedEdge>,
    /// The portals from the old entry to the new, and from the new exit to the old.
    added: [Vec<PlacedEdge>; 2],
}

/// The part of a corridor on one side of a move, within the horizon.
#[derive(Clone, Copy)]
struct Approach<'a> {
    portals: &'a [PlacedEdge],
    /// The end that is away from the move.
    end: Xy,
}

/// A place along a stretch, and the end at which the walker enters.
#[derive(Clone, Copy)]
struct Site {
    line: MoveLine,
    along: i32,
    entry: End,
}

impl MoveSlide {
    /// The taut path says little of a walk over ground of different costs, so there the moves stay where the search
    /// has put them.
    pub fn run(&mut self, walker: &mut Walker, corridor: &mut Corridor, ends: [Xy; 2]) {
        if walker.has_moves() && !walker.has_costs() {
            for _ in 0..ROUNDS.min(corridor.links.len()) {
                (0..corridor.links.len()).for_each(|index| _ = self.slide(walker, corridor, index, ends));
            }
        }
    }

    fn slide(&mut self, walker: &mut Walker, corridor: &mut Corridor, index: usize, ends: [Xy; 2]) -> Option<()> {
        let old = corridor.links[index];
        let Traversal::Move { id, along, entry, .. } = old.traversal else { return None };
        let (line, sides) = (walker.mesh.surface.move_line(id)?, approaches(corridor, index, ends));
        self.added.iter_mut().for_each(Vec::clear);
        let (length, bends) = self.measure(walker, sides, &old);
        let best = line.shortest_crossing(bends, entry, walker.radius());
        let nearest = nearest_usable(walker, &line, best)?;
        let shifts = (0..=HALVINGS).map(|halvings| (nearest as i32 - along) / (1 << halvings));
        let own = shifts.take_while(|&shift| shift != 0).map(|shift| Site { line, along: along + shift, entry });
        let beyond = site_beyond(walker, Site { line, along: nearest as i32, entry }, best);
        let new = beyond.into_iter().chain(own).find_map(|site| {
            let new = self.shifted(walker, &old, &site)?;
            (self.measure(walker, sides, &new).0 < length).then_some(new)
        })?;
        let [before, after] = &self.added;
        corridor.portals.splice(old.portals_before..old.portals_before, before.iter().chain(after).copied());
        corridor.links[index] = CorridorLink { portals_before: old.portals_before + before.len(), ..new };
        corridor.links[index + 1..].iter_mut().for_each(|later| later.portals_before += before.len() + after.len());
        Some(())
    }

    /// The same kind of move at another site. Leaves the portals that lead there in `added`.
    fn shifted(&mut self, walker: &mut Walker, old: &CorridorLink, site: &Site) -> Option<CorridorLink> {
        let placed = place_move(walker, &site.line, site.along)?;
        let traversal = placed.entered_at(site.entry).filter(|new| new.id() == old.traversal.id())?;
        let [entry, exit] = [site.entry, site.entry.other()].map(|end| placed.stands[end as usize]);
        let [before, after] = &mut self.added;
        portals_between(walker, [old.entry, entry], before)?;
        portals_between(walker, [exit, old.exit], after)?;
        Some(CorridorLink { traversal, entry, exit, ..*old })
    }

    /// The length of the taut path over a move, and that path's last bend before the move and its first after.
    fn measure(&mut self, walker: &Walker, [before, after]: [Approach; 2], link: &CorridorLink) -> (f64, [Vector; 2]) {
        let Self { funnel, pulled, added } = self;
        let mut pull = |ends: [Xy; 2], parts: [&[PlacedEdge]; 2]| {
            pulled.clear();
            parts.into_iter().flatten().for_each(|portal| append(pulled, portal));
            funnel.tighten(walker, ends, pulled);
            let places = || funnel.bends.iter().map(|bend| bend.place);
            let legs = [ends[0]].into_iter().chain(places()).zip(places().chain([ends[1]]));
            let length: f64 = legs.map(|(from, to)| (to - from).real().length()).sum();
            (length, [places().next().unwrap_or(ends[1]), places().next_back().unwrap_or(ends[0])])
        };
        let (to_entry, [_, last]) = pull([before.end, link.entry.place], [before.portals, &added[0]]);
        let (from_exit, [first, _]) = pull([link.exit.place, after.end], [&added[1], after.portals]);
        (to_entry + (link.exit.place - link.entry.place).real().length() + from_exit, [last.real(), first.real()])
    }
}

fn nearest_usable(walker: &Walker, line: &MoveLine, along: f64) -> Option<f64> {
    line.usable(walker.radius()).map(|[first, last]| min(max(along, first), last))
}

/// One ledge may be several stretches. Finds the site on another stretch that is nearest to the place `best` along the
/// line of `own`, if that site is nearer than `own`.
fn site_beyond(walker: &Walker, own: Site, best: f64) -> Option<Site> {
    let (mesh, mut least) = (walker.mesh, (best - f64::from(own.along)).abs());
    let (wanted, mut found) = (own.line.behind_brink(best, own.entry, 0.0), None);
    let (floor, height) = (own.line.floor(own.along.into(), own.entry), height_in_units(mesh.settings().height));
    if !(walker.radius()..f64::from(TILE)).contains(&least) {
        return None;
    }
    for line in mesh.surface.moves_of_tiles(Rect::about(wanted, mesh.move_reach.into())) {
        for entry in End::BOTH.into_iter().filter(|&entry| line.heading(entry).dot(own.line.heading(own.entry)) > 0.7) {
            let Some(along) = nearest_usable(walker, &line, line.locate(wanted, entry)[0]) else { continue };
            let distance = (line.behind_brink(along, entry, 0.0) - wanted).length();
            if line.id != own.line.id && distance < least && (line.floor(along, entry) - floor).abs() < height {
                (least, found) = (distance, Some(Site { line, along: along as i32, entry }));
            }
        }
    }
    found
}

fn approaches(Corridor { portals, links }: &Corridor, index: usize, [start, goal]: [Xy; 2]) -> [Approach<'_>; 2] {
    let (first, from) = links[..index].last().map_or((0, start), |link| (link.portals_before, link.exit.place));
    let (end, to) = links.get(index + 1).map_or((portals.len(), goal), |link| (link.portals_before, link.entry.place));
    let (before, after) = portals[first..end].split_at(links[index].portals_before - first);
    let midpoint = |portal: &PlacedEdge| ((portal.from + portal.to).real() * 0.5).round();
    let (unseen, before) = before.split_at(before.len().saturating_sub(HORIZON));
    let (after, beyond) = after.split_at(after.len().min(HORIZON));
    [
        Approach { portals: before, end: unseen.last().map_or(from, midpoint) },
        Approach { portals: after, end: beyond.first().map_or(to, midpoint) },
    ]
}

/// Lists the portals that a straight line crosses, unless the walker cannot pass one of them.
fn portals_between(walker: &Walker, [from, to]: [Location; 2], portals: &mut Vec<PlacedEdge>) -> Option<()> {
    portals.clear();
    let mut polygon = from.polygon;
    while polygon != to.polygon {
        let side = |corner| cross(from.place, to.place, corner);
        let leads_on = |edge: &PlacedEdge| side(edge.from) <= 0 && side(edge.to) > 0;
        let portal =
            walker.view.edges(polygon).find(leads_on).filter(|edge| cross(edge.from, edge.to, to.place) <= 0)?;
        polygon = walker.through(&portal).filter(|_| portals.len() < MAX_SLIDE_PORTALS)?;
        portals.push(portal);
    }
    Some(())
}
