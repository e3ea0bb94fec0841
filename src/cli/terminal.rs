//! Terminal output: results on standard output, and warnings and errors on standard error.
//!
//! Colour codes are always written, and `anstream` strips them unless the terminal and `NO_COLOR`
//! allow them.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::builder::styling::{AnsiColor, Style};
use followspec_common::render::Palette;

const SUCCESS: Style = AnsiColor::Green.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const BOLD: Style = Style::new().bold();

static WARNING_COUNT: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// The warnings of this thread, while [`capture_warnings`] runs.
    static CAPTURED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

pub const PALETTE: Palette = Palette {
    heading: |text| format!("{BOLD}{text}{BOLD:#}"),
    good: |text| format!("{SUCCESS}{text}{SUCCESS:#}"),
    bad: |text| format!("{ERROR}{text}{ERROR:#}"),
};

/// Prints text with one final newline. A broken pipe is ignored, so that it cannot change the
/// verdict.
pub fn print(text: impl Display) -> io::Result<()> {
    let text = text.to_string();
    match writeln!(anstream::stdout().lock(), "{}", text.trim_end()) {
        Err(error) if is_broken_pipe(&error) => Ok(()),
        result => result,
    }
}

pub fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

pub fn error(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {message}");
}

/// Under `--strict`, a warning makes the command fail once it has done its work.
pub fn warn(message: impl Display) {
    if is_capturing() {
        return CAPTURED.with_borrow_mut(|captured| {
            captured.get_or_insert_default().push(message.to_string())
        });
    }
    WARNING_COUNT.fetch_add(1, Ordering::Relaxed);
    let _ = writeln!(anstream::stderr(), "{WARNING}warning:{WARNING:#} {message}");
}

/// Runs one of several parallel jobs, and returns its warnings, so that they can be printed in order.
pub fn capture_warnings<T>(job: impl FnOnce() -> T) -> (T, Vec<String>) {
    CAPTURED.set(Some(Vec::new()));
    (job(), CAPTURED.take().unwrap_or_default())
}

pub fn is_capturing() -> bool {
    CAPTURED.with_borrow(Option::is_some)
}

/// For the summary line of a report, when standard output must hold only JSON.
pub fn print_to_stderr(line: impl Display) {
    let _ = write!(anstream::stderr(), "{line}");
}

/// The warnings so far: of this job if they are being captured, and otherwise of the command.
pub fn warning_count() -> u64 {
    let captured = CAPTURED.with_borrow(|captured| Some(captured.as_ref()?.len() as u64));
    captured.unwrap_or_else(|| WARNING_COUNT.load(Ordering::Relaxed))
}
