//! Typed indices into the lists of a shortest path map.

use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::Index;

/// An index into a [`List`]. Ids sort in the order in which their items were pushed.
pub(crate) trait ListId: Copy {
    fn from_index(index: usize) -> Self;

    fn index(self) -> usize;
}

macro_rules! list_id {
    ($name:ident) => {
        /// Holds the index plus one, so that an `Option` of the id takes no more room.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(NonZeroU32);

        impl ListId for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    };
}

list_id!(SourceId);
list_id!(RootId);
list_id!(WindowId);

/// A list that only its own kind of id can index.
#[derive(Debug)]
pub(crate) struct List<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I: ListId, T> List<I, T> {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The id that the next [`List::push`] will return.
    pub fn next_id(&self) -> I {
        I::from_index(self.items.len())
    }

    pub fn push(&mut self, item: T) -> I {
        let id = self.next_id();
        self.items.push(item);
        id
    }

    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    pub fn shrink_to_fit(&mut self) {
        self.items.shrink_to_fit();
    }
}

impl<I: ListId, T> Index<I> for List<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}
