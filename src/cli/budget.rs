//! How long a search goes on, and its progress bar.

use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use followspec_common::parallel::Shard;
use indicatif::ProgressBar;

use super::terminal;

/// How many calls are steered toward a user's expression, unless the user says.
pub const DEFAULT_SEARCH_CASES: u64 = 1_000_000;

/// A run that the clock ends has more cases than any machine gets through.
const UNLIMITED_CASES: u64 = 1 << 62;

pub struct Budget {
    /// The numbers of the cases to make.
    pub cases: Range<u64>,
    deadline: Option<Instant>,
    bar: ProgressBar,
}

impl Budget {
    /// A length of time, if there is one, takes the place of the count.
    pub fn start(count: u64, time: Option<Duration>, shard: Option<Shard>) -> Budget {
        let total = if time.is_some() { UNLIMITED_CASES } else { count };
        let cases = shard.unwrap_or(Shard::WHOLE).range(total);
        let bar =
            terminal::progress_bar(time.is_none().then_some(cases.end - cases.start), "cases");
        Budget { cases, deadline: time.map(|time| Instant::now() + time), bar }
    }

    /// Changes the words after the count.
    pub fn set_message(&self, words: String) {
        self.bar.set_message(words);
    }

    /// Shows how many cases are done, and says whether to make more.
    pub fn update(&self, done: u64, has_seen_enough: bool) -> ControlFlow<()> {
        self.bar.set_position(done);
        if has_seen_enough || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
