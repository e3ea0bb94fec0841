//! What happens on Ctrl-C: a search stops and reports, and anything else tidies up and exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

type Cleanup = Box<dyn Fn() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());
static IS_GRACEFUL: AtomicBool = AtomicBool::new(false);
static INTERRUPTED_AT: OnceLock<Instant> = OnceLock::new();

/// Programs such as `timeout` send one interrupt twice, so another that soon is the same one.
const DEBOUNCE: Duration = Duration::from_secs(1);

/// For programs that run, and files half written.
pub fn register_cleanup(chore: impl Fn() + Send + 'static) {
    cleanups().push(Box::new(chore));
    install_handler();
}

/// From now on, it takes a second Ctrl-C to exit.
pub fn enable_graceful_stop() {
    IS_GRACEFUL.store(true, Ordering::Relaxed);
    install_handler();
}

pub fn is_stop_requested() -> bool {
    INTERRUPTED_AT.get().is_some()
}

/// Never returns once an interrupt has begun to tidy up, so that a program which it has stopped is
/// not reported as one that failed.
pub fn wait_if_exiting() {
    drop(cleanups());
}

fn cleanups() -> MutexGuard<'static, Vec<Cleanup>> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn install_handler() {
    static HANDLER: Once = Once::new();
    // Without a handler the command still works, and only tidies up less.
    HANDLER.call_once(|| _ = ctrlc::set_handler(on_interrupt));
}

fn on_interrupt() {
    let asked_at = INTERRUPTED_AT.get_or_init(Instant::now);
    if !IS_GRACEFUL.load(Ordering::Relaxed) || asked_at.elapsed() > DEBOUNCE {
        clean_up_and_exit();
    }
}

/// Tidies up, and exits as an interrupted program does.
fn clean_up_and_exit() -> ! {
    // The lock is kept, so that no other thread starts a program meanwhile.
    let chores = cleanups();
    for chore in chores.iter() {
        chore();
    }
    std::process::exit(130);
}
