//! Results on standard output; progress, warnings and errors on standard error.
//!
//! Colour is written freely: `anstream` strips it unless the terminal and `NO_COLOR` allow it.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};

use clap::builder::styling::{AnsiColor, Style};
use followspec_common::render::{Palette, Render, Report};
use followspec_common::verdict::{Policy, Status};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const SUCCESS: Style = AnsiColor::Green.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const BOLD: Style = Style::new().bold();

static WARNING_COUNT: AtomicU64 = AtomicU64::new(0);

/// The terminal's colours.
pub const PALETTE: Palette = Palette {
    heading: |text| format!("{BOLD}{text}{BOLD:#}"),
    good: |text| format!("{SUCCESS}{text}{SUCCESS:#}"),
    bad: |text| format!("{ERROR}{text}{ERROR:#}"),
};

/// Prints a report, for programs or for people, and gives the status of its verdict.
pub fn print_report(report: &impl Report, policy: Policy, as_json: bool) -> anyhow::Result<Status> {
    print(if as_json { report.to_json_line(policy) } else { report.to_text(policy, PALETTE) })?;
    report.errors().iter().for_each(error);
    Ok(report.verdict_with_policy(policy).status())
}

/// Prints a result that has no verdict.
pub fn print_info(result: &impl Render, as_json: bool) -> anyhow::Result<Status> {
    print(if as_json { result.to_json_line() } else { result.to_text(PALETTE) })?;
    Ok(Status::Ok)
}

/// Prints finished text. A closed pipe does not change the verdict.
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

/// The last line of a report, where standard output may have only JSON.
pub fn print_to_stderr(line: impl Display) {
    let _ = write!(anstream::stderr(), "{line}");
}

pub fn warning_count() -> u64 {
    WARNING_COUNT.load(Ordering::Relaxed)
}

/// A progress bar, or a counter if the end is not known. It shows on a terminal only.
pub fn progress_bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let bar = match total {
        Some(total) => ProgressBar::new(total),
        None => ProgressBar::new_spinner(),
    };
    let template = match total {
        Some(_) => "{bar:32} {human_pos} of {human_len} {msg}, {eta} left",
        None => "{spinner} {human_pos} {msg} in {elapsed}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style).with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}
