//! Why a test failed.

use std::fmt::{self, Debug, Display};

use followspec_common::render::{Palette, Report};
use followspec_common::verdict::Policy;

/// What the command line would have printed. `Debug` gives that text too, so that `unwrap` and `?`
/// show it as it is.
pub struct TestFailure(pub(super) String);

impl TestFailure {
    pub(super) fn unless_ok(report: &impl Report) -> Result<(), TestFailure> {
        if report.verdict().is_ok() {
            return Ok(());
        }
        Err(TestFailure(report.to_text(Policy::default(), Palette::PLAIN)))
    }
}

impl Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl Debug for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for TestFailure {}
