//! The table of the routes that scripts hold, with limits on their count and their total size.

use super::route::Route;
use crate::abi::{Cell, ScriptId};
use crate::script::{Handles, NativeError};

// These two limits keep a script that never destroys its routes to about 35 MB in a 32-bit process. It takes 20 MB
// more if the script changes a profile before each search, because then no two routes share a profile.
const MAX_ROUTES: usize = 100_000;
const MAX_TOTAL_SIZE: usize = 2_000_000;

/// What a route counts against [`MAX_TOTAL_SIZE`]. A link counts as one point, although it takes less memory.
fn size(route: &Route) -> usize {
    route.points.len() + route.links.len()
}

/// The routes of all scripts.
pub struct Routes {
    handles: Handles<Route>,
    total_size: usize,
}

impl Routes {
    pub fn new() -> Self {
        Self { handles: Handles::new("routes", MAX_ROUTES), total_size: 0 }
    }

    pub fn insert(&mut self, owner: ScriptId, route: Route) -> Result<Cell, NativeError> {
        let total_size = self.total_size + size(&route);
        if total_size > MAX_TOTAL_SIZE {
            return Err(NativeError::TooMany { things: "points and links in all their routes", limit: MAX_TOTAL_SIZE });
        }
        self.handles.insert(owner, route).inspect(|_| self.total_size = total_size)
    }

    pub fn count(&self) -> usize {
        self.handles.len()
    }

    pub fn get(&self, handle: Cell) -> Result<&Route, NativeError> {
        self.handles.get(handle).ok_or(NativeError::NoSuchRoute(handle))
    }

    pub fn remove(&mut self, handle: Cell) -> Result<(), NativeError> {
        self.total_size -= size(&self.handles.remove(handle).ok_or(NativeError::NoSuchRoute(handle))?);
        Ok(())
    }

    pub fn remove_script(&mut self, script: ScriptId) {
        self.handles.remove_owned_by(script, |_, route| self.total_size -= size(&route));
    }
}

#[cfg(test)]
mod tests {
    use a3dnav::Point;

    use super::*;
    use crate::navigation::profile::ProfileSnapshot;

    fn route(points: usize) -> Route {
        Route::new(vec![Point::default(); points], ProfileSnapshot::default())
    }

    #[test]
    fn points_are_limited_in_all_and_removing_routes_makes_room() {
        let half = || route(MAX_TOTAL_SIZE / 2);
        let mut routes = Routes::new();
        let first = routes.insert(ScriptId(1), half()).unwrap();
        routes.insert(ScriptId(2), half()).unwrap();
        let refusal = routes.insert(ScriptId(1), route(1));
        assert!(matches!(refusal, Err(NativeError::TooMany { limit: MAX_TOTAL_SIZE, .. })));

        routes.remove(first).unwrap();
        routes.remove_script(ScriptId(2));
        assert!(routes.insert(ScriptId(1), half()).is_ok() && routes.insert(ScriptId(1), half()).is_ok());
    }
}
