//! Natives that start and cancel path searches on worker threads.

use super::profiles::read_search_profile;
use crate::abi::{Arguments, Cell};
use crate::background::SearchJob;
use crate::memory::Purpose;
use crate::plugin::Plugin;
use crate::script::{Callback, NativeError, finite};

pub fn find_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, NativeError> {
    let (from, to, profile) = (arguments.point()?, arguments.point()?, read_search_profile(plugin, arguments)?);
    let callback = Callback::read(arguments)?;
    let (from, to) = (finite(from)?, finite(to)?);
    let (overlay, budget) = (plugin.mesh.snapshot()?, plugin.budget().clone());
    budget.check(Purpose::SearchRequest)?;
    let job = SearchJob { overlay, profile, from, to, budget };
    plugin.searches.submit(arguments.script(), job, callback)
}

pub fn cancel(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    plugin.searches.cancel(arguments.integer()?)?;
    Ok(true)
}

pub fn is_pending(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, NativeError> {
    Ok(plugin.searches.is_pending(arguments.integer()?))
}
