//! Fills the rows of a group, which are the costs across a cluster, for a batch of source nodes at once.
//!
//! The method is Bellman-Ford over zones, with one lane of a vector for each source, as customisable route planning
//! does. The sources of a batch lie side by side, so their searches advance together and few zones are relaxed twice.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::geodesic::Geodesics;
use super::zone_rows::ZoneRows;
use crate::mesh::{ClusterTable, Group, InSector, Onward, PackedCost, ROWS_IN_BATCH, SECTORS_IN_CLUSTER};
use crate::query::walker::Walker;

/// A group with more nodes keeps no rows, since they would take memory as the square of its nodes.
pub(super) const MAX_KEPT_NODES: usize = 2048;

/// The costs to one node from each source of a batch.
type Label = [f32; ROWS_IN_BATCH];

#[derive(Debug, Default)]
pub(super) struct RowSearch {
    /// Where each sector's nodes start in `labels` and `lowered_lanes`.
    first_nodes: [usize; SECTORS_IN_CLUSTER],
    labels: Vec<Label>,
    /// For each node, a bit for each lane that was last lowered from outside its zone, and is yet to be spread.
    lowered_lanes: Vec<u16>,
    /// The labels of a zone's moves as they were before the zone was relaxed.
    move_labels_before: Vec<Label>,
    /// The zones that have such nodes. A zone may be listed more than once.
    queue: VecDeque<InSector>,
}

/// Lowers each lane of a label to `cost` more than the same lane of another.
#[inline(always)]
fn lowered(label: &Label, from: &Label, cost: f32) -> Label {
    std::array::from_fn(|lane| if from[lane] + cost < label[lane] { from[lane] + cost } else { label[lane] })
}

#[inline(always)]
fn differing_lanes(a: &Label, b: &Label) -> u16 {
    (0..ROWS_IN_BATCH).fold(0, |lanes, lane| lanes | u16::from(a[lane] != b[lane]) << lane)
}

impl RowSearch {
    /// One batch of a group's rows, which is worked out now if no search has needed it yet.
    #[inline]
    pub fn batch<'a>(
        &mut self,
        walker: &mut Walker,
        geodesics: &mut Geodesics,
        table: &'a ClusterTable,
        group: &'a Group,
        batch: usize,
    ) -> Cow<'a, [PackedCost]> {
        if let Some(rows) = group.batches[batch].get() {
            return Cow::Borrowed(rows);
        }
        // Not within `get_or_init`, which would make the server's thread wait for a worker.
        let rows = self.find(walker, geodesics, table, group, batch);
        if group.nodes.len() > MAX_KEPT_NODES {
            return Cow::Owned(rows);
        }
        Cow::Borrowed(group.batches[batch].get_or_init(|| {
            table.charge.add(size_of_val(&*rows));
            rows.into()
        }))
    }

    #[cold]
    fn find(
        &mut self,
        walker: &mut Walker,
        geodesics: &mut Geodesics,
        table: &ClusterTable,
        group: &Group,
        batch: usize,
    ) -> Vec<PackedCost> {
        let mut count = 0;
        for (first, sector) in self.first_nodes.iter_mut().zip(&table.sectors) {
            (*first, count) = (count, count + sector.table.first_exits.len() - 1);
        }
        self.labels.clear();
        self.labels.resize(count, [f32::INFINITY; ROWS_IN_BATCH]);
        self.lowered_lanes.clear();
        self.lowered_lanes.resize(count, 0);
        self.queue.clear();

        let sources = &group.nodes[batch * ROWS_IN_BATCH..group.nodes.len().min((batch + 1) * ROWS_IN_BATCH)];
        for (lane, &(source, _)) in sources.iter().enumerate() {
            let mut label = [f32::INFINITY; ROWS_IN_BATCH];
            label[lane] = 0.0;
            self.enter(table, source.with(table.sector(source).exits_of(source.number()).start), &label, 0.0);
        }
        while let Some(zone) = self.queue.pop_front() {
            self.relax_zone(walker, geodesics, table, zone);
        }
        let label = |node: &InSector| &self.labels[self.first_nodes[node.sector()] + node.number() as usize];
        let mut rows = Vec::with_capacity(sources.len() * group.nodes.len());
        (0..sources.len())
            .for_each(|lane| rows.extend(group.nodes.iter().map(|(node, _)| PackedCost::new(label(node)[lane]))));
        rows
    }

    /// Comes into a zone by an exit, at `cost` more than a label.
    #[inline]
    fn enter(&mut self, table: &ClusterTable, exit: InSector, from: &Label, cost: f32) {
        let node = self.first_nodes[exit.sector()] + table.sector(exit).node_of(table.exit(exit)) as usize;
        let (label, zone) = (lowered(&self.labels[node], from, cost), table.zone_of_exit(exit));
        let lanes = differing_lanes(&label, &self.labels[node]);
        if lanes != 0 {
            if self.lowered_lanes[node] == 0 && self.queue.back() != Some(&zone) {
                self.queue.push_back(zone);
            }
            self.labels[node] = label;
            self.lowered_lanes[node] |= lanes;
        }
    }

    /// Spreads the lowered labels of a zone to all its nodes, and from there through its exits.
    fn relax_zone(&mut self, walker: &mut Walker, geodesics: &mut Geodesics, table: &ClusterTable, zone: InSector) {
        let (sector, first) = (table.sector(zone), self.first_nodes[zone.sector()]);
        let own_zone = &sector.zones[zone.number() as usize];
        let (nodes, sources) = (own_zone.nodes(), own_zone.source_count());
        let own = first + nodes.start as usize..first + nodes.end as usize;
        if self.lowered_lanes[own.clone()].iter().all(|&lanes| lanes == 0) {
            return;
        }
        let mut rows = ZoneRows::new(sector, zone.number(), geodesics);
        self.move_labels_before.clear();
        self.move_labels_before.extend_from_slice(&self.labels[own.start + sources..own.end]);
        for (index, node) in own.clone().enumerate() {
            let (mut lanes, from) = (std::mem::take(&mut self.lowered_lanes[node]), self.labels[node]);
            if lanes != 0 && index >= sources {
                // A move's row is costly to find, and is not needed for a lane that a walk within the zone has beaten.
                lanes &= !differing_lanes(&from, &self.move_labels_before[index - sources]);
            }
            if lanes != 0 {
                self.labels[own.clone()]
                    .iter_mut()
                    .zip(rows.row(walker, index))
                    .for_each(|(label, cost)| *label = lowered(label, &from, cost.get()));
            }
        }
        for node in nodes {
            for exit in sector.exits_of(node) {
                if let Onward::Inside(twin, cost) = table.onward(zone.with(exit)) {
                    let from = self.labels[first + node as usize];
                    self.enter(table, twin, &from, cost.get());
                }
            }
        }
    }
}
