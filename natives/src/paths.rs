//! The game's paths, read from its database when a native first needs them.

use std::time::Instant;

use a3dnav::{Database, Point};
use once_cell::unsync::OnceCell;

use crate::loader::{MAX_DATABASE_SIZE, read_file};
use crate::mistake::{Mistake, finite, positive};
use crate::network::{Network, Search};
use crate::settings::PathSetting;

pub struct Paths {
    file: PathSetting,
    /// Or why there is none.
    network: OnceCell<Result<Network, String>>,
    search: Search,
}

impl Paths {
    pub fn new(file: PathSetting) -> Self {
        Self { file, network: OnceCell::new(), search: Search::default() }
    }

    /// The nearest point on a path or road, and its heading.
    pub fn nearest(&self, point: Point, reach: f32) -> Result<Option<(Point, f32)>, Mistake> {
        let (point, reach) = (finite(point)?, positive("reach", reach)?);
        let network = self.network.get_or_init(|| load(&self.file)).as_ref();
        Ok(network.map_err(|reason| Mistake::NoPaths(reason.clone()))?.nearest(point, reach))
    }

    /// For a server with no mesh: the index of the target with the cheapest way, and that way.
    pub fn route(
        &mut self,
        from: Point,
        targets: &[Point],
        reach: f32,
    ) -> Result<Option<(usize, Vec<Point>)>, Mistake> {
        let (from, reach) = (finite(from)?, positive("reach", reach)?);
        targets.iter().try_for_each(|&target| finite(target).map(drop))?;
        let network = self.network.get_or_init(|| load(&self.file)).as_ref();
        let network = network.map_err(|reason| Mistake::NoMeshOrPaths(reason.clone()))?;
        Ok(network.route(&mut self.search, from, targets, reach))
    }
}

fn load(file: &PathSetting) -> Result<Network, String> {
    let (start, path) = (Instant::now(), file.path.display());
    let read = || {
        let bytes = read_file(&file.path, MAX_DATABASE_SIZE).map_err(|error| error.to_string())?;
        let graphs = Database::path_graphs(&bytes).map_err(|error| error.to_string())?;
        Network::new(&graphs)
            .ok_or_else(|| "it has none; make a world.db with navbuild GAME_FOLDER --save-world".into())
    };
    let network = read().map_err(|reason: String| format!("{path} ({}): {reason}", file.origin))?;
    log::info!("read the game's paths from {path}: {} links, {} ms", network.link_count(), start.elapsed().as_millis());
    Ok(network)
}
