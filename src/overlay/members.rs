//! The public [`Overlay`], and the edits of its members: obstacles, volumes and off-mesh links.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::history::{Change, Effect, History};
use super::member_map::{Member, MemberEntry, MemberMap};
use super::placed_shape::{PlacedShape, ShapeKind};
use super::shapes::ShapeIndex;
use crate::area::Area;
use crate::member::{ALL_WORLDS, EditError, Id, Link, MAX_CORNERS_NEAR_A_TILE, MAX_MEMBERS, Shape};
use crate::mesh::{End, LinkDefinition, LinkIndex, Mesh};

/// A mesh with obstacles, volumes and links over it. The mesh itself is never changed, and may be shared.
///
/// An edit takes microseconds, and the very next query sees it. A tile is carved when a query first enters it. The
/// carved tile is shared by the overlay's clones, and by the worlds that have no shape of their own there.
///
/// A clone is a snapshot that costs almost nothing. Give one to another thread, or add to one the obstacles of a single
/// query:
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
    /// The meshes of the virtual worlds that have their own.
    pub(super) worlds: Arc<BTreeMap<i32, Arc<Mesh>>>,
    pub(super) shapes: ShapeIndex,
    links: LinkIndex,
    pub(super) members: MemberMap,
    /// The id that was given out last.
    pub(super) last_id: Id,
    pub(super) history: History,
    /// The layer that new obstacles and volumes go into.
    pub(super) layer: u8,
}

impl Overlay {
    /// The most obstacles, volumes and links together. A mesh holds no more links than this either.
    pub const MAX_MEMBERS: usize = MAX_MEMBERS;

