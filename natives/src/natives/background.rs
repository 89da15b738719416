//! Searches that answer through a callback.

use super::profiles::walker;
use crate::abi::{Arguments, Cell};
use crate::background::{Callback, Request};
use crate::mistake::{Mistake, finite};
use crate::plugin::Plugin;

pub fn find_walk(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<Cell, Mistake> {
    let (from, to, walker) = (arguments.point()?, arguments.point()?, walker(plugin, arguments)?);
    let callback = Callback::read(arguments)?;
    let ends = (finite(from)?, finite(to)?);
    let request = Request { overlay: plugin.navigator.overlay()?.clone(), walker, ends };
    plugin.searches.submit(arguments.script(), request, callback)
}

pub fn cancel(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    plugin.searches.cancel(arguments.integer()?)?;
    Ok(true)
}

pub fn is_pending(plugin: &mut Plugin, arguments: &mut Arguments) -> Result<bool, Mistake> {
    Ok(plugin.searches.is_pending(arguments.integer()?))
}
