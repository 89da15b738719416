//! The signature, versions, record sizes and flags of `navmesh.db`, shared by its reader and its writer.
//!
//! Sizes are in bytes. `docs/file-format.md` lists the fields of each record.

/// Raised by each release that bakes the same world into different bytes. An update reuses only tiles of this version.
pub(crate) const BAKE_VERSION: u32 = 2;
/// The CR LF detects a transfer that converted line endings, as an FTP client in text mode does.
pub(super) const SIGNATURE: [u8; 8] = *b"A3DNAV\r\n";
/// A file that starts with this many bytes of the signature is taken for a mesh, even if the rest is damaged.
pub(super) const NAME_LENGTH: usize = 6;
/// The version of the file's layout, which is independent of [`BAKE_VERSION`].
pub(super) const VERSION: u32 = 2;
/// The header holds the signature, version, tile count, file length, settings, bake version, section sizes and the
/// limits of moves.
pub(super) const HEADER_SIZE: usize = 120;
/// The header of version 1 ends before the limits of moves.
pub(super) const FIRST_HEADER_SIZE: usize = 108;
pub(super) const DIRECTORY_ENTRY_SIZE: usize = 16;
pub(super) const COORD_SIZE: usize = 4;
pub(super) const LINK_SIZE: usize = 48;
/// A link of version 1 ends before the fields of a door.
pub(super) const FIRST_LINK_SIZE: usize = 36;
pub(super) const CHECKSUM_SIZE: usize = 8;
// The header's flags.
pub(super) const HAS_BOUNDS: u32 = 1;
pub(super) const HAS_NO_AREAS: u32 = 2;
// A link's flags.
pub(super) const IS_ONE_WAY: i32 = 1;
pub(super) const IS_DOOR: i32 = 2;
/// The largest file. A 32-bit server could not hold more.
pub(crate) const MAX_FILE_SIZE: u64 = 1 << 29;
