//! Reads the arguments of one call of a mapping function.

use anyhow::{Result, ensure};

use super::arguments::{Arguments, has_decimal_commas};
use super::constants::Scope;
use super::expression;
use super::functions::{Function, Role};
use super::syntax::split;
use super::tokens::{Value, excerpt};
use crate::map::{ANY, CustomModel, Object, Removal};

/// What a call adds to the map.
#[derive(PartialEq)]
pub enum Entry {
    Object(Object),
    Removal(Removal),
    Model(CustomModel),
}

impl Entry {
    /// Also returns a notice if the virtual world is not a constant.
    pub fn read(function: Function, list: Value<'_>, line: usize, scope: &Scope<'_>) -> Result<(Self, Option<String>)> {
        let values = split(list);
        let own = values.get(usize::from(function.is_for_player)..).unwrap_or_default();
        ensure!(
            function.role == Role::AddModel
                || !has_decimal_commas(own, if function.role == Role::Create { 6 } else { 4 }),
            "its numbers seem to have decimal commas; write them with points, or put a space after each comma"
        );
        let arguments = Arguments::bind(&values, function.parameters())?;
        let (worlds, notice) = match arguments.get("world").map(|value| (value, expression::integers(value, scope))) {
            None => (vec![ANY], None),
            Some((_, Ok(worlds))) => (worlds, None),
            Some((value, Err(reason))) => {
                let world = excerpt(value);
                let notice = format!("the world {world} is not a whole number, so it counts as every world: {reason}");
                (vec![ANY], Some(notice))
            }
        };
        let entry = match function.role {
            Role::AddModel => {
                let (id, file) = (arguments.integer("newid", scope)?, arguments.file_name("dff", scope)?);
                Self::Model(CustomModel { line, id, file, worlds })
            }
            Role::Remove => {
                let model = arguments.integer("modelid", scope)?;
                let [x, y, z, radius] = arguments.floats(["x", "y", "z", "radius"], scope)?;
                Self::Removal(Removal { model, lod_model: None, centre: [x, y, z].into(), radius, interior: ANY })
            }
            _ => {
                let model = arguments.integer("modelid", scope)?;
                let position = arguments.floats(["x", "y", "z"], scope)?.into();
                let angles = arguments.floats(["rx", "ry", "rz"], scope)?;
                Self::Object(Object { line, model, position, angles, worlds, moved_as: None })
            }
        };
        Ok((entry, notice))
    }
}
