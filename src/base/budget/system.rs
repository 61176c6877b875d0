//! The default memory limit: a safe share of what the machine, the container and `ulimit` leave.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

/// Where the system does not say. A refused allocation is still caught.
const FALLBACK: u64 = if usize::BITS < 64 { 1 << 30 } else { 4 << 30 };

pub(super) fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let free = [free_on_machine(), free_in_container(), free_address_space()];
        // A quarter is left for what is not charged: the input, stacks and small lists.
        free.into_iter().flatten().min().map_or(FALLBACK, |free| free / 4 * 3)
    })
}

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

/// The tightest of the control groups above this process, version 2 or 1.
fn free_in_container() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let free_in_group = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limit, used, cache) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
            "memory" => (
                "/sys/fs/cgroup/memory",
                "memory.limit_in_bytes",
                "memory.usage_in_bytes",
                "total_inactive_file",
            ),
            _ => return None,
        };
        let free_in = |folder: &Path| {
            let reclaimable = number_after(folder.join("memory.stat"), cache).unwrap_or(0);
            let used = number_after(folder.join(used), "")?.saturating_sub(reclaimable);
            Some(number_after(folder.join(limit), "")?.saturating_sub(used))
        };
        Path::new(&format!("{root}{group}")).ancestors().filter_map(free_in).min()
    };
    groups.lines().filter_map(free_in_group).min()
}

/// The number that follows `label` at the start of a line; `None` for "max" or "unlimited".
fn number_after(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
