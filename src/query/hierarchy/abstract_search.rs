//! A* over the abstract graph, whose nodes are entrances and link ends.
//!
//! The clusters of the start, of the goals and of ignored obstacles are searched zone by zone, and every other cluster is
//! crossed in one step by its group's table. The same search, confined to one cluster, unpacks such a step.

use std::sync::atomic::Ordering;

use super::block_queue::{BlockQueue, Settled};
use super::geodesic::Geodesics;
use super::group_rows::{MAX_KEPT_NODES, RowSearch};
use super::tables::{ClusterNumber, InCluster, Tables};
use super::transient_rows::TransientRows;
use super::zone_rows::ZoneRows;
use crate::geometry::Xy;
use crate::mesh::{IndexedSet, Key, Membership, Onward, PackedCost, ROWS_IN_BATCH, SectorCoord, cluster_square};
use crate::query::walker::Walker;

/// The nodes that one block of the queue stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Block {
    Zone(InCluster),
    Group(ClusterNumber, u32),
}

impl Key for Block {
    #[inline]
    fn halves(self) -> [u32; 2] {
        match self {
            Self::Zone(InCluster { cluster, member }) => [cluster.0 << 8 | member.sector() as u32, member.number()],
            Self::Group(cluster, group) => [!cluster.0, group],
        }
    }
}

/// A coming into a block.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    block: Block,
    /// The exit that was come in by. The first arrival of a search from a location has none.
    entry: Option<InCluster>,
    /// The arrival before, and the exit by which its block was left.
    previous: Option<(u32, InCluster)>,
}

/// A walk within one zone. A missing exit stands for the start, or for the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub entry: Option<InCluster>,
    pub exit: Option<InCluster>,
}

/// What a search needs besides its own lists.
pub(super) struct Context<'a, 'mesh, 'flood> {
    pub walker: &'a mut Walker<'mesh, 'flood>,
    pub tables: &'a mut Tables,
    /// For the zones whose paths are not known yet.
    pub geodesics: &'a mut Geodesics,
}

/// What a search is looking for.
pub(super) trait Objective {
    /// Whether the search may follow exits out of a cluster.
    const LEAVES_CLUSTER: bool;

    /// Whether a cluster is searched zone by zone.
    fn is_detailed(&self, cluster: Xy) -> bool;

    /// A lower bound on the cost from a place to the goal.
    fn heuristic(&self, place: Xy) -> f32;

    /// The search ends when no open node has an f-score below this.
    fn limit(&self) -> f32;

    /// Hears that the search has come into a zone at one of the zone's nodes.
    fn on_arrival(&mut self, _: &mut Context, _zone: InCluster, _node: u8, _cost: f32, _arrival: u32) {}

    /// Hears that a node has its final cost.
    fn on_settled(&mut self, node: InCluster, settled: &Settled);
}

/// Looks for one node of a cluster.
struct WithinCluster {
    target: InCluster,
    place: Xy,
    /// The least cost of a lattice unit of the straight line.
    rate: f32,
    /// The arrival by which the target was reached.
    found: Option<u32>,
}

impl Objective for WithinCluster {
    const LEAVES_CLUSTER: bool = false;

    fn is_detailed(&self, _: Xy) -> bool {
        true
    }

    #[inline]
    fn heuristic(&self, place: Xy) -> f32 {
        self.rate * (self.place - place).real().length() as f32
    }

    fn limit(&self) -> f32 {
        if self.found.is_some() { 0.0 } else { f32::INFINITY }
    }

