//! Snapshots of the overlay for queued searches, kept as a chain of deltas.
//!
//! A clone of the overlay keeps alive all that later edits replace. So only the first search in the queue gets a
//! clone. Each search behind it gets the edits since the search before, and a worker replays those edits when the search
//! starts.

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use a3dnav::Overlay;
use parking_lot::Mutex;

use super::edit::Edit;
use crate::cancellation::Cancellation;
use crate::script::NativeError;

/// The most edits in one delta, which bounds the time of its replay. After more, the next snapshot is a clone.
const MAX_EDITS: usize = 4096;

/// The overlay as it was at one moment.
pub struct OverlaySnapshot(Arc<Revision>);

struct Revision {
    /// The server's thread never takes this lock, which is held during a replay.
    content: Mutex<Content>,
    has_started: AtomicBool,
}

enum Content {
    Whole(Box<Overlay>),
    /// `parent` is `None` only while the revision is being dropped.
    Delta {
        parent: Option<Arc<Revision>>,
        edits: Box<[Edit]>,
    },
}

/// Makes the snapshots of one overlay. It must be told of every change to that overlay.
#[derive(Default)]
pub struct Journal {
    latest: Weak<Revision>,
    /// The edits since `latest`, for as long as that lives.
    edits: Vec<Edit>,
}

impl Journal {
    pub fn record(&mut self, edit: Edit) {
        if self.latest.strong_count() > 0 && self.edits.len() < MAX_EDITS {
            self.edits.push(edit);
        } else {
            self.interrupt();
        }
    }

    /// Notes a change that cannot be replayed.
    pub fn interrupt(&mut self) {
        *self = Self::default();
    }

    pub fn snapshot(&mut self, current: Overlay) -> OverlaySnapshot {
        let edits = mem::take(&mut self.edits);
        let content = match self.latest.upgrade() {
            Some(latest) if edits.is_empty() => return OverlaySnapshot(latest),
            Some(latest) if !latest.has_started.load(Ordering::Relaxed) => {
                Content::Delta { parent: Some(latest), edits: edits.into() }
            }
            _ => Content::Whole(current.into()),
        };
        let revision = Arc::new(Revision { content: Mutex::new(content), has_started: AtomicBool::new(false) });
        self.latest = Arc::downgrade(&revision);
        OverlaySnapshot(revision)
    }
}

impl OverlaySnapshot {
    /// Replays the deltas since the nearest whole overlay. Workers may call this in any order.
    pub fn overlay(self, cancellation: &Cancellation) -> Result<Overlay, NativeError> {
        self.0.has_started.store(true, Ordering::Relaxed);
        let (mut deltas, mut next) = (Vec::new(), self.0);
        let mut overlay = loop {
            let parent = match &*next.content.lock() {
                Content::Whole(overlay) => break Overlay::clone(overlay),
                Content::Delta { parent, .. } => parent.clone().expect("a revision in use has its parent"),
            };
            deltas.push(mem::replace(&mut next, parent));
        };
        drop(next);
        while let Some(revision) = deltas.pop() {
            if cancellation.is_cancelled() {
                return Err(NativeError::Cancelled);
            }
            let mut content = revision.content.lock();
            match &*content {
                Content::Whole(replayed_meanwhile) => overlay = Overlay::clone(replayed_meanwhile),
                Content::Delta { edits, .. } => {
                    edits.iter().try_for_each(|edit| edit.apply(&mut overlay).map(drop))?;
                    *content = Content::Whole(overlay.clone().into());
                }
            }
        }
        Ok(overlay)
    }
}

impl Revision {
    fn take_parent(&mut self) -> Option<Arc<Self>> {
        if let Content::Delta { parent, .. } = self.content.get_mut() { parent.take() } else { None }
    }
}

impl Drop for Revision {
    /// Drops the chain in a loop, because it may be too long for recursion.
    fn drop(&mut self) {
        let mut next = self.take_parent();
        while let Some(mut parent) = next.and_then(Arc::into_inner) {
            next = parent.take_parent();
        }
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::{Area, Baker, Model, Settings, Shape, World};

    use super::*;

    /// Returns the snapshots of an overlay that gains one obstacle before each.
    fn chain(length: usize) -> Vec<OverlaySnapshot> {
        let (mut floor, mut world, mut journal) = (Model::new(), World::new(), Journal::default());
        floor.add_box([0.0; 3].into(), [9.0, 9.0, 1.0].into(), Area::DEFAULT);
        world.add(floor).unwrap();
        let mut overlay = Overlay::new(Baker::new(&world, &Settings::default()).threads(1).run().unwrap());
        let shape = Shape::Box { centre: [5.0, 5.0, 1.0].into(), size: [1.0; 3], heading: 0.0 };
        let snapshot = |world| {
            let edit = Edit::AddObstacle(shape, world as i32);
            edit.apply(&mut overlay).unwrap();
            journal.record(edit);
            journal.snapshot(overlay.clone())
        };
        (0..length).map(snapshot).collect()
    }

    #[test]
    fn snapshots_are_right_in_any_order() {
        let mut snapshots: Vec<_> = chain(5).into_iter().map(Some).collect();
        for index in [2, 4, 0, 3, 1] {
            let overlay = snapshots[index].take().unwrap().overlay(&Cancellation::default()).unwrap();
            assert_eq!((1..=5).filter(|&id| overlay.shape(a3dnav::Id(id)).is_some()).count(), index + 1);
        }
    }

    #[test]
    fn a_long_chain_is_not_replayed_once_cancelled_and_is_dropped_without_recursion() {
        let (last, cancellation) = (chain(20_000).pop().unwrap(), Cancellation::default());
        cancellation.cancel();
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        let error = thread.spawn(move || last.overlay(&cancellation).err()).unwrap().join().unwrap();
        assert_eq!(error, Some(NativeError::Cancelled));
    }
}
