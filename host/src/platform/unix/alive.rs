//! Whether a process still runs.

/// False for a process that has ended, even if nothing has collected it yet.
pub(crate) fn is_running(pid: u32) -> bool {
    let Some(pid) = super::process(pid) else { return false };
    // A container's first process may never collect orphans. The state follows the name.
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let ended = stat.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('Z'));
    // SAFETY: it touches no memory, and signal 0 is never delivered.
    !ended && unsafe { libc::kill(pid, 0) } == 0
}
