//! z3, as a process.

use std::io::{self, Read, Seek, Write};
use std::process::Stdio;
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::{Duration, Instant};

use followspec_prove::logic::{NO_MODEL, Solver, SolverResponse};

use super::child::ChildProcess;

/// Past this, z3 gives up, and leaves the machine usable.
const MEMORY_LIMIT_MB: u32 = 4096;
/// No answer is as long as this.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// How long z3 gets to exit, once its output has ended.
const EXIT_GRACE_PERIOD: Duration = Duration::from_secs(2);

/// z3 from the PATH, with so much time for all that it is asked.
pub struct Z3 {
    new: Instant,
    timeout: Duration,
}

impl Z3 {
    /// Fails, and says how to get z3, unless it can be run.
    pub fn check_installed() -> anyhow::Result<()> {
        let quietly = |command: &mut std::process::Command| {
            command
                .arg("--version")
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
        };
        match ChildProcess::spawn("z3", quietly) {
            Ok(_) => Ok(()),
            Err(error) => anyhow::bail!(
                "a proof needs the solver z3 on the PATH, and it cannot be run: {error}\n\
                 To get it, run `sudo apt install z3` or `brew install z3`. On Windows, unpack the zip \
                 from https://github.com/Z3Prover/z3/releases and add its bin folder to the PATH."
            ),
        }
    }

    pub fn new(timeout: Duration) -> Z3 {
        Z3 { new: Instant::now(), timeout }
    }

    fn run(script: &str, time: Duration) -> io::Result<SolverResponse> {
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        // The time is kept here. z3's own limit, of 32 bits of milliseconds, ends it if we are killed.
        let seconds = time.as_secs_f64().ceil().min(4e6);
        let limits = [format!("-T:{seconds}"), format!("-memory:{MEMORY_LIMIT_MB}")];
        // One pipe for both streams keeps an error in its place among the answers.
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
        let Ok(bytes) = receiver.recv_timeout(time) else { return Ok(SolverResponse::timeout()) };
        let bytes = bytes?;
        let output = String::from_utf8_lossy(&bytes);
        Ok(match (SolverResponse::parse(&output), child.wait_timeout(EXIT_GRACE_PERIOD)) {
            (reply @ SolverResponse::Unknown(_), _) if !output.trim().is_empty() => reply,
            (reply, Some(status)) if status.success() || output.contains(NO_MODEL) => reply,
            (_, Some(status)) => SolverResponse::Unknown(format!("z3 failed ({status})")),
            (_, None) => SolverResponse::Unknown("z3 did not end".to_owned()),
        })
    }
}

impl Solver for Z3 {
    fn solve(&mut self, script: &str) -> SolverResponse {
        let Some(time) = self.timeout.checked_sub(self.new.elapsed()) else {
            return SolverResponse::timeout();
        };
        Z3::run(script, time).unwrap_or_else(|error| {
            SolverResponse::Unknown(format!("z3 could not be run: {error}"))
        })
    }

    fn elapsed_seconds(&self) -> f64 {
        self.new.elapsed().as_secs_f64()
    }
}
