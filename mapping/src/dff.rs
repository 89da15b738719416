//! Finds the collision that SA-MP embeds in a RenderWare model (`.dff`).

use anyhow::{Result, ensure};

use crate::binary::FileSlice;

const CLUMP: u32 = 0x10;
const EXTENSION: u32 = 0x03;
const COLLISION: u32 = 0x0253_F2FF;
const HEADER_SIZE: u64 = 12;

/// The COL file inside a `.dff`, if it has one.
pub fn collision(file: FileSlice<'_>) -> Result<Option<FileSlice<'_>>> {
    let clump = find(file, CLUMP)?;
    ensure!(clump.is_some(), "at byte 0: it holds no RenderWare model");
    [EXTENSION, COLLISION].into_iter().try_fold(clump, |parent, kind| parent.map_or(Ok(None), |it| find(it, kind)))
}

/// Returns the body of the first chunk of type `kind` in a sequence of chunks.
fn find(mut chunks: FileSlice<'_>, kind: u32) -> Result<Option<FileSlice<'_>>> {
    while chunks.size() > 0 {
        let header = chunks.take(HEADER_SIZE, "a chunk's header")?;
        let body = chunks.take(header.u32(4).into(), format_args!("chunk {:#x}", header.u32(0)))?;
        if header.u32(0) == kind {
            return Ok(Some(body));
        }
    }
    Ok(None)
}
