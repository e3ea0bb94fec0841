//! A child process (a port or a solver) that is killed on drop and on Ctrl-C.
//!
//! It runs in its own process group, or a job object on Windows, so its descendants die with it.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt;

/// How often to check whether a child has exited.
pub const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// `None` until the process has started. Shared with the interrupt handler.
type ProcessSlot = Mutex<Option<Box<dyn ChildWrapper>>>;

pub struct ChildProcess(Arc<ProcessSlot>);

impl ChildProcess {
    pub fn spawn(
        program: impl AsRef<OsStr>,
        configure: impl FnOnce(&mut Command),
    ) -> io::Result<ChildProcess> {
        let mut command = CommandWrap::with_new(program, configure);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // Holding the lock makes an interrupt during the spawn wait, so it cannot miss the process.
        let child = ChildProcess(Arc::default());
        let mut slot = lock(&child.0);
        let weak = Arc::downgrade(&child.0);
        interrupt::register_cleanup(move || weak.upgrade().iter().for_each(|slot| kill(slot)));
        *slot = Some(command.spawn()?);
        drop(slot);
        Ok(child)
    }

    pub fn kill(&self) {
        kill(&self.0);
    }

    /// The exit status, or `None` if the process is still running after `timeout`.
    pub fn wait_timeout(&self, timeout: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < timeout {
            if let Ok(Some(status)) = lock(&self.0).as_mut()?.try_wait() {
                return Some(status);
            }
            thread::sleep(POLL_INTERVAL);
        }
        None
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        self.kill();
        interrupt::wait_if_exiting();
    }
}

fn lock(slot: &ProcessSlot) -> MutexGuard<'_, Option<Box<dyn ChildWrapper>>> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill(slot: &ProcessSlot) {
    if let Some(process) = lock(slot).as_mut() {
        // This fails only if the process has already exited.
        let _ = process.kill();
    }
}
