//! What the plugin does at each of the server's events.

use crate::abi::{self, Amx, Lifecycle, Native, ScriptId};
use crate::plugin::{PLUGIN, Plugin};
use crate::{delivery, installation, natives};

abi::export_plugin!(Plugin);

impl Lifecycle for Plugin {
    const NATIVES: &[Native] = natives::ALL;

    fn load() {
        PLUGIN.lock().get_or_insert_with(Self::start);
    }

    /// Dropping the plugin joins its threads.
    fn unload() {
        drop(PLUGIN.lock().take());
    }

    fn script_loaded(amx: Amx) {
        installation::check_include_version(amx);
    }

    fn script_unloaded(script: ScriptId) {
        if let Some(plugin) = PLUGIN.lock().as_mut() {
            plugin.remove_script(script);
        }
    }

    fn tick() {
        if let Some(plugin) = PLUGIN.lock().as_mut() {
            plugin.timed(Self::update_meshes);
            plugin.timed(Self::update_crowd);
        }
        delivery::deliver_results();
    }
}
