//! Builds the table of a cluster from those of its sectors: where each exit leads, and the parts and groups of zones.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use crate::disjoint_sets::DisjointSets;
use crate::geometry::Xy;
use crate::mesh::{
    ClusterSector, ClusterTable, Group, InSector, LinkExit, Membership, Mesh, Onward, PackedCost, Passage, PlacedLink,
    ROWS_IN_BATCH, SECTORS_IN_CLUSTER, SectorCoord, SectorTable, ZoneExit,
};
use crate::query::links::{is_link_clear, place_link};
use crate::query::walker::Walker;

type Sectors = [Arc<SectorTable>; SECTORS_IN_CLUSTER];

/// The other side of an exit, if that lies in the same cluster.
fn inner_twin(mesh: &Mesh, coord: Xy, sectors: &Sectors, index: usize, exit: &ZoneExit) -> Option<InSector> {
    match exit.passage {
        Passage::Entrance { side, number, .. } => {
            let next =
                Some(SectorCoord::in_cluster(coord, index).beside(side)).filter(|next| next.cluster() == coord)?;
            Some(InSector::new(next.index(), sectors[next.index()].facing(side, number, exit.location.place)?))
        }
        Passage::Link(link) => {
            let LinkExit { definition, end, .. } = &sectors[index].links[link as usize];
            let far = SectorCoord::meeting(mesh.link_windows(definition)[end.other() as usize]);
            far.filter(|far| far.cluster() == coord).find_map(|far| {
                Some(InSector::new(far.index(), sectors[far.index()].link_exit(definition.id, end.other())?))
            })
        }
        Passage::Move(number) => {
            let (placed, end) = sectors[index].move_at(number);
            let far = Some(placed.sector(end.other())).filter(|far| far.cluster() == coord)?;
            Some(InSector::new(far.index(), sectors[far.index()].move_exit(placed, end.other())?))
        }
    }
}

/// Whether a walker can pass an exit both ways, even in a query that takes no links.
fn is_two_way(sector: &SectorTable, exit: &ZoneExit) -> bool {
    match exit.passage {
        Passage::Entrance { .. } => true,
        Passage::Link(_) => false,
        Passage::Move(number) => !sector.move_at(number).0.kinds.contains(&None),
    }
}

fn onward(walker: &Walker, sector: &SectorTable, exit: &ZoneExit, twin: Option<InSector>) -> Onward {
    match (twin, exit.passage) {
        (None, _) => Onward::Outside,
        (Some(twin), Passage::Entrance { .. }) => Onward::Inside(twin, PackedCost::new(0.0)),
        (Some(twin), Passage::Link(link)) => {
            let LinkExit { definition, end, .. } = &sector.links[link as usize];
            let is_open = |link: &PlacedLink| link.leads_from(*end) && is_link_clear(walker.view, link);
            let link = place_link(walker.mesh, definition).ok().filter(is_open);
            link.map_or(Onward::Nowhere, |link| Onward::Inside(twin, PackedCost::new(walker.relative_link_cost(&link))))
        }
        (Some(twin), Passage::Move(number)) => {
            let (placed, end) = sector.move_at(number);
            placed.cost_from(end).map_or(Onward::Nowhere, |cost| Onward::Inside(twin, PackedCost::new(cost)))
        }
    }
}

/// Numbers the sets densely, and returns each member's set and the count of sets.
fn labels(sets: &mut DisjointSets, count: u32) -> (Vec<u32>, usize) {
    let (mut labels, mut next) = (Vec::<u32>::with_capacity(count as usize), 0);
    for member in 0..count {
        // The root of a set is its least member, so it has been labelled unless it is this one.
        let label = labels.get(sets.root(member) as usize).copied();
        labels.push(label.unwrap_or(next));
        next += u32::from(label.is_none());
    }
    (labels, next as usize)
}

