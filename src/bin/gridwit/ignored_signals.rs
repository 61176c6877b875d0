//! Whether the command was started with a signal ignored, as under `nohup` or in a script's
//! background job. POSIX programs leave such a signal ignored, so this is asked before a handler is set.

#[cfg(target_os = "linux")]
pub fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// A shell inherits an ignored signal, and cannot trap it. No safe call tells more directly.
#[cfg(all(unix, not(target_os = "linux")))]
pub fn is_ignored(signal: i32) -> bool {
    let probe = format!("trap 'exit 1' {signal}; kill -{signal} $$; exit 0");
    let status = std::process::Command::new("/bin/sh").args(["-c", &probe]).status();
    status.is_ok_and(|status| status.success())
}

/// Windows calls no handler in a process that ignores Ctrl-C.
#[cfg(not(unix))]
pub fn is_ignored(_signal: i32) -> bool {
    false
}
