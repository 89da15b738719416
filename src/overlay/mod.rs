//! What is laid over a mesh with no bake: obstacles, volumes and links, each in one virtual world or in all.

mod baked_links;
mod body;
mod carve;
mod error;
mod layers;
mod link;
mod memo;
mod meshes;
mod plot;
mod shape;
mod view;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

pub(crate) use self::body::Body;
pub use self::error::EditError;
pub(crate) use self::layers::{Census, Layers, Shore};
pub use self::link::Link;
pub(crate) use self::link::{LinkEnd, PlacedLink, Span};
pub(crate) use self::shape::Prism;
pub use self::shape::Shape;
pub(crate) use self::view::View;
use crate::{Area, Mesh, Profile, Query, QueryError, Scratch};

/// The virtual world of what belongs to every world.
pub const ALL_WORLDS: i32 = -1;

/// The most corners of shapes near one tile in one world, and again in all worlds. It bounds what one carving can make.
const MAX_CORNERS_NEAR_A_TILE: usize = 8192;

/// Names an obstacle, a volume or a link.
///
/// An overlay counts from 1, and starts again only after [`Id::BAKED`]. The links baked into a mesh count on from that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    /// The nth link baked into a mesh has this number plus n.
    pub const BAKED: u32 = 1_000_000_000;
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone, Debug)]
enum Member {
    Body(Arc<Body>),
    Link(Arc<Span>),
}

/// A mesh with obstacles, volumes and links over it. The mesh itself is never changed, and may be shared.
///
/// An edit takes microseconds, and the very next query sees it. A tile is cut to shape when a query first comes upon
/// it, and that work is shared by its clones, and by the worlds that have nothing of their own there.
///
/// A clone is a snapshot that costs next to nothing. Give one to another thread, or add to one the obstacles of a
/// single query:
///
/// ```
/// use a3dnav::{ALL_WORLDS, Area, Baker, Model, Overlay, Point, Profile, Scratch, Settings, Shape, World};
///
/// let mut lane = Model::new();
/// lane.add_box(Point::new(0.0, -2.0, -1.0), Point::new(30.0, 2.0, 0.0), Area::ROAD);
/// let mut world = World::new();
/// world.add(lane)?;
/// let open = Overlay::new(Baker::new(&world, &Settings::default()).run()?);
///
/// let mut shut = open.clone();
/// shut.add_obstacle(Shape::Box { centre: Point::new(15.0, 0.0, 1.0), size: [0.2, 5.0, 2.0], heading: 0.0 }, ALL_WORLDS)?;
///
/// let (from, to, scratch) = (Point::new(1.0, 0.0, 1.0), Point::new(29.0, 0.0, 1.0), &mut Scratch::new());
/// assert!(open.query(&Profile::default(), scratch)?.reachable(from, to)?);
/// assert!(!shut.query(&Profile::default(), scratch)?.reachable(from, to)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay {
    mesh: Arc<Mesh>,
    /// Those of the worlds that have their own.
    worlds: Arc<BTreeMap<i32, Arc<Mesh>>>,
    layers: Layers,
    /// Each with whether it is switched on.
    members: RedBlackTreeMapSync<Id, (Member, bool)>,
    last: Id,
}

impl Overlay {
    /// The most obstacles, volumes and links together. A mesh holds no more links than this either.
    pub const MAX_MEMBERS: usize = 100_000;

