//! Terminal output: results on standard output, and warnings and errors on standard error.
//!
//! Colour codes are always written, and `anstream` strips them unless the terminal and `NO_COLOR`
//! allow them.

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
    WARNING_COUNT.fetch_add(1, Ordering::Relaxed);
    let _ = writeln!(anstream::stderr(), "{WARNING}warning:{WARNING:#} {message}");
}

/// For the summary line of a report, when standard output must hold only JSON.
pub fn print_to_stderr(line: impl Display) {
    let _ = write!(anstream::stderr(), "{line}");
}

pub fn warning_count() -> u64 {
    WARNING_COUNT.load(Ordering::Relaxed)
}
