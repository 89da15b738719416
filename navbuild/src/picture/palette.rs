//! The colour of each piece of ground, and what the colours mean.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::{Area, Mesh};

use super::Subject;
use super::floors::Floors;
use super::heights::HeightColours;
use super::legend::Key;
use super::theme::{self, Colour};
use crate::patch::Patch;

/// How many islands the legend names.
const NAMED_ISLANDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Scheme {
    /// From blue for the lowest ground to pale orange for the highest
    Height,
    /// Road, pavement, grass and so on
    Area,
    /// Ground that is joined has one colour
    Island,
}

#[derive(Clone, Copy)]
enum Paint {
    ByHeight(Area),
    Plain(Colour),
}

pub struct Palette {
    /// One for each patch.
    paints: Vec<Paint>,
    pub heights: HeightColours,
    keys: Vec<Key>,
}

impl Palette {
    pub fn new(subject: &Subject<'_>, patches: &[Patch<'_>], floors: &Floors) -> Self {
        let mut spans = vec![None::<[f32; 2]>; patches.len()];
        for floor in floors.all() {
            let [low, high] = spans[floor.patch as usize].get_or_insert([floor.height; 2]);
            (*low, *high) = (low.min(floor.height), high.max(floor.height));
        }
        let seen = || patches.iter().zip(&spans).filter(|(_, span)| span.is_some()).map(|(patch, _)| patch);
        let areas = || seen().map(|patch| patch.polygon.area()).collect::<BTreeSet<_>>();
        let (mut paints, mut keys): (Vec<_>, Vec<_>) = match subject.scheme {
            Scheme::Height => (patches.iter().map(|patch| Paint::ByHeight(patch.polygon.area())).collect(), Vec::new()),
            Scheme::Area => (
                patches.iter().map(|patch| Paint::Plain(theme::of_area(patch.polygon.area()))).collect(),
                areas().into_iter().map(|area| Key::Swatch(theme::of_area(area), area.to_string())).collect(),
            ),
            Scheme::Island => by_island(subject.mesh, patches, seen()),
        };
        if let Some(radius) = subject.radius {
            let largest = largest_territories(subject.mesh, radius);
            for (paint, patch) in paints.iter_mut().zip(patches) {
                if largest[&patch.island()] != patch.polygon.territory(radius) {
                    *paint = Paint::Plain(theme::CUT_OFF);
                }
            }
            keys.push(Key::Swatch(theme::TOO_NEAR, format!("within {radius} m of a wall")));
            keys.push(Key::Swatch(theme::CUT_OFF, "behind too narrow a gap".to_owned()));
        }
        Self { paints, heights: HeightColours::of(spans.iter().flatten().copied()), keys }
    }

    pub fn at(&self, patch: usize, height: f32) -> Colour {
        match self.paints[patch] {
            Paint::ByHeight(area) => theme::tinted(self.heights.at(height), area),
            Paint::Plain(colour) => colour,
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        self.keys.clone()
    }
}

/// Colours go to the islands that are seen, the largest first, so that those of a small picture all differ.
fn by_island<'a>(
    mesh: &Mesh,
    patches: &[Patch<'_>],
    seen: impl Iterator<Item = &'a Patch<'a>>,
) -> (Vec<Paint>, Vec<Key>) {
    let mut sizes: BTreeMap<_, _> = seen.map(|patch| (patch.island(), 0.0)).collect();
    for polygon in mesh.polygons() {
        sizes.entry(polygon.territory(0.0)).and_modify(|size| *size += polygon.size());
    }
    let mut islands: Vec<(u64, f64)> = sizes.into_iter().collect();
    islands.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranks: BTreeMap<_, _> = islands.iter().enumerate().map(|(rank, &(island, _))| (island, rank)).collect();
    let rank = |patch: &Patch<'_>| ranks.get(&patch.island()).copied().unwrap_or(islands.len());
    let named = islands.iter().take(NAMED_ISLANDS).enumerate();
    let mut keys: Vec<_> =
        named.map(|(rank, (_, size))| Key::Swatch(theme::of_island(rank), format!("island of {size:.0} m²"))).collect();
    if islands.len() > NAMED_ISLANDS {
        keys.push(Key::Note(format!("and {} smaller", islands.len() - NAMED_ISLANDS)));
    }
    (patches.iter().map(|patch| Paint::Plain(theme::of_island(rank(patch)))).collect(), keys)
}

/// For each island, the largest part of it that a walker can roam.
fn largest_territories(mesh: &Mesh, radius: f32) -> BTreeMap<u64, u64> {
    let mut sizes = BTreeMap::<_, f64>::new();
    for polygon in mesh.polygons() {
        *sizes.entry((polygon.territory(0.0), polygon.territory(radius))).or_default() += polygon.size();
    }
    let mut parts: Vec<_> = sizes.into_iter().collect();
    parts.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut largest = BTreeMap::new();
    largest.extend(parts.into_iter().map(|(part, _)| part));
    largest
}
