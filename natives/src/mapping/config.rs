//! The settings that rebakes depend on.

use std::path::PathBuf;

use crate::loading::LoadConfig;
use crate::settings::{PathSetting, Settings};

pub struct RebakeConfig {
    /// The candidates for the collision database. The first that exists is used. Never empty.
    pub databases: Vec<PathSetting>,
    /// The folder of the server's custom models.
    pub models_folder: PathBuf,
    pub cache_folder: PathBuf,
    /// The size limit of the tile cache, in bytes. 0 disables the cache.
    pub cache_size: u64,
    pub loading: LoadConfig,
}

impl RebakeConfig {
    pub fn read(settings: &Settings, database: &PathSetting, loading: LoadConfig) -> Self {
        // 3DAndreas has the same fallback.
        let fallback = PathSetting { path: "scriptfiles/colandreas/ColAndreas.cadb".into(), ..database.clone() };
        let art_path = Some(settings.path("artpath", "models")).filter(|folder| !folder.is_default);
        Self {
            databases: [database.clone()].into_iter().chain(database.is_default.then_some(fallback)).collect(),
            models_folder: art_path.unwrap_or_else(|| settings.path("artwork.models_path", "models")).path,
            cache_folder: settings.path("3dandreas.navmesh_cache", "scriptfiles/3dandreas/cache").path,
            cache_size: (settings.number("3dandreas.navmesh_cache_size", 0..=4096, 128) as u64) << 20,
            loading,
        }
    }
}
