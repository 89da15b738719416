//! Finds the collision of the models that a server adds.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::collision::Collision;
use crate::input::binary::Span;
use crate::input::{col, dff, files};

/// The collision of the model in the file `name`, or why it has none. An error is a damaged file.
///
/// The name starts at the folder of the file that adds the model, at one of `folders`, or at the server's `models`.
pub fn collision(name: &str, added_in: &Path, folders: &[PathBuf]) -> Result<Result<Collision, String>> {
    let source = std::path::absolute(added_in)?;
    let servers = source.ancestors().skip(1).filter_map(|folder| files::find(folder, "models"));
    let folders = added_in.parent().into_iter().chain(folders.iter().map(PathBuf::as_path)).map(Path::to_owned);
    let loose_name = format!("{}.col", name.rsplit_once('.').map_or(name, |split| split.0));
    let found = folders.chain(servers).map(|folder| [name, &loose_name].map(|name| files::find(&folder, name)));
    let Some(paths) = found.into_iter().find(|paths| paths.iter().any(Option::is_some)) else {
        return Ok(Err(format!("its file {name} was not found; name the folder of models with --map")));
    };
    // Players get only the .dff, so what it holds comes first.
    for path in paths.iter().flatten() {
        if let Some(collision) = files::read(path, parse)? {
            let empty = || format!("the collision in {} has no shapes", path.display());
            return Ok(if collision.is_empty() { Err(empty()) } else { Ok(collision) });
        }
    }
    Ok(Err(format!("{name} holds none, and there is no {loose_name} beside it")))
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
