//! Ctrl-C handling. By default the process runs its registered cleanups and exits with status 130.
//!
//! A search can opt into a graceful stop instead, to report what it has found so far.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

type Cleanup = Box<dyn Fn() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());
static IS_GRACEFUL: AtomicBool = AtomicBool::new(false);
static INTERRUPTED_AT: OnceLock<Instant> = OnceLock::new();

/// Programs such as `timeout` deliver one signal twice, so signals this close count as one.
const DEBOUNCE: Duration = Duration::from_secs(1);

/// Registers work to do before exiting on Ctrl-C, such as killing a child or removing a temp file.
pub fn register_cleanup(cleanup: impl Fn() + Send + 'static) {
    cleanups().push(Box::new(cleanup));
    install_handler();
}

/// Makes the first Ctrl-C only set [`is_stop_requested`]. A second one exits.
pub fn enable_graceful_stop() {
    IS_GRACEFUL.store(true, Ordering::Relaxed);
    install_handler();
}

pub fn is_stop_requested() -> bool {
    INTERRUPTED_AT.get().is_some()
}

/// Blocks forever once cleanup has begun, so that a child killed by the cleanup is not reported as
/// having failed.
pub fn wait_if_exiting() {
    drop(cleanups());
}

fn cleanups() -> MutexGuard<'static, Vec<Cleanup>> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install_handler() {
    // Errors are ignored: a repeated call fails, and without a handler only the cleanup is lost.
    let _ = ctrlc::set_handler(on_interrupt);
}

fn on_interrupt() {
    let interrupted_at = INTERRUPTED_AT.get_or_init(Instant::now);
    if !IS_GRACEFUL.load(Ordering::Relaxed) || interrupted_at.elapsed() > DEBOUNCE {
        // Hold the lock until exit, so that no other thread spawns a child meanwhile.
        let cleanups = cleanups();
        cleanups.iter().for_each(|cleanup| cleanup());
        std::process::exit(130);
    }
}
