//! What happens on Ctrl-C: a search stops and reports, and anything else tidies up and exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

type Chore = Box<dyn Fn() + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());
static ONLY_ASKS: AtomicBool = AtomicBool::new(false);
static ASKED_AT: OnceLock<Instant> = OnceLock::new();

/// Programs such as `timeout` send one interrupt twice, so another that soon is the same one.
const ECHO: Duration = Duration::from_secs(1);

/// For programs that run, and files half written.
pub fn before_exit(chore: impl Fn() + Send + 'static) {
    chores().push(Box::new(chore));
    listen();
}

/// From now on, it takes a second Ctrl-C to exit.
pub fn only_ask_to_stop() {
    ONLY_ASKS.store(true, Ordering::Relaxed);
    listen();
}

pub fn is_asked_to_stop() -> bool {
    ASKED_AT.get().is_some()
}

/// Never returns once an interrupt has begun to tidy up, so that a program which it has stopped is
/// not reported as one that failed.
pub fn wait_if_exiting() {
    drop(chores());
}

fn chores() -> MutexGuard<'static, Vec<Chore>> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen() {
    static HANDLER: Once = Once::new();
    // Without a handler the command still works, and only tidies up less.
    HANDLER.call_once(|| _ = ctrlc::set_handler(on_interrupt));
}

fn on_interrupt() {
    let asked_at = ASKED_AT.get_or_init(Instant::now);
    if !ONLY_ASKS.load(Ordering::Relaxed) || asked_at.elapsed() > ECHO {
        exit();
    }
}

/// Tidies up, and exits as an interrupted program does.
fn exit() -> ! {
    // The lock is kept, so that no other thread starts a program meanwhile.
    let chores = chores();
    for chore in chores.iter() {
        chore();
    }
    std::process::exit(130);
}
