//! What the whole process holds, seen from outside the plugin.

use std::process::Command;
use std::{env, fs, thread};

/// Runs the calling test in a process where no other test allocates or starts threads.
pub fn alone(test: impl FnOnce()) {
    const MARK: &str = "A3DNAV_TEST_IS_ALONE";
    if env::var_os(MARK).is_some() {
        return test();
    }
    let name = thread::current().name().unwrap().to_owned();
    let mut command = Command::new(env::current_exe().unwrap());
    // glibc counts what lies in a thread's cache of freed blocks as in use.
    command.env(MARK, "1").env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    // Another test's folder may be the current one, and vanish.
    let output = command.current_dir(env::temp_dir()).args(["--exact", &name]).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains(" 1 passed"), "{}\n{report}", output.status);
}

/// Bytes taken from `malloc`, which the plugin shares with the test.
pub fn heap_in_use() -> usize {
    // SAFETY: it only reads the allocator's counters.
    let counters = unsafe { libc::mallinfo2() };
    counters.uordblks + counters.hblkhd
}

/// The fields of each thread's `stat` file, from its state onwards.
fn thread_states() -> Vec<Vec<String>> {
    let tasks = fs::read_dir("/proc/self/task").unwrap();
    let lines = tasks.filter_map(|task| fs::read_to_string(task.ok()?.path().join("stat")).ok());
    lines.map(|line| line.rsplit_once(") ").unwrap().1.split(' ').map(str::to_owned).collect()).collect()
}

/// Threads that are not exiting. The kernel lists a thread for a moment after it has been joined.
pub fn threads() -> usize {
    const EXITING: u32 = 0x4;
    thread_states().iter().filter(|fields| fields[6].parse::<u32>().unwrap() & EXITING == 0).count()
}

/// Whether every thread but the caller is asleep.
pub fn is_at_rest() -> bool {
    thread_states().iter().filter(|fields| fields[0] != "S").count() <= 1
}
