//! The public overlay: adding, switching and removing members.

use std::collections::BTreeMap;

use std::sync::Arc;

use rpds::RedBlackTreeMapSync;

use super::placed_shape::PlacedShape;
use super::shapes::ShapeIndex;
use crate::area::Area;
use crate::member::{EditError, Id, Link, MAX_CORNERS_NEAR_A_TILE, MAX_MEMBERS, Shape};
use crate::mesh::{LinkDefinition, LinkIndex, Mesh};

#[derive(Clone, Debug)]
pub(super) enum Member {
    Shape(Arc<PlacedShape>),
    Link(Arc<LinkDefinition>),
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
    pub(super) mesh: Arc<Mesh>,
    /// Those of the worlds that have their own.
    pub(super) worlds: Arc<BTreeMap<i32, Arc<Mesh>>>,
    pub(super) shapes: ShapeIndex,
    links: LinkIndex,
    /// Each with whether it is switched on.
    pub(super) members: RedBlackTreeMapSync<Id, (Member, bool)>,
    pub(super) last: Id,
}

impl Overlay {
    /// The most obstacles, volumes and links together. A mesh holds no more links than this either.
    pub const MAX_MEMBERS: usize = MAX_MEMBERS;

    /// Holds at first only the links that are baked into the mesh.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let mesh: Arc<Mesh> = mesh.into();
        let members = mesh.links.iter().map(|link| (link.id, (Member::Link(Arc::clone(link)), true))).collect();
        Self {
            shapes: ShapeIndex::default(),
            links: mesh.link_index.clone(),
            members,
            mesh,
            worlds: Arc::default(),
            last: Id(0),
        }
    }

    /// The enabled obstacles and volumes, of all worlds.
    pub(crate) fn shape_index(&self) -> &ShapeIndex {
        &self.shapes
    }

    /// The enabled links, of all worlds.
    pub(crate) fn link_index(&self) -> &LinkIndex {
        &self.links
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

    /// Adds a link if `check` accepts it on the mesh of the link's world.
    pub(crate) fn add_checked_link(
        &mut self,
        link: Link,
        check: impl FnOnce(&Mesh, &LinkDefinition) -> Result<(), EditError>,
    ) -> Result<Id, EditError> {
        self.add(|id, this| {
            let definition = LinkDefinition::new(id, link)?;
            check(this.mesh_of(link.world), &definition).map(|()| Member::Link(definition))
        })
    }

    /// Moves an obstacle or a volume, or changes its size.
    ///
    /// # Errors
    /// The id names neither, the shape is out of range, or its new place is crowded.
    pub fn reshape(&mut self, id: Id, shape: Shape) -> Result<(), EditError> {
        let (old, is_on) = self.members.get(&id).cloned().ok_or(EditError::Unknown(id))?;
        let Member::Shape(body) = &old else { return Err(EditError::NotAShape(id)) };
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
            Member::Shape(body) => self.shapes.set_enabled(body, is_enabled, &self.mesh),
            Member::Link(link) => self.links.set_enabled(link, self.mesh.link_windows(link), is_enabled),
        }
        Ok(())
    }

    /// Takes a member away.
    ///
    /// # Errors
    /// The id names nothing.
    pub fn remove(&mut self, id: Id) -> Result<(), EditError> {
        self.set_enabled(id, false)?;
        if let Some((Member::Shape(body), _)) = self.members.get(&id) {
            self.shapes.enrol(body, false, &self.mesh);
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
        if let (Member::Shape(body), _) = self.members.get(&id)? { Some(body.shape) } else { None }
    }

    /// A link as it was given.
    pub fn link(&self, id: Id) -> Option<Link> {
        if let (Member::Link(link), _) = self.members.get(&id)? { Some(link.link) } else { None }
    }

    fn body(&self, id: Id, shape: Shape, area: Option<Area>, world: i32) -> Result<Member, EditError> {
        shape.check()?;
        let body = PlacedShape::new(id, world, shape, area, &self.mesh);
        if self.shapes.crowding(&body, &self.mesh) > MAX_CORNERS_NEAR_A_TILE {
            return Err(EditError::Crowded);
        }
        Ok(Member::Shape(Arc::new(body)))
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

    pub(super) fn insert(&mut self, id: Id, member: Member, is_on: bool) {
        if let Member::Shape(body) = &member {
            self.shapes.enrol(body, true, &self.mesh);
        }
        self.members.insert_mut(id, (member, false));
        _ = self.set_enabled(id, is_on);
    }
}
