//! Writes output files atomically, by renaming a temporary file, and never replaces a file of another kind.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use a3dnav::Mesh;
use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// How many bytes of an existing file are passed to [`OutputKind::has_signature`].
const SIGNATURE_SIZE: u64 = 128;

/// A kind of file that navbuild writes, and may therefore replace.
#[derive(Clone, Copy)]
pub struct OutputKind {
    /// Completes the message "it exists and is not ...".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub has_signature: fn(&[u8]) -> bool,
}

pub const MESH: OutputKind = OutputKind { name: "a navigation mesh of a3dnav", has_signature: Mesh::has_signature };

/// An output path that has been checked.
pub struct Destination {
    /// The path as the user typed it, for messages.
    name: PathBuf,
    /// The path with symbolic links resolved, so that the file is replaced and not a link to it.
    target: PathBuf,
    kind: OutputKind,
}

impl Destination {
    /// Checks, before any long work, that the file can and may be written, and is none of `others`.
    pub fn claim(path: &Path, kind: OutputKind, others: &[&Path]) -> Result<Self> {
        let claim = || {
            let destination = Self { name: path.to_owned(), target: resolve(path)?, kind };
            for other in others {
                let is_same = resolve(other).is_ok_and(|other| other == destination.target);
                ensure!(!is_same, "it is the same file as {}, which this command also uses", other.display());
            }
            destination.existing()?;
            destination.temporary()?;
            Ok(destination)
        };
        claim().with_context(|| format!("will not write {}", path.display()))
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn write(&self, content: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> Result<()> {
        let write = || {
            let temporary = self.temporary()?;
            let mut out = BufWriter::new(temporary.as_file());
            content(&mut out)?;
            out.flush()?;
            drop(out);
            // The existing file is checked again, since a bake can take minutes.
            if let Some(old) = self.existing()? {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file().sync_all()?;
            temporary.persist(&self.target).map_err(|failure| failure.error)?;
            anyhow::Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.name.display()))
    }

    /// Returns the metadata of the file that would be replaced, if any. Fails if that file must not be replaced.
    fn existing(&self) -> Result<Option<fs::Metadata>> {
        let metadata = match fs::metadata(&self.target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other?,
        };
        ensure!(
            metadata.is_file(),
            "it is a {}, not a file",
            if metadata.is_dir() { "folder" } else { "pipe or device" }
        );
        let mut start = Vec::new();
        File::open(&self.target)?.take(SIGNATURE_SIZE).read_to_end(&mut start)?;
        ensure!(
            (self.kind.has_signature)(&start),
            "it exists and is not {}; choose another name, or move it away",
            self.kind.name
        );
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        Ok(Some(metadata))
    }

    /// Creates the temporary file in the target's folder, since only a rename within one file system is atomic.
    fn temporary(&self) -> Result<NamedTempFile> {
        let folder = self.target.parent().context("it is not the name of a file")?;
        // Created with default permissions, because tempfile's own are private and a server often runs as another user.
        let file = tempfile::Builder::new().prefix(".navbuild-").make_in(folder, |path| File::create_new(path));
        file.with_context(|| format!("no file can be made in {}", folder.display()))
    }
}

/// The canonical path of a file that need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    if let Ok(resolved) = path.canonicalize() {
        return Ok(resolved);
    }
    ensure!(!path.is_symlink(), "it is a link that leads to no file");
    let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !names_a_folder).context("it is not the name of a file")?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok(folder.canonicalize().with_context(|| format!("cannot find the folder {}", folder.display()))?.join(name))
}
