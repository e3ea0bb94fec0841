//! What must be undone when the user interrupts: ports that run, and files half written.

use std::sync::{Mutex, Once, PoisonError};

type Chore = Box<dyn Fn() + Send>;

static CHORES: Mutex<Vec<Chore>> = Mutex::new(Vec::new());

pub fn before_exit(chore: impl Fn() + Send + 'static) {
    static HANDLER: Once = Once::new();
    let chores = || CHORES.lock().unwrap_or_else(PoisonError::into_inner);
    chores().push(Box::new(chore));
    HANDLER.call_once(|| {
        // Without a handler the command still works, and only tidies up less.
        let _ = ctrlc::set_handler(move || {
            for chore in chores().iter() {
                chore();
            }
            std::process::exit(130);
        });
    });
}
