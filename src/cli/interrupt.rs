//! What happens on Ctrl-C: a search stops and reports, and anything else tidies up and exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Chore = Box<dyn Fn() + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());
static ONLY_ASKS: AtomicBool = AtomicBool::new(false);
static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// For ports that run, and files half written.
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
    IS_ASKED.load(Ordering::Relaxed)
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
    if ONLY_ASKS.swap(false, Ordering::Relaxed) {
        IS_ASKED.store(true, Ordering::Relaxed);
    } else {
        exit();
    }
}

/// Tidies up, and exits as an interrupted program does.
pub fn exit() -> ! {
    for chore in chores().iter() {
        chore();
    }
    std::process::exit(130);
}
