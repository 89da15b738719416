//! An off-mesh link as it was given, and as it is snapped to one mesh.

use std::ops::Index;
use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::geometry::Xy;
use crate::member::{EditError, Id, Link, check_place};
use crate::mesh::graph::PolygonId;
use crate::mesh::lru_cache::LruCache;

/// A walker stands at most `STAND_OFF_RADII` times its radius plus `STAND_OFF_UNITS` from the end of a link.
pub(crate) const STAND_OFF_RADII: f64 = 3.0;
/// In lattice units; see [`STAND_OFF_RADII`].
pub(crate) const STAND_OFF_UNITS: f64 = 8.0;

/// Which end of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum End {
    From,
    To,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::From, Self::To];

    pub fn other(self) -> Self {
        match self {
            Self::From => Self::To,
            Self::To => Self::From,
        }
    }
}

/// Where an end of a link lies on the baked mesh.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub polygon: PolygonId,
    pub place: Xy,
    /// In height units.
    pub z: f64,
}

/// A link whose ends have been snapped to one mesh. Index it by [`End`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedLink {
    pub id: Id,
    /// The link as it was given.
    pub link: Link,
    pub anchors: [Anchor; 2],
    /// The cost of taking the link, in lattice units.
    pub cost: f64,
}

impl PlacedLink {
    /// Whether a walker may enter the link at an end.
    pub fn leads_from(&self, end: End) -> bool {
        end == End::From || !self.link.one_way
    }
}

impl Index<End> for PlacedLink {
    type Output = Anchor;

    fn index(&self, end: End) -> &Anchor {
        &self.anchors[end as usize]
    }
}

/// A checked link that belongs to no particular mesh. It is snapped again when the ground at an end changes, and is
/// never taken while an end has no ground.
#[derive(Debug)]
pub(crate) struct LinkDefinition {
    pub id: Id,
    pub link: Link,
    /// The last snapping of each end, keyed by the stamp of the tiles there.
    pub anchors: [LruCache<Option<Anchor>, 1>; 2],
}

impl LinkDefinition {
    /// How far the ends of a link are snapped, in metres: the reach of the default profile.
    pub const REACH: f32 = 3.0;

    pub fn new(id: Id, link: Link) -> Result<Arc<Self>, EditError> {
        if !(link.cost > 0.0 && link.cost.is_finite()) {
            return Err(EditError::Cost(link.cost));
        }
        check_place(link.from).and(check_place(link.to))?;
        Ok(Arc::new(Self { id, link, anchors: Default::default() }))
    }

    /// A hash of all that a search sees of the link, for one of its ends.
    pub fn hash(&self, end: End) -> u64 {
        let Link { from, to, one_way, cost, world, door: _ } = self.link;
        let numbers = [from.x, from.y, from.z, to.x, to.y, to.z, cost].map(f32::to_bits);
        let others = [self.id.0, world.cast_unsigned(), one_way.into(), end as u32];
        xxh3_64_with_seed(bytemuck::must_cast_slice(&numbers), xxh3_64(bytemuck::must_cast_slice(&others)))
    }
}
