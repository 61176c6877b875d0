//! The CPU time of a running process and its descendants.
//!
//! It is sampled, so it misses what a process uses between the last reading and its end. That errs
//! in the program's favour.

use std::iter::successors;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Stop;

/// A reading goes through all processes, and most runs are over before the first.
const BETWEEN_READINGS: Duration = Duration::from_millis(20);

pub(super) struct CpuClock {
    root: Pid,
    system: System,
    last_reading: Instant,
    /// Of each process that was seen, even if it has ended.
    milliseconds: FxHashMap<Pid, u64>,
}

impl CpuClock {
    pub(super) fn of(process: u32) -> Result<CpuClock, Stop> {
        let unknown = |error| Stop::unsupported(format!("cannot measure CPU time here: {error}"));
        Ok(CpuClock {
            root: Pid::from_u32(process),
            system: System::new().map_err(unknown)?,
            last_reading: Instant::now(),
            milliseconds: FxHashMap::default(),
        })
    }

    pub(super) fn read(&mut self) -> Duration {
        if self.last_reading.elapsed() >= BETWEEN_READINGS {
            let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
            self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
            let processes = self.system.processes();
            // Windows reuses numbers, so an old process may name the root as its parent, and
            // parents may form a circle.
            let started = processes.get(&self.root).map_or(u64::MAX, |root| root.start_time());
            for (&pid, process) in processes.iter().filter(|(_, one)| one.start_time() >= started) {
                let lineage = successors(Some(pid), |child| processes.get(child)?.parent());
                if lineage.take(processes.len()).any(|ancestor| ancestor == self.root) {
                    self.milliseconds.insert(pid, process.accumulated_cpu_time());
                }
            }
            self.last_reading = Instant::now();
        }
        Duration::from_millis(self.milliseconds.values().sum())
    }
}
