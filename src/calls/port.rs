//! The interface to a port: a third party's implementation of the model, queried one call at a
//! time.

use crate::Case;
use crate::record::{Record, Writer};
use followspec_common::text::{pluralize, sanitize};
use followspec_spec::fields::Value;

/// A port's own settings: a scenario's `[port]` table. Each is a number or a flag.
pub type Parameters = Vec<(String, Value)>;

/// What a scenario sends beside a call. Outside a scenario it is empty.
#[derive(Clone, Copy, Default)]
pub struct CallContext<'a> {
    /// The follower's.
    pub name: Option<&'a str>,
    pub parameters: &'a [(String, Value)],
}

/// Lends ports to the threads of a sweep or a search. One that is dropped may be lent again.
pub trait PortPool: Sync {
    fn lease(&self) -> Result<Box<dyn Port>, PortError>;
}

/// An implementation under test. On the command line it is a subprocess that speaks the step
/// protocol.
pub trait Port {
    /// Runs one case, and returns a record with the port's answer.
    fn ask(&mut self, case: &Case, context: CallContext) -> Result<Record, PortError>;

    /// Signals that there are no more cases, and checks that the port exits cleanly.
    fn finish(&mut self) -> Result<(), PortError>;
}

/// The port failed to give a usable answer.
#[derive(Debug, thiserror::Error)]
#[error("after {}, the port {message}{}", pluralize(self.answer_count, "answer"), self.context())]
pub struct PortError {
    /// What went wrong, as a phrase that follows "the port".
    pub message: String,
    /// How many answers it had given.
    pub answer_count: u64,
    pub last_question: Option<Box<Case>>,
    /// The end of its standard error.
    pub stderr_tail: String,
}

impl PortError {
    /// The lines that follow the message: the last call and the standard error, where they are
    /// known.
    fn context(&self) -> String {
        let mut text = String::new();
        if let Some(case) = &self.last_question {
            text += "\nThe last call, less its defaults: ";
            text += &Writer::default().format_question(case);
        }
        if !self.stderr_tail.trim().is_empty() {
            text += "\nThe end of its standard error:";
            for line in self.stderr_tail.trim_end().lines() {
                text += &format!("\n  {}", sanitize(&line.replace('\t', "  ")));
            }
        }
        text
    }
}
