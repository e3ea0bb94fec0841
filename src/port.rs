//! Someone else's implementation, asked one call at a time.

use std::fmt::{self, Display};

use crate::call::Case;
use crate::record::Record;

/// Whatever answers calls. The command line's is another program, over the step protocol.
pub trait Port {
    /// The case, with the port's answer.
    fn ask(&mut self, case: &Case) -> Result<Record, PortError>;

    /// Says that there are no more questions, and makes sure that the port ends well.
    fn finish(&mut self) -> Result<(), PortError>;
}

/// Why a port gave no answer that can be judged.
#[derive(Debug)]
pub struct PortError(pub String);

impl Display for PortError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PortError {}