    /// An overlay whose only members are the links that are baked into the mesh.
    pub fn new(mesh: impl Into<Arc<Mesh>>) -> Self {
        let mesh: Arc<Mesh> = mesh.into();
        let mut members = MemberMap::default();
        for link in mesh.links.iter() {
            members.insert(link.id, MemberEntry { member: Member::Link(Arc::clone(link)), is_enabled: true });
        }
        Self {
            shapes: ShapeIndex::default(),
            links: mesh.link_index.clone(),
            members,
            mesh,
            worlds: Arc::default(),
            last_id: Id(0),
            history: History::default(),
            layer: 0,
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

    /// Adds an obstacle, in one world or in [`ALL_WORLDS`]. It blocks its shape on each floor where
    /// a walker would touch it.
    ///
    /// # Errors
    /// The shape is out of range, or a limit has been reached.
    pub fn add_obstacle(&mut self, shape: Shape, world: i32) -> Result<Id, EditError> {
        self.add(|id, this| this.place_shape(id, shape, ShapeKind::Obstacle, world, this.layer))
    }

    /// Adds an obstacle with an id that no member has, and that [`Overlay::reserve_id`] never gives.
    pub(crate) fn add_obstacle_as(&mut self, id: Id, shape: Shape, world: i32) -> Result<(), EditError> {
        let member = self.place_shape(id, shape, ShapeKind::Obstacle, world, self.layer)?;
        self.insert(id, MemberEntry { member, is_enabled: true });
        Ok(())
    }

    /// Takes the id that the next member would have had, for a caller whose agents share one series with the members.
    pub fn reserve_id(&mut self) -> Id {
        self.last_id = self.next_id();
        self.last_id
    }

    fn next_id(&self) -> Id {
        let mut id = Id(self.last_id.0 % Id::BAKED + 1);
        while self.members.get(id).is_some() {
            id = Id(id.0 % Id::BAKED + 1);
        }
        id
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// Adds a volume, which gives an area to the floors inside its shape, and to those where a walker would touch it.
    /// Where volumes overlap, the newest wins.
    ///
    /// # Errors
    /// The shape is out of range, or a limit has been reached.
    pub fn add_volume(&mut self, shape: Shape, area: Area, world: i32) -> Result<Id, EditError> {
        self.add(|id, this| this.place_shape(id, shape, ShapeKind::Volume(area), world, this.layer))
    }

    /// Adds a link if `check` accepts it on the mesh of the link's world.
    pub(crate) fn add_checked_link(
        &mut self,
        link: Link,
        check: impl FnOnce(&Mesh, &LinkDefinition) -> Result<(), EditError>,
    ) -> Result<Id, EditError> {
        self.add(|id, this| {
            this.links.check_room(&link)?;
            let definition = LinkDefinition::new(id, link)?;
            check(this.mesh_of(link.world), &definition).map(|()| Member::Link(definition))
        })
    }

    /// Moves an obstacle or a volume, or changes its size.
    ///
    /// # Errors
    /// The id is not that of an obstacle or a volume, the shape is out of range, or a tile near its new place would
    /// have too many corners.
    pub fn reshape(&mut self, id: Id, shape: Shape) -> Result<(), EditError> {
        let MemberEntry { member: old, is_enabled } = self.members.get(id).cloned().ok_or(EditError::Unknown(id))?;
        let Member::Shape(placed) = &old else { return Err(EditError::NotAShape(id)) };
        if placed.shape == shape {
            return Ok(());
        }
        self.remove(id)?;
        let new = self.place_shape(id, shape, placed.kind, placed.world, placed.layer);
        self.insert(id, MemberEntry { member: new.clone().unwrap_or(old), is_enabled });
        new.map(drop)
    }

    /// Enables or disables a member. Queries ignore a disabled member.
    ///
    /// # Errors
    /// No member has the id.
    pub fn set_enabled(&mut self, id: Id, is_enabled: bool) -> Result<(), EditError> {
        let entry = self.members.get_mut(id).ok_or(EditError::Unknown(id))?;
        match &entry.member {
            _ if std::mem::replace(&mut entry.is_enabled, is_enabled) == is_enabled => {}
            Member::Shape(placed) => {
                self.shapes.set_enabled(placed, is_enabled, &self.mesh);
                let effect = match placed.kind {
                    ShapeKind::Obstacle if is_enabled => Effect::Closes,
                    ShapeKind::Obstacle => Effect::Opens,
                    ShapeKind::Volume(_) => Effect::Alters,
                };
                self.history.record(Change { world: placed.world, rect: placed.prism.rect, effect }, placed.hash);
            }
            Member::Link(link) => {
                let windows = self.mesh.link_windows(link);
                let world = if link.link.door.is_some() { ALL_WORLDS } else { link.link.world };
                self.links.set_enabled(link, windows, is_enabled);
                let effect = if is_enabled { Effect::Links } else { Effect::Closes };
                for (rect, end) in windows.into_iter().zip(End::BOTH) {
                    self.history.record(Change { world, rect, effect }, link.hash(end));
                }
            }
        }
        Ok(())
    }

    /// Removes a member.
    ///
    /// # Errors
    /// No member has the id.
    pub fn remove(&mut self, id: Id) -> Result<(), EditError> {
        self.set_enabled(id, false)?;
        if let Some(MemberEntry { member: Member::Shape(placed), .. }) = self.members.get(id) {
            self.shapes.unregister(placed, &self.mesh);
        }
        self.members.remove(id);
        Ok(())
    }

    /// Puts the obstacles and volumes that are added from now on into a layer, so that [`Overlay::remove_layer`] can
    /// remove them together. The first layer is 0. No answer depends on layers, but each one in use slows queries a little.
    pub fn set_layer(&mut self, layer: u8) {
        self.layer = layer;
    }

    /// Removes all the obstacles and volumes of a layer. Only freeing them takes time, and an earlier clone of the overlay
    /// can put that off or take it to another thread.
    pub fn remove_layer(&mut self, layer: u8) {
        self.members.remove_layer(layer);
        self.shapes.remove_layer(layer);
        self.history.record(Change::ANYTHING, layer.into());
    }

    /// A copy that has only these members and the baked links. Its cost does not depend on the members that are left
    /// out, so it is the quick way to remove most of them.
    #[must_use]
    pub fn with_only(&self, ids: impl IntoIterator<Item = Id>) -> Self {
        let bare = Self::new(Arc::clone(&self.mesh));
        let mut copy = Self { worlds: Arc::clone(&self.worlds), last_id: self.last_id, layer: self.layer, ..bare };
        for link in self.mesh.links.iter() {
            _ = match self.is_enabled(link.id) {
                Some(is_enabled) => copy.set_enabled(link.id, is_enabled),
                None => copy.remove(link.id),
            };
        }
        for id in ids {
            if let Some(entry) = self.members.get(id).filter(|_| copy.members.get(id).is_none()) {
                copy.insert(id, entry.clone());
            }
        }
        copy
    }

    /// Whether a member is enabled; `None` when no member has the id.
    pub fn is_enabled(&self, id: Id) -> Option<bool> {
        self.members.get(id).map(|entry| entry.is_enabled)
    }

    /// The shape of an obstacle or a volume.
    pub fn shape(&self, id: Id) -> Option<Shape> {
        if let Member::Shape(placed) = &self.members.get(id)?.member { Some(placed.shape) } else { None }
    }

    /// A link as it was given.
    pub fn link(&self, id: Id) -> Option<Link> {
        if let Member::Link(link) = &self.members.get(id)?.member { Some(link.link) } else { None }
    }

    pub(super) fn place_shape(
        &self,
        id: Id,
        shape: Shape,
        kind: ShapeKind,
        world: i32,
        layer: u8,
    ) -> Result<Member, EditError> {
        shape.check()?;
        let placed = PlacedShape::new(id, world, layer, shape, kind, &self.mesh);
        if self.shapes.max_corners_with(&placed, &self.mesh) > MAX_CORNERS_NEAR_A_TILE {
            return Err(EditError::Crowded);
        }
        Ok(Member::Shape(Arc::new(placed)))
    }

    fn add(&mut self, make: impl FnOnce(Id, &Self) -> Result<Member, EditError>) -> Result<Id, EditError> {
        if self.members.count() >= Self::MAX_MEMBERS {
            return Err(EditError::TooMany);
        }
        let id = self.next_id();
        self.insert(id, MemberEntry { member: make(id, self)?, is_enabled: true });
        self.last_id = id;
        Ok(id)
    }

    pub(super) fn insert(&mut self, id: Id, MemberEntry { member, is_enabled }: MemberEntry) {
        if let Member::Shape(placed) = &member {
            self.shapes.register(placed, &self.mesh);
        }
        self.members.insert(id, MemberEntry { member, is_enabled: false });
        _ = self.set_enabled(id, is_enabled);
    }
}
