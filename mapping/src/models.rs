//! Finds the collision of the models that a server adds.

use std::path::{Path, PathBuf};

use a3dnav::scenery::Collision;
use anyhow::Result;

use crate::binary::FileSlice;
use crate::{col, dff, names};

/// Why a model has no collision.
pub enum NoCollision {
    NoFile,
    /// The files exist but contain no collision shapes. Holds the reason, for a message.
    NoShapes(String),
}

/// Finds the collision of the model in the file `name`, or in a `.col` of the same name. The inner error says why the
/// model has none; the outer error means a damaged file.
///
/// `name` is relative to the first of `folders` that has either file. `read` must pass the file's bytes to [`parse`].
pub fn collision(
    name: &str,
    folders: impl Iterator<Item = PathBuf>,
    read: impl Fn(&Path) -> Result<Option<Collision>>,
) -> Result<Result<Collision, NoCollision>> {
    let loose_name = format!("{}.col", name.rsplit_once('.').map_or(name, |split| split.0));
    let found = folders.map(|folder| [name, &loose_name].map(|name| names::find(&folder, name)));
    let Some(paths) = found.into_iter().find(|paths| paths.iter().any(Option::is_some)) else {
        return Ok(Err(NoCollision::NoFile));
    };
    // Players download only the .dff, so its collision takes priority over the .col.
    for path in paths.iter().flatten() {
        if let Some(collision) = read(path)? {
            let empty = || NoCollision::NoShapes(format!("the collision in {} has no shapes", path.display()));
            return Ok(if collision.is_empty() { Err(empty()) } else { Ok(collision) });
        }
    }
    Ok(Err(NoCollision::NoShapes(format!("{name} holds none, and there is no {loose_name} beside it"))))
}

/// Parses the single model of a `.col` or `.dff` file. `None` for a `.dff` with no collision.
pub fn parse(bytes: &[u8]) -> Result<Option<Collision>> {
    let file = FileSlice::of_file(bytes);
    let Some(file) = (if bytes.starts_with(b"COL") { Some(file) } else { dff::collision(file)? }) else {
        return Ok(None);
    };
    match &col::in_file(file)?[..] {
        [only] => only.collision().map(Some),
        all => anyhow::bail!("at byte {}: it holds {} collision models instead of one", file.offset, all.len()),
    }
}
