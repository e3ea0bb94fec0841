//! Progress bars, and the budget of cases or time that ends a search.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use followspec_common::workers::Shard;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal;

/// A progress bar, or a counter if the total is unknown. It is drawn on standard error, if that is
/// a terminal, and not for one of several parallel jobs.
pub fn bar(total: Option<u64>, unit: &str) -> ProgressBar {
    if terminal::is_capturing() {
        return ProgressBar::hidden();
    }
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{bar:32} {human_pos} of {human_len} {msg}, {eta} left")
        }
        None => (ProgressBar::new_spinner(), "{spinner} {human_pos} {msg} in {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style).with_message(unit.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// The default number of calls in a search that is guided by a user's expression.
pub const DEFAULT_SEARCH_CASES: u64 = 1_000_000;

/// The case count of a time-limited search: more than any machine gets through.
const UNLIMITED_CASES: u64 = 1 << 62;

/// The limit of a search, in cases or in time, with its progress bar.
pub struct Budget {
    /// The indices of the cases to generate.
    pub cases: Range<u64>,
    deadline: Option<Instant>,
    pub bar: ProgressBar,
}

impl Budget {
    /// A time limit, if given, replaces the count.
    pub fn start(count: u64, time_limit: Option<Duration>, shard: Option<Shard>) -> Budget {
        let total = if time_limit.is_some() { UNLIMITED_CASES } else { count };
        let cases = shard.unwrap_or(Shard::WHOLE).range(total);
        let bar = bar(time_limit.is_none().then_some(cases.end - cases.start), "cases");
        Budget { cases, deadline: time_limit.map(|time_limit| Instant::now() + time_limit), bar }
    }

    /// Updates the progress bar, and says whether the search should continue.
    pub fn update(&self, done: u64, should_stop: bool) -> ControlFlow<()> {
        self.bar.set_position(done);
        stop_if(should_stop || self.deadline.is_some_and(|deadline| Instant::now() >= deadline))
    }
}

pub fn stop_if(should_stop: bool) -> ControlFlow<()> {
    if should_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
