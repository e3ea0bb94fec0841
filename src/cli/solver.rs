//! z3, as a process. The prover in tests/proof compiles this file too.

use std::io::{self, Seek, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use followspec::prove::logic::{Reply, Solver};

/// Past this, z3 gives up, and leaves the machine usable.
const MEGABYTES: u32 = 4096;

/// z3 from the PATH, with so much time for all that it is asked.
pub struct Z3 {
    start: Instant,
    timeout: Duration,
}

impl Z3 {
    /// Fails, and says how to get z3, unless it can be run.
    pub fn check_installed() -> anyhow::Result<()> {
        match Command::new("z3").arg("--version").output() {
            Ok(_) => Ok(()),
            Err(error) => anyhow::bail!(
                "a proof needs the solver z3 on the PATH, and it cannot be run: {error}\n\
                 To get it, run `pip install z3-solver`, or unpack a release from \
                 https://github.com/Z3Prover/z3/releases and add its bin folder to the PATH."
            ),
        }
    }

    pub fn start(timeout: Duration) -> Z3 {
        Z3 { start: Instant::now(), timeout }
    }

    fn run(script: &str, time: Duration) -> io::Result<String> {
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        // z3 counts milliseconds in 32 bits.
        let seconds = time.as_secs_f64().ceil().min(4e6);
        let limits = [format!("-T:{seconds}"), format!("-memory:{MEGABYTES}")];
        let output = Command::new("z3").arg("-in").args(limits).stdin(input).output()?;
        Ok(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
    }
}

impl Solver for Z3 {
    fn solve(&mut self, script: &str) -> Reply {
        let Some(time) = self.timeout.checked_sub(self.start.elapsed()) else {
            return Reply::out_of_time();
        };
        match Z3::run(script, time) {
            Ok(output) => Reply::read(&output),
            Err(error) => Reply::Unknown(format!("z3 could not be run: {error}")),
        }
    }

    fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }
}