pub(super) fn build_cluster(walker: &Walker, coord: Xy, sectors: Sectors) -> ClusterTable {
    let (mut first_zones, mut zone_count) = ([0; SECTORS_IN_CLUSTER], 0);
    for (first, sector) in first_zones.iter_mut().zip(&sectors) {
        (*first, zone_count) = (zone_count, zone_count + sector.zones.len() as u32);
    }
    let zone_of =
        |exit: InSector| first_zones[exit.sector()] + sectors[exit.sector()].exits[exit.number() as usize].zone;

    let [mut part_sets, mut group_sets] = [(); 2].map(|()| DisjointSets::new(zone_count as usize));
    let mut onwards: [Box<[Onward]>; SECTORS_IN_CLUSTER] = std::array::from_fn(|index| {
        let leads = sectors[index].exits.iter().map(|exit| {
            let lead = onward(walker, &sectors[index], exit, inner_twin(walker.mesh, coord, &sectors, index, exit));
            if let Onward::Inside(twin, _) = lead {
                group_sets.join(first_zones[index] + exit.zone, zone_of(twin));
                if is_two_way(&sectors[index], exit) {
                    part_sets.join(first_zones[index] + exit.zone, zone_of(twin));
                }
            }
            lead
        });
        leads.collect()
    });
    let (part_of, part_count) = labels(&mut part_sets, zone_count);
    let (group_of, group_count) = labels(&mut group_sets, zone_count);

    let (mut parts, mut group_nodes) = (vec![Vec::new(); part_count], vec![Vec::new(); group_count]);
    for (index, sector) in sectors.iter().enumerate() {
        for ((number, exit), lead) in (0..).zip(&sector.exits).zip(&onwards[index]) {
            let zone = (first_zones[index] + exit.zone) as usize;
            let may_leave_part = match *lead {
                Onward::Inside(twin, _) => part_of[zone_of(twin) as usize] != part_of[zone],
                Onward::Outside => true,
                Onward::Nowhere => false,
            };
            parts[part_of[zone] as usize].extend(may_leave_part.then_some(InSector::new(index, number)));
            let (nodes, node) = (&mut group_nodes[group_of[zone] as usize], InSector::new(index, sector.node_of(exit)));
            if matches!(lead, Onward::Outside) && nodes.last() != Some(&node) {
                nodes.push(node);
            }
        }
    }
    let groups = group_nodes.into_iter().map(|nodes| Group {
        batches: nodes.chunks(ROWS_IN_BATCH).map(|_| OnceLock::new()).collect(),
        nodes: nodes.iter().map(|&node| (node, sectors[node.sector()].node_location(node.number()).place)).collect(),
    });
    let groups: Box<[Group]> = groups.collect();
    let ends = parts.iter().scan(0, |end, exits| {
        *end += exits.len() as u32;
        Some(*end)
    });
    let (first_part_exits, part_exits): (Box<[u32]>, Box<[InSector]>) =
        ([0].into_iter().chain(ends).collect(), parts.concat().into());

    let charge = walker.mesh.tables.account.open_charge();
    charge.add(
        size_of::<ClusterTable>() + size_of_val(&*groups) + size_of_val(&*first_part_exits) + size_of_val(&*part_exits),
    );
    charge.add(groups.iter().map(|group| size_of_val(&*group.nodes) + size_of_val(&*group.batches)).sum());
    charge.add(
        onwards.iter().map(|leads| size_of_val(&**leads)).sum::<usize>() + part_of.len() * size_of::<Membership>(),
    );
    let sectors = std::array::from_fn(|index| {
        let zones = (first_zones[index] as usize..).take(sectors[index].zones.len());
        ClusterSector {
            table: Arc::clone(&sectors[index]),
            onward: std::mem::take(&mut onwards[index]),
            memberships: zones.map(|zone| Membership { part: part_of[zone], group: group_of[zone] }).collect(),
        }
    });
    ClusterTable { coord, sectors, part_exits, first_part_exits, groups, is_prepared: AtomicBool::new(false), charge }
}
