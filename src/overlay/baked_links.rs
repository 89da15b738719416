//! The links that are saved with a mesh, and that every overlay of it starts with.

use std::sync::Arc;

use super::{EditError, Id, Link, Overlay, Span};
use crate::Mesh;

impl Mesh {
    /// Bakes in a link, which is then saved with the mesh.
    ///
    /// # Errors
    /// An end finds no ground, the cost is out of range, or it has [`Overlay::MAX_MEMBERS`] links already.
    pub fn add_link(&mut self, link: Link) -> Result<Id, EditError> {
        let span = self.next_link(link)?;
        span.on(self).map(|_| self.keep_link(span))
    }

    pub(crate) fn next_link(&self, link: Link) -> Result<Arc<Span>, EditError> {
        if self.links.len() >= Overlay::MAX_MEMBERS {
            return Err(EditError::TooMany);
        }
        Span::new(Id(Id::BAKED + self.links.len() as u32 + 1), link)
    }

    /// Whether or not it finds its ground.
    pub(crate) fn keep_link(&mut self, span: Arc<Span>) -> Id {
        let (id, mut layers) = (span.id, std::mem::take(&mut self.layers));
        layers.switch_link(&span, true, self);
        self.layers = layers;
        Arc::make_mut(&mut self.links).push(span);
        id
    }

    /// The links that are baked into it, as they were given.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (Id, Link)> {
        self.links.iter().map(|link| (link.id, link.link))
    }
}
