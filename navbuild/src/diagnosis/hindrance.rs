//! Whatever keeps a walker from ground that the mesh has, and which of those things are to blame.

use a3dnav::{Area, AreaCosts, Id, Link, Point, Profile, Shape};
use anyhow::Result;

use super::walker::{Walker, first_where};
use crate::language::Scene;

#[derive(Clone, Copy)]
pub enum Hindrance {
    Obstacle(Id, Shape),
    Avoided(Area),
    Radius,
    LinksOff,
    /// One that leads only one way, is switched off, or belongs to another world.
    Link(Id, Link),
}

/// All that hinders one walker.
pub struct Hindrances<'a> {
    scene: &'a Scene,
    profile: &'a Profile,
    /// Kind by kind, with the likeliest culprits of each kind first.
    all: Vec<Hindrance>,
}

/// Sets of hindrances that each let the walker pass once they are gone, and have no member to spare.
pub type Blame = Vec<Vec<Hindrance>>;

impl<'a> Hindrances<'a> {
    pub fn new(scene: &'a Scene, profile: &'a Profile) -> Self {
        let obstacles = scene.obstacles(profile.world).map(|(id, shape)| Hindrance::Obstacle(id, shape));
        let avoided = areas().filter(|&area| profile.areas.is_avoided(area)).map(Hindrance::Avoided);
        let links = scene.links().filter(|&link| link.1.one_way || !scene.offers(link, profile.world));
        let all = obstacles
            .chain(avoided)
            .chain((profile.radius > 0.0).then_some(Hindrance::Radius))
            .chain((!profile.links).then_some(Hindrance::LinksOff))
            .chain(links.map(|(id, link)| Hindrance::Link(id, link)));
        Self { scene, profile, all: all.collect() }
    }

    /// The walker with nothing in its way but the mesh itself.
    pub fn free_walker(&self) -> Result<Walker> {
        self.walker_without(&self.all)
    }

    /// It has no costs and no limits, which do not change where it can go.
    pub fn walker_without(&self, gone: &[Hindrance]) -> Result<Walker> {
        let (mut overlay, mut profile) = (self.scene.overlay.clone(), self.profile.clone());
        (profile.budget, profile.max_points, profile.simplify) = (None, None, true);
        profile.areas = AreaCosts::default();
        areas().for_each(|area| profile.areas.set_avoided(area, self.profile.areas.is_avoided(area)));
        for &hindrance in gone {
            match hindrance {
                Hindrance::Obstacle(id, _) => overlay.set_enabled(id, false)?,
                Hindrance::Avoided(area) => profile.areas.set_avoided(area, false),
                Hindrance::Radius => profile.radius = 0.0,
                Hindrance::LinksOff => profile.links = true,
                Hindrance::Link(id, link) => {
                    overlay.remove(id)?;
                    overlay.add_link(Link::new(link.from, link.to))?;
                }
            }
        }
        Ok(Walker::new(overlay, profile))
    }

    /// Of a fence of many obstacles any one could go, and the one to name is that which is nearest by this measure.
    pub fn suspect_nearest(&mut self, distance: impl Fn(Point) -> f32) {
        let count = self.all.partition_point(|hindrance| matches!(hindrance, Hindrance::Obstacle(..)));
        // The bits of floats from 0 up sort as the floats do.
        self.all[..count].sort_by_cached_key(|hindrance| match *hindrance {
            Hindrance::Obstacle(_, shape) => distance(centre(shape)).to_bits(),
            _ => 0,
        });
    }

    /// A set for each kind of hindrance that is enough by itself, or else one of several kinds. The free walker must
    /// pass the test.
    pub fn blame(&self, mut passes: impl FnMut(&mut Walker) -> Result<bool>) -> Result<Blame> {
        let mut passes_without = |gone: &[Hindrance]| passes(&mut self.walker_without(gone)?);
        let mut blame = Vec::new();
        for kind in self.all.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)) {
            if passes_without(kind)? {
                blame.push(fewest(kind, &mut passes_without)?);
            }
        }
        if blame.is_empty() {
            blame.push(fewest(&self.all, &mut passes_without)?);
        }
        Ok(blame)
    }
}

/// Those of `suspects`, which are enough together, that cannot be done without. The earlier ones are preferred.
fn fewest<T: Copy>(mut suspects: &[T], mut are_enough: impl FnMut(&[T]) -> Result<bool>) -> Result<Vec<T>> {
    let mut needed = Vec::new();
    while !suspects.is_empty() && !are_enough(&needed)? {
        let last = first_where(0, suspects.len(), |count| are_enough(&[&needed, &suspects[..count]].concat()))? - 1;
        needed.insert(0, suspects[last]);
        suspects = &suspects[..last];
    }
    Ok(needed)
}

fn areas() -> impl Iterator<Item = Area> {
    (0..=u8::MAX).map_while(Area::from_number)
}

pub fn centre(shape: Shape) -> Point {
    match shape {
        Shape::Box { centre, .. } | Shape::Cylinder { centre, .. } => centre,
        _ => unreachable!("an edit makes boxes and cylinders"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_needed_is_blamed_and_the_earlier_of_two_that_would_do() {
        let are_enough = |gone: &[u8]| Ok(gone.contains(&7) && (gone.contains(&2) || gone.contains(&5)));
        assert_eq!(fewest(&[0, 1, 2, 3, 4, 5, 6, 7, 8], are_enough).unwrap(), [2, 7]);
    }
}
