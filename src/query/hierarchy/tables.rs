//! The tables that one query has opened, and the stamps by which the cache knows them.

use std::ops::Index;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use xxhash_rust::xxh3::xxh3_64;

use super::build_cluster::build_cluster;
use super::build_sector::build_sector;
use crate::geometry::{Rect, TILE, Xy};
use crate::member::ALL_WORLDS;
use crate::mesh::{
    ClusterStamps, ClusterTable, InSector, IndexedSet, LinkExit, Onward, Passage, PlacedMove, PolygonId,
    SECTORS_IN_CLUSTER, SectorCoord, Traversal, ZoneExit,
};
use crate::query::links::{MoveSource, is_link_clear, place_link};
use crate::query::walker::Walker;

/// A cluster's number among those that a query has opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClusterNumber(pub u32);

/// Names an exit, a node or a zone of an opened cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InCluster {
    pub cluster: ClusterNumber,
    pub member: InSector,
}

#[derive(Debug, Default)]
pub(crate) struct Tables {
    coords: IndexedSet<Xy>,
    clusters: Vec<Arc<ClusterTable>>,
    /// The hash of all that the tables depend on in the walker.
    metric: u64,
    /// Once this flag is set, the searches over the tables give up.
    pub cancellation: Option<Arc<AtomicBool>>,
}

fn mix<const N: usize>(words: [u64; N]) -> u64 {
    xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}

impl Index<ClusterNumber> for Tables {
    type Output = Arc<ClusterTable>;

    #[inline]
    fn index(&self, number: ClusterNumber) -> &Self::Output {
        &self.clusters[number.0 as usize]
    }
}

impl MoveSource for Tables {
    fn moves_in(&mut self, walker: &mut Walker, sector: SectorCoord) -> &[PlacedMove] {
        let cluster = self.open(walker, sector.cluster());
        &self[cluster].sectors[sector.index()].table.moves
    }
}

impl Tables {
    /// Closes all tables. Until the next call, only one walker on one view may open any.
    pub fn clear(&mut self) {
        if !self.clusters.is_empty() {
            self.coords.clear();
            self.clusters.clear();
        }
    }

