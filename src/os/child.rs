//! A child process that does not outlive the command: a port, or a solver.
//!
//! It runs in a process group of its own, or on Windows a job object, so that whatever it starts is
//! stopped with it.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt;

/// How often a child is asked whether it has ended.
pub const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// It is empty until the program has started. The handler of an interrupt shares it.
type ProcessSlot = Mutex<Option<Box<dyn ChildWrapper>>>;

pub struct ChildProcess(Arc<ProcessSlot>);

impl ChildProcess {
    pub fn spawn(
        program: impl AsRef<OsStr>,
        set_up: impl FnOnce(&mut Command),
    ) -> io::Result<ChildProcess> {
        let mut command = CommandWrap::with_new(program, set_up);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // An interrupt during the start waits for the lock, and so finds the program.
        let child = ChildProcess(Arc::default());
        let mut slot = lock(&child.0);
        let shared = Arc::downgrade(&child.0);
        interrupt::register_cleanup(move || shared.upgrade().iter().for_each(|slot| kill(slot)));
        *slot = Some(command.spawn()?);
        drop(slot);
        Ok(child)
    }

    pub fn kill(&self) {
        kill(&self.0);
    }

    /// How it ended, if it does so in time.
    pub fn wait_timeout(&self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        while start.elapsed() < patience {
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
        // This fails only if nothing is left to stop.
        let _ = process.kill();
    }
}
