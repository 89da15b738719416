//! Bytes of memory, as Linux and glibc count them. Elsewhere they are not measured.

/// The most that the process has had resident since [`settle`].
pub fn peak() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0)
}

/// Returns free memory to the system, where reusing it would count, and starts a new peak from what is left.
pub fn settle() -> Option<f64> {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it asks nothing of its caller.
    unsafe {
        libc::malloc_trim(0);
    }
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    peak()
}

/// What is made, and the bytes that making it leaves allocated.
pub fn weigh<T>(make: impl FnOnce() -> T) -> (T, Option<f64>) {
    let before = allocated();
    let made = make();
    (made, allocated().zip(before).map(|(after, before)| after - before))
}

/// What is allocated now, by Rust and by C++, with the allocator's own overhead.
fn allocated() -> Option<f64> {
    cfg_select! {
        all(target_os = "linux", target_env = "gnu") => {
            // SAFETY: it asks nothing of its caller.
            let heap = unsafe { libc::mallinfo2() };
            Some((heap.uordblks + heap.hblkhd) as f64)
        }
        _ => None,
    }
}
