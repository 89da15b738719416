//! Checks a script's queries on the game's path graph, and reads that graph from the database when it is first needed.

use std::time::Instant;

use a3dnav::{Database, Point};
use once_cell::unsync::OnceCell;

use crate::loading::{MAX_DATABASE_SIZE, read_file};
use crate::path_graph::{Router, SearchScratch};
use crate::script::{NativeError, finite, positive};
use crate::settings::PathSetting;

pub struct GamePaths {
    database: PathSetting,
    /// The graph, or the reason why it could not be read. Reading is tried only once.
    router: OnceCell<Result<Router, String>>,
    scratch: SearchScratch,
}

impl GamePaths {
    pub fn new(database: PathSetting) -> Self {
        Self { database, router: OnceCell::new(), scratch: SearchScratch::default() }
    }

    /// Returns the nearest point on a path or road, and the heading of that path or road.
    pub fn nearest(&self, point: Point, reach: f32) -> Result<Option<(Point, f32)>, NativeError> {
        let (point, reach) = (finite(point)?, positive("reach", reach)?);
        let router = self.router.get_or_init(|| load(&self.database)).as_ref();
        Ok(router.map_err(|reason| NativeError::NoPaths(reason.clone()))?.nearest(point, reach))
    }

    /// Returns the index of the target with the cheapest route, and the points of that route.
    ///
    /// Call this only when there is no mesh, because the error for an unreadable graph says that there is none.
    pub fn route(
        &mut self,
        from: Point,
        targets: &[Point],
        reach: f32,
    ) -> Result<Option<(usize, Vec<Point>)>, NativeError> {
        let (from, reach) = (finite(from)?, positive("reach", reach)?);
        targets.iter().try_for_each(|&target| finite(target).map(drop))?;
        let router = self.router.get_or_init(|| load(&self.database)).as_ref();
        let router = router.map_err(|reason| NativeError::NoMeshOrPaths(reason.clone()))?;
        Ok(router.route(&mut self.scratch, from, targets, reach))
    }
}

fn load(file: &PathSetting) -> Result<Router, String> {
    let (start, path) = (Instant::now(), file.path.display());
    let read = || {
        let bytes = read_file(&file.path, MAX_DATABASE_SIZE).map_err(|error| error.to_string())?;
        let nodes = Database::path_graphs(&bytes).map_err(|error| error.to_string())?;
        Router::new(&nodes).ok_or_else(|| "it has none; make a world.db with navbuild GAME_FOLDER --save-world".into())
    };
    let router = read().map_err(|reason: String| format!("{path} ({}): {reason}", file.origin))?;
    log::info!("read the game's paths from {path}: {} links, {} ms", router.edge_count(), start.elapsed().as_millis());
    Ok(router)
}
