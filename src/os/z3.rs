//! A [`Solver`] that runs one z3 process for each script, with limits on time and memory.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::{Duration, Instant};

use followspec_prove::logic::{NO_MODEL, Solver, SolverResponse};

use super::child::ChildProcess;

/// z3 gives up at this limit, which keeps the machine usable.
const MEMORY_LIMIT_MB: u32 = 4096;
/// Far more than any valid response.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// How long z3 has to exit after closing its output.
const EXIT_GRACE_PERIOD: Duration = Duration::from_secs(2);

/// The z3 on the PATH. The timeout is a total for all the scripts given to one instance.
pub struct Z3 {
    started: Instant,
    timeout: Duration,
}

impl Z3 {
    /// Fails with installation advice if z3 cannot be run.
    pub fn check_installed() -> anyhow::Result<()> {
        let version_check = |command: &mut Command| {
            command.arg("--version");
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        };
        match ChildProcess::spawn("z3", version_check) {
            Ok(_) => Ok(()),
            Err(error) => anyhow::bail!(
                "a proof needs the solver z3 on the PATH, and it cannot be run: {error}\n\
                 To get it, run `sudo apt install z3` or `brew install z3`. On Windows, unpack the zip \
                 from https://github.com/Z3Prover/z3/releases and add its bin folder to the PATH."
            ),
        }
    }

    pub fn new(timeout: Duration) -> Z3 {
        Z3 { started: Instant::now(), timeout }
    }

    fn run(script: &str, time_left: Duration) -> io::Result<SolverResponse> {
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        // The timeout is enforced below. z3's own limit, which must fit in 32 bits of
        // milliseconds, ends it if this process is killed.
        let seconds = time_left.as_secs_f64().ceil().min(4e6);
        let limits = [format!("-T:{seconds}"), format!("-memory:{MEMORY_LIMIT_MB}")];
        // One pipe for stdout and stderr keeps errors in order with the answers.
        let (reader, stdout) = io::pipe()?;
        let stderr = stdout.try_clone()?;
        let child = ChildProcess::spawn("z3", |command| {
            command.arg("-in").args(limits).stdin(input).stdout(stdout).stderr(stderr);
        })?;

        let (sender, receiver) = sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            let read = reader.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
            sender.send(read.map(|_| bytes))
        })?;
        let Ok(bytes) = receiver.recv_timeout(time_left) else {
            return Ok(SolverResponse::timeout());
        };
        let bytes = bytes?;
        let output = String::from_utf8_lossy(&bytes);
        Ok(match (SolverResponse::parse(&output), child.wait_timeout(EXIT_GRACE_PERIOD)) {
            (response @ SolverResponse::Unknown(_), _) if !output.trim().is_empty() => response,
            (response, Some(status)) if status.success() || output.contains(NO_MODEL) => response,
            (_, Some(status)) => SolverResponse::Unknown(format!("z3 failed ({status})")),
            (_, None) => SolverResponse::Unknown("z3 did not end".to_owned()),
        })
    }
}

impl Solver for Z3 {
    fn solve(&mut self, script: &str) -> SolverResponse {
        let Some(time_left) = self.timeout.checked_sub(self.started.elapsed()) else {
            return SolverResponse::timeout();
        };
        Z3::run(script, time_left).unwrap_or_else(|error| {
            SolverResponse::Unknown(format!("z3 could not be run: {error}"))
        })
    }

    fn elapsed_seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}
