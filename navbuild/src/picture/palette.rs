//! The colour of each polygon, and the legend entries that explain the colours.

use std::collections::{BTreeMap, BTreeSet};

use a3dnav::{Area, Mesh};

use super::heights::HeightColours;
use super::legend_entry::LegendEntry;
use super::subject::{Scheme, Subject};
use super::theme::{self, Colour};
use a3dnav_diagnosis::bounded_polygon::BoundedPolygon;

/// How many islands the legend names.
const NAMED_ISLANDS: usize = 5;

#[derive(Clone, Copy)]
enum Paint {
    ByHeight(Area),
    Plain(Colour),
}

pub struct Palette {
    /// One for each polygon of the picture.
    paints: Vec<Paint>,
    pub heights: HeightColours,
    entries: Vec<LegendEntry>,
}

impl Palette {
    /// `height_ranges` has the lowest and the highest visible point of each polygon, or `None` if it is hidden.
    pub fn new(subject: &Subject<'_>, polygons: &[BoundedPolygon<'_>], height_ranges: &[Option<[f32; 2]>]) -> Self {
        let seen =
            || polygons.iter().zip(height_ranges).filter(|(_, range)| range.is_some()).map(|(bounded, _)| bounded);
        let areas = || seen().map(|bounded| bounded.polygon.area()).collect::<BTreeSet<_>>();
        let (mut paints, mut entries): (Vec<_>, Vec<_>) = match subject.scheme {
            Scheme::Height => {
                (polygons.iter().map(|bounded| Paint::ByHeight(bounded.polygon.area())).collect(), Vec::new())
            }
            Scheme::Area => (
                polygons.iter().map(|bounded| Paint::Plain(theme::of_area(bounded.polygon.area()))).collect(),
                areas().into_iter().map(|area| LegendEntry::Swatch(theme::of_area(area), area.to_string())).collect(),
            ),
            Scheme::Island => by_island(subject.mesh, polygons, seen()),
        };
        if let Some(radius) = subject.radius {
            let largest = largest_territories(subject.mesh, radius);
            for (paint, bounded) in paints.iter_mut().zip(polygons) {
                if largest[&bounded.island()] != bounded.polygon.territory(radius) {
                    *paint = Paint::Plain(theme::CUT_OFF);
                }
            }
            entries.push(LegendEntry::Swatch(theme::TOO_NEAR, format!("within {radius} m of a wall")));
            entries.push(LegendEntry::Swatch(theme::CUT_OFF, "behind too narrow a gap".to_owned()));
        }
        Self { paints, heights: HeightColours::of(height_ranges.iter().flatten().copied()), entries }
    }

    pub fn at(&self, polygon: usize, height: f32) -> Colour {
        match self.paints[polygon] {
            Paint::ByHeight(area) => theme::tinted(self.heights.at(height), area),
            Paint::Plain(colour) => colour,
        }
    }

    pub fn entries(&self) -> Vec<LegendEntry> {
        self.entries.clone()
    }
}

/// Colours the visible islands in order of size. Only those get colours, so that a small picture repeats none.
fn by_island<'a>(
    mesh: &Mesh,
    polygons: &[BoundedPolygon<'_>],
    seen: impl Iterator<Item = &'a BoundedPolygon<'a>>,
) -> (Vec<Paint>, Vec<LegendEntry>) {
    let mut sizes: BTreeMap<_, _> = seen.map(|bounded| (bounded.island(), 0.0)).collect();
    for polygon in mesh.polygons() {
        sizes.entry(polygon.territory(0.0)).and_modify(|size| *size += polygon.size());
    }
    let mut islands: Vec<(u64, f64)> = sizes.into_iter().collect();
    islands.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ranks: BTreeMap<_, _> = islands.iter().enumerate().map(|(rank, &(island, _))| (island, rank)).collect();
    let rank = |bounded: &BoundedPolygon<'_>| ranks.get(&bounded.island()).copied().unwrap_or(islands.len());
    let named = islands.iter().take(NAMED_ISLANDS).enumerate();
    let mut entries: Vec<_> = named
        .map(|(rank, (_, size))| LegendEntry::Swatch(theme::of_island(rank), format!("island of {size:.0} m²")))
        .collect();
    if islands.len() > NAMED_ISLANDS {
        entries.push(LegendEntry::Note(format!("and {} smaller", islands.len() - NAMED_ISLANDS)));
    }
    (polygons.iter().map(|bounded| Paint::Plain(theme::of_island(rank(bounded)))).collect(), entries)
}

/// Maps each island to its largest territory: the largest part within which a walker of `radius` can move.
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
