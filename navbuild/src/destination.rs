//! Files that appear whole or not at all, and never in place of a file of another kind.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use a3dnav::Mesh;
use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// How many bytes of an existing file are shown to [`Kind::starts`].
const SIGNATURE_SIZE: u64 = 128;

/// What a file holds.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Completes "it is not ...".
    pub name: &'static str,
    /// Whether a file that starts with these bytes is of this kind.
    pub starts: fn(&[u8]) -> bool,
}

pub const MESH: Kind = Kind { name: "a navigation mesh of a3dnav", starts: Mesh::has_signature };

/// A path that may be written to.
pub struct Destination {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that the file is replaced and not a link to it.
    target: PathBuf,
    kind: Kind,
}

impl Destination {
    /// Fails now, before any long work, if the file could not or must not be written, or is one of `others`.
    pub fn claim(path: &Path, kind: Kind, others: &[&Path]) -> Result<Self> {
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
            // Asked again, since a bake can take minutes.
            if let Some(old) = self.existing()? {
                temporary.as_file().set_permissions(old.permissions())?;
            }
            temporary.as_file().sync_all()?;
            temporary.persist(&self.target).map_err(|failure| failure.error)?;
            anyhow::Ok(())
        };
        write().with_context(|| format!("cannot write {}", self.name.display()))
    }

    /// The file that would be replaced, or the reason why it must stay.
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
            (self.kind.starts)(&start),
            "it exists and is not {}; choose another name, or move it away",
            self.kind.name
        );
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        Ok(Some(metadata))
    }

    /// In the same folder, since only a rename within one file system is atomic.
    fn temporary(&self) -> Result<NamedTempFile> {
        let folder = self.target.parent().context("it is not the name of a file")?;
        // Opened here because tempfile's own files are private, and a server often runs as another user.
        let file = tempfile::Builder::new().prefix(".navbuild-").make_in(folder, |path| File::create_new(path));
        file.with_context(|| format!("no file can be made in {}", folder.display()))
    }
}

/// The one absolute name of a file that need not exist yet.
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
