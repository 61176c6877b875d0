//! The default memory limit: a safe share of what the machine, the container and `ulimit` leave.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// Where the system does not say. A refused allocation is still caught.
const FALLBACK: u64 = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };
/// A reading takes longer than a small case does, so one serves for this long.
const FRESH_FOR: Duration = Duration::from_millis(50);

pub(super) fn default_memory_limit() -> u64 {
    static LAST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(read, _)| read.elapsed() >= FRESH_FOR);
    last.get_or_insert_with(|| (Instant::now(), read_limit())).1
}

fn read_limit() -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free = [free_on_machine(), free_in_groups("/sys/fs/cgroup", &groups), free_address_space()];
    // A quarter is left for what is not charged: the input, stacks and small lists.
    free.into_iter().flatten().min().map_or(FALLBACK, |free| free / 4 * 3)
}

#[cfg(any(target_os = "macos", windows))]
fn free_on_machine() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

#[cfg(not(any(target_os = "macos", windows)))]
fn free_on_machine() -> Option<u64> {
    Some(number_after("/proc/meminfo", "MemAvailable:")? * 1024)
}

fn free_address_space() -> Option<u64> {
    // The allocator reserves this much address space for each thread that allocates.
    const ARENA: u64 = 64 << 20;
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let left = |limit, used| {
        let limit = number_after("/proc/self/limits", limit)?;
        Some(limit.saturating_sub(number_after("/proc/self/status", used)? * 1024))
    };
    let space =
        left("Max address space", "VmSize:").map(|free| free - (threads * ARENA).min(free / 2));
    space.into_iter().chain(left("Max data size", "VmData:")).min()
}

/// The tightest of the control groups that `groups` lists and those above them, version 2 or 1.
/// Past `memory.high` a process is not killed, but slowed almost to a halt.
fn free_in_groups(root: &str, groups: &str) -> Option<u64> {
    let free_in_group = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (folder, limits, used, cache): (_, &[_], _, _) = match controllers {
            "" => ("", &["memory.max", "memory.high"], "memory.current", "inactive_file"),
            "memory" => (
                "/memory",
                &["memory.limit_in_bytes"],
                "memory.usage_in_bytes",
                "total_inactive_file",
            ),
            _ => return None,
        };
        let free_in = |folder: &Path| {
            let limit =
                limits.iter().filter_map(|file| number_after(folder.join(file), "")).min()?;
            let reclaimable = number_after(folder.join("memory.stat"), cache).unwrap_or(0);
            let used = number_after(folder.join(used), "")?.saturating_sub(reclaimable);
            Some(limit.saturating_sub(used))
        };
        Path::new(&format!("{root}{folder}{group}")).ancestors().filter_map(free_in).min()
    };
    groups.lines().filter_map(free_in_group).min()
}

/// The number that follows `label` at the start of a line; `None` for "max" or "unlimited".
fn number_after(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_of_any_group_counts() {
        let root = tempfile::tempdir().unwrap();
        let set = |group: &str, [max, high, current]: [&str; 3]| {
            let folder = root.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            for (file, text) in [("max", max), ("high", high), ("current", current)] {
                fs::write(folder.join(format!("memory.{file}")), text).unwrap();
            }
            free_in_groups(root.path().to_str().unwrap(), "0::/user/job\n")
        };
        assert_eq!(set("user/job", ["max", "max", "100"]), None);
        assert_eq!(set("user/job", ["900", "max", "100"]), Some(800));
        assert_eq!(set("user/job", ["900", "600", "100"]), Some(500));
        assert_eq!(set("user", ["max", "700", "400"]), Some(300));
    }
}