    #[inline]
    pub(super) fn is_cancelled(&self) -> bool {
        self.cancellation.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// The number of a cluster, if it has been opened.
    #[inline]
    pub(super) fn number_of(&self, coord: Xy) -> Option<ClusterNumber> {
        self.coords.number_of(coord).map(|number| ClusterNumber(number as u32))
    }

    /// Opens a cluster. Its table is built if the cache lacks it.
    #[inline]
    pub(super) fn open(&mut self, walker: &mut Walker, coord: Xy) -> ClusterNumber {
        let number = self.coords.insert(coord);
        if number == self.clusters.len() {
            if number == 0 {
                self.metric = walker.metric_hash();
            }
            self.clusters.push(self.fetch(walker, coord));
        }
        ClusterNumber(number as u32)
    }

    #[inline(never)]
    fn fetch(&self, walker: &mut Walker, coord: Xy) -> Arc<ClusterTable> {
        let (mesh, view, world) = (walker.mesh, walker.view, walker.view.world);
        let stamps_of = |world| {
            let links = view.links.stamps.get(coord, world).filter(|_| walker.profile.links);
            [view.shape_stamps(coord, world), links.copied()]
        };
        let (common, own) = (stamps_of(ALL_WORLDS), if world == ALL_WORLDS { [None; 2] } else { stamps_of(world) });
        let [shapes, links] = [0, 1].map(|kind| {
            [common[kind], own[kind]].into_iter().flatten().reduce(ClusterStamps::joined).unwrap_or_default()
        });
        let sectors: [u64; SECTORS_IN_CLUSTER] = std::array::from_fn(|index| {
            let has_link_ends = links.near[index] != 0 || walker.has_moves();
            if has_link_ends { links.near[index] ^ shapes.far[index] } else { shapes.near[index] }
        });
        let far_ground = if shapes.large ^ links.large == 0 { 0 } else { mesh.surface.stamp() };
        let place = u64::from(coord.x.cast_unsigned()) << 32 | u64::from(coord.y.cast_unsigned());

        // Worlds that have nothing of their own in the cluster share a slot.
        let owner = if own != [None; 2] { world } else { ALL_WORLDS };
        // Entrances, link ends and moves near a border depend on the tiles beyond it.
        let reach = if walker.has_moves() { mesh.move_reach } else { 1 };
        let ground = if reach < TILE { mesh.cluster_stamp(coord) } else { mesh.surface.stamp() };
        let slot = mix([self.metric, place, ground, owner.cast_unsigned().into()]);
        let stamp = if sectors == [0; SECTORS_IN_CLUSTER] { 0 } else { mix([mix(sectors), far_ground]) };
        mesh.tables.get(slot, stamp, || {
            let sectors = std::array::from_fn(|index| {
                let sector = SectorCoord::in_cluster(coord, index);
                let ground = mesh.surface.stamp_within(sector.square().widened(reach));
                let members = if sectors[index] == 0 { 0 } else { mix([sectors[index], far_ground]) };
                let stamp = mix([self.metric, place, index as u64, ground, members]);
                mesh.tables.sectors.get(stamp, |registration| build_sector(walker, sector, registration))
            });
            build_cluster(walker, coord, sectors)
        })
    }

    /// The zone of a polygon, whose cluster is opened for that.
    pub(super) fn zone_of(&mut self, walker: &mut Walker, polygon: PolygonId) -> InCluster {
        let cluster = self.open(walker, SectorCoord::holding(polygon).cluster());
        InCluster { cluster, member: self[cluster].zone_of(polygon) }
    }

    #[inline]
    pub(super) fn exit(&self, exit: InCluster) -> &ZoneExit {
        self[exit.cluster].exit(exit.member)
    }

    /// The exit on the far side of one, and the cost of getting there. An obstacle may yet lie across a link that
    /// leaves its cluster: [`Tables::is_clear`] tells, and costs more.
    #[inline]
    pub(super) fn follow(&mut self, walker: &mut Walker, from: InCluster) -> Option<(InCluster, f32)> {
        let table = &self[from.cluster];
        match (table.onward(from.member), *table.exit(from.member)) {
            (Onward::Nowhere, _) => None,
            (Onward::Inside(member, cost), _) => Some((InCluster { member, ..from }, cost.get())),
            (Onward::Outside, ZoneExit { passage: Passage::Entrance { side, number, .. }, location, .. }) => {
                let next = SectorCoord::in_cluster(table.coord, from.member.sector()).beside(side);
                let cluster = self.open(walker, next.cluster());
                let exit = self[cluster].sectors[next.index()].table.facing(side, number, location.place)?;
                Some((InCluster { cluster, member: InSector::new(next.index(), exit) }, 0.0))
            }
            (Onward::Outside, ZoneExit { passage: Passage::Move(number), .. }) => {
                self.follow_move(walker, from, number)
            }
            (Onward::Outside, _) => self.follow_link(walker, from),
        }
    }

    fn link_at(&self, exit: InCluster) -> Option<&LinkExit> {
        let Passage::Link(link) = self.exit(exit).passage else { return None };
        Some(&self[exit.cluster].sector(exit.member).links[link as usize])
    }

    /// The link or the move that leads on from an exit.
    pub(super) fn traversal(&self, exit: InCluster) -> Option<Traversal> {
        if let Passage::Move(number) = self.exit(exit).passage {
            let (placed, end) = self[exit.cluster].sector(exit.member).move_at(number);
            return placed.entered_at(end);
        }
        self.link_at(exit).map(|link| Traversal::Link(link.definition.id))
    }

    fn follow_move(&mut self, walker: &mut Walker, from: InCluster, number: u32) -> Option<(InCluster, f32)> {
        let (&placed, end) = self[from.cluster].sector(from.member).move_at(number);
        let (cost, sector) = (placed.cost_from(end)?, placed.sector(end.other()));
        let cluster = self.open(walker, sector.cluster());
        let exit = self[cluster].sectors[sector.index()].table.move_exit(&placed, end.other())?;
        Some((InCluster { cluster, member: InSector::new(sector.index(), exit) }, cost))
    }

    fn follow_link(&mut self, walker: &mut Walker, from: InCluster) -> Option<(InCluster, f32)> {
        let &LinkExit { ref definition, end, .. } = self.link_at(from)?;
        let link = place_link(walker.mesh, definition).ok().filter(|link| link.leads_from(end))?;
        SectorCoord::meeting(Rect::about(link[end.other()].place.real(), walker.stand_off())).find_map(|sector| {
            let cluster = self.open(walker, sector.cluster());
            let exit = self[cluster].sectors[sector.index()].table.link_exit(link.id, end.other())?;
            Some((InCluster { cluster, member: InSector::new(sector.index(), exit) }, walker.relative_link_cost(&link)))
        })
    }

    /// False if the exit is a link out of its cluster, and an obstacle lies across that link.
    #[inline]
    pub(super) fn is_clear(&self, walker: &Walker, exit: InCluster) -> bool {
        let may_be_shut = walker.view.has_shapes() && matches!(self[exit.cluster].onward(exit.member), Onward::Outside);
        may_be_shut.then(|| self.link_at(exit)).flatten().is_none_or(|link| {
            place_link(walker.mesh, &link.definition).is_ok_and(|link| is_link_clear(walker.view, &link))
        })
    }
}