    #[inline]
    fn on_settled(&mut self, node: InCluster, settled: &Settled) {
        if node == self.target {
            self.found = Some(settled.tag);
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct AbstractSearch {
    queue: BlockQueue,
    /// In the order of the queue's blocks.
    blocks: IndexedSet<Block>,
    /// The queue's tags are indices of these.
    arrivals: Vec<Arrival>,
    rows: RowSearch,
    transient_rows: TransientRows,
    /// The search within one cluster, which unpacks this one's steps across clusters.
    inner: Option<Box<Self>>,
}

impl AbstractSearch {
    fn clear(&mut self) {
        self.queue.clear();
        self.blocks.clear();
        self.arrivals.clear();
        self.transient_rows.clear();
    }

    /// Searches from a place in a zone, given the costs from there to the zone's nodes.
    pub fn run_from_zone(
        &mut self,
        context: &mut Context,
        zone: InCluster,
        row: &[PackedCost],
        objective: &mut impl Objective,
    ) {
        self.clear();
        self.arrivals.push(Arrival { block: Block::Zone(zone), entry: None, previous: None });
        if !row.is_empty() {
            let block = self.open_block(context.tables, Block::Zone(zone), objective);
            self.queue.offer(block, 0.0, row, 0);
            self.run(context, objective);
        }
    }

    fn run<O: Objective>(&mut self, context: &mut Context, objective: &mut O) {
        while let Some(settled) = self.queue.pop_below(objective.limit()) {
            let node = node_in(context.tables, self.blocks.members()[settled.block], settled.node);
            objective.on_settled(node, &settled);
            let is_group = matches!(self.blocks.members()[settled.block], Block::Group(..));
            for exit in context.tables[node.cluster].sector(node.member).exits_of(node.member.number()) {
                let exit = InCluster { member: node.member.with(exit), ..node };
                let is_wanted = match context.tables[exit.cluster].onward(exit.member) {
                    Onward::Inside(..) => !is_group,
                    Onward::Outside => O::LEAVES_CLUSTER,
                    Onward::Nowhere => false,
                };
                if let Some((far, cost)) = is_wanted.then(|| context.tables.follow(context.walker, exit)).flatten() {
                    self.arrive(context, far, settled.cost + cost, Some((settled.tag, exit)), objective);
                }
            }
        }
    }

    fn open_block(&mut self, tables: &Tables, block: Block, objective: &impl Objective) -> usize {
        let number = self.blocks.insert(block);
        if number == self.queue.block_count() {
            match block {
                Block::Zone(InCluster { cluster, member }) => {
                    let sector = tables[cluster].sector(member);
                    let nodes = sector.zones[member.number() as usize].nodes();
                    self.queue.add_block(nodes.map(|node| objective.heuristic(sector.node_location(node).place)));
                }
                Block::Group(cluster, group) => {
                    let nodes = &tables[cluster].groups[group as usize].nodes;
                    self.queue.add_block(nodes.iter().map(|&(_, place)| objective.heuristic(place)));
                }
            }
        }
        number
    }

    /// Comes into a block by an exit, and offers the block's nodes their costs from there.
    fn arrive(
        &mut self,
        context: &mut Context,
        entry: InCluster,
        cost: f32,
        previous: Option<(u32, InCluster)>,
        objective: &mut impl Objective,
    ) {
        let table = &context.tables[entry.cluster];
        let (exit, sector) = (*table.exit(entry.member), table.sector(entry.member));
        let (zone, node) = (InCluster { member: entry.member.with(exit.zone), ..entry }, sector.node_of(&exit));
        let has_other_exits = sector.exits_of(node).len() > 1;
        let view = context.walker.view;
        let (block, index) = if objective.is_detailed(table.coord) || view.is_transient(|| cluster_square(table.coord))
        {
            (Block::Zone(zone), exit.node.into())
        } else {
            let Some(Membership { group, .. }) = table.membership(zone.member) else { return };
            let nodes = &table.groups[group as usize].nodes;
            let Ok(index) = nodes.binary_search_by_key(&entry.member.with(node), |&(node, _)| node) else { return };
            (Block::Group(entry.cluster, group), index)
        };
        let number = self.open_block(context.tables, block, objective);
        // An earlier arrival that reaches this node as cheaply reaches everything beyond it as cheaply too.
        if self.queue.cost(number, index) <= cost
            || previous.is_some_and(|(_, left)| !context.tables.is_clear(context.walker, left))
        {
            return;
        }
        let tag = self.arrivals.len() as u32;
        self.arrivals.push(Arrival { block, entry: Some(entry), previous });
        if previous.is_some() && !has_other_exits {
            // Leaving by the same exit would only lead back.
            self.queue.close(number, index, cost);
        }
        let table = &context.tables[entry.cluster];
        match block {
            Block::Zone(_) => {
                let sector = table.sector(entry.member);
                let row = if view.is_transient(|| SectorCoord::in_cluster(table.coord, entry.member.sector()).square())
                {
                    self.transient_rows.row(context.walker, sector, zone, node)
                } else {
                    ZoneRows::new(sector, exit.zone, context.geodesics).row(context.walker, index)
                };
                self.queue.offer(number, cost, row, tag);
                objective.on_arrival(context, zone, exit.node, cost, tag);
            }
            Block::Group(_, group) => {
                let group = &table.groups[group as usize];
                let rows = self.rows.batch(context.walker, context.geodesics, table, group, index / ROWS_IN_BATCH);
                let count = group.nodes.len();
                self.queue.offer(number, cost, &rows[index % ROWS_IN_BATCH * count..][..count], tag);
            }
        }
    }

    /// Works out all the paths and rows of a cluster that are not known yet.
    pub fn prepare(&mut self, context: &mut Context, cluster: ClusterNumber) {
        let table = &context.tables[cluster];
        if table.is_prepared.load(Ordering::Relaxed) {
            return;
        }
        for sector in table.sectors.iter().map(|sector| &sector.table) {
            for zone in 0..sector.zones.len() as u32 {
                ZoneRows::new(sector, zone, context.geodesics).prepare(context.walker);
            }
        }
        for group in table.groups.iter().filter(|group| group.nodes.len() <= MAX_KEPT_NODES) {
            (0..group.batches.len())
                .for_each(|batch| _ = self.rows.batch(context.walker, context.geodesics, table, group, batch));
        }
        table.is_prepared.store(true, Ordering::Relaxed);
    }

    /// Appends the stages of the way that ends with an arrival and leaves its block by `exit`, the last stage first.
    pub fn trace(
        &mut self,
        context: &mut Context,
        mut arrival: u32,
        mut exit: Option<InCluster>,
        stages: &mut Vec<Stage>,
    ) {
        loop {
            let Arrival { block, entry, previous } = self.arrivals[arrival as usize];
            match (block, entry.zip(exit)) {
                (Block::Group(..), Some((entry, exit))) => {
                    self.inner.get_or_insert_default().unpack(context, [entry, exit], stages)
                }
                _ => stages.push(Stage { entry, exit }),
            }
            let Some((before, left)) = previous else { return };
            (arrival, exit) = (before, Some(left));
        }
    }

    /// Appends the stages of the cheapest way between two exits of one cluster, the last stage first.
    fn unpack(&mut self, context: &mut Context, [entry, exit]: [InCluster; 2], stages: &mut Vec<Stage>) {
        let table = &context.tables[exit.cluster];
        let (target, sector) = (table.exit(exit.member), table.sector(exit.member));
        let node = InCluster { member: exit.member.with(sector.node_of(target)), ..exit };
        // A link may cost less than its length, so the straight line is no lower bound among links.
        let rate = if table.sectors.iter().all(|sector| sector.table.links.is_empty()) { 1.0 } else { 0.0 };
        let objective = &mut WithinCluster { target: node, place: target.location.place, rate, found: None };
        self.clear();
        self.arrive(context, entry, 0.0, None, objective);
        self.run(context, objective);
        self.trace(context, objective.found.unwrap_or(0), Some(exit), stages);
    }
}

/// The node with an index in a block.
#[inline]
fn node_in(tables: &Tables, block: Block, index: usize) -> InCluster {
    match block {
        Block::Zone(zone @ InCluster { cluster, member }) => {
            let first = tables[cluster].sector(member).zones[member.number() as usize].first_node;
            InCluster { member: member.with(first + index as u32), ..zone }
        }
        Block::Group(cluster, group) => {
            InCluster { cluster, member: tables[cluster].groups[group as usize].nodes[index].0 }
        }
    }
}
