//! The constants of the file.

/// Counts the releases that bake the same world into other bytes. No tile of one recipe is reused by another.
pub(crate) const BAKE_VERSION: u32 = 1;
/// The line ending shows up a transfer that took the file for text, as FTP clients do.
pub(super) const SIGNATURE: [u8; 8] = *b"A3DNAV\r\n";
/// So much of the signature makes a file ours, damaged or not.
pub(super) const NAME_LENGTH: usize = 6;
pub(super) const VERSION: u32 = 1;
/// The signature, version, tile count, length, settings, recipe, and the sizes of what follows.
pub(super) const HEADER_SIZE: usize = 108;
pub(super) const DIRECTORY_ENTRY_SIZE: usize = 16;
pub(super) const COORD_SIZE: usize = 4;
pub(super) const LINK_SIZE: usize = 36;
pub(super) const CHECKSUM_SIZE: usize = 8;
// The header's flags.
pub(super) const HAS_BOUNDS: u32 = 1;
pub(super) const HAS_NO_AREAS: u32 = 2;
/// The largest file. A 32-bit server could not hold more.
pub(crate) const MAX_FILE_SIZE: u64 = 1 << 29;
