//! One pass over a mesh, which sorts its polygons into chunks and islands.

use std::ops::Range;

use a3dnav::{Area, Mesh, Point, PolygonView};
use anyhow::Result;
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::chunk::Chunks;
use super::places::Place;

pub struct Survey {
    pub chunks: Chunks,
    /// The largest first, as `navbuild info` lists them.
    pub islands: Vec<Place>,
    /// Whether the mesh has each area, by its number.
    pub has_area: [bool; Area::COUNT],
    /// In the order of [`Mesh::polygons`].
    records: Vec<Record>,
    /// Those of every polygon. They are kept because finding their heights is most of the cost of coarse ground.
    corners: Vec<Point>,
}

/// What is kept of a polygon.
struct Record {
    chunk: u32,
    island: u32,
    corners: Range<u32>,
}

#[derive(Clone, Copy)]
pub struct SurveyedPolygon<'a> {
    pub polygon: PolygonView<'a>,
    pub corners: &'a [Point],
    /// An index into [`Survey::islands`].
    pub island: u32,
}

impl Survey {
    pub fn of(mesh: &Mesh) -> Self {
        let (mut chunks, mut has_area) = (Chunks::default(), [false; Area::COUNT]);
        let (mut records, mut corners) = (Vec::new(), Vec::new());
        let mut islands = FxHashMap::<u64, (u32, Place)>::default();
        for polygon in mesh.polygons() {
            let first = corners.len();
            corners.extend(polygon.corners());
            let mut bounds = Bounds::around(corners[first..].iter().copied());
            [bounds.min[2], bounds.max[2]] = polygon.heights();
            let next = (islands.len() as u32, Place::NOWHERE);
            let (number, island) = islands.entry(polygon.territory(0.0)).or_insert(next);
            island.add(Place { bounds, size: polygon.size() });
            has_area[usize::from(polygon.area().number())] = true;
            records.push(Record {
                chunk: chunks.add(bounds) as u32,
                island: *number,
                corners: first as u32..corners.len() as u32,
            });
        }
        let mut islands: Vec<_> = islands.into_values().collect();
        islands.sort_by(|a, b| b.1.size.total_cmp(&a.1.size).then(a.0.cmp(&b.0)));
        let mut ranks = vec![0; islands.len()];
        (0..).zip(&islands).for_each(|(rank, &(number, _))| ranks[number as usize] = rank);
        records.iter_mut().for_each(|record| record.island = ranks[record.island as usize]);
        Self { chunks, islands: islands.into_iter().map(|(_, island)| island).collect(), has_area, records, corners }
    }

    /// The polygons of each of the `wanted` chunks. `mesh` must be the one that was surveyed.
    pub fn polygons_of<'a>(&'a self, mesh: &'a Mesh, wanted: &[usize]) -> Result<Vec<Vec<SurveyedPolygon<'a>>>> {
        let (places, mut lists) = (self.chunks.places_among(wanted)?, vec![Vec::new(); wanted.len()]);
        for (polygon, Record { chunk, island, corners }) in mesh.polygons().zip(&self.records) {
            if let Some(place) = places[*chunk as usize] {
                let corners = &self.corners[corners.start as usize..corners.end as usize];
                lists[place].push(SurveyedPolygon { polygon, corners, island: *island });
            }
        }
        Ok(lists)
    }
}
