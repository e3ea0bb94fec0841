//! An SMT solver as a subprocess: one process for each script, with a time limit.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use followspec_prove::logic::{NO_MODEL, Solver, SolverResponse};

use super::child::{ChildProcess, POLL_INTERVAL};

const Z3: &str = "z3";
/// z3 gives up at this limit, which keeps the machine usable.
const MEMORY_LIMIT_MB: u32 = 4096;
/// Far more than any valid response.
const MAX_OUTPUT_BYTES: u64 = 64 << 20;
/// How long a solver has to exit after closing its output.
const EXIT_GRACE_PERIOD: Duration = Duration::from_secs(2);

/// A program that reads SMT-LIB on its standard input.
#[derive(Clone, Debug, PartialEq)]
pub struct SolverCommand {
    /// As the user typed it.
    pub name: String,
    /// The program, and then its arguments.
    words: Vec<String>,
}

impl SolverCommand {
    pub fn z3() -> SolverCommand {
        SolverCommand::program(Z3)
    }

    pub fn program(name: &str) -> SolverCommand {
        SolverCommand { name: name.to_owned(), words: vec![name.to_owned()] }
    }

    /// The path of a program, or a command line. A backslash is no escape, since Windows paths have them.
    pub fn parse(text: &str) -> Result<SolverCommand, &'static str> {
        if Path::new(text).is_file() {
            // A bare name would be looked for on the PATH.
            let path = Path::new(".").join(text).to_string_lossy().into_owned();
            return Ok(SolverCommand { name: text.to_owned(), words: vec![path] });
        }
        let words = shlex::split(&text.replace('\\', "\\\\")).ok_or("a quote is never closed")?;
        if words.is_empty() {
            return Err("expected a command, such as 'cvc5 --lang smt2'");
        }
        Ok(SolverCommand { name: text.to_owned(), words })
    }

    pub fn is_z3(&self) -> bool {
        self.words == [Z3]
    }

    /// Fails if the program cannot be started.
    pub fn check_installed(&self) -> io::Result<()> {
        let silence = |command: &mut Command| {
            command.arg("--version");
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        };
        ChildProcess::spawn(&self.words[0], silence).map(drop)
    }
}

/// Runs a command's scripts until the deadline, or until it is cancelled.
pub struct SolverProcess<'a> {
    pub command: &'a SolverCommand,
    pub deadline: Instant,
    pub is_cancelled: &'a AtomicBool,
}

impl SolverProcess<'_> {
    fn time_left(&self) -> Option<Duration> {
        let is_cancelled = self.is_cancelled.load(Ordering::Relaxed);
        self.deadline.checked_duration_since(Instant::now()).filter(|_| !is_cancelled)
    }

    fn run(&self, script: &str) -> io::Result<SolverResponse> {
        let Some(time_left) = self.time_left() else { return Ok(SolverResponse::timeout()) };
        let mut input = tempfile::tempfile()?;
        input.write_all(script.as_bytes())?;
        input.rewind()?;
        // One pipe for stdout and stderr keeps errors in order with the answers.
        let (reader, stdout) = io::pipe()?;
        let stderr = stdout.try_clone()?;
        let SolverCommand { name, words } = self.command;
        let child = ChildProcess::spawn(&words[0], |command| {
            command.args(&words[1..]).stdin(input).stdout(stdout).stderr(stderr);
            if self.command.is_z3() {
                // The deadline is enforced below. z3's own limit, which must fit in 32 bits of
                // milliseconds, ends it if this process is killed.
                let seconds = time_left.as_secs_f64().ceil().min(4e6);
                command.args([
                    "-in",
                    &format!("-T:{seconds}"),
                    &format!("-memory:{MEMORY_LIMIT_MB}"),
                ]);
            }
        })?;

        let (sender, receiver) = sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            let read = reader.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes);
            sender.send(read.map(|_| bytes))
        })?;
        let bytes = loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(bytes) => break bytes?,
                Err(RecvTimeoutError::Timeout) if self.time_left().is_some() => {}
                Err(_) => return Ok(SolverResponse::timeout()),
            }
        };
        let output = String::from_utf8_lossy(&bytes);
        Ok(match (SolverResponse::parse(&output), child.wait_timeout(EXIT_GRACE_PERIOD)) {
            (response @ SolverResponse::Unknown(_), _) if !output.trim().is_empty() => response,
            (response, Some(status)) if status.success() || output.contains(NO_MODEL) => response,
            (_, Some(status)) => SolverResponse::Unknown(format!("{name} failed ({status})")),
            (_, None) => SolverResponse::Unknown(format!("{name} did not end")),
        })
    }
}

impl Solver for SolverProcess<'_> {
    fn solve(&mut self, script: &str) -> SolverResponse {
        let run = |script: &str| {
            self.run(script).unwrap_or_else(|error| {
                SolverResponse::Unknown(format!("{} could not be run: {error}", self.command.name))
            })
        };
        // `get-value` after `unsat` is an error, which only z3's wording is known for. So any other
        // solver is asked for values in a second run.
        if !self.command.is_z3()
            && let Some((without_values, _)) = script.split_once("(get-value")
        {
            let response = run(without_values);
            if !matches!(response, SolverResponse::Sat(_)) {
                return response;
            }
        }
        run(script)
    }
}
