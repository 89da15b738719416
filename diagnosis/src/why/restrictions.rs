//! The restrictions that keep a walker off ground that the mesh has, and a search for those that make a query fail.
//!
//! A minimal set of restrictions to lift is found one member at a time, by an exponential search over prefixes of the
//! candidates.

use a3dnav::{Area, AreaCosts, Id, Link, PlainMember, Point, Profile, Shape};
use anyhow::Result;

use super::probe::{Probe, bisect};
use crate::geometry::Solid;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub enum Restriction {
    Obstacle(Id, Shape),
    Avoided(Area),
    Radius,
    LinksOff,
    /// A link or a door that is one-way, is switched off, or belongs to another virtual world.
    Link(Id, Link),
}

/// Every restriction on one profile in one scene.
pub struct Restrictions<'a> {
    scene: &'a Scene,
    profile: &'a Profile,
    /// Grouped by kind. Within a kind, the likeliest causes come first.
    all: Vec<Restriction>,
}

impl<'a> Restrictions<'a> {
    pub fn new(scene: &'a Scene, profile: &'a Profile) -> Self {
        let obstacles = scene.obstacles(profile.world).map(|(id, shape)| Restriction::Obstacle(id, shape));
        let avoided = areas().filter(|&area| profile.areas.is_avoided(area)).map(Restriction::Avoided);
        let links = scene.links().filter(|(_, link)| profile.doors || link.door.is_none());
        let links = links.filter(|&link| link.1.one_way || !scene.is_link_active(link, profile.world));
        let all = obstacles
            .chain(avoided)
            .chain((profile.radius > 0.0).then_some(Restriction::Radius))
            .chain((!profile.links).then_some(Restriction::LinksOff))
            .chain(links.map(|(id, link)| Restriction::Link(id, link)));
        Self { scene, profile, all: all.collect() }
    }

    /// A probe with every restriction lifted, so that only the mesh itself limits it.
    pub fn unrestricted_probe(&self) -> Result<Probe> {
        self.probe_without(&self.all)
    }

    /// A probe with some restrictions lifted. It has no area costs, budget or point limit, since those do not change
    /// what is reachable.
    pub fn probe_without(&self, lifted: &[Restriction]) -> Result<Probe> {
        let mut probe = Probe::new(self.scene, self.profile.clone());
        let Probe { overlay, profile, .. } = &mut probe;
        (profile.budget, profile.max_points, profile.simplify) = (None, None, true);
        profile.areas = AreaCosts::default();
        areas().for_each(|area| profile.areas.set_avoided(area, self.profile.areas.is_avoided(area)));
        for &restriction in lifted {
            match restriction {
                Restriction::Obstacle(id, _) => overlay.set_enabled(id, false)?,
                Restriction::Avoided(area) => profile.areas.set_avoided(area, false),
                Restriction::Radius => profile.radius = 0.0,
                Restriction::LinksOff => profile.links = true,
                Restriction::Link(id, link) => {
                    let mut open = Link::new(link.from, link.to);
                    open.door = link.door;
                    overlay.restore(id, PlainMember::Link(open), true)?;
                }
            }
        }
        Ok(probe)
    }

    /// Sorts the obstacles by the `distance` of their centres. Removing any one obstacle of a fence opens it, and this
    /// order makes the diagnosis name the nearest.
    pub fn sort_obstacles_by(&mut self, distance: impl Fn(Point) -> f32) {
        let count = self.all.partition_point(|restriction| matches!(restriction, Restriction::Obstacle(..)));
        // The bits of non-negative floats sort in the same order as the floats.
        self.all[..count].sort_by_cached_key(|restriction| match *restriction {
            Restriction::Obstacle(_, shape) => distance(Solid::of(shape).centre).to_bits(),
            _ => 0,
        });
    }

    /// Returns minimal sets of restrictions that let the test pass once lifted: one set for each kind of restriction
    /// that is enough by itself, or else one set of mixed kinds. The unrestricted probe must pass the test.
    pub fn minimal_sets(&self, mut passes: impl FnMut(&mut Probe) -> Result<bool>) -> Result<Vec<Vec<Restriction>>> {
        let mut passes_without = |lifted: &[Restriction]| passes(&mut self.probe_without(lifted)?);
        let mut sets = Vec::new();
        for kind in self.all.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)) {
            if passes_without(kind)? {
                sets.push(minimal_subset(kind, &mut passes_without)?);
            }
        }
        if sets.is_empty() {
            sets.push(minimal_subset(&self.all, &mut passes_without)?);
        }
        Ok(sets)
    }
}

/// Returns a subset of `candidates` that is enough and has no spare member, preferring earlier candidates. All the
/// candidates together must be enough.
fn minimal_subset<T: Copy>(mut candidates: &[T], mut are_enough: impl FnMut(&[T]) -> Result<bool>) -> Result<Vec<T>> {
    let mut needed = Vec::new();
    while !candidates.is_empty() && !are_enough(&needed)? {
        let mut is_enough = |count: usize| are_enough(&[&needed, &candidates[..count]].concat());
        // The likeliest come first, so a short prefix is usually enough, and lifting few leaves most tables in use.
        let mut count = 1;
        while count < candidates.len() && !is_enough(count)? {
            count *= 2;
        }
        let last = bisect(count / 2, count.min(candidates.len()), is_enough)? - 1;
        needed.insert(0, candidates[last]);
        candidates = &candidates[..last];
    }
    Ok(needed)
}

fn areas() -> impl Iterator<Item = Area> {
    (0..=u8::MAX).map_while(Area::from_number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minimal_subset_has_no_spare_member_and_prefers_earlier_candidates() {
        let are_enough = |lifted: &[u8]| Ok(lifted.contains(&7) && (lifted.contains(&2) || lifted.contains(&5)));
        assert_eq!(minimal_subset(&[0, 1, 2, 3, 4, 5, 6, 7, 8], are_enough).unwrap(), [2, 7]);
    }
}
