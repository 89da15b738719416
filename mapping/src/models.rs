//! Finds the collision of the models that a server adds.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::binary::Span;
use crate::{col, dff, names};
use a3dnav::scenery::Collision;

/// Why a model has no collision.
pub enum Lack {
    NoFile,
    /// In words.
    NoShapes(String),
}

/// The collision of the model in the file `name`, or why it has none. An error is a damaged file.
///
/// The name starts at the first of `folders` that has it. `read` hands the bytes of a file to [`parse`].
pub fn collision(
    name: &str,
    folders: impl Iterator<Item = PathBuf>,
    read: impl Fn(&Path) -> Result<Option<Collision>>,
) -> Result<Result<Collision, Lack>> {
    let loose_name = format!("{}.col", name.rsplit_once('.').map_or(name, |split| split.0));
    let found = folders.map(|folder| [name, &loose_name].map(|name| names::find(&folder, name)));
    let Some(paths) = found.into_iter().find(|paths| paths.iter().any(Option::is_some)) else {
        return Ok(Err(Lack::NoFile));
    };
    // Players get only the .dff, so what it holds comes first.
    for path in paths.iter().flatten() {
        if let Some(collision) = read(path)? {
            let empty = || Lack::NoShapes(format!("the collision in {} has no shapes", path.display()));
            return Ok(if collision.is_empty() { Err(empty()) } else { Ok(collision) });
        }
    }
    Ok(Err(Lack::NoShapes(format!("{name} holds none, and there is no {loose_name} beside it"))))
}

/// The one model of a `.col` or `.dff` file. Only a `.dff` can be without.
pub fn parse(bytes: &[u8]) -> Result<Option<Collision>> {
    let file = Span::of_file(bytes);
    let Some(file) = (if bytes.starts_with(b"COL") { Some(file) } else { dff::collision(file)? }) else {
        return Ok(None);
    };
    match &col::in_file(file)?[..] {
        [only] => only.collision().map(Some),
        all => anyhow::bail!("at byte {}: it holds {} collision models instead of one", file.offset, all.len()),
    }
}
