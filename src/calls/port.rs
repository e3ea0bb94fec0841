//! Someone else's implementation, asked one call at a time.

use std::fmt::{self, Display};

use crate::Case;
use crate::record::{Record, Writer};
use followspec_common::text::{pluralize, sanitize};

/// Whatever answers calls. The command line's is another program, over the step protocol.
pub trait Port {
    /// The case, with the port's answer. In a scenario, the call has its follower's name.
    fn ask(&mut self, case: &Case, name: Option<&str>) -> Result<Record, PortError>;

    /// Says that there are no more questions, and makes sure that the port ends well.
    fn finish(&mut self) -> Result<(), PortError>;
}

/// Why a port gave no answer that can be judged.
#[derive(Debug)]
pub struct PortError {
    /// What went wrong, in words that follow "the port".
    pub message: String,
    /// How many answers it had given.
    pub answer_count: u64,
    pub last_question: Option<Box<Case>>,
    /// The end of what it wrote on its standard error.
    pub stderr_tail: String,
}

impl Display for PortError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "after {}, the port {}", pluralize(self.answer_count, "answer"), self.message)?;
        if let Some(case) = &self.last_question {
            write!(
                f,
                "\nThe last call, less its defaults: {}",
                Writer::default().format_question(case)
            )?;
        }
        if !self.stderr_tail.trim().is_empty() {
            write!(f, "\nThe end of its standard error:")?;
            for line in self.stderr_tail.trim_end().lines() {
                write!(f, "\n  {}", sanitize(&line.replace('\t', "  ")))?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for PortError {}