    /// Holds at first only the links that are baked into the mesh.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let mesh: Arc<Mesh> = mesh.into();
        let members = mesh.links.iter().map(|link| (link.id, (Member::Link(Arc::clone(link)), true))).collect();
        Self { layers: mesh.layers.clone(), members, mesh, worlds: Arc::default(), last: Id(0) }
    }

    /// Prepares to ask questions for one kind of walker, in the profile's world.
    ///
    /// # Errors
    /// A value of the profile is out of range.
    pub fn query<'a>(&'a self, profile: &Profile, scratch: &'a mut Scratch) -> Result<Query<'a>, QueryError> {
        Query::new(self.mesh_of(profile.world), &self.layers, profile, scratch)
    }

    /// Blocks a shape on the floors whose walkers it reaches, in one world or in [`ALL_WORLDS`].
    ///
    /// # Errors
    /// The shape is out of range, or a limit has been reached.
    pub fn add_obstacle(&mut self, shape: Shape, world: i32) -> Result<Id, EditError> {
        self.add(|id, this| this.body(id, shape, None, world))
    }

    /// Gives an area to the floors in a shape, and to those whose walkers it reaches. The newest volume wins.
    ///
    /// # Errors
    /// The shape is out of range, or a limit has been reached.
    pub fn add_volume(&mut self, shape: Shape, area: Area, world: i32) -> Result<Id, EditError> {
        self.add(|id, this| this.body(id, shape, Some(area), world))
    }

    /// Adds a link, whose ends are snapped to the baked mesh of its world.
    ///
    /// # Errors
    /// An end finds no ground, the cost is out of range, or a limit has been reached.
    pub fn add_link(&mut self, link: Link) -> Result<Id, EditError> {
        self.add(|id, this| {
            let span = Span::new(id, link)?;
            span.on(this.mesh_of(link.world)).map(|_| Member::Link(span))
        })
    }

    /// Moves an obstacle or a volume, or changes its size.
    ///
    /// # Errors
    /// The id names neither, the shape is out of range, or its new place is crowded.
    pub fn reshape(&mut self, id: Id, shape: Shape) -> Result<(), EditError> {
        let (old, is_on) = self.members.get(&id).cloned().ok_or(EditError::Unknown(id))?;
        let Member::Body(body) = &old else { return Err(EditError::NotAShape(id)) };
        if body.shape == shape {
            return Ok(());
        }
        self.remove(id)?;
        let new = self.body(id, shape, body.area, body.world);
        self.insert(id, new.clone().unwrap_or(old), is_on);
        new.map(drop)
    }

    /// Switches a member off, as if it were not there, or on again.
    ///
    /// # Errors
    /// The id names nothing.
    pub fn set_enabled(&mut self, id: Id, is_enabled: bool) -> Result<(), EditError> {
        let (member, is_on) = self.members.get_mut(&id).ok_or(EditError::Unknown(id))?;
        match member {
            _ if std::mem::replace(is_on, is_enabled) == is_enabled => {}
            Member::Body(body) => self.layers.switch_body(body, is_enabled, &self.mesh),
            Member::Link(link) => self.layers.switch_link(link, is_enabled, &self.mesh),
        }
        Ok(())
    }

    /// Takes a member away.
    ///
    /// # Errors
    /// The id names nothing.
    pub fn remove(&mut self, id: Id) -> Result<(), EditError> {
        self.set_enabled(id, false)?;
        if let Some((Member::Body(body), _)) = self.members.get(&id) {
            self.layers.enrol(body, false, &self.mesh);
        }
        self.members.remove_mut(&id);
        Ok(())
    }

    /// Whether a member is switched on; none when the id names nothing.
    pub fn is_enabled(&self, id: Id) -> Option<bool> {
        self.members.get(&id).map(|&(_, is_on)| is_on)
    }

    /// The shape of an obstacle or a volume.
    pub fn shape(&self, id: Id) -> Option<Shape> {
        if let (Member::Body(body), _) = self.members.get(&id)? { Some(body.shape) } else { None }
    }

    /// A link as it was given.
    pub fn link(&self, id: Id) -> Option<Link> {
        if let (Member::Link(link), _) = self.members.get(&id)? { Some(link.link) } else { None }
    }

    fn body(&self, id: Id, shape: Shape, area: Option<Area>, world: i32) -> Result<Member, EditError> {
        shape.check()?;
        let body = Body::new(id, world, shape, area, &self.mesh);
        if self.layers.crowding(&body, &self.mesh) > MAX_CORNERS_NEAR_A_TILE {
            return Err(EditError::Crowded);
        }
        Ok(Member::Body(Arc::new(body)))
    }

    fn add(&mut self, make: impl FnOnce(Id, &Self) -> Result<Member, EditError>) -> Result<Id, EditError> {
        if self.members.size() >= Self::MAX_MEMBERS {
            return Err(EditError::TooMany);
        }
        let mut id = Id(self.last.0 % Id::BAKED + 1);
        while self.members.contains_key(&id) {
            id = Id(id.0 % Id::BAKED + 1);
        }
        self.insert(id, make(id, self)?, true);
        self.last = id;
        Ok(id)
    }

    fn insert(&mut self, id: Id, member: Member, is_on: bool) {
        if let Member::Body(body) = &member {
            self.layers.enrol(body, true, &self.mesh);
        }
        self.members.insert_mut(id, (member, false));
        _ = self.set_enabled(id, is_on);
    }
}
