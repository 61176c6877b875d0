//! The output of a program, read as it comes so that the program never blocks.

use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// A process that left the group may hold a pipe open for ever.
const WAIT_FOR_PIPES: Duration = Duration::from_secs(1);

/// Drains a pipe on a thread of its own, and keeps the start.
pub(super) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
    /// Disconnects when the pipe ends.
    ended: Receiver<()>,
}

impl Capture {
    pub(super) fn start(pipe: Option<impl Read + Send + 'static>, capacity: usize) -> Capture {
        let (sender, ended) = mpsc::channel();
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let mut sink = Sink { bytes: bytes.clone(), capacity };
        thread::spawn(move || {
            let _alive = sender;
            pipe.map(|mut pipe| io::copy(&mut pipe, &mut sink))
        });
        Capture { bytes, capacity, ended }
    }

    pub(super) fn is_full(&self) -> bool {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len() == self.capacity
    }

    pub(super) fn finish(self) -> String {
        let _ = self.ended.recv_timeout(WAIT_FOR_PIPES);
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
            .into_owned()
    }
}

struct Sink {
    bytes: Arc<Mutex<Vec<u8>>>,
    capacity: usize,
}

impl Write for Sink {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let mut bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let room = self.capacity - bytes.len();
        bytes.extend_from_slice(&chunk[..chunk.len().min(room)]);
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
